"""What an algorithm yields."""

import itertools
from collections.abc import Callable, Generator, Iterable
from difflib import get_close_matches
from typing import Any

from reference_impl.progress import progress


class Step:
    """One moment of a run: `yield Step("assign", labels=labels, objective=J)`.

    The phase names the kind of step. The fields are what has changed; earlier fields carry over.
    The player shows the helpers that the step called. `rule=` names the one to show instead.
    """

    def __init__(self, phase: str, /, *, rule: Callable | None = None, **fields: Any) -> None:
        self.phase = phase
        self.rule = rule
        self.fields = fields

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "fields":
            raise AttributeError(name)
        if name not in self.fields:
            raise self._missing(name)
        return self.fields[name]

    def _missing(self, name: str) -> AttributeError:
        return no_such_field(f"this {self.phase!r} step", name, self.fields)

    def get(self, name: str, default: Any = None) -> Any:
        """A field's value, or `default` if the step has no such field."""
        return self.fields.get(name, default)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.fields]

    def __repr__(self) -> str:
        return f"Step({self.phase!r}, with {', '.join(self.fields) or 'no fields'})"


Steps = Generator[Step, None, Any]


def drain(steps: Steps, expected_steps: int = 0) -> Step:
    """Run a bare generator to its end, unrecorded, and return its final state.

    With `expected_steps`, it runs under a progress bar that long.
    """
    final = Step("nothing")
    for step in progress(steps, "steps", expected_steps) if expected_steps else steps:
        final.phase = step.phase
        final.fields.update(step.fields)
    return final


def checked_steps(steps: Steps, limit: int | None) -> Steps:
    """The same steps and result, refusing what is not a `Step` and any step past the limit."""
    for number in itertools.count():
        try:
            step = next(steps)
        except StopIteration as end:
            return end.value
        if not isinstance(step, Step):
            raise ValueError(
                f"the generator yielded a {type(step).__name__}, which is not a Step: "
                'write yield Step("phase", labels=labels, ...)'
            )
        if number == limit:
            raise ValueError(
                f"the generator was stopped after {limit:,} steps, the last of phase "
                f"{step.phase!r}: check that its loop can end. If it does need more steps, write "
                f"@traced(max_steps={10 * number:_}) above it"
            )
        yield step


class MissingFieldError(AttributeError):
    """A step or a run was asked for a field that it does not have. `name` is the field."""


def no_such_field(owner: str, name: str, fields: Iterable[str]) -> AttributeError:
    fields = list(fields)
    guess = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, fields, n=1))
    message = f"{owner} has no field {name!r}. It has: {', '.join(fields)}.{guess}"
    return MissingFieldError(message, name=name)
