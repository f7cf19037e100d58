"""The two halves of an iteration of EM."""

import numpy as np

from reference_impl.algorithms.geometry import weighted_means
from reference_impl.algorithms.mixture.covariances import (
    of_type,
    raise_to_floor,
    weighted_covariances,
)
from reference_impl.algorithms.mixture.density import Mixture, log_heights
from reference_impl.inputs import Array


def e_step(X: Array, model: Mixture) -> tuple[Array, Array]:
    """u_ic = h_ic / p(x_i), where p(x_i) = Σ_c h_ic. It returns u, and each log p(x_i)."""
    log_h = log_heights(X, model)
    # Dividing a row by its largest height changes no share, and keeps its sum from rounding to 0.
    log_largest = log_h.max(axis=1, keepdims=True)
    h = np.exp(log_h - log_largest)
    p = h.sum(axis=1, keepdims=True)
    return h / p, np.ravel(np.log(p) + log_largest)


def m_step(X: Array, u: Array, covariance: str, narrowest: Array) -> Mixture:
    """w_c = n_c / n, where n_c = Σ_i u_ic. μ_c and Σ_c count point i as u_ic of a point."""
    n_c = u.sum(axis=0)
    weights = n_c / len(X)
    centers = weighted_means(X, u)
    covariances = weighted_covariances(X, u, centers)
    covariances = of_type(covariance, covariances, weights)
    covariances = raise_to_floor(covariances, narrowest)
    return Mixture(weights, centers, covariances)


def is_empty(memberships: Array) -> Array:
    """Which components hold less than a millionth of a point."""
    return memberships.sum(axis=0) < 1e-6


def refill_empty_components(X: Array, memberships: Array) -> Array:
    """Give each empty component one side of the component whose points are most scattered."""
    u, empty = memberships.copy(), is_empty(memberships)
    for c in np.flatnonzero(empty):
        donors = np.flatnonzero(~is_empty(u))
        centers = weighted_means(X, u[:, donors])
        variances = weighted_covariances(X, u[:, donors], centers).diagonal(axis1=1, axis2=2)
        scatter = variances * u[:, donors].sum(axis=0)[:, None]  # by donor and column
        widest, column = np.unravel_index(scatter.argmax(), scatter.shape)
        handed_over = u[:, donors[widest]] * (X[:, column] > centers[widest, column])
        u[:, donors[widest]] -= handed_over
        u[:, c] += handed_over
    return u
