"""How much of the data a map has kept."""

import numpy as np

from reference_impl.algorithms.embedding.validation import NeighborCount, Places
from reference_impl.algorithms.geometry import distances_between, in_blocks
from reference_impl.inputs import Array, Points, checked


@checked
def neighbors_kept(X: Points, embedding: Places, n_neighbors: NeighborCount = 10) -> float:
    """The share of each point's nearest neighbours in X that are its nearest on the map too.

    It is averaged over the points. A perfect map scores 1, and a random one n_neighbors / (n − 1).
    Of points that are equally near, the first rows count.
    Cost: O(n²d).
    Reference: Lee and Verleysen (2009), Quality assessment of dimensionality reduction.
    """
    shared = 0
    for block in in_blocks(len(X), len(X)):
        rows = np.arange(len(X))[block]
        in_data, on_map = (
            nearest_others(distances_between(A[rows], A), n_neighbors, rows) for A in (X, embedding)
        )
        shared += int((in_data[:, :, None] == on_map[:, None, :]).sum())
    return shared / (len(X) * n_neighbors)


def nearest_others(D: Array, count: int, rows: Array | None = None) -> Array:
    """Each point's nearest others, the nearest first. D may hold only some `rows`' distances."""
    D, own = D.copy(), np.arange(len(D))
    D[own, own if rows is None else rows] = np.inf
    return np.argsort(D, axis=1, kind="stable")[:, :count]
