"""DBSCAN: the disc of the point being visited, the stack, and the k-distance plot."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from matplotlib.colors import to_rgb

from reference_impl.algorithms.density.dbscan_clustering import dbscan
from reference_impl.algorithms.density.neighborhoods import core_distances
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.density.marks import (
    THRESHOLD,
    disc,
    draw_roles,
    has_discs,
    k_distance_plot,
    lift_text,
    locate_on_k_distance_plot,
    metric_of,
    name_points,
)
from reference_impl.views.density.search import CURRENT, SEARCH_KEY, SearchView, holding
from reference_impl.views.density.turns import judge_a_core_point
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.labels import Room
from reference_impl.views.places import ranks
from reference_impl.views.plane import MOST_NAMED
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, add_key, color
from reference_impl.views.turns import Turn
from reference_impl.views.view import Panel
from reference_impl.views.words import count, listed, num, sentence

MOST_NUMBERED = 6  # clusters that get their number written beside them
MOST_DISCS = 4  # noise points that get their empty disc drawn


def _pale(cluster: int) -> tuple[float, ...]:
    """A cluster's colour, pale but opaque, so that overlapping discs make one even patch."""
    return tuple(0.84 + 0.16 * part for part in to_rgb(color(cluster)))


class DbscanView(SearchView):
    methods = (dbscan,)
    shows = "Core, border and unreached points, beside the stack and the k-distance plot"
    height = 4.2

    @property
    def eps(self) -> float:
        return self.run.arguments["eps"]

    @property
    def min_samples(self) -> int:
        return self.run.arguments["min_samples"]

    @cached_property
    def k_distances(self) -> Array:
        return core_distances(self.run.X, min(self.min_samples, len(self.run.X)), metric_of(self))

    @cached_property
    def edges(self) -> Array:
        """The pairs of neighbours, if the points are few enough to be named."""
        few = len(self.run.X) <= MOST_NAMED
        return self.pairs_within(self.eps) if few else np.zeros((0, 2), dtype=int)

    def scene(self, step: RecordedStep) -> Hashable:
        return "visit" if step.phase == "complete" else step.phase

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(5.6), Panel(1), Panel(2.9)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        self.plane.segments(axes[0], *self.plane.xy[self.edges.T], colors=FAINT, lw=1, zorder=0.9)
        self.setup_stack(axes[1])
        held = count(min(self.min_samples, len(self.run.X)), "point")
        k_distance_plot(axes[2], self.k_distances, f"radius that holds {held}", self.eps)
        axes[2].axhline(self.eps, **THRESHOLD)
        self._write_eps(axes[2])
        axes[2].set_title("k-distance plot")
        add_key(axes[0], self._key(step))

    def _write_eps(self, ax: Axes) -> None:
        """Write ε at the left end of its line, or at the right if the curve rises through there."""
        right = np.quantile(self.k_distances, 0.35) > self.eps
        under = right and self.eps > 0.08 * ax.get_ylim()[1]
        look: dict[str, Any] = {"xycoords": ("axes fraction", "data"), "color": ALERT}
        look |= {"xytext": (-3 if right else 3, -4 if under else 4), "textcoords": "offset points"}
        look |= {"ha": "right" if right else "left", "va": "top" if under else "baseline"}
        ax.annotate(f"ε = {num(self.eps)}", (int(right), self.eps), **look)

    def _key(self, step: RecordedStep) -> dict[str, dict[str, Any]]:
        dot = {"marker": "o", "ms": 4, "color": MUTED}
        key: dict[str, dict[str, Any]] = {"core": {"marker": "o"}} if step.core.any() else {}
        if step.phase == "count":
            return key | {"not core": dot}
        if (~step.core & (self.run.labels != -1)).any():
            key["border"] = {"marker": "s", "mfc": "white"}
        if has_discs(self) and step.core.any():
            key["within ε of a core point"] = {"marker": "s", "ms": 10, "color": _pale(0)}
        if step.phase == "noise":
            return key | ({"noise": {"marker": "x"}} if (step.labels == -1).any() else {})
        key |= {"not reached": dot, **SEARCH_KEY}
        return key | ({"next disc": {"ls": ":"}} if has_discs(self) else {})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        self._reach(ax, step)
        known = self.visited(step) | (step.phase == "noise")
        plane.points(ax, rows=~known & (step.labels == -1), ms=0.65 * plane.size)
        plane.points(
            ax, step.labels, ~known & (step.labels != -1), ms=0.65 * plane.size, marker="o"
        )
        if step.phase == "count":
            plane.points(ax, rows=step.core, color=INK)
        draw_roles(ax, plane, step.labels, step.core, known)
        counted = step.phase == "count" and len(step.counts) <= 12
        name_points(ax, plane, self.edges, step.counts if counted else None)
        self._number_clusters(ax, step)
        lift_text(ax)
        self.draw_stack(axes[1], step)
        locate_on_k_distance_plot(axes[2], self.k_distances, self._told(step))
        if step.phase == "visit":
            i, near = step.point, plane.drawn(self.distances(step.point) <= self.eps)
            plane.segments(ax, plane.xy[i], plane.xy[near], colors=ALERT, lw=0.7)
            self.mark_visit(ax, step, self.eps)
            for row in step.stack[-1:]:
                disc(self, ax, row, self.eps, fill=False, edgecolor=INK, ls=":", lw=1.1)
            axes[2].plot(ranks(self.k_distances)[i], self.k_distances[i], **CURRENT, ms=9)
            role = "core" if step.core[i] else "border"
            ax.set_title(f"Visit {plane.name(i)}: {step.counts[i]} within ε, so {role}")
        elif step.phase == "count":
            disc(self, ax, step.counts.argmax(), self.eps)
            disc(self, ax, step.counts.argmax(), self.eps, fill=False, zorder=4.5)
            ax.set_title(f"Count: {count(step.core.sum(), 'core point')}")
        elif step.phase == "complete":
            ax.set_title(f"Cluster {step.cluster} is complete")
        else:
            if len(noise := plane.drawn(step.labels == -1)) <= MOST_DISCS:
                for row in noise:
                    disc(self, ax, row, self.eps, fill=False, edgecolor=MUTED, ls=":", lw=1)
            plane.points(ax, step.labels, noise, color=INK, ms=0.8 * plane.size)
            clusters = count(step.labels.max() + 1, "cluster")
            ax.set_title(f"{clusters} and {count((step.labels == -1).sum(), 'noise point')}")

    def _reach(self, ax: Axes, step: RecordedStep) -> None:
        """Tint all that lies within ε of the core points that have been visited."""
        if not has_discs(self):
            return
        rows = self.plane.drawn(step.core & self.visited(step))
        if self.plane.d == 1:  # bands at alternate heights, so that an overlap can be seen
            for c in np.unique(step.labels[rows]):
                x = self.plane.xy[rows[step.labels[rows] == c], 0]
                ends = x.min() - self.eps, x.max() + self.eps
                ax.fill_between(ends, 0, 0.7 * (-1) ** c, color=_pale(c), lw=0, zorder=0.6)
            return
        look: dict[str, Any] = {"facecolors": list(map(_pale, step.labels[rows])), "zorder": 0.6}
        place: dict[str, Any] = {"offsets": self.plane.xy[rows], "offset_transform": ax.transData}
        discs = EllipseCollection(2 * self.eps, 2 * self.eps, 0, units="xy", **place, **look)
        ax.add_collection(discs, autolim=False)

    def _number_clusters(self, ax: Axes, step: RecordedStep) -> None:
        """Number each finished cluster, on whichever side of it is emptiest."""
        if not 1 < self.run.labels.max() + 1 <= MOST_NUMBERED:
            return
        pixels = ax.transData.transform(self.plane.xy)
        margin, free = 0.2 * ax.figure.dpi, Room(ax)
        for c in range(step.labels.max() + (step.phase != "visit")):
            own = pixels[step.labels == c]
            (x, y), low, high = np.median(own, axis=0), own.min(axis=0), own.max(axis=0)
            sides = [(x, low[1] - margin), (low[0] - margin, y), (high[0] + margin, y)]
            sides.append((x, high[1] + margin))
            room = [
                min(np.hypot(*(pixels - side).T).min(), 0.9 * margin) * ax.bbox.contains(*side)
                for side in sides
            ]
            others = pixels[(step.labels != c) & (step.labels != -1)]
            for i, side in enumerate(sides):  # beside another cluster, it would seem to name that
                if (np.hypot(*(others - side).T) < 3 * margin).any():
                    room[i] /= 2
            at = ax.transData.inverted().transform(sides[int(np.argmax(room))])
            free.write(str(c), at, gap=0, size=10, weight="bold")

    def _told(self, step: RecordedStep) -> Array:
        """Whose role the pointer may give away: during the search, only the visited points'."""
        return self.visited(step) | (step.phase in ("count", "noise"))

    def details(self, step: RecordedStep) -> Details:
        roles = np.where(step.core, "core", np.where(step.labels == -1, "noise", "border"))
        if step.phase == "count":
            roles = np.where(step.core, "core", "not core")
        known = self._told(step)
        return {
            "cluster": cluster_names(step.labels, "noise" if step.phase == "noise" else "none yet"),
            "role": [str(role) if told else None for role, told in zip(roles, known, strict=True)],
            "points within ε": np.where(known, step.counts, np.nan),
            "k-distance": np.where(known, self.k_distances, np.nan),
        } | (self.search_details(step) if step.phase == "visit" else {})

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        return judge_a_core_point(self, step, before) if step.phase == "visit" else None

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "count":
            return (
                f"Each point counts the points within ε = {num(self.eps)}, itself included; "
                f"{self.plane.name(step.counts.argmax())} has the most, {step.counts.max():,}. "
                f"A count of {self.min_samples} or more makes a core point, and "
                f"{step.core.sum():,} of the {len(step.core):,} reach it."
            )
        if step.phase == "visit":
            return self._visit(step)
        if step.phase == "complete":
            core = step.core[step.labels == step.cluster]
            return (
                f"The stack is empty, so cluster {step.cluster} can grow no further. It has "
                f"{count(core.sum(), 'core point')} and {count((~core).sum(), 'border point')}."
            )
        if not len(noise := np.flatnonzero(step.labels == -1)):
            return f"Every point is within ε of a core point, so none is noise.{self._contested()}"
        verdict = "It is" if len(noise) == 1 else "They are"
        return (
            f"The search never reached {self.names(noise)}, for want of a core point within ε. "
            f"{verdict} noise.{self._contested()}"
        )

    def _contested(self) -> str:
        """A sentence on the first border point that two clusters reach, if there is one."""
        labels, core = self.run.labels, self.run.core
        for row in self.plane.drawn(~core & (labels != -1)):
            if len(rivals := np.unique(labels[core & (self.distances(row) <= self.eps)])) > 1:
                return " " + sentence(
                    f"{self.plane.name(row)} is within reach of clusters {listed(rivals)}, and "
                    f"stays in {labels[row]}, which got there first."
                )
        return ""

    def _visit(self, step: RecordedStep) -> str:
        i, c = step.point, step.labels[step.point]
        has = sentence(
            f"{self.plane.name(i)} has {count(step.counts[i], 'point')} within ε, itself "
            f"included, and needs {self.min_samples}"
        )
        if not step.core[i]:
            passed = np.flatnonzero((self.distances(i) <= self.eps) & (step.labels == -1))
            stop = f"pass the label on to {self.names(passed)}" if len(passed) else "extend it"
            return f"{has}: it is a border point. It stays in cluster {c}, but cannot {stop}."
        begins = f" It has no label yet, and begins cluster {c}." * self.begins_cluster(step)
        joins = self.joins(step, "cluster", "All of them have labels already")
        return f"{has}: it is core.{begins} {joins}"

    def ending(self) -> str:
        if not len(sizes := np.bincount(self.run.labels + 1)[1:]):
            return "With no core point there is no cluster: raise eps or lower min_samples."
        return (
            f"Every core point has been visited, so the run ends with {holding(sizes, 'cluster')}."
        )
