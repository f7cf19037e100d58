"""Put a student's answers into a clean copy of the assignment.

Only the text of a student's cells is used. Tests, their order, points and tags come from the
master, so nothing that was done to a test cell can change a score. nbgrader's own OverwriteCells
trusts more of the submitted metadata: a test tagged `skip-execution` would earn full marks.
Nothing that a student typed is dropped: what was added to a read-only cell gets a cell beside it.
"""

import copy
from collections import defaultdict
from dataclasses import dataclass, field

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.utils import is_grade, is_solution

from reference_impl.course.grading.additions import added_code, added_text, lines_of
from reference_impl.course.grading.cells import Cell, grade_id, is_test, names_of, typed_id
from reference_impl.course.grading.roster import id_key

PROMPT = "YOUR ANSWER HERE"
_DELETED = "This answer cell was deleted. The answer may be in a cell nearby."


@dataclass
class _Work:
    """A student's text, by the managed cell that it is in or beside. "" stands for the top."""

    answers: dict[str, str] = field(default_factory=dict)
    before: dict[str, list[NotebookNode]] = field(default_factory=lambda: defaultdict(list))
    after: dict[str, list[NotebookNode]] = field(default_factory=lambda: defaultdict(list))
    strays: list[tuple[str, Cell]] = field(default_factory=list)  # typed outside the answer cells
    changed: list[str] = field(default_factory=list)  # read-only cells


def restore(
    cells: list[Cell], master: NotebookNode, student: str, once_printed: dict[str, list[str]]
) -> tuple[NotebookNode, list[str]]:
    """The master with a student's work in it, and notes on what was not where it belongs.

    `once_printed` holds the lines that handouts have had, by cell. They are not the student's.
    """
    managed = {grade_id(cell): cell for cell in copy.deepcopy(master).cells if grade_id(cell)}
    given = defaultdict(set, {name: set(lines) for name, lines in once_printed.items()})
    for cell in master.cells:
        given[grade_id(cell)] |= lines_of(cell.source)
    printed = set().union(*given.values())
    work = _sort(cells, master, managed, given)
    notes = [
        f"The read-only cell {name} was changed, and has been put back. The changes are beside "
        "it; of code, only imports and new definitions were run."
        for name in dict.fromkeys(work.changed)
    ]
    notebook = copy.deepcopy(master)
    notebook.cells = work.after[""]
    if any(cell.source.startswith("STUDENT_ID") for cell in master.cells):
        notebook.cells.append(new_code_cell(f"STUDENT_ID = {student!r}  # from the class list"))
        if id_key(typed := typed_id(cells)) != id_key(student):
            notes.append(f'STUDENT_ID is "{typed}"; the data for {student} was used.')

    for name, cell in managed.items():
        if is_solution(cell) and cell.cell_type == "code":
            cell.source = work.answers.get(name, f"# {_DELETED}")
        elif is_solution(cell):
            answer = work.answers.get(name, _DELETED)
            if not answer.strip() or (PROMPT in answer and not added_text(answer, printed)):
                answer = cell.source  # untouched, though perhaps from an earlier handout
            unanswered = is_grade(cell) and answer in (cell.source, _DELETED)
            if unanswered and (strays := _possible_answer(work, name, managed)):
                answer = "\n\n".join(["*Typed outside the answer cell:*", *strays])
                notes.append(f"{name} has no answer in its cell, so text from elsewhere is shown.")
            cell.source = answer
        notebook.cells += [*work.before[name], cell, *work.after[name]]
    notebook.nbformat_minor = max(5, notebook.nbformat_minor)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
    return notebook, notes


def _sort(
    cells: list[Cell],
    master: NotebookNode,
    managed: dict[str, NotebookNode],
    given: dict[str, set[str]],
) -> _Work:
    section, latest = {}, ""  # each managed cell belongs with the answer cell at or above it
    for name, own in managed.items():
        section[name] = latest = name if is_solution(own) else latest
    ids, anywhere = {cell.get("id") for cell in master.cells}, set().union(*given.values())
    work, place = _Work(), ""
    for name, cell in zip(names_of(cells, master), cells, strict=True):
        printed = given[name] if name else anywhere  # an added import may be in another cell too
        added = added_text(cell.source, printed)
        if name and not is_solution(managed[name]):
            if section[name] == section.get(place, ""):  # one moved elsewhere marks no place
                place = name
            if not added:
                continue
            work.changed.append(name)
            beside = work.before if is_test(managed[name]) else work.after
            if cell.code:
                code = added_code(cell.source, managed[name].source, printed)
                beside[name].append(new_code_cell(f"# Added to the cell {name}:\n{code}"))
            else:
                beside[name].append(new_markdown_cell(added))
        elif name and name not in work.answers:
            work.answers[name], place = cell.source, name
            continue
        elif cell.code:
            work.after[place].append(new_code_cell(cell.source))
        elif added and cell.id not in ids and _is_written_answer(managed.get(place)):
            work.answers[place] += f"\n\n{cell.source}"  # it runs on in a new cell
            continue
        else:
            work.after[place].append(new_markdown_cell(cell.source))
        if added:
            work.strays.append((place, cell._replace(source=added)))
    return work


def _is_written_answer(cell: NotebookNode | None) -> bool:
    return cell is not None and is_solution(cell) and cell.cell_type == "markdown"


def _possible_answer(work: _Work, name: str, managed: dict[str, NotebookNode]) -> list[str]:
    """Prose from anywhere, and code cells from the last test before the question onwards."""
    order = list(managed)
    tests = [at for at in range(order.index(name)) if is_test(managed[order[at]])]
    late = order[max(tests, default=0) :]
    return [
        "\n".join(f"    {line}" for line in cell.source.splitlines()) if cell.code else cell.source
        for place, cell in work.strays
        if not cell.code or place in late
    ]
