"""The kinds of question that a player can ask before it shows a step. `View.turn` returns one.

A turn is put on the picture of the step before, and is judged in the browser, with no kernel.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reference_impl.views.plane import Plane

MOST_TO_MARK = 12  # more would make a chore of `PickSeveral`


@dataclass(frozen=True, kw_only=True)
class Turn:
    question: str
    why: str = ""  # follows the verdict, above the step's own caption
    about: Collection[int] = ()  # rows to ring while the question stands

    def described(self, rows: Sequence[int]) -> dict[str, Any]:
        """As JSON for `front_end/turns.js`, given the rows that are drawn."""
        return {"question": self.question, "why": self.why, "about": _rows(self.about)}


@dataclass(frozen=True, kw_only=True)
class Place(Turn):
    """Put a marker where something will go. Places are in the units of a panel with linear axes."""

    answer: Any
    start: Any  # where the marker begins
    within: float  # an answer this near is right
    label: str = ""  # on the marker, such as a centre's number
    panel: int = 0
    along_x: bool = False  # the height means nothing, as on one column
    price: tuple[str, float] | None = None  # a sentence with {}, for this number times the gap²

    def described(self, rows: Sequence[int]) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in ("label", "panel", "along_x", "price")}
        places = {name: np.ravel(getattr(self, name)).tolist() for name in ("answer", "start")}
        return super().described(rows) | own | places | {"kind": "place", "within": self.within}


@dataclass(frozen=True, kw_only=True)
class Pick(Turn):
    remark: Callable[[int], str] | None = None  # what to say of a row that was picked or missed

    def _picking(self, rows: Sequence[int], most: int | None, answers: Any) -> dict[str, Any]:
        remarks = {str(row): self.remark(row) for row in rows} if self.remark else {}
        right = [_rows(answer) for answer in answers]
        own = {"kind": "pick", "most": most, "answers": right, "remarks": remarks}
        return Turn.described(self, rows) | own


@dataclass(frozen=True, kw_only=True)
class PickOne(Pick):
    """Click one point. Any of `right` will do, so list every point that ties."""

    right: Collection[int]

    def described(self, rows: Sequence[int]) -> dict[str, Any]:
        return self._picking(rows, 1, [[row] for row in self.right])


@dataclass(frozen=True, kw_only=True)
class PickSeveral(Pick):
    """Mark all the points of `right`. Those of `either` tie, and do not count."""

    right: Collection[int]
    either: Collection[int] = ()

    def described(self, rows: Sequence[int]) -> dict[str, Any]:
        return self._picking(rows, None, [self.right]) | {"either": _rows(self.either)}


@dataclass(frozen=True, kw_only=True)
class PickPair(Pick):
    """Click two groups of points. Each pair in `right` gives one row from each of its groups."""

    right: Collection[tuple[int, int]]
    groups: Any  # a label for each row: a click takes all the rows that share one

    def described(self, rows: Sequence[int]) -> dict[str, Any]:
        groups = {str(row): int(self.groups[row]) for row in rows}
        return self._picking(rows, 2, self.right) | {"groups": groups}


@dataclass(frozen=True, kw_only=True)
class Choose(Turn):
    """Press one of a few buttons."""

    options: Mapping[str, str]  # each one's words, and what to say to whoever chooses it
    right: str | Collection[str]

    def described(self, rows: Sequence[int]) -> dict[str, Any]:
        right = [self.right] if isinstance(self.right, str) else list(self.right)
        own = {"kind": "choose", "options": list(self.options.items()), "right": right}
        return super().described(rows) | own


@dataclass(frozen=True, kw_only=True)
class Number(Turn):
    """Type a number."""

    answer: float
    within: float

    def described(self, rows: Sequence[int]) -> dict[str, Any]:
        own = {"kind": "number", "answer": float(self.answer), "within": float(self.within)}
        return super().described(rows) | own


def drag_center(
    plane: Plane,
    c: int,
    old: Any,
    new: Any,
    *,
    height: float = 0,
    leeway: tuple[float, float] = (0.025, 0.06),
    **words: Any,
) -> Place:
    """Drag centre c from its place among the `old` centres to its place among the `new`.

    An answer may miss by a third of the move, held between two shares of the data's span.
    """
    start, answer = plane.project([old[c], new[c]]) + np.array([0, height])
    within = np.clip(np.linalg.norm(new[c] - old[c]) / 3, *np.multiply(leeway, plane.span))
    return Place(
        label=str(c),
        start=start,
        answer=answer,
        within=float(within),
        along_x=plane.d == 1,
        **words,
    )


def _rows(rows: Collection[int]) -> list[int]:
    return [int(row) for row in rows]
