"""Find exercises and questions by name. Each lesson's file lists its own.

`EXERCISES` are those that the lesson sets, in order, and `QUESTIONS` those that it asks. `RETIRED`
holds released exercises that it does not set, which learners' older copies still check.
"""

import importlib
import pkgutil
from typing import Any

from reference_impl.exercises.kinds import Exercise
from reference_impl.exercises.questions import Question


def lessons() -> list[str]:
    modules = pkgutil.iter_modules(importlib.import_module(__package__).__path__)
    return [m.name.removeprefix("lesson") for m in modules if m.name.startswith("lesson")]


def set_in(lesson: str) -> dict[str, Exercise]:
    return _listed(lesson, "EXERCISES")


def exercises_of(lesson: str) -> dict[str, Exercise]:
    return set_in(lesson) | _listed(lesson, "RETIRED")


def questions_of(lesson: str) -> dict[str, Question]:
    return _listed(lesson, "QUESTIONS")


def exercise(name: str) -> Exercise:
    return _chosen("exercise", name, exercises_of(str(name).split("-")[0]))


def question(name: str) -> Question:
    return _chosen("question", name, questions_of(str(name).split("-")[0]))


def _listed(lesson: str, title: str) -> dict[str, Any]:
    module = (
        importlib.import_module(f"{__package__}.lesson{lesson}") if lesson in lessons() else None
    )
    return {item.name: item for item in getattr(module, title, ())}


def _chosen(kind: str, name: str, known: dict[str, Any]) -> Any:
    if name not in known:
        choices = ", ".join(known) or "a name such as 02-assign, which begins with its lesson"
        raise ValueError(f"there is no {kind} {name!r}: choose from {choices}")
    return known[name]
