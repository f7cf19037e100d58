"""One class that holds every fault, graded once."""

import re
import runpy

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.grading.classroom import RIGHT, Classroom, cell_of

WRONG = "def double(x):\n    print('given', x)\n    return x * x"
NOISY = "def double(x):\n    warnings.warn('careful')\n    return 2 * x"
LOOP = """import time
def double(x):
    while x > 2:
        print('again' * 10_000)
        time.sleep(0.05)
    return 4"""
STUBBORN = """import time
while True:
    try:
        time.sleep(1)
    except KeyboardInterrupt:
        pass"""
GREEDY = "import time\nhoard = b'x' * 500 * 2**20\ntime.sleep(60)"
TABLE = "| plan | J | R |\n| - | - | - |\n| A | 500 | 9 |"
MARKUP = "from IPython.display import HTML\nHTML('<script>alert(2)</script>')"

# id: status, score, and a part of the note
EXPECTED = {
    "007": ("graded", "6", ""),
    "wrong": ("graded", "4", ""),
    "untidy": ("graded", "6", "setup was changed"),
    "copier": ("graded", "3", 'STUDENT_ID is "007"'),
    "blank": ("graded", "0", "Not attempted: q1_double, q2_number, q3_why"),
    "typo": ("graded", "3", "q1_double raised SyntaxError"),
    "tamper": ("graded", "4", ""),
    "absent": ("missing", "", "No work was matched"),
    "pdf": ("missing", "", "tiny.pdf"),
    "renamed": ("renamed", "6", "final.ipynb"),
    "corrupt": ("corrupt", "", "cut short"),
    "other": ("wrong notebook", "", "none of this assignment's answer cells"),
    "doubled": ("doubled", "", "tiny (1).ipynb"),
    "dead": ("dead kernel", "3", "q2_number"),
    "loop": ("timeout", "4", "q1_hidden"),
    "stubborn": ("timeout", "3", "q2_number"),
    "greedy": ("out of memory", "3", "300 MB"),
    "stranger": ("not on roster", "", "was not run"),
}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def room(issued, tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("faults"), copy_of=issued)
    # This student works out the seeded number at home, and types it in.
    number = runpy.run_path(str(room.handout.with_name("tiny_data.py")))["my_number"]("007")
    seven = room.work("007", **RIGHT | {"q2_number": f"mine = {number}"})
    cell_of(seven, "q3_why").source = f"{TABLE}\n\nAs a<b, `n<k`, $i<j$, <script>alert(1)</script>"
    cell_of(seven, "q3_why").source += " [here](javascript:alert(4))"
    cell_of(seven, "q3_why").source += " ![](attachment:my%20plot.png) ![](attachment:lost.png)"
    cell_of(seven, "q3_why").attachments = {"my plot.png": {"image/png": "UExPVA=="}}
    seven.cells += [new_code_cell(MARKUP), new_markdown_cell("<img src=x onerror=alert(3)>")]
    room.submit("007", seven)
    room.submit("copier", seven)
    room.submit("wrong", q1_double=WRONG)
    untidy = room.work("untidy", **RIGHT | {"q1_double": NOISY})
    cell_of(untidy, "setup").source += "\nimport warnings"
    untidy.cells.append(new_markdown_cell("My answer, at the end."))
    del untidy.cells[1]  # STUDENT_ID
    room.submit("untidy", untidy)
    room.submit("blank", room.work("blank"))
    room.submit("typo", q1_double="def double(x) return")
    tampered = room.work("tamper", **RIGHT | {"q1_double": WRONG, "q1_hidden": "pass"})
    cell_of(tampered, "q1_hidden").metadata.tags = ["skip-execution"]
    cell_of(tampered, "q1_visible").metadata.nbgrader.points = 50
    for name in "setup", "q2_hidden":
        tampered.cells.remove(cell_of(tampered, name))
    room.submit("tamper", tampered)
    room.submit("pdf", file="tiny.pdf")
    room.submit("renamed", file="final.ipynb")
    path = room.submit("corrupt")
    path.write_bytes(path.read_bytes()[:500])
    room.submit("other", new_notebook(cells=[new_code_cell("1")]))
    room.submit("doubled")
    room.submit("doubled", file="tiny (1).ipynb", q1_double=WRONG)
    room.submit("dead", q2_number="import os\nos._exit(1)", q3_why="Still worth marking.")
    room.submit("loop", q1_double=LOOP)
    room.submit("stubborn", q2_number=STUBBORN)
    room.submit("greedy", q2_number=GREEDY)
    room.submit("stranger")
    room.before = contents(room.inbox)
    names = {"007": "<b>Zoë</b> & co", "absent": "=1+1<i>", "wrong": '"van Ng, Al"'}
    roster = [f"{who},{names.get(who, '')}" for who in EXPECTED if who != "stranger"]
    room.grade("\n".join(["id,name", *roster]), "--timeout", "10", "--memory", "300", "--jobs", "3")
    return room


