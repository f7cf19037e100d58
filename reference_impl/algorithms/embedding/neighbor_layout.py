"""UMAP: uniform manifold approximation and projection, with exact neighbours."""

import numpy as np
from scipy.optimize import curve_fit

from reference_impl.algorithms.embedding.quality import nearest_others
from reference_impl.algorithms.embedding.starts import first_map
from reference_impl.algorithms.embedding.validation import (
    MOST_POINTS,
    Gap,
    MapStart,
    NeighborhoodSize,
    require_two_places,
)
from reference_impl.algorithms.embedding.widths import find_widths
from reference_impl.algorithms.geometry import cluster_sums, distances_from, squared_distances
from reference_impl.inputs import Array, Count, Metric, PointsOrDistances, Seed
from reference_impl.trace import Step, Steps, traced

STRANGERS = 5  # random points that push, for each edge that pulls
LONGEST_MOVE = 4
EPOCHS_A_STEP = 10
FIRST_RATE = 0.25  # umap-learn's is 1, but it moves a point for one edge at a time


# The path is chaotic, so the summary has no numbers: they would differ between machines.
@traced(max_points=MOST_POINTS, check=require_two_places, summary=())
def umap(
    X: PointsOrDistances,
    n_neighbors: NeighborhoodSize = 15,
    *,
    metric: Metric = "euclidean",
    min_dist: Gap = 0.1,
    init: MapStart = "pca",
    epochs: Count = 300,
    seed: Seed = None,
) -> Steps:
    """Join each point to its neighbours. Then let the edges pull, and random points push.

    Parameters
        X            n x d points, or their n x n distances. At most 2,000 points.
        n_neighbors  The size of a neighbourhood, the point itself included: from 2 to n − 1.
        metric       "euclidean", "manhattan", "cosine" or "precomputed".
        min_dist     From 0 to 1. Points this near on the map count as fully close, so a small
                     value packs the islands tightly.
        init         "pca", "random", or an n x 2 map.
        epochs       How many rounds of pulling and pushing. There is no test for stopping sooner.
        seed         An integer or a NumPy generator, for the draws of edges and of points.

    Result
        embedding   n x 2: the map. Its sizes and gaps are not those of the data.
        objective   J, the cross-entropy between the graph and the map. The moves lower it only
                    roughly, since they give the pushes far less weight than J does.
        affinities  n x n: the graph's weights, from 0 to 1.

    Phases: graph, epoch. A step is ten epochs. Ours is simpler than umap-learn: the neighbours are
    exact, the start is PCA and not spectral, σ has no floor, and an epoch draws its edges at random
    and makes their moves all at once. One seed can give another map on another machine.
    Cost: O(n²) for the graph and for J, and O(n × n_neighbors) for each epoch.
    Reference: McInnes, Healy and Melville (2018), UMAP: uniform manifold approximation and
    projection for dimension reduction.
    """
    D, rng = distances_from(X, metric=metric), np.random.default_rng(seed)
    W = either_way(neighbor_weights(D, n_neighbors))
    tails, heads = np.nonzero(W)
    a, b = fit_closeness(min_dist)
    Y = first_map(D, init, 3, rng)
    yield Step("graph", embedding=Y, objective=cross_entropy(W, Y, a, b), affinities=W)
    for epoch in range(1, epochs + 1):
        drawn = rng.random(len(tails)) < W[tails, heads]
        i, j = tails[drawn], heads[drawn]
        pushed = np.repeat(i, STRANGERS)
        strangers = rng.integers(len(Y), size=len(pushed))
        rate = FIRST_RATE * (1 - (epoch - 1) / epochs)
        Y = Y + rate * (pulls(Y, i, j, a, b) + pushes(Y, pushed, strangers, a, b))
        if epoch % EPOCHS_A_STEP == 0 or epoch == epochs:
            J = cross_entropy(W, Y, a, b)
            yield Step("epoch", embedding=Y, objective=J, epochs=epoch, rate=rate, drawn=len(i))


def neighbor_weights(D: Array, n_neighbors: int) -> Array:
    """w_j|i = exp(−(d_ij − ρ_i) / σ_i) for i's neighbours, and 0 for the other points.

    ρ_i is the least distance above 0, and σ_i makes the weights add up to log₂ n_neighbors.
    """
    rows, neighbors = np.arange(len(D))[:, None], nearest_others(D, n_neighbors - 1)
    near = D[rows, neighbors]
    rho = np.where(near > 0, near, np.inf).min(axis=1, keepdims=True)
    beyond = np.maximum(near - rho, 0)
    sigma = find_widths(D, lambda s: np.exp(-beyond / s[:, None]).sum(axis=1), np.log2(n_neighbors))
    w = np.zeros_like(D)
    w[rows, neighbors] = np.exp(-beyond / sigma[:, None])
    return w


def either_way(w: Array) -> Array:
    """w_ij = w_j|i + w_i|j − w_j|i w_i|j: the chance that at least one of two picks the other."""
    return w + w.T - w * w.T


def fit_closeness(min_dist: float) -> Array:
    """a and b, so that t = 1 / (1 + a d^2b) is about 1 up to min_dist and then decays as e^−d."""
    d = np.linspace(0, 3, 300)
    wanted = np.minimum(1, np.exp(min_dist - d))
    return curve_fit(lambda d, a, b: 1 / (1 + a * d ** (2 * b)), d, wanted)[0]


def pulls(Y: Array, i: Array, j: Array, a: float, b: float) -> Array:
    """2ab d^(2b − 2) t (y_j − y_i), the slope of log t, on i. Its opposite acts on j."""
    offsets = Y[j] - Y[i]
    d2 = (offsets**2).sum(axis=1, keepdims=True) + 1e-12  # two points may coincide
    moves = 2 * a * b * d2 ** (b - 1) / (1 + a * d2**b) * offsets
    return total_on_each(i, moves, len(Y)) - total_on_each(j, moves, len(Y))


def pushes(Y: Array, i: Array, j: Array, a: float, b: float) -> Array:
    """2b t (y_i − y_j) / d², the slope of log(1 − t), on i alone."""
    offsets = Y[i] - Y[j]
    d2 = (offsets**2).sum(axis=1, keepdims=True)
    return total_on_each(i, 2 * b / (0.001 + d2) / (1 + a * d2**b) * offsets, len(Y))


def total_on_each(rows: Array, moves: Array, n: int) -> Array:
    """The sum of each point's moves, none of which may exceed 4 along an axis."""
    return cluster_sums(np.clip(moves, -LONGEST_MOVE, LONGEST_MOVE), rows, n)


def cross_entropy(W: Array, Y: Array, a: float, b: float) -> float:
    """J = −Σ [w_ij log t_ij + (1 − w_ij) log(1 − t_ij)], over the pairs i < j."""
    pairs = np.triu(np.ones(W.shape, dtype=bool), 1)
    w, d2 = W[pairs], squared_distances(Y, Y)[pairs] + 1e-12  # two points may coincide
    t = 1 / (1 + a * d2**b)
    return float(-(w * np.log(t) + (1 - w) * np.log(1 - t)).sum())
