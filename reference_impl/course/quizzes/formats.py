"""Write a quiz in each format. The templates escape every text, so that it stays text."""

import html
import io
import re
import uuid
import zipfile
from collections.abc import Callable
from pathlib import Path

import jinja2
import mistune
from markupsafe import Markup

from reference_impl.course.quizzes.drawing import Quiz
from reference_impl.drills.problem import Problem, written

_markdown = mistune.create_markdown(escape=True, plugins=["table"])


def as_html(markdown: str) -> str:
    """A platform brings no style for tables, so each carries its own."""
    return str(_markdown(markdown)).replace("<table>", '<table border="1" cellpadding="4">')


def plain_number(value: float) -> str:
    """With a hyphen for its sign, and no rounding noise."""
    return f"{round(float(value), 6) + 0:.10g}"


def cloze(problem: Problem) -> str:
    """The question in Moodle's form for embedded answers, with one mark for each part."""
    parts = []
    for label, answer in problem.answer.items():
        if isinstance(answer, str):
            options = ("=" * (each == answer) + _in_cloze(each) for each in problem.options[label])
            box = f"{{1:MULTICHOICE:{'~'.join(options)}}}"
        else:
            box = f"{{1:NUMERICAL:={plain_number(answer)}:{plain_number(problem.within)}}}"
        parts.append(f"<p>{html.escape(label)}: {box}</p>")
    return as_html(problem.question) + "".join(parts)


def _in_cloze(text: str) -> str:
    """Moodle reads these signs as its own, unless they are written as entities."""
    return re.sub(r"""[&<>~#{}=%/"\\]""", lambda sign: f"&#{ord(sign[0])};", text)


_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "as_html": as_html,
    "cloze": cloze,
    "plain_number": plain_number,
    "written": written,
    "page": lambda markdown: Markup(as_html(markdown)),
}


def _render(template: str, quiz: Quiz, title: str, **more: object) -> bytes:
    return _templates.get_template(template).render(quiz=quiz, title=title, **more).encode("utf-8")


def papers(quiz: Quiz, title: str) -> bytes:
    return _render("papers.html", quiz, title, is_key=False)


def key(quiz: Quiz, title: str) -> bytes:
    return _render("papers.html", quiz, title, is_key=True)


def moodle_bank(quiz: Quiz, title: str) -> bytes:
    return _render("moodle.xml", quiz, title)


def canvas_bank(quiz: Quiz, title: str) -> bytes:
    """Canvas overwrites an earlier import that has the same identifiers, so ours are new."""
    name, content = f"quiz{uuid.uuid4().hex}", io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("imsmanifest.xml", _render("manifest.xml", quiz, title, name=name))
        package.writestr(f"{name}/{name}.xml", _render("qti.xml", quiz, title, name=name))
    return content.getvalue()


WRITERS: dict[str, Callable[[Quiz, str], bytes]] = {
    "html": papers,
    "qti": canvas_bank,
    "moodle": moodle_bank,
}
