"""Copy a batch of work into the class folder, and remember who is not on the roster."""

from pathlib import Path

from nbformat import NotebookNode

from reference_impl.course.errors import CourseError
from reference_impl.course.grading import folder, submissions
from reference_impl.course.grading.folder import Assignment, Record
from reference_impl.course.grading.roster import Student, id_key
from reference_impl.course.grading.senders import from_canvas
from reference_impl.course.grading.sheet import Row
from reference_impl.course.grading.submissions import Submission


def take_in(
    assignment: Assignment, master: NotebookNode, roster: list[Student], batch: Path
) -> set[str]:
    """Keep each student's work, and return the ids of those whose record this batch decides."""
    batches = folder.load(assignment.unmatched).get("batches", {})
    canvas_names = folder.load(assignment.canvas_names).get("names", {})
    before = {s.id: record for s in roster if (record := assignment.record(s.id))}
    earlier = {student: record.sender for student, record in before.items() if record.sender}
    present, replaced = set(), []
    strangers: dict[str, str] = {}
    mistaken: dict[str, str] = {}
    with submissions.opened(batch) as files:
        found = submissions.sort_out(files, roster, assignment.name, master, earlier)
        for who, listed, work in found:
            mistaken |= {s: work.sender for s in before if _came_from(s, before[s], work)}
            if not listed:
                strangers[who] = " ".join([strangers.get(who, ""), *work.notes]).strip()
                continue
            present.add(who)
            if from_canvas((work.file_name,)):
                canvas_names[who] = work.file_name
            if _receive(assignment, who, work):
                replaced.append(who)
            for others in batches.values():  # this sender is a stranger no longer
                others.pop(work.sender, None)
    if not present and not strangers:
        raise CourseError(
            f"{batch} holds no submissions. It should have a folder for each student id, or "
            "be a download from Canvas or Moodle"
        )
    for student in mistaken.keys() - present:
        note = f"The work sent as {mistaken[student]} was credited here, and does not match."
        _receive(assignment, student, Submission(None, ["missing"], [note]))
    folder.store(assignment.unmatched, {"batches": batches | {str(batch.resolve()): strangers}})
    folder.store(assignment.canvas_names, {"names": canvas_names})
    if replaced:
        print(f"New work replaces the earlier submission of {', '.join(replaced)}.")
    return present | mistaken.keys()


def unmatched_rows(assignment: Assignment, roster: list[Student]) -> list[Row]:
    """A row for each sender, in any batch, whose work is credited to nobody."""
    batches = folder.load(assignment.unmatched).get("batches", {})
    notes = {who: note for strangers in batches.values() for who, note in strangers.items()}
    ids = {id_key(student.id) for student in roster}
    return [
        Row(f"{who} (unmatched)" if id_key(who) in ids else who, "", "not on roster", note)
        for who, note in notes.items()
    ]


def _came_from(student: str, record: Record, work: Submission) -> bool:
    """Whether a student's earlier work is from this sender, whoever that now turns out to be."""
    if record.sender != work.sender:
        return False
    # A folder named by this id is not the sender whose number on a platform happens to equal it.
    same_work = record.received == folder.fingerprint(work.content)
    return same_work or id_key(record.sender) != id_key(student)


def _receive(assignment: Assignment, student: str, work: Submission) -> bool:
    """Keep a copy of the work, and say whether it replaces different work."""
    old, received = assignment.record(student), folder.fingerprint(work.content)
    record = old if old and old.received == received else Record(received, bool(work.content))
    record.sender, record.faults, record.notes = work.sender, work.faults, work.notes
    if work.content:
        folder.write(assignment.received(student), work.content)
    assignment.keep(student, record)
    return old is not None and old is not record
