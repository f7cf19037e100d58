"""Who is in the class, from a list made by hand or exported by Canvas or Moodle."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from reference_impl.course.errors import CourseError
from reference_impl.course.grading.roster_file import Table, bare, read_rows

_ID = re.compile(r"(student)?id(n(o|r|umber|ummer))?")
# Moodle writes a word for "participant", in the site's language, before its number.
_NUMBER = re.compile(r"(?P<label>\D*)(?P<number>\d+)([.,]0)?")
_NOT_IN_A_FOLDER_NAME = re.compile(r'[<>:"/\\|?*`\x00-\x1f]|^\.|\.$')


class Student(NamedTuple):
    id: str  # what they type as STUDENT_ID; it names their folders and seeds their data
    name: str = ""
    lms_id: str = ""  # the number in the names that Canvas or Moodle gives to files
    platform: str = ""  # "Canvas" or "Moodle", if the roster shows whose number that is
    pseudonym: str = "Participant"  # what Moodle calls them when marking is blind


class _Columns(NamedTuple):
    id: int
    number: int | None
    names: list[int]  # the full name, or the given and the family name
    platform: str


def id_key(student_id: str) -> str:
    """The form in which ids are compared."""
    return unicodedata.normalize("NFC", student_id.strip().casefold())


def read_roster(path: Path) -> list[Student]:
    """The students in order. Ids are text, so they keep their leading zeros."""
    table = read_rows(path, _ID.fullmatch) or Table([], {})
    try:
        columns = _columns(table)
    except ValueError as error:
        raise CourseError(f"{path} {error}") from error
    students: dict[int, Student] = {}
    for line, cells in table.rows.items():
        try:
            if _repeats_the_headings(cells, table, columns):
                continue
            student = _student(cells, columns)
            if _is_nobody(student, table, columns, line):
                if student.name != "Points Possible":
                    print(f"{path}, line {line}: skipped, since it is not a student.")
                continue
            _check(student, students)
        except ValueError as error:
            raise CourseError(f"{path}, line {line}: {error}") from error
        students[line] = student
    if not students:
        raise CourseError(f"{path} lists no students: add a row for each, below the heading id")
    return list(students.values())


def _columns(table: Table) -> _Columns:
    headings = table.headings

    def headed(*names: str) -> list[int]:
        return [headings.index(name) for name in names if name in headings][:1]

    # In some languages Moodle's worksheet heads its own first column ID, as in Teilnehmer/in5501.
    firsts = [cells[0] for cells in table.rows.values()]
    worksheet = bool(firsts) and all(re.fullmatch(r"\w+/\D+\d+", cell) for cell in firsts)
    number = headed("lmsid", "identifier") or [0] * worksheet
    ids = [at for at, heading in enumerate(headings) if _ID.fullmatch(heading) and at not in number]
    ids = [at for at in ids if headings[at] == "id"] or ids
    if len(ids) > 1:
        raise ValueError("has two columns that could be the id: head only the one you mean id")
    if not ids:
        raise ValueError("has no column headed id: give the ids that students type that heading")

    names = headed("name", "fullname", "student", "studentname")
    given = headed("firstname", "givenname", "forename", "vorname")
    family = headed("lastname", "familyname", "surname", "nachname")
    if family and not given:  # beside a surname, "name" is the given name
        given, names = names, []
    names = given + family if given and family else names or given + family
    if worksheet and not names and ids != [1]:
        names = [1]

    # Canvas's grade book begins with the name and then ID, which is Canvas's number.
    like_canvas = headings[: ids[0] + 1] in (["student", "id"], ["lastname", "firstname", "id"])
    like_canvas |= "sisloginid" in headings and headings[ids[0]] == "id"
    plain = all(re.fullmatch(r"([1-9]\d*|ID)?", cells[ids[0]]) for cells in table.rows.values())
    if like_canvas and plain and not number:
        return _Columns(ids[0], ids[0], names, "Canvas")
    return _Columns(ids[0], next(iter(number), None), names, "")


def _repeats_the_headings(cells: list[str], table: Table, columns: _Columns) -> bool:
    """Two lists pasted together have a second row of headings."""
    again = [bare(cell) for cell in cells]
    used = [at for at in (columns.id, columns.number, *columns.names) if at is not None]
    if not all(table.headings[at] in again for at in used):
        return False
    if all(table.headings[at] == again[at] for at in used):
        return True
    raise ValueError("the headings come again in another order: give both parts the same columns")


def _student(cells: list[str], columns: _Columns) -> Student:
    student = Student(cells[columns.id], " ".join(filter(None, (cells[n] for n in columns.names))))
    number = "" if columns.number is None else cells[columns.number]
    if not re.search(r"\d", number):
        return student
    if not (found := _NUMBER.fullmatch(number)):
        raise ValueError(f"{number} is not a number that Canvas or Moodle gives: enter it again")
    student = student._replace(lms_id=found["number"], platform=columns.platform)
    if label := found["label"].strip():
        return student._replace(platform="Moodle", pseudonym=label)
    return student


def _is_nobody(student: Student, table: Table, columns: _Columns, line: int) -> bool:
    """Canvas adds rows for the posting policy, the points and, last, its Student View."""
    if not student.id and not student.lms_id:
        return bool(columns.names) and student.name in ("", "Points Possible")
    # Student View's name is translated, but its login is always a SHA-1 digest.
    login = dict(zip(table.headings, table.rows[line], strict=True)).get("sisloginid", "")
    digest = re.fullmatch(r"[0-9a-f]{40}", login) and line == max(table.rows)
    named = student.name == "Test Student" and columns.platform == "Canvas"
    return bool(digest) or named or student.name == "Student, Test"


def _check(student: Student, earlier: dict[int, Student]) -> None:
    if not student.id:
        raise ValueError("this row has no id: fill it in or delete the row")
    for line, other in earlier.items():
        if id_key(other.id) == id_key(student.id):
            raise ValueError(f"the id {student.id} is also on line {line}: keep one row")
        if other.lms_id == student.lms_id != "":
            raise ValueError(f"the lms_id {student.lms_id} is also on line {line}: correct one")
    if re.fullmatch(r"\d[.,]\d+E\+\d+|\d+[.,]0+|\d{1,3}([, .]\d{3})+", student.id, re.I):
        raise ValueError(
            f"the spreadsheet has treated the id {student.id} as a number: format the column as "
            "text, enter the ids again and save"
        )
    if _NOT_IN_A_FOLDER_NAME.search(student.id) or len(student.id) > 100:
        raise ValueError(
            f"the id {student.id!r} cannot name a folder: use letters, digits, - _ . and @"
        )
