"""Find each student's notebook in a folder or a zip, which is only ever read."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode

from reference_impl.course.errors import CourseError
from reference_impl.course.grading import folder
from reference_impl.course.grading.cells import answers_any, read_cells, typed_id
from reference_impl.course.grading.matching import match_all
from reference_impl.course.grading.roster import Student, id_key
from reference_impl.course.grading.senders import Sender, from_canvas, from_moodle

LARGEST = 50 * 2**20
LATE = "Canvas marked it late."
_UNREADABLE = ValueError, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]


@dataclass
class Submission:
    content: bytes | None  # the notebook to grade, if there is one
    faults: list[str]
    notes: list[str]
    sender: str = ""
    file_name: str = ""  # the notebook's, in the batch


@contextmanager
def opened(batch: Path) -> Iterator[list[File]]:
    if batch.is_dir():
        paths = [(path.parts, batch / path) for path in folder.files_in(batch)]
        yield [File(parts, path.stat().st_size, path.read_bytes) for parts, path in paths]
        return
    if not batch.exists():
        raise CourseError(f"there is no folder or zip at {batch}")
    try:
        archive = zipfile.ZipFile(batch)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise CourseError(
            f"{batch} is neither a folder nor a whole zip: download it again"
        ) from error
    with archive:
        files = []
        for entry in archive.infolist():
            parts = PurePosixPath(entry.filename.replace("\\", "/").lstrip("/")).parts
            if parts and not entry.filename.endswith(("/", "\\")) and not folder.is_litter(parts):
                files.append(File(parts, entry.file_size, partial(archive.read, entry)))
        yield files


def typed_ids(batch: Path) -> list[str]:
    """The STUDENT_ID of every notebook in a batch that can be read."""
    typed = []
    with opened(batch) as files:
        for file in files:
            if ".ipynb" in file.parts[-1].lower() and file.size <= LARGEST:
                with suppress(*_UNREADABLE):
                    typed.append(typed_id(read_cells(file.read())))
    return typed


def sort_out(
    files: list[File],
    roster: list[Student],
    name: str,
    master: NotebookNode,
    earlier: dict[str, str],
) -> Iterator[tuple[str, bool, Submission]]:
    """Yield, for everyone who sent something: an id, whether it is on the roster, and the work.

    `earlier` gives the sender of each student's work in earlier batches.
    """
    ids = {id_key(student.id) for student in roster}
    sent: dict[Sender, list[tuple[str, File]]] = defaultdict(list)  # under the sender's own names
    for file in _unwrapped(files, ids, name):
        sender, own = _sender_of(file.parts, ids, name)
        if sender.platform or id_key(sender.key) in ids or re.search(r"(?i)\.(ipynb|zip)", own):
            sent[sender].append((own, file))
    typed = {sender: _typed_in(_choose(sent[sender], name, master)) for sender in sent}
    matches = match_all(typed, roster, earlier)

    theirs: dict[str, list[Sender]] = defaultdict(list)
    for sender, match in matches.items():
        if match.student:
            theirs[match.student.id].append(sender)
            continue
        notes = [f"{_listed([file for _, file in sent[sender]])} was not run.", match.note]
        notes += [f'Its STUDENT_ID is "{typed[sender]}".'] if typed[sender] else []
        content = _choose(sent[sender], name, master).content
        yield sender.key, False, Submission(content, ["not on roster"], notes, sender.key)
    for student, senders in theirs.items():
        work = _choose([pair for sender in senders for pair in sent[sender]], name, master)
        work.sender = senders[0].key
        work.notes += [LATE] if any(sender.late for sender in senders) else []
        work.notes += [matches[sender].note for sender in senders if matches[sender].note]
        yield student, True, work


def _unwrapped(files: list[File], ids: set[str], name: str) -> list[File]:
    """Step inside the one folder that a zip often has round everything."""
    while len({file.parts[0] for file in files}) == 1 and len(files[0].parts) > 1:
        top = files[0].parts[0]
        holds_the_work = any(file.parts[1] in (name, f"{name}.ipynb") for file in files)
        if id_key(top) in ids or from_moodle((top,)) or holds_the_work:
            break
        files = [replace(file, parts=file.parts[1:]) for file in files]
    return files


def _sender_of(parts: tuple[str, ...], ids: set[str], name: str) -> tuple[Sender, str]:
    """Who sent a file, and their own name for it."""
    top = parts[0]
    if len(parts) == 1:
        top = re.sub(rf"[ _-]{name}$|^{name}[ _-]", "", PurePosixPath(top).stem, flags=re.I)
    if id_key(top) in ids:
        return Sender(top), parts[-1]
    return from_moodle(parts) or from_canvas(parts) or (Sender(parts[0]), parts[-1])


def _typed_in(work: Submission) -> str:
    return typed_id(read_cells(work.content)) if work.content else ""


def _choose(files: list[tuple[str, File]], name: str, master: NotebookNode) -> Submission:
    """Pick the notebook to grade. Between two different ones, only the instructor can choose."""
    copies, others, damage = [], [], []
    for own, file in files:
        if ".ipynb" not in own.lower():
            continue
        try:
            if file.size > LARGEST:
                raise ValueError(f"it is larger than {LARGEST // 2**20} MB")
            content = file.read()
            if answers_any(read_cells(content), master):
                copies.append((own, file, content))
            else:
                others.append(file)
        except _UNREADABLE as error:
            damage.append(f"{_listed([file])} cannot be read: {error}.")
    if not copies:
        if damage:
            return Submission(None, ["corrupt"], damage)
        if others:
            note = f"{_listed(others)} holds none of this assignment's answer cells."
            return Submission(None, ["wrong notebook"], [note])
        note = f"No notebook was handed in, only {_listed([file for _, file in files])}."
        return Submission(None, ["missing"], [note])
    listed = _listed([file for _, file, _ in copies])
    versions = {tuple(cell.source for cell in read_cells(content)) for _, _, content in copies}
    if len(versions) > 1:
        return Submission(None, ["doubled"], [f"{listed} differ, so none was graded."])
    own, file, content = copies[0]
    work = Submission(content, [], [], file_name=file.parts[-1])
    if len(copies) > 1:
        work.faults, work.notes = ["doubled"], [f"{listed} are the same; one was graded."]
    elif damage:
        work.faults, work.notes = ["doubled"], [f"{listed} was graded.", *damage]
    elif own != f"{name}.ipynb":
        work.faults, work.notes = ["renamed"], [f"{own} was graded as {name}.ipynb."]
    return work


def _listed(files: list[File]) -> str:
    return " and ".join("/".join(file.parts) for file in files[:5]) + " and more" * (len(files) > 5)
