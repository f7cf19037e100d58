"""The kinds of exercise, and how each judges an answer. `whole_algorithm.py` has one more."""

import inspect
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reference_impl.exercises.functions import (
    blame,
    call_on_copy,
    outcome,
    plain_source,
    statements,
)
from reference_impl.exercises.matching import close

# What comparing an answer of quite the wrong kind may raise.
MISFITS = (TypeError, ValueError, IndexError, KeyError, AttributeError)
DRAWN_SIZES = 4 * [*range(3, 13)]
FEWEST_LETTERS = 40  # in a written answer: one short sentence


@dataclass(frozen=True)
class Verdict:
    """What `check` found. It is true if the answer passed.

    A written answer never passes, as no program has read it. It is `self_marked` instead.
    """

    text: str
    attempted: bool = True
    passed: bool = False
    self_marked: bool = False
    evidence: Callable[[], Any] | None = None  # makes something to show under the text

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.text

    def _ipython_display_(self) -> None:
        """Show nothing, since `check` has printed it."""


@dataclass(frozen=True)
class Mistake:
    """A usual wrong answer (a value, or a function), and what to say to whoever gives it."""

    answer: Any
    advice: str


@dataclass(frozen=True, kw_only=True)
class Exercise:
    name: str  # the lesson's number and a word: "02-assign"
    answer: Any
    hints: Sequence[str]
    explanation: str  # Markdown
    mistakes: Sequence[Mistake] = ()

    def judge(self, answer: Any) -> Verdict:
        raise NotImplementedError

    def explained(self) -> str:
        return inspect.cleandoc(self.explanation)

    def _untouched(self) -> Verdict:
        return Verdict(f'{self.name}: not attempted yet. For help, run hint("{self.name}").', False)

    def _right(self, remark: str = "") -> Verdict:
        why = f'solution("{self.name}") explains our answer.'
        return Verdict(f"✓ {self.name}: correct{remark}. {why}", passed=True)

    def _wrong(self, *lines: str) -> Verdict:
        return Verdict("\n  ".join([f"✗ {self.name}: not yet.", *filter(None, lines)]))


@dataclass(frozen=True, kw_only=True)
class ByHand(Exercise):
    """The answer is a value: a number, a word, a list, or a dict of named parts.

    It is left as `...` until attempted. A failure names the wrong parts, and keeps the answer back.
    """

    atol: float = 0.006  # two decimal places are enough
    same: Callable[[Any, Any], bool] | None = None  # in place of `close`

    def judge(self, answer: Any) -> Verdict:
        if all(_blanks(answer)):
            return self._untouched()
        if self._same(answer, self.answer):
            return self._right()
        usual = [m.advice for m in self.mistakes if self._shows(answer, m.answer)]
        if isinstance(self.answer, Mapping) and isinstance(answer, Mapping):
            remarks = [self._about(part, answer.get(part, ...)) for part in self.answer]
        else:
            remarks = [f"{shown(answer)} is not right."]
        return self._wrong(*remarks, *(usual or [f'For help, run hint("{self.name}").']))

    def _about(self, part: str, value: Any) -> str:
        if any(_blanks(value)):
            return f"{part} is still to be filled in."
        is_right = self._same({**self.answer, part: value}, self.answer)
        return f"{part} is right." if is_right else f"{part} is not {shown(value)}."

    def _shows(self, answer: Any, mistake: Any) -> bool:
        """A mistake in a dict of parts need list only the parts that give it away."""
        if isinstance(mistake, Mapping) and isinstance(answer, Mapping):
            given = {part: answer.get(part) for part in mistake}
            return self._same({**self.answer, **given}, {**self.answer, **mistake})
        return self._same(answer, mistake)

    def _same(self, got: Any, expected: Any) -> bool:
        try:
            return bool(self.same(got, expected) if self.same else close(got, expected, self.atol))
        except MISFITS:
            return False


