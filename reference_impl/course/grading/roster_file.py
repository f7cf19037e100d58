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


def bare(heading: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", heading.casefold())


def read_rows(path: Path, is_id: Callable[[str], object]) -> Table | None:
    """The table below the first row in which some bare heading `is_id`, if there is such a row."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CourseError(f"cannot read the roster {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise CourseError(f'{path} is not UTF-8 text: save it as "CSV UTF-8"') from error
    splits = [_split(path, text, delimiter) for delimiter in ",;\t|"]
    headers = [
        (line, rows)
        for rows in splits
        for line, cells in rows.items()
        if any(is_id(bare(cell)) for cell in cells)
    ]
    if not headers:
        return None
    start, rows = min(headers, key=lambda found: (found[0], -len(found[1][found[0]])))
    # An unclosed quote swallows every student below it, and with them the row that `_split` adds.
    if rows.popitem()[1] != ["end"]:
        raise CourseError(f'{path} has a quote (") that is never closed: close or remove it')
    table = Table([bare(cell) for cell in rows[start]], {})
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
