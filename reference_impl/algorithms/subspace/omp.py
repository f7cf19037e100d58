"""Orthogonal matching pursuit: choose each point's helpers one at a time."""

import numpy as np

from reference_impl.algorithms.subspace.validation import ORTHOGONAL
from reference_impl.inputs import Array
from reference_impl.trace import Step, Steps

REBUILT = 1e-6  # a residual this short counts as nothing


def matching_pursuit(X: Array, n_helpers: int) -> Steps:
    """For each point, add the helper x_j with the largest |x_j · residual|, and fit again."""
    V = np.zeros((len(X), len(X)))
    for i, x in enumerate(X):
        helpers: list[int] = []
        residual = x
        while len(helpers) < n_helpers and np.linalg.norm(residual) > REBUILT:
            match = np.abs(X @ residual).round(12)  # rounded, so that ties go to the first row
            match[[i, *helpers]] = 0  # not itself, and no helper twice
            if match.max() <= ORTHOGONAL:
                break
            helpers.append(int(match.argmax()))
            V[i, helpers] = np.linalg.lstsq(X[helpers].T, x)[0]  # fit them all together
            residual = x - V[i, helpers] @ X[helpers]
            yield Step("pick", point=i, helpers=helpers, residual=residual, coefficients=V)
    return V, True
