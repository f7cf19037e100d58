"""A line that turns towards the widest spread, and the shadows that the points cast on it."""

from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from reference_impl.algorithms.embedding.by_hand import turn_line
from reference_impl.algorithms.embedding.power_iteration import pca
from reference_impl.inputs import Array
from reference_impl.inputs.names import column_titles
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details
from reference_impl.views.embedding.maps import ColoredView, draw_rows, page_of
from reference_impl.views.plane import Framing, Plane
from reference_impl.views.style import ALERT, FAINT, INK, MUTED
from reference_impl.views.turns import Place, Turn
from reference_impl.views.view import Panel
from reference_impl.views.words import change, num, place

MOST_BARS_NAMED = 20
SHADOW: dict = {"marker": "o", "ls": "", "color": ALERT, "mew": 0}


class LineView(ColoredView):
    """What the two views share: on one or two columns, the line is drawn among the points."""

    @cached_property
    def plane(self) -> Plane:
        return Plane(self.run.X, Framing(self.framing.axes, self.framing.names))

    @cached_property
    def mean(self) -> Array:
        return self.run.X.mean(axis=0)

    @cached_property
    def Z(self) -> Array:
        return self.run.X - self.mean

    @cached_property
    def total(self) -> float:
        return float(self.Z.var(axis=0).sum())

    @cached_property
    def reach(self) -> float:
        return float(np.linalg.norm(self.Z, axis=1).max()) or 1.0

    def share(self, variance: float) -> str:
        return f"{variance / (self.total or 1):.1%}"

    def direction(self, step: RecordedStep) -> Array:
        return step.components[-1] if step.phase == "keep" else step.direction

    def tip(self, v: Array) -> Array:
        return self.plane.project(self.mean + 0.8 * self.reach * v)[0]

    def setup_line(self, ax: Axes) -> None:
        around = 0.8 * self.reach * np.vstack([np.eye(self.plane.d), -np.eye(self.plane.d)])
        self.plane.setup(ax, self.mean + around)
        self.add_key(ax, {"a point's shadow on the line": SHADOW})

    def draw_line(self, ax: Axes, v: Array) -> None:
        plane, rows = self.plane, self.plane.shown
        shadows = plane.project(self.mean + np.outer(self.Z[rows] @ v, v))
        ends = plane.project(self.mean + np.outer([-1.05, 1.05], self.reach * v))
        plane.segments(ax, plane.xy[rows], shadows, colors=FAINT, lw=0.8, gid="drops")
        plane.points(ax, self.codes)
        ax.plot(*ends.T, color=INK, lw=1, zorder=3.5, gid="line")
        ax.plot(*shadows.T, **SHADOW, ms=0.7 * plane.size, zorder=4, gid="shadows")
        plane.name_points(ax)

    def details(self, step: RecordedStep) -> Details:
        return super().details(step) | {"score along the line": self.Z @ self.direction(step)}


class TurningView(LineView):
    methods = (turn_line,)
    shows = "The points and their shadows on a line, beside the shadows' variance at each angle"
    height = 4.2

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.setup_line(axes[0])
        axes[1].set(xlim=(-4, 184), xticks=range(0, 181, 45), ylim=(0, 1.1 * self.total or 1))
        axes[1].set(xlabel="angle of the line (°)", ylabel="variance of the shadows")

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.draw_line(axes[0], step.direction)
        axes[0].set_title(f"At {step.angle}°, the variance is {num(step.variance)}")
        so_far = [self.run.series(name)[1][: step.number + 1] for name in ("angle", "variance")]
        axes[1].plot(*so_far, color=INK, lw=1.2)
        axes[1].plot(step.angle, step.variance, **SHADOW, ms=7, gid="now")

    def caption(self, step: RecordedStep) -> str:
        lost = max(self.total - step.variance, 0)
        return (
            f"The line points along {place(step.direction.round(2))}. The shadows have a variance "
            f"of {num(step.variance)}, and the grey lines that lead to them have a mean squared "
            f"length of {num(lost)}. Together that is {num(self.total)}."
        )

    def ending(self) -> str:
        return "After half a circle, the line lies where it began."


