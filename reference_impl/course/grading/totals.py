"""The sentence in which a handout says what its questions are worth."""

import itertools
import re
from collections import defaultdict

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from reference_impl.course.grading.cells import grade_id, points_of
from reference_impl.course.grading.sheet import question_of

TOTAL = re.compile(r"\*\*([\d.]+) in all\*\*")
_SENTENCE = re.compile(rf"^Questions? \d.*? worth .*?{TOTAL.pattern}", re.M)


def restate(notebook: NotebookNode) -> None:
    """Write that sentence again from the cells' points, if every question has a number."""
    points = points_of(notebook)
    if all(re.fullmatch(r"q\d+", question_of(name)) for name in points):
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = _SENTENCE.sub(lambda _: _sentence(notebook, points), cell.source)


def _sentence(notebook: NotebookNode, points: dict[str, float]) -> str:
    written = {grade_id(cell) for cell in notebook.cells if is_solution(cell)}
    questions: dict[str, dict[str, float]] = defaultdict(dict)
    for name, marks in points.items():
        questions[question_of(name)[1:]][name] = marks

    def worth(number: str) -> tuple[str, float, str]:
        cells = questions[number]
        kinds = {name.partition("_")[2]: marks for name, marks in cells.items()}
        parts = ", ".join(f"{marks:g} {kind}" for kind, marks in kinds.items())
        return (
            "the written " if written.issuperset(cells) else "",
            sum(cells.values()),
            f" ({parts})" if kinds.keys() == {"visible", "hidden"} else "",
        )

    clauses: list[str] = []
    for (kind, marks, parts), alike in itertools.groupby(questions, worth):
        first, *others = alike
        amount = f"{marks:g}" + ("" if clauses else " mark" if marks == 1 else " marks")
        if others:
            span = f"{first} {'to' if others[1:] else 'and'} {others[-1]}"
            clauses.append(f"{kind}questions {span} are worth {amount} each{parts}")
        else:
            clauses.append(f"{kind}question {first} is worth {amount}{parts}")
    listed = ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))
    return f"{listed.capitalize()}: **{sum(points.values()):g} in all**"
