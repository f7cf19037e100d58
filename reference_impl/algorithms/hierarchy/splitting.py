"""Divisive clustering: the tree from the top down."""

from functools import cache
from heapq import heappop, heappush
from itertools import product

import numpy as np

from reference_impl.algorithms.hierarchy.cuts import Depth, cut
from reference_impl.algorithms.hierarchy.tree import Tree
from reference_impl.algorithms.hierarchy.validation import require_one_cut
from reference_impl.algorithms.kmeans import kmeans
from reference_impl.inputs import Array, Count, GroupCount, NonNegative, Points, Seed
from reference_impl.trace import Step, Steps, drain, traced

FEW = 12  # with no more points than this, trying every split is quicker than 2-means


@traced(check=require_one_cut, expected_steps=lambda arguments: len(arguments["X"]) + 1)
def divisive(
    X: Points,
    k: GroupCount | None = None,
    *,
    height: NonNegative | None = None,
    depth: Depth | None = None,
    tries: Count = 5,
    seed: Seed = None,
) -> Steps:
    """Start with one cluster, and split the loosest by 2-means until every point is alone.

    Parameters
        X       n x d points.
        k       The number of clusters to cut the finished tree into.
        height  In place of k: cut the tree at this height.
        depth   In place of k: cut it this many forks below the root.
        tries   How many starts 2-means makes for each split. Up to 12 points are split exactly.
        seed    An integer or a NumPy generator, for those starts.

    Result
        labels  Each point's cluster, from 0, after the cut.
        merges  The whole tree, in the format of `agglomerative`: the last row is the first split.
                A cluster whose sum of squares is J stands at height √(2J).

    Phases: start, n − 1 of split, then cut.
    Cost: O(nd) memory. Each level of the tree costs about as much as `tries` runs of 2-means on all
        the points, and a balanced tree has log n levels.
    Reference: Steinbach, Karypis and Kumar (2000), A comparison of document clustering techniques,
        where it is called bisecting k-means. The heights are our choice.
    """
    rng, waiting = np.random.default_rng(seed), LoosestFirst(X)
    labels, splits = np.zeros(len(X), dtype=int), []
    yield Step("start", labels=labels)
    for new in range(1, len(X)):
        rows, J = waiting.take()
        leaving = two_means(X[rows], tries, rng)
        stay, leave = rows[~leaving], rows[leaving]
        waiting.add(stay, leave)
        labels[leave], h = new, np.sqrt(2 * J)
        splits.append((stay[0], leave[0], h))
        yield Step("split", labels=labels, height=h)
    merges = read_backwards(splits)
    yield Step("cut", merges=merges, labels=cut(merges, k, height, depth))


class LoosestFirst:
    """The clusters that can still be split, in order of their sums of squares."""

    def __init__(self, X: Array) -> None:
        self._X, self._latest = X, np.inf
        self._heap: list[tuple[float, int, Array]] = []
        self.add(np.arange(len(X)))

    def add(self, *clusters: Array) -> None:
        for rows in clusters:
            if len(rows) > 1:
                J = min(sum_of_squares(self._X[rows]), self._latest)  # never above its parent
                heappush(self._heap, (-J, rows[0], rows))  # a heap gives its least first

    def take(self) -> tuple[Array, float]:
        minus_J, _, rows = heappop(self._heap)
        self._latest = -minus_J
        return rows, self._latest


def sum_of_squares(points: Array) -> float:
    """J of one cluster: the sum of its points' squared distances from their mean."""
    return float((centered(points) ** 2).sum())


def centered(points: Array) -> Array:
    """The points, less their mean."""
    offsets = points - points[0]  # exactly 0 for copies of one point, whatever rounding would do
    return offsets - offsets.sum(axis=0) / len(points)


def two_means(points: Array, tries: int, rng: np.random.Generator) -> Array:
    """Split the points in two: a mask of the half that does not hold the first point."""
    points = centered(points)
    if not points.any():
        return np.arange(len(points)) >= len(points) / 2
    if len(points) <= FEW:
        return best_split(points)
    runs = (drain(kmeans.steps(points, 2, seed=rng)) for _ in range(tries))
    labels = min(runs, key=lambda run: run.objective).labels
    return labels != labels[0]


def best_split(points: Array) -> Array:
    """Of every split into P and Q, the one with the largest ΔJ = (n_P n_Q / n) ‖μ_P − μ_Q‖²."""
    in_P = every_split(len(points))
    in_Q = 1 - in_P
    n_P, n_Q = in_P.sum(axis=1), in_Q.sum(axis=1)
    gaps = in_P @ points / n_P[:, None] - in_Q @ points / n_Q[:, None]
    drops = n_P * n_Q / len(points) * (gaps**2).sum(axis=1)
    return in_P[drops.argmax()] == 1


@cache
def every_split(n: int) -> Array:
    """One row of 0s and 1s for each way to part n points, with the first always at 0."""
    rows = [(0, *others) for others in product((0, 1), repeat=n - 1) if any(others)]
    return np.array(rows, dtype=float)


def read_backwards(splits: list[tuple[int, int, float]]) -> Array:
    """The splits as merges, last first. Each gives its halves' first points, and its height."""
    tree = Tree(len(splits) + 1)
    for a, b, height in reversed(splits):
        tree.join(a, b, height)
    return tree.merges
