"""Reading a user's table into a Dataset, and saying what was done to it."""

import csv
import os
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import numpy as np
import pandas as pd

from reference_impl.datasets import scaling
from reference_impl.datasets.dataset import Dataset, listing
from reference_impl.datasets.tables import numbers
from reference_impl.datasets.tables.cells import Cells, read_cells
from reference_impl.datasets.tables.columns import Column, find_name, refuse_strays, split_columns
from reference_impl.datasets.tables.layout import Layout, find_table, rows_named
from reference_impl.inputs.names import named

MISSING = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?", ".", "-", "–", "—")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FileDataset(Dataset):
    """A Dataset that remembers its file, so that `write_labels` can line results up with it."""

    path: Path
    rows: np.ndarray  # the row that each point came from, counted from 1 as in a spreadsheet
    grid: pd.DataFrame  # every cell as it was saved, by those numbers and the columns' names
    saved: pd.DataFrame  # the written rows of that grid below its header
    header_row: int
    sep: str | None
    decimal: str


def read_table(
    path: str | os.PathLike,
    label: str | None = None,
    columns: Iterable[str] | None = None,
    *,
    names: str | None = None,
    standardize: bool = False,
    missing: str = "drop",
    missing_values: Iterable[str | float] = MISSING,
    header_row: int | None = None,
    skip_rows: Iterable[int] | None = None,
    sheet: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
    quiet: bool = False,
) -> FileDataset:
    """Read a CSV or TSV file (up to 25 MB) or a workbook (up to 10 MB) for clustering.

    It prints the rows and columns that it used, and why it left out each of the others. Rows are
    counted from 1, as in a spreadsheet. The result is a `Dataset`, as from `load`.

    label           the column of known classes, if any
    columns         the columns of X; by default, all that hold measurements
    names           the column that names each row, if any
    standardize     give each column of X mean 0 and standard deviation 1
    missing         "drop" leaves out a row that lacks a value in X; "refuse" raises an error
    missing_values  the entries, besides an empty cell, that mean "missing"
    header_row      the row of column names, or 0 if there is none; by default it is found
    skip_rows       rows to leave out; by default, summaries, remarks and a second header row
    sheet           the name of a workbook's sheet; by default the first
    sep, decimal    the separator and the decimal mark; by default they are found
    encoding        the encoding of a text file, such as "cp1252" or "utf-16"
    quiet           print nothing; the result's `notes` say the same
    """
    if missing not in ("drop", "refuse"):
        raise ValueError(f'missing is {missing!r}: choose "drop" or "refuse"')
    if decimal not in (None, *numbers.MARKS):
        raise ValueError(f'decimal is {decimal!r}: choose "." or ","')
    if sep is not None and len(sep) != 1:
        raise ValueError(f'sep is {sep!r}: give one character, such as ";" or "\\t"')
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"path must be the name of a file, not a {type(path).__name__}")
    file, cells = Path(path).expanduser(), Cells([], sep, [])
    try:
        cells = read_cells(file, sep, encoding, sheet)
        grid = pd.DataFrame(zip_longest(*cells.rows), dtype=object).T.rename(lambda row: row + 1)
        layout = find_table(grid, header_row, None if skip_rows is None else _many(skip_rows))
        every = split_columns(layout, [str(value) for value in _many(missing_values)])
        label = None if label is None else find_name(label, every, "label")
        names = None if names is None else find_name(names, every, "names")
        chosen = _choose(every, columns, [label, names], layout)
        decimal = decimal or _decimal_mark(every.values(), chosen, cells.sep)
        refuse_strays(chosen, decimal, layout)
        values = _measurements(chosen, decimal, missing, layout)
    except (ValueError, OSError, csv.Error) as error:
        raise ValueError(" ".join([f"{file.name}: {error}.", *cells.notes])) from None
    notes = cells.notes + layout.notes
    row_names = None if names is None else _texts(every[names], values.index, notes)
    labels = None if label is None else _classes(_texts(every[label], values.index, notes), notes)
    X = named(np.array(values, float, order="C"), list(values), row_names)
    places = dict(zip(layout.body, every, strict=True))
    grid = grid.loc[:, : max(places)].fillna("").rename(columns=places)
    data = FileDataset(
        title=f"{file.name}: {len(values):,} of {len(layout.body):,} rows used",
        X=scaling.standardize(X) if standardize else X,
        columns=list(values),
        table=_whole_table(every.values(), values, decimal),
        labels=labels,
        names=row_names,
        notes=(*notes, scaling.NOTE) if standardize else tuple(notes),
        path=file.resolve(),
        rows=values.index.to_numpy(),
        grid=grid,
        saved=grid.loc[(grid != "").any(axis=1) & (grid.index > layout.header_row), list(every)],
        header_row=layout.header_row,
        sep=cells.sep,
        decimal=decimal,
    )
    if not quiet:
        print(data)
    return data


