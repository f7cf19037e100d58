"""What students do to notebooks, and what is graded as a result."""

import ast
import copy
import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from tests.grading.classroom import cell_of, tiny

pytestmark = pytest.mark.usefixtures("needs_nbgrader")


ANSWER = "My own answer."


def handout():
    notebook = tiny()
    notebook.cells[1].source = 'STUDENT_ID = "ann"'
    cell_of(notebook, "q3_why").source = "YOUR ANSWER HERE"
    return notebook


def restored(notebook, master=None, once_printed=None):
    """The notebook that would be run, and the notes on it."""
    from reference_impl.course.grading.cells import read_cells
    from reference_impl.course.grading.restoring import restore

    cells = read_cells(json.dumps(notebook).encode("utf-8"))
    return restore(cells, master or handout(), "ann", once_printed or {})


def code_of(notebook):
    """What would be run, without comments."""
    code = [cell for cell in restored(notebook)[0].cells if cell.cell_type == "code"]
    return [(text, cell.metadata) for cell in code if (text := ast.unparse(ast.parse(cell.source)))]


def with_helper():
    notebook = handout()
    notebook.cells.insert(3, new_code_cell("helper = 1"))
    return notebook


@pytest.mark.parametrize(
    "meddle",
    [
        lambda cells, test: cells.remove(test),
        lambda cells, test: test.update(source="pass", cell_type="markdown"),
        lambda cells, test: test.update(metadata={"tags": ["skip-execution"]}),
        lambda cells, test: test.metadata.nbgrader.update(grade=False, solution=True, points="x"),
        lambda cells, test: cells.insert(0, cells.pop(cells.index(test))),
        lambda cells, test: cells.append(test),
        lambda cells, test: [cell.metadata.clear() for cell in cells],
    ],
    ids=["deleted", "edited", "skipped", "relabelled", "moved", "copied", "stripped"],
)
def test_nothing_done_to_a_test_cell_changes_what_is_run(meddle):
    notebook = with_helper()
    meddle(notebook.cells, cell_of(notebook, "q1_hidden"))
    assert code_of(notebook) == code_of(with_helper())


def test_a_notebook_is_the_same_with_windows_line_ends_or_with_its_ids_in_the_metadata():
    notebook = handout()
    for cell in notebook.cells:
        cell.source, cell.metadata = cell.source.replace("\n", "\r\n"), {"id": cell.pop("id")}
    assert restored(notebook) == restored(handout())


def test_an_answer_retyped_in_a_new_cell_runs_before_its_tests_and_is_not_overwritten():
    notebook = handout()
    notebook.cells[3] = new_code_cell("def double(x): ...")
    sources = [cell.source for cell in restored(notebook)[0].cells]
    at = sources.index("def double(x): ...")
    assert sources[at + 1].startswith("# This answer cell was deleted")
    assert sources[at + 2] == "assert double(2) == 4"


def test_a_written_answer_may_run_on_in_a_new_cell():
    notebook = handout()
    notebook.cells.insert(10, new_markdown_cell("And another thing."))
    assert cell_of(restored(notebook)[0], "q3_why").source.endswith("\n\nAnd another thing.")


def typed_into(cell, text):
    cell.source += f"\n\n{text}"


@pytest.mark.parametrize(
    "misplace",
    [
        lambda cells: cells.insert(9, new_markdown_cell(ANSWER)),
        lambda cells: typed_into(cells[8], ANSWER),
        lambda cells: cells.append(new_markdown_cell(ANSWER)),
        lambda cells: cells.insert(0, new_markdown_cell(ANSWER)),
        lambda cells: typed_into(cells[10], ANSWER),
        lambda cells: cells.insert(10, new_raw_cell(ANSWER)),
        lambda cells: cells.insert(10, new_code_cell(ANSWER)),
        lambda cells: cells.append(new_code_cell(f"# {ANSWER}")),
        lambda cells: cells.append(copy.deepcopy(cells[9]) | {"source": ANSWER}),
        lambda cells: cells.__setitem__(9, new_markdown_cell(ANSWER)),
    ],
    ids=[
        *("above", "in the question", "at the end", "at the top", "in the rubric", "raw"),
        *("as code", "as a comment", "in a copy", "in its place"),
    ],
)
def test_a_written_answer_reaches_the_marker_wherever_it_was_typed(misplace):
    notebook = handout()
    misplace(notebook.cells)
    answer = cell_of(restored(notebook)[0], "q3_why").source
    assert ANSWER in answer
    assert "Why?" not in answer


def test_neither_a_helper_nor_an_earlier_handout_is_taken_for_a_written_answer():
    reissued = handout()
    reissued.cells[8].source, cell_of(reissued, "q3_why").source = "Why not?", "YOUR ANSWER HERE!"
    notebook, notes = restored(
        with_helper(), reissued, {"": ["Why?"], "q3_why": ["YOUR ANSWER HERE"]}
    )
    assert (cell_of(notebook, "q3_why").source, notes) == ("YOUR ANSWER HERE!", [])


def test_an_answer_that_repeats_a_line_of_the_handout_is_an_answer():
    notebook = handout()
    cell_of(notebook, "q3_why").source = "Four marks."
    assert cell_of(restored(notebook)[0], "q3_why").source == "Four marks."


def test_of_what_is_added_to_read_only_code_only_imports_and_new_definitions_run():
    notebook = handout()
    added = "import math\nTWO = 2\n@functools.cache\ndef half(x):\n    return x / TWO"
    typed_into(cell_of(notebook, "setup"), f"%matplotlib inline\n{added}\nmy_number = 5\nprint(1)")
    assert ast.unparse(ast.parse(added)) in [source for source, _ in code_of(notebook)]
    graded, notes = restored(notebook)
    assert "# my_number = 5\n# print(1)" in graded.cells[4].source
    assert "setup was changed" in notes[0]


def test_an_added_import_runs_even_if_a_test_has_the_same_line():
    master, notebook = handout(), handout()
    typed_into(cell_of(master, "q1_hidden"), "import math")
    typed_into(cell_of(notebook, "setup"), "import math")
    assert restored(notebook, master)[0].cells[4].source.endswith("setup:\nimport math")


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ('STUDENT_ID: str = " ANN "  # me', []),
        ("STUDENT_ID = “ann”", []),
        ("STUDENT_ID = bob", ['STUDENT_ID is "bob"; the data for ann was used.']),
        ("# STUDENT_ID = 'ann'", ['STUDENT_ID is ""; the data for ann was used.']),
    ],
)
def test_the_roster_s_id_is_set_whatever_was_typed(line, note):
    notebook = handout()
    notebook.cells[1].source = line
    graded, notes = restored(notebook)
    assert graded.cells[2].source.startswith("STUDENT_ID = 'ann'")
    assert notes == note
