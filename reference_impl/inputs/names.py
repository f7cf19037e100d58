"""What a table's columns and rows are called, so that pictures can label them.

A loaded table hands out a plain NumPy array. Its names are noted here against that very array, for
as long as it lives. An array computed from it has other units, and so starts without names.
"""

import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np


@dataclass(frozen=True)
class Map:
    """Where to draw rows whose own columns would make a poor picture, such as places on a globe."""

    xy: np.ndarray  # n x 2
    titles: tuple[str, str]
    project: Callable[[np.ndarray], np.ndarray] | None = None  # for places that are not rows
    outlines: Sequence[np.ndarray] = ()  # lines to draw behind them, such as coasts


class Names(NamedTuple):
    """Axis titles, one for each column, a name for each row, and what the pointer shows of it."""

    columns: tuple[str, ...] | None = None
    rows: tuple[str, ...] | None = None
    about: Mapping[str, Any] | None = None
    drawn_on: Map | None = None


@dataclass(frozen=True)
class Sounds:
    """A wave for each row, which the reader can hear. A short one is repeated."""

    waves: np.ndarray  # n x samples
    rate: int  # samples a second

    def __len__(self) -> int:
        return len(self.waves)

    def __getitem__(self, rows: Any) -> "Sounds":
        return Sounds(self.waves[rows], self.rate)


_noted: dict[int, Names] = {}


def named(
    X: Any,
    columns: Iterable | None = None,
    rows: Iterable | None = None,
    about: Mapping[str, Any] | None = None,
    drawn_on: Map | None = None,
) -> np.ndarray:
    """Return X as an array whose pictures carry these axis titles and row names.

    `about` is what the pointer shows in place of X's own columns: for each title, a value for every
    row. Values are numbers, texts, images (n x height x width, 0 to 255) or `Sounds`.
    """
    array = np.asarray(X).view()
    about = about and {t: v if isinstance(v, Sounds) else np.asarray(v) for t, v in about.items()}
    names = Names(_texts(columns), _texts(rows), about, drawn_on)
    width = array.shape[1] if array.ndim > 1 else 1
    counts = [("columns", names.columns, width), ("rows", names.rows, len(array))]
    counts += [("rows", values, len(array)) for values in (about or {}).values()]
    for kind, given, needed in counts:
        if given is not None and len(given) != needed:
            raise ValueError(f"X has {needed} {kind} but {len(given)} names: give one for each")
    _noted[id(array)] = names
    weakref.finalize(array, _noted.pop, id(array))
    return array


def names_of(X: Any) -> Names:
    """The names of a loaded table, of its array, of a `named` array or of a DataFrame."""
    if hasattr(X, "columns") and hasattr(X, "iloc"):
        return Names(_texts(X.columns, only_text=True), _texts(X.index, only_text=True))
    return _noted.get(id(getattr(X, "X", X)), Names())


def rows_of(X: np.ndarray, rows: np.ndarray, is_pairwise: bool = False) -> np.ndarray:
    """Some rows of an array, with their names. A pairwise matrix keeps the same columns."""
    columns, names, about, drawn_on = names_of(X)
    return named(
        X[np.ix_(rows, rows)] if is_pairwise else X[rows],
        columns,
        names and [names[row] for row in rows],
        about and {title: values[rows] for title, values in about.items()},
        drawn_on and replace(drawn_on, xy=drawn_on.xy[rows]),
    )


def in_own_words(X: Any) -> Mapping[str, Any]:
    """What the pointer shows of X's rows. Pass it on as `about` when you change X's units."""
    names, table = names_of(X), np.asarray(X).reshape(len(X), -1)
    return names.about or dict(zip(column_titles(names.columns, table), table.T, strict=True))


def column_titles(given: Iterable[str] | None, table: np.ndarray) -> list[str]:
    d = table.shape[1]
    return list(given or ("xy"[:d] if d <= 2 else (f"column {j}" for j in range(d))))


def _texts(items: Iterable | None, only_text: bool = False) -> tuple[str, ...] | None:
    if items is None or (only_text and not all(isinstance(item, str) for item in items)):
        return None
    return tuple(str(item) for item in items)
