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
    late: str = ""  # by how much, in the words of Moodle's worksheet


class _Columns(NamedTuple):
    id: int
    number: int | None
    names: list[int]  # the full name, or the given and the family name
    platform: str
    status: int | None = None  # in Moodle's worksheet


def id_key(student_id: str) -> str:
    """The form in which ids are compared."""
    return unicodedata.normalize("NFC", student_id.strip().casefold())


def read_table(path: Path, id_column: str | None = None) -> Table:
    """A class list's cells, below the row that has an id's heading or a platform's."""
    wanted = {bare(id_column or ""), "identifier", "identifiant", "identificador"} - {""}
    return read_rows(path, lambda heading: heading in wanted or _ID.fullmatch(heading))


def read_roster(path: Path, id_column: str | None = None) -> list[Student]:
    """The students in order. Ids are text, so they keep their leading zeros.

    `id_column` heads what students type as STUDENT_ID. Without it, a heading such as id is sought.
    """
    table = read_table(path, id_column)
    try:
        columns = _columns(table, id_column)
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
            if student.platform and not student.id:  # a guest, say, in a platform's own export
                lacks = f"{student.name or student.lms_id} has no {table.titles[columns.id]}"
                print(f"{path}, line {line}: skipped, since {lacks}.")
                continue
            _check(student, students)
        except ValueError as error:
            raise CourseError(f"{path}, line {line}: {error}") from error
        students[line] = student
    if not students:
        raise CourseError(f"{path} lists no students: add a row for each, below the heading id")
    return list(students.values())


def check_id_column(path: Path, id_column: str | None, typed: list[str]) -> None:
    """Refuse to go on if what students typed as STUDENT_ID fits another column better."""
    table = read_table(path, id_column)
    chosen, keys = _columns(table, id_column).id, {id_key(text) for text in typed} - {""}
    fits = [
        len(keys & {id_key(cells[at]) for cells in table.rows.values()})
        for at in range(len(table.headings))
    ]
    if max(fits) > fits[chosen]:
        ours, better = table.titles[chosen], table.titles[fits.index(max(fits))]
        raise CourseError(
            f'of the {len(keys)} ids typed as STUDENT_ID, {max(fits)} are in the column "{better}" '
            f'of {path}, and {fits[chosen]} in "{ours}". The id decides a student\'s data, so '
            f'nothing was graded. Add --id-column "{better}"; or, if "{ours}" is what they were '
            "told to type, add --ignore-typed-ids"
        )


def platform_column(table: Table) -> tuple[str, int] | None:
    """The platform that exported this table, and the column of its own numbers."""
    headings, firsts = table.headings, [cells[0] for cells in table.rows.values()]
    # In some languages Moodle's worksheet heads its own first column ID, as in Teilnehmer/in5501.
    participant = r"\D+\d+" if headings and headings[0].startswith("identifi") else r"\w+/\D+\d+"
    if firsts and all(re.fullmatch(participant, cell) for cell in firsts):
        return "Moodle", 0
    if "id" in headings and not {"lmsid", "identifier"} & set(headings):
        # Canvas's grade book begins with the name and then ID, which is Canvas's number.
        at = headings.index("id")
        like_canvas = headings[:at] in (["student"], ["lastname", "firstname"])
        plain = all(re.fullmatch(r"([1-9]\d*|ID)?", cells[at]) for cells in table.rows.values())
        if plain and (like_canvas or "sisloginid" in headings):
            return "Canvas", at
    return None


def name_columns(table: Table) -> list[int]:
    """The full name, or the given and the family name."""
    names = _headed(table, "name", "fullname", "student", "studentname")
    given = _headed(table, "firstname", "givenname", "forename", "vorname")
    family = _headed(table, "lastname", "familyname", "surname", "nachname")
    if family and not given:  # beside a surname, "name" is the given name
        given, names = names, []
    names = given + family if given and family else names or given + family
    translated = platform_column(table) == ("Moodle", 0) and table.headings[0] != "identifier"
    if translated and not names and table.headings[1:] and not _ID.fullmatch(table.headings[1]):
        return [1]
    return names


def column_of(table: Table, heading: str) -> int:
    """Where the column that --id-column names is. ValueError lists the choices."""
    if table.headings.count(bare(heading)) != 1:
        amount = "more than one" if bare(heading) in table.headings else "no"
        raise ValueError(f'has {amount} column headed "{heading}"{_choices(table)}')
    return table.headings.index(bare(heading))


def _choices(table: Table) -> str:
    listed = ", ".join(f'"{title}"' for title in table.titles[:8] if title)
    return f". Its columns begin {listed}" if listed else ""


def _headed(table: Table, *names: str) -> list[int]:
    return [table.headings.index(name) for name in names if name in table.headings][:1]


def _columns(table: Table, id_column: str | None) -> _Columns:
    headings, exported = table.headings, platform_column(table)
    number = _headed(table, "lmsid", "identifier") or [0] * (exported == ("Moodle", 0))
    ids = [at for at, heading in enumerate(headings) if _ID.fullmatch(heading) and at not in number]
    ids = [at for at in ids if headings[at] == "id"] or ids
    if id_column:
        ids = [column_of(table, id_column)]
    if len(ids) != 1:
        fault = "two columns that could be the id" if ids else "no column headed id"
        raise ValueError(
            f"has {fault}: name the one that students type with --id-column{_choices(table)}"
        )
    if exported and exported[0] == "Canvas":
        return _Columns(ids[0], exported[1], name_columns(table), "Canvas")
    status = next(iter(_headed(table, "status", "statut", "estado", "stato")), None)
    return _Columns(ids[0], next(iter(number), None), name_columns(table), "", status)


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
        late = "" if columns.status is None else _lateness(cells[columns.status])
        return student._replace(platform="Moodle", pseudonym=label, late=late)
    return student


def _lateness(status: str) -> str:
    """Moodle puts it second, as in "Submitted - 2 days late". An extension there has a year."""
    second = [*status.split(" - "), ""][1]
    return second if re.search(r"\d", second) and not re.search(r"\d{4}", second) else ""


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
