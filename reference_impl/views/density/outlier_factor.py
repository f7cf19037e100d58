"""The local outlier factor: a point's neighbours on the map, beside its spacing and its score."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator

from reference_impl.algorithms.density.outlier_factor import local_outlier_factor, neighbors_of
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.density.marks import disc, metric_of, name_points
from reference_impl.views.details import Details
from reference_impl.views.labels import room_among
from reference_impl.views.places import locate
from reference_impl.views.plane import RING
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, add_key, color, log_scale
from reference_impl.views.turns import Number, Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import count, listed, num, sentence

MOST_WORKED = 4  # neighbours whose numbers are written out
HIGH = 1.5  # the score from which a point is circled, as scikit-learn flags it
CIRCLE: dict[str, Any] = {"marker": "o", "mfc": "none", "mec": color(0), "ms": 11}
CURRENT: dict[str, Any] = {"marker": "o", "ls": "", "color": ALERT, "zorder": 5}


class OutlierFactorView(View):
    methods = (local_outlier_factor,)
    shows = "Points circled by their outlier factors, beside each one's spacing and score"
    height = 4.0

    @property
    def shelf(self) -> float:
        """The height at which points wait for their scores."""
        scores = self.run.scores
        return scores.min() / max(scores.max() / scores.min(), 2) ** 0.2

    def neighbors(self, i: int) -> tuple[Array, Array]:
        return neighbors_of(self.run.X, i, self.run.core_distances, metric_of(self))

    def scene(self, step: RecordedStep) -> Hashable:
        return step.phase

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(2.2 if self.plane.d == 1 else 1.4), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        ax, spacings, top = axes[1], self.run.spacings, max(self.run.highest, 2)
        ax.set(xlabel="spacing s", ylabel="outlier factor")
        limits = {
            "x": (spacings.min() / 1.6, spacings.max() * 1.6),
            "y": (self.shelf / (top / self.shelf) ** 0.1, top * (top / self.shelf) ** 0.1),
        }
        for which, (low, high) in limits.items():
            log_scale(ax, which)
            ax.set(**{f"{which}lim": (low, high)})
            ticks = (1, 2, 5) if high < 100 * low else (1, 3) if high < 1000 * low else (1,)
            getattr(ax, f"{which}axis").set_major_locator(LogLocator(subs=ticks))
        ax.axhline(1, color=MUTED, ls="--", lw=1)
        key: dict[str, dict[str, Any]] = {}
        if step.phase != "measure":
            key["the highest score" if step.phase == "rank" else "this point"] = CURRENT
            key["its neighbours"] = RING
        if step.phase in ("score", "rank") and self.run.highest > HIGH:
            key[f"over {HIGH}: area shows the score"] = CIRCLE
        if step.phase in ("spacing", "score"):
            edge = (self.shelf * self.run.scores.min()) ** 0.5
            ax.axhspan(limits["y"][0], edge, color=FAINT, lw=0, zorder=0.5)
            ax.text(0.98, 0.015, "no score yet", transform=ax.transAxes, ha="right", size=9)
        add_key(axes[0], key | {"as roomy as its neighbours": {"ls": "--", "color": MUTED}})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        plane.points(ax, ms=0.8 * plane.size)
        high = plane.drawn(step.scores > HIGH)
        areas = 500 * step.scores[high] / max(self.run.highest, 4)
        x, y = plane.xy[high].T
        ax.scatter(x, y, areas, "none", edgecolors=color(0), lw=1.1, zorder=3.5)
        symbol, values = {
            "measure": ("κ", step.core_distances),
            "spacing": ("s", step.spacings),
        }.get(step.phase, ("the score", step.scores))
        is_noted = step.phase == "measure" and len(values) <= 12
        notes = np.array([num(kappa) for kappa in values]) if is_noted else None
        name_points(ax, plane, np.zeros((0, 2), dtype=int), notes)
        if step.phase == "measure":
            ax.set_title("Each point's core distance κ" if is_noted else "The points")
            return
        i = int(step.scores.argmax()) if step.phase == "rank" else step.point
        near = self.neighbors(i)[0]
        disc(self, ax, i, step.core_distances[i], gid="core distance")
        plane.segments(ax, plane.xy[i], plane.xy[plane.drawn(near)], colors=ALERT, lw=0.7)
        plane.ring(ax, near)
        ax.plot(*plane.xy[i], **CURRENT, ms=plane.size + 1)
        ax.set_title(sentence(f"{plane.name(i)}: {symbol} is {num(values[i])}"))
        self._scores(axes[1], step, i, near)

    def _scores(self, ax: Axes, step: RecordedStep, i: int, near: Array) -> None:
        plane, has_score = self.plane, ~np.isnan(step.scores)
        xy = np.column_stack([step.spacings, np.where(has_score, step.scores, self.shelf)])
        rows = plane.drawn(~np.isnan(step.spacings))
        locate(ax, xy[rows], rows)
        ax.plot(*xy[rows[~has_score[rows]]].T, "|", color=MUTED, ms=9)
        ax.plot(*xy[rows[has_score[rows]]].T, "o", color=MUTED, mew=0, ms=0.8 * plane.size)
        ax.plot(*xy[np.intersect1d(near, rows)].T, **RING, ms=plane.size + 3)
        ax.plot(*xy[i], **CURRENT, ms=plane.size + 1)
        if plane.names is not None and len(xy) <= 12:
            room = room_among(ax, xy[rows], plane.size / 2)
            for row in rows:
                room.write(plane.name(row), xy[row], 9, (0, 1), color=INK)

    def details(self, step: RecordedStep) -> Details:
        return {
            "core distance κ": step.core_distances,
            "spacing s": step.spacings,
            "outlier factor": step.scores,
        }

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        """Work out a spacing or a score, if the neighbours are few."""
        if step.phase not in ("spacing", "score") or len(step.neighbors) > MOST_WORKED:
            return None
        i, name, (near, d) = step.point, self.plane.name, self.neighbors(step.point)
        if step.phase == "spacing":
            facts = [
                f"{name(j)} ({num(gap)} away, κ = {num(step.core_distances[j])})"
                for j, gap in zip(near, d, strict=True)
            ]
            question = f"The neighbours of {name(i)} are {listed(facts)}. What is its spacing?"
            answer, why = step.spacings[i], "Each neighbour gives the larger of its two numbers."
        else:
            facts = [f"{name(j)} (s = {num(step.spacings[j])})" for j in near]
            question = sentence(
                f"{name(i)} has s = {num(step.spacings[i])}, and its neighbours are "
                f"{listed(facts)}. What is its outlier factor?"
            )
            answer, why = step.scores[i], "Divide its spacing by each of theirs, then average."
        return Number(question=question, answer=answer, within=0.01 * answer, about=[i], why=why)

    def caption(self, step: RecordedStep) -> str:
        kappa, s, name = step.core_distances, step.spacings, self.plane.name
        if step.phase == "measure":
            return (
                f"Each point finds its {count(self.run.arguments['n_neighbors'], 'neighbour')}, "
                "and any that tie for the last place. The distance to the farthest is its κ, "
                f"which runs from {num(kappa.min())} to {num(kappa.max())}."
            )
        if step.phase == "rank":
            i, far = int(step.scores.argmax()), int(s.argmax())
            own = sentence(f"{name(i)} has the highest score, {num(step.highest)}")
            if s[i] == s[far]:
                return f"{own}, and also the widest spacing, {num(s[i])}."
            return (
                f"{own}, with a spacing of {num(s[i])}. The widest spacing is {num(s[far])}, at "
                f"{name(far)}, which scores {num(step.scores[far])}."
            )
        i, (near, d) = step.point, self.neighbors(step.point)
        if step.phase == "spacing":
            offers = self._told(np.maximum(kappa[near], d))
            return (
                f"Each neighbour of {name(i)} gives its distance, or its own κ if that is larger. "
                f"These {offers}. Their mean is the spacing, {num(s[i])}."
            )
        return sentence(
            f"{name(i)} has a spacing of {num(s[i])}, and those of its neighbours "
            f"{self._told(s[near])}. Its own divided by theirs averages {num(step.scores[i])}."
        )

    def _told(self, values: Array) -> str:
        if len(values) <= MOST_WORKED:
            return f"come to {listed(map(num, values))}"
        return f"run from {num(values.min())} to {num(values.max())}"

    def ending(self) -> str:
        over = (self.run.scores > HIGH).sum()
        return f"In all, {count(over, 'point scores', 'points score')} over {HIGH}."
