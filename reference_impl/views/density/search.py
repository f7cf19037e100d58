"""The search of a threshold graph: its edges and its tree, beside the stack."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from reference_impl.algorithms.density.components import threshold_graph
from reference_impl.algorithms.geometry import distances_between, distances_from
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.density.marks import disc, lift_text, metric_of, name_points
from reference_impl.views.density.turns import pick_the_next_visit
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.plane import RING
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, add_key, color
from reference_impl.views.turns import Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import count, listed, num, sentence

MOST_EDGES = 6000
SLOTS = 8  # how much of the stack is drawn
CURRENT: dict[str, Any] = {**RING, "mec": ALERT, "mew": 2.4}
SEARCH_KEY = {"being visited": {**CURRENT, "ms": 9}, "on the stack": {**RING, "ms": 8}}


def holding(sizes: Array, kind: str) -> str:
    """So many groups, with their sizes if they are few."""
    if len(sizes) > 6:
        return f"{count(len(sizes), kind)}, the largest of {count(sizes.max(), 'point')}"
    return f"{count(len(sizes), kind)}, holding {listed(sizes)}"


class SearchView(View):
    """What any search with a `stack`, a `point` and `labels` shares."""

    def pairs_within(self, radius: float) -> Array:
        """The pairs of drawn points that are neighbours, as rows."""
        X, rows, metric = self.run.X, self.plane.shown, metric_of(self)
        if metric == "precomputed":
            D = X[np.ix_(rows, rows)]
        else:
            D = distances_between(X[rows], X[rows], metric)
        return rows[np.argwhere(np.triu(radius >= D, 1))]

    def distances(self, row: int) -> Array:
        return distances_from(self.run.X, np.array([row]), metric_of(self))[0]

    def visited(self, step: RecordedStep) -> Array:
        """A mask of the points that have been taken off the stack."""
        visited = step.labels != -1
        if step.phase == "visit":
            visited[np.array(step.stack, dtype=int)] = False
        return visited

    def search_details(self, step: RecordedStep) -> Details:
        waiting = np.where(step.labels == -1, "not reached", "on the stack")
        details: Details = {"search": np.where(self.visited(step), "visited", waiting)}
        if step.phase == "visit":
            details[f"distance to {self.plane.name(step.point)}"] = self.distances(step.point)
        return details

    def found(self, step: RecordedStep) -> Array:
        """The points that a visit has labelled, other than the visited one."""
        before = self.previous(step)
        if before is None or before.number != step.number - 1:
            return np.array([], dtype=int)
        return np.setdiff1d(np.flatnonzero(step.labels != before.labels), step.point)

    def follows_gap(self, step: RecordedStep) -> bool:
        return (self.previous(step) or step).number != step.number - 1

    def begins_cluster(self, step: RecordedStep) -> bool:
        return self.run.phases[step.number - 1] != "visit"

    def names(self, rows: Any) -> str:
        """ "B, C and D" or "points 4 and 7", or just how many if they are many."""
        if len(rows) > 4:
            return count(len(rows), "point")
        if self.plane.names is not None:
            return listed(map(self.plane.name, rows))
        return ("point " if len(rows) == 1 else "points ") + listed(rows)

    def joins(self, step: RecordedStep, group: str, if_none: str) -> str:
        if self.follows_gap(step):
            return f"The stack holds {count(len(step.stack), 'point')}."
        if not len(found := self.found(step)):
            return f"{if_none}, and the stack is down to {len(step.stack)}."
        verbs = ("joins", "goes") if len(found) == 1 else ("join", "go")
        where = f"{group} {step.labels[step.point]}"
        return sentence(f"{self.names(found)} {verbs[0]} {where} and {verbs[1]} on the stack.")

    def mark_visit(self, ax: Axes, step: RecordedStep, radius: float) -> None:
        disc(self, ax, step.point, radius, gid="reach of the visit")
        disc(self, ax, step.point, radius, fill=False, zorder=4.5, gid="rim of the visit")
        tight = {"ms": self.plane.size, "mew": 0.6} if len(step.labels) > 60 else {}
        self.plane.ring(ax, np.array(step.stack, dtype=int), **tight)
        ax.plot(
            *self.plane.xy[step.point], **CURRENT, ms=self.plane.size + 7, zorder=5, gid="visit"
        )

    def setup_stack(self, ax: Axes) -> None:
        ax.set(title="The stack", xlim=(-0.1, 1.1), ylim=(-0.3, SLOTS + 2.2))
        ax.set_axis_off()
        ax.plot([0, 0, 1, 1], [SLOTS, -0.1, -0.1, SLOTS], color=MUTED, lw=1.2)

    def draw_stack(self, ax: Axes, step: RecordedStep) -> None:
        middle: dict[str, Any] = {"ha": "center", "va": "center_baseline", "size": 9}
        visiting = step.phase == "visit"
        stack, new = (step.stack, set(self.found(step))) if visiting else ([], set())
        if visiting:
            taken = f"took\n{self.plane.name(step.point)[:12]}"
            ax.text(0.5, SLOTS + 1.1, taken, color=ALERT, weight="bold", **middle)
        if not stack:
            ax.text(0.5, 0.5, "empty", color=MUTED, **middle)
            return
        texts = [self.plane.name(row).removeprefix("point ")[:10] for row in stack[-SLOTS:]]
        if len(stack) > SLOTS:
            texts[0] = f"+{len(stack) - SLOTS + 1}"
        is_new = [row in new for row in stack[-SLOTS:]]
        tint = color(step.labels[step.point])
        box = np.array([[0.07, 0.05], [0.93, 0.05], [0.93, 0.9], [0.07, 0.9]])
        boxes = [box + np.array([0, level]) for level in range(len(texts))]
        fills = [tint + ("66" if fresh else "22") for fresh in is_new]
        rims = [INK if fresh else "none" for fresh in is_new]
        ax.add_collection(PolyCollection(boxes, facecolors=fills, edgecolors=rims), autolim=False)
        for level, text in enumerate(texts):
            ax.text(0.5, level + 0.5, text, **middle)


class ThresholdGraphView(SearchView):
    methods = (threshold_graph,)
    shows = "The graph with its search tree, beside the stack"
    height = 4.2

    @cached_property
    def edges(self) -> Array:
        return self.pairs_within(self.run.arguments["theta"])

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(6), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        chosen = np.random.default_rng(0).permutation(len(self.edges))[:MOST_EDGES]
        tails, heads = self.plane.xy[self.edges[chosen].T]
        shade = MUTED if len(chosen) < 300 else FAINT
        self.plane.segments(axes[0], tails, heads, colors=shade, lw=0.8, zorder=0.5)
        self.setup_stack(axes[1])
        edge = "edge" if len(chosen) == len(self.edges) else "edge (a sample)"
        lines = {
            edge: {"ls": "-", "color": MUTED, "lw": 0.8},
            "search tree": {"ls": "-", "lw": 2.4},
        }
        add_key(axes[0], {**lines, **SEARCH_KEY})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, theta = axes[0], self.plane, self.run.arguments["theta"]
        reached = plane.drawn(step.parents != -1)
        tree = {"colors": list(map(color, step.labels[reached])), "lw": plane.size / 3}
        plane.segments(ax, plane.xy[reached], plane.xy[step.parents[reached]], **tree)
        plane.points(ax, rows=step.labels == -1)
        plane.points(ax, step.labels, step.labels != -1)
        name_points(ax, plane, self.edges)
        lift_text(ax)
        self.draw_stack(axes[1], step)
        if step.phase == "visit":
            self.mark_visit(ax, step, theta)
            ax.set_title(f"Visit {plane.name(step.point)}")
        elif step.phase == "link":
            ax.set_title(f"Link: edges of length θ = {num(theta)} or less")
        else:
            so_far = " so far" * int(step.labels.min() < 0)
            ax.set_title(f"{count(step.cluster + 1, 'component')}{so_far} at θ = {num(theta)}")

    def details(self, step: RecordedStep) -> Details:
        return {"component": cluster_names(step.labels, "none yet"), **self.search_details(step)}

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        return pick_the_next_visit(self, step, before) if step.phase == "visit" else None

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "link":
            among = "" if len(self.plane.shown) == len(step.labels) else " among the points drawn"
            return (
                f"Every pair of points within θ = {num(self.run.arguments['theta'])} is joined, "
                f"which makes {count(len(self.edges), 'edge')}{among}. No point has a label yet."
            )
        if step.phase == "complete":
            size = int((step.labels == step.cluster).sum())
            return (
                f"The stack is empty, so no edge leads out of component {step.cluster}: it is "
                f"complete, with {count(size, 'point')}."
            )
        name, c = self.plane.name(step.point), step.labels[step.point]
        opening = f"{name} was on top of the stack, so its edges are followed next."
        if self.begins_cluster(step):
            opening = f"{name} is the first row with no label, so it begins component {c}."
        nothing = "It has no unlabelled neighbour"
        return f"{sentence(opening)} {self.joins(step, 'component', nothing)}"

    def ending(self) -> str:
        parts = holding(np.bincount(self.run.labels), "component")
        return f"Every point has a label, so the run ends with {parts}."
