import pytest

from reference_impl.course.errors import CourseError
from reference_impl.course.grading.roster import Student, read_roster


def read(tmp_path, content, id_column=None):
    path = tmp_path / "roster.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    return read_roster(path, id_column)


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Zoë Ng\nNA,Al Bo\n",
        "\ufeffID,Name\r\n007,Zoë Ng\r\nNA,Al Bo\r\n,\r\n",
        "sep=;\nname;id\nZoë Ng;007\nAl Bo;NA",
        "Autumn term\n\n id \tFull name\n 007 \tZoë\xa0Ng\n\nNA\tAl Bo",
        'id, First name, Last_name\n="007", Zoë, Ng\n"NA", "Al", "Bo"',
        "Student,ID,Section\n    Points Possible,,\nZoë Ng,'007,A\nAl Bo,NA",
        "First name,Surname,ID number,Country\nZoë,Ng,007,ID\nAl,Bo,NA,NA",
        "Student ID,Name,Surname\n007,Zoë,Ng\nNA,Al,Bo",
        "id,name\n007,Zoë Ng\n\ufeffID,Name\nNA\u200b,Al Bo",
        "name,id,tiny\n,,Manual Posting\nZoë Ng,007\nAl Bo,NA",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == [Student("007", "Zoë Ng"), Student("NA", "Al Bo")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('Student,ID\n"Example, A",5501\n"Student, Test",9', "Example, A"),
        ('SIS Login ID,ID,Student\naex,5501,"Example, A"', "Example, A"),
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,tiny (77)\n,,,,,Manual Posting\n"
            '    Points Possible,,,,,30.00\n"Example, A",5501,s101,aex,One,\n'
            f'"Etudiant, Essai",9,,{"4c96f8db" * 5},One,',
            "Example, A",
        ),
        (
            "LastName;FirstName;ID;tiny (77)\n;;;Muted\n    Points Possible;;;30,00\n"
            "Example;A;5501;\nStudent;Test;9;",
            "A Example",
        ),
    ],
)
def test_canvas_s_export_gives_its_students_alone_with_their_numbers(tmp_path, text, name):
    assert read(tmp_path, text) == [Student("5501", name, "5501", "Canvas")]


@pytest.mark.parametrize(
    "text",
    [
        "id,name,lms_id\ns101,A Example,Participant 5501",
        "id,name,lms_id\ns101,A Example,Teilnehmer/in5501",
        "id,name,lms_id\ns101,A Example,参加者5501",
        "Identifier,Full name,ID number,Status\nParticipant 5501,A Example,s101,Submitted",
        "ID,Vollständiger Name,ID-Nummer,Status\nTeilnehmer/in5501,A Example,s101,Abgegeben",
    ],
)
def test_moodle_s_participant_number_is_read_in_any_language(tmp_path, text):
    assert read(tmp_path, text)[0][:4] == ("s101", "A Example", "5501", "Moodle")


def test_the_id_column_gives_the_id_and_the_platform_s_number_stays(tmp_path, capsys):
    canvas = 'Student,ID,SIS User ID\n"Example, A",5501,007\n"Guest, A",5502,'
    assert read(tmp_path, canvas, "sis user id") == [Student("007", "Example, A", "5501", "Canvas")]
    assert "Guest, A has no SIS User ID" in capsys.readouterr().out
    with pytest.raises(CourseError, match=r'no column headed "Login".*"SIS User ID"'):
        read(tmp_path, canvas, "Login")
    french = "Identifiant,Nom complet,Courriel\nParticipant5501,A Example,a@example.org"
    assert read(tmp_path, french, "Courriel")[0][:3] == ("a@example.org", "A Example", "5501")


@pytest.mark.parametrize(
    ("status", "late"),
    [
        ("Submitted for grading - 5 mins 2 secs late - Graded", "5 mins 2 secs late"),
        ("Zur Bewertung abgegeben - 1 Tag später", "1 Tag später"),
        ("Submitted for grading - Graded", ""),
        ("Submitted for grading - Extension granted until: Monday, 5 October 2026, 9:00 AM", ""),
    ],
)
def test_moodle_s_status_says_how_late_the_work_is(tmp_path, status, late):
    assert (
        read(tmp_path, f'Identifier,ID number,Status\nParticipant 5,a,"{status}"')[0].late == late
    )


def test_a_row_that_is_skipped_is_named(tmp_path, capsys):
    assert read(tmp_path, "id,name,email\n,,al@example.org\nt1,Test Student,") == [
        Student("t1", "Test Student")
    ]
    assert "line 2: skipped" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("number,name\n1,Al", "no column headed id"),
        ("", "no column headed id"),
        ("id,name\n", "no students"),
        ("id,ID\n1,2", "two columns"),
        ("id\nab1\nAB1", "line 3: the id AB1 is also on line 2"),
        ("id,lms_id\na,5\nb,5", "line 3: the lms_id 5 is also on line 2"),
        ("id,lms_id\na,1.2E+07", "not a number that Canvas or Moodle gives"),
        ("Student ID,ID number\n1,2", "two columns"),
        ("Identifier,Status\nParticipant 5,Submitted", "no column headed id"),
        ("id,name\n1,Al\nname,id\nBo,2", "line 3: the headings come again in another order"),
        ("id,email\n,al@example.org", "line 2: this row has no id"),
        ("id,name\n,Al", "line 2: this row has no id"),
        ("id\n1.23457E+11", "as a number"),
        ("id\n1234.0", "as a number"),
        ("id\n../ann", "cannot name a folder"),
        ("name,id\nNg, Zoë,007", "more cells"),
        ('id,name\n1,"Al\n2,Bo\n', "never closed"),
        ("id,name\n1,Zoë".encode("cp1252"), "CSV UTF-8"),
        ("id,name\n1,Al".encode("utf-16"), "CSV UTF-8"),
    ],
)
def test_a_roster_that_could_be_misread_is_refused(tmp_path, content, message):
    with pytest.raises(CourseError, match=message):
        read(tmp_path, content)
