"""Grading the same class more than once."""

import io
import json
import sys

import pytest

from reference_impl.course.cli import main
from tests.grading.classroom import cell_of

HALF = "def double(x):\n    return 4"


@pytest.fixture
def runs(room, monkeypatch):
    """The students whose notebooks have been run."""
    from reference_impl.course.grading import running

    students, run = [], running.run

    def counted(notebook, assignment, student, *rest):
        students.append(student)
        return run(notebook, assignment, student, *rest)

    monkeypatch.setattr(running, "run", counted)
    return students


def summary(rows, student="ann"):
    return tuple(rows[student][column] for column in ("status", "score", "to_mark"))


def test_a_mark_given_by_hand_survives_every_kind_of_regrading(room, runs):
    room.submit("ann", q3_why="Because.")
    assert summary(room.grade(["ann"])) == ("graded", "6", "q3")

    room.mark("ann", "q3_why", 2.5, comment="Say more.")
    assert summary(room.grade(["ann"], batch=None)) == ("graded", "8.5", "")
    assert "Say more." in room.feedback("ann")
    assert summary(room.grade(["ann"])) == ("graded", "8.5", "")
    assert runs == ["ann"]

    assert summary(room.grade(["ann"], "--force")) == ("graded", "8.5", "")
    assert runs == ["ann", "ann"]

    room.submit("ann", q3_why="Because.", q1_double="import os\nos._exit(1)")
    assert summary(room.grade(["ann"])) == ("dead kernel", "2.5", "")

    room.submit("ann").write_text("{", encoding="utf-8")
    assert summary(room.grade(["ann"])) == ("corrupt", "", "")
    assert "not graded" in room.feedback("ann")

    room.submit("ann", q3_why="A new answer, which the old mark may not fit.")
    assert summary(room.grade(["ann"])) == ("graded", "8.5", "q3")

    room.mark("ann", "q3_why", 2.5)
    assert summary(room.grade(["ann"], batch=None)) == ("graded", "8.5", "")


def test_a_late_batch_adds_to_the_first(room, runs):
    for student in "ann", "bob", "cy":
        room.submit(student)
    room.grade(["ann"])
    room.inbox = room.place / "late"
    room.submit("bob", q1_double=HALF)
    rows = room.grade(["ann", "bob"])
    assert {who: row["score"] for who, row in rows.items()} == {"ann": "6", "bob": "4", "cy": ""}
    assert "earlier batch" in rows["ann"]["note"]
    assert runs == ["ann", "bob"]


def test_an_interrupted_batch_resumes(room, monkeypatch, capsys, runs):
    from reference_impl.course.grading import marks

    def interrupted_at_bob(book, assignment, student, *rest, enter=marks.enter):
        if student == "bob":
            raise KeyboardInterrupt
        enter(book, assignment, student, *rest)

    room.submit("ann")
    room.submit("bob", q1_double=HALF)
    with monkeypatch.context() as patch:
        patch.setattr(marks, "enter", interrupted_at_bob)
        assert main(room.command(["ann", "bob"], "--jobs", "1")) == 130
    assert "again to carry on" in capsys.readouterr().err
    runs.clear()
    assert [row["score"] for row in room.grade(["ann", "bob"]).values()] == ["6", "4"]
    assert runs == ["bob"]


def test_a_changed_hidden_test_must_be_issued_and_then_regrades_everyone(room, capsys, untried):
    room.submit("ann", q1_double=HALF, q3_why="Because.")
    assert room.grade(["ann"])["ann"]["score"] == "4"
    room.mark("ann", "q3_why", 3.5)
    with room.editing_source() as notebook:
        cell_of(notebook, "q3_why").metadata.nbgrader.points = 3
        test = cell_of(notebook, "q1_hidden")
        test.source = test.source.replace("double(31337) == 62674", "double(2.0) == 4")
    assert main(room.command(["ann"])) == 1
    assert "clustering-course assign tiny" in capsys.readouterr().err
    assert room.assign() == 0
    assert summary(room.grade(["ann"])) == ("graded", "6", "q3")  # 3.5 of 3 does not count
    assert "not yet marked, out of 3" in room.feedback("ann")

    room.mark("ann", "q3_why", 2)
    with room.editing_source() as notebook:
        cell_of(notebook, "q3_why").metadata.nbgrader.points = 10
    assert room.assign() == 0
    with room.gradebook() as book:  # nor is 2 of 3 a mark out of 10
        assert book.find_grade("q3_why", "tiny", "tiny", "ann").needs_manual_grade

    handout = room.handout.read_bytes()
    with room.editing_source() as notebook:
        notebook.cells.remove(cell_of(notebook, "q1_hidden"))
    assert room.assign() == 1
    assert "Cannot add or remove cells" in capsys.readouterr().err
    assert room.handout.read_bytes() == handout


def test_a_failure_of_the_grader_is_that_student_s_status_and_is_retried(room, monkeypatch):
    from reference_impl.course.grading import running

    def no_kernel(*_):
        raise RuntimeError("Kernel didn't respond in 60 seconds")

    room.submit("ann")
    with monkeypatch.context() as patch:
        patch.setattr(running, "run", no_kernel)
        rows = room.grade(["ann"])
    assert summary(rows) == ("error", "", "")
    assert "didn't respond" in rows["ann"]["note"]
    assert summary(room.grade(["ann"])) == ("graded", "6", "")


def test_work_is_taken_back_from_a_student_once_the_roster_shows_it_to_be_another_s(room):
    room.inbox.mkdir()
    (room.inbox / "examplea_5502_9001_tiny.ipynb").write_text("{", encoding="utf-8")
    rows = room.grade("id,name\nann,A Example\nbob,A Example-Two")
    assert [row["status"] for row in rows.values()] == ["corrupt", "missing"]
    rows = room.grade("id,name,lms_id\nann,A Example,5501\nbob,A Example-Two,5502")
    assert [row["status"] for row in rows.values()] == ["missing", "corrupt"]
    assert "sent as 5502" in rows["ann"]["note"]


def test_a_name_that_the_console_cannot_show_does_not_stop_the_report(room, monkeypatch):
    room.submit("Иванов")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert room.grade(["ann"])["Иванов"]["status"] == "not on roster"
    sys.stdout.seek(0)
    assert ": not on roster" in sys.stdout.read()


def test_an_edited_sheet_is_kept(room):
    room.grade(["ann"], batch=None)
    room.grade(["ann"], batch=None)
    assert len(list(room.sheet.parent.iterdir())) == 1
    room.sheet.write_text("id,score\nann,9\n", encoding="utf-8")
    room.grade(["ann"], batch=None)
    assert "ann,9" in room.sheet.with_name("tiny.edited-1.csv").read_text(encoding="utf-8")


def test_a_class_folder_of_a_newer_version_is_refused(room, capsys):
    (room.root / "class.json").write_text(json.dumps({"version": 2}), encoding="utf-8")
    assert main(room.command(["ann"], batch=None)) == 1
    assert "newer" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("batch", "message"),
    [("nowhere", "no folder or zip"), ("roster.csv", "neither"), ("inbox", "no submissions")],
)
def test_a_batch_that_holds_nothing_is_refused(room, capsys, batch, message):
    room.inbox.mkdir()
    assert main(room.command(["ann"], batch=room.place / batch)) == 1
    assert message in capsys.readouterr().err
    assert not room.sheet.exists()
