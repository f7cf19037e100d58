"""Principal component analysis, by power iteration."""

import numpy as np

from reference_impl.algorithms.embedding.eigen import with_fixed_signs
from reference_impl.algorithms.embedding.validation import ComponentCount, Direction
from reference_impl.inputs import Array, Count, Points, Positive, Seed
from reference_impl.trace import Step, Steps, traced


@traced(summary=("variances",))
def pca(
    X: Points,
    n_components: ComponentCount = 2,
    *,
    init: Direction | None = None,
    tol: Positive = 1e-6,
    max_iter: Count = 5000,
    seed: Seed = None,
) -> Steps:
    """Multiply a direction by the covariance matrix until it stops turning, then find the next.

    Parameters
        X             n x d points, with at most 5,000 columns. They are centred, and not scaled.
        n_components  How many directions to find.
        init          The first direction to try. By default it is random, as the later ones are.
                      One that is exactly at right angles to the first component never finds it.
        tol           Stop when a multiplication would turn the direction by this, in radians.
        max_iter      The most multiplications for each component.
        seed          An integer or a NumPy generator, for the starting directions.

    Result
        components  One direction a row: of length 1, at right angles, largest entry positive.
        variances   The variance along each. It divides by n, where scikit-learn uses n − 1.
        embedding   n x n_components: each centred point's score along each direction.

    Phases: start, multiply, keep. Libraries find all the components at once, by a singular value
    decomposition. Ours is simpler, and slow where two variances are nearly equal.
    Cost: O(nd²) for the covariance matrix, and O(d²) for each multiplication.
    Reference: Hotelling (1933), Analysis of a complex of statistical variables into principal
    components.
    """
    rng, d = np.random.default_rng(seed), X.shape[1]
    Z = X - X.mean(axis=0)
    C = covariance_matrix(Z)
    found, converged = np.empty((0, d)), True
    for c in range(n_components):
        guess = init if c == 0 and init is not None else rng.normal(size=len(C))
        v = unit(at_right_angles(guess, found))
        yield Step("start", direction=v, variance=variance_along(v, C))
        for _ in range(max_iter):
            g = at_right_angles(C @ v, found)
            if has_stopped_turning(v, g, C, tol):
                break
            v = unit(g)
            yield Step("multiply", direction=v, variance=variance_along(v, C))
        else:
            converged = False
        found = np.vstack([found, with_fixed_signs(v)])
        scores = Z @ found.T
        yield Step("keep", components=found, embedding=scores, variances=scores.var(axis=0))
    return converged


def covariance_matrix(Z: Array) -> Array:
    """C_ab = (1 / n) Σ_i z_ia z_ib, for centred points z_i."""
    return Z.T @ Z / len(Z)


def variance_along(v: Array, C: Array) -> float:
    """v · Cv: the variance of the scores z_i · v."""
    return max(float(v @ C @ v), 0.0)  # rounding can take a variance of 0 just below it


def unit(g: Array) -> Array:
    """g / ‖g‖: the same direction, with length 1."""
    return g / np.linalg.norm(g)


def at_right_angles(g: Array, found: Array) -> Array:
    """g − Σ (g · v) v, over the components v found so far: what is left of g beside them."""
    for v in found:
        g = g - (g @ v) * v
    return g


def has_stopped_turning(v: Array, g: Array, C: Array, tol: float) -> bool:
    """Whether g's part across v is at most `tol` times its part along v."""
    along = g @ v
    across = np.linalg.norm(g - along * v)
    rounding = 1e-14 * np.trace(C)  # all that is left of g once the variance is used up
    return bool(across <= tol * abs(along) + rounding)
