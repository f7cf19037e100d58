"""From a platform's download to the files that it takes back."""

import nbformat
import pytest

from reference_impl.course.cli import main
from tests.grading.classroom import RIGHT, Classroom, cell_of
from tests.grading.platforms import (
    Person,
    as_csv,
    canvas_export,
    canvas_name,
    cells_in,
    download,
    files_in,
    moodle_name,
    moodle_worksheet,
)

ADA = Person("007", "Ada", "Example", 5501)
ZOE = Person("008", "Zoë", "van_Ng", 5502, late=True)
WAITS = Person("009", "Bo", "Sample", 5503)
ABSENT = Person("010", "Di", "=Instance", 5504)
PEOPLE = [ADA, ZOE, WAITS, ABSENT]
ESSAY = "Since $x^2 \\le 4$, <b>it</b> " + "grows and grows and grows " * 6
CANVAS = as_csv(canvas_export(PEOPLE))
BY_SIS_ID = "--id-column", "SIS User ID"


def handed_in(room, named):
    essays = {ADA: ESSAY, ZOE: "No.", WAITS: ESSAY.upper()}
    work = {named(p): room.work(p.id, **RIGHT, q3_why=essay) for p, essay in essays.items()}
    return download(room.place / "download.zip", work)


@pytest.fixture(scope="module")
def graded(issued, tmp_path_factory):
    """The code earns 6 of 10. Two of the three written answers are marked after grading."""
    room = Classroom(tmp_path_factory.mktemp("returning"), copy_of=issued)
    room.grade(CANVAS, *BY_SIS_ID, batch=handed_in(room, canvas_name))
    room.mark(ADA.id, "q3_why", 2.5, comment="Say more.")
    room.mark(ZOE.id, "q3_why", 0)
    return room


@pytest.fixture
def room(graded, tmp_path, monkeypatch):
    """A copy of that class, in which nothing may be run again."""
    monkeypatch.setattr("reference_impl.course.grading.running.run", None)
    room = Classroom(tmp_path, copy_of=graded.root)
    (tmp_path / "download.zip").write_bytes((graded.place / "download.zip").read_bytes())
    return room


@pytest.fixture
def moodle(room):
    """The same work, had it come from Moodle."""
    work = files_in(room.place / "download.zip")
    notebooks = {moodle_name(p): nbformat.reads(work[canvas_name(p)], 4) for p in PEOPLE[:3]}
    batch = download(room.place / "moodle.zip", notebooks)
    room.grade(as_csv(moodle_worksheet(PEOPLE)), batch=batch)
    return room


def marks(room, column=6, delimiter=","):
    return [row[column] for row in cells_in(room.returned / "marks.csv", delimiter)]


def test_canvas_gets_its_own_file_back_with_the_finished_marks_alone(room, capsys):
    assert room.hand_back("\ufeff" + CANVAS) == 0
    expected = canvas_export(PEOPLE)
    expected[3][6], expected[4][6] = "8.50", "6.00"
    assert (room.returned / "marks.csv").read_bytes() == as_csv(expected).encode("utf-8-sig")
    said = capsys.readouterr().out
    assert "009 (Sample, Bo): q3 still to mark" in said
    assert "010 (=Instance, Di): missing" in said
    assert [row["late"] for row in room.rows().values()] == ["", "late", "", ""]
    assert room.rows()["007"]["score"] == "8.5"


def test_canvas_s_feedback_is_a_notebook_under_the_download_s_name(room):
    assert room.hand_back(CANVAS) == 0
    files = files_in(room.returned / "feedback.zip")
    assert list(files) == [
        "exampleada_5501_905501_tiny.ipynb",
        "vanngzoë_LATE_5502_905502_tiny.ipynb",
    ]
    text = files["exampleada_5501_905501_tiny.ipynb"]
    nbformat.validate(nbformat.reads(text, 4))
    for shown in "score 8.5", "2.5 out of 4", "Say more.", "return 2 * x":
        assert shown in text
    for secret in "31337", "secret scheme", "model answer", "<b>it":
        assert secret not in text


def test_moodle_gets_its_worksheet_and_a_folder_for_each_page(moodle):
    assert moodle.hand_back(as_csv(moodle_worksheet(PEOPLE))) == 0
    expected = moodle_worksheet(PEOPLE)
    expected[1][5], expected[2][5] = "8.50", "6.00"
    assert cells_in(moodle.returned / "marks.csv") == expected
    files = files_in(moodle.returned / "feedback.zip")
    assert list(files) == [
        "Ada Example_5501_assignsubmission_file/tiny.html",
        "Zoë van Ng_5502_assignsubmission_file/tiny.html",
    ]
    assert "Say more." in files["Ada Example_5501_assignsubmission_file/tiny.html"]
    assert [row["late"] for row in moodle.rows().values()] == ["", "2 days 3 hours late", "", ""]


