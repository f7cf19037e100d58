"""A page for each student: their own work and marks, with nothing that the handout hid."""

import html
import math
import re
from functools import cache
from pathlib import Path

import nbformat
from nbconvert.exporters import HTMLExporter
from nbformat import NotebookNode
from nbgrader.converters import GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import GetGrades
from nbgrader.utils import is_solution

from reference_impl.course.grading import folder
from reference_impl.course.grading.cells import grade_id
from reference_impl.course.grading.folder import Assignment
from reference_impl.course.grading.marks import Mark
from reference_impl.course.grading.running import QUIET
from reference_impl.course.grading.sheet import Row
from reference_impl.course.grading.showing import TABLE_STYLE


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

    def write(self, row: Row, marks: dict[str, Mark]) -> None:
        lines = [
            f"{row.name} ({row.id})" if row.name else row.id,
            f"Status: {row.status}",
            row.note,
        ]
        if row.to_mark:
            lines.append(f"Still to be marked by hand: {', '.join(row.to_mark)}.")
        banner = "".join(f"<p>{html.escape(line)}</p>" for line in lines if line)
        if row.score is None:
            page = self._bare("not graded", banner)
        else:
            try:
                page = self._marked(row, marks, banner)
            except Exception as error:  # one notebook that cannot be drawn must not stop the rest
                print(f"{row.id}: the feedback gives the score alone, because of {error!r}")
                page = self._bare(f"score {row.score:g}", banner)
        folder.write(self.assignment.feedback(row.id), page.encode("utf-8", "replace"))

    def _bare(self, result: str, banner: str) -> str:
        return (
            '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Feedback</title>'
            f"<h1>{self.assignment.name}: {result}</h1>{banner}</html>"
        )

    def _marked(self, row: Row, marks: dict[str, Mark], banner: str) -> str:
        notebook = nbformat.read(self.assignment.autograded(row.id), as_version=4)
        notebook, resources = GetGrades().preprocess(notebook, self.assignment.resources(row.id))
        # The page shows the sheet's marks. The template takes only numbers, so NaN stands for none.
        resources["nbgrader"]["score"] = row.score
        for cell in notebook.cells:
            cell.source = self.public.get(grade_id(cell), cell.source)
            if grade_id(cell) in marks and marks[grade_id(cell)].score is None:
                cell.metadata.nbgrader.score = math.nan
        page, _ = _exporter().from_notebook_node(notebook, resources)
        page = page.replace("Score: nan /", "not yet marked, out of")
        page = re.sub(r'(?<=href="#)([\w-]+)">Test cell<', r'\1">\1<', page)
        return page.replace('<div id="toc">', f'{TABLE_STYLE}{banner}<div id="toc">', 1)
