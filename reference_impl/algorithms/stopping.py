"""When an iteration that only ever creeps towards its answer may stop."""

from typing import Any

from reference_impl.inputs import Array


def little_is_left(last: Array | float, earlier: Array | float, small: float) -> Any:
    """last / (1 − r) ≤ small, where r = last / earlier is how fast the changes are shrinking.

    That is the sum of the last change and all those to come. One small change proves nothing: on
    a plateau the changes hardly shrink, and from a sticky start they grow.
    """
    shrinking = last <= earlier
    adds_up_to_little = last * earlier <= small * (earlier - last)
    is_rounding = last <= small / 10_000  # rounding error never shrinks
    return shrinking & (adds_up_to_little | is_rounding)
