"""Whose file is whose, in each layout. Nothing is run."""

import zipfile

import nbformat
import pytest

from reference_impl.course.errors import CourseError
from reference_impl.course.grading.roster import read_roster
from tests.grading.classroom import tiny

pytestmark = pytest.mark.usefixtures("needs_nbgrader")

MIXED = "id,name,lms_id\n007,Zoë van Ng,\n4242,,\nab1,,555"
CANVAS = 'Student,ID\n"Example, A",5501\n"Example-Two, A",5502'
NAMES = "id,name\ns101,Ada Example\ns102,Bo Sample\ns103,Bo Sample"
NUMBERS = "id,name,lms_id\ns101,Ada Example,5501\ns102,Bo Sample,5502"
IDS = "id\n101\n102\n103\n104"
GERMAN = "ID,Vollständiger Name,ID-Nummer\nTeilnehmer/in5501,Ada Example,s101"
MOODLE = "_assignsubmission_file/tiny.ipynb"
NOBODY = None


def sort_out(tmp_path, files, roster=MIXED, **earlier):
    """Zip up a notebook under each name, with the STUDENT_ID given. Return the work of the
    students, by id, and that which is credited to nobody, by sender."""
    from reference_impl.course.grading import submissions

    (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
    with zipfile.ZipFile(tmp_path / "batch.zip", "w") as archive:
        for name, typed in files.items():
            notebook = tiny()
            notebook.cells[1].source = f'STUDENT_ID = "{typed}"'
            archive.writestr(name, nbformat.writes(notebook))
    students = read_roster(tmp_path / "roster.csv")
    with submissions.opened(tmp_path / "batch.zip") as found:
        rows = list(submissions.sort_out(found, students, "tiny", tiny(), earlier))
    return tuple({who: work for who, on, work in rows if on == side} for side in (True, False))


def senders(tmp_path, files, roster=MIXED, **earlier):
    """The sender of each student's work."""
    credited, _ = sort_out(tmp_path, files, roster, **earlier)
    return {who: work.sender for who, work in credited.items()}


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("007/tiny.ipynb", "007"),
        ("AB1/tiny/tiny.ipynb", "ab1"),
        ("download/week 1/007/tiny.ipynb", "007"),
        ("stats_2026_10_week/007/tiny.ipynb", "007"),
        ("007\\tiny.ipynb", "007"),
        ("someone_LATE_555_998877_tiny-2.ipynb", "ab1"),
        ("submissions/vanngzoe_31_998877_tiny.ipynb", "007"),
        ("Zoë van Ng_31_assignsubmission_file_/tiny.ipynb", "007"),
        ("Zoe van Ng_4242_assignsubmission_file/tiny.ipynb", "007"),
        ("Some One_555_assignsubmission_file_tiny.ipynb", "ab1"),
    ],
)
def test_each_layout_leads_to_the_student(tmp_path, name, student):
    litter = {"__MACOSX/007/._tiny.ipynb": "", "007/.ipynb_checkpoints/tiny-checkpoint.ipynb": "x"}
    credited, strangers = sort_out(tmp_path, {name: ""} | litter)
    assert ({who: work.faults for who, work in credited.items()}, strangers) == ({student: []}, {})


@pytest.mark.parametrize(
    ("roster", "name", "typed", "student"),
    [
        # The platform's number, where the roster has it, outweighs one other witness.
        (CANVAS, "examplea_5502_9001_tiny.ipynb", "", "5502"),
        (CANVAS, "exampletwoa_5502_9001_tiny.ipynb", "5501", "5502"),
        (CANVAS, "example2nda_5501_9001_tiny.ipynb", "", "5501"),
        (CANVAS, "12345_5501_9001_tiny.ipynb", "", "5501"),
        (CANVAS, "_LATE_5501_9001_tiny.ipynb", "", "5501"),
        (NUMBERS, "exampleada_5502_9001_tiny.ipynb", "s101", NOBODY),
        (NUMBERS, f"Ada Lovelace_5501{MOODLE}", "", "s101"),
        (NUMBERS, f"Team 3-Ada Example_5501{MOODLE}", "", "s101"),
        (NUMBERS, f"Participant_5502{MOODLE}", "s101", "s102"),
        (GERMAN, f"Teilnehmerin_5501{MOODLE}", "", "s101"),
        # A student whose number is known is not the sender of another number.
        (NUMBERS, "exampleada_7702_9001_tiny.ipynb", "s101", NOBODY),
        (CANVAS, "examplea_7702_9001_tiny.ipynb", "5501", NOBODY),
        (NUMBERS, f"Participant_7702{MOODLE}", "s101", NOBODY),
        # A team's number, or another platform's, is not the one on the roster.
        (NUMBERS, f"Team A_5502{MOODLE}", "s101", NOBODY),
        (NUMBERS, f"Team A_5502{MOODLE}", "", NOBODY),
        (NUMBERS, f"Ada Example_5502{MOODLE}", "", NOBODY),
        (CANVAS, f"Participant_5502{MOODLE}", "5501", "5501"),
        (GERMAN, "visitorvi_5501_9001_tiny.ipynb", "", NOBODY),
        # A platform's number is never a student's id.
        (IDS, f"Participant_102{MOODLE}", "101", "101"),
        (IDS, f"Participant_102{MOODLE}", "", NOBODY),
        (IDS, f"Team A_102{MOODLE}", "101", "101"),
        (IDS, f"Default group{MOODLE}", "101", "101"),
        (IDS, "someone_102_9001_tiny.ipynb", "", NOBODY),
        (IDS, "someone_102_9001_tiny.ipynb", "102", "102"),
        (IDS, "someone_102_9001_tiny.ipynb", "101", NOBODY),
        ("id,name\n5501,A Example\n5502,A Other", "examplea_5502_9001_tiny.ipynb", "", NOBODY),
        # With no number on the roster, the name decides, and then the typed id.
        (NAMES, "exampleada_31_9001_tiny.ipynb", "s102", "s101"),
        (NAMES, "samplebo_31_9001_tiny.ipynb", "s103", "s103"),
        (NAMES, "samplebo_31_9001_tiny.ipynb", "s101", NOBODY),
        (NAMES, "example2ndada_31_9001_tiny.ipynb", "s101", "s101"),
        (NAMES, "visitorvi_31_9001_tiny.ipynb", "s101", NOBODY),
        (NAMES, f"Team A_31{MOODLE}", "s101", NOBODY),
        (NAMES, f"Participant_31{MOODLE}", "s101", "s101"),
        (NUMBERS, "anon_aB3xZ_9001_tiny.ipynb", "S101", "s101"),
        (NUMBERS, "LATE_anon_05502_9001_tiny.ipynb", "s101", "s101"),
        (NUMBERS, "anon_aB3xZ_9001_tiny.ipynb", "", NOBODY),
        # The student's own name for a file, and what they type, do not outweigh the sender.
        (NUMBERS, "exampleada_5501_9_Bo Sample_5502_assignsubmission_file_t.ipynb", "", "s101"),
        (NUMBERS, "Ada Example_5501_assignsubmission_file_samplebo_5502_9_t.ipynb", "", "s101"),
        (NUMBERS, "s101/samplebo_5502_9001_tiny.ipynb", "s102", "s101"),
        (NUMBERS, "s999/tiny.ipynb", "s101", NOBODY),
    ],
)
def test_work_goes_to_its_author_or_to_nobody(tmp_path, roster, name, typed, student):
    credited, strangers = sort_out(tmp_path, {name: typed}, roster)
    assert list(credited) == ([student] if student else [])
    assert [work.faults for work in strangers.values()] == ([] if student else [["not on roster"]])


