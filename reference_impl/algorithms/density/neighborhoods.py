"""Who is near whom: the points within a radius, and the radius that holds so many points.

A k-d tree rounds distances in a way of its own. So it only draws up a shortlist, from a slightly
wider radius, and `distances_between` decides.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from reference_impl.algorithms.geometry import TIE, distances_between, distances_from, in_blocks
from reference_impl.inputs import Arguments, Array, GroupCount, Metric, PointsOrDistances, checked

TREE_NORMS = {"euclidean": 2, "manhattan": 1}  # the metrics that a k-d tree can search
MOST_LINKS = 10_000_000  # past this many, neighbours are measured when needed, and not stored
BLOCK = 250_000  # how many distances are held at a time


def steps_if_slow(arguments: Arguments) -> int:
    """About how many steps a search takes, or 0 if it is too short to need a progress bar."""
    return len(arguments["X"]) if len(arguments["X"]) > 20_000 else 0


class Neighborhoods:
    """Each point's neighbours: the points at distance `radius` or less, itself included."""

    def __init__(self, X: Array, radius: float, metric: str = "euclidean") -> None:
        self.X, self.radius, self.metric = X, radius, metric
        self.links: Array | None = None  # every point's neighbours, end to end, if they are stored
        if metric in TREE_NORMS and likely_links(X, radius, metric) <= MOST_LINKS:
            graph = _both_ways(pairs_within(X, radius, metric), len(X))
            self.links, self.starts = graph.indices.astype(np.intp), graph.indptr.tolist()
            self.counts = np.diff(graph.indptr).astype(np.intp) + 1
        else:
            blocks = distance_blocks(X, np.arange(len(X)), metric)
            self.counts = np.concatenate([(radius >= D).sum(axis=1) for D in blocks])

    def unlabeled(self, i: int, labels: Array) -> Array:
        """The neighbours of point i whose label is still -1, in the order of the rows."""
        if self.links is None:
            return self._measured(i, np.flatnonzero(labels < 0))
        near = self.links[self.starts[i] : self.starts[i + 1]]  # the j with d_ij ≤ radius
        return near[labels[near] < 0]

    def _measured(self, i: int, rows: Array) -> Array:
        """Those of the rows that are neighbours of point i, when no lists are stored."""
        if self.metric == "precomputed":
            return rows[self.X[i, rows] <= self.radius]
        return rows[distances_between(self.X[[i]], self.X[rows], self.metric)[0] <= self.radius]


def likely_links(X: Array, radius: float, metric: str) -> float:
    """About how many neighbours all the points have between them, judging by a sample."""
    sample = X[np.random.default_rng(0).integers(len(X), size=min(len(X), 500))]
    counts = KDTree(X).query_ball_point(sample, radius, TREE_NORMS[metric], return_length=True)
    return counts.mean() * len(X)


def pairs_within(X: Array, radius: float, metric: str) -> Array:
    """The pairs i < j with d_ij ≤ radius, one a row."""
    pairs = KDTree(X).query_pairs(radius * TIE, TREE_NORMS[metric], output_type="ndarray")
    d, origin = np.empty(len(pairs)), np.zeros((1, X.shape[1]))
    for block in in_blocks(len(pairs), X.shape[1]):
        i, j = pairs[block].T
        d[block] = distances_between(origin, X.take(i, axis=0) - X.take(j, axis=0), metric)[0]
    return pairs[d <= radius]


def _both_ways(pairs: Array, n: int) -> sparse.csr_array:
    """The graph with these edges. It stores True, as a distance of 0 would mean no edge."""
    i, j = pairs.T.astype(np.int32)
    ends = np.concatenate([i, j]), np.concatenate([j, i])
    graph = sparse.coo_array((np.ones(2 * len(i), dtype=bool), ends), shape=(n, n))
    graph.has_canonical_format = True  # no pair is listed twice, so skip the search for repeats
    return graph.tocsc().tocsr()  # two linear passes sort each row, faster than sorting it


def distance_blocks(X: Array, rows: Array, metric: str) -> Iterator[Array]:
    """The distances from the given rows to every row, a few rows at a time."""
    height = max(1, BLOCK // len(X))
    for first in range(0, len(rows), height):
        yield distances_from(X, rows[first : first + height], metric)


def shortlist_blocks(X: Array, count: int, metric: str) -> Iterator[Array]:
    """As `distance_blocks`, but only to the points that may be among the rows' `count` nearest."""
    tree, p = KDTree(X), TREE_NORMS[metric]
    reach = tree.query(X, [count], p=p)[0][:, 0]
    for rows in np.array_split(np.arange(len(X)), 1 + len(X) // 50):
        shortlists = tree.query_ball_point(X[rows], reach[rows] * TIE, p)
        yield distances_between(X[rows], X[list(set().union(*shortlists))], metric)


def candidate_distances(X: Array, count: int, metric: str) -> Iterator[Array]:
    """For a few rows at a time, distances that include those to their `count` nearest points."""
    if metric in TREE_NORMS and X.shape[1] <= 8:  # in more columns, a tree rules out too little
        return shortlist_blocks(X, count, metric)
    return distance_blocks(X, np.arange(len(X)), metric)


def core_distances(X: Array, min_samples: int, metric: str = "euclidean") -> Array:
    """κ_i: the distance from x_i to its min_samples-th nearest point, counting itself as first."""
    kappa = []
    for D in candidate_distances(X, min_samples, metric):
        kappa += np.sort(D, axis=1)[:, min_samples - 1].tolist()
    return np.array(kappa)


@checked
def k_distances(
    X: PointsOrDistances, min_samples: GroupCount, *, metric: Metric = "euclidean"
) -> Array:
    """The least eps at which each point is a core point. Sorted, they are the k-distance plot.

    That is its distance to its min_samples-th nearest point, counting itself as the first.
    """
    return core_distances(X, min_samples, metric)
