"""The picture for a learner's own generator, drawn from whichever fields it yields."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import as_numbers, centers_in, has_points, per_point
from reference_impl.views.style import blend
from reference_impl.views.view import Panel, View
from reference_impl.views.words import change, count, num


class GenericView(View):
    """Draws `labels`, `centers` or `center`, `memberships` and `weights`, and plots one number."""

    shows = "The points, marked by what the run has found so far"

    @cached_property
    def has_points(self) -> bool:
        return has_points(self.run)

    @cached_property
    def plotted(self) -> str | None:
        numeric = [name for name, value in self.run[-1].fields.items() if _is_number(value)]
        usual = [name for name in ("objective", "log_likelihood") if name in numeric]
        return next(iter(usual + numeric), None)

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.run, self.plotted or "")

    def is_clickable(self) -> bool:
        return self.has_points and super().is_clickable()

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return [Panel(1.5), Panel(1)] if self.plotted and self.has_points else [Panel()]

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        if self.has_points:
            every = [centers_in(self.run, self.run[number]) for number in self.run.kept]
            drawn = [centers for centers in every if centers is not None]
            self.plane.setup(axes[0], np.vstack(drawn) if drawn else None)
        if self.plotted:
            self.curve.setup(axes[-1], self.plotted.replace("_", " "))
        elif not self.has_points:
            axes[0].set_axis_off()

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        axes[0].set_title(f"Step {step.number}: {step.phase}")
        if self.plotted:
            self.curve.draw(axes[-1], step.number)
        if not self.has_points:
            return
        self._draw_points(axes[0], step)
        before, centers = self.previous(step), centers_in(self.run, step)
        if before and (switched := self._switched(before, step)) is not None:
            self.plane.ring(axes[0], switched)
        if centers is not None:
            old = centers_in(self.run, before) if before else None
            if old is not None and old.shape == centers.shape and not np.array_equal(old, centers):
                self.plane.moves(axes[0], old, centers)
            self.plane.centers(axes[0], centers)
        self.plane.name_points(axes[0])

    def _draw_points(self, ax: Axes, step: RecordedStep) -> None:
        n = len(self.run.X)
        labels, u, w = (per_point(step, name, n) for name in ("labels", "memberships", "weights"))
        labels = (
            None
            if labels is None or labels.ndim != 1
            else np.nan_to_num(labels, nan=-1).astype(int)
        )
        if u is None and w is None:
            self.plane.points(ax, labels)
            return
        if u is None:
            u = np.ones(n) if labels is None else labels[:, None] == np.arange(labels.max() + 1)
        w = np.ones(n) if w is None else np.nan_to_num(w).reshape(n, -1).max(axis=1)
        self.plane.shaded(ax, blend(np.nan_to_num(u).reshape(n, -1)), w / (w.max() or 1))

    def _switched(self, before: RecordedStep, step: RecordedStep) -> Array | None:
        old, new = (per_point(each, "labels", len(self.run.X)) for each in (before, step))
        return None if old is None or new is None or not old.ndim == new.ndim == 1 else old != new

    def caption(self, step: RecordedStep) -> str:
        before = self.previous(step)
        news = [self._news(name, before and before.get(name), step) for name in step.changed]
        return f"{step.phase}: {'; '.join(news) or 'nothing new was yielded'}."

    def _news(self, name: str, old: Any, step: RecordedStep) -> str:
        value = step.get(name)
        if _is_number(value):
            return (
                f"{name} {change(old, value)}" if _is_number(old) else f"{name} is {num(value, 4)}"
            )
        new, old = as_numbers(value), as_numbers(old)
        if new is None or not new.ndim:
            return f"{name} is {str(value)[:40]}"
        shape = " x ".join(map(str, new.shape))
        if not np.isfinite(new).all():
            return f"{name} is undefined or infinite in {count((~np.isfinite(new)).sum(), 'place')}"
        if self.has_points and (needed := self._misfit(name, new, step)):
            return f"{name} has shape {shape} and is not drawn, for it needs {needed}"
        if old is None or old.shape != new.shape:
            groups = count(len(np.unique(new[new >= 0])), "cluster")
            return (
                f"the points are put in {groups}"
                if name == "labels"
                else f"{name} is set ({shape})"
            )
        if np.array_equal(old, new):
            return "no point changes cluster" if name == "labels" else f"no change in {name}"
        if name == "labels":
            return f"{count(int((old != new).sum()), 'point changes', 'points change')} cluster"
        if name in ("centers", "center") and self.has_points:
            moves = np.linalg.norm((new - old).reshape(-1, self.run.X.shape[1]), axis=1)
            return f"centre {moves.argmax()} moves farthest, by {num(moves.max())}"
        return f"the largest change in {name} is {num(np.abs(new - old).max())}"

    def _misfit(self, name: str, value: Array, step: RecordedStep) -> str:
        n, d = self.run.X.shape
        if name == "labels" and value.shape != (n,):
            return f"one entry for each of the {n} points"
        if name == "memberships" and len(value) != n:
            return f"one row for each of the {n} points"
        return f"{d} columns" if name == "centers" and centers_in(self.run, step) is None else ""


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | np.number) and not isinstance(value, bool)
