"""The exercise in which the learner writes a whole method, as a traced generator."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from reference_impl.exercises.kinds import Code, Verdict, shown
from reference_impl.player import compare
from reference_impl.trace import Trace, traced

MOST_STEPS = 3000  # the cases are small, so a run this long will never end


@dataclass(frozen=True, kw_only=True)
class WholeAlgorithm(Code):
    """Judged by where its runs end, so that any right version passes, whatever steps it takes.

    `same` and `accepts` are given runs. `fields` are those that a run must end with. Each mistake
    is a traced generator too. On a failure the learner's run opens beside that of `answer`, in the
    picture of the method `like`.
    """

    fields: Sequence[str]
    like: Any = None

    def judge(self, answer: Any) -> Verdict:
        generator = getattr(answer, "steps", answer)
        if inspect.isgeneratorfunction(generator):
            return super().judge(traced(max_steps=MOST_STEPS)(generator))
        if callable(answer):
            return self._wrong('It never yields. Add yield Step("phase", ...) at each change.')
        return super().judge(answer)

    def _accepted(self, got: Any, expected: Any, case: dict[str, Any]) -> bool:
        return set(self.fields) <= got[-1].fields.keys() and super()._accepted(got, expected, case)

    def _alike(self, a: Any, b: Any) -> bool:
        if not (isinstance(a, Trace) and isinstance(b, Trace)):
            return a is b  # the kinds of error that they raised
        return all(shown(a[-1].get(name)) == shown(b[-1].get(name)) for name in self.fields)

    def _wrong_result(self, answer: Any, got: Any, expected: Any, case: dict[str, Any]) -> Verdict:
        if missing := [name for name in self.fields if name not in got[-1].fields]:
            return self._wrong(f"No step yields {missing[0]}. Add {missing[0]}=... to a Step.")
        verdict = self._wrong_on(
            case,
            f"your run ends with {self._ending(got)}",
            f"but ours ends with {self._ending(expected)}",
            self._advice(answer),
            "Below are both runs on this input, at the first step where they part.",
        )
        look = {"titles": ["ours", "yours"], "like": self.like, "panels": 1, "step": "difference"}
        return replace(verdict, evidence=partial(compare, expected, got, **look))

    def _ending(self, run: Trace) -> str:
        values = [f"{name} = {shown(run[-1].get(name))}" for name in self.fields]
        return ", ".join(values) + (
            "" if run.converged is None else f", and returns {run.converged}"
        )
