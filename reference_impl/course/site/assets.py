"""The styles and scripts that all pages share."""

import re
import shutil
from importlib.util import find_spec
from pathlib import Path

from pygments.formatters import HtmlFormatter

from reference_impl.course.errors import CourseError
from reference_impl.player.live import STYLE, joined

STATIC = Path(__file__).parent / "static"
MATHJAX_PARTS = [
    "config",
    "extensions",
    "fonts/HTML-CSS/STIX-Web/woff",
    "jax/element",
    "jax/input",
    "jax/output/HTML-CSS",
]


def write_assets(folder: Path) -> None:
    shutil.copytree(STATIC, folder)
    colours = HtmlFormatter(style="default", nobackground=True).get_style_defs(".highlight")
    (folder / "code.css").write_text(colours, encoding="utf-8")
    (folder / "player.css").write_text(STYLE, encoding="utf-8")
    # A plain script, since a page opened from disk may not import a module.
    whole = re.sub(r"^export ", "", joined("site.js"), flags=re.MULTILINE)
    (folder / "player.js").write_text(f'"use strict";\n{{\n{whole}}}\n', encoding="utf-8")
    _copy_mathjax(folder / "mathjax")


def _copy_mathjax(folder: Path) -> None:
    package = find_spec("jupyter_server_mathjax")
    if package is None or package.origin is None:
        raise CourseError('the site needs MathJax: in the checkout, run pip install ".[site]"')
    source = Path(package.origin).parent / "static"
    for part in MATHJAX_PARTS:
        shutil.copytree(source / part, folder / part, ignore=shutil.ignore_patterns("a11y"))
    for name in "MathJax.js", "LICENSE":
        shutil.copyfile(source / name, folder / name)
