"""Made-up exports and downloads, in the forms that Canvas's and Moodle's source code gives."""

import csv
import io
import zipfile
from typing import NamedTuple

import nbformat


class Person(NamedTuple):
    id: str
    first: str
    last: str
    number: int  # the platform's own
    late: bool = False


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def cells_in(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def files_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode("utf-8") for name in archive.namelist()}


def canvas_export(people, title="tiny", points="10.00"):
    """The assignment's marks go in column 6."""
    who = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    return [
        [*who, f"{title} quiz (76)", f"{title} (77)", "Current Score"],
        ["", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "5.00", points, "(read only)"],
        *(
            [f"{p.last}, {p.first}", str(p.number), p.id, f"u{p.id}", "A  and B", "4.50", "", "90"]
            for p in people
        ),
        ["Student, Test", "9", "", "4c96f8db" * 5, "A", "", "", ""],
    ]


def moodle_worksheet(people, points="10.00"):
    """The marks go in column 5."""
    who = ["Identifier", "Full name", "ID number", "Email address", "Status"]
    marks = ["Grade", "Maximum grade", "Grade can be changed", "Last modified (submission)"]
    rows = [[*who, *marks, "Last modified (grade)", "Feedback comments"]]
    for p in people:
        status = "Submitted for grading" + " - 2 days 3 hours late" * p.late
        person = [f"Participant {p.number}", f"{p.first} {p.last}", p.id, f"{p.id}@example.org"]
        when = "Monday, 5 October 2026, 9:14 AM"
        rows.append([*person, status, "", points, "Yes", when, "-", 'Said "so",\r\ntwice'])
    return rows


def canvas_name(person, name="tiny"):
    squashed = "".join(filter(str.isalpha, person.last + person.first)).lower()
    return f"{squashed}_{'LATE_' * person.late}{person.number}_90{person.number}_{name}.ipynb"


def moodle_name(person, name="tiny"):
    full = f"{person.first} {person.last}".replace("_", " ")
    return f"{full}_{person.number}_assignsubmission_file/{name}.ipynb"


def download(path, notebooks):
    with zipfile.ZipFile(path, "w") as archive:
        for name, notebook in notebooks.items():
            archive.writestr(name, nbformat.writes(notebook))
    return path
