"""The Louvain method."""

import numpy as np

from reference_impl.algorithms.community.collapsing import collapse, first_graph, largest_first
from reference_impl.algorithms.community.moving import move_vertices, state
from reference_impl.algorithms.community.validation import Affinity, GraphOrPoints
from reference_impl.algorithms.cuts.validation import NeighborCount
from reference_impl.inputs import Positive, Seed
from reference_impl.trace import Step, Steps, traced


@traced(summary=("labels", "modularity"))
def louvain(
    W: GraphOrPoints,
    resolution: Positive = 1,
    *,
    affinity: Affinity = "precomputed",
    n_neighbors: NeighborCount | None = None,
    seed: Seed = None,
) -> Steps:
    """Move vertices while the modularity rises, collapse each community to a vertex, and repeat.

    Parameters
        W            n x n weights, dense or sparse, as for `modularity`.
        resolution   r. A larger one gives more and smaller communities.
        affinity     With "neighbors", W holds n x d points, and their `neighbor_graph` is used.
        n_neighbors  For that graph: 10 by default, counting the point itself.
        seed         An integer or a NumPy generator, for the order of the vertices.

    Result
        labels      Each vertex's community, from the largest down. A vertex with no edge is alone.
        modularity  Q, at this resolution. It is a local maximum, and not always the highest.

    Phases: graph; then move, sweep and collapse at each level; then finish. A level of more than
        20 vertices has a step for each sweep, and none for each move.
    Cost: O(n + edges) for each sweep, and the same memory. Few sweeps are usually needed.
    Reference: Blondel, Guillaume, Lambiotte and Lefebvre (2008), Fast unfolding of communities in
        large networks. Unlike theirs, our vertices may also leave a community to stand alone.
    """
    W = first_graph(W, affinity, n_neighbors)
    groups = np.arange(W.shape[0])  # original vertex i is now a part of vertex groups[i]
    yield Step("graph", affinities=W, groups=groups, **state(W, groups, groups, resolution))
    while True:
        alone = np.arange(W.shape[0])
        communities = yield from move_vertices(W, alone, groups, resolution, seed)
        if communities.max() + 1 == len(alone):  # every vertex is still alone
            break
        W, groups = collapse(W, communities), communities[groups]
        yield Step("collapse", groups=groups, labels=groups)
    yield Step("finish", labels=largest_first(groups))
