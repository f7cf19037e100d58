"""The cells of a class list's CSV file, as a spreadsheet or a learning platform saves it."""

import csv
import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from reference_impl.course.errors import CourseError


class Table(NamedTuple):
    headings: list[str]  # in the form that `bare` gives
    rows: dict[int, list[str]]  # by line, as a spreadsheet counts; none is blank or short
    titles: list[str]  # the headings as they look
    delimiter: str


def bare(heading: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", heading.casefold())


def read_rows(path: Path, is_id: Callable[[str], object]) -> Table:
    """The table below the first row in which some bare heading `is_id`. It is empty if none is."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CourseError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise CourseError(f'{path} is not UTF-8 text: save it as "CSV UTF-8"') from error
    splits = {delimiter: _split(path, text, delimiter) for delimiter in ",;\t|"}
    headers = [
        (line, rows, delimiter)
        for delimiter, rows in splits.items()
        for line, cells in rows.items()
        if any(is_id(bare(cell)) for cell in cells)
    ]
    if not headers:
        return Table([], {}, [], ",")
    start, rows, delimiter = min(headers, key=lambda found: (found[0], -len(found[1][found[0]])))
    # An unclosed quote swallows every student below it, and with them the row that `_split` adds.
    if rows.popitem()[1] != ["end"]:
        raise CourseError(f'{path} has a quote (") that is never closed: close or remove it')
    table = Table([bare(cell) for cell in rows[start]], {}, rows[start], delimiter)
    width = len(table.headings)
    for line, cells in rows.items():
        if line > start and any(cells[width:]):
            raise CourseError(
                f"{path}, line {line}: the row has more cells than there are headings. Put "
                "quotes round a name that holds a comma"
            )
        if line > start and any(cells):
            table.rows[line] = (cells + [""] * width)[:width]
    return table


def with_column(path: Path, table: Table, column: int, cells: dict[int, str]) -> bytes:
    """The table's file with these cells, by line, in one column. Every other cell is as it was."""
    text = path.read_bytes().decode("utf-8")
    reader = csv.reader(
        io.StringIO(text.removeprefix("\ufeff"), newline=""), delimiter=table.delimiter
    )
    copy = io.StringIO()
    copy.write("\ufeff" * text.startswith("\ufeff"))
    ending = "\r\n" if "\r" in text else "\n"
    writer = csv.writer(copy, delimiter=table.delimiter, lineterminator=ending)
    for line, row in enumerate(reader, start=1):
        if line in cells:
            if [_text(cell) for cell in row[: column + 1]] != table.rows[line][: column + 1]:
                raise CourseError(f"{path}, line {line} has been edited: download the file again")
            row[column] = cells[line]
        writer.writerow(row)
    return copy.getvalue().encode("utf-8")


def _split(path: Path, text: str, delimiter: str) -> dict[int, list[str]]:
    reader = csv.reader(io.StringIO(f"{text}\nend"), delimiter=delimiter, skipinitialspace=True)
    try:
        return {line: [_text(cell) for cell in row] for line, row in enumerate(reader, start=1)}
    except csv.Error as error:
        raise CourseError(f'{path} is not CSV ({error}): save it as "CSV UTF-8"') from error


def _text(cell: str) -> str:
    """A cell as it looks, without the two ways to make a spreadsheet keep zeros: ="07" and '07."""
    cell = " ".join(re.sub("[\ufeff\u200b\u200e\u200f\u202a-\u202e]", "", cell).split())
    return re.sub(r"""^="(.*)"$|^'(\d+)$""", lambda found: found[1] or found[2] or "", cell)
