"""The L1 problem for all points at once, by the alternating direction method of multipliers."""

import numpy as np

from reference_impl.algorithms.subspace.validation import ORTHOGONAL, best_matches, require_helpers
from reference_impl.inputs import Array
from reference_impl.trace import Step, Steps

RHO = 10.0  # ρ, the price of a gap between Z and V. It sets the speed, and not the answer.


def l1_by_admm(X: Array, alpha: float, max_iter: int, tol: float) -> Steps:
    """Minimise J = Σ|v_ij| + (λ/2)‖X - VX‖², by fitting and shrinking in turn."""
    lam = error_weight(X, alpha)
    R = np.linalg.solve(X.T @ X + RHO / lam * np.eye(X.shape[1]), X.T)
    V = Y = np.zeros((len(X), len(X)))
    for _ in range(max_iter):
        previous = V
        P = V - Y
        Z = P + (X - P @ X) @ R  # fit: start from P, and repair what it fails to rebuild
        V = soft_threshold(Z + Y, 1 / RHO)  # shrink: small entries become exactly 0
        np.fill_diagonal(V, 0)  # no point may help itself
        Y = Y + Z - V  # remember where the two disagree
        change = max(np.abs(Z - V).max(), np.abs(V - previous).max())
        yield Step("shrink", coefficients=V, objective=l1_objective(X, V, lam), change=change)
        if change < tol and V.any():  # V stays 0 until Y has built up
            return V, True
    require_helpers(V, max_iter)
    return V, False


def soft_threshold(A: Array, t: float) -> Array:
    """sign(a) max(|a| - t, 0): move every entry towards 0 by t, and stop it there."""
    return np.sign(A) * np.maximum(np.abs(A) - t, 0)


def error_weight(X: Array, alpha: float) -> float:
    """λ: alpha times the value below which some point would rather have no helper at all."""
    matches = best_matches(X)
    return alpha / matches[matches > ORTHOGONAL].min()


def l1_objective(X: Array, V: Array, lam: float) -> float:
    """J = Σ|v_ij| + (λ/2) Σ_i ‖x_i - Σ_j v_ij x_j‖²: the L1 norm, plus the squared residuals."""
    return float(np.abs(V).sum() + lam / 2 * ((X - V @ X) ** 2).sum())
