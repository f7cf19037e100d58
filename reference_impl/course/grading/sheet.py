"""The grade sheet: one row for each student, one column for each question."""

import csv
import io
import itertools
import re
from dataclasses import dataclass, field

from reference_impl.course.grading import folder
from reference_impl.course.grading.folder import Assignment

COLUMNS = ("id", "name", "score", "max_score", "status", "to_mark", "note")


@dataclass
class Row:
    id: str
    name: str
    status: str
    note: str
    score: float | None = None  # None when nothing could be graded
    questions: dict[str, float | None] = field(default_factory=dict)
    to_mark: list[str] = field(default_factory=list)


def question_of(grade_id: str) -> str:
    """Cells named q2, q2_ties and q2_large share the column q2. Any other name is a column."""
    return found[1] if (found := re.match(r"(q\d+)[_-]", grade_id)) else grade_id


def write_sheet(assignment: Assignment, rows: list[Row], points: dict[str, float]) -> None:
    questions = list(dict.fromkeys(map(question_of, points)))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*COLUMNS, *questions])
    for row in rows:
        cells = [row.id, row.name, row.score, sum(points.values()), row.status]
        cells += [" ".join(row.to_mark), row.note, *map(row.questions.get, questions)]
        writer.writerow(map(_cell, cells))
    content = text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark for accents
    _set_aside(assignment)
    folder.write(assignment.sheet, content)
    folder.store(assignment.records / "sheet.json", {"written": folder.fingerprint(content)})


def _set_aside(assignment: Assignment) -> None:
    """If the sheet has been edited, keep it under another name."""
    sheet, written = assignment.sheet, folder.load(assignment.records / "sheet.json").get("written")
    if sheet.exists() and folder.fingerprint(sheet.read_bytes()) != written:
        names = (sheet.with_suffix(f".edited-{number}.csv") for number in itertools.count(1))
        kept = sheet.rename(next(name for name in names if not name.exists()))
        print(f"The sheet had been edited, and is kept as {kept}. Enter marks in Formgrader.")


def _cell(value: object) -> str:
    if isinstance(value, str):
        # The apostrophe stops a spreadsheet from running the text as a formula.
        return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
    return "" if value is None else f"{value:g}"
