"""Slips in an instructor's notebook that nbgrader would pass in silence."""

import ast
import copy
import re
import threading
from collections.abc import Iterator

from nbformat import NotebookNode
from nbgrader.utils import is_grade

from reference_impl.course.grading import running
from reference_impl.course.grading.additions import statements
from reference_impl.course.grading.cells import grade_id, is_test, points_of
from reference_impl.course.grading.folder import Assignment
from reference_impl.course.grading.sheet import COLUMNS
from reference_impl.course.grading.totals import TOTAL

_REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
_LIKE_A_MARKER = re.compile(
    r"^\W*(begin|end)[\W_]*(solutions?|hidden[\W_]*tests?|mark(ing)?[\W_]*scheme)\W*$", re.I
)
# Called for their answer alone, so a call that stands by itself tests nothing.
_PREDICATE = re.compile(r"(.*\.)?(all|any|allclose|isclose|array_equal)|close|same_partition")
_TRIAL = running.Limits(seconds=600, megabytes=16_384)


def slips(notebook: NotebookNode) -> Iterator[str]:
    """Each thing that would leak an answer or give marks away, with its cure."""
    if not any(is_grade(cell) for cell in notebook.cells):
        yield "no cell carries points: mark the tests with nbgrader's Create Assignment panel"
    total = sum(points_of(notebook).values())
    for number, cell in enumerate(notebook.cells, start=1):
        for slip in _cell_slips(cell, total):
            yield f"{_called(number, cell)}: {slip}"


def failures(notebook: NotebookNode, assignment: Assignment) -> Iterator[str]:
    """Run the model solution as a student's would be run. Yield each cell in which it fails."""
    trial = copy.deepcopy(notebook)
    for cell in trial.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    running.run(trial, assignment, "example", _TRIAL, threading.Event())
    for number, cell in enumerate(trial.cells, start=1):
        meant = "raises-exception" in cell.metadata.get("tags", []) and not is_test(cell)
        for output in cell.get("outputs", []):
            if output.output_type == "error" and not meant:
                yield f"{_called(number, cell)}: {output.ename}: {output.evalue[:200]}"
            elif is_test(cell):
                credit, points = float(output.data["text/plain"]), points_of(trial)[grade_id(cell)]
                if credit < points:
                    yield f"{_called(number, cell)}: its last value earns {credit:g} of {points:g}"


def _called(number: int, cell: NotebookNode) -> str:
    return f"cell {number} ({grade_id(cell)})" if grade_id(cell) else f"cell {number}"


def _cell_slips(cell: NotebookNode, total: float) -> Iterator[str]:
    markers = [f"{edge} {region}" for region in _REGIONS for edge in ("BEGIN", "END")]
    for line in cell.source.splitlines():
        if _LIKE_A_MARKER.match(line) and not any(marker in line for marker in markers):
            yield f"{line.strip()!r} hides nothing: write it exactly as one of {', '.join(markers)}"
    for region in _REGIONS:
        edges = re.findall(f"(BEGIN|END) {region}", cell.source)
        if edges != ["BEGIN", "END"] * (len(edges) // 2):
            yield f"each BEGIN {region} needs an END {region} after it, and each END a BEGIN"
    if is_grade(cell) and grade_id(cell) in COLUMNS:
        yield "the grade sheet has a column of that name: give the cell another id"
    for stated in TOTAL.findall(cell.source):
        if stated != f"{total:g}":
            yield f"it says {stated} in all, but the cells' points add up to {total:g}"
    for statement in statements(cell.source) if is_test(cell) else []:
        for node in ast.walk(statement):
            if isinstance(node, ast.Expr) and _is_a_comparison(node.value):
                line = ast.unparse(node)
                yield f"the bare comparison {line} can be false and pass: put assert before it"
            if isinstance(node, ast.Assert) and isinstance(node.test, ast.Tuple):
                yield "assert (condition, message) always passes: remove the brackets"


def _is_a_comparison(value: ast.expr) -> bool:
    match value:
        case ast.BoolOp():
            return _is_a_comparison(value.values[-1])
        case ast.Tuple([first, *_]):  # with a message, as after assert
            return _is_a_comparison(first)
        case ast.Call():
            return bool(_PREDICATE.fullmatch(ast.unparse(value.func)))
    return isinstance(value, ast.Compare | ast.UnaryOp)
