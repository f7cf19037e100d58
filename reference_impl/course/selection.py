"""A chosen part of the course, in which no link leads to a lesson that was left out."""

import argparse
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reference_impl.course.contents import lesson_for
from reference_impl.course.errors import CourseError

LINK = re.compile(r"\[([^\[\]]*)\]\((?:\./)?([^()/#]+)\.ipynb(?:#[^)]*)?\)")


def add_lessons_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lessons", metavar="00-03,07", help="only these lessons")


def chosen_numbers(choice: str, known: list[str]) -> set[str]:
    """The lessons' numbers in a list such as "00-03,07"."""
    chosen: set[str] = set()
    for part in choice.replace("–", "-").split(","):
        ends = [end.strip().zfill(2) for end in part.split("-")]
        is_range = len(ends) <= 2 and all(map(str.strip, part.split("-"))) and ends == sorted(ends)
        if not is_range or not set(ends) <= set(known):
            raise CourseError(
                f"--lessons cannot take {part.strip()!r}: give numbers from {known[0]} to "
                f"{known[-1]}, and ranges with the lower first, as in 00-03,07"
            )
        chosen |= {number for number in known if ends[0] <= number <= ends[-1]}
    return chosen


@contextmanager
def part_of_course(source: Path, choice: str | None) -> Iterator[Path]:
    """A folder like `source` with the chosen lessons. It names any that they need and lack."""
    import nbformat

    from reference_impl.course.lessons import lessons_in, read_notebook

    if choice is None:
        yield source
        return
    lessons = lessons_in(source)
    numbers = chosen_numbers(choice, [path.stem[:2] for path in lessons])
    kept = [path.stem for path in lessons if path.stem[:2] in numbers]
    for lesson in filter(None, map(lesson_for, kept)):
        for needed in (each for each in lesson.prerequisites if each.stem not in kept):
            print(f"Lesson {lesson.number} builds on {needed.heading}, which is left out.")

    def unlinked(text: str) -> str:
        return LINK.sub(lambda link: link[0] if link[2] in kept else link[1], text)

    with tempfile.TemporaryDirectory() as scratch:
        part = Path(shutil.copytree(source, Path(scratch, "part")))
        for path in lessons_in(part):
            notebook = read_notebook(path)
            path.unlink()
            for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
                cell.source = unlinked(cell.source)
            if path.stem in kept:
                path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8")
        for path in part.glob("*.md"):
            path.write_text(unlinked(path.read_text(encoding="utf-8")), encoding="utf-8")
        yield part
