"""The one shape in which all data reaches a lesson."""

import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from reference_impl.inputs.names import rows_of


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Dataset:
    """Points to cluster, and what is known about them. It can be passed wherever X is wanted.

    X            n x d numbers, one point a row
    columns      the name of each column of X
    table        the same n rows as a DataFrame, in their original units and with every column
    labels       each row's known class, as the source spells it, or None. Generated shapes number
                 their clusters from 0 and give noise -1
    y            the response, in data meant for regression
    names        what each row is called, where rows have names
    centers      the true centres of generated blobs
    image_shape  for a photograph, the shape that turns X back into the picture
    arrays       other descriptions of the same rows, by name
    """

    title: str
    X: np.ndarray
    columns: list[str]
    table: pd.DataFrame
    labels: np.ndarray | None = None
    y: np.ndarray | None = None
    names: np.ndarray | None = None
    centers: np.ndarray | None = None
    image_shape: tuple[int, ...] | None = None
    notes: tuple[str, ...] = ()
    arrays: Mapping[str, np.ndarray] = field(default_factory=dict)

    def take(self, rows: Any) -> "Dataset":
        """Some of the rows, by a mask, a slice or their numbers, with all that is known of them.

        A matrix that compares pairs of rows keeps the same columns.
        """
        rows = np.arange(len(self))[rows]
        is_pairwise = self.names is not None and self.columns == self.names.tolist()
        per_row = {name: getattr(self, name) for name in ("labels", "y", "names")}
        return replace(
            self,
            X=rows_of(self.X, rows, is_pairwise),
            columns=[self.columns[row] for row in rows] if is_pairwise else self.columns,
            table=self.table.iloc[rows].reset_index(drop=True),
            arrays={name: rows_of(array, rows) for name, array in self.arrays.items()},
            **{name: rows_of(v, rows) for name, v in per_row.items() if v is not None},  # type: ignore[arg-type]
        )

    @property
    def classes(self) -> np.ndarray:
        """The different labels, sorted, without noise."""
        if self.labels is None:
            raise ValueError(f"there are no known classes in this data ({self.title})")
        return np.unique(self.labels[self.labels != -1])

    @property
    def codes(self) -> np.ndarray:
        """The labels as integers: each one's place in `classes`, with noise still -1."""
        place = {label: c for c, label in enumerate(self.classes)}
        return np.array([place.get(label, -1) for label in np.asarray(self.labels)])

    def __len__(self) -> int:
        return len(self.X)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.X, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        n, d = self.X.shape
        lines = [self.title, f"X: {n:,} x {d} ({listing(self.columns)})"]
        if self.labels is not None:
            values, counts = np.unique(self.labels, return_counts=True)
            sizes = (
                f"{'noise' if value == -1 else value} ({count})"
                for value, count in zip(values, counts, strict=True)
            )
            lines.append(f"labels: {listing(sizes, 10)}")
        if self.y is not None:
            lines.append(f"y: the response, from {self.y.min():.4g} to {self.y.max():.4g}")
        if self.names is not None:
            lines.append(f"names: {listing(self.names, 4)}")
        return "\n".join(
            textwrap.fill(line, 96, subsequent_indent="    ", break_on_hyphens=False)
            for line in (*lines, *self.notes)
        )


def listing(items: Iterable, most: int = 14) -> str:
    """Items separated by commas. A long list is cut short and says how many it leaves out."""
    texts = [str(item) for item in items]
    if len(texts) <= most:
        return ", ".join(texts)
    shown = min(most - 1, 5)
    return f"{', '.join(texts[:shown])} and {len(texts) - shown:,} more"
