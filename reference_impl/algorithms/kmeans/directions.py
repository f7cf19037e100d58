"""Rows as directions."""

import numpy as np

from reference_impl.inputs import Array


def unit_rows(X: Array) -> Array:
    """u_i = x_i / ‖x_i‖: the same directions, each of length 1."""
    return X / np.linalg.norm(X, axis=1, keepdims=True)