class ComponentsView(LineView):
    methods = (pca,)
    shows = "The points along the direction that is being tried, beside that direction or variance"
    height = 4.2

    @cached_property
    def component(self) -> Array:
        """For each step, the component that it works on, from 0."""
        return np.cumsum(np.array(self.run.phases) == "start") - 1

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.run, "variance")

    @property
    def is_flat(self) -> bool:
        return self.run.X.shape[1] <= 2

    def is_clickable(self) -> bool:
        return self.is_flat

    def scene(self, step: RecordedStep) -> Hashable:
        return None if self.is_flat else int(self.component[step.number])

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.5 if self.is_flat else 2.2), Panel(1)

    def scores(self, step: RecordedStep) -> Array:
        along = self.Z @ self.direction(step)
        if self.component[step.number]:
            return np.column_stack([step.embedding[:, 0], along])
        return np.column_stack([along, np.random.default_rng(0).uniform(-1, 1, len(along))])

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        if self.is_flat:
            self.setup_line(axes[0])
            self.curve.setup(axes[1], "variance along v")
            return
        c, d = self.component[step.number], self.run.X.shape[1]
        steps = [self.run[number] for number in self.run.kept if self.component[number] == c]
        x, y = 1.08 * np.max([np.abs(self.scores(each)).max(axis=0) for each in steps], axis=0)
        x, y = x or 1, max(y, 1e-3 * x) if c else 2
        tried = f"score along v, the search for component {c + 1}"
        axes[0].set(xlim=(-x, x), ylim=(-y, y))
        if c:
            axes[0].set(xlabel="score along component 1", ylabel=tried)
            if x <= 8 * y:
                axes[0].set_aspect("equal", adjustable="datalim")
        else:
            axes[0].set(xlabel=tried, ylabel="spread out, for show", yticks=[])
        axes[1].set(xlim=(-1, 1), ylim=(d - 0.4, -0.6), xlabel="entry of v")
        axes[1].axvline(0, color=MUTED, lw=0.8)
        if d <= MOST_BARS_NAMED:
            titles = column_titles(self.framing.axes, self.run.X)
            axes[1].set_yticks(range(d), [t.removesuffix(" (standardised)")[:24] for t in titles])
        else:
            axes[1].set_ylabel("column")
        self.add_key(axes[0])

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        v, c = self.direction(step), self.component[step.number] + 1
        what = f"Component {c}" if step.phase == "keep" else f"Seeking component {c}"
        axes[0].set_title(f"{what}: {self.share(step.variance)} of the variance")
        if self.is_flat:
            self.draw_line(axes[0], v)
            x, y = self.tip(v)
            axes[0].plot(x, y, marker="D", ms=13, mfc="white", mec=INK, zorder=5, gid="tip")
            axes[0].text(x, y, "v", ha="center", va="center_baseline", zorder=6, gid="tip's name")
            self.curve.draw(axes[1], step.number)
            return
        draw_rows(axes[0], page_of(self.scores(step), self.framing.names), self.codes)
        bars = [[(0, j), (entry, j)] for j, entry in enumerate(v)]
        width = np.clip(120 / len(v), 0.5, 12)
        axes[1].add_collection(LineCollection(bars, colors=INK, lw=width, gid="v"), autolim=False)
        axes[1].set_title("The direction v")

    def caption(self, step: RecordedStep) -> str:
        c, before = self.component[step.number] + 1, self.previous(step)
        if step.phase == "start" or before is None:
            rule = ", at right angles to what has been found" if c > 1 else ""
            return (
                f"The search for component {c} starts from a guess{rule}. The variance along it is "
                f"{num(step.variance)}, out of a total of {num(self.total)}."
            )
        if step.phase == "multiply":
            rule = ", without its parts along the earlier components," if c > 1 else ""
            return (
                f"Cv{rule} is scaled to length 1 and becomes the new v. That turns v by "
                f"{num(_degrees(before.direction, step.direction), 2)}°, and the variance along it "
                f"{change(before.variance, step.variance)}."
            )
        is_flipped = step.components[-1] @ step.direction < 0
        return (
            f"We keep v as component {c}"
            + (", reversed so that its largest entry is positive" if is_flipped else "")
            + f". Its variance is {num(step.variances[-1])}, or {self.share(step.variances[-1])} "
            "of the total."
            + (f" The {c} together hold {self.share(step.variances.sum())}." if c > 1 else "")
        )

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase != "multiply" or self.plane.d != 2:
            return None
        start, answer = self.tip(before.direction), self.tip(step.direction)
        if (gap := float(np.linalg.norm(answer - start))) < 0.15 * self.reach:
            return None
        w = self.Z.T @ (self.Z @ before.direction) / len(self.Z)
        return Place(
            question=f"v is {place(before.direction)}. Drag it round the mean, to point along Cv.",
            label="v",
            start=start,
            answer=answer,
            within=min(gap / 2, 0.15 * self.reach),
            why=f"Cv = {place(w)}, which at length 1 is {place(step.direction)}.",
        )

    def ending(self) -> str:
        return "That is as many components as were asked for."


def _degrees(u: Array, v: Array) -> float:
    return float(np.degrees(2 * np.arctan2(np.linalg.norm(u - v), np.linalg.norm(u + v))))
