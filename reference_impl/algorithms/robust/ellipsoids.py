"""Ellipsoids, the Mahalanobis distance, and the chi-square cutoff."""

from typing import Any, NamedTuple

import numpy as np
from scipy import special

from reference_impl.algorithms.robust.subsets import is_flat, triangular_root
from reference_impl.inputs import Array

COVERAGE = 0.975
LEAST_REACH = 1e-20  # in place of a D² of 0, when h points coincide at a mean
ELLIPSOID_SUMMARY = ("center", "covariance", "flagged")


def chi2_quantile(d: int, p: float = COVERAGE) -> float:
    """The D² within which a Gaussian in d columns has the share p of its points."""
    return float(special.chdtri(d, 1 - p))


def log_ball_volume(d: int) -> float:
    """Of the unit ball: log 2, log π, log(4π/3) and so on."""
    return float(d / 2 * np.log(np.pi) - special.gammaln(d / 2 + 1))


class Ellipsoid(NamedTuple):
    """A centre μ and a covariance S = rootᵀ root. S itself would lose a thin shape to rounding."""

    center: Array
    root: Array

    @property
    def covariance(self) -> Array:
        return self.root.T @ self.root

    @property
    def fields(self) -> dict[str, Any]:
        return {"center": self.center, "covariance": self.covariance}

    def times(self, factor: float) -> "Ellipsoid":
        """The same shape, with S multiplied by the factor."""
        return Ellipsoid(self.center, self.root * np.sqrt(factor))


def mean_and_covariance(points: Array) -> Ellipsoid:
    """μ = Σ x_i / m and S = Σ (x_i - μ)(x_i - μ)ᵀ / (m - 1), for m points."""
    center = points.mean(axis=0)
    offsets = points - center
    return Ellipsoid(center, triangular_root(offsets / np.sqrt(len(points) - 1)))


def squared_mahalanobis(X: Array, ellipsoid: Ellipsoid) -> Array:
    """D²_i = (x_i - μ)ᵀ S⁻¹ (x_i - μ)."""
    z = (X - ellipsoid.center) @ np.linalg.inv(ellipsoid.root)  # in these units it is a ball
    return (z**2).sum(axis=1)


def grown_to_cover(X: Array, shape: Ellipsoid, h: int) -> Ellipsoid:
    """S × R, where R is the h-th smallest D². Then h points have D² ≤ 1."""
    R = np.sort(squared_mahalanobis(X, shape))[h - 1]
    return shape.times(max(R, LEAST_REACH))


def log_volume(ellipsoid: Ellipsoid) -> float:
    """log(the unit ball's volume × √det S), of the region D² ≤ 1. Volumes themselves overflow."""
    log_root_det = np.log(np.abs(ellipsoid.root.diagonal())).sum()  # the root is triangular
    return log_ball_volume(len(ellipsoid.center)) + float(log_root_det)


def gaussian_size(half: Ellipsoid, n: int) -> Ellipsoid:
    """S / (a Gaussian's median D²), times an allowance for a small sample."""
    d = len(half.center)
    allowance = (1 + 15 / (n - d)) ** 2
    return half.times(allowance / chi2_quantile(d, 0.5))


def refit(inside: Array) -> Ellipsoid | None:
    """The mean and covariance of the points within the cutoff, widened for the lost tail."""
    m, d = inside.shape
    if m <= d or is_flat(inside):
        return None
    widening = COVERAGE / special.chdtr(d + 2, chi2_quantile(d))  # 1.104, for two columns
    return mean_and_covariance(inside).times(widening)