def test_a_german_worksheet_needs_no_flag_and_keeps_its_decimal_comma(moodle):
    rows = moodle_worksheet(PEOPLE, "10,00")
    rows[0][:7] = "ID", "Vollständiger Name", "ID-Nummer", "E-Mail", "Status", "Bewertung", "Best"
    assert moodle.hand_back(as_csv(rows).replace("Participant ", "Teilnehmer/in")) == 0
    assert marks(moodle, 5) == ["Bewertung", "8,50", "6,00", "", ""]


def test_another_assignment_s_worksheet_or_a_scale_is_refused(moodle, capsys):
    others = [person._replace(number=person.number + 100) for person in PEOPLE]
    assert moodle.hand_back(as_csv(moodle_worksheet(others))) == 1
    assert "this assignment's?" in capsys.readouterr().err
    assert moodle.hand_back(as_csv(moodle_worksheet(PEOPLE, "Fail\nPass"))) == 1
    assert "grade type to Point" in capsys.readouterr().err
    assert not moodle.returned.exists()


def test_a_mark_that_moodle_would_ignore_is_listed(moodle, capsys):
    assert moodle.hand_back(as_csv(moodle_worksheet(PEOPLE, "8.00")), "--out-of", "10") == 0
    assert marks(moodle, 5)[1:3] == ["", "6.00"]
    assert "8.5 is above the maximum" in capsys.readouterr().out
    assert moodle.hand_back(as_csv(moodle_worksheet(PEOPLE, "8.50")), "--out-of", "10") == 0
    assert marks(moodle, 5)[1:3] == ["8.50", "6.00"]  # the maximum itself is taken


@pytest.mark.parametrize(
    ("export", "flag", "expected"),
    [
        ({"title": "Week 2"}, ("--column", "Week 2 (77)"), ["8.50", "6.00"]),
        ({"points": "100.00"}, ("--out-of", "100"), ["85.00", "60.00"]),
        ({"points": "100.00"}, ("--out-of", "10"), ["8.50", "6.00"]),
        ({"points": ""}, ("--out-of", "10"), ["8.50", "6.00"]),
    ],
)
def test_a_message_names_the_flag_that_settles_it(room, capsys, export, flag, expected):
    text = as_csv(canvas_export(PEOPLE, **export))
    assert room.hand_back(text) == 1
    message = capsys.readouterr().err
    assert all(part in message for part in flag)
    assert not room.returned.exists()
    assert room.hand_back(text, *flag) == 0
    assert marks(room)[3:5] == expected


def test_canvas_s_maximum_is_found_whatever_the_order_of_the_columns(room):
    assert room.hand_back(as_csv(row[::-1] for row in canvas_export(PEOPLE))) == 0
    assert marks(room, 1)[3:5] == ["8.50", "6.00"]


def test_what_the_platform_already_holds_is_kept_or_its_change_is_listed(room, capsys):
    rows = canvas_export([*PEOPLE, Person("011", "New", "Comer", 5505)], points="10,00")
    rows[3][6], rows[4][6], rows[5][6] = "7,00", "EX", "3,00"
    assert room.hand_back(as_csv(rows, ";")) == 0
    assert marks(room, delimiter=";")[3:] == ["8,50", "EX", "3,00", "", "", ""]
    said = capsys.readouterr().out
    for part in "8,50 replaces 7,00", "excused", "the cell keeps 3,00", "(Comer, New): not on":
        assert part in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "neither Canvas's"),
        ("id,name\n007,Ada Example", "neither Canvas's"),
        (CANVAS + CANVAS.splitlines()[3], "repeats 5501"),
        (CANVAS[: CANVAS.index("Example, Ada") + 3], "never closed"),
        (CANVAS.replace("tiny quiz", "Tiny"), "more than one assignment"),
    ],
    ids=["empty", "a list", "repeated", "cut short", "ambiguous"],
)
def test_a_file_that_could_be_misread_is_refused(room, capsys, text, message):
    assert room.hand_back(text) == 1
    assert message in capsys.readouterr().err
    assert not room.returned.exists()


def test_without_numbers_on_the_roster_the_sender_and_the_name_must_agree(room):
    room.grade("id,name\n007,Ada Example\n008,Someone Else", batch=None)
    assert room.hand_back(CANVAS) == 0
    assert marks(room)[3:5] == ["8.50", ""]
    assert room.hand_back(CANVAS, *BY_SIS_ID) == 0
    assert marks(room)[3:5] == ["8.50", "6.00"]


