"""The cells of a lesson that are written from the list of lessons. Each is known by its tag."""

from collections.abc import Callable

from nbformat import NotebookNode

from reference_impl.course.contents import LESSONS, Lesson


def link(lesson: Lesson, words: str) -> str:
    return f"[{words}]({lesson.stem}.ipynb)"


def title(lesson: Lesson) -> str:
    time = f"About {lesson.duration}" + ", in two sittings" * (len(lesson.minutes) == 2)
    needs = [link(each, f"lesson {each.number}") for each in lesson.prerequisites]
    *most, last = needs or [""]
    builds = f" It builds on {' and '.join(filter(None, [', '.join(most), last]))}." * bool(needs)
    return f"# {lesson.heading}\n\n*{time}.{builds}*"


def course_map(lesson: Lesson | None = None) -> str:
    rows = []
    for part in dict.fromkeys(each.part for each in LESSONS):
        rows.append(f"| **{part}** | | | |")
        rows += [
            f"| {link(each, each.heading)} | {each.question} | {each.needs.replace(' ', ', ')} "
            f"| {each.duration.removesuffix(' minutes')} |"
            for each in LESSONS
            if each.part == part
        ]
    return "\n".join(
        ["| lesson | its question | builds on | minutes |", "|:--|:--|:--|--:|", *rows]
    )


def next_lesson(lesson: Lesson) -> str:
    lines = []
    if name := lesson.assignment:
        lines.append(f"You are now ready for the assignment [`{name}`](assignments.md#{name}).")
    for following in LESSONS[LESSONS.index(lesson) + 1 :][:1]:
        lines.append(
            f"**Next:** {link(following, f'lesson {following.heading}')}. {following.question}"
        )
    return "\n\n".join(
        lines
        or [f"This is the last lesson. {link(LESSONS[0], 'Lesson 00')} has the map of them all."]
    )


SIGNPOSTS: dict[str, Callable[[Lesson], str]] = {
    "title": title,
    "course-map": course_map,
    "next-lesson": next_lesson,
}


def write_signposts(notebook: NotebookNode, lesson: Lesson) -> None:
    for cell in notebook.cells:
        for tag in SIGNPOSTS.keys() & cell.metadata.get("tags", []):
            cell.source = SIGNPOSTS[tag](lesson)
