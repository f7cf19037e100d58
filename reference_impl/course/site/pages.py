"""Turn executed lessons into pages, through nbconvert."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Template
from nbconvert import HTMLExporter
from nbconvert.preprocessors import ExtractOutputPreprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from traitlets.config import Config

from reference_impl.course.contents import lesson_for
from reference_impl.course.site.prose import link_pages, plain_html, shield_mathematics
from reference_impl.exercises.catalogue import exercise
from reference_impl.exercises.kinds import Exercise

TEMPLATES = Path(__file__).parent / "templates"
CHECK = re.compile(r"""^(?:\w+ = )?check\(\s*["']([\w-]+)["']""", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    """A lesson as the contents page lists it."""

    stem: str
    title: str


def entry_for(stem: str, notebook: NotebookNode) -> Entry:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return Entry(stem, heading[1].strip() if heading else stem)


def write_lesson(site: Path, notebook: NotebookNode, entry: Entry, course: list[Entry]) -> None:
    """Write a lesson's page, and its pictures in a folder of the same name."""
    place = course.index(entry)
    _write(
        site,
        notebook,
        entry,
        course,
        previous=course[place - 1] if place > 0 else None,
        next=course[place + 1] if place + 1 < len(course) else None,
    )


def write_contents(site: Path, course: list[Entry], opener: str) -> None:
    """`opener` is the file of the recording that plays at the top."""
    listing, part = "", None
    for entry in course:
        lesson = lesson_for(entry.stem)
        if lesson and lesson.part != part:
            listing += f"\n### {(part := lesson.part)}\n\n"
        about = f" <small>{lesson.question} {lesson.duration}</small>" if lesson else ""
        listing += f"- [{entry.title}{about}]({entry.stem}.html)\n"
    template = Template((TEMPLATES / "contents.md").read_text(encoding="utf-8"))
    text = template.render(lessons=listing, opener=opener, live=_is_live(site), first=course[0])
    notebook = new_notebook(cells=[new_markdown_cell(text)])
    _write(site, notebook, Entry("index", "Contents"), course)


def write_search_page(site: Path, course: list[Entry]) -> None:
    notebook = new_notebook(cells=[new_markdown_cell("# Search")])
    _write(site, notebook, Entry("search", "Search"), course)


def _is_live(site: Path) -> bool:
    return (site / "live").is_dir()


def write_text_page(site: Path, path: Path, course: list[Entry]) -> None:
    """Write a Markdown file that goes with the lessons, such as the glossary."""
    notebook = new_notebook(cells=[new_markdown_cell(path.read_text(encoding="utf-8"))])
    _write(site, notebook, entry_for(path.stem, notebook), course)


def _exercises_in(cell: NotebookNode) -> list[Exercise]:
    """The exercises that an answer cell checks."""
    is_answer = "exercise" in cell.metadata.get("tags", [])
    return [exercise(name) for name in CHECK.findall(cell.source) if is_answer]


def _write(
    site: Path, notebook: NotebookNode, entry: Entry, course: list[Entry], **links: Entry | None
) -> None:
    priority = ["text/html", "text/markdown", "image/svg+xml", "image/png", "image/jpeg"]
    exporter = HTMLExporter(
        config=Config(NbConvertBase={"display_data_priority": [*priority, "text/plain"]}),
        template_file="page.html.j2",
        extra_template_paths=[str(TEMPLATES)],
        anchor_link_text="#",
    )
    exporter.register_preprocessor(ExtractOutputPreprocessor, enabled=True)
    exporter.register_filter("shield_mathematics", shield_mathematics)
    exporter.register_filter("plain_html", plain_html)
    exporter.register_filter("exercises_in", _exercises_in)
    resources: dict[str, Any] = {
        "unique_key": "picture",
        "output_files_dir": entry.stem,
        "entry": entry,
        **links,
    }
    if _is_live(site) and entry in course:
        resources["live"] = f"live/lab/index.html?path={quote(entry.stem)}.ipynb"
    html, results = exporter.from_notebook_node(notebook, resources)
    for name, content in results["outputs"].items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_bytes(content)
    html = link_pages(html, [other.stem for other in course])
    (site / f"{entry.stem}.html").write_text(html, encoding="utf-8")
