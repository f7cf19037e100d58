"""Mark a shipped assignment in this process: no kernel, and no nbgrader."""

import contextlib
import functools
import io
import re
import sys
import warnings
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat

ASSIGNMENTS = Path(__file__).parents[2] / "assignments"
NAMES = ["kmeans", "density", "spectral", "mixtures", "robust", "fuzzy", "topics"]


@functools.cache
def cells_of(name):
    """The cells that nbgrader manages, by id. Copy them before changing one."""
    notebook = nbformat.read(ASSIGNMENTS / name / f"{name}.ipynb", as_version=4)
    return {c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata}


def points_of(name):
    """What each automatic test is worth."""
    marks = {key: cell.metadata.nbgrader for key, cell in cells_of(name).items()}
    return {key: m.points for key, m in marks.items() if m.grade and not m.solution}


@contextlib.contextmanager
def as_a_student(name):
    """The assignment's data file can be imported, and nothing is shown."""
    sys.path.insert(0, str(ASSIGNMENTS / name))
    plt.switch_backend("agg")
    try:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
            yield
    finally:
        sys.path.remove(str(ASSIGNMENTS / name))
        plt.close("all")


def run(name, student="s1", edit=lambda source: source, wanted=lambda key: True):
    """Run the code cells, with `edit` applied to the answers. Return the errors and the names."""
    errors, names = {}, {"STUDENT_ID": student}
    with as_a_student(name):
        for key, cell in cells_of(name).items():
            if cell.cell_type == "code" and wanted(key):
                source = edit(cell.source) if cell.metadata.nbgrader.solution else cell.source
                try:
                    exec(source, names)
                except Exception as error:
                    errors[key] = error
    return errors, names


def rubric_of(name):
    """The instructor's list of typical mistakes: the tests that each fails, and what it costs."""
    rows = re.findall(
        r"^- (.+): fails `(.+)`, for (\d+) marks\.$", cells_of(name)["rubric"].source, re.M
    )
    return {mistake: (set(tests.split()), int(lost)) for mistake, tests, lost in rows}
