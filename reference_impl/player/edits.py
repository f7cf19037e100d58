"""What the reader has changed in the picture of an explorer. Each change makes a new `Edits`."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from reference_impl.inputs import Array
from reference_impl.inputs.arrays import numbers
from reference_impl.inputs.names import Sounds, column_titles, named, names_of

ADDED = -1


@dataclass(frozen=True, eq=False)
class Edits:
    given: Array  # the points as they came, with a regression's y as their last column
    points: Array  # and as they are now
    rows: Array  # each point's row among those given, or ADDED
    start: Array | None = None  # the reader's starting centres
    placed: tuple[tuple[float, float], ...] = ()  # those clicked so far, while too few
    marked: Array | None = None

    @classmethod
    def none(cls, settings: dict[str, Any]) -> "Edits":
        points = numbers("X", settings["data"])
        if "y" in settings:
            points = np.column_stack([points, settings["y"]])
        return cls(points, points, np.arange(len(points)))

    def adding(self, place: Any) -> "Edits":
        points = np.vstack([self.points, place[: self.points.shape[1]]])
        return replace(self, points=points, rows=np.append(self.rows, ADDED))

    def moving(self, row: int, place: Any) -> "Edits":
        return replace(self, points=with_row(self.points, row, place))

    def removing(self, row: int) -> "Edits":
        kept = with_row(np.ones((len(self.rows), 1), bool), row, [False])[:, 0]
        return replace(self, points=self.points[kept], rows=self.rows[kept])

    def applied(self, settings: dict[str, Any]) -> dict[str, Any]:
        """The data and the arguments of a run, with these edits made."""
        settings = dict(settings)
        if self.points is not self.given:
            X = self.points
            if "y" in settings:
                X, settings["y"] = X[:, :-1], named(X[:, -1], names_of(settings["y"]).columns)
            settings["data"] = self._named(X, settings["data"])
        if self.start is not None:
            settings["init"] = self.start
        if self.marked is not None:
            settings["marked"] = self.marked
        return settings

    def row_names(self, names: Any) -> list[str] | None:
        return None if names is None else ["added" if r == ADDED else names[r] for r in self.rows]

    def _named(self, X: Array, data: Any) -> Array:
        """A point that was moved or added is known only by where it is."""
        names = names_of(data)
        is_new = (self.rows == ADDED) | (self.points != self.given[self.rows]).any(axis=1)
        about: dict[str, Any] = {
            title: values[self.rows].astype(object)
            for title, values in (names.about or {}).items()
            if not isinstance(values, Sounds) and values.ndim == 1
        }
        for values in about.values():
            values[is_new] = None
        if about:
            for title, column in zip(column_titles(names.columns, X), X.T, strict=True):
                about.setdefault(title, np.full(len(X), None))[is_new] = column[is_new]
        return named(X, names.columns, self.row_names(names.rows), about)


def with_row(table: Array, row: int, values: Any) -> Array:
    if not 0 <= row < len(table):
        raise ValueError(f"there is no number {row} to change: choose from 0 to {len(table) - 1}")
    changed = np.array(table)
    changed[row] = values[: table.shape[1]]
    return changed
