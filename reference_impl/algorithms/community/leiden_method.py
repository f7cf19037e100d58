"""The Leiden method."""

from typing import Any

import numpy as np

from reference_impl.algorithms.community.collapsing import (
    collapse,
    first_graph,
    largest_first,
    renumbered,
)
from reference_impl.algorithms.community.modularity_score import modularity_of
from reference_impl.algorithms.community.moving import edge_lists, move_vertices, pulls_on, state
from reference_impl.algorithms.community.validation import Affinity, GraphOrPoints
from reference_impl.algorithms.cuts.graphs import Graph, degrees
from reference_impl.algorithms.cuts.validation import NeighborCount
from reference_impl.inputs import Array, Positive, Seed
from reference_impl.trace import Step, Steps, traced


@traced(summary=("labels", "modularity"))
def leiden(
    W: GraphOrPoints,
    resolution: Positive = 1,
    *,
    affinity: Affinity = "precomputed",
    n_neighbors: NeighborCount | None = None,
    seed: Seed = None,
) -> Steps:
    """Move vertices as `louvain` does, but collapse only connected parts of the communities.

    Parameters
        W, resolution, affinity, n_neighbors, seed  As for `louvain`.

    Result
        labels      Each vertex's community, from the largest down. Every community is connected.
        modularity  Q, at this resolution. It is a local maximum, and not always the highest.

    Phases: graph; then move, sweep, refine and collapse at each level; then finish.
    Cost: O(n + edges) for each sweep or refinement, and the same memory.
    Reference: Traag, Waltman and van Eck (2019), From Louvain to Leiden. Ours is simpler. It sweeps
        all the vertices, where theirs queues those whose neighbours have moved. It refines by the
        strongest pull, where theirs draws among the parts that are well connected to the rest of
        their community. And it runs once, where theirs can begin again from its own result.
    """
    W = first_graph(W, affinity, n_neighbors)
    groups = communities = np.arange(W.shape[0])  # original vertex i is a part of vertex groups[i]
    yield Step("graph", affinities=W, groups=groups, **state(W, groups, groups, resolution))
    while True:
        communities = yield from move_vertices(W, communities, groups, resolution, seed)
        parts = refine(W, communities, resolution, seed)
        if parts.max() + 1 == len(parts):  # every vertex is still alone
            break
        yield Step("refine", parts=parts[groups])
        W, groups = collapse(W, parts), parts[groups]
        members = np.unique(parts, return_index=True)[1]  # one vertex from each part
        communities = communities[members]  # a part starts in the community that it came from
        yield Step("collapse", groups=groups, labels=communities[groups])
    Q = modularity_of(W, parts, resolution)
    yield Step("finish", labels=largest_first(groups), modularity=Q)


def refine(W: Graph, communities: Array, resolution: float, rng: Any) -> Array:
    """Start each vertex alone. One that is still alone joins the part of its community that pulls
    it most, if that pull is positive. Nothing ever leaves a part, so each part is connected."""
    n, edges, d = W.shape[0], edge_lists(W), degrees(W).tolist()
    rate = resolution / sum(d)  # r / 2m
    parts = list(range(n))  # vertex i starts as the only member of part i
    volumes = dict(enumerate(d))  # the sum of the degrees in each part
    has_company = [False] * n
    for i in rng.permutation(n).tolist():
        if has_company[i]:
            continue
        volumes[i] = 0  # take i out, so that staying alone has a pull of 0
        inside = [(j, w) for j, w in edges[i] if communities[j] == communities[i]]
        pulls = pulls_on(inside, d[i] * rate, i, parts, volumes)
        best = max(pulls, key=lambda part: pulls[part])  # in a tie, i stays alone
        parts[i] = best
        volumes[best] += d[i]
        if best != i:
            has_company[i] = has_company[best] = True
    return renumbered(parts)
