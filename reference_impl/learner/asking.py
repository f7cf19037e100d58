"""`ask` and `drill`."""

import inspect
from typing import Any

import numpy as np

from reference_impl.drills.catalogue import TopicList, topic_named, topics
from reference_impl.drills.problem import Problem, Topic
from reference_impl.exercises.catalogue import question
from reference_impl.inputs import Seed, checked
from reference_impl.learner.record import note_attempt
from reference_impl.player.question import AnswerBox, Described, as_html, choice_part, number_part

RECORDED_PROBLEMS = 12


def ask(name: str) -> AnswerBox:
    """One of a lesson's questions. It takes your answer before it explains."""
    asked = question(name)
    why = {given: inspect.cleandoc(text) for given, text in asked.wrong.items()}

    def attempted(passed: bool, given: str) -> None:
        note_attempt(name, passed, None if passed else given)

    box = AnswerBox(f"Question {name}", f"{asked.posed()}\n\n*Run this cell to answer.*", attempted)
    if isinstance(asked.answer, str):
        part = choice_part(
            "", {choice: why.get(choice, "") for choice in asked.choices}, asked.answer
        )
    else:
        part = number_part("", asked.answer, asked.within, why)
    box.described = {
        "title": "Question",
        "html": as_html(inspect.cleandoc(asked.text)),
        "parts": [part],
        "veils": asked.veils,
        "explanation": as_html(asked.explained()),
    }
    return box


class Drill(AnswerBox):
    """A problem to work by hand. `question` and `solution` are Markdown, and `answer` is a dict."""

    def __init__(self, topic: Topic, rng: np.random.Generator, is_seeded: bool) -> None:
        self.topic, self._rng = topic, rng
        problem = topic.problem(rng)
        example = problem if is_seeded else topic.problem(0)  # what is stored is the same for all
        stored = (
            f"**Drill: {topic.title}.** {example.question}\n\nFind: {'; '.join(example.answer)}."
        )
        super().__init__(
            f"Drill {topic.name}: {topic.title}",
            f"{stored}\n\n*Run this cell to answer, and for more problems.*",
            lambda passed, _: note_attempt(f"drill {topic.name}", passed),
        )
        self._pose(problem)

    def _pose(self, problem: Problem) -> None:
        self.question, self.solution = problem.question, problem.solution
        self.answer = {k: v if isinstance(v, str) else float(v) for k, v in problem.answer.items()}
        self.described = self._described(problem)

    def _described(self, problem: Problem) -> Described:
        parts = [
            choice_part(label, dict.fromkeys(problem.options[label], ""), answer)
            if isinstance(answer, str)
            else number_part(label, answer, problem.within, {})
            for label, answer in problem.answer.items()
        ]
        return {
            "title": f"Drill: {self.topic.title}",
            "html": as_html(problem.question),
            "parts": parts,
            "explanation": as_html(problem.solution),
            "endless": True,
        }

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["type"] != "another":
            return super().reply(request)
        self._pose(self.topic.problem(self._rng))
        return {}

    def recording(self, max_frames: int | None = None) -> dict[str, Any]:
        first, *others = (self._described(self.topic.problem(n)) for n in range(RECORDED_PROBLEMS))
        return {"kind": self.kind, "described": first, "others": others}


def drill(topic: str | None = None, seed: Any = None) -> Any:
    """A fresh problem to work by hand, with its worked solution. `drill()` lists the topics."""
    if topic is None:
        return TopicList(topics())
    return Drill(topic_named(topic), _generator(seed), is_seeded=seed is not None)


@checked
def _generator(seed: Seed) -> Any:
    return seed
