"""Checks on this family's settings."""

import math
from collections.abc import Callable
from numbers import Integral
from typing import Annotated, Any

import numpy as np

from reference_impl.inputs import Arguments, Array, number

MOST_UNITS = 2500


def grid_shape(name: str, value: Any, others: Arguments) -> tuple[int, int]:
    sides = tuple(value) if isinstance(value, tuple | list | np.ndarray) else (1, value)
    are_whole = all(isinstance(side, Integral) and not isinstance(side, bool) for side in sides)
    if len(sides) != 2 or not are_whole or min(sides) < 1:
        raise ValueError(
            f"{name} cannot be {value!r}: give the grid's rows and columns, such as (8, 8), "
            "or the length of a chain, such as 20"
        )
    rows, columns = map(int, sides)
    if rows * columns > MOST_UNITS:
        raise ValueError(
            f"{name} = {value!r} makes {rows * columns:,} units, and every pair of them needs a "
            f"weight: choose at most {MOST_UNITS:,}"
        )
    return rows, columns


def one_center_for_each_unit(arguments: Arguments) -> None:
    init, k = arguments["init"], math.prod(arguments["shape"])
    if init is not None and len(init) != k:
        raise ValueError(
            f"init has {len(init)} centres, but the grid has {k} units: "
            "give one for each unit, row by row"
        )


Shape = Annotated[tuple[int, int], grid_shape]
Width = Annotated[float, number(at_least=0.01)]


def distortion(name: str, value: Any, others: Arguments) -> Any:
    if value is not None and not callable(value):
        raise ValueError(
            f"{name} cannot be {value!r}: give a function of (X, rng) that returns X with random "
            "changes that should not matter, or leave it out"
        )
    return value


Distortion = Annotated[Callable[[Array, np.random.Generator], Array] | None, distortion]
Rate = Annotated[float, number(above=0, at_most=1000)]  # within this, nothing overflows


def checked_distortion(returned: Any, X: Array) -> Array:
    changed = np.asarray(returned, dtype=float)
    if changed.shape != X.shape:
        raise ValueError(
            f"distort returned an array of shape {changed.shape}: return one of the data's "
            f"shape, {X.shape}"
        )
    if not np.isfinite(changed).all():
        raise ValueError("distort returned missing or infinite values: return finite numbers")
    return changed
