"""Every argument is checked here, once, before an algorithm sees it.

An algorithm asks for a check by its annotations. `k: ClusterCount` is an `int` to a type checker,
and to `@traced` or `@checked` it is also a check: a function of the argument's name, its value and
the call's other arguments, which returns the value to use or raises `ValueError`. Arguments are
checked in the order of the signature, and `Literal[...]` and `... | None` mean what they say.
"""

from reference_impl.inputs.arrays import (
    Affinities,
    Array,
    Centers,
    Labels,
    Points,
    PointsOrAffinities,
    PointsOrDistances,
    Response,
)
from reference_impl.inputs.parameters import (
    ClusterCount,
    Count,
    GroupCount,
    Metric,
    NonNegative,
    Positive,
    Seed,
    Start,
    number,
    start,
    whole,
)
from reference_impl.inputs.validation import Arguments, Check, checked

__all__ = [
    "Affinities",
    "Arguments",
    "Array",
    "Centers",
    "Check",
    "ClusterCount",
    "Count",
    "GroupCount",
    "Labels",
    "Metric",
    "NonNegative",
    "Points",
    "PointsOrAffinities",
    "PointsOrDistances",
    "Positive",
    "Response",
    "Seed",
    "Start",
    "checked",
    "number",
    "start",
    "whole",
]
