"""Maximal density: one bell finding its place and width, and many bells becoming clusters."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.robust import mde, mde_clustering
from reference_impl.algorithms.robust.ellipsoids import chi2_quantile
from reference_impl.algorithms.robust.weighing import distances_to
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.labels import Room, draw_badges
from reference_impl.views.places import locate
from reference_impl.views.plane import CENTER, WAS
from reference_impl.views.robust.marks import (
    BEFORE,
    ESTIMATE,
    FIT,
    KEPT,
    LEFT_OUT,
    WEIGHED,
    mark,
    outline,
    weighed_points,
)
from reference_impl.views.style import ALERT, FAINT, INK, Look, add_key, color, log_scale
from reference_impl.views.turns import Choose, Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import change, count, listed, num, place

END: Look = {"marker": "D", "ls": "", "ms": 5, "color": INK, "mew": 0}
PILE = 15  # ends that are fewer points apart than this, on the page, are counted together


class BellView(View):
    @cached_property
    def reach(self) -> float:
        """The radius, in units of σ, that holds 97.5% of a Gaussian."""
        return float(np.sqrt(chi2_quantile(self.run.X.shape[1])))


class MdeView(BellView):
    methods = (mde,)
    shows = "The points by weight around the centre, beside the scale and the objective G"

    @cached_property
    def curves(self) -> tuple[Curve, Curve]:
        return Curve(self.run, "scale"), Curve(self.run)

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(2), Panel(1), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        centers = np.vstack(self.versions("center"))
        if self.plane.d == 1:
            room = self.reach * self.run.scale
            self.plane.setup(axes[0], np.vstack([centers - room, centers + room]))
            axes[0].set(ylim=(-0.06, 1.1), yticks=[0, 0.5, 1], ylabel="weight w")
        else:
            self.plane.setup(axes[0], centers)
        self.curves[0].marks = {}
        self.curves[0].setup(axes[1], "σ", "The scale")
        self.curves[1].setup(axes[2], "G", "The objective")
        line, point = f"{self.reach:.2f}σ from it", {"pale: low weight": WEIGHED}
        if self.plane.d == 1:
            line, point = "bell", {"a point, at its weight": KEPT}
        add_key(axes[0], {"centre": ESTIMATE, line: FIT, "before": BEFORE, **point})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, before = axes[0], None if step.phase == "reweigh" else self.previous(step)
        (self._from_the_side if self.plane.d == 1 else self._from_above)(ax, step, before)
        mark(self.plane, ax, step.center, {**ESTIMATE, "ms": 12, "gid": "centre"})
        titles = {
            "start": "Start: a place and a width",
            "reweigh": "Reweigh: by a bell curve",
            "move": "Move: to the weighted mean",
            "rescale": "Rescale: to the weighted spread",
        }
        ax.set_title(titles[step.phase])
        for curve, panel in zip(self.curves, axes[1:], strict=True):
            curve.draw(panel, step.number)

    def _from_above(self, ax: Axes, step: RecordedStep, before: RecordedStep | None) -> None:
        weighed_points(self.plane, ax, step.get("weights"))
        for bell, look, gid in (before, BEFORE, None), (step, FIT, "bell"):
            if bell:
                style = {**outline(look), "gid": gid}
                self.plane.circle(ax, bell.center, self.reach * bell.scale, **style)
        self.plane.trails(ax, self.versions("center", step))

    def _from_the_side(self, ax: Axes, step: RecordedStep, before: RecordedStep | None) -> None:
        """One column leaves room for the bell itself, with each point lifted to its weight."""
        for bell, look, gid in (before, BEFORE, None), (step, FIT, "bell"):
            if bell:
                t = np.linspace(-5, 5, 121)
                ax.plot(bell.center[0] + bell.scale * t, np.exp(-(t**2) / 2), gid=gid, **look)
        x = self.run.X[self.plane.shown, 0]
        w = step.get("weights", np.zeros(len(self.run.X)))[self.plane.shown]
        ax.plot(np.repeat(x, 3), np.outer(w, [0, 1, np.nan]).ravel(), color=FAINT, zorder=1)
        ax.plot(x, w, **KEPT, ms=self.plane.size)
        locate(ax, np.column_stack([x, w]), self.plane.shown)

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase != "rescale" or abs(step.scale / before.scale - 1) < 0.02:
            return None
        variance = step.scale**2 / 2
        reason = (
            f"The new σ² is twice the weighted variance: 2 × {num(variance)} = "
            f"{num(step.scale**2)}, against the old {num(before.scale**2)}."
        )
        return Choose(
            question=f"σ is {num(before.scale)}. About the new centre, the points' weighted "
            f"variance in each column averages {num(variance)}. What will the bell do?",
            options={"Widen": "", "Narrow": ""},
            right="Widen" if step.scale > before.scale else "Narrow",
            why=reason,
        )

    def caption(self, step: RecordedStep) -> str:
        where = f" at {place(step.center)}" if self.plane.is_exact else ""
        if not (before := self.previous(step)):
            return f"The bell starts{where} with σ = {num(step.scale)}. Both will be learned."
        if step.phase == "move":
            moved = num(float(np.linalg.norm(step.center - before.center)), 2)
            return f"The centre moves by {moved} towards the denser side: the weighted mean{where}."
        if step.phase == "rescale":
            if step.scale == before.scale:
                return f"The weighted spread gives the same σ again, {num(step.scale)}."
            seen = "less" if step.scale < before.scale else "more"
            return (
                f"The weighted points are {seen} spread out than a Gaussian of this σ would look "
                f"under the same bell, so σ {change(before.scale, step.scale, 3)}."
            )
        old = before.get("objective")
        G = f"= {num(step.objective, 4)}" if old is None else change(old, step.objective)
        return (
            f"A point σ = {num(step.scale)} away weighs 0.61, and one twice as far 0.14. The "
            f"{len(self.run.X):,} weights add up to {num(step.weights.sum())}, and G {G}."
        )

    def ending(self) -> str:
        if np.isfinite(self.run[-1].get("log_density", 0)):
            near = distances_to(self.run.X, self.run.center) <= self.reach * self.run.scale
            return (
                f"Centre and scale have both settled, with {near.sum():,} of the {len(near):,} "
                f"points within {self.reach:.2f}σ, so the run has converged."
            )
        return "The run has settled on too little weight, or on one place: this is no cluster."


class MdeClusteringView(BellView):
    methods = (mde_clustering,)
    shows = "Where runs from many starts end, beside the scale and density of each end"

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        usable = np.isfinite(self.run.log_densities)
        scales, densities = self.run.end_scales[usable], self.run.log_densities[usable]
        if usable.any():  # from σ = 0, so that runs which end alike are not spread over the panel
            room = max(0.2 * np.ptp(densities), 0.5)
            axes[1].set_ylim(densities.min() - room, densities.max() + room)
            axes[1].set_xlim(0, 1.25 * scales.max())
            if scales.max() > 20 * scales.min():
                axes[1].set_xlim(scales.min() / 3, 3 * scales.max())
                log_scale(axes[1], "x")
        axes[1].set(xlabel="scale σ", ylabel="log density", title="How the runs end")
        add_key(axes[0], {"start": WAS, "end": END, "discarded": LEFT_OUT, "cluster": CENTER})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        plane.points(ax, step.get("labels"), **({} if "labels" in step.fields else {"alpha": 0.5}))
        ax.set_title(f"{step.phase.capitalize()}: {count(len(step.starts), 'run')}")
        if step.phase in ("start", "climb"):
            mark(plane, ax, step.starts, {**WAS, "ms": 7, "zorder": 4})
        if step.phase == "start":
            return
        usable = np.isfinite(step.log_densities)
        waiting = step.get("waiting", np.ones_like(usable))
        if step.phase == "climb":
            plane.segments(
                ax, plane.project(step.starts), plane.project(step.ends), colors=ALERT, lw=0.8
            )
        if step.phase == "discard":
            mark(plane, ax, step.ends[~usable], LEFT_OUT)
        mark(plane, ax, step.ends[waiting], END)
        for center, scale in zip(step.ends[waiting], step.end_scales[waiting], strict=True):
            plane.circle(ax, center, self.reach * scale, lw=0.6, gid=None)
        for rows, shade in (usable & ~waiting, FAINT), (usable & waiting, INK):
            axes[1].plot(step.end_scales[rows], step.log_densities[rows], **{**END, "color": shade})
        self._name_ends(axes[1], step)
        if step.phase in ("keep", "label"):
            self._clusters(ax, step)

    def _name_ends(self, ax: Axes, step: RecordedStep) -> None:
        """Say how many runs lie on one another, and which clusters they have become."""
        ends = np.column_stack([step.end_scales, step.log_densities])
        ends = ends[np.isfinite(step.log_densities)]
        kept = [np.argmax(ends[:, 0] == scale) for scale in step.get("scales", [])]
        room = draw_badges(ax, ends[kept])
        places, left = room.places(ends), np.ones(len(ends), dtype=bool)
        room.take(places, 3)
        while left.any():
            pile = left & (np.linalg.norm(places - places[left][0], axis=1) < PILE)
            left &= ~pile
            room.write(count(pile.sum(), "run"), ends[pile].mean(axis=0), gap=PILE)

    def _clusters(self, ax: Axes, step: RecordedStep) -> None:
        room = Room(ax)
        room.take(room.places(self.plane.project(step.centers)), 6)
        for c, (center, scale) in enumerate(zip(step.centers, step.scales, strict=True)):
            self.plane.circle(ax, center, self.reach * scale, edgecolor=color(c), lw=2, gid=None)
            x, y = self.plane.project(center)[0]  # a disc on the centre would hide a tight cluster
            rim = min(x + self.reach * scale, ax.get_xlim()[1]), y
            room.write(str(c), rim, gap=7, size=10, weight="bold")
        ax.set_title(f"{step.phase.capitalize()}: {count(len(step.centers), 'cluster')}")

    def caption(self, step: RecordedStep) -> str:
        runs = count(len(step.starts), "run")
        if step.phase == "start":
            return (
                f"MDE finds only what is near its start, so {runs} will start from random points."
            )
        if step.phase == "climb":
            return (
                f"Each of the {runs} has learned a centre and a scale, from σ = "
                f"{num(step.end_scales.min(), 2)} to {num(step.end_scales.max(), 2)}. Runs that "
                "climb the same peak end with the same circle."
            )
        if step.phase == "discard":
            return (
                f"Of the {runs}, {np.sum(~step.waiting)} shrank onto one place or ended with a "
                f"total weight under {self.run.arguments['min_weight']:g}, which is no cluster. "
                f"That leaves {step.waiting.sum()}."
            )
        if step.phase == "keep":
            dropped = (self.previous(step) or step).waiting.sum() - step.waiting.sum() - 1
            return (
                f"The densest end left, with σ = {num(step.scales[-1])}, becomes cluster "
                f"{len(step.scales) - 1}. {count(dropped, 'other end is', 'other ends are')} "
                f"dropped for being within a circle's radius of it, leaving {step.waiting.sum()}."
            )
        if not len(step.centers):
            return f"Not one of the {runs} found a cluster, so every point is noise."
        sizes = np.bincount(step.labels + 1, minlength=len(step.centers) + 1)
        return (
            f"The points inside each circle, {self.reach:.2f}σ in radius, make clusters of "
            f"{listed(sizes[1:])}. The other {sizes[0]:,} are noise."
        )

    def ending(self) -> str:
        return "Every end has been kept or dropped, so the run is over."
