"""Checks on the arguments that are particular to the robust methods."""

from collections.abc import Callable
from math import comb
from typing import Annotated, Any

import numpy as np

from reference_impl.algorithms.robust.losses import LOSSES
from reference_impl.algorithms.robust.subsets import points_kept
from reference_impl.inputs import Arguments, Array, Check, Count, Points, whole
from reference_impl.inputs.arrays import numbers, without_negative_rounding
from reference_impl.inputs.validation import one_of

SUBSETS = 2000  # how many a search for a line tries, by default
MOST_SUBSET_NUMBERS = 10**8  # a subset holds about d² numbers, and takes d³ steps to fit


def name_or_numbers(*names: str, extra: int, meaning: str) -> Check:
    """One of these names, or a flat list of one number for each column of X and `extra` more."""

    def check(name: str, value: Any, others: Arguments) -> str | Array:
        if isinstance(value, str):
            return one_of(*names)(name, value, others)
        given = numbers(name, [value] if np.isscalar(value) else value).ravel()
        if len(given) != (needed := others["X"].shape[1] + extra):
            raise ValueError(
                f"{name} has {len(given)} numbers: give {needed} ({meaning}), "
                f"or one of {', '.join(map(repr, names))}"
            )
        return given

    return check


def point_start(*names: str) -> Check:
    return name_or_numbers(*names, extra=0, meaning="one point")


def line_start(*names: str) -> Check:
    return name_or_numbers(*names, extra=1, meaning="the intercept, then the slopes")


def enough_for_a_line(name: str, X: Array, others: Arguments) -> Array:
    _enough(name, X, X.shape[1] + 2, "a fit that leaves any residual")
    return _full_rank(name, X, "the slopes cannot be told apart")


def enough_for_an_ellipsoid(name: str, X: Array, others: Arguments) -> Array:
    _enough(name, X, X.shape[1] + 2, "an ellipsoid that can leave any point out")
    return _full_rank(name, X, "every ellipsoid around the points is flat")


def _enough(name: str, X: Array, needed: int, purpose: str) -> None:
    if len(X) < needed:
        raise ValueError(
            f"{name} is {len(X)} x {X.shape[1]}, and {purpose} needs at least {needed} rows: "
            "give more points, or fewer columns"
        )


def _full_rank(name: str, X: Array, consequence: str) -> Array:
    constant = np.flatnonzero(np.ptp(X, axis=0) == 0)
    if len(constant):
        raise ValueError(
            f"column {constant[0]} of {name} is constant, so {consequence}: leave that column out"
        )
    # Rows are cut to one length, or a single wild point would make all the rest look collinear.
    offsets = X - X[np.argmin(np.abs(X - np.median(X, axis=0)).sum(axis=1))]
    offsets /= np.abs(offsets).max(axis=0)
    offsets /= np.maximum(np.abs(offsets).max(axis=1, keepdims=True), np.finfo(float).tiny)
    if np.linalg.matrix_rank(offsets / np.abs(offsets).max(axis=0), rtol=1e-9) < X.shape[1]:
        raise ValueError(
            f"the columns of {name} are collinear (one follows from the others), "
            f"so {consequence}: leave such a column out"
        )
    return X


def kept_count(name: str, value: Any, others: Arguments) -> int:
    n, d = others["X"].shape
    return whole(at_least=d + 2, at_most=n)(name, value, others)


def keeps_enough(arguments: Arguments) -> None:
    n, k, trim = len(arguments["X"]), arguments["k"], arguments["trim"]
    if (h := points_kept(n, trim)) < k:
        raise ValueError(
            f"trim = {trim} keeps only {h} of the {n} points, too few for {k} clusters: "
            "lower trim or k"
        )


def subset_count(name: str, count: int, others: Arguments) -> int:
    require_few_columns(others["X"], count, f"lower {name}")
    return count


def search_is_affordable(arguments: Arguments) -> None:
    """A line's start from subsets has a limit on columns. The other starts have none."""
    if isinstance(arguments["init"], str) and arguments["init"] != "least-squares":
        count = arguments.get("n_subsets", SUBSETS)
        require_few_columns(arguments["X"], count, 'pass init="least-squares"')


def require_few_columns(X: Array, n_subsets: int, cure: str) -> None:
    """Refuse a search of subsets that would take minutes, and would hardly find a clean one."""
    n, d = X.shape
    if (tried := min(n_subsets, comb(n, d + 1))) * d**2 > MOST_SUBSET_NUMBERS:
        raise ValueError(
            f"X has {d} columns, too many to try {tried:,} subsets of {d + 1} points (the limit "
            f"is {MOST_SUBSET_NUMBERS // d**2:,}): keep fewer columns, such as the first few "
            f"principal components, or {cure}"
        )


def loss_or_weight_function(name: str, value: Any, others: Arguments) -> Any:
    if not callable(value):
        return one_of(*LOSSES)(name, value, others)
    t = np.linspace(0, 10, 21)
    try:
        weights = without_negative_rounding(np.asarray(value(t), dtype=float))
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} failed on an array of residuals ({error}): write it as a function of one "
            "array t, with np.where in place of if"
        ) from error
    if weights.shape != t.shape or not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError(
            f"{name} must return one finite weight, 0 or more, for each t, t = 0 included: "
            "check that it is the weight w(t), and that it never divides by 0"
        )
    return value


def flag(name: str, value: Any, others: Arguments) -> bool:
    return one_of(False, True)(name, bool(value) if isinstance(value, np.bool_) else value, others)


Flag = Annotated[bool, flag]
KeptCount = Annotated[int, kept_count]
LossChoice = Annotated[str | Callable, loss_or_weight_function]
Predictors = Annotated[Points, enough_for_a_line]
SolidPoints = Annotated[Points, enough_for_an_ellipsoid]
SubsetCount = Annotated[Count, subset_count]
