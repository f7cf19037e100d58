"""Trimmed k-means: the circles that hold the kept points, and the rest crossed out."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.robust import trimmed_kmeans
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details, cluster_names, usual_details
from reference_impl.views.kmeans.starts import draw_start, start_caption
from reference_impl.views.kmeans.turns import place_a_center
from reference_impl.views.plane import CENTER, RING, WAS
from reference_impl.views.robust.marks import BEFORE, left_out, outline
from reference_impl.views.robust.turns import mark_the_trimmed
from reference_impl.views.style import TALL, Look, add_key
from reference_impl.views.turns import Turn
from reference_impl.views.view import View
from reference_impl.views.words import change, count, listed, num


class TrimmedKMeansView(View):
    methods = (trimmed_kmeans,)
    shows = "The clusters with the trimmed points crossed out, beside the objective J"
    height = TALL

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.run)

    @cached_property
    def _trimmed_look(self) -> Look:
        return left_out(int(np.sum(self.run.labels < 0)))

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0], np.vstack(self.versions("centers")))
        self.curve.setup(axes[1], "J, over the kept points", "The objective")
        key = {
            "centre": CENTER,
            "where it was": WAS,
            "trimmed": self._trimmed_look,
            "the cutoff": BEFORE,
        }
        add_key(axes[0], {**key, "won back": RING})

    def _distances(self, step: RecordedStep) -> Array:
        """From each kept point to its centre."""
        kept = step.labels >= 0
        return np.linalg.norm(self.run.X[kept] - step.centers[step.labels[kept]], axis=1)

    def _won_back(self, step: RecordedStep) -> Array:
        """The rows that this trim keeps and the one before it did not."""
        trims = [n for n in self.run.kept if n < step.number and self.run.phases[n] == "trim"]
        earlier = self.run[trims[-1]] if trims else step
        return np.flatnonzero((earlier.labels < 0) & (step.labels >= 0))

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, before = axes[0], self.plane, self.previous(step)
        self.curve.draw(axes[1], step.number)
        plane.name_points(ax)
        if step.phase == "start":
            draw_start(self, ax, step)
            return
        trimmed = step.labels < 0
        plane.points(ax, step.labels, ~trimmed)
        plane.points(ax, rows=trimmed, **self._trimmed_look)
        if step.phase == "trim":
            plane.ring(ax, self._won_back(step))
            for c, center in enumerate(step.centers):
                cut = self._distances(step).max()
                plane.circle(ax, center, cut, **outline(BEFORE), gid=f"cut {c}")
        if step.phase == "update" and before:
            plane.moves(ax, before.centers, step.centers)
        plane.centers(ax, step.centers)
        titles = {
            "assign": "Assign: every point, trimmed or not",
            "trim": f"Trim: the {trimmed.sum():,} farthest" if trimmed.any() else "Trim: none",
            "update": "Update: the means of the kept points",
        }
        ax.set_title(titles[step.phase])

    def details(self, step: RecordedStep) -> Details:
        details = usual_details(self.run, step)
        if "labels" in step.fields:
            details["cluster"] = cluster_names(step.labels, "trimmed")
        return details

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if not self.plane.is_exact:
            return None
        if step.phase == "trim":
            distances = np.linalg.norm(self.run.X - step.centers[before.labels], axis=1)
            return mark_the_trimmed(self.plane, distances, step.labels >= 0)
        return place_a_center(self, step, before) if step.phase == "update" else None

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "start" or not (before := self.previous(step)):
            return start_caption(self, step)
        if step.phase == "assign":
            sizes = listed(np.bincount(step.labels, minlength=len(step.centers)))
            again = " Points that were trimmed get another chance." * ("objective" in step.fields)
            return f"Each point joins its nearest centre, which makes clusters of {sizes}.{again}"
        trimmed, old = int(np.sum(step.labels < 0)), before.get("objective")
        J = f"= {num(step.objective, 4)}" if old is None else change(old, step.objective)
        if step.phase == "trim":
            distances, back = self._distances(step), len(self._won_back(step))
            ringed = f"The rings mark {back:,} that the last round had trimmed. " * bool(back)
            return (
                f"The {len(distances):,} points within {num(distances.max())} "
                f"of a centre are kept, and {count(trimmed, 'is', 'are')} set aside. "
                f"{ringed}Over the kept points, J {J}."
            )
        moves = np.linalg.norm(step.centers - before.centers, axis=1)
        return (
            "Each centre moves to the mean of its kept points, so the crossed ones pull on none. "
            f"Centre {moves.argmax()} moves farthest, by {num(moves.max())}. J {J}."
        )

    def ending(self) -> str:
        return "The same points are kept in the same clusters, so the run has converged."
