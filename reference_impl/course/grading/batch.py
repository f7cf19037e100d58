"""Grade a class: take the work in, run what is new, then report on everyone.

A student's record changes only once a stage is complete, so an interrupted batch resumes. Kernels
are driven from threads; the grade book and the records are touched by the main thread alone.
"""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.utils import is_solution
from tqdm import tqdm

from reference_impl.course.errors import CourseError
from reference_impl.course.grading import copies, folder, intake, marks, running, term
from reference_impl.course.grading.cells import grade_id, points_of, read_cells
from reference_impl.course.grading.feedback import FeedbackWriter, remove_formgrader_pages
from reference_impl.course.grading.folder import Assignment, Record
from reference_impl.course.grading.issuing import Issued, last_issued
from reference_impl.course.grading.marks import Mark
from reference_impl.course.grading.restoring import restore
from reference_impl.course.grading.roster import Student
from reference_impl.course.grading.running import Limits
from reference_impl.course.grading.sheet import Row, question_of, write_sheet
from reference_impl.course.grading.submissions import LATE


def grade(
    assignment: Assignment,
    roster: list[Student],
    batch: Path | None,
    limits: Limits,
    *,
    jobs: int,
    force: bool,
) -> list[Row]:
    issued = last_issued(assignment)
    folder.configure_formgrader(assignment.root)
    remove_formgrader_pages(assignment.root)
    present = intake.take_in(assignment, issued.master, roster, batch) if batch else None
    records = {s.id: record for s in roster if (record := assignment.record(s.id))}
    for student, record in records.items():
        if force or (record.run_faults and record.limits != list(limits)):
            record.graded_against = ""
            assignment.keep(student, record)
    due = {
        s: record for s, record in records.items() if record.graded_against != issued.fingerprint
    }
    with Gradebook(assignment.db_url, folder.COURSE_ID) as book:
        _run_all(book, assignment, issued, due, limits, jobs)
        for person in roster:
            marks.enrol(book, person)
    term.keep_roster(assignment, roster)
    return _report_all(assignment, issued, roster, records, present)


def refresh(assignment: Assignment, issued: Issued, roster: list[Student]) -> list[Row]:
    """Bring the sheets and the feedback up to date with the marks given by hand. Nothing is run."""
    records = {s.id: record for s in roster if (record := assignment.record(s.id))}
    for student, record in records.items():
        if record.graded_against != issued.fingerprint and "error" not in record.run_faults:
            raise CourseError(
                f"the work of {student} has not been graded against {assignment.name} as it now "
                "stands. Run grade again first"
            )
    remove_formgrader_pages(assignment.root)
    return _report_all(assignment, issued, roster, records, None)


def _report_all(
    assignment: Assignment,
    issued: Issued,
    roster: list[Student],
    records: dict[str, Record],
    present: set[str] | None,
) -> list[Row]:
    """Write the feedback and the sheets. `present` holds who was in the batch, if there was one."""
    points, strangers = points_of(issued.master), intake.unmatched_rows(assignment, roster)
    nothing = "No work was matched to this id." if strangers else "Nothing was handed in."
    writer, rows = FeedbackWriter(assignment, issued.handout), []
    alike = copies.report(assignment, issued.handout, [s for s in records if records[s].runnable])
    with Gradebook(assignment.db_url, folder.COURSE_ID) as book:
        for person in tqdm(roster, desc="Writing feedback", unit="page", delay=2):
            if record := records.get(person.id):
                row = _report(book, writer, person, record, list(points))
                # The rest is for the instructor alone, so it comes after the student's page.
                if present is not None and person.id not in present:
                    row.note = f"Kept from an earlier batch. {row.note}".strip()
                row.late = person.late or ("late" if LATE in record.notes else "")
                row.same_as, row.side_by_side = alike.get(person.id, ("", ""))
            else:
                row = Row(person.id, person.name, "missing", nothing)
                writer.write(row, {}, {})
            rows.append(row)
    write_sheet(assignment, rows + strangers, points)
    term.write_term_sheet(assignment.root)
    return rows + strangers


