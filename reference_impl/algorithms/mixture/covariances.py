"""The four covariance types, and the floor that keeps a component from collapsing."""

from typing import Literal

import numpy as np

from reference_impl.inputs import Array

CovarianceType = Literal["full", "tied", "diag", "spherical"]

# float64 cannot hold a shape that is much thinner than this, for its length.
THINNEST = 1e-6


def weighted_covariances(X: Array, u: Array, centers: Array) -> Array:
    """Σ_c = (1 / n_c) × the sum over i of u_ic (x_i − μ_c)(x_i − μ_c)ᵀ: a k x d x d array."""
    covariances = []
    for c, center in enumerate(centers):
        offsets = X - center
        covariances.append((u[:, c] * offsets.T) @ offsets / u[:, c].sum())
    return np.array(covariances)


def of_type(covariance: str, S: Array, weights: Array) -> Array:
    """The likeliest covariances of this type, given each component's own covariance S_c."""
    k, d, _ = S.shape
    if covariance == "tied":  # all share the weighted average
        return np.array(k * [np.average(S, axis=0, weights=weights)])
    if covariance == "diag":  # each keeps only its diagonal
        return S * np.eye(d)
    if covariance == "spherical":  # each has the mean of its diagonal, in every direction
        return np.array([S_c.diagonal().mean() * np.eye(d) for S_c in S])
    return S


def parameter_count(covariance: str, k: int, d: int) -> int:
    """The free numbers in a mixture: those of its covariances, its centres and k − 1 weights."""
    one_matrix = d * (d + 1) // 2
    counts = {"full": k * one_matrix, "tied": one_matrix, "diag": k * d, "spherical": k}
    return counts[covariance] + k * d + k - 1


def local_scales(X: Array, k: int, covariance: str) -> Array:
    """For each column, a length of about one cluster's standard deviation.

    It is the median span of a run of 1/(4k) of the column's distinct values. Most such runs lie
    inside one cluster, so the gaps between clusters do not count, however wide they are.
    """
    scales = np.zeros(X.shape[1])
    for j, values in enumerate(map(np.unique, X.T)):
        if len(values) > 1:
            run = max(1, len(values) // (4 * k))
            scales[j] = np.quantile(values[run:] - values[:-run], 0.5, method="lower")
    smallest = scales[scales > 0].min()
    if covariance == "spherical":
        return np.full(len(scales), smallest)
    return np.where(scales > 0, scales, smallest)


def raise_to_floor(covariances: Array, narrowest: Array) -> Array:
    """Widen each covariance in just those directions where it is narrower than the floor.

    `narrowest` is a standard deviation for each column. No other covariance above the floor is
    likelier, so the likelihood still never falls.
    """
    if not narrowest.any():
        return covariances
    units = _units(covariances, narrowest, THINNEST)
    variances, axes = np.linalg.eigh(covariances / units)
    shortfall = np.maximum(1 - variances, 0)
    return covariances + (axes * shortfall[:, None]) @ axes.mT * units


def narrower_than(covariances: Array, narrowest: Array) -> Array:
    """Which components are, in some direction, narrower than this or flat to within rounding."""
    units = _units(covariances, narrowest, THINNEST / 10)
    return np.linalg.eigvalsh(covariances / units)[:, 0] < 1


def has_collapsed(covariances: Array, scales: Array) -> bool:
    """Whether a component has no width left in some direction. Only floor=0 allows that."""
    return bool(narrower_than(covariances, THINNEST**2 * scales).any())


def _units(covariances: Array, narrowest: Array, thinnest: float) -> Array:
    """What to divide covariances by, so that the least width allowed is 1 in every direction."""
    lengths = np.maximum(narrowest, thinnest * np.sqrt(covariances.diagonal(axis1=1, axis2=2)))
    return lengths[:, :, None] * lengths[:, None, :]
