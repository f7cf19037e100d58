"""Make a lesson's Markdown read on the site as it does in JupyterLab."""

import re
from collections.abc import Collection
from html import escape

PIECES = re.compile(
    r"""
      (?P<ticks>`+).+?(?P=ticks)
    | (?P<dollar>\\{1,2}\$)
    | \$\$(?P<display>.+?)\$\$
    | (?P<environment>\\begin\{(?P<name>[a-z*]+)\}.+?\\end\{(?P=name)\})
    | \$(?P<inline>(?:(?!\n\s*\n)[^$])+)\$
    """,
    re.DOTALL | re.VERBOSE,
)
LESSON_LINK = re.compile(r'href="(?:\./)?(?P<stem>[^"/:]+)\.ipynb(?=["#])')
TEXT_LINK = re.compile(r'(href="[^"/:]+)\.md(?=["#])')


def shield_mathematics(markdown: str) -> str:
    """Wrap each formula for MathJax, spelt so that Markdown finds no markup in it.

    Otherwise the bars of |x| would split a table's cell, and a < in a summary would open a tag.
    """

    def shield(piece: re.Match[str]) -> str:
        if piece["ticks"]:
            return piece[0]
        if piece["dollar"]:
            return "&#36;"
        display = piece["display"] or piece["environment"]
        tex = rf"\[{display}\]" if display else rf"\({piece['inline']}\)"
        tex = re.sub(r"\n[ >]*", " ", tex)  # a formula may run over the lines of a quotation
        spelt = re.sub(r"[^A-Za-z0-9 ]", lambda sign: f"&#{ord(sign[0])};", tex)
        return f'<span class="formula{" display" if display else ""}">{spelt}</span>'

    return PIECES.sub(shield, markdown)


def plain_html(text: str) -> str:
    """Text that is not Markdown, such as a hint, with its formulas and its `code` still marked."""
    html, done = "", 0
    for piece in PIECES.finditer(text):
        code = f"<code>{escape(piece[0].strip('`'))}</code>"
        html += escape(text[done : piece.start()])
        html += code if piece["ticks"] else shield_mathematics(piece[0])
        done = piece.end()
    return html + escape(text[done:])


def link_pages(html: str, stems: Collection[str]) -> str:
    """Point the links to other lessons, and to the texts beside them, at their pages."""
    html = TEXT_LINK.sub(r"\1.html", html)
    return LESSON_LINK.sub(
        lambda link: f'href="{link["stem"]}.html' if link["stem"] in stems else link[0], html
    )
