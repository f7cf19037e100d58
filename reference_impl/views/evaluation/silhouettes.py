"""The silhouette: one point's distances, beside the bars of all the points so far."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from scipy.spatial.distance import cdist

from reference_impl.algorithms.evaluation import silhouette
from reference_impl.algorithms.evaluation.silhouettes import (
    mean_distance_to_each_cluster,
    nearest_other_cluster,
)
from reference_impl.algorithms.geometry import distances_from
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.evaluation.turns import work_out_a_silhouette
from reference_impl.views.labels import Room
from reference_impl.views.places import locate
from reference_impl.views.style import ALERT, INK, MUTED, add_key, color, marker
from reference_impl.views.turns import Turn
from reference_impl.views.view import View
from reference_impl.views.words import apart, count, listed, num

MOST_SPOKES = 150
MOST_LABELLED = 12
MOST_TICKS = 18
LABEL: dict[str, Any] = {"size": 9, "zorder": 5, "bbox": {"fc": "white", "ec": "none", "pad": 1}}


class SilhouetteView(View):
    methods = (silhouette,)
    shows = "One point's distances to its own cluster and the next, beside the silhouette plot"

    @cached_property
    def sizes(self) -> Array:
        return np.bincount(self.run.labels + 1)[1:]

    @cached_property
    def heights(self) -> Array:
        """Where each point's bar goes: by cluster, the best first. NaN if it is not drawn."""
        rows = self.plane.drawn(self.run.labels != -1)
        rows = rows[np.lexsort((-self.run.values[rows].round(9), self.run.labels[rows]))]
        heights = np.full(len(self.run.labels), np.nan)
        heights[rows] = np.arange(len(rows)) + self.run.labels[rows] * max(0.6, len(rows) / 30)
        return heights

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        labels, heights, ax = self.run.labels, self.heights, axes[1]
        last, lowest = np.nanmax(heights), min(np.nanmin(self.run.values) - 0.05, -0.6)
        ax.set(xlim=(lowest, 1.15), ylim=(last * 1.02 + 0.8, -0.02 * last - 0.8))
        ax.set(xlabel="silhouette s", ylabel="points, by cluster", title="The silhouette plot")
        ax.set_xticks([tick for tick in (-1, -0.5, 0, 0.5, 1) if tick >= lowest])
        ticks: dict[str, float] = {}
        for c in np.unique(labels[~np.isnan(heights)]):
            middle = np.nanmean(heights[labels == c])
            if middle - max(ticks.values(), default=-np.inf) >= last / MOST_TICKS:
                ticks[str(c)] = middle
        ax.set_yticks(list(ticks.values()), list(ticks))
        ax.axvline(0, color=MUTED, lw=0.8)
        few = range(len(self.sizes) if len(self.sizes) <= 4 else 0)
        key: dict[str, dict[str, Any]] = {
            f"cluster {c}": {"marker": marker(c), "color": color(c)} for c in few
        }
        add_key(axes[0], key | {"distance for a": {"ls": "-"}, "distance for b": {"ls": "--"}})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax = axes[0]
        self.plane.points(ax, step.labels)
        self.plane.name_points(ax)
        self._bars(axes[1], step)
        if step.phase == "start":
            ax.set_title(f"{count(len(self.sizes), 'cluster')} to be judged")
            return
        if step.phase == "average":
            below = step.values < 0
            self.plane.ring(ax, below, ms=self.plane.size + 4, mew=1)
            ringed = f"Ringed: {count(below.sum(), 'point')} with s < 0"
            ax.set_title(ringed if below.any() else "No point has s < 0")
            axes[1].axvline(step.score, color=ALERT, ls="--", zorder=4)
            axes[1].set_title(f"Mean silhouette: {num(step.score)}")
            return
        self._spokes(ax, step, step.labels[step.point], is_own=True)
        title = f"{_capital(self.plane.name(step.point))}: a = {num(step.a)}"
        if step.phase != "within":
            self._spokes(ax, step, self._neighbor(step), is_own=False)
            title += f", b = {num(step.b)}"
        if step.phase == "compare":
            title += f", s = {num(step.values[step.point], 2)}"
        ring: dict[str, Any] = {"mfc": "none", "mec": INK, "mew": 2, "zorder": 4.5}
        ax.plot(*self.plane.xy[step.point], "o", ms=self.plane.size + 6, **ring)
        self._means(ax, step)
        ax.set_title(title)

    def _means(self, ax: Axes, step: RecordedStep) -> None:
        """Circles of radius a and b round the point, where the page shows the true distances."""
        is_euclidean = self.run.arguments.get("metric", "euclidean") == "euclidean"
        if not (is_euclidean and self.plane.is_exact and self.plane.d == 2):
            return
        center = self.plane.xy[step.point]
        marks = self.plane.xy[self.plane.shown]
        for name, line in [("a", "-"), ("b", "--")][: 1 + (step.phase != "within")]:
            radius = step.get(name)
            self.plane.circle(ax, center, radius, ls=line, lw=1.1, gid=f"{name} of {step.point}")
            x, y = _clearest_place(ax, center, radius, marks)
            marks = np.vstack([marks, (x, y)])
            ax.text(x, y, name, ha="center", va="center", weight="bold", clip_on=True, **LABEL)

    def _distances(self, step: RecordedStep) -> Array:
        metric = self.run.arguments.get("metric", "euclidean")
        return distances_from(self.run.X, np.array([step.point]), metric)[0]

    def _neighbor(self, step: RecordedStep) -> int:
        """The cluster that gives b. A learner's own run need not name it."""
        return nearest_other_cluster(self._distances(step), step.labels, step.point)[0]

    def _spokes(self, ax: Axes, step: RecordedStep, cluster: int, is_own: bool) -> None:
        rows = self.plane.drawn(step.labels == cluster)
        rows = rows[rows != step.point][:: len(rows) // MOST_SPOKES + 1]
        is_small = len(step.labels) <= MOST_LABELLED
        look: dict[str, Any] = {"color": color(cluster), "ls": "-" if is_own else "--"}
        look |= {"lw": 1.6} if is_small else {"lw": 0.8, "alpha": 0.35}
        start, ends = self.plane.xy[step.point], self.plane.xy[rows]
        middles = (start + ends) / 2
        if self.plane.d == 1 and is_small:  # straight lines would lie on top of each other
            t, span = np.linspace(0, 1, 40), np.ptp(self.plane.xy[:, 0]) or 1
            middles[:, 1] = (0.25 + 0.65 * np.abs(ends - start)[:, 0] / span) * (
                1 if is_own else -1
            )
            for end, rise in zip(ends[:, 0], middles[:, 1], strict=True):
                ax.plot(start[0] + (end - start[0]) * t, 4 * rise * t * (1 - t), **look)
        elif len(rows):
            self.plane.segments(ax, start, ends, **look)
        if is_small:
            room = Room(ax)
            for middle, length in zip(middles, self._distances(step)[rows], strict=True):
                room.write(num(length), middle, gap=0, **LABEL)

    def _bars(self, ax: Axes, step: RecordedStep) -> None:
        rows = np.flatnonzero(~np.isnan(step.values + self.heights))
        half = 0.42 if len(step.labels) <= 40 else 0.5
        x = step.values[rows, None] * [0, 1, 1, 0]
        y = self.heights[rows, None] + [-half, -half, half, half]
        look: dict[str, Any] = {"lw": 0, "antialiased": False, "zorder": 2}
        colors = [color(c) for c in step.labels[rows]]
        bars = PolyCollection(list(np.stack([x, y], axis=2)), facecolors=colors, **look)
        ax.add_collection(bars, autolim=False)
        tips = np.column_stack([step.values[rows], self.heights[rows]])
        locate(ax, tips, rows, ends=tips * [0, 1])
        if len(step.labels) <= MOST_LABELLED:
            for row in rows.tolist():
                name = self.plane.name(row).removeprefix("point ")[:10]
                text = f"{name}: {num(step.values[row], 2)}"
                ax.text(0.04, self.heights[row], text, va="center_baseline", **LABEL)
        if step.phase == "compare" and step.point in rows:
            newest = np.stack([x, y], axis=2)[rows == step.point]
            outline = PolyCollection(list(newest), fc="none", ec=INK, lw=1.8, zorder=3)
            ax.add_collection(outline, autolim=False)

    def details(self, step: RecordedStep) -> Details:
        details = {"cluster": cluster_names(step.labels), "silhouette s": step.values}
        if step.phase in ("within", "between", "compare"):
            details[f"distance from {self.plane.name(step.point)}"] = self._distances(step)
        return details

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        return work_out_a_silhouette(self, step)

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "start":
            noise = len(step.labels) - self.sizes.sum()
            return (
                f"The clusters are given, with {listed(self.sizes)} points. Each point in turn is "
                "asked whether its own cluster is nearer, on average, than any other."
                + f" {count(noise, 'noise point is', 'noise points are')} left out."
                * bool(noise)
            )
        if step.phase == "average":
            return self._average(step)
        tell = {"within": self._within, "between": self._between}.get(step.phase, self._compare)
        return tell(step, self.plane.name(step.point), step.labels[step.point])

    def _within(self, step: RecordedStep, name: str, own: int) -> str:
        if self.sizes[own] == 1:
            return f"{_capital(name)} is alone in cluster {own}, so it has no distances to average."
        distances = np.delete(self._distances(step), step.point)
        distances = distances[np.delete(step.labels, step.point) == own]
        if len(distances) == 1:
            return f"{_capital(name)} has one companion in cluster {own}, at a = {num(step.a)}."
        spread = f"from {num(distances.min())} to {num(distances.max())}"
        return (
            f"The {len(distances):,} other points of cluster {own} lie "
            f"{listed(map(num, distances)) if len(distances) <= 4 else spread} away from {name}. "
            f"The mean of these distances is a = {num(step.a)}."
        )

    def _between(self, step: RecordedStep, name: str, own: int) -> str:
        means = mean_distance_to_each_cluster(self._distances(step), step.labels)
        rest = [c for c in np.argsort(means, kind="stable") if c not in (own, step.neighbor)]
        found = f"points lie b = {num(step.b)} from {name} on average"
        if self.sizes[step.neighbor] == 1:
            found = f"one point lies b = {num(step.b)} from {name}"
        if not rest:
            return f"The only other cluster is {step.neighbor}, whose {found}."
        return (
            f"The nearest other cluster is {step.neighbor}, whose {found}. Cluster {rest[0]} comes "
            f"next, at {num(means[rest[0]])}, and plays no part."
        )

    def _compare(self, step: RecordedStep, name: str, own: int) -> str:
        s, (a, b) = step.values[step.point], apart(step.a, step.b)
        neighbor = self._neighbor(step)
        if self.sizes[own] == 1:
            return f"A cluster of one cannot be called tight or loose, so {name} gets s = 0."
        if step.a == step.b:
            return f"Both means are {a}, so s = 0: {name} would fit either cluster equally well."
        if s < 0:
            verdict = f"is nearer to cluster {neighbor} than to its own, so its bar points left"
        elif s < 0.25:
            verdict = f"is near the border, with cluster {neighbor} little farther than its own"
        elif step.a:
            times = num(step.b / step.a, 2)
            verdict = f"is {times} times as far from cluster {neighbor} as from its own"
        else:
            verdict = "is in the same place as all the rest of its cluster"
        larger = b if step.b > step.a else a
        return f"s = ({b} − {a}) / {larger} = {num(s, 2)}: {name} {verdict}."

    def _average(self, step: RecordedStep) -> str:
        means = np.bincount(step.labels + 1, weights=step.values)[1:] / self.sizes
        below = int((step.values < 0).sum())
        misplaced = count(below, "point is", "points are") if below else "no point is"
        return (
            f"The mean of the {self.sizes.sum():,} bars is {num(step.score)}, and {misplaced} "
            f"nearer to another cluster. Cluster {means.argmin()} does worst, with a mean of "
            f"{num(means.min(), 2)}."
        )

    def ending(self) -> str:
        return "Every clustered point has its bar, so the run ends."


def _clearest_place(ax: Axes, center: Array, radius: float, marks: Array) -> Array:
    """The place on a circle that is farthest from the marks and from the panel's edges."""
    angles = np.radians(np.arange(0, 360, 5))
    rim, room = center + radius * np.column_stack([np.sin(angles), np.cos(angles)]), Room(ax)
    places = room.places(rim)
    gaps = np.hstack([cdist(places, room.places(marks)), places, room.size - places])
    return rim[gaps.min(axis=1).round(3).argmax()]


def _capital(name: str) -> str:
    return name.capitalize() if name.startswith("point ") else name
