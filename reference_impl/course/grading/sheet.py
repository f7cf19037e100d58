"""The grade sheet: one row for each student, one column for each question."""

import csv
import io
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reference_impl.course.grading import folder
from reference_impl.course.grading.folder import Assignment

COLUMNS = ("id", "name", "score", "max_score", "status", "to_mark", "note")
LAST_COLUMNS = ("late", "same_as", "side_by_side")  # after the questions


@dataclass
class Row:
    id: str
    name: str
    status: str
    note: str
    score: float | None = None  # None when nothing could be graded
    questions: dict[str, float | None] = field(default_factory=dict)
    to_mark: list[str] = field(default_factory=list)
    late: str = ""
    same_as: str = ""
    side_by_side: str = ""


def question_of(grade_id: str) -> str:
    """Cells named q2, q2_ties and q2_large share the column q2. Any other name is a column."""
    return found[1] if (found := re.match(r"(q\d+)[_-]", grade_id)) else grade_id


def write_sheet(assignment: Assignment, rows: list[Row], points: dict[str, float]) -> None:
    questions = list(dict.fromkeys(map(question_of, points)))
    table: list[Sequence[object]] = [[*COLUMNS, *questions, *LAST_COLUMNS]]
    for row in rows:
        cells = [row.id, row.name, row.score, sum(points.values()), row.status]
        cells += [" ".join(row.to_mark), row.note, *map(row.questions.get, questions)]
        table.append([*cells, row.late, row.same_as, row.side_by_side])
    write_table(assignment.sheet, assignment.records / "sheet.json", table)


def last_sheet(assignment: Assignment) -> list[dict[str, str]] | None:
    """The students' rows as they were last written, if those are known. Edits are not read."""
    record = folder.load(assignment.records / "sheet.json")
    text = record.get("text")
    if text is None:  # the first release kept the fingerprint alone
        content = assignment.sheet.read_bytes() if assignment.sheet.exists() else b""
        if folder.fingerprint(content) != record.get("written"):
            return None
        text = content.decode("utf-8-sig")
    return [
        {column: re.sub(r"^'(?=[=+\-@\t\r])", "", cell) for column, cell in row.items()}
        for row in csv.DictReader(io.StringIO(text, newline=""))
        if row["status"] != "not on roster"
    ]


def write_table(sheet: Path, record: Path, table: Sequence[Sequence[object]]) -> None:
    """Write a CSV for a spreadsheet. If the last one has been edited, it gets another name."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in table)
    content = text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark for accents
    written = folder.load(record).get("written")
    if sheet.exists() and folder.fingerprint(sheet.read_bytes()) != written:
        names = (sheet.with_suffix(f".edited-{number}.csv") for number in itertools.count(1))
        kept = sheet.rename(next(name for name in names if not name.exists()))
        print(f"The sheet had been edited, and is kept as {kept}. Enter marks in Formgrader.")
    folder.write(sheet, content)
    text_as_written = content.decode("utf-8-sig")
    folder.store(record, {"written": folder.fingerprint(content), "text": text_as_written})


def _cell(value: object) -> str:
    if isinstance(value, str):
        # The apostrophe stops a spreadsheet from running the text as a formula.
        return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
    return "" if value is None else f"{value:g}"
