"""Ways to choose the first k centres."""

import numpy as np

from reference_impl.algorithms.geometry import TIE, cluster_means, squared_distances
from reference_impl.inputs import Array, Seed, Start
from reference_impl.trace import Step, Steps


def choose_centers(X: Array, k: int, init: Start, seed: Seed) -> Steps:
    """Make the start that `init` asks for, and return its centres."""
    if isinstance(init, str):
        return (yield from STARTS[init](X, k, np.random.default_rng(seed)))
    centers = init if np.ndim(init) == 2 else cluster_means(X, init, k)
    yield Step("start", centers=centers)
    return centers


def random_partition(X: Array, k: int, rng: np.random.Generator) -> Steps:
    """Deal the points into k groups like cards, and start from the groups' means."""
    labels = rng.permutation(len(X)) % k
    centers = cluster_means(X, labels, k)
    yield Step("start", labels=labels, centers=centers)
    return centers


def forgy(X: Array, k: int, rng: np.random.Generator) -> Steps:
    """Start from k different points, chosen at random."""
    centers = X[distinct_rows(X, k, rng)]
    yield Step("start", centers=centers)
    return centers


def kmeans_plus_plus(X: Array, k: int, rng: np.random.Generator) -> Steps:
    """Pick points one by one, favouring those that are far from every centre so far."""
    centers = X[[rng.integers(len(X))]]
    yield Step("start", centers=centers)
    d2 = np.full(len(X), np.inf)  # each point's squared distance to its nearest centre
    while len(centers) < k:
        d2 = np.minimum(d2, squared_distances(X, centers[-1:])[:, 0])
        chosen = rng.choice(len(X), p=d2 / d2.sum())
        centers = np.vstack([centers, X[chosen]])
        yield Step("start", centers=centers)
    return centers


def greedy_kmeans_plus_plus(X: Array, k: int, rng: np.random.Generator) -> Steps:
    """Draw 2 + ⌊log k⌋ candidates as k-means++ would, and keep the one that leaves the least J."""
    centers = X[[rng.integers(len(X))]]
    yield Step("start", centers=centers)
    d2 = squared_distances(X, centers)[:, 0]  # each point's, to its nearest centre
    while len(centers) < k:
        candidates = rng.choice(len(X), size=2 + int(np.log(k)), p=d2 / d2.sum())
        d2_with_each = np.minimum(d2[:, None], squared_distances(X, X[candidates]))
        totals = d2_with_each.sum(axis=0)
        best = np.argmax(totals <= totals.min() * TIE)  # a tie goes to the first
        centers, d2 = np.vstack([centers, X[candidates[best]]]), d2_with_each[:, best]
        yield Step("start", centers=centers, candidates=candidates, totals=totals)
    return centers


def distinct_rows(X: Array, k: int, rng: np.random.Generator) -> list[int]:
    """The numbers of k random rows, no two of which hold the same point."""
    chosen: dict[tuple, int] = {}
    for row in rng.permutation(len(X)):
        chosen.setdefault(tuple(X[row]), row)
        if len(chosen) == k:
            break
    return list(chosen.values())


STARTS = {
    "random-partition": random_partition,
    "forgy": forgy,
    "k-means++": kmeans_plus_plus,
    "greedy-k-means++": greedy_kmeans_plus_plus,
}
