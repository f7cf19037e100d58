"""Checks on this family's settings."""

from typing import Annotated, Any

import numpy as np

from reference_impl.inputs import Arguments, Array, Check, number, whole
from reference_impl.inputs.arrays import affinities, data_of, numbers
from reference_impl.inputs.validation import one_of

MOST_POINTS = 2000  # for the methods that hold several n x n arrays
MOST_COLUMNS = 5000  # for the d x d covariance matrix


def component_count(name: str, value: Any, others: Arguments) -> int:
    d = data_of(others).shape[1]
    if d > MOST_COLUMNS:
        raise ValueError(
            f"pca takes at most {MOST_COLUMNS:,} columns, as it holds a number for each pair of "
            f"them, and there are {d:,}: keep those that vary most, or use scikit-learn's PCA"
        )
    if whole(at_least=1)(name, value, others) > d:
        raise ValueError(
            f"{name} = {value}, but there is only one component for each column, and the data has "
            f"{d}: choose {name} of at most {d}"
        )
    return int(value)


def direction(name: str, value: Any, others: Arguments) -> Array:
    v, d = numbers(name, value).ravel(), data_of(others).shape[1]
    if len(v) != d or not v.any():
        raise ValueError(f"{name} is no direction: give {d} numbers, one a column, and not all 0")
    return v / np.abs(v).max()


def map_start(*names: str) -> Check:
    """One of these names, or a place on the map for every point."""

    def check(name: str, value: Any, others: Arguments) -> str | Array:
        if isinstance(value, str):
            return one_of(*names)(name, value, others)
        Y, shape = numbers(name, value), (len(data_of(others)), others.get("n_components", 2))
        if Y.shape != shape:
            raise ValueError(
                f"{name} has shape {Y.shape}: give {shape[0]} x {shape[1]} places, one row for "
                f"each point, or one of {', '.join(map(repr, names))}"
            )
        if not np.ptp(Y, axis=0).any():
            raise ValueError(
                f"{name} puts every point in one place, from which none can move: spread them out"
            )
        return Y

    return check


def below_n(bounds: Check) -> Check:
    """A number of neighbours, which the other points must be able to supply."""

    def check(name: str, value: Any, others: Arguments) -> Any:
        value, n = bounds(name, value, others), len(data_of(others))
        if value > n - 1:
            cure = f"choose {name} of at most {n - 1}" if n > 2 else "give at least 3 points"
            raise ValueError(f"{name} = {value:g}, but each point has only {n - 1} others: {cure}")
        return value

    return check


def require_two_places(arguments: Arguments) -> None:
    if not np.ptp(data_of(arguments), axis=0).any():
        raise ValueError(
            "all the points are in one place, so there is nothing to map: give rows that differ"
        )


def require_two_columns(arguments: Arguments) -> None:
    if (d := data_of(arguments).shape[1]) != 2:
        raise ValueError(f"this works on a page, and the data has {d} columns: give exactly 2")


def one_place_each(name: str, value: Any, others: Arguments) -> Array:
    Y, n = numbers(name, value), len(data_of(others))
    if len(Y) != n:
        raise ValueError(f"{name} has {len(Y)} rows but there are {n} points: give one for each")
    return Y


def row_number(name: str, value: Any, others: Arguments) -> int:
    return whole(at_least=0, below=len(data_of(others)))(name, value, others)


def pair_probabilities(name: str, value: Any, others: Arguments) -> Array:
    P = affinities(name, one_place_each(name, value, others), others)
    if P.diagonal().any() or not np.isclose(P.sum(), 1):
        raise ValueError(
            f"{name} must have 0 on its diagonal and add up to 1: clear its diagonal, and then "
            "divide it by its sum"
        )
    return P


RowNumber = Annotated[int, row_number]
PairProbabilities = Annotated[Array, pair_probabilities]
ComponentCount = Annotated[int, component_count]
Direction = Annotated[Array, direction]
ScalingStart = Annotated[str | Array, map_start("classical", "random")]
MapStart = Annotated[str | Array, map_start("pca", "random")]
Perplexity = Annotated[float, below_n(number(at_least=1))]
NeighborCount = Annotated[int, below_n(whole(at_least=1))]
NeighborhoodSize = Annotated[int, below_n(whole(at_least=2))]  # the point itself counts as one
Exaggeration = Annotated[float, number(at_least=1, at_most=100)]
Gap = Annotated[float, number(at_least=0, at_most=1)]
Places = Annotated[Array, one_place_each]
