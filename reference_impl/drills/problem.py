"""What a drill is: a function that draws a problem, filed under a topic."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

MOST_DRAWS = 20_000
NAMES = np.array(list("ABCDEFGH"))  # for the points of a problem


@dataclass(frozen=True, kw_only=True)
class Problem:
    """`question` and `solution` are Markdown, with mathematics in plain letters, as in d² and μ."""

    question: str
    solution: str
    answer: Mapping[str, float | str]  # for each thing that is asked, a number or a choice
    given: Mapping[str, Any]  # the problem's own numbers, from which a test works it out again
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)  # for each that is a choice
    within: float = 0.011  # two decimal places, even if the last is rounded the other way


Draw = Callable[[np.random.Generator], Problem | None]


@dataclass(frozen=True)
class Topic:
    name: str
    lesson: str
    title: str
    draw: Draw

    def problem(self, seed: Any = None) -> Problem:
        rng = np.random.default_rng(seed)
        for _ in range(MOST_DRAWS):
            if problem := self.draw(rng):
                return problem
        raise RuntimeError(f"the drill {self.name} found no problem in {MOST_DRAWS} draws")


def topic(name: str, lesson: str) -> Callable[[Draw], Topic]:
    """File a drill, whose docstring is its title. It returns None to throw back a draw that has a
    tie or awkward numbers."""
    return lambda draw: Topic(name, lesson, inspect.cleandoc(draw.__doc__ or "").rstrip("."), draw)


def is_round(*values: Any, places: int = 2) -> bool:
    """Whether every number is exact to so many decimal places."""
    return all(np.allclose(v, np.round(v, places), rtol=0, atol=1e-9) for v in values)


def has_tie(values: Any, gap: float = 1e-9) -> bool:
    """Whether the least value, in any row, is within `gap` of the next."""
    ordered = np.sort(values, axis=-1)
    return bool((ordered[..., 1] - ordered[..., 0] <= gap).any())


def written(value: Any, places: int = 2) -> str:
    """A number as it is worked by hand, or a point as (1, 2.5)."""
    if np.ndim(value):
        return f"({', '.join(written(part, places) for part in value)})"
    return value if isinstance(value, str) else f"{round(value, places) + 0:g}".replace("-", "−")


def added(values: Iterable) -> str:
    return " + ".join(map(written, values))


def table(head: Iterable, *rows: Iterable) -> str:
    """A Markdown table, with its numbers `written`."""
    first, *rest = ([written(cell) for cell in row] for row in (head, *rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in [first, ["---"] * len(first), *rest])


def paragraphs(*texts: str) -> str:
    return "\n\n".join(texts)
