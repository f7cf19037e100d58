"""Which steps of a run the reader is asked to perform."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from reference_impl.player.points import rows_of
from reference_impl.views.view import View

MOST_TURNS, MOST_IN_A_PHASE = 6, 3


def turns_in(view: View, ask: bool | int | Sequence[int], opening: int) -> dict[str, Any]:
    """The turns after the opening step, by the number of the step that each one asks about."""
    run, rows = view.run, rows_of(view).tolist()
    if isinstance(ask, bool):
        numbers, most, in_a_phase = run.kept, MOST_TURNS * ask, MOST_IN_A_PHASE
    elif isinstance(ask, int):
        numbers, most, in_a_phase = run.kept, ask, ask
    else:
        numbers, most, in_a_phase = tuple(sorted(ask)), len(ask), len(ask)
    turns: dict[str, Any] = {}
    asked, kept = Counter[str](), set(run.kept)
    for number in numbers:
        is_open = len(turns) < most and number > opening and {number, number - 1} <= kept
        is_due = is_open and asked[run.phases[number]] < in_a_phase
        if is_due and (turn := view.turn(run[number], run[number - 1])):
            turns[str(number)] = turn.described(rows)
            asked[run.phases[number]] += 1
    if most and (not turns or (isinstance(ask, Sequence) and len(turns) < most)):
        raise ValueError(
            f"there is nothing to perform at the steps of this {run.method.__name__} run that "
            f"were asked for after step {opening}: try other steps, or leave out ask="
        )
    return turns