def _many(items: object) -> list:
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def _choose(every: dict[str, Column], wanted: object, roles: list, layout: Layout) -> list[Column]:
    """The columns of X: those that are wanted, or else all the measurements."""
    reasons = {name: every[name].why_not(len(layout.body)) for name in every if name not in roles}
    if wanted is None:
        chosen = [name for name, why in reasons.items() if not why]
        notes = [f"Left out column {name!r}: {why}." for name, why in reasons.items() if why]
    else:
        chosen = list(dict.fromkeys(find_name(name, every, "columns") for name in _many(wanted)))
        rest = listing(repr(name) for name in reasons if name not in chosen)
        notes = [f"Left out {rest}: not in columns=."] if rest else []
    if not chosen:
        cure = "Name some with columns=[...], or split the cells rightly with sep= or header_row="
        raise ValueError(" ".join(["there is no column of numbers to cluster.", *notes[:5], cure]))
    for name in chosen:
        if not every[name].numeric:
            why = every[name].why_not(len(layout.body))
            raise ValueError(f"column {name!r} cannot go into X, as {why}. Take it out of columns=")
        if wanted is None and every[name].identifies()[1]:
            by_one = set(np.diff(every[name].values)) == {1}
            doubt = f"Column {name!r} {'rises by 1 a row, and ' * by_one}may be an identifier"
            notes.append(f"{doubt}. If it is, leave it out by naming the others in columns=.")
    layout.notes.extend(notes)
    return [every[name] for name in chosen]


def _decimal_mark(every: Iterable[Column], chosen: list[Column], sep: str | None) -> str:
    """The decimal mark, where the file shows it or where it makes no difference."""
    mark = numbers.likelier_mark(column.read for column in every if column.numeric)
    for column in chosen if mark in (None, sep) else []:
        unclear = column.cells[(column.read["."] - column.read[","]).abs() > 0]
        if sep == ",":  # A point is then a decimal point, unless other cells have decimal commas.
            unclear = unclear[unclear.astype(str).str.contains(r"\." if mark else ",")]
        for row, cell in unclear.items():
            cause = f"{cell!r} in column {column.name!r}, row {row}, may be a decimal or thousands"
            raise ValueError(f'{cause}. Name the decimal mark: decimal="." or decimal=","')
    return mark or "."


def _measurements(chosen: list[Column], mark: str, missing: str, layout: Layout) -> pd.DataFrame:
    """The chosen columns as numbers, in the rows that have them all."""
    rows, notes = layout.body.index, layout.notes
    notes += ["Read commas as decimal marks."] if mark == "," else []
    for column in chosen:
        if examples := column.examples(mark):
            notes.append(f"Read {column.name!r}{' as fractions' * ('%' in examples)}: {examples}.")
    frame = pd.DataFrame({column.name: column.read[mark] for column in chosen}, index=rows)
    if len(lacking := rows[frame.isna().any(axis=1)]):
        share = f"{len(lacking):,} of {len(rows):,} rows"
        where = f"({rows_named(lacking)}; in {listing(frame.columns[frame.isna().any()], 6)})"
        if missing == "refuse" or len(lacking) == len(rows):
            cure = 'pass missing="drop"' if len(lacking) < len(rows) else "choose fewer columns"
            raise ValueError(f"values are missing in {share} {where}. Fill them in, or {cure}")
        notes.append(f"Left out {share} with missing values {where}.")
    return frame.drop(lacking)


def _texts(column: Column, rows: pd.Index, notes: list[str]) -> np.ndarray:
    """A column as text. A gap here costs no row, since the column is not clustered."""
    if gaps := rows.difference(column.cells.index).tolist():
        notes.append(f"Column {column.name!r} has no value in {rows_named(gaps)}: (unknown).")
    return column.cells.astype(str).reindex(rows, fill_value="(unknown)").to_numpy(dtype=str)


def _classes(labels: np.ndarray, notes: list[str]) -> np.ndarray:
    """The labels: whole numbers if that is how all are written, and otherwise text."""
    distinct = pd.Series(np.unique(labels))
    if distinct.str.fullmatch(r"0|-?[1-9][0-9]{0,17}").all():
        return labels.astype(np.int64)
    if alike := listing(map(repr, distinct[distinct.str.casefold().duplicated(keep=False)])):
        notes.append(f"The classes {alike} differ only in letter case, and are kept apart.")
    return labels


def _whole_table(every: Iterable[Column], values: pd.DataFrame, mark: str) -> pd.DataFrame:
    """Every column of the used rows: numbers where they lose nothing, and otherwise text."""
    exact = {c.name for c in every if (c.read[mark].abs() <= 2**53).all() and not c.coded}
    typed = {c.name: c.read[mark] if c.name in exact else c.cells.astype(str) for c in every}
    table = pd.DataFrame(typed | dict(values), index=values.index).reset_index(drop=True)
    real = table.select_dtypes("number")
    integral = ((real % 1 == 0) & (real.abs() < 2**53)).all()
    return table.astype(dict.fromkeys(real.columns[integral], "int64"))
