"""A finished run, and its steps as they were recorded."""

import operator
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from reference_impl.inputs.arrays import data_of
from reference_impl.inputs.names import Names
from reference_impl.trace.definitions import Definition
from reference_impl.trace.recording import Recording
from reference_impl.trace.source import Excerpt, excerpts, helpers_of
from reference_impl.trace.step import Step, no_such_field
from reference_impl.trace.summary import summarize


class RecordedStep(Step):
    """Step `number` of a run, with the whole state so far. `changed` names what it yielded."""

    def __init__(self, recording: Recording, number: int) -> None:
        header = recording.headers[number]
        super().__init__(header.phase, rule=header.rule)
        self.number, self.changed, self._recording = number, header.changed, recording
        arrays = {name: copy for (name, _), copy in recording.kept.get(number, {}).items()}
        for name, (numbers, values) in recording.scalars.items():
            if name in arrays:
                self.fields[name] = arrays[name].read()
            elif position := bisect_right(numbers, number):
                self.fields[name] = values[position - 1]

    @property
    def sources(self) -> tuple[Excerpt, ...]:
        """The running generators, outermost first, then their helpers, with lines marked."""
        header = self._recording.headers[self.number]
        return excerpts(header.site, header.ran, self._recording.log.helpers, self.rule)

    @property
    def lines(self) -> tuple[str, ...]:
        """The source lines that this step ran."""
        return tuple(part.lines[i].strip() for part in self.sources for i in part.highlighted)

    def _missing(self, name: str) -> AttributeError:
        if self._recording.first_yielded.get(name, np.inf) > self.number:
            return no_such_field(f"step {self.number} ({self.phase})", name, self.fields)
        nearest = min(self._recording.kept, key=lambda kept: abs(kept - self.number))
        return AttributeError(
            f"{name} was not kept at step {self.number}, to stay within the memory budget: "
            f"look at step {nearest} (run.kept lists them all), or raise budget_mb"
        )


class Trace:
    """Every step of a run. `run[i]` is step i, and `run.labels` is a field's final value.

    `converged` says whether it stopped of its own accord, and is None if a generator of your own
    did not say. `restarts` holds the final objective of each start that was tried. `X` and
    `arguments` are the inputs, as the algorithm received them.
    """

    def __init__(
        self,
        method: Any,
        arguments: dict[str, Any],
        given_names: Names,
        recording: Recording,
        restarts: np.ndarray,
        converged: bool | None = None,
    ) -> None:
        self.method, self.arguments, self.given_names = method, arguments, given_names
        self.converged, self.restarts, self._recording = converged, restarts, recording

    @property
    def X(self) -> Any:
        return data_of(self.arguments) if self.arguments else None

    @cached_property
    def phases(self) -> tuple[str, ...]:
        """The phase of each step."""
        return tuple(header.phase for header in self._recording.headers)

    @cached_property
    def kept(self) -> tuple[int, ...]:
        """The steps that have their arrays: all of them, unless the memory budget was reached."""
        return tuple(sorted(self._recording.kept))

    def __len__(self) -> int:
        return len(self._recording.headers)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no step {index}: this run has steps 0 to {len(self) - 1}")
        return RecordedStep(self._recording, int(index) % len(self))

    def __iter__(self) -> Iterator[RecordedStep]:
        return (self[number] for number in range(len(self)))

    @cached_property
    def _final(self) -> RecordedStep:
        return self[-1]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self._require(name)
        value = self._final.fields[name]
        return value if isinstance(value, np.ndarray) else self[-1].fields[name]

    def _require(self, name: str) -> None:
        if name not in self._recording.first_yielded:
            raise no_such_field("this run", name, self._recording.first_yielded)

    def history(self, name: str) -> Any:
        """A field's value at each step that has it: an array, or a list if their shapes differ."""
        self._require(name)
        values = [step.fields[name] for step in self if name in step.fields]
        alike = all(isinstance(value, np.ndarray | np.generic | float | int) for value in values)
        return np.array(values) if alike and len({np.shape(v) for v in values}) == 1 else values

    def series(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The steps that yielded a scalar field, and the values that they gave it."""
        self._require(name)
        numbers, values = self._recording.scalars[name]
        return np.array(numbers), np.array(values)

    @cached_property
    def definitions(self) -> dict[Definition, dict[str, list[Definition]]]:
        """Every function that a step shows or leads to, with the helpers that its words name."""
        typical = {id(header): number for number, header in enumerate(self._recording.headers)}
        pending = [part.definition for number in typical.values() for part in self[number].sources]
        found = {}
        while pending:
            if (definition := pending.pop()) not in found:
                found[definition] = helpers_of(definition, self._recording.log.helpers)
                pending += [helper for named in found[definition].values() for helper in named]
        return found

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._recording.first_yielded]

    def __repr__(self) -> str:
        shape = " x ".join(str(size) for size in getattr(self.X, "shape", ()))
        ending = {True: "converged", False: "did not converge", None: "ended"}[self.converged]
        heading = f"{self.method.__name__}{shape and f' on {shape}'}: {len(self)} steps, {ending}"
        return "\n  ".join([heading, *summarize(self._final.fields, self.method.summary)])
