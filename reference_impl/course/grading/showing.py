"""Make a graded notebook safe and legible in Formgrader and in the feedback.

Both pass a Markdown cell's HTML to the browser as it is. So a student's Markdown is turned into
HTML here, with every tag of their own left as text, and `n<k` reads as they wrote it.
"""

import copy

from mistune import HTMLRenderer
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

# nbgrader's pages give a table's cells no padding, so that 500 beside 9 reads as 5009.
TABLE_STYLE = (
    "<style>.rendered_html td, .rendered_html th "
    "{padding: 0.2em 0.8em; border: 1px solid #ccc}</style>"
)


class _Renderer(IPythonRenderer):
    image = HTMLRenderer.image  # type: ignore[assignment]  # nbconvert's fails on a lost attachment


def for_the_marker(notebook: NotebookNode, master: NotebookNode) -> NotebookNode:
    """A scored notebook in the form in which it is stored and shown."""
    trusted = {cell.source for cell in master.cells}
    shown = copy.deepcopy(notebook)
    for cell in shown.cells:
        if cell.cell_type == "markdown" and cell.source not in trusted:
            cell.source = _as_html(cell.source)
    shown.cells.append(new_markdown_cell(TABLE_STYLE, id="table-style"))
    return shown


def _as_html(markdown: str) -> str:
    renderer = _Renderer(escape=True, allow_harmful_protocols=False, exclude_anchor_links=True)
    page = MarkdownWithMath(renderer=renderer).render(markdown)
    # A block of HTML is left alone as far as its first blank line, so it is written on one line.
    return "<div>" + page.strip().replace("\n", "&#10;") + "</div>"
