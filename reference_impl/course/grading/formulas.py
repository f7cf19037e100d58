"""Draw a page's formulas into it, so that it needs no typesetter from the network."""

import base64
import html
import io
import re
from functools import lru_cache

from nbconvert.filters.markdown_mistune import markdown2html_mistune

LONGEST = 500  # characters; anything longer is left as it was typed

# Code and tags are matched only so that they are passed over.
_FORMULA = re.compile(
    r"<(pre|code)\b.*?</\1>|<[^>]*>|(?P<fence>\$\$?)(?P<tex>[^$<]+)(?P=fence)", re.S
)
# Matplotlib's names for what it knows by another, or can do without.
_SPELLINGS = {
    r"\\tfrac": r"\\frac",
    r"\\([lg])e(?![a-zA-Z])": r"\\\1eq",
    r"\\[bB]igg?[lr]?(?![a-zA-Z])": "",
    r"\\([td]?frac) ?(\d)(\d)": r"\\\1{\2}{\3}",
    r"\s+": " ",
}


@lru_cache(maxsize=256)
def markdown_with_formulas(source: str) -> str:
    """Markdown as HTML. A formula becomes a picture, or stays as TeX if it cannot be drawn."""

    def drawn(found: re.Match[str]) -> str:
        tex = html.unescape(found["tex"] or "")
        return _picture(tex, found["fence"] == "$$") or found[0] if tex else found[0]

    return _FORMULA.sub(drawn, markdown2html_mistune(source))


@lru_cache(maxsize=1024)
def _picture(tex: str, displayed: bool) -> str:
    from matplotlib import rc_context
    from matplotlib.font_manager import FontProperties
    from matplotlib.mathtext import math_to_image

    if len(tex) > LONGEST:
        return ""
    spelt, svg = tex.replace(r"\frac", r"\dfrac") if displayed else tex, io.BytesIO()
    for theirs, ours in _SPELLINGS.items():
        spelt = re.sub(theirs, ours, spelt)
    font = FontProperties(size=12, math_fontfamily="stix")
    try:
        with rc_context({"savefig.transparent": True, "svg.fonttype": "path"}):
            depth = math_to_image(f"${spelt.strip()}$", svg, font, format="svg")
    except (ValueError, RecursionError):
        return ""
    place = "display:block;margin:1em auto" if displayed else "display:inline;margin:0"
    return (
        f'<img alt="{html.escape(tex)}" style="{place};vertical-align:{-depth:.1f}pt" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}">'
    )
