"""Checks on a method's settings: counts, scales, starts and seeds."""

import math
import operator
from numbers import Integral, Real
from typing import Annotated, Any, Literal

import numpy as np

from reference_impl.inputs.arrays import Array, centers, data_of, is_precomputed, labels, numbers
from reference_impl.inputs.validation import Arguments, Check, one_of

START_NAMES = ("k-means++", "greedy-k-means++", "forgy", "random-partition")
BOUNDS = {
    "above": operator.gt,
    "at_least": operator.ge,
    "below": operator.lt,
    "at_most": operator.le,
}


def number(**bounds: float) -> Check:
    """A finite number within bounds named `above`, `at_least`, `below` and `at_most`."""
    return _bounded(float, Real, "a finite number", bounds)


def whole(**bounds: int) -> Check:
    """A whole number within bounds, as for `number`."""
    return _bounded(int, Integral, "a whole number", bounds)


def _bounded(convert: type, kind: type, noun: str, bounds: dict[str, Any]) -> Check:
    allowed = " and ".join(f"{word.replace('_', ' ')} {limit}" for word, limit in bounds.items())

    def check(name: str, value: Any, others: Arguments) -> Any:
        given: Any = value.item() if isinstance(value, np.generic) else value
        finite = isinstance(value, kind) and not isinstance(value, bool) and abs(given) < math.inf
        if not (finite and all(BOUNDS[word](given, limit) for word, limit in bounds.items())):
            raise ValueError(f"{name} cannot be {given!r}: choose {noun} that is {allowed}")
        return convert(given)

    return check


def group_count(name: str, value: Any, others: Arguments) -> int:
    n = data_of(others).shape[0]
    if isinstance(value, Integral) and int(value) > n:
        raise ValueError(
            f"{name} = {value} is more than the {n} points in the data: choose {name} from 1 to {n}"
        )
    return whole(at_least=1, at_most=n)(name, value, others)


def cluster_count(name: str, value: Any, others: Arguments) -> int:
    k, X = group_count(name, value, others), data_of(others)
    if "affinity" in others and is_precomputed(others):
        return k
    if len(np.unique(X[: 4 * k], axis=0)) < k and (distinct := len(np.unique(X, axis=0))) < k:
        raise ValueError(
            f"{name} = {k}, but there are only {distinct} distinct points in the data: "
            f"choose {name} of at most {distinct}"
        )
    return k


def start(*names: str) -> Check:
    """One of these names, a k x d array of centres, or n labels, which become a 1-D array."""

    def check(name: str, value: Any, others: Arguments) -> str | Array:
        if isinstance(value, str):
            return one_of(*names)(name, value, others)
        (n, d), k = data_of(others).shape, others["k"]
        shape = np.shape(value) if np.asarray(value, dtype=object).ndim < 2 else None
        shape = numbers(name, value).shape if shape is None else shape
        if shape == (k, d) or (shape == (k,) and d == 1):
            return centers(name, value, others)
        if shape != (n,):
            raise ValueError(
                f"{name} has shape {shape}: give {k} x {d} centres (one row for each cluster), "
                f"{n} labels (one for each point) or one of {', '.join(map(repr, names))}"
            )
        groups = labels(name, value, others)
        if groups.min() < 0 or groups.max() + 1 != k:
            raise ValueError(
                f"{name} has {len(set(groups))} different labels, but k = {k}: "
                f"put every point in one of exactly {k} groups, and none in noise (-1)"
            )
        return groups

    return check


def seed(name: str, value: Any, others: Arguments) -> np.random.Generator:
    try:
        return np.random.default_rng(value)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} cannot be {value!r}: give a whole number from 0, or a NumPy generator"
        ) from None


Count = Annotated[int, whole(at_least=1)]
Positive = Annotated[float, number(above=0)]
NonNegative = Annotated[float, number(at_least=0)]
GroupCount = Annotated[int, group_count]  # from 1 to n
ClusterCount = Annotated[int, cluster_count]  # and no more than there are distinct points
Start = Annotated[str | Array, start(*START_NAMES)]
Seed = Annotated[int | np.random.Generator | None, seed]
Metric = Literal["euclidean", "manhattan", "cosine", "precomputed"]
