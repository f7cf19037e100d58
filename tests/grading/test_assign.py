import shutil

import pytest
from nbformat.v4 import new_output

from reference_impl.course import grading
from reference_impl.course.cli import main
from reference_impl.course.grading import catalogue
from reference_impl.course.grading.checks import personal_rng
from tests.grading.classroom import Classroom, cell_of, tiny
from tests.grading.marking import ASSIGNMENTS


def test_the_handout_holds_no_solution_hidden_test_or_mark_scheme(room):
    files = sorted(path.name for path in room.handout.parent.iterdir())
    assert files == ["class_seed.txt", "tiny.ipynb", "tiny_data.py"]
    text = room.handout.read_text(encoding="utf-8")
    assert "assert double(2) == 4" in text
    for secret in "model answer", "31337", "secret scheme":
        assert secret not in text


def test_data_depends_on_the_class_and_the_student_and_on_nothing_else(room, untried):
    def draw(where, student):
        return personal_rng(student, where.handout).integers(10**9)

    first = draw(room, "ab12")
    assert room.assign() == 0
    assert draw(room, " AB12 ") == first
    assert draw(room, "ab13") != first
    (room.root / "class.json").unlink()  # as in next year's class folder
    assert room.assign() == 0
    assert draw(room, "ab12") != first


def test_edits_to_the_source_are_kept_and_reach_the_handout(room, untried):
    with room.editing_source() as notebook:
        notebook.cells[0].source = "# Due on Friday"
    edited = room.source.read_bytes()
    assert room.assign() == 0
    assert room.source.read_bytes() == edited
    assert "Due on Friday" in room.handout.read_text(encoding="utf-8")


def test_edits_to_the_handout_are_not_overwritten(room, capsys):
    edited = room.handout.read_text(encoding="utf-8").replace("Why?", "Why not?")
    room.handout.write_text(edited, encoding="utf-8")
    assert room.assign() == 1
    assert "has been edited" in capsys.readouterr().err
    assert room.handout.read_text(encoding="utf-8") == edited


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("### Begin Hidden Tests\nassert 1\n### End Hidden Tests", "hides nothing"),
        ("### BEGIN HIDDEN TEST\nassert 1\n### END HIDDEN TEST", "hides nothing"),
        ("assert 1\n### END HIDDEN TESTS", "each END a BEGIN"),
        ("double(1) == 2", "bare comparison"),
        ("import numpy as np\nnp.all(double(1) == 2)", "bare comparison np.all"),
        ("%time 1\ndef check():\n    close(double(1), 2)\n    return\ncheck()", "comparison close"),
        ("double(1) == 2, 'Try again.'", "bare comparison"),
        ("assert (double(1) == 2, 'Try again.')", "always passes"),
        ("# Worth **12 in all**", "add up to 10"),
        ("### BEGIN SOLUTION\n1\n### END SOLUTION", "non-solution cell"),
    ],
)
def test_a_slip_that_would_leak_or_give_marks_away_is_refused(
    room, capsys, untried, source, message
):
    handout = room.handout.read_bytes()
    with room.editing_source() as notebook:
        cell_of(notebook, "q1_hidden").source = source
    assert room.assign() == 1
    assert message in capsys.readouterr().err
    assert room.handout.read_bytes() == handout


def test_a_model_solution_that_loses_marks_is_not_issued(room, capsys):
    handout = room.handout.read_bytes()
    room.source.with_name("tiny_data.py").write_text("my_number = None", encoding="utf-8")
    with room.editing_source() as notebook:
        cell_of(notebook, "q1_visible").source = "right = double(1) == 3\nright"
        cell_of(notebook, "q1_hidden").source = "double(0.25)"
    assert room.assign() == 1
    said = capsys.readouterr().err
    assert "(q1_visible): AssertionError: The test ended in False" in said
    assert "(q1_hidden): its last value earns 0.5 of 2" in said
    assert "(q2_number): TypeError" in said
    assert room.handout.read_bytes() == handout


@pytest.mark.parametrize(
    ("value", "marks"),
    [
        *[(false, 0) for false in ("False", "np.False_", "array([ True, False])", "(False, 'x')")],
        *[(no_mark, 0) for no_mark in ("-1", "nan", "3", "np.float64(0.0)")],
        *[(half, 1) for half in ("1", "np.int64(1)", "np.float64(1.0)")],
        *[(true, 2) for true in ("True", "np.True_", "[<matplotlib.lines.Line2D>]")],
    ],
)
def test_a_test_s_last_value_earns_what_it_says(needs_nbgrader, value, marks):
    from nbgrader.utils import determine_grade

    from reference_impl.course.grading.verdicts import verdict

    test = cell_of(tiny(), "q1_hidden")
    test.outputs = [new_output("execute_result", {"text/plain": value}, execution_count=1)]
    test.outputs = verdict(test)
    assert determine_grade(test) == (marks, 2)


def test_the_handout_states_the_points_that_its_cells_carry(issued, tmp_path, untried):
    room = Classroom(tmp_path, "kmeans", copy_of=issued)
    shutil.copytree(ASSIGNMENTS / "kmeans", room.source.parent)
    with room.editing_source() as notebook:
        cell_of(notebook, "q1_hidden").metadata.nbgrader.points = 8
    assert room.assign() == 0
    assert (
        "Question 1 is worth 10 marks (2 visible, 8 hidden), questions 2 to 4 are worth 5 each "
        "(2 visible, 3 hidden), question 5 is worth 4, and the written question 6 is worth 6: "
        "**35 in all**. Start by"
    ) in room.handout.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "character"),
    [("Stats [2026]", "["), ("Stats 2026?", "?"), ("Stats%202026/autumn", "%20")],
)
def test_a_class_folder_that_nbgrader_would_misread_is_refused_before_anything_is_written(
    needs_nbgrader, capsys, tmp_path, name, character
):
    assert main(["assign", "kmeans", "--class", str(tmp_path / name)]) == 1
    assert f"misreads the {character} in" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_a_spare_copy_of_the_notebook_is_not_handed_out(room, capsys):
    room.source.with_name("tiny-Copy1.ipynb").write_bytes(room.source.read_bytes())
    assert room.assign() == 1
    assert "tiny-Copy1.ipynb" in capsys.readouterr().err


def test_the_list_includes_the_instructor_s_own(room, capsys):
    assert main(["assign", "--class", str(room.root)]) == 0
    assert "A tiny assignment" in capsys.readouterr().out


@pytest.mark.parametrize("command", [["assign"], ["grade", "--roster", "r.csv"]])
def test_without_nbgrader_the_commands_say_how_to_get_it(monkeypatch, capsys, tmp_path, command):
    monkeypatch.setattr(grading, "find_spec", lambda name: None)
    assert main([*command, "kmeans", "--class", str(tmp_path)]) == 1
    assert ".[grading]" in capsys.readouterr().err


def test_outside_a_checkout_the_command_says_to_clone(
    needs_nbgrader, monkeypatch, capsys, tmp_path
):
    monkeypatch.setattr(catalogue.reference_impl, "__file__", str(tmp_path / "site/pkg/x.py"))
    monkeypatch.chdir(tmp_path)
    for arguments in ["assign"], ["assign", "kmeans", "--class", "class"]:
        assert main(arguments) == 1
        assert "Clone the repository" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_grading_what_was_never_issued_says_to_issue_it(needs_nbgrader, capsys, tmp_path):
    assert main(Classroom(tmp_path).command(["ann"])) == 1
    assert "has not been issued" in capsys.readouterr().err
