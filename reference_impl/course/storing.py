"""The form in which a lesson is stored: the same bytes whenever and wherever it was run."""

import copy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.validator import normalize

from reference_impl.course.contents import lesson_for
from reference_impl.course.execution import execute
from reference_impl.course.lessons import read_notebook
from reference_impl.course.save_hook import WIDGET_VIEW
from reference_impl.course.signposts import write_signposts

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
TRACES_OF_A_SESSION = ("execution", "collapsed", "scrolled", "trusted", "lines_to_next_cell")


def refresh(path: Path) -> bool:
    """Run a lesson and store it with its new outputs. Return whether the file changed."""
    stored = read_notebook(path)
    notebook = copy.deepcopy(stored)
    if lesson := lesson_for(path.stem):
        write_signposts(notebook, lesson)
    execute(notebook, path.name, path.resolve().parent)
    tidy(notebook)
    if _without_timings(notebook) == _without_timings(stored):
        return False
    draft = path.with_name(f".{path.name}.new")
    draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    draft.replace(path)
    return True


def tidy(notebook: NotebookNode) -> None:
    """Remove all that belongs to one session or one machine. A cell keeps its id."""
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    notebook.update(normalize(notebook)[1])  # gives an id to a cell that lacks one of its own
    for cell in notebook.cells:
        for key in TRACES_OF_A_SESSION:
            cell.metadata.pop(key, None)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def _without_timings(notebook: NotebookNode) -> NotebookNode:
    """A copy in which cells that nbval does not compare keep only the kinds of their outputs."""
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if "nbval-ignore-output" in tags or "# NBVAL_IGNORE_OUTPUT" in cell.source:
            cell.outputs = [output.output_type for output in cell.get("outputs", [])]
    return notebook
