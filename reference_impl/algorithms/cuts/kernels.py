"""From points to a weighted graph: w_ij says how alike points i and j are."""

from typing import Annotated, Any, Literal

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from reference_impl.algorithms.geometry import TIE, squared_distances
from reference_impl.inputs import Arguments, Array, Points, Positive, checked, whole
from reference_impl.inputs.arrays import data_of

Graph = Any  # an n x n matrix of weights, dense or sparse

NEGLIGIBLE = 1e-16  # beside a weight of 1, anything smaller is lost in rounding
MOST_DENSE_POINTS = 4_000
MOST_EDGES = 5_000_000


def neighbor_count(name: str, value: Any, others: Arguments) -> int:
    n = data_of(others).shape[0]
    count = whole(at_least=2, at_most=max(n, 2))(name, value, others)
    if n * count > MOST_EDGES:
        raise ValueError(
            f"{name} = {count} would give {n:,} points more than {MOST_EDGES:,} edges: "
            f"choose at most {MOST_EDGES // n}"
        )
    return count


def few_enough(name: str, X: Array, others: Arguments) -> Array:
    """Refuse to build a kernel's n x n matrix for too many points."""
    if others.get("affinity") not in ("neighbors", "precomputed") and len(X) > MOST_DENSE_POINTS:
        raise ValueError(
            f"{name} has {len(X):,} points, but a kernel weighs every pair and takes at most "
            f'{MOST_DENSE_POINTS:,}: use a neighbour graph (affinity="neighbors"), or a sample'
        )
    return X


Affinity = Literal["gaussian", "linear", "neighbors", "precomputed"]
NeighborCount = Annotated[int, neighbor_count]
FewPoints = Annotated[Points, few_enough]


def build_graph(X: Graph, affinity: str, gamma: float | None, n_neighbors: int | None) -> Graph:
    """Weigh the edge between every two points. No point has an edge to itself."""
    if affinity == "gaussian":
        W = np.exp(-(gamma or default_gamma(X)) * squared_distances(X, X))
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


def require_few_edges(sizes: Array) -> None:
    if sizes.sum() > 2 * MOST_EDGES:
        raise ValueError(
            f"so many points repeat that row {sizes.argmax()} has {sizes.max():,} nearest "
            f"neighbours, and the graph would pass {MOST_EDGES:,} edges: drop the repeated rows, "
            "as np.unique(X, axis=0) does"
        )


def without_loops(W: Graph) -> Graph:
    """W with 0 on its diagonal."""
    return W - diagonal_like(W, W.diagonal())


def diagonal_like(W: Graph, values: Array) -> Graph:
    """A diagonal matrix, which is sparse if W is."""
    return sparse.diags_array(values, format="csr") if sparse.issparse(W) else np.diag(values)


def dense(W: Graph) -> Array:
    """W as a plain array."""
    return W.toarray() if sparse.issparse(W) else W


def degrees(W: Graph) -> Array:
    """d_i: the total weight of the edges at each vertex."""
    return W.sum(axis=1)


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
