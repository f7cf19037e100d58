"""Where an assignment's marks go in Canvas's grade book or Moodle's grading worksheet.

The forms are those of Canvas's `lib/gradebook_exporter.rb` and Moodle's
`mod/assign/gradingtable.php`.
"""

import re
from pathlib import Path
from typing import NamedTuple

from reference_impl.course.errors import CourseError
from reference_impl.course.grading.roster import platform_column, read_table
from reference_impl.course.grading.roster_file import Table, bare

_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")


class PlatformSheet(NamedTuple):
    platform: str
    table: Table
    numbers: dict[int, str]  # the platform's number for the person on each line
    column: int
    maximum: str  # as it is written there; empty if the file does not give one


def number_in(cell: str) -> float | None:
    """Both platforms write decimals as the site's language does."""
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else None


def read_platform_sheet(path: Path, name: str, column: str | None) -> PlatformSheet:
    """`column` heads the marks of the assignment `name`, where its name does not find them."""
    table = read_table(path)
    if not (exported := platform_column(table)):
        raise CourseError(
            f"{path} is neither Canvas's grade book (Grades > Export) nor Moodle's grading "
            "worksheet for an assignment. Give the file just as it was downloaded"
        )
    platform, at = exported
    numbers: dict[int, str] = {}
    for line, cells in table.rows.items():
        if found := re.search(r"\d+$", cells[at]):
            if found[0] in numbers.values():
                raise CourseError(f"{path}, line {line} repeats {cells[at]}: download it again")
            numbers[line] = found[0]
    if platform == "Canvas":
        marks = _canvas_column(path, table, column or name)
        points = [cells for cells in table.rows.values() if "Points Possible" in cells]
        return PlatformSheet(platform, table, numbers, marks, points[0][marks] if points else "")
    marks = _moodle_column(path, table, column)
    return PlatformSheet(platform, table, numbers, marks, table.rows[min(numbers)][marks + 1])


def _canvas_column(path: Path, table: Table, wanted: str) -> int:
    titles = {
        at: found[1]
        for at, title in enumerate(table.titles)
        if (found := _CANVAS_ASSIGNMENT.fullmatch(title))
    }
    fitting = [at for at in titles if table.titles[at] == wanted]
    fitting = fitting or [at for at in titles if bare(titles[at]) == bare(wanted)]
    if len(fitting) == 1:
        return fitting[0]
    if not titles:
        raise CourseError(f"{path} has no assignment: publish it in Canvas, and export again")
    choices = ", ".join(f'"{table.titles[at]}"' for at in fitting or titles)
    raise CourseError(
        f'{path} has {"more than one" if fitting else "no"} assignment called "{wanted}". '
        f"Add --column with one of {choices}"
    )


def _moodle_column(path: Path, table: Table, wanted: str | None) -> int:
    """In any language, the marks are followed by the maximum, which is the same for everyone."""
    columns = [set(cells) for cells in zip(*table.rows.values(), strict=True)]
    fitting = [
        at
        for at in range(1, len(columns) - 1)
        if all(not cell or number_in(cell) is not None for cell in columns[at])
        if len(columns[at + 1]) == 1 and number_in(min(columns[at + 1]))
    ]
    named = [at for at in fitting if table.headings[at] == bare(wanted or "Grade")]
    if len(found := named if named or wanted else fitting) == 1:
        return found[0]
    if not fitting:
        raise CourseError(
            f"{path} has no column of marks with one maximum beside it. If it has been edited, "
            "download it again; if not, set the assignment's grade type to Point in Moodle"
        )
    choices = ", ".join(f'"{table.titles[at]}"' for at in fitting)
    raise CourseError(f"say which column of {path} takes the marks: add --column with {choices}")
