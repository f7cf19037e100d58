"""Note answers that are the same as a solution's, or as each other, but for names and comments.

Nothing here changes a mark or reaches a student. Only a whole answer counts as the same: a measure
of likeness would also pick out honest answers to a question that dictates its method.
"""

import ast
import html
import re
import shutil
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from reference_impl.course.grading import catalogue, folder
from reference_impl.course.grading.additions import statements
from reference_impl.course.grading.cells import grade_id, names_of, read_cells
from reference_impl.course.grading.folder import Assignment

# An answer must add this much to the handout. A line of NumPy is about 25 words and signs.
SHORTEST_CODE = 50
SHORTEST_PROSE = 25
MOST_NAMED = 3

_PAGE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Side by side</title>
<style>body {{font-family: sans-serif; margin: 2em}} table {{width: 100%; table-layout: fixed}}
th {{text-align: left}} td {{vertical-align: top; border: 1px solid #999; padding: 0 0.7em}}
pre {{white-space: pre-wrap; overflow-wrap: anywhere}}</style>
<h1>{title}</h1><p>These answers are the same once names, comments and layout are set aside. That
does not say why: people who follow one lesson can write alike. No mark has been changed.</p>
{tables}</html>"""


class Match(NamedTuple):
    cell: str
    answer: str
    others: dict[str, str]  # the same answer as each other author wrote it


def report(
    assignment: Assignment, handout: NotebookNode, students: list[str]
) -> dict[str, tuple[str, str]]:
    """For each student with a match: a line for the sheet, and the address of their page."""
    notebooks = {"the model solution": assignment.source / assignment.notebook_name}
    if shipped := catalogue.shipped().get(assignment.name):
        notebooks = {"the published solution": shipped / assignment.notebook_name} | notebooks
    solutions = {author: _answers(path, handout) for author, path in notebooks.items()}
    work = {student: _answers(assignment.received(student), handout) for student in students}
    pages = assignment.records / "copies"
    shutil.rmtree(pages, ignore_errors=True)
    found = {}
    for student, matches in find(work, solutions, handout).items():
        page = pages / f"{student}.html"
        folder.write(page, _side_by_side(assignment.name, student, matches).encode("utf-8"))
        found[student] = "; ".join(f"{m.cell}: {_authors(m)}" for m in matches), page.as_uri()
    return found


def find(
    work: dict[str, dict[str, str]], solutions: dict[str, dict[str, str]], handout: NotebookNode
) -> dict[str, list[Match]]:
    """Each student's matches. Both `work` and `solutions` give an author's answers, by cell."""
    matches = defaultdict(list)
    for cell in filter(is_solution, handout.cells):
        name, code = grade_id(cell), cell.cell_type == "code"
        essence = _code_essence if code else _prose_essence
        shortest = len(essence(cell.source)) + (SHORTEST_CODE if code else SHORTEST_PROSE)
        groups: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
        for student, answers in work.items():
            groups[essence(answers.get(name, ""))][student] = answers.get(name, "")
        known = {
            essence(answers[name]): {author: answers[name]}
            for author, answers in reversed(solutions.items())
            if name in answers
        }
        for form, group in groups.items():
            for student, answer in group.items():
                others = known.get(form) or {s: a for s, a in group.items() if s != student}
                if others and len(form) >= shortest:
                    matches[student].append(Match(name, answer, others))
    return matches


def _answers(notebook: Path, handout: NotebookNode) -> dict[str, str]:
    with suppress(OSError, ValueError):  # what cannot be read has its status in the sheet
        cells = read_cells(notebook.read_bytes())
        named = list(zip(names_of(cells, handout), cells, strict=True))
        return {name: cell.source for name, cell in reversed(named)}  # the first is the one graded
    return {}


def _prose_essence(source: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", re.sub(r"\(data:[^)]*\)", "", source).casefold()))


@lru_cache(maxsize=1024)
def _code_essence(source: str) -> tuple[str, ...]:
    """The words and signs of code in a standard layout, with its own names numbered."""
    try:
        tree = _WithoutAsides().visit(ast.Module(statements(source), []))
        numbers: dict[str, str] = {}
        for node in ast.walk(tree):
            if field := _NAME_FIELD.get(type(node)):
                reads = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
                if not reads:
                    numbers.setdefault(getattr(node, field), f"_{len(numbers)}")
        for node in ast.walk(tree):
            if field := _NAME_FIELD.get(type(node)):
                setattr(node, field, numbers.get(getattr(node, field), getattr(node, field)))
        return tuple(re.findall(r"\w+|\S|\n *", ast.unparse(tree)))
    except (RecursionError, ValueError):
        return ()


_NAME_FIELD: dict[type, str] = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}


class _WithoutAsides(ast.NodeTransformer):
    """Drops what computes nothing: docstrings, prints, and the handout's NotImplementedError."""

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        match node.value:
            case ast.Constant() | ast.Call(ast.Name("print")):
                return None
        return node

    def visit_Raise(self, node: ast.Raise) -> ast.Raise | None:
        return None if "NotImplementedError" in ast.unparse(node) else node


def _authors(match: Match) -> str:
    more = len(match.others) - MOST_NAMED
    return ", ".join(list(match.others)[:MOST_NAMED]) + f" and {more} more" * (more > 0)


def _side_by_side(name: str, student: str, matches: list[Match]) -> str:
    tables = []
    for match in matches:
        tables.append(f"<h2>{html.escape(f'{match.cell}: the same as {_authors(match)}')}</h2>")
        for other in list(match.others)[:MOST_NAMED]:
            shown = map(html.escape, (student, other, match.answer, match.others[other]))
            tables.append(
                "<table><tr><th>{}</th><th>{}</th></tr>"
                "<tr><td><pre>{}</pre></td><td><pre>{}</pre></td></tr></table>".format(*shown)
            )
    return _PAGE.format(title=html.escape(f"{name}: {student}"), tables="\n".join(tables))
