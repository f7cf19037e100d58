"""What one more centre would save of robust fuzzy c-means' objective, wherever it is put."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.fuzzy.maps import paint, places_on
from reference_impl.views.fuzzy.stills import PLACE
from reference_impl.views.labels import SMALL_DISC, draw_badges
from reference_impl.views.places import locate, ranks
from reference_impl.views.plane import CENTER, WAS
from reference_impl.views.style import ALERT, HEAT, INK, TALL, add_key, blend, color
from reference_impl.views.view import View
from reference_impl.views.words import count, num, place

BEST: dict[str, Any] = PLACE | {"ms": 15}
TALLEST = 10  # halvings: the second panel keeps one height, so that scales can be compared


def savings(X: Array, fixed: Array, places: Array, s: float) -> Array:
    """How many times s² + H halves, at m = 2, for each point (row) and new centre (column)."""
    with np.errstate(divide="ignore"):  # a point on a centre is infinitely close, so its H is 0
        before = (1 / squared_distances(X, fixed)).sum(axis=1, keepdims=True)
        after = before + 1 / squared_distances(X, places)
    return np.log2((s**2 + 1 / before) / (s**2 + 1 / after))


class Savings(View):
    """For `like=`, on a run with the arguments `held` and `s`.

    It yields one row of `centers`, then what each point has `saved`, then the `best` place.
    """

    shows = "One more centre among the points, beside what each point saves by it"
    height = TALL

    def saved_at(self, places: Array) -> Array:
        held, s = self.run.arguments["held"], self.run.arguments["s"]
        return savings(self.run.X, held, np.atleast_2d(places), s)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0], step.centers)
        axes[1].set(xlim=(-0.01 * len(self.run.X), len(self.run.X)), ylim=(0, TALLEST))
        axes[1].set(xlabel="points, from the one that saves most", ylabel="saving (halvings)")
        best = PLACE | {"ls": "--", "color": ALERT}
        add_key(axes[0], {"your centre": CENTER, "held still": WAS, "best place (last step)": best})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, side, plane = axes[0], axes[1], self.plane
        ax.plot(*plane.project(self.run.arguments["held"]).T, **WAS, zorder=5)
        draw_badges(ax, plane.project(step.centers), width=SMALL_DISC, points=plane.xy[plane.shown])
        if "saved" not in step.fields:
            plane.points(ax)
            ax.set_title("Start: one more centre")
            return
        order = np.arange(1, len(step.saved) + 1)
        side.fill_between(order, np.sort(step.saved)[::-1], color=color(0), alpha=0.6, lw=0)
        locate(side, np.column_stack([ranks(-step.saved), step.saved])[plane.shown], plane.shown)
        side.set_title(f"The area is the total: {step.saved.sum():,.0f}")
        if "best" not in step.fields:
            plane.shaded(ax, blend(np.ones((len(order), 1))), step.saved / (step.saved.max() or 1))
            ax.set_title("The stronger its colour, the more a point saves")
            return
        paint(ax, self.saved_at(places_on(ax, 2)).sum(axis=0), cmap=HEAT, alpha=0.6)
        plane.points(ax, color=INK, ms=1.6)
        ax.plot(*plane.project(step.best).T, **BEST, zorder=8, gid="best")
        side.plot(order, np.sort(self.saved_at(step.best)[:, 0])[::-1], color=ALERT, ls="--")
        ax.set_title("The stronger the blue, the better the place")

    def details(self, step: RecordedStep) -> Details:
        return {"saving": step.saved} if "saved" in step.fields else {}

    def told(self, step: RecordedStep) -> str:
        yours, s = place(step.centers[0]), num(self.run.arguments["s"])
        if "saved" not in step.fields:
            return f"Your centre is at {yours}. The others are held still, and the scale is {s}."
        if "best" not in step.fields:
            others = squared_distances(self.run.X, self.run.arguments["held"]).min(axis=1)
            served = int(np.sum(squared_distances(self.run.X, step.centers)[:, 0] < others))
            return (
                f"At the scale {s}, a centre at {yours} saves {step.saved.sum():,.0f}. It is the "
                f"nearest centre for {count(served, 'point')}, and the most that one point saves "
                f"is {step.saved.max():.1f}."
            )
        return (
            f"At the scale {s}, the best of the points' places is {place(step.best)}, which saves "
            f"{self.saved_at(step.best).sum():,.0f}. Your centre saves {step.saved.sum():,.0f}."
        )
