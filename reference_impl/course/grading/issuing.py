"""Turn the instructor's copy of an assignment into a handout, and remember what was issued."""

import copy
import logging
import os
import sysconfig
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import is_solution
from traitlets.config import Config

from reference_impl.course.errors import CourseError
from reference_impl.course.grading import catalogue, folder, marks, totals
from reference_impl.course.grading.additions import lines_of
from reference_impl.course.grading.authoring import failures, slips
from reference_impl.course.grading.cells import grade_id, points_of
from reference_impl.course.grading.checks import SEED_FILE
from reference_impl.course.grading.folder import Assignment
from reference_impl.course.grading.restoring import PROMPT


@dataclass(frozen=True)
class Issued:
    """An assignment as it was last issued."""

    fingerprint: str
    handout: NotebookNode
    master: NotebookNode  # the handout with its hidden tests and mark schemes
    printed: dict[str, list[str]]  # the lines of this handout and of those before it, by cell


def issue(assignment: Assignment) -> None:
    """Write the handout. If anything is wrong, the previous handout stays as it was."""
    folder.refuse_path(assignment.root, f"{folder.SPECIAL_IN_A_URL}|{folder.SPECIAL_IN_A_GLOB}")
    if not assignment.source.exists():
        _copy_shipped(assignment)
    seed = folder.fingerprint(folder.class_seed(assignment.root), assignment.name)[:16]
    folder.write(assignment.source / SEED_FILE, f"{seed}\n".encode())
    notebook = _checked_source(assignment)
    before = folder.load(assignment.records / "issued.json")
    if assignment.release.exists() and _contents(assignment.release) != before.get("release"):
        raise CourseError(
            f"{assignment.release} has been edited, and issuing would overwrite it. Make those "
            f"edits in {assignment.source}, remove the handout folder and run this command again"
        )
    source = _contents(assignment.source)
    if source != before.get("source") and (failed := list(failures(notebook, assignment))):
        heading = f"the model solution in {assignment.source} fails, so nothing was issued. Mend:"
        raise CourseError("\n  ".join([heading, *failed]))
    with tempfile.TemporaryDirectory(prefix=".issuing-", dir=assignment.root) as scratch:
        draft = _generate(assignment, notebook, Path(scratch))
        handout = _read(draft / assignment.notebook_name)
        issued = {
            "source": source,
            "release": _contents(draft),
            "handout": handout,
            "master": _with_hidden_parts(assignment, handout),
            "printed": _printed(before),
        }
        if before:
            _reopen_revalued(assignment, nbformat.from_dict(before["handout"]), handout)
        assignment.release.parent.mkdir(exist_ok=True)
        if assignment.release.exists():
            assignment.release.rename(Path(scratch) / ".previous")
        folder.store(assignment.records / "issued.json", issued)
        draft.rename(assignment.release)


def last_issued(assignment: Assignment) -> Issued:
    """What to grade against. The instructor's copy must not have changed since."""
    command = f'clustering-course assign {assignment.name} --class "{assignment.root}"'
    folder.refuse_path(assignment.root, folder.SPECIAL_IN_A_URL)
    folder.load(assignment.root / "class.json")  # refuses a class folder of a newer version
    issued = folder.load(assignment.records / "issued.json")
    if not issued:
        raise CourseError(
            f"{assignment.name} has not been issued in {assignment.root}. Check the name and "
            f"--class, or run this in a checkout of the course: {command}"
        )
    if not (assignment.root / "gradebook.db").exists():
        raise CourseError(f"{assignment.root / 'gradebook.db'} is gone: restore it from a backup")
    if _contents(assignment.source) != issued["source"]:
        raise CourseError(f"{assignment.source} has changed since it was issued. Run: {command}")
    handout, master = map(nbformat.from_dict, (issued["handout"], issued["master"]))
    return Issued(issued["source"], handout, master, _printed(issued))


def _printed(issued: dict[str, Any]) -> dict[str, list[str]]:
    printed = dict(issued.get("printed", {}))
    for cell in nbformat.from_dict(issued["handout"]["cells"]) if issued else []:
        name = grade_id(cell)
        printed[name] = sorted(lines_of(cell.source).union(printed.get(name, [])))
    return printed


