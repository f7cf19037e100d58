"""What spherical k-means needs of its arguments."""

from typing import Annotated, Any

import numpy as np

from reference_impl.algorithms.kmeans.directions import unit_rows
from reference_impl.inputs import Arguments, Array, ClusterCount, Points, start


def has_directions(name: str, rows: Array, others: Arguments) -> Array:
    if len(zero := np.flatnonzero(~rows.any(axis=1))):
        more = f" and {len(zero) - 1} more" if len(zero) > 1 else ""
        raise ValueError(
            f"{name} has only zeros in row {zero[0]}{more}: cosine needs a direction, so drop such "
            "rows. A text gives one when none of its words is in the vocabulary"
        )
    return rows


def enough_directions(name: str, k: int, others: Arguments) -> int:
    for rows in others["X"][: 4 * k], others["X"]:
        if (distinct := len(np.unique(unit_rows(rows).round(6), axis=0))) >= k:
            return k
    raise ValueError(
        f"{name} = {k}, but the number of distinct directions in the data is only {distinct}: "
        f"choose {name} of at most {distinct}, or use kmeans if the rows' lengths matter"
    )


def starting_directions(name: str, value: Any, others: Arguments) -> str | Array:
    init = start("k-means++", "greedy-k-means++", "forgy")(name, value, others)
    if isinstance(init, str):
        return init
    if init.ndim == 1:
        raise ValueError(f"{name} cannot be labels here: give one starting centre for each cluster")
    return unit_rows(has_directions(name, init, others))


Directions = Annotated[Points, has_directions]
DirectionCount = Annotated[ClusterCount, enough_directions]
DirectionStart = Annotated[str | Array, starting_directions]