@pytest.mark.parametrize("name", ["007.ipynb", "007_tiny.ipynb", "007/tiny.ipynb.txt"])
def test_a_renamed_notebook_is_found(tmp_path, name):
    work = sort_out(tmp_path, {name: ""})[0]["007"]
    assert work.faults == ["renamed"]
    assert work.content


@pytest.mark.parametrize(
    "name",
    [
        "exampleada_5501_link.html",
        "exampleada_LATE_5501_text.html",
        "exampleada_5501_9001_tiny.zip",
        "Ada Example_5501_assignsubmission_onlinetext/onlinetext.html",
    ],
)
def test_what_was_sent_in_place_of_a_notebook_is_named(tmp_path, name):
    work = sort_out(tmp_path, {name: ""}, NUMBERS)[0]["s101"]
    assert work.faults == ["missing"]
    assert f"only {name}" in work.notes[0]


def test_of_two_senders_who_claim_one_student_only_better_evidence_wins(tmp_path):
    def credited(first, second, typed=("s101", "s101")):
        return senders(tmp_path, dict(zip([first, second], typed, strict=True)), NAMES)

    ada, namesake = "exampleada_1_9_tiny.ipynb", "exampleada_2_9_tiny.ipynb"
    blind = f"Participant_3{MOODLE}"
    assert credited(ada, namesake) == {}
    assert credited(ada, namesake, typed=("s101", "s999")) == {"s101": "1"}
    assert credited(blind, f"Participant_4{MOODLE}") == {}
    assert credited(blind, "s101/tiny.ipynb") == {"s101": "s101"}


@pytest.mark.parametrize("name", ["exampleada_1_9_tiny.ipynb", f"Participant_1{MOODLE}"])
def test_a_name_or_a_typed_id_replaces_earlier_work_only_from_the_same_sender(tmp_path, name):
    assert senders(tmp_path, {name: "s101"}, NAMES, s101="1") == {"s101": "1"}
    assert senders(tmp_path, {name: "s101"}, NAMES, s101="555") == {}


def test_a_zip_with_a_damaged_index_is_refused(tmp_path):
    from reference_impl.course.grading.submissions import opened

    sort_out(tmp_path, {"007/tiny.ipynb": ""})
    batch = tmp_path / "batch.zip"
    batch.write_bytes(batch.read_bytes().replace(b"PK\x01\x02", b"????"))
    with pytest.raises(CourseError, match="whole zip"), opened(batch):
        pass


def test_two_copies_are_graded_only_if_they_agree(tmp_path):
    files = {"007/tiny.ipynb": "", "007/b.ipynb": "", "ab1/tiny.ipynb": "", "x_555_1_t.ipynb": "?"}
    work, _ = sort_out(tmp_path, files)
    assert work["007"].faults == work["ab1"].faults == ["doubled"]
    assert work["007"].content
    assert work["ab1"].content is None


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("7/tiny.ipynb", "Is this 007?"),
        ("someone_4242_9_tiny.ipynb", "copy them into a column lms_id"),
        ("anon_aB3xZ_9_tiny.ipynb", "Neither its name nor its STUDENT_ID"),
        ("Zoë's work.zip", "No student has this id"),
    ],
)
def test_work_that_is_credited_to_nobody_says_why(tmp_path, name, reason):
    credited, strangers = sort_out(tmp_path, {name: ""})
    assert not credited
    assert [reason in " ".join(work.notes) for work in strangers.values()] == [True]
