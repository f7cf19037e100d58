"""The L1 problem for all points at once, by the alternating direction method of multipliers."""

import numpy as np

from reference_impl.algorithms.subspace.validation import ORTHOGONAL, best_matches, require_helpers
from reference_impl.inputs import Array
from reference_impl.trace import Step, Steps

RHO = 10.0  # ρ, the price of a gap between Z and V. It sets the speed, and not the answer.


def l1_by_admm(X: Array, alpha: float, max_iter: int, tol: float) -> Steps:
    """Minimise J = Σ|v_ij| + (λ/2)‖X - VX‖², by fitting and shrinking in turn."""
    lam = error_weight(X, alpha)
    repair = np.linalg.solve(X.T @ X + RHO / lam * np.eye(X.shape[1]), X.T)
    V = Y = np.zeros((len(X), len(X)))
    for _ in range(max_iter):
        previous, A = V, V - Y
        Z = A + (X - A @ X) @ repair  # fit: rebuild X well, but stay near V - Y
        V = soft_threshold(Z + Y, 1 / RHO)  # shrink: small entries become exactly 0
        np.fill_diagonal(V, 0)  # no point may help itself
        Y = Y + Z - V  # remember where the two disagree
        change = max(np.abs(Z - V).max(), np.abs(V - previous).max())
        yield Step("shrink", coefficients=V, objective=l1_objective(X, V, lam), change=change)
        if change < tol and V.any():  # V stays 0 until Y has built up
            return V, True
    require_helpers(V, max_iter)
    return V, False


def soft_threshold(A: Array, amount: float) -> Array:
    """Move every entry towards 0 by `amount`, and stop it there."""
    return A - np.clip(A, -amount, amount)


def error_weight(X: Array, alpha: float) -> float:
    """λ: alpha times the value below which some point would rather have no helper at all."""
    matches = best_matches(X)
    return alpha / matches[matches > ORTHOGONAL].min()


def l1_objective(X: Array, V: Array, lam: float) -> float:
    """J: the total size of the coefficients, plus λ/2 times the squared errors."""
    return float(np.abs(V).sum() + lam / 2 * ((X - V @ X) ** 2).sum())
