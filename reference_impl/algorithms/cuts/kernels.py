"""From points to a weighted graph: w_ij says how alike points i and j are."""

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from reference_impl.algorithms.cuts.graphs import Graph, without_loops
from reference_impl.algorithms.cuts.validation import FewPoints, NeighborCount, require_few_edges
from reference_impl.algorithms.geometry import TIE, squared_distances
from reference_impl.inputs import Array, Points, Positive, checked

NEGLIGIBLE = 1e-16  # beside a weight of 1, anything smaller is lost in rounding


def build_graph(X: Graph, affinity: str, gamma: float | None, n_neighbors: int | None) -> Graph:
    """w_ij = exp(-γ‖x_i - x_j‖²), or x_i · x_j, or 1 for neighbours. Always w_ii = 0."""
    if affinity == "gaussian":
        gamma = gamma or default_gamma(X)
        W = np.exp(-gamma * squared_distances(X, X))
        W[W < NEGLIGIBLE] = 0
    elif affinity == "linear":
        W = np.maximum(X @ X.T, 0)
    elif affinity == "neighbors":
        G = nearest_neighbors(X, n_neighbors or 10)
        W = (G + G.T) / 2
    else:
        W = X
    return without_loops(W)


def default_gamma(X: Array) -> float:
    """γ = 1/(2σ²), where σ is the mean distance from a point to its (log n + 1)-th neighbour."""
    places = np.unique(X, axis=0)  # copies of a point would make σ zero
    rank = min(round(np.log(len(places))) + 1, len(places) - 1)
    sigma = KDTree(places).query(places, [rank + 1])[0].mean()
    return float(1 / (2 * sigma**2)) if sigma else 1.0


def nearest_neighbors(X: Array, count: int) -> Graph:
    """G_ij = 1 if x_j is among the `count` points nearest to x_i, or ties with the last of them."""
    n, tree = len(X), KDTree(X)
    reach = tree.query(X, [min(count, n)])[0][:, 0] * TIE
    sizes = tree.query_ball_point(X, reach, return_length=True)
    require_few_edges(sizes)
    i, j = np.repeat(np.arange(n), sizes), np.concatenate(tree.query_ball_point(X, reach))
    return sparse.csr_array((np.ones(len(i)), (i, j)), shape=(n, n))


@checked
def gaussian_kernel(X: FewPoints, gamma: Positive | None = None) -> Array:
    """The n x n weights exp(-γ‖x_i - x_j‖²), with 0 on the diagonal and in place of any < 1e-16.

    By default γ = 1/(2σ²), where σ is the mean distance to the (log n + 1)-th nearest neighbour.
    """
    return build_graph(X, "gaussian", gamma, None)


@checked
def linear_kernel(X: FewPoints) -> Array:
    """The n x n weights x_i · x_j, with 0 on the diagonal and in place of any that is negative."""
    return build_graph(X, "linear", None, None)


@checked
def neighbor_graph(X: Points, n_neighbors: NeighborCount | None = None) -> Graph:
    """Sparse weights: 1 if two points are among each other's nearest, and ½ if only one way.

    `n_neighbors` is 10 by default and counts the point itself, as scikit-learn's clustering does.
    Points that tie for the last place all count, so the order of the rows changes nothing.
    """
    return build_graph(X, "neighbors", None, n_neighbors)
