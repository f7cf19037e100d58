"""Mini-batch k-means: the batch among all the points, beside the shrinking moves."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.kmeans.minibatch import PATIENCE, minibatch_kmeans
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.kmeans.starts import draw_start, start_caption
from reference_impl.views.plane import CENTER, WAS
from reference_impl.views.style import FAINT, add_key, color
from reference_impl.views.view import View
from reference_impl.views.words import count, listed, num


class MiniBatchView(View):
    methods = (minibatch_kmeans,)
    shows = "The current batch and the centres, beside the size of each move"

    @cached_property
    def curve(self) -> Curve:
        updates = [self.run[n] for n in self.run.kept if self.run.phases[n] == "update"]
        series = [step.number for step in updates], [self._moves(step).max() for step in updates]
        return Curve(self.run, series=series)

    def _moves(self, step: RecordedStep) -> np.ndarray:
        return np.linalg.norm(step.centers - (self.previous(step) or step).centers, axis=1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0], np.vstack(self.versions("centers")))
        self.curve.setup(axes[1], "distance moved", "The longest move of a centre")
        batch, rest = ({"marker": "o", "color": ink} for ink in (color(0), FAINT))
        key = {"centre": CENTER, "where it was": WAS, "in this batch": batch, "the rest": rest}
        add_key(axes[0], key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        self.curve.draw(axes[1], step.number)
        if step.phase == "start":
            draw_start(self, ax, step)
            return
        plane.cells(ax, step.centers)
        if step.phase == "assign":
            plane.points(ax, step.labels)
            ax.set_title("Assign: one pass over all the points")
        else:
            labels = np.zeros(len(self.run.X), dtype=int)
            labels[step.batch] = step.batch_labels
            plane.points(ax, color=FAINT, zorder=2)
            plane.points(ax, labels, step.batch, ms=plane.size * 1.6)
            event = "drawn and assigned" if step.phase == "batch" else "the centres move"
            ax.set_title(f"Batch {self._batches(step)}: {event}")
        path = self.versions("centers", step)
        plane.trails(ax, [centers for centers in path if len(centers) == len(step.centers)])
        if step.phase == "update":
            plane.moves(ax, (self.previous(step) or step).centers, step.centers)
        plane.centers(ax, step.centers)

    def _batches(self, step: RecordedStep) -> int:
        return self.run.phases[: step.number + 1].count("batch")

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "start":
            return start_caption(self, step)
        if step.phase == "assign":
            return (
                f"One full pass assigns all {len(self.run.X):,} points to the final centres, "
                f"which gives J = {num(step.objective, 4)}."
            )
        given = np.bincount(step.batch_labels, minlength=len(step.centers))
        if step.phase == "batch":
            return (
                f"Batch {self._batches(step)} draws {count(len(step.batch), 'point')} at random, "
                f"and only these are assigned. The centres get {listed(given)} of them."
            )
        c = (self._moves(step) + (given > 0)).argmax()
        return (
            f"This batch brought {given[c]} of the {count(step.counts[c], 'point')} that centre "
            f"{c} has ever been given, so it goes {given[c]}/{step.counts[c]} of the way to the "
            f"newcomers' mean: a move of {num(self._moves(step)[c])}, the longest this time."
        )

    def ending(self) -> str:
        return (
            f"The run stopped because the last {PATIENCE} batches together moved no centre by as "
            f"much as {self.run.arguments['tol']:g} of the data's spread."
        )