@dataclass(frozen=True, kw_only=True)
class Code(Exercise):
    """The answer is a function. It is tried on many cases, the one with the fewest numbers first.

    `cases` gives the chosen ones, each a dict of arguments. `drawn(rng, n)` gives a tuple of random
    arguments for about n points, for the wrong answers that nobody foresaw: see `untidy.py`.

    `same(got, expected)` compares results. Where many results are right, `accepts(got, **case)`
    judges one instead. `across_calls(function)` names a fault that no single result shows, or
    returns "". `starter` is the faulty function that the learner is given to mend.
    """

    cases: Callable[[], Iterable[dict[str, Any]]]
    drawn: Callable[[np.random.Generator, int], tuple] | None = None
    same: Callable[[Any, Any], bool] = close
    accepts: Callable[..., bool] | None = None
    across_calls: Callable[[Callable], str] | None = None
    starter: Callable | None = None

    @cached_property
    def all_cases(self) -> list[dict[str, Any]]:
        cases, rng = list(self.cases()), np.random.default_rng(0)
        if self.drawn:
            cases += [dict(zip(cases[0], self.drawn(rng, n), strict=True)) for n in DRAWN_SIZES]
        return sorted(cases, key=lambda case: sum(getattr(v, "size", 1) for v in case.values()))

    def judge(self, answer: Any) -> Verdict:
        if answer is None or answer is ...:
            return self._untouched()
        if not callable(answer):
            return self._wrong("Pass the function itself, without calling it.")
        if self.starter and statements(answer) == statements(self.starter):
            return self._untouched()
        for case in self.all_cases:
            try:
                got, untouched_inputs = call_on_copy(answer, case)
            except NotImplementedError as error:
                return self._unwritten(error, answer)
            except Exception as error:
                return self._wrong_on(case, *blame(error, answer), self._advice(answer))
            expected = call_on_copy(self.answer, case)[0]
            if not self._accepted(got, expected, case):
                return self._wrong_result(answer, got, expected, case)
            if not untouched_inputs:
                return self._wrong_on(case, "it changes what it was given. Work on a .copy().")
        if self.across_calls and (fault := self.across_calls(answer)):
            return self._wrong(fault)
        return self._right(f" on all {len(self.all_cases)} inputs")

    def _unwritten(self, error: NotImplementedError, answer: Callable) -> Verdict:
        """Not attempted, unless it is an earlier exercise's function that is still to write."""
        where = traceback.extract_tb(error.__traceback__)[-1].name
        if where == getattr(answer, "__name__", where):
            return self._untouched()
        return self._wrong(f"It calls {where}, which is not written yet. Do that one first.")

    def _wrong_result(self, answer: Any, got: Any, expected: Any, case: dict[str, Any]) -> Verdict:
        results = f"it returned {shown(got)}", f"but we expected {shown(expected)}"
        reason = self._unseen_fault(got, expected, case) or self._advice(answer)
        return self._wrong_on(case, *results, reason)

    def _wrong_on(self, case: dict[str, Any], *lines: str) -> Verdict:
        inputs = (f"  {name} = {shown(value)}" for name, value in case.items())
        return self._wrong("With", *inputs, *lines)

    def _unseen_fault(self, got: Any, expected: Any, case: dict[str, Any]) -> str:
        """Why a result fails, where setting it beside ours would not make that plain."""
        if got is None:
            return "Does it end with `return`?"
        if (whole := _as_integers(got)) is not None and self._accepted(whole, expected, case):
            return (
                "The values are right, but they are floats, which cannot index an array. "
                "Make them integers, with dtype=int or .astype(int)."
            )
        if shown(got) == shown(expected):
            return "The two differ in digits or entries that are not shown here."
        return ""

    def _accepted(self, got: Any, expected: Any, case: dict[str, Any]) -> bool:
        try:
            return bool(self.accepts(got, **case) if self.accepts else self.same(got, expected))
        except MISFITS:
            return False

    def _advice(self, answer: Callable) -> str:
        """The advice for the first usual mistake that behaves like the answer on every case."""
        suspects = list(self.mistakes)
        for case in self.all_cases:
            got = outcome(answer, case)
            suspects = [m for m in suspects if self._alike(got, outcome(m.answer, case))]
            if not suspects:
                return f'For help, run hint("{self.name}").'
        return suspects[0].advice

    def _alike(self, a: Any, b: Any) -> bool:
        try:
            return shown(a) == shown(b) or bool(self.same(a, b))
        except MISFITS:
            return False

    def explained(self) -> str:
        return f"```python\n{plain_source(self.answer)}```\n\n{super().explained()}"


@dataclass(frozen=True, kw_only=True)
class Judgement(Exercise):
    """The answer is a few sentences. No program can mark it, so it is held against `points`."""

    points: Sequence[str]  # questions to ask of one's own answer
    explanation: str = ""

    def judge(self, answer: Any) -> Verdict:
        letters = sum(map(str.isalpha, str(answer)))
        if all(_blanks(answer)) or (isinstance(answer, str) and not letters):
            return self._untouched()
        if not isinstance(answer, str) or letters < FEWEST_LETTERS:
            return self._wrong("Give your reasons in a few sentences, between the quotation marks.")
        lines = [f"{self.name}: this one is yours to mark. Does your answer say"]
        lines += [f"  - {point}" for point in self.points]
        lines += [f'For a model answer, run solution("{self.name}").']
        return Verdict("\n".join(lines), self_marked=True)

    def explained(self) -> str:
        return f"**A model answer.** {inspect.cleandoc(self.answer)}\n\n{super().explained()}"


def shown(value: Any, depth: int = 4) -> str:
    """A value as a learner would type it, cut short if it is long or deep."""
    if isinstance(value, np.ndarray | np.number | float):
        array = np.asarray(value)
        text = np.array2string(
            array, precision=4, separator=", ", threshold=100, suppress_small=False
        )
        return " ".join(text.split()) + (f" (shape {array.shape})" if array.ndim > 1 else "")
    if isinstance(value, tuple | list):
        first = [shown(part, depth - 1) for part in value[: 20 if depth else 0]]
        parts = ", ".join(first + ["..."] * (len(first) < len(value)))
        return f"({parts})" if isinstance(value, tuple) else f"[{parts}]"
    return "..." if value is ... else getattr(value, "__name__", None) or repr(value)


def _blanks(answer: Any) -> list[bool]:
    """For each part of an answer, whether it is still to be filled in."""
    if isinstance(answer, Mapping | list | tuple) and len(answer):
        parts = answer.values() if isinstance(answer, Mapping) else answer
        return [blank for part in parts for blank in _blanks(part)]
    return [answer is None or answer is ...]


def _as_integers(value: Any) -> np.ndarray | None:
    """Floats that are all whole numbers, as integers. Anything else gives None."""
    try:
        array = np.asarray(value)
    except MISFITS:
        return None
    is_whole = array.dtype.kind == "f" and np.all((array == array.round()) & (abs(array) < 1e15))
    return array.astype(int) if is_whole else None
