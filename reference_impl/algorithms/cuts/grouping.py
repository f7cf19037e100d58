"""Four ways to turn the rows of the eigenvector matrix U into clusters."""

import numpy as np
from scipy import linalg

from reference_impl.algorithms.kmeans import kmeans
from reference_impl.inputs import Array, Seed


def unit_rows(U: Array) -> Array:
    """Scale each row to length 1. A row of zeros stays as it is."""
    lengths = np.hypot.reduce(np.abs(U), axis=1, keepdims=True)  # no square can underflow
    return U / np.where(lengths > 0, lengths, 1)


def split_at_zero(U: Array, seed: Seed) -> Array:
    """Split by the sign of the second eigenvector."""
    return unit_rows(U)[:, 1].round(9) > 0


def split_at_median(U: Array, seed: Seed) -> Array:
    """Sort the points by their second coordinate, and split them into equal halves."""
    order = np.argsort(unit_rows(U)[:, 1].round(9), kind="stable")
    return np.argsort(order) >= len(U) / 2


def kmeans_on_rows(U: Array, seed: Seed) -> Array:
    """Run k-means, with its ten restarts, on the rows scaled to length 1."""
    return kmeans(unit_rows(U), U.shape[1], seed=seed).labels


def cluster_qr(U: Array, seed: Seed) -> Array:
    """Pick k rows that point different ways, turn them onto the axes, and take the nearest axis."""
    picked = linalg.qr(U.T, mode="r", pivoting=True)[1][: U.shape[1]]
    A, _, Bt = linalg.svd(U[picked].T)
    turned = U @ A @ Bt  # A Bᵀ is the turn that brings the picked rows nearest to the axes
    return np.abs(turned).argmax(axis=1)


GROUPINGS = {
    "kmeans": kmeans_on_rows,
    "zero": split_at_zero,
    "median": split_at_median,
    "cluster_qr": cluster_qr,
}


def group_rows(U: Array, assign: str, seed: Seed) -> Array:
    """Labels, numbered in the order of the clusters' first points. A row of zeros is noise."""
    linked, labels = U.any(axis=1), np.full(len(U), -1)
    found = GROUPINGS[assign](U[linked], seed)
    _, firsts, found = np.unique(found, return_index=True, return_inverse=True)
    labels[linked] = np.argsort(np.argsort(firsts))[found]
    return labels
