"""Enter results in nbgrader's grade book and read them back. Marks given by hand are kept."""

import warnings
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Grade, Gradebook, MissingEntry
from nbgrader.preprocessors import SaveAutoGrades
from nbgrader.utils import is_solution

from reference_impl.course.grading import folder
from reference_impl.course.grading.cells import grade_id
from reference_impl.course.grading.folder import Assignment
from reference_impl.course.grading.roster import Student
from reference_impl.course.grading.running import QUIET
from reference_impl.course.grading.showing import for_the_marker


class Mark(NamedTuple):
    score: float | None  # None until somebody has marked it
    waiting: bool


def enter(
    book: Gradebook,
    assignment: Assignment,
    student: str,
    notebook: NotebookNode,
    master: NotebookNode,
    same_work: bool,
) -> None:
    """Score an executed notebook, and put it where Formgrader shows it."""
    name, path = assignment.name, assignment.autograded(student)
    book.update_or_create_student(student)
    with warnings.catch_warnings():  # SQLAlchemy remarks on the order of nbgrader's own inserts
        warnings.filterwarnings("ignore", "Object of type <Submitted.* not in session")
        book.update_or_create_submission(name, student)
    shown = for_the_marker(notebook, master)
    before = now = _answers(shown)
    if not (same_work and path.exists()):
        before = _answers(nbformat.read(path, as_version=4)) if path.exists() else {}
    settled = {g.name for g in _grades(book, assignment, student) if not g.needs_manual_grade}
    SaveAutoGrades(log=QUIET).preprocess(notebook, assignment.resources(student))
    book.db.expire_all()
    # nbgrader now flags every mark given by hand for review. Flag only those on changed work.
    for grade in _grades(book, assignment, student):
        same = before.get(grade.name) == now[grade.name] if grade.name in now else before == now
        if grade.manual_score is not None and grade.name in settled and same:
            grade.needs_manual_grade = False
    book.db.commit()
    folder.write(path, nbformat.writes(shown).encode("utf-8"))


def reopen(book: Gradebook, assignment: Assignment, cells: set[str]) -> None:
    """Send back to the marker every mark that was given by hand to one of these cells."""
    for submission in book.notebook_submissions(assignment.name, assignment.name):
        for grade in submission.grades:
            if grade.name in cells and grade.manual_score is not None:
                grade.needs_manual_grade = True
    book.db.commit()


def enrol(book: Gradebook, student: Student) -> None:
    """Give Formgrader the student's name, which it shows as "last, first"."""
    name = student.name.translate(str.maketrans("<>", "‹›"))  # one of its pages does not escape it
    last, first = name.split(",", 1) if "," in name else name.rpartition(" ")[::-2]
    entry = book.update_or_create_student(student.id)
    if name or entry.last_name is None:
        entry.last_name, entry.first_name = last.strip() or student.id, first.strip()
        book.db.commit()


def withdraw(book: Gradebook, assignment: Assignment, student: str) -> None:
    """Remove the automatic result of work that has been replaced by something ungradable."""
    for grade in _grades(book, assignment, student):
        grade.auto_score = 0
    book.db.commit()
    assignment.autograded(student).unlink(missing_ok=True)


def marks_of(book: Gradebook, assignment: Assignment, student: str) -> dict[str, Mark]:
    marks = {}
    for grade in _grades(book, assignment, student):
        by_hand = grade.manual_score is not None
        # A mark above the most possible was given before the points were lowered.
        unmarked = grade.manual_score > grade.max_score if by_hand else grade.auto_score is None
        waiting = unmarked or (by_hand and grade.needs_manual_grade)
        marks[grade.name] = Mark(None if unmarked else grade.score, waiting)
    return marks


def comments_of(book: Gradebook, assignment: Assignment, student: str) -> dict[str, str]:
    notebook = book.find_submission_notebook(assignment.name, assignment.name, student)
    return {comment.name: comment.comment for comment in notebook.comments if comment.comment}


def _grades(book: Gradebook, assignment: Assignment, student: str) -> list[Grade]:
    try:
        return book.find_submission_notebook(assignment.name, assignment.name, student).grades
    except MissingEntry:
        return []


def _answers(notebook: NotebookNode) -> dict[str, str]:
    return {grade_id(cell): cell.source for cell in notebook.cells if is_solution(cell)}
