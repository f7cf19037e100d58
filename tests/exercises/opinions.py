"""A second opinion on each exercise: its answer found another way, and the inputs that are valid.

Each stands in its lesson's `test_lessonNN.py`, and shares no code with the solution or the check:

    @second_opinion("02-by-hand")
    def run_by_hand():
        return {"first J": ...}

    @second_opinion("06-shrink", inputs=lambda rng: (draw.numbers(rng, 3, 2), rng.uniform(0, 2)))
    def shrink(A, t):
        return A - np.clip(A, -t, t)

For a traced generator, return a run to agree with at every step, or a dict of its final fields.
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from reference_impl.exercises.catalogue import exercises_of, lessons
from reference_impl.exercises.kinds import ByHand
from tests.mutation import agrees_with, alike

TWO_PLACES = partial(alike, atol=0.006)


@dataclass(frozen=True)
class SecondOpinion:
    name: str
    inputs: Callable | None
    same: Callable | None
    allows: Callable | None
    answer: Callable

    def draw(self, count):
        """Tuples of arguments. A longer list begins with a shorter one."""
        rng = np.random.default_rng(list(self.name.encode()))
        return [tuple(self.inputs(rng)) for _ in range(count)] if self.inputs else [()]

    def judge(self):
        """An `is_right(result, *arguments)`."""
        return self.allows or agrees_with(
            self.answer, self.same or (alike if self.inputs else TWO_PLACES)
        )


def second_opinion(name, inputs=None, *, same=None, allows=None):
    """`inputs(rng)` draws one valid tuple of arguments, if the answer is a function.

    Where several answers are right, `same(got, expected)` says whether two are equally so, or
    `allows(got, *arguments)` judges one by itself.
    """
    return partial(SecondOpinion, name, inputs, same, allows)


def opinion_on(name):
    module = importlib.import_module(f"tests.exercises.test_lesson{name.split('-')[0]}")
    for value in vars(module).values():
        if isinstance(value, SecondOpinion) and value.name == name:
            return value
    raise LookupError(f'{module.__name__} needs a @second_opinion("{name}"): see {__name__}')


def marked_exercises():
    """The exercises whose check says right or wrong to a function or a worked value."""
    every = [item for lesson in lessons() for item in exercises_of(lesson).values()]
    return [item for item in every if callable(item.answer) or isinstance(item, ByHand)]
