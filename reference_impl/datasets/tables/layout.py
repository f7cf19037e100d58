"""Finding the table among a file's cells: its header, its rows, and what lies around it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reference_impl.datasets.dataset import listing
from reference_impl.datasets.tables.numbers import is_number, likelier_mark, readings, tidy
from reference_impl.datasets.tables.rows import sort_rows
from reference_impl.progress import progress


@dataclass(frozen=True)
class Layout:
    """Where the table lies. Rows are counted from 1, as in a spreadsheet, and columns from 0."""

    header_row: int
    header: pd.Series
    body: pd.DataFrame  # the rows of data, tidied
    read: dict[int, pd.DataFrame]  # each column's cells, as numbers with each decimal mark
    values: pd.DataFrame  # the same, with the mark that suits more of the table
    skipped: list[int]  # the rows left out below the header, by request or as no data
    notes: list[str]  # every decision so far, to which later ones are added

    def skipping(self, rows: Iterable[int]) -> str:
        """The argument that leaves out these rows too."""
        return f"skip_rows=[{listing(sorted({*self.skipped, *rows}), 60)}]"


def rows_named(rows: Iterable[int]) -> str:
    """Row numbers in words: "row 4", or "rows 4, 9"."""
    numbers = list(rows)
    return f"row{'s' * (len(numbers) > 1)} {listing(numbers, 8)}"


def find_table(grid: pd.DataFrame, header_row: int | None, skip_rows: list[int] | None) -> Layout:
    """Find the header, and set aside each row that is not data, with a note of why."""
    cells = grid.map(tidy).astype(object)
    cells = cells.loc[(cells != "").any(axis=1), (cells != "").any()]
    if cells.empty:
        raise ValueError("it is empty. Save the table in it again")
    skipped = cells.index.isin(skip_rows or [])
    if header_row is None:
        header_row = 0 if skipped.all() else _header_row(cells[~skipped])
    elif header_row != 0 and header_row not in cells.index:
        cure = "Count from 1, as a spreadsheet does, or give 0 if the columns have no names"
        raise ValueError(f"header_row is {header_row!r}, and nothing is written there. {cure}")
    header = cells.loc[header_row] if header_row else pd.Series("", cells.columns)
    below, again = cells.index > header_row, (cells == header).all(axis=1)
    body = cells[below & ~skipped & ~again]
    if body.empty:
        raise ValueError("it has no rows below its header. Save the whole table in it")
    places = progress(body, "columns", len(header)) if body.size > 5e5 else body
    read = {place: readings(body[place]) for place in places}
    values = pd.concat(read, axis=1).xs(likelier_mark(read.values()) or ".", axis=1, level=1)
    names, after_gap = header.astype(str), ~np.isin(body.index - 1, [0, *cells.index])
    guessed, doubtful = sort_rows(names, body, values, after_gap)
    dropped = [row for rows in guessed.values() for row in rows]
    if skip_rows is not None:  # which replaces the guesses
        guessed, dropped, doubtful = {}, [], sorted(doubtful + dropped)
    body = body.drop(dropped)
    aside = {
        "above the header": cells.index[cells.index < header_row],
        "in skip_rows": cells.index[below & skipped],
        "the header again": cells.index[below & again],
        **{f"{why} (skip_rows=[] keeps it)": rows for why, rows in guessed.items()},
        "blank": grid.index[header_row : body.index[-1]].difference(cells.index),
    }
    notes = [f"Left out {rows_named(rows)}: {why}." for why, rows in aside.items() if len(rows)]
    layout = Layout(header_row, names, body, read, values, (skip_rows or []) + dropped, notes)
    if doubtful:
        cure = f"If so, give {layout.skipping(doubtful)}"
        notes.append(f"Kept {rows_named(doubtful)}, which may be a summary or a heading. {cure}.")
    beyond = body.loc[:, grid.loc[header_row, body.columns].isna() if header_row else []]
    if slipped := body.index[(beyond != "").any(axis=1)].tolist():
        raise ValueError(
            f"row {slipped[0]} has {grid.loc[slipped[0]].count()} cells, more than the header. "
            "Name every column, row names too; put quotation marks around any cell that holds the "
            f"separator; name another with sep=; or give {layout.skipping(slipped)}"
        )
    return layout


def _header_row(cells: pd.DataFrame) -> int:
    """The fullest row of words above the first row of data. A title is narrower than the table."""
    filled = cells != ""
    busy = filled.mean() >= filled.mean().max() / 2
    breadth = filled.loc[:, busy].sum(axis=1)
    wide = breadth.index[breadth > busy.sum() / 2]
    first = next((row for row in wide if cells.loc[row].map(is_number).any()), None)
    if first is None:
        return int(breadth.idxmax())
    named = breadth + ~filled[busy.idxmax()]  # R and pandas leave the first column unnamed.
    above = named[(named.index < first) & (named > busy.sum() / 2)]
    if len(above):
        return int(above.idxmax())
    cause = f"no header was found above the numbers in row {first} ({listing(cells.loc[first], 6)})"
    cure = f"Give header_row={first} if they name the columns, or header_row=0 if nothing does"
    raise ValueError(f"{cause}. {cure}. If the cells are split wrongly, give sep=")
