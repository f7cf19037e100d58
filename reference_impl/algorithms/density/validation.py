"""Checks on the arguments that are particular to the density methods."""

from typing import Annotated, Any

import numpy as np

from reference_impl.inputs import Arguments, Count, Positive

FINEST = 1e-12  # as a share of the data's width: anything smaller is lost in rounding


def above_rounding(name: str, value: float, others: Arguments) -> float:
    if value < FINEST * (width := np.ptp(others["X"], axis=0).max()):
        raise ValueError(
            f"{name} = {value:g} is lost in rounding, on data that is {width:g} wide: choose "
            "about the radius of the smallest cluster that matters, in the units of the data"
        )
    return value


def fewer_than_the_points(name: str, value: Any, others: Arguments) -> int:
    if value >= (n := len(others["X"])):
        cure = f"choose {name} from 1 to {n - 1}" if n > 1 else "give at least 2 points"
        raise ValueError(f"{name} = {value}, but each point has only {n - 1} others: {cure}")
    return value


Bandwidth = Annotated[Positive, above_rounding]
NeighborCount = Annotated[Count, fewer_than_the_points]
