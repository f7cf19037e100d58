"""The contract between a method's picture and the player."""

import importlib
import pkgutil
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple

from matplotlib.axes import Axes

from reference_impl.inputs.arrays import is_precomputed
from reference_impl.trace import Trace
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details, usual_details
from reference_impl.views.plane import Framing, Plane
from reference_impl.views.style import HEIGHT
from reference_impl.views.turns import Turn


class Panel(NamedTuple):
    """One pair of axes: its share of the width, and "3d" if it has three dimensions."""

    width: float = 1.0
    projection: str | None = None


class View:
    """How one run is drawn and told. A subclass that lists `methods` is used for them.

    `setup` draws, once, all that holds still: labels, limits, keys, colour bars. `draw` then adds
    one step's marks with ordinary matplotlib calls, and may set titles; the player takes them away
    again. `draw` must not change limits, ticks or labels, and may be called for steps in any order.
    Steps that need other axes return another `scene`, and each scene gets its own `setup`.

    A mark with a `gid` glides to the mark with the same gid in the next step, if they have as many
    vertices. All else fades. `places.locate` lets the pointer find a row, as `Plane` does itself.
    """

    methods: ClassVar[Sequence[Any]] = ()
    shows = "The data at this step"  # begins the picture's alt text
    height = HEIGHT  # inches

    def __init__(self, run: Trace, framing: Framing | None = None) -> None:
        self.run = run
        self.framing = (framing or Framing()).over(run.given_names)

    @cached_property
    def plane(self) -> Plane:
        return Plane(self.run.X, self.framing, distances=is_precomputed(self.run.arguments))

    def scene(self, step: RecordedStep) -> Hashable:
        return None

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.5), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        raise NotImplementedError

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        raise NotImplementedError

    def caption(self, step: RecordedStep) -> str:
        """This step's numbers, and the reason for them."""
        raise NotImplementedError

    def details(self, step: RecordedStep) -> Details:
        """What the pointer shows of each point at this step."""
        return usual_details(self.run, step)

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        """What to ask on the picture of `before`, if performing `step` would teach something."""
        return None

    def ending(self) -> str:
        """Why a run that converged has stopped. It follows the last step's caption."""
        return "The method has nothing left to do, so the run ends."

    def unfinished(self) -> str:
        """The same, for a run that did not converge."""
        cap = self.run.arguments.get("max_iter")
        return "The run stops here without having converged" + (
            f", because it has reached max_iter = {cap}." if cap else "."
        )

    def is_clickable(self) -> bool:
        """Whether a place on the first panel is a place in the data."""
        return self.plane.is_exact

    def previous(self, step: RecordedStep) -> RecordedStep | None:
        """The step that the player shows before this one."""
        position = bisect_left(self.run.kept, step.number)
        return self.run[self.run.kept[position - 1]] if position else None

    def versions(self, field: str, step: RecordedStep | None = None) -> list[Any]:
        """Each value that an array field has taken, up to a step or over the whole run."""
        if field not in self._versions:
            self._versions[field] = []
            for kept in (self.run[number] for number in self.run.kept):
                known = self._versions[field]
                if field in kept.fields and not (known and known[-1][1] is kept.fields[field]):
                    known.append((kept.number, kept.fields[field]))
        return [value for n, value in self._versions[field] if step is None or n <= step.number]

    @cached_property
    def _versions(self) -> dict[str, list[tuple[int, Any]]]:
        return {}

    def told(self, step: RecordedStep) -> str:
        """The caption in full: with any gap before the step, and the reason for stopping."""
        parts = [self.caption(step)]
        if (before := self.previous(step)) and before.number < step.number - 1:
            parts.insert(
                0, f"(Since step {before.number}: those between were not kept, to save memory.)"
            )
        if step.number == len(self.run) - 1:
            parts.append(self._last_words())
        return " ".join(filter(None, parts))

    def _last_words(self) -> str:
        if self.run.converged is None:
            return "The generator ends here, and does not say whether it has converged."
        if not self.run.converged:
            return self.unfinished()
        is_borrowed = not isinstance(self, view_of(self.run.method) or ())
        return (
            "The generator returns True, to say that it is done." if is_borrowed else self.ending()
        )


def view_of(method: Any) -> type[View] | None:
    """The view that lists a method."""
    _import_views()
    pending = [View]
    while pending:
        view = pending.pop()
        if method in vars(view).get("methods", ()):
            return view
        pending += view.__subclasses__()
    return None


@cache
def _import_views() -> None:
    package = importlib.import_module(__package__)
    for module in pkgutil.walk_packages(package.__path__, f"{__package__}."):
        importlib.import_module(module.name)
