"""A tiny assignment, and a class of made-up submissions to it."""

import csv
import shutil
from contextlib import contextmanager

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from reference_impl.course.cli import main

DATA = """\
from reference_impl.course.grading.checks import personal_rng

def my_number(student_id):
    return int(personal_rng(student_id, __file__).integers(10**9))
"""
DOUBLE = "def double(x):\n    return 2 * x"
RIGHT = {"q1_double": DOUBLE, "q2_number": "mine = my_number(STUDENT_ID)"}


def managed(make, source, name, points=None, solution=False):
    marks = {"schema_version": 3, "grade_id": name, "task": False, "solution": solution}
    marks |= {"grade": points is not None, "locked": not solution}
    marks |= {} if points is None else {"points": points}
    return make(source, id=name.replace("_", "-"), metadata={"nbgrader": marks})


def tiny():
    """q1 is worth 1 visible and 2 hidden points, q2 is seeded and worth 3, q3 is written, for 4."""

    def hidden(code):
        return f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"

    def solved(code, indent=""):
        return f"{indent}### BEGIN SOLUTION\n{indent}{code}\n{indent}### END SOLUTION"

    code, text = new_code_cell, new_markdown_cell
    double = "def double(x):\n" + solved("return x + x  # model answer", "    ")
    cells = [
        text("# A tiny assignment"),
        code('STUDENT_ID = ""'),
        managed(code, "from tiny_data import my_number", "setup"),
        managed(code, double, "q1_double", solution=True),
        managed(code, "assert double(2) == 4", "q1_visible", 1),
        managed(code, hidden("assert double(31337) == 62674, 'Try more.'"), "q1_hidden", 2),
        managed(code, solved(RIGHT["q2_number"]), "q2_number", solution=True),
        managed(code, hidden("assert mine == my_number(STUDENT_ID)"), "q2_hidden", 3),
        text("Why?"),
        managed(text, "Because of the model answer.", "q3_why", 4, solution=True),
        managed(text, "Four marks.\nBEGIN MARK SCHEME\nsecret scheme\nEND MARK SCHEME", "q3_marks"),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def cell_of(notebook, name):
    named = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell for cell in notebook.cells}
    return named[name]


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


class Classroom:
    def __init__(self, place, name="tiny", copy_of=None):
        self.name, self.place = name, place
        self.root, self.inbox = place / "my class é (50% #1)", place / "inbox"
        self.source = self.root / "source" / name / f"{name}.ipynb"
        self.handout = self.root / "release" / name / f"{name}.ipynb"
        self.sheet = self.root / "grades" / f"{name}.csv"
        self.returned = self.root / "returns" / name
        if copy_of:
            shutil.copytree(copy_of, self.root)

    def issue_tiny(self):
        save(tiny(), self.source)
        self.source.with_name("tiny_data.py").write_text(DATA, encoding="utf-8")
        assert self.assign() == 0
        return self

    def assign(self):
        return main(["assign", self.name, "--class", str(self.root)])

    @contextmanager
    def editing_source(self):
        notebook = nbformat.read(self.source, as_version=4)
        yield notebook
        save(notebook, self.source)

    def work(self, student, **answers):
        """The handout, with these cells filled in."""
        notebook = nbformat.read(self.handout, as_version=4)
        next(
            c for c in notebook.cells if c.cell_type == "code"
        ).source = f'STUDENT_ID = "{student}"'
        for name, source in answers.items():
            cell_of(notebook, name).source = source
        return notebook

    def submit(self, student, notebook=None, file=None, **changes):
        notebook = notebook or self.work(student, **RIGHT | changes)
        return save(notebook, self.inbox / student / (file or f"{self.name}.ipynb"))

    def command(self, roster, *options, batch=True):
        text = roster if isinstance(roster, str) else "\n".join(["id", *roster])
        (self.place / "roster.csv").write_text(text, encoding="utf-8")
        batch = [str(self.inbox if batch is True else batch)] if batch else []
        where = ["--class", str(self.root), "--roster", str(self.place / "roster.csv")]
        return ["grade", self.name, *batch, *where, *options]

    def grade(self, roster, *options, batch=True):
        assert main(self.command(roster, *options, batch=batch)) == 0
        return self.rows()

    def hand_back(self, export, *options):
        """Run `return` on the text of a platform's export, and give its exit code."""
        path = self.place / "export.csv"
        path.write_bytes(export.encode("utf-8"))
        where = ["--class", str(self.root), "--gradebook", str(path)]
        return main(["return", self.name, *where, *options])

    def rows(self):
        with self.sheet.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        assert len({row["id"] for row in rows}) == len(rows)
        return {row["id"]: row for row in rows}

    def feedback(self, student):
        page = self.root / "feedback" / student / self.name / f"{self.name}.html"
        return page.read_text(encoding="utf-8")

    def gradebook(self):
        from nbgrader.api import Gradebook

        return Gradebook(f"sqlite:///{self.root / 'gradebook.db'}", "clustering")

    def mark(self, student, cell, score, comment=None):
        """Do what Formgrader does when a mark is typed in, or Resolve is pressed."""
        with self.gradebook() as book:
            grade = book.find_grade(cell, self.name, self.name, student)
            grade.manual_score, grade.needs_manual_grade = score, False
            if comment:
                book.find_comment(cell, self.name, self.name, student).manual_comment = comment
            book.db.commit()
