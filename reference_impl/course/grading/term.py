"""What lasts from one command to the next: who is in the class, and the sheet of the whole term."""

from pathlib import Path

from reference_impl.course.errors import CourseError
from reference_impl.course.grading import folder
from reference_impl.course.grading.folder import Assignment
from reference_impl.course.grading.roster import Student, id_key, read_table
from reference_impl.course.grading.roster_file import bare
from reference_impl.course.grading.sheet import last_sheet, write_table


def keep_id_column(root: Path, heading: str) -> None:
    folder.store(root / "records" / "id_column.json", {"heading": heading})


def id_column_for(root: Path, roster: Path) -> str | None:
    """The --id-column that this class was last graded with, if this roster has such a column."""
    heading = folder.load(root / "records" / "id_column.json").get("heading")
    return heading if heading and bare(heading) in read_table(roster, heading).headings else None


def keep_roster(assignment: Assignment, roster: list[Student]) -> None:
    folder.store(assignment.records / "roster.json", {"students": [s._asdict() for s in roster]})


def last_roster(assignment: Assignment) -> list[Student]:
    """The roster that this assignment was last graded with."""
    if stored := folder.load(assignment.records / "roster.json"):
        return [Student(**fields) for fields in stored["students"]]
    if rows := last_sheet(assignment):  # the first release kept no roster
        return [Student(row["id"], row["name"]) for row in rows]
    raise CourseError(f"there are no marks for {assignment.name} to go by: run grade first")


def write_term_sheet(root: Path) -> None:
    """A row for each student and a column for each assignment, with finished marks alone."""
    sheets = {}
    for record in sorted(root.glob("records/*/sheet.json")):
        name = record.parent.name
        if rows := last_sheet(Assignment(root, name)):
            sheets[name] = {id_key(row["id"]): row for row in rows}
        else:
            print(f"term.csv leaves out {name}, whose sheet is edited or gone: grade it again.")
    most = {name: float(next(iter(rows.values()))["max_score"]) for name, rows in sheets.items()}
    columns = [f"{name} ({points:g})" for name, points in most.items()]
    table: list[list[object]] = [["id", "name", *columns, "total", "out_of", "not_counted", "late"]]
    everyone = {key: row for rows in sheets.values() for key, row in rows.items()}
    for key, person in everyone.items():
        own = {name: rows.get(key, {}) for name, rows in sheets.items()}
        reasons = {name: _why_not_counted(row) for name, row in own.items()}
        scores = [None if reasons[name] else float(row["score"]) for name, row in own.items()]
        counted = [score for score in scores if score is not None]
        table.append(
            [
                *(person["id"], person["name"], *scores),
                *(sum(counted) if counted else None, sum(most.values())),
                "; ".join(f"{name}: {reason}" for name, reason in reasons.items() if reason),
                " ".join(name for name, row in own.items() if row.get("late")),
            ]
        )
    write_table(root / "term.csv", root / "records" / "term.json", table)


def _why_not_counted(row: dict[str, str]) -> str:
    if not row:
        return "not on its roster"
    return "to mark" if row["to_mark"] else "" if row["score"] else row["status"]
