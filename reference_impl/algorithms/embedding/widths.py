"""The search that gives each point a neighbourhood of its own width."""

from collections.abc import Callable

import numpy as np

from reference_impl.inputs import Array

HALVINGS = 26  # enough for six digits


def find_widths(D: Array, size: Callable[[Array], Array], target: float) -> Array:
    """The σ_i at which each neighbourhood has the target size, by halving the range of log σ_i.

    `size` must grow with σ. Where ties keep it above the target, σ_i ends next to 0.
    """
    longest = D.max() or 1.0
    low, high = np.full(len(D), 1e-12 * longest), np.full(len(D), 1e4 * longest)
    for _ in range(HALVINGS):
        middle = np.sqrt(low * high)
        is_too_wide = size(middle) > target
        low, high = np.where(is_too_wide, low, middle), np.where(is_too_wide, middle, high)
    return np.sqrt(low * high)
