"""Run a generator and keep its steps, within a budget of memory."""

import pickle
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from reference_impl.progress import progress
from reference_impl.trace.line_log import LineLog
from reference_impl.trace.source import Site, site_of
from reference_impl.trace.step import Step, Steps, checked_steps

SCALARS = (int, float, str, np.generic, type(None))
RESERVED = ("phase", "fields", "number", "changed", "lines", "sources", "converged", "arguments")

# Each array field's value, with the number of the step that yielded it.
Live = dict[str, tuple[int, Any]]


class Copy:
    """A value as it was at one step. Arrays are read-only; anything else is rebuilt when read."""

    def __init__(self, value: Any) -> None:
        self.users = 0
        self.content: np.ndarray | bytes
        if isinstance(value, np.ndarray):
            self.content, self.size = np.array(value), value.nbytes
            self.content.flags.writeable = False
            self.content = self.content.view()  # a view cannot be made writeable again
        else:
            self.content = pickle.dumps(value)
            self.size = len(self.content)

    def read(self) -> Any:
        return pickle.loads(self.content) if isinstance(self.content, bytes) else self.content


class Header(NamedTuple):
    """What a step was, apart from its values. Steps that are alike share one."""

    phase: str
    site: Site
    ran: frozenset[int]
    rule: Callable | None
    changed: tuple[str, ...]


class Recording:
    """Every step's header and scalars, and the arrays of as many steps as the budget allows.

    Arrays are kept for every `stride`-th step of each phase, and the stride doubles whenever they
    outgrow the budget. A phase's last step is known only at the end, when its arrays may have been
    overwritten. So each step is kept until its phase comes round again, unless the run is
    `repeatable`: then it is cheaper to run it a second time, should the need arise.
    """

    def __init__(
        self,
        start: Callable[[LineLog | None], Steps],
        budget: float,
        expected: int | None,
        *,
        limit: int | None,
        repeatable: bool,
    ) -> None:
        self.budget, self.size, self.stride, self.repeatable = budget, 0, 1, repeatable
        self.headers: list[Header] = []
        self.occurrences: list[int] = []
        self.scalars: dict[str, tuple[list[int], list[Any]]] = {}
        self.first_yielded: dict[str, int] = {}
        self.kept: dict[int, dict[tuple[str, int], Copy]] = {}
        self.copies: dict[tuple[str, int], Copy] = {}
        self.lasts: dict[str, int] = {}
        self.log = LineLog()
        overwritten = self._record(start(self.log), expected, limit)
        if overwritten:
            self._fetch(start(None), overwritten)

    def _record(self, steps: Steps, expected: int | None, limit: int | None) -> set[int]:
        """Record a run. Return the phases' last steps that could not be kept."""
        live: Live = {}
        latest: dict[str, Live] = {}
        last_use: dict[int, int] = {}
        seen: Counter[str] = Counter()
        shared: dict[tuple, Header] = {}
        to_the_end = self._noting_result(checked_steps(steps, limit))
        for step in progress(to_the_end, "steps", expected) if expected else to_the_end:
            number, phase = len(self.headers), step.phase
            header = (phase, site_of(steps), self.log.take(), step.rule, tuple(step.fields))
            if header not in shared:
                self._note_fields(step, number)
                shared[header] = Header(*header)
            self.headers.append(shared[header])
            self.occurrences.append(seen[phase])
            seen[phase] += 1
            _follow(live, step, number)
            for name, value in step.fields.items():
                if name in live:
                    last_use[_memory_of(value)] = number
                else:
                    self.scalars[name][0].append(number)
                    self.scalars[name][1].append(value)
            earlier, self.lasts[phase], latest[phase] = self.lasts.get(phase), number, live.copy()
            if self._is_on_stride(number) or not self.repeatable:
                self._keep(number, live)
            if earlier in self.kept and not self._is_on_stride(earlier):
                self._drop(earlier)
            self._thin()
        for phase, then in latest.items():
            if all(last_use[_memory_of(value)] <= self.lasts[phase] for _, value in then.values()):
                self._keep(self.lasts[phase], then)
        self._thin()
        return {*self.lasts.values()} - self.kept.keys()

    def _is_on_stride(self, number: int) -> bool:
        return self.occurrences[number] % self.stride == 0

    def _noting_result(self, steps: Steps) -> Steps:
        self.result = yield from steps

    def _fetch(self, steps: Steps, wanted: set[int]) -> None:
        live: Live = {}
        for number, step in zip(range(max(wanted) + 1), steps, strict=False):
            _follow(live, step, number)
            if number in wanted:
                self._keep(number, live)
        self._thin()

    def _note_fields(self, step: Step, number: int) -> None:
        for name in step.fields:
            if name in RESERVED:
                raise ValueError(
                    f"a field cannot be called {name!r}, which a trace uses: rename it"
                )
            self.first_yielded.setdefault(name, number)
            self.scalars.setdefault(name, ([], []))

    def _keep(self, number: int, live: Live) -> None:
        if number in self.kept:
            return
        self.kept[number] = {}
        for name, (yielded, value) in live.items():
            if (name, yielded) not in self.copies:
                self.copies[name, yielded] = Copy(value)
                self.size += self.copies[name, yielded].size
            self.kept[number][name, yielded] = self.copies[name, yielded]
            self.copies[name, yielded].users += 1

    def _thin(self) -> None:
        """Double the stride until the arrays fit, or only each phase's ends are left."""
        while self.size > self.budget and self.stride < len(self.headers):
            self.stride *= 2
            for number in self.kept.keys() - self.lasts.values():
                if not self._is_on_stride(number):
                    self._drop(number)

    def _drop(self, number: int) -> None:
        for key, copy in self.kept.pop(number).items():
            copy.users -= 1
            if not copy.users:
                self.size -= self.copies.pop(key).size


def _follow(live: Live, step: Step, number: int) -> None:
    for name, value in step.fields.items():
        if isinstance(value, SCALARS) or callable(value):
            live.pop(name, None)
        else:
            live[name] = (number, value)


def _memory_of(value: Any) -> int:
    """An identity that an array shares with its views."""
    base = value.base if isinstance(value, np.ndarray) else None
    return id(value if base is None else base)
