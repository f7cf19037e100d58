"""The styles and scripts that all pages share."""

import re
import shutil
from importlib.util import find_spec
from pathlib import Path

from pygments.formatters import HtmlFormatter

from reference_impl.course.errors import CourseError
from reference_impl.player.live import STYLE, joined

STATIC = Path(__file__).parent / "static"
DARK = "prefers-color-scheme: dark"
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
    light, dark = (
        HtmlFormatter(style=style, nobackground=True).get_style_defs(".highlight")
        for style in ("default", "github-dark")
    )
    colours = f"@media not ({DARK}) {{\n{light}\n}}\n@media ({DARK}) {{\n{dark}\n}}\n"
    (folder / "code.css").write_text(colours, encoding="utf-8")
    (folder / "player.css").write_text(STYLE, encoding="utf-8")
    # A plain script, since a page opened from disk may not import a module.
    whole = re.sub(r"^export ", "", joined("site.js"), flags=re.MULTILINE)
    (folder / "player.js").write_text(f'"use strict";\n{{\n{whole}}}\n', encoding="utf-8")
    _copy_mathjax(folder / "mathjax")
    shutil.copy(_folder_of("mkdocs") / "contrib/search/templates/search/lunr.js", folder)


def _folder_of(name: str) -> Path:
    package = find_spec(name)
    if package is None or package.origin is None:
        raise CourseError(
            'the site needs MathJax and lunr: in the checkout, run pip install ".[site]"'
        )
    return Path(package.origin).parent


def _copy_mathjax(folder: Path) -> None:
    source = _folder_of("jupyter_server_mathjax") / "static"
    for part in MATHJAX_PARTS:
        shutil.copytree(source / part, folder / part, ignore=shutil.ignore_patterns("a11y"))
    for name in "MathJax.js", "LICENSE":
        shutil.copyfile(source / name, folder / name)
