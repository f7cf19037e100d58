"""The opening steps of any method that begins with `choose_centers`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.geometry import spread, squared_distances
from reference_impl.trace.run import RecordedStep
from reference_impl.views.style import ALERT, FAINT, INK, MUTED
from reference_impl.views.view import View
from reference_impl.views.words import count, listed, num


def kind_of_start(view: View) -> str:
    """The name of the start, "labels" or "centers". Both forms of k-means++ are one kind."""
    init = view.run.arguments.get("init", "")
    if isinstance(init, str):
        return init.removeprefix("greedy-")
    return "labels" if np.ndim(init) == 1 else "centers"


def draw_start(view: View, ax: Axes, step: RecordedStep) -> None:
    plane, k = view.plane, view.run.arguments.get("k", len(step.centers))
    if len(step.centers) < k:
        d2 = squared_distances(view.run.X, step.centers).min(axis=1)[plane.shown]
        x, y = plane.xy[plane.shown].T
        areas = 1 + 3.5 * plane.size**2 * d2 / d2.max()
        ax.scatter(x, y, s=areas, color=MUTED, alpha=0.7, lw=0, zorder=3)
        ax.set_title("Start: a point's area is its chance of being drawn")
    else:
        plane.points(ax, step.get("labels"))
        ax.set_title(f"Start: {count(k, 'centre')}")
    plane.ring(ax, step.get("candidates", []), marker="D", mec=ALERT)
    plane.centers(ax, step.centers)


class Picks:
    """The total of d² after each pick of k-means++: the sum that the chances are shares of."""

    def __init__(self, view: View) -> None:
        centers = view.run[view.run.phases.count("start") - 1].centers
        nearest = np.minimum.accumulate(squared_distances(view.run.X, centers), axis=1)
        self.totals = nearest.sum(axis=0)

    def setup(self, ax: Axes) -> None:
        ax.set(xlim=(0.4, len(self.totals) + 0.6), ylim=(0, 1.12 * self.totals[0] or 1))
        ax.set(xlabel="centres picked", ylabel="total of d²", title="The sum of squared distances")
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))

    def draw(self, ax: Axes, step: RecordedStep) -> None:
        picked = len(step.centers)
        ax.bar(np.arange(1, picked), self.totals[: picked - 1], 0.7, color=FAINT)
        bar = ax.bar(picked, self.totals[picked - 1], 0.7, color=MUTED, ec=INK)
        ax.bar_label(bar, [num(self.totals[picked - 1])], padding=3, weight="bold", size=9)


def start_caption(view: View, step: RecordedStep) -> str:
    X, centers, kind = view.run.X, step.centers, kind_of_start(view)
    waiting = "No point has been assigned yet, so the points are grey."
    if kind == "random-partition":
        off = np.linalg.norm(centers - X.mean(axis=0), axis=1).max()
        return (
            f"The points are dealt at random into groups of {listed(np.bincount(step.labels))}, "
            "and each centre starts at its group's mean. Each group is a sample of the whole, so "
            f"no centre is more than {num(off, 2)} from the overall mean; a typical point is "
            f"{num(spread(X), 2)} away."
        )
    if kind == "forgy":
        return f"The run starts from {count(len(centers), 'point')} picked at random. {waiting}"
    if kind == "labels":
        return (
            f"Each of the {len(centers)} centres starts at the mean of its given group. {waiting}"
        )
    if kind != "k-means++":
        return (
            f"The run starts from the {count(len(centers), 'centre')} that it was given. {waiting}"
        )
    if len(centers) == 1:
        return f"Centre 0 is a point picked at random: each of the {len(X):,} had the same chance."
    if "candidates" in step.fields:
        return (
            f"The diamonds mark {len(step.candidates)} candidates, drawn with chances in "
            "proportion to d², the squared distance to the nearest centre so far. They would leave "
            f"totals of {listed(map(num, step.totals))}, and the one with the lowest becomes "
            f"centre {len(centers) - 1}."
        )
    d2 = squared_distances(X, centers[:-1]).min(axis=1)
    own = squared_distances(centers[-1:], centers[:-1]).min()
    return (
        f"Centre {len(centers) - 1} is picked with chances in proportion to d², the squared "
        f"distance to the nearest centre so far. The chosen point had d² = {num(own)} out of a "
        f"total of {num(d2.sum())}, so it was {num(own / d2.mean(), 2)} times as likely as the "
        "average point."
    )
