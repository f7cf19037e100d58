"""Ellipsoids, the Mahalanobis distance, and the chi-square cut."""

from typing import Any, NamedTuple

import numpy as np
from scipy import special

from reference_impl.algorithms.geometry import in_blocks
from reference_impl.algorithms.robust.subsets import is_flat, triangular_root
from reference_impl.inputs import Array

COVERAGE = 0.975
ELLIPSOID_SUMMARY = ("center", "covariance", "flagged")


def chi2_quantile(d: int, p: float = COVERAGE) -> float:
    """The D² within which a Gaussian in d columns has the share p of its points."""
    return float(special.chdtri(d, 1 - p))


def log_ball_volume(d: int) -> float:
    """Of the unit ball: log 2, log π, log(4π/3) and so on."""
    return float(d / 2 * np.log(np.pi) - special.gammaln(d / 2 + 1))


class Ellipsoid(NamedTuple):
    """A centre μ and a covariance S = rootᵀ root, whose triangular root keeps thin shapes exact.

    With a stack of centres and roots, the distances and volumes are those of each in turn.
    """

    center: Array
    root: Array

    @property
    def covariance(self) -> Array:
        return self.root.T @ self.root

    @property
    def fields(self) -> dict[str, Any]:
        return {"center": self.center, "covariance": self.covariance}

    def d2(self, X: Array) -> Array:
        """The squared Mahalanobis distances D²_i = (x_i - μ)ᵀ S⁻¹ (x_i - μ)."""
        z = np.linalg.inv(self.root).mT @ (X.T - self.center[..., None])
        return (z**2).sum(axis=-2)

    def log_det(self) -> Any:
        """log det S. A triangular matrix's determinant is the product of its diagonal."""
        return 2 * np.log(np.abs(np.linalg.diagonal(self.root))).sum(axis=-1)

    def times(self, factor: float) -> "Ellipsoid":
        """The same shape, with S multiplied by the factor."""
        return Ellipsoid(self.center, self.root * np.sqrt(factor))

    def log_volume(self, reach: Array | float = 1.0) -> Any:
        """log(unit ball × √(det S × reach^d)), of the region D² ≤ reach. Volumes overflow."""
        d = self.center.shape[-1]
        return log_ball_volume(d) + (self.log_det() + d * np.log(reach)) / 2


def mean_and_covariance(points: Array) -> Ellipsoid:
    """Of one table of m points, dividing by m - 1; or of each table in a stack."""
    center = points.mean(axis=-2)
    offsets = (points - center[..., None, :]) / np.sqrt(points.shape[-2] - 1)
    return Ellipsoid(center, triangular_root(offsets))


def inflate_to_cover(X: Array, subsets: Array, hs: list[int]) -> tuple[Array, Array]:
    """For each h and each subset: the h-th smallest D², and the log volume that it encloses."""
    X = np.asfortranarray(X - np.median(X, axis=0))  # so that a far origin costs no digits
    reaches, log_volumes = np.empty((2, len(hs), len(subsets)))
    for block in in_blocks(len(subsets), X.size):  # a few subsets at a time, to bound the memory
        ellipsoids = mean_and_covariance(X[subsets[block]])
        d2 = np.sort(ellipsoids.d2(X))
        reach = np.maximum(d2[:, np.array(hs) - 1].T, 1e-20)  # h points may coincide at a mean
        reaches[:, block], log_volumes[:, block] = reach, ellipsoids.log_volume(reach)
    return reaches, log_volumes


def gaussian_size(half: Ellipsoid, n: int) -> Ellipsoid:
    """Read an ellipsoid as the inner half of a Gaussian, and allow for a small sample."""
    d = len(half.center)
    return half.times((1 + 15 / (n - d)) ** 2 / chi2_quantile(d, 0.5))


def refit(inside: Array) -> Ellipsoid | None:
    """The mean and covariance of the points within the cut, widened for the tail that it lost."""
    m, d = inside.shape
    if m <= d or is_flat(inside):
        return None
    return mean_and_covariance(inside).times(COVERAGE / special.chdtr(d + 2, chi2_quantile(d)))
