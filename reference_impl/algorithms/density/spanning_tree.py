"""The merge tree: the components of a threshold graph, at every threshold at once."""

import numpy as np

from reference_impl.algorithms.density.neighborhoods import core_distances
from reference_impl.algorithms.geometry import distances_from
from reference_impl.inputs import Array, GroupCount, Metric, PointsOrDistances
from reference_impl.trace import Step, Steps, drain, traced

MOST_POINTS = 20_000


@traced(max_points=MOST_POINTS, summary=["height"])
def merge_tree(
    X: PointsOrDistances, min_samples: GroupCount = 1, *, metric: Metric = "euclidean"
) -> Steps:
    """Raise the threshold from 0, and record each height at which two pieces join.

    Parameters
        X            n x d points, or their n x n distances. At most 20,000 points.
        min_samples  With 1, a cut of the tree at height theta is `threshold_graph(X, theta)`. With
                     more, a cut at height eps groups the core points as `dbscan` does.
        metric       "euclidean", "manhattan", "cosine" or "precomputed".

    Result
        merges          SciPy's linkage matrix. Nodes 0 to n - 1 are the points, and row t makes
                        node n + t: it lists the two nodes joined, the height and the new size.
        edges           The minimum spanning tree: two points and a length in each row.
        core_distances  The height at which each point becomes a core point.

    Phases: start, then merge n - 1 times.
    Cost: O(n²d) time and O(n) memory.
    Reference: Gower and Ross (1969), Minimum spanning trees and single linkage cluster analysis.
    """
    core = core_distances(X, min_samples, metric)
    edges = drain(spanning_tree(X, core, metric)).get("edges", np.empty((0, 3)))
    yield Step("start", core_distances=core, edges=edges, merges=np.empty((0, 4)), height=0.0)
    yield from raise_threshold(edges)


def mutual_reachability(d: Array, core_i: Array, core_j: Array) -> Array:
    """ρ_ij = max(κ_i, κ_j, d_ij): the least eps at which i and j are core, and are neighbours."""
    return np.maximum(d, np.maximum(core_i, core_j))


def spanning_tree(X: Array, core: Array, metric: str) -> Steps:
    """Prim's algorithm: grow one tree from point 0, always by the shortest edge that leaves it."""
    n, newest = len(X), 0
    edges, outside = np.zeros((n - 1, 3)), np.ones(n, dtype=bool)
    shortest = np.full(n, np.inf)  # the length of each point's shortest edge to the tree
    source = np.zeros(n, dtype=int)  # and the point of the tree at its other end
    for t in range(n - 1):
        outside[newest], shortest[newest] = False, np.inf  # so that it is not picked again
        d = distances_from(X, slice(newest, newest + 1), metric)[0]
        rho = mutual_reachability(d, core[newest], core)
        closer = outside & (rho < shortest)  # the newest point gives these a shorter edge
        shortest[closer], source[closer] = rho[closer], newest
        newest = int(shortest.argmin())
        edges[t] = source[newest], newest, shortest[newest]
        yield Step("span", edges=edges[: t + 1])
    return edges


def raise_threshold(edges: Array) -> Steps:
    """Add the spanning tree's edges from shortest to longest. Each one joins two pieces."""
    n = len(edges) + 1
    merges = np.zeros((n - 1, 4))
    pieces = np.arange(n, dtype=np.int32)  # each point's piece: join t makes piece n + t
    for t, (i, j, height) in enumerate(shortest_first(edges)):
        a, b = sorted([pieces[i], pieces[j]])
        joined = (pieces == a) | (pieces == b)
        pieces[joined] = n + t
        merges[t] = a, b, height, np.count_nonzero(joined)
        yield Step("merge", height=height, pieces=pieces, merges=merges[: t + 1])
    return merges


def shortest_first(edges: Array) -> list[tuple[int, int, float]]:
    """The edges by length. Equal ones keep the order in which they were found."""
    ordered = edges[np.argsort(edges[:, 2], kind="stable")]
    return [(int(i), int(j), length) for i, j, length in ordered.tolist()]


class Nodes:
    """A merge tree read from the top: each node's two sides, and the points beneath it."""

    def __init__(self, merges: Array) -> None:
        self.n = n = len(merges) + 1
        self.root, self._sides = 2 * n - 2, merges[:, :2].astype(int).tolist()
        self.heights = [0.0] * n + merges[:, 2].tolist()
        self.sizes = [1] * n + merges[:, 3].astype(int).tolist()
        self.firsts = [0] * (2 * n - 1)  # where each node's points begin in `order`
        for node in range(self.root, n - 1, -1):
            left, right = self.sides(node)
            self.firsts[left] = self.firsts[node]
            self.firsts[right] = self.firsts[node] + self.sizes[left]
        self.order = np.argsort(self.firsts[:n])

    def sides(self, node: int) -> list[int]:
        return self._sides[node - self.n]

    def points(self, node: int) -> Array:
        return self.order[self.firsts[node] : self.firsts[node] + self.sizes[node]]
