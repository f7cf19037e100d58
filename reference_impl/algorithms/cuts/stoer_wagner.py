"""The minimum cut of a graph, by Stoer and Wagner's algorithm."""

import numpy as np

from reference_impl.algorithms.cuts.graphs import dense
from reference_impl.algorithms.cuts.kernels import build_graph
from reference_impl.algorithms.cuts.validation import Affinity, NeighborCount, two_vertices
from reference_impl.inputs import Array, PointsOrAffinities, Positive
from reference_impl.trace import Step, Steps, traced

SMALL = 20  # in a larger graph, a step for every vertex of every round would be far too many


@traced(max_points=1_000, check=two_vertices, summary=("labels", "cut"))
def min_cut(
    W: PointsOrAffinities,
    *,
    affinity: Affinity = "precomputed",
    gamma: Positive | None = None,
    n_neighbors: NeighborCount | None = None,
) -> Steps:
    """Grow a set, try cutting off the last vertex to join it, merge the last two, and repeat.

    Parameters
        W         n x n weights: symmetric and not negative. The diagonal is ignored.
        affinity, gamma, n_neighbors  As for `spectral`. With any affinity but "precomputed",
                  W holds n x d points, and the graph is built from them.

    Result
        labels  0 for the side that has vertex 0, and 1 for the other.
        cut     The total weight of the edges between the sides. No split in two has less.

    Phases: graph, then n - 1 rounds of grow, candidate and merge, then finish. A graph of more than
        20 vertices grows its sets without steps.
    Cost: O(n³) time and O(n²) memory, for at most 1,000 vertices.
    Reference: Stoer and Wagner (1997), A simple min-cut algorithm.
    """
    W = dense(build_graph(W, affinity, gamma, n_neighbors))
    groups, best = np.arange(len(W)), np.inf  # vertex i has been merged into vertex groups[i]
    yield Step("graph", affinities=W.copy(), groups=groups)
    for _ in range(len(W) - 1):
        order = yield from grow_set(W, np.unique(groups))
        previous, last = order[-2:]
        side = groups == last
        candidate = W[last].sum()  # the cut between `last` and all the rest
        if candidate < best:
            best, labels = candidate, side.astype(int)
        yield Step("candidate", order=order, candidate=candidate, cut=best, labels=labels)
        merge_vertices(W, previous, last)
        groups = np.where(side, previous, groups)
        yield Step("merge", groups=groups)
    yield Step("finish", labels=labels, cut=best)


def grow_set(W: Array, vertices: Array) -> Steps:
    """Start from vertex 0, and keep adding the vertex that is most strongly attached to the set."""
    order, attachment = [], np.full(len(W), -np.inf)
    attachment[vertices] = 0  # each one's total weight into the set
    for _ in vertices:
        newest = int(attachment.argmax())
        order.append(newest)
        attachment += W[newest]
        attachment[newest] = -np.inf  # it cannot join twice
        if len(W) <= SMALL and len(order) < len(vertices):
            yield Step("grow", order=np.array(order))
    return np.array(order)


def merge_vertices(W: Array, kept: int, gone: int) -> None:
    """Give all of one vertex's edges to another, in place. The edge between them vanishes."""
    W[kept] += W[gone]
    W[:, kept] += W[:, gone]
    W[gone] = W[:, gone] = W[kept, kept] = 0