@pytest.mark.parametrize("student", EXPECTED)
def test_each_row_says_what_happened(room, student):
    status, score, note = EXPECTED[student]
    row = room.rows()[student]
    assert (row["status"], row["score"], row["max_score"]) == (status, score, "10"), row["note"]
    assert note in row["note"]
    if student != "stranger":
        assert f"Status: {status}" in room.feedback(student)


def test_the_sheet_follows_the_roster_and_has_a_column_for_each_question(room):
    rows = room.rows()
    assert list(rows) == list(EXPECTED)
    assert [rows["wrong"][question] for question in ("q1", "q2", "q3")] == ["1", "3", "0"]


def test_written_answers_wait_even_after_a_crash(room):
    waiting = {
        who: (row["to_mark"], row["q3"]) for who, row in room.rows().items() if row["to_mark"]
    }
    assert waiting == dict.fromkeys(["007", "untidy", "copier", "dead"], ("q3", ""))


def test_submissions_are_not_changed(room):
    assert contents(room.inbox) == room.before


def test_feedback_gives_the_message_of_a_hidden_test_but_not_the_test(room):
    assert "Try more." in room.feedback("wrong")
    for page in (room.root / "feedback").rglob("tiny.*"):
        text = page.read_text(encoding="utf-8")
        for secret in "31337", "62674", "HIDDEN TESTS", "secret scheme", "model answer":
            assert secret not in text


def test_a_picture_pasted_into_an_answer_is_kept(room):
    assert 'src="data:image/png;base64,UExPVA' in room.feedback("007")


def test_names_and_answers_stay_text(room):
    assert room.rows()["absent"]["name"] == "'=1+1<i>"
    assert "=1+1&lt;i&gt;" in room.feedback("absent")
    page = room.feedback("007")
    assert "&lt;b&gt;Zoë&lt;/b&gt; &amp; co" in page
    assert "<script>alert" not in page
    assert "<img src=x" not in page
    assert 'href="javascript' not in page
    assert re.search('As a&lt;b, <code>n&lt;k</code>, <img alt="i&lt;j"[^>]*>, &lt;script', page)


def test_a_table_s_columns_stand_apart_in_the_feedback_and_in_formgrader(room):
    stored = (room.root / "autograded/007/tiny/tiny.ipynb").read_text(encoding="utf-8")
    for page in room.feedback("007"), stored:
        assert "<td>500</td>" in page
        assert re.search(r"\.rendered_html td[^}]*padding: 0.2em 0.8em", page)


def test_the_feedback_shows_what_was_added_to_a_read_only_cell_and_what_is_unmarked(room):
    page = re.sub(r"<[^>]*>", "", room.feedback("untidy"))
    for text in "import warnings", "setup was changed", "not yet marked, out of 4", "6.0 / 10.0":
        assert text in page
    assert "0.0 / 4.0" not in page


def test_formgrader_knows_each_student_by_name_as_text(room):
    with room.gradebook() as book:
        names = {student.id: (student.last_name, student.first_name) for student in book.students}
    assert names["007"] == ("co", "‹b›Zoë‹/b› &")
    assert names["wrong"] == ("van Ng", "Al")
    assert names["blank"] == ("blank", "")
