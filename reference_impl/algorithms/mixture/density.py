"""The heights of a mixture's bells, in logarithms, since far from a centre they round to 0."""

from typing import NamedTuple

import numpy as np

from reference_impl.inputs import Array


class Mixture(NamedTuple):
    """A model's parameters: k weights, k x d centres and k x d x d covariances."""

    weights: Array
    centers: Array
    covariances: Array


def log_heights(X: Array, model: Mixture) -> Array:
    """log h_ic = log w_c + log N(x_i | μ_c, Σ_c), for every point and component: n x k."""
    logs = [np.log(w) + log_bell(X, mu, Sigma) for w, mu, Sigma in zip(*model, strict=True)]
    return np.transpose(logs)


def log_bell(X: Array, center: Array, covariance: Array) -> Array:
    """log N(x | μ, Σ) = −z²/2 − log √det(2πΣ), where z² = (x − μ)ᵀ Σ⁻¹ (x − μ)."""
    # L is the σ of a matrix: L Lᵀ = Σ. For a thin ellipse, L⁻¹ keeps digits that Σ⁻¹ would lose.
    L = np.linalg.cholesky(covariance)
    z = np.linalg.inv(L) @ (X - center).T  # each point's offset, in standard deviations
    z_squared = (z**2).sum(axis=0)
    log_root_det = np.log(np.sqrt(2 * np.pi) * L.diagonal()).sum()
    return -z_squared / 2 - log_root_det
