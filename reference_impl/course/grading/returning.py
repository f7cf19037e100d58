"""Put finished marks into a copy of the platform's own file, and zip the feedback for it.

The zips' names are those that Canvas's `infer_comment_context_from_filename` and Moodle's
`mod/assign/feedback/file/importziplib.php` take.
"""

import io
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from reference_impl.course.errors import CourseError
from reference_impl.course.grading import batch, folder, term
from reference_impl.course.grading.cells import points_of
from reference_impl.course.grading.folder import Assignment
from reference_impl.course.grading.issuing import last_issued
from reference_impl.course.grading.matching import same_name
from reference_impl.course.grading.platform_sheet import (
    PlatformSheet,
    number_in,
    read_platform_sheet,
)
from reference_impl.course.grading.roster import Student, column_of, id_key, name_columns
from reference_impl.course.grading.roster_file import with_column
from reference_impl.course.grading.senders import from_canvas
from reference_impl.course.grading.sheet import Row


@dataclass
class Returned:
    platform: str
    column: str
    marks_file: Path
    feedback_file: Path
    marks: int = 0
    pages: int = 0
    left: list[str] = field(default_factory=list)  # who got no mark, and why
    remarks: list[str] = field(default_factory=list)


def hand_back(
    assignment: Assignment,
    gradebook: Path,
    *,
    column: str | None,
    out_of: float | None,
    id_column: str | None,
) -> Returned:
    issued, roster = last_issued(assignment), term.last_roster(assignment)
    sheet = read_platform_sheet(gradebook, assignment.name, column)
    files = assignment.returns / "marks.csv", assignment.returns / "feedback.zip"
    if gradebook.resolve() == files[0]:
        raise CourseError(f"{gradebook} is what this command writes: give the platform's own file")
    done = Returned(sheet.platform, sheet.table.titles[sheet.column], *files)
    scale = _scale(sheet, sum(points_of(issued.master).values()), out_of)
    lines = _lines(assignment, roster, sheet, gradebook, id_column)
    canvas_names = folder.load(assignment.canvas_names).get("names", {})
    cells, pages = {}, {}
    for row in batch.refresh(assignment, issued, roster):
        who = f"{row.id} ({row.name})" if row.name else row.id
        line, mark = lines.get(row.id, 0), round((row.score or 0) * scale, 2)
        before = sheet.table.rows[line][sheet.column] if line else ""
        if reason := _why_held(row, mark, sheet, line):
            done.left.append(f"{who}: {reason}" + f"; the cell keeps {before}" * bool(before))
            continue
        cells[line] = f"{mark:.2f}".replace(".", "," if "," in sheet.maximum else ".")
        if before and number_in(before) != mark:
            done.remarks.append(f"{who}: {cells[line]} replaces {before}")
        page, number = assignment.feedback(row.id), sheet.numbers[line]
        sent = from_canvas((canvas_names.get(row.id, ""),))
        if sheet.platform == "Moodle":
            name = " ".join(re.findall(r"[^\W_]+", row.name)) or "Participant"
            pages[f"{name}_{number}_assignsubmission_file/{page.name}"] = page
        elif sent and sent[0].number == number:
            pages[canvas_names[row.id]] = page.with_suffix(".ipynb")
        else:
            done.remarks.append(
                f"{who}: not in the zip, which needs the file's name in Canvas's download. "
                f"Grade that download, or send them {page}"
            )
    folder.write(done.marks_file, with_column(gradebook, sheet.table, sheet.column, cells))
    folder.write(done.feedback_file, _zipped(pages))
    done.marks, done.pages = len(cells), len(pages)
    for line in sorted(sheet.numbers.keys() - lines.values()):
        if not any(same_name(_name_on(sheet, line), student.name) for student in roster):
            done.left.append(f"line {line} ({_name_on(sheet, line)}): not on the roster")
    return done


def _scale(sheet: PlatformSheet, ours: float, out_of: float | None) -> float:
    theirs = number_in(sheet.maximum)
    if out_of is not None or theirs == ours:
        return (out_of or ours) / ours
    rescale = f", or --out-of {theirs:g} to scale them" if theirs else ""
    has = f"the maximum {sheet.maximum}" if theirs else "no maximum"
    raise CourseError(
        f'"{sheet.table.titles[sheet.column]}" has {has} in {sheet.platform}, and the marks here '
        f"are out of {ours:g}. Add --out-of {ours:g} to send them as they are{rescale}"
    )


def _lines(
    assignment: Assignment,
    roster: list[Student],
    sheet: PlatformSheet,
    path: Path,
    id_column: str | None,
) -> dict[str, int]:
    """Each student's line in the platform's file, where that is certain."""
    by_number = {number: line for line, number in sheet.numbers.items()}
    try:
        at = column_of(sheet.table, id_column) if id_column else None
    except ValueError as error:
        raise CourseError(f"{path} {error}") from error
    ids = {} if at is None else {line: id_key(sheet.table.rows[line][at]) for line in sheet.numbers}
    claims: dict[str, list[int]] = {}
    for student in roster:
        if ids:
            claims[student.id] = [line for line in ids if ids[line] == id_key(student.id)]
        elif student.lms_id:
            if student.platform in ("", sheet.platform) and student.lms_id in by_number:
                claims[student.id] = [by_number[student.lms_id]]
        elif (record := assignment.record(student.id)) and record.sender in by_number:
            # What the work came under may be a team's number or a folder, so the name must agree.
            line = by_number[record.sender]
            claims[student.id] = [line] * same_name(_name_on(sheet, line), student.name)
    claimed = [line for lines in claims.values() for line in lines]
    found = {s: own[0] for s, own in claims.items() if len(own) == 1 == claimed.count(own[0])}
    if not found:
        raise CourseError(
            f"nobody in {path} is known from grading {assignment.name}. Is it this class's file "
            "and, from Moodle, this assignment's? If so, name the column of your students' ids "
            "with --id-column"
        )
    return found


def _name_on(sheet: PlatformSheet, line: int) -> str:
    return " ".join(sheet.table.rows[line][at] for at in name_columns(sheet.table))


def _why_held(row: Row, mark: float, sheet: PlatformSheet, line: int) -> str:
    if row.score is None:
        return row.status
    if row.to_mark:
        return f"{', '.join(row.to_mark)} still to mark"
    if not line:
        return f"not found in {sheet.platform}'s file; if they are there, add --id-column"
    if sheet.table.rows[line][sheet.column].upper() in ("EX", "N/A"):
        return "Canvas has excused them, or takes no mark for them"
    if sheet.platform == "Moodle" and mark > (number_in(sheet.maximum) or 0):
        return f"{mark:g} is above the maximum, and Moodle would ignore it"
    return ""


def _zipped(pages: dict[str, Path]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in pages.items():
            archive.write(path, name)
    return content.getvalue()