def _run_all(
    book: Gradebook,
    assignment: Assignment,
    issued: Issued,
    due: dict[str, Record],
    limits: Limits,
    jobs: int,
) -> None:
    cancelled = threading.Event()

    def work(student: str) -> tuple[NotebookNode, dict[str, str], list[str]] | None:
        if not due[student].runnable:
            return None
        cells = read_cells(assignment.received(student).read_bytes())
        notebook, notes = restore(cells, issued.master, student, issued.printed)
        return notebook, running.run(notebook, assignment, student, limits, cancelled), notes

    pool = ThreadPoolExecutor(jobs)
    try:
        futures = {pool.submit(work, student): student for student in due}
        bar = tqdm(as_completed(futures), "Grading", len(due), unit="student", disable=not due)
        for future in bar:
            student = futures.pop(future)
            record = due[student]
            same_work = bool(record.limits)  # new work gets a new record, which has none
            record.graded_against, record.limits = issued.fingerprint, list(limits)
            record.run_faults, record.run_notes, record.feedback = [], [], ""
            try:
                if result := future.result():
                    notebook, faults, notes = result
                    marks.enter(book, assignment, student, notebook, issued.master, same_work)
                    record.run_faults = list(faults)
                    record.run_notes = [*faults.values(), *_remarks(notebook, issued), *notes]
                else:
                    marks.withdraw(book, assignment, student)
            except Exception as error:  # no notebook may stop the batch; it is tried next time
                book.db.rollback()
                marks.withdraw(book, assignment, student)
                record.graded_against, record.run_faults = "", ["error"]
                record.run_notes = [f"Grading failed with {type(error).__name__}: {error}"]
            assignment.keep(student, record)
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _remarks(notebook: NotebookNode, issued: Issued) -> list[str]:
    """Causes of lost marks, other than wrong answers, that the instructor should hear of."""
    remarks = []
    blank = {grade_id(cell): cell.source for cell in issued.master.cells if is_solution(cell)}
    answers = [cell for cell in notebook.cells if is_solution(cell)]
    if untouched := [grade_id(cell) for cell in answers if cell.source == blank[grade_id(cell)]]:
        remarks.append(f"Not attempted: {', '.join(untouched)}.")
    first = next((cell for cell in notebook.cells if grade_id(cell) and "outputs" in cell), None)
    for cell in notebook.cells:
        if (cell is first or is_solution(cell)) and grade_id(cell) not in untouched:
            errors = {output.get("ename") for output in cell.get("outputs", [])}
            for error in errors - {None, "NotRun", "CellTimeoutError"}:
                remarks.append(f"The cell {grade_id(cell)} raised {error}.")
    return remarks


def _report(
    book: Gradebook, writer: FeedbackWriter, student: Student, record: Record, cells: list[str]
) -> Row:
    """The student's row. Their page is written too, unless it already shows all this."""
    assignment = writer.assignment
    status = "; ".join(record.faults + record.run_faults) or "graded"
    row = Row(student.id, student.name, status, " ".join(record.notes + record.run_notes))
    found, comments = {}, {}
    if record.runnable and record.graded_against:
        found = marks.marks_of(book, assignment, student.id)
        comments = marks.comments_of(book, assignment, student.id)
        _add_up(row, {name: found[name] for name in cells})
    shown = folder.fingerprint(asdict(row), found, comments)
    if record.feedback != shown or not writer.has_written(student.id):
        writer.write(row, found, comments)
        record.feedback = shown
        assignment.keep(student.id, record)
    return row


def _add_up(row: Row, found: dict[str, Mark]) -> None:
    row.score = sum(mark.score or 0 for mark in found.values())
    for name, (score, waiting) in found.items():
        question = question_of(name)
        if score is not None:
            row.questions[question] = (row.questions.get(question) or 0) + score
        if waiting and question not in row.to_mark:
            row.to_mark.append(question)