def _reopen_revalued(assignment: Assignment, old: NotebookNode, new: NotebookNode) -> None:
    """A mark given out of 6 is not a mark out of 3, nor out of 10."""
    changed = {name for name, _ in points_of(new).items() - points_of(old).items()}
    with Gradebook(assignment.db_url, folder.COURSE_ID) as book:
        marks.reopen(book, assignment, changed)


def _copy_shipped(assignment: Assignment) -> None:
    shipped = catalogue.shipped()
    if not shipped:
        raise CourseError(f"there is no {assignment.source}, and {catalogue.NEEDS_CHECKOUT}")
    if assignment.name not in shipped:
        raise CourseError(
            f"there is no assignment called {assignment.name!r}. Choose from {', '.join(shipped)}, "
            f"or write your own as {assignment.source / assignment.notebook_name}"
        )
    folder.copy_files(shipped[assignment.name], assignment.source)


def _checked_source(assignment: Assignment) -> NotebookNode:
    notebooks = [
        path.as_posix() for path in folder.files_in(assignment.source) if path.suffix == ".ipynb"
    ]
    if notebooks != [assignment.notebook_name]:
        raise CourseError(
            f"{assignment.source} must hold one notebook, called {assignment.notebook_name}; it "
            f"holds {', '.join(notebooks) or 'none'}. Rename it, or move the others elsewhere"
        )
    path = assignment.source / assignment.notebook_name
    notebook = _read(path)
    totals.restate(notebook)
    if found := list(slips(notebook)):
        raise CourseError("\n  ".join([f"mend {path} before it is handed out:", *found]))
    return notebook


def _generate(assignment: Assignment, notebook: NotebookNode, scratch: Path) -> Path:
    """Have nbgrader strip the notebook and enter its cells in the grade book."""
    copied = Assignment(scratch, assignment.name)
    folder.copy_files(assignment.source, copied.source)
    nbformat.write(notebook, copied.source / assignment.notebook_name)
    config = Config()
    config.ClearMarkScheme.enforce_metadata = False
    config.ClearSolutions.text_stub = f"{PROMPT} (double-click, and type in place of this line)"
    directory = CourseDirectory(
        root=str(scratch),
        db_url=assignment.db_url,
        course_id=folder.COURSE_ID,
        assignment_id=assignment.name,
    )
    errors = _Errors(logging.ERROR)
    log = logging.Logger("nbgrader")
    log.addHandler(errors)
    # A new grade book needs the command `alembic`, which is off the PATH of an inactive venv.
    scripts, path = sysconfig.get_path("scripts"), os.get_exec_path()
    if path[0] != scripts:
        os.environ["PATH"] = os.pathsep.join([scripts, *path])
    try:
        GenerateAssignment(coursedir=directory, config=config, log=log).start()
    except NbGraderException as error:
        raise CourseError(
            f"nbgrader could not issue {assignment.source}: {errors.cause or error}. "
            "Put that right and run this command again"
        ) from error
    return copied.release


class _Errors(logging.Handler):
    """nbgrader logs the cause of a failure as a traceback, and raises only "see the log"."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if message.startswith("Traceback") and not self.cause:
            said = [line for line in message.splitlines()[1:] if line and not line[0].isspace()]
            self.cause = said[0].partition(": ")[2].rstrip(".")


def _with_hidden_parts(assignment: Assignment, handout: NotebookNode) -> NotebookNode:
    master = copy.deepcopy(handout)
    with Gradebook(assignment.db_url, folder.COURSE_ID) as book:
        for cell in master.cells:
            if (name := grade_id(cell)) and not is_solution(cell):
                cell.source = book.find_source_cell(name, assignment.name, assignment.name).source
    return master


def _contents(directory: Path) -> str:
    """A fingerprint of a folder that running a notebook and saving it does not change."""
    parts: list[object] = []
    for path in folder.files_in(directory):
        parts.append(path.as_posix())
        if path.suffix == ".ipynb":
            cells = _read(directory / path).cells
            parts += [
                (cell.source, cell.metadata.get("nbgrader"), cell.metadata.get("tags") or [])
                for cell in cells
                if cell.source.strip()
            ]
        else:
            parts.append((directory / path).read_bytes())
    return folder.fingerprint(*parts)


def _read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a notebook ({error}): restore or remove it") from error