def test_a_line_that_two_students_could_own_gets_neither_s_mark(room, capsys):
    """One has 5501 on the roster, and a namesake's work came under that number."""
    room.grade("id,name,lms_id\n007,Ada Example,\n008,Ada Example,5501\n009,Bo,5503", batch=None)
    assert room.hand_back(CANVAS) == 0
    assert cells_in(room.returned / "marks.csv") == canvas_export(PEOPLE)
    assert capsys.readouterr().out.count("(Ada Example): not found") == 2


def test_feedback_is_not_zipped_under_a_number_that_is_somebody_else_s(room, capsys):
    exchanged = [ADA._replace(number=ZOE.number), ZOE._replace(number=ADA.number)]
    assert room.hand_back(as_csv(canvas_export(exchanged)), *BY_SIS_ID) == 0
    assert marks(room)[3:5] == ["8.50", "6.00"]
    assert files_in(room.returned / "feedback.zip") == {}
    assert capsys.readouterr().out.count("not in the zip") == 2


def test_canvas_s_numbers_are_not_taken_for_moodle_s(room, capsys):
    stranger = Person("011", "New", "Comer", ADA.number)
    assert room.hand_back(as_csv(moodle_worksheet([stranger]))) == 1
    assert "nobody in" in capsys.readouterr().err
    assert not room.returned.exists()


def test_marks_from_before_a_change_to_the_assignment_are_not_returned(room, capsys, untried):
    with room.editing_source() as notebook:
        cell_of(notebook, "q1_visible").source = "assert double(3) == 6"
    assert room.assign() == 0
    assert room.hand_back(CANVAS) == 1
    assert "Run grade again" in capsys.readouterr().err


def test_nobody_is_graded_if_the_typed_ids_fit_another_column(issued, tmp_path, capsys):
    room = Classroom(tmp_path, copy_of=issued)
    batch = handed_in(room, canvas_name)
    for flags in (), ("--id-column", "SIS Login ID"):
        assert main(room.command(CANVAS, *flags, batch=batch)) == 1
        assert 'Add --id-column "SIS User ID"' in capsys.readouterr().err
    assert not (room.root / "records/tiny/students").exists()


def test_the_id_column_is_remembered_and_can_be_overruled(room):
    batch = room.place / "download.zip"
    assert list(room.grade(CANVAS, batch=batch)) == ["007", "008", "009", "010"]
    assert "5501" in room.grade(CANVAS, "--id-column", "ID", "--ignore-typed-ids", batch=batch)


def test_the_term_s_sheet_adds_up_finished_marks(room):
    from reference_impl.course.grading.folder import Assignment
    from reference_impl.course.grading.sheet import Row, write_sheet

    earlier = [Row("007", "", "graded", "", 20), Row("009", "", "graded", "", 12.5)]
    write_sheet(Assignment(room.root, "first"), earlier, {"q1": 30})
    (room.root / "grades/first.csv").write_text("id,score\n7,30", encoding="utf-8")
    assert room.hand_back(CANVAS) == 0
    elsewhere = "first: not on its roster"
    assert cells_in(room.root / "term.csv") == [
        ["id", "name", "first (30)", "tiny (10)", "total", "out_of", "not_counted", "late"],
        ["007", "Example, Ada", "20", "8.5", "28.5", "40", "", ""],
        ["009", "Sample, Bo", "12.5", "", "12.5", "40", "tiny: to mark", ""],
        ["008", "van_Ng, Zoë", "", "6", "6", "40", elsewhere, "tiny"],
        ["010", "'=Instance, Di", "", "", "", "40", f"{elsewhere}; tiny: missing", ""],
    ]


def test_a_copy_is_shown_to_the_instructor_alone(graded):
    rows = graded.rows()
    assert [row["same_as"] for row in rows.values()] == ["q3_why: 009", "", "q3_why: 007", ""]
    page = graded.root / "records/tiny/copies/007.html"
    assert rows["007"]["side_by_side"] == page.as_uri()
    text = page.read_text(encoding="utf-8")
    assert "&lt;b&gt;it&lt;/b&gt; grows" in text
    assert "&lt;B&gt;IT&lt;/B&gt; GROWS" in text
    assert "q3_why: 009" not in graded.feedback("007")


def test_a_page_holds_its_formulas_and_no_script(graded):
    page = graded.feedback("007")
    assert '<img alt="x^2 \\le 4"' in page
    assert "<script" not in page
