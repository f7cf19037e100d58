"""A class's progress files as one page: who has got how far, and what is most often missed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from reference_impl.course.errors import CourseError
from reference_impl.exercises.catalogue import lessons, questions_of
from reference_impl.learner import record
from reference_impl.learner.report import standings

STUCK = 3  # attempts with no pass
MOST_QUESTIONS = 20
STEM = Path(record.FILE).stem
PAGE = """<!doctype html>
<html lang="en-GB"><meta charset="utf-8"><title>The class's progress</title>
<style>body {{ font-family: system-ui; }} table {{ border-collapse: collapse; }}
td, th {{ padding: 0.3em; text-align: left; }}</style>
<h1>Students by lesson</h1>
<p>Questions, exercises and drills passed. Stuck means {stuck} attempts or more with no pass.</p>
{students}
<h1>The questions most often missed</h1>
{questions}
</html>
"""


def read_class(places: Sequence[Path]) -> tuple[dict[str, record.Items], list[str]]:
    """Each student's record, and a remark on each file that could not be used."""
    found, remarks = {}, []
    for name, path in (pair for place in places for pair in _files_in(place)):
        try:
            found[f"{name} ({path})" if name in found else name] = record.read(path)
        except record.LaterVersionError:
            remarks.append(f"{path} is from a later release: update the course to read it.")
        except (OSError, ValueError):
            remarks.append(f"{path} cannot be read as a progress file: ask for it again.")
    if not found:
        raise CourseError(
            "\n".join([*remarks, f"no {record.FILE} was read: name a folder that holds them"])
        )
    return found, remarks


def _files_in(place: Path) -> Iterator[tuple[str, Path]]:
    """A student is known by their folder, or else by what the file's name has besides ours."""
    if not place.exists():
        raise CourseError(f"there is no {place}: name a folder of progress files, unzipped")
    patterns = "*.json", f"*/*{STEM}*.json", f"*/my-course/{record.FILE}"
    files = [place] if place.is_file() else sorted(p for g in patterns for p in place.glob(g))
    for path in files:
        if not path.name.startswith(".") and "-damaged-" not in path.name:
            folders = path.relative_to(place).parts[:-1]
            own = path.stem.replace(STEM, "").strip("_- ") or path.resolve().parent.name
            yield folders[0] if folders else own, path


def students_by_lesson(records: dict[str, record.Items]) -> pd.DataFrame:
    rows: dict[str, dict[str, str]] = {}
    for student, items in records.items():
        rows[student] = {}
        for row in (row for row in standings(items) if row.is_begun):
            passed = [done for part in row.parts for done in part.values()]
            rows[student][row.lesson.number] = f"{sum(passed)} of {len(passed)}"
        stuck = (n for n, item in items.items() if item["attempts"] >= STUCK and not item["passes"])
        rows[student]["stuck on"] = ", ".join(sorted(stuck))
    return pd.DataFrame(rows.values(), index=list(rows)).sort_index(axis=1).fillna("")


def missed_questions(records: dict[str, record.Items]) -> pd.DataFrame:
    """Each wrong answer counts once for a student, however often they gave it."""
    known = {name: q for lesson in lessons() for name, q in questions_of(lesson).items()}
    answers = defaultdict(list)
    for items in records.values():
        for name in items.keys() & known.keys():
            answers[name].append(list(items[name]["wrong"]))
    rows = []
    for name, given in sorted(answers.items()):
        for wrong, times in Counter(a for each in given for a in each).most_common(1):
            text = " ".join(known[name].text.split())
            rows.append((name, sum(map(bool, given)), len(given), wrong, times, text))
    columns = ["question", "missed by", "tried by", "commonest wrong answer", "given by", "text"]
    table = pd.DataFrame(rows, columns=columns)
    return table.sort_values("missed by", ascending=False, kind="stable").head(MOST_QUESTIONS)


def page(students: pd.DataFrame, questions: pd.DataFrame) -> str:
    return PAGE.format(
        stuck=STUCK, students=students.to_html(), questions=questions.to_html(index=False)
    )
