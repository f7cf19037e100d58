"""A submitted notebook's cells: their text, and which of the assignment's each one is."""

import json
import re
from typing import NamedTuple
from urllib.parse import unquote

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution, is_task


class Cell(NamedTuple):
    """All that is taken from a submitted cell."""

    code: bool
    source: str
    grade_id: str
    id: str


def grade_id(cell: NotebookNode) -> str:
    marks = cell.metadata.get("nbgrader", {})
    managed = any(marks.get(role) for role in ("grade", "solution", "locked", "task"))
    return marks.get("grade_id", "") if managed else ""


def is_test(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and is_grade(cell) and not is_solution(cell)


def points_of(notebook: NotebookNode) -> dict[str, float]:
    """What each marked cell is worth, by its id."""
    marked = [cell for cell in notebook.cells if is_grade(cell) or is_task(cell)]
    return {grade_id(cell): cell.metadata.nbgrader.get("points", 0) for cell in marked}


def read_cells(content: bytes) -> list[Cell]:
    """The cells of a notebook file, however odd its metadata. ValueError says what is wrong."""
    try:
        cells = []
        for cell in json.loads(content)["cells"]:
            metadata = cell.get("metadata") or {}
            marks = metadata.get("nbgrader")
            name = marks.get("grade_id", "") if isinstance(marks, dict) else ""
            source = "".join(cell["source"]).encode("utf-8", "replace").decode("utf-8")
            source = source.replace("\r\n", "\n")
            code = cell["cell_type"] == "code"
            source = source if code else _with_pictures(source, cell.get("attachments") or {})
            cells.append(Cell(code, source, str(name), str(cell.get("id", metadata.get("id")))))
        return cells
    except UnicodeDecodeError as error:
        raise ValueError("it is not a notebook, or is not in UTF-8") from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        reason = "it is not a notebook, or was cut short" if content.strip() else "it is empty"
        raise ValueError(reason) from error


def typed_id(cells: list[Cell]) -> str:
    code = "\n".join(cell.source for cell in cells if cell.code)
    typed = re.findall(r"""^STUDENT_ID\b[^=\n]*=[ \t]*["'“‘]*([^"'”’#\n]*)""", code, re.M)
    return typed[-1].strip()[:100] if typed else ""


def answers_any(cells: list[Cell], master: NotebookNode) -> bool:
    """Whether these cells are a copy of this assignment."""
    answers = {grade_id(cell) for cell in master.cells if is_solution(cell)}
    return not answers.isdisjoint(names_of(cells, master))


def names_of(cells: list[Cell], master: NotebookNode) -> list[str]:
    """Each cell's name in the master, or "". Some editors drop metadata but keep a cell's id."""
    by_id = {cell.get("id"): grade_id(cell) for cell in master.cells}
    known = {grade_id(cell) for cell in master.cells} - {""}
    return [cell.grade_id if cell.grade_id in known else by_id.get(cell.id, "") for cell in cells]


def _with_pictures(markdown: str, attachments: dict[str, dict[str, str]]) -> str:
    """Write pasted pictures into the text. nbconvert fails on an attachment that is not there."""

    def address(link: re.Match[str]) -> str:
        for kind, data in attachments.get(unquote(link[1]), {}).items():
            if kind in ("image/png", "image/jpeg", "image/gif"):
                return f"(data:{kind};base64,{''.join(''.join(data).split())})"
        return "(missing-picture)"

    return re.sub(r"\(attachment:([^)]*)\)", address, markdown)
