"""A page for each student: their own work and marks, with nothing that the handout hid.

It needs no network. The same is written as a notebook, since Canvas shows a returned file under the
name of the one that was handed in.
"""

import html
import json
import math
import re
from functools import cache
from pathlib import Path

import nbformat
from nbconvert.exporters import HTMLExporter
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from nbgrader.converters import GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import GetGrades
from nbgrader.utils import is_solution

from reference_impl.course.grading import folder
from reference_impl.course.grading.cells import grade_id, points_of
from reference_impl.course.grading.folder import Assignment
from reference_impl.course.grading.formulas import markdown_with_formulas
from reference_impl.course.grading.marks import Mark
from reference_impl.course.grading.running import QUIET
from reference_impl.course.grading.sheet import Row
from reference_impl.course.grading.showing import TABLE_STYLE

_MATHJAX = re.compile(
    r"<!-- Loading mathjax macro -->.*?<!-- End of mathjax configuration -->", re.S
)
_NOTHING_FROM_OUTSIDE = (
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">"
)


def remove_formgrader_pages(root: Path) -> None:
    """Formgrader's own pages show the hidden tests. Ours have a banner above their contents."""
    for page in (root / "feedback").glob("*/*/*.html"):
        if re.search(rb'</h4>\s*<div id="toc">', page.read_bytes()):
            page.unlink()
            print(f"Removed {page}, which Formgrader made: it showed the hidden tests.")


@cache
def _exporter() -> HTMLExporter:
    """nbgrader's exporter, whose template is slow to compile. `_marked` enters the marks."""
    converter = GenerateFeedback(CourseDirectory(), log=QUIET)
    exporter = HTMLExporter(parent=converter, config=converter.config)
    exporter.register_filter("markdown2html", markdown_with_formulas)
    for preprocessor in converter.preprocessors:
        if preprocessor is not GetGrades:
            exporter.register_preprocessor(preprocessor)
    return exporter


class FeedbackWriter:
    """Writes nbgrader's feedback page, under a banner with the status and the notes."""

    def __init__(self, assignment: Assignment, handout: NotebookNode) -> None:
        self.assignment = assignment
        self.public = {
            grade_id(cell): cell.source
            for cell in handout.cells
            if grade_id(cell) and not is_solution(cell)
        }

    def has_written(self, student: str) -> bool:
        page = self.assignment.feedback(student)
        return page.exists() and page.with_suffix(".ipynb").exists()

    def write(self, row: Row, marks: dict[str, Mark], comments: dict[str, str]) -> None:
        lines = [
            f"{row.name} ({row.id})" if row.name else row.id,
            f"Status: {row.status}",
            row.note,
        ]
        if row.to_mark:
            lines.append(f"Still to be marked by hand: {', '.join(row.to_mark)}.")
        banner = "".join(f"<p>{html.escape(line)}</p>" for line in lines if line)
        result = "not graded" if row.score is None else f"score {row.score:g}"
        heading = f"<h1>{self.assignment.name}: {result}</h1>{banner}"
        page = (
            '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Feedback</title>'
            f"{heading}</html>"
        )
        notebook = new_notebook()
        if row.score is not None:
            try:
                work = self._marked(row.id, marks, comments)
                page, notebook = _as_page(work, row.score, banner), _as_notebook(work)
            except Exception as error:  # one notebook that cannot be drawn must not stop the rest
                print(f"{row.id}: the feedback gives the score alone, because of {error!r}")
        notebook.cells.insert(0, new_markdown_cell(heading, id="result"))
        path = self.assignment.feedback(row.id)
        folder.write(path, page.encode("utf-8", "replace"))
        folder.write(path.with_suffix(".ipynb"), json.dumps(notebook, indent=1).encode("utf-8"))

    def _marked(
        self, student: str, marks: dict[str, Mark], comments: dict[str, str]
    ) -> NotebookNode:
        """The graded notebook with the sheet's marks, where nbgrader's template looks for them."""
        stored = self.assignment.autograded(student).read_text(encoding="utf-8")
        notebook = nbformat.v4.reads(stored)
        notebook.metadata.title = self.assignment.name
        for cell in notebook.cells:
            name = grade_id(cell)
            cell.source = self.public.get(name, cell.source)
            if name in marks:  # the template takes only numbers, so NaN stands for none
                score = marks[name].score
                cell.metadata.nbgrader.score = math.nan if score is None else score
            if name in comments:
                cell.metadata.nbgrader.comment = comments[name]
        return notebook


def _as_page(work: NotebookNode, score: float, banner: str) -> str:
    totals = {"score": score, "max_score": sum(points_of(work).values()), "late_penalty": 0}
    resources = {"nbgrader": {"notebook": work.metadata.title, **totals}}
    page, _ = _exporter().from_notebook_node(work, resources)
    page = _MATHJAX.sub("", page, 1).replace("<head>", f"<head>{_NOTHING_FROM_OUTSIDE}", 1)
    page = page.replace("Score: nan /", "not yet marked, out of")
    page = re.sub(r'(?<=href="#)([\w-]+)">Test cell<', r'\1">\1<', page)
    page = page.replace("</head>", "<style>.anchor-link {display: none}</style></head>", 1)
    return page.replace('<div id="toc">', f'{TABLE_STYLE}{banner}<div id="toc">', 1)


def _as_notebook(work: NotebookNode) -> NotebookNode:
    """An ordinary notebook, in which each mark and comment follows its cell."""
    notebook = new_notebook(metadata=work.metadata)
    for cell in work.cells:
        name, given = grade_id(cell), cell.metadata.get("nbgrader", {})
        notebook.cells.append(NotebookNode(cell, metadata={}))
        said = [f"**Comment:** {given.comment}"] if "comment" in given else []
        if "score" in given:
            mark = "not yet marked," if math.isnan(given.score) else f"{given.score:g}"
            said.insert(0, f"**`{name}`: {mark} out of {given.points:g}**")
        if said:
            notebook.cells.append(
                NotebookNode(
                    cell_type="markdown",
                    id=f"{cell.id}-mark",
                    metadata={},
                    source="\n\n".join(said),
                )
            )
    return notebook
