"""Checks on this family's settings."""

from typing import Annotated, Any

import numpy as np

from reference_impl.inputs import Arguments, Array, number, start, whole
from reference_impl.inputs.arrays import data_of, numbers, without_negative_rounding
from reference_impl.inputs.parameters import START_NAMES

MOST_NODES = 100_000

positive = number(above=0)
safe_to_square = number(at_least=1e-70, at_most=1e70)


def one_or_k_scales(name: str, value: Any, others: Arguments) -> Array:
    given, k = numbers(name, [value] if np.isscalar(value) else value).ravel(), others["k"]
    if len(given) not in (1, k):
        raise ValueError(f"{name} has {len(given)} numbers: give one, or one for each of the {k}")
    for scale in given:
        safe_to_square(name, positive(name, scale, others), others)
    return np.resize(given, k)


def from_k_to_n(name: str, value: Any, others: Arguments) -> int:
    return whole(at_least=others["k"], at_most=len(data_of(others)))(name, value, others)


def grid_is_small_enough(arguments: Arguments) -> None:
    nodes, d = arguments["nodes"], data_of(arguments).shape[1]
    if arguments["candidates"] == "grid" and nodes**d > MOST_NODES:
        raise ValueError(
            f"a grid with nodes = {nodes} along each of {d} columns has {nodes}^{d} candidates, "
            f'and the limit is {MOST_NODES:,}: use candidates="points", or fewer nodes'
        )


def is_function(name: str, value: Any, others: Arguments) -> Any:
    if not callable(value):
        raise ValueError(
            f"{name} must be a function of the squared distances, not a {type(value).__name__}: "
            "pass its name, without brackets"
        )
    return value


def memberships_and_weights(returned: Any, shape: tuple[int, int]) -> tuple[Array, Array]:
    """What a learner's rule returned, as n x k memberships and n x 1 or n x k weights."""
    n, k = shape
    if not isinstance(returned, tuple) or len(returned) != 2:
        raise ValueError(
            "the rule must return two things, memberships and weights: "
            "end it with `return u, w`, or with `return u, 1` to trust every point"
        )
    u, w = (without_negative_rounding(np.asarray(part, dtype=float)) for part in returned)
    if u.shape != shape:
        raise ValueError(f"the rule's memberships have shape {u.shape}: return {n} x {k}, like d2")
    if w.shape not in ((), (n,), (n, 1), shape):
        raise ValueError(f"the rule's weights have shape {w.shape}: return 1, {n} or {n} x {k}")
    for kind, values in ("memberships", u), ("weights", w):
        if not (np.isfinite(values) & (values >= 0)).all():
            raise ValueError(
                f"the rule's {kind} include a negative, infinite or missing value: "
                "check what it does when a squared distance is 0, or very large"
            )
    return u, w if w.shape == shape else np.resize(w, (n, 1))


# Past 100, u ** m can round to 0 in every cluster.
Fuzzifier = Annotated[float, number(above=1, at_most=100)]
Scale = Annotated[float, positive, safe_to_square]
Scales = Annotated[Array, one_or_k_scales]
Keep = Annotated[int, from_k_to_n]
FuzzyStart = Annotated[str | Array, start("fcm", *START_NAMES)]
