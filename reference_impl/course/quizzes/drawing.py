"""Draw a different problem of each topic for every version of a quiz."""

import itertools
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from reference_impl.course.errors import CourseError
from reference_impl.drills.catalogue import topic_named
from reference_impl.drills.problem import Problem, Topic

MOST_REPEATS = 300  # in a row, after which a topic is taken to have no more problems


class Quiz(NamedTuple):
    topics: list[Topic]
    versions: list[tuple[Problem, ...]]  # each with a problem for each topic
    seed: int


def draw_quiz(names: Sequence[str], versions: int, seed: int) -> Quiz:
    """A topic that is named twice gives each student two problems."""
    if versions < 1 or seed < 0:
        raise CourseError("--versions must be 1 or more, and --seed 0 or more")
    try:
        topics = [topic_named(name) for name in names]
    except ValueError as error:
        raise CourseError(str(error)) from None
    pools = {t.name: _distinct(t, versions * names.count(t.name), seed) for t in set(topics)}
    return Quiz(topics, [tuple(pools[n].pop() for n in names) for _ in range(versions)], seed)


def _distinct(topic: Topic, count: int, seed: int) -> list[Problem]:
    found: dict[str, Problem] = {}
    draws, repeats = itertools.count(), 0
    while len(found) < count:
        problem = topic.problem([seed, zlib.crc32(topic.name.encode()), next(draws)])
        repeats = repeats + 1 if problem.question in found else 0
        if repeats == MOST_REPEATS:
            raise CourseError(
                f"{topic.name} has only about {len(found)} different problems, and this quiz needs "
                f"{count}: ask for fewer versions, and print some twice"
            )
        found[problem.question] = problem
    return list(found.values())[::-1]
