"""The lessons as tests see them."""

import re
from pathlib import Path

import nbformat

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
CHECK = re.compile(r'^(?:\w+ = )?check\("([^"]+)", (\w+)\)$', re.MULTILINE)
ASK = re.compile(r'\bask\("([^"]+)"\)')


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def exercise_cells(path):
    return [cell for cell in cells_of(path) if "exercise" in cell.metadata.get("tags", [])]


def solved(path):
    """A lesson's cells, with our answer put in the place of the learner's before each check."""
    cells = cells_of(path)
    ours = "from reference_impl.exercises.catalogue import exercise\n"
    ours += '\\2 = exercise("\\1").answer\n\\g<0>'
    for cell in cells:
        if cell.cell_type == "code":
            cell.update(source=CHECK.sub(ours, cell.source), outputs=[], execution_count=None)
    return cells
