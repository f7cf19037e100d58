"""`my_progress`: what this learner has passed, and what to do next."""

import html
from typing import Any, NamedTuple

from reference_impl.course.contents import LESSONS, Lesson
from reference_impl.drills.catalogue import topics
from reference_impl.exercises.catalogue import questions_of, set_in
from reference_impl.learner import record

HEAD = ("lesson", "questions", "exercises", "drills")


class Standing(NamedTuple):
    """For each question, exercise and drill of a lesson, whether it has been passed."""

    lesson: Lesson
    questions: dict[str, bool]
    exercises: dict[str, bool]
    drills: dict[str, bool]
    is_begun: bool

    @property
    def parts(self) -> tuple[dict[str, bool], ...]:
        return self.questions, self.exercises, self.drills

    @property
    def to_do(self) -> list[str]:
        calls = ('ask("{}")', "the exercise {}", 'drill("{}")')
        pairs = zip(calls, self.parts, strict=True)
        return [call.format(name) for call, part in pairs for name in part if not part[name]]


def standings(items: record.Items) -> list[Standing]:
    def passed(name: str) -> bool:
        return items.get(name, {}).get("passes", 0) > 0

    rows = []
    for lesson in LESSONS:
        questions, exercises = questions_of(lesson.number), set_in(lesson.number)
        drills = [name for name, topic in topics().items() if topic.lesson == lesson.number]
        names = [*questions, *exercises, *(f"drill {name}" for name in drills)]
        asked, done = ({name: passed(name) for name in part} for part in (questions, exercises))
        drilled = {name: passed(f"drill {name}") for name in drills}
        rows.append(Standing(lesson, asked, done, drilled, any(name in items for name in names)))
    return rows


class Progress:
    """`rows` has each lesson's `Standing`, and `advice` says what to do next."""

    def __init__(self, items: record.Items) -> None:
        self.rows = standings(items)
        reached = max((i for i, row in enumerate(self.rows) if row.is_begun), default=0)
        row = next((row for row in self.rows[reached:] + self.rows if row.to_do), None)
        self.advice = "You have passed everything."
        if row:
            what = f", with {row.to_do[0]}" if row.is_begun else ""
            self.advice = (
                f"Next: {'carry on in' if what else 'begin'} lesson {row.lesson.heading}{what}."
            )

    def _cells(self) -> list[list[str]]:
        """The lessons that have been begun."""
        return [
            [row.lesson.heading + " ✓" * (not row.to_do)]
            + [f"{sum(part.values())} of {len(part)}" if part else "" for part in row.parts]
            for row in self.rows
            if row.is_begun
        ]

    def _where(self) -> str:
        if record.progress_file() is None:
            return (
                "This notebook is not in a learner's folder, so its progress lasts only as long as "
                "the kernel. `python run.py` makes such a folder."
            )
        if record.unsaved:
            return (
                f"Your latest attempts could not be saved: check that {record.FILE} can be written."
            )
        return (
            f"This is kept in {record.FILE}, in your folder, and goes nowhere unless you hand it "
            "in. It counts your attempts and passes, and lists your wrong answers to the "
            "questions. It holds none of your code."
        )

    def __repr__(self) -> str:
        lines = [f"{a:<40}{b:>11}{c:>11}{d:>9}" for a, b, c, d in [HEAD, *self._cells()]]
        return "\n".join([*lines, self.advice, self._where()])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """The plain text is the same for everyone, so that a lesson can be checked strictly."""

        def line(tag: str, cells: Any) -> str:
            return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

        rows = "".join(line("td", cells) for cells in self._cells())
        table = (
            f"<table>{line('th', HEAD)}{rows}</table>"
            if rows
            else "<p>Nothing is attempted yet.</p>"
        )
        advice, where = html.escape(self.advice), html.escape(self._where())
        words = f"<p><b>{advice}</b></p><p><small>{where}</small></p>"
        return {"text/plain": "Your progress, lesson by lesson", "text/html": table + words}


def my_progress() -> Progress:
    """A table of the questions, exercises and drills that you have passed, and what to do next."""
    return Progress(record.current())
