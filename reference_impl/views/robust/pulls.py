"""The mean and the median of a few values, and how hard each value pulls on them."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.labels import HALO
from reference_impl.views.robust.marks import ESTIMATE, KEPT, MEAN
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, Look
from reference_impl.views.view import Panel, View
from reference_impl.views.words import num

UNIT_PULL = 0.04  # of the panel's width


class MeanAndMedian(View):
    """For `like=`, on a run of one column that yields a `mean`, and then a `median`."""

    shows = "Values on a line, with their pulls on the median above and on the mean below"
    height = 3.4

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return (Panel(),)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        axes[0].axhline(0, color=FAINT, lw=2, zorder=1)
        axes[0].spines["left"].set_visible(False)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, x = axes[0], np.sort(self.run.X[:, 0])
        unit = UNIT_PULL * np.ptp(ax.get_xlim())
        self.plane.points(ax, **KEPT, ms=10, zorder=7)
        if "median" in step.fields:
            self._estimate(ax, "median", step.median, unit * np.sign(x - step.median), 1, ESTIMATE)
        self._estimate(ax, "mean", step.mean, x - step.mean, -1, MEAN | {"mfc": ALERT, "ms": 11})
        ax.set_title("Each arrow is one point's pull")

    def _estimate(
        self, ax: Axes, name: str, at: float, pulls: Array, side: int, look: Look
    ) -> None:
        """On one side of the line: a post, an arrow from it for each pull, and the estimate."""
        ax.plot([at, at], [0, 0.8 * side], color=INK, lw=1.2, gid=f"{name} post")
        ax.plot(at, 0.8 * side, **look, zorder=6, gid=name)
        words: Look = {"va": "center", "size": 13, "weight": "bold", "path_effects": HALO}
        words |= {"xytext": (13, 0), "textcoords": "offset points", "gid": f"{name} label"}
        ax.annotate(f"{name} {num(at)}", (at, 0.8 * side), **words)
        arrow = {"arrowstyle": "-|>", "color": ALERT if side < 0 else MUTED, "lw": 1.6}
        arrow |= {"shrinkA": 0, "shrinkB": 0}
        for height, pull in zip(side * np.linspace(0.2, 0.6, len(pulls)), pulls, strict=True):
            if pull:
                tail, head = (at, height), (at + pull, height)
                ax.annotate("", head, tail, arrowprops=arrow, annotation_clip=False)

    def details(self, step: RecordedStep) -> Details:
        x = self.run.X[:, 0]
        details = {"pull on the mean": x - step.mean}
        if "median" in step.fields:
            details["pull on the median"] = np.sign(x - step.median)
        return details

    def told(self, step: RecordedStep) -> str:
        x = self.run.X[:, 0]
        mean = (
            f"The mean is {num(step.mean)}, where the distances to the points on its left and on "
            f"its right each add up to {num(np.maximum(x - step.mean, 0).sum())}."
        )
        if "median" not in step.fields:
            return mean
        left, right = (np.sum(side * (x - step.median) > 0) for side in (-1, 1))
        sides = f"with {left} on its left and {right} on its right"
        return f"{mean} The median is {num(step.median)}, {sides}."
