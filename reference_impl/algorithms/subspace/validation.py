"""What subspace clustering asks of its data."""

import numpy as np

from reference_impl.algorithms.cuts.eigensolver import with_fixed_signs
from reference_impl.algorithms.cuts.grouping import unit_rows
from reference_impl.inputs import Arguments, Array

ORTHOGONAL = 1e-9  # unit vectors whose inner product is below this are at right angles


def has_directions(arguments: Arguments) -> None:
    """Every point needs a direction, and there must be enough of them to fill k subspaces."""
    X, k = unit_rows(arguments["X"]), arguments["k"]
    if len(zero := np.flatnonzero(~X.any(axis=1))):
        first = f"row {zero[0]}"
        where = f"{len(zero)} rows (the first is {first})" if len(zero) > 1 else first
        raise ValueError(
            f"X has only zeros in {where}: the origin lies in every subspace, so drop such rows"
        )
    if (lines := len(np.unique(with_fixed_signs(X.T).round(9), axis=1).T)) < k:
        raise ValueError(
            f"k = {k}, but the points lie on only {lines} line{'s' * (lines > 1)} through the "
            f"origin: choose k of at most {lines}, or a method that clusters by distance"
        )
    if (related := int((best_matches(X) > ORTHOGONAL).sum())) < k:
        raise ValueError(
            f"X has {len(X) - related} of its {len(X)} points at right angles to all the others, "
            f"so nothing can rebuild them: give several points from each of the {k} subspaces"
        )


def best_matches(X: Array) -> Array:
    """For each point, the size of its largest inner product with another."""
    G = np.abs(X @ X.T)
    np.fill_diagonal(G, 0)
    return G.max(axis=1)


def require_helpers(V: Array, max_iter: int) -> None:
    if not V.any():
        raise ValueError(
            f"max_iter = {max_iter} ended the run before any point had found a helper, so there "
            "is no graph to cluster: raise it"
        )
