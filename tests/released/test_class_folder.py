"""A class folder that the released version made opens whole.

`class-folder.tar.xz` was made with commit b734de6, in /tmp/term: `assign kmeans --class autumn`;
`grade` on `inbox`, four files named as Canvas names them, of which one is a stranger's; a mark and
a comment for 00417's written answer, and an override of one of 00562's tests, entered through
nbgrader's `Gradebook`; and `grade` again. The students are made up. `first_addresses.json` holds
the first row of each one's data, and `late` a notebook in which question 5's answers are typed in
as numbers, both as that commit computed them. The one path inside is the batch's, /tmp/term/inbox.
"""

import csv
import json
import runpy
import shutil
from pathlib import Path

import pytest

from reference_impl.course.cli import main
from tests.grading.conftest import needs_nbgrader  # noqa: F401
from tests.grading.platforms import Person, as_csv, canvas_export, cells_in

pytestmark = pytest.mark.usefixtures("needs_nbgrader")

COMMENT = "Part (c) needs your numbers."
GRADE = ["--class", "autumn", "--roster", "roster.csv", "--timeout", "120"]
COLUMNS = ["id", "name", "score", "max_score", "status", "to_mark", *(f"q{n}" for n in range(1, 7))]
ADA = Path("autumn/feedback/00417/kmeans/kmeans.html")

pytestmark = pytest.mark.grading


@pytest.fixture(autouse=True)
def term(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("class-folder.tar.xz"), tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)


def sheet():
    """Every cell of the released columns but the notes, whose wording may change."""
    with open("autumn/grades/kmeans.csv", encoding="utf-8-sig", newline="") as file:
        return {row["id"]: {name: row[name] for name in COLUMNS} for row in csv.DictReader(file)}


def test_marks_comments_and_data_are_kept_and_late_work_is_graded():
    released = sheet()
    assert [released[who]["score"] for who in ("00417", "00562", "00733")] == ["28.5", "11", "5"]

    assert main(["grade", "kmeans", "inbox", *GRADE]) == 0
    assert sheet() == released
    assert COMMENT in ADA.read_text(encoding="utf-8")

    assert main(["assign", "kmeans", "--class", "autumn"]) == 0
    my_data = runpy.run_path("autumn/release/kmeans/kmeans_data.py")["my_data"]
    for student, address in json.loads(Path("first_addresses.json").read_bytes()).items():
        assert my_data(student)[0][0].tolist() == pytest.approx(address)

    assert main(["grade", "kmeans", "late", *GRADE]) == 0
    rows = sheet()
    assert [rows["00901"][column] for column in ("score", "q5", "to_mark")] == ["24", "4", ""]
    assert rows | {"00901": released["00901"]} == released
    assert not list(Path("autumn/grades").glob("*edited*"))


def test_running_the_work_again_leaves_a_mark_by_hand_settled():
    released = sheet()
    Path("roster.csv").write_text("id,name\n00417,Ada Example", encoding="utf-8")
    assert main(["grade", "kmeans", *GRADE, "--force"]) == 0
    assert sheet()["00417"] == released["00417"]
    assert COMMENT in ADA.read_text(encoding="utf-8")


def test_its_marks_go_back_to_canvas_and_its_feedback_needs_no_network():
    people = [Person("00417", "Ada", "Example", 5501), Person("00901", "Di", "Instance", 5504)]
    Path("export.csv").write_text(as_csv(canvas_export(people, "k-means", "30")), encoding="utf-8")
    released = sheet()
    assert main(["return", "kmeans", "--class", "autumn", "--gradebook", "export.csv"]) == 0
    assert [row[6] for row in cells_in(Path("autumn/returns/kmeans/marks.csv"))[3:5]] == [
        "28.50",
        "",
    ]
    assert sheet() == released
    assert [row[-1] for row in cells_in(Path("autumn/term.csv"))] == ["late", "", "kmeans", "", ""]
    assert "<script" not in ADA.read_text(encoding="utf-8")


def test_formgrader_s_own_pages_are_removed_and_then_go_elsewhere():
    from nbgrader.apps import NbGraderAPI
    from nbgrader.coursedir import CourseDirectory
    from traitlets.config.loader import PyFileConfigLoader

    def press_generate_feedback():
        config = PyFileConfigLoader("autumn/nbgrader_config.py").load_config()
        api = NbGraderAPI(CourseDirectory(config=config), config=config)
        assert api.generate_feedback("kmeans", "00417")["success"]
        return "hidden_tests" in ADA.read_text(encoding="utf-8")

    assert press_generate_feedback()
    assert main(["grade", "kmeans", *GRADE]) == 0
    assert not press_generate_feedback()
