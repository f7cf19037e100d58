"""Where the points of a map begin."""

import numpy as np

from reference_impl.algorithms.embedding.eigen import classical_scaling
from reference_impl.inputs import Array


def first_map(
    D: Array, init: str | Array, size: float, rng: np.random.Generator, columns: int = 2
) -> Array:
    """The given places, or else random or principal ones with a standard deviation of `size`."""
    if not isinstance(init, str):
        return init
    if init == "random":
        return size * rng.normal(size=(len(D), columns))
    Y = classical_scaling(D, columns)
    return size * Y / Y[:, 0].std()
