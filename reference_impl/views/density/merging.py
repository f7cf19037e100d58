"""The merge tree: pieces joining as the threshold rises, beside the dendrogram."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import LogLocator

from reference_impl.algorithms.density.spanning_tree import Nodes, merge_tree, shortest_first
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.density.marks import THRESHOLD, lift_text, name_points, room_above
from reference_impl.views.density.turns import pick_the_next_join
from reference_impl.views.details import Details
from reference_impl.views.places import MOST_DRAWN, locate
from reference_impl.views.plane import MOST_NAMED
from reference_impl.views.style import ALERT, MUTED, add_key, color, log_scale
from reference_impl.views.turns import Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import count, listed, num, sentence

NEW_EDGE: dict[str, Any] = {"ls": "-", "color": ALERT, "lw": 2.6}


class MergeTreeView(View):
    methods: ClassVar[Sequence[Any]] = (merge_tree,)
    shows = "The pieces at this threshold, beside the merge tree so far"
    height = 4.2

    @cached_property
    def tree(self) -> Nodes:
        return Nodes(self.run.merges)

    @cached_property
    def min_samples(self) -> int:
        return self.run.arguments["min_samples"] or self.run.arguments["min_cluster_size"]

    @property
    def symbol(self) -> str:
        return "θ" if self.min_samples == 1 else "ε"

    @cached_property
    def ordered_edges(self) -> Array:
        return np.array([edge[:2] for edge in shortest_first(self.run.edges)], int).reshape(-1, 2)

    @cached_property
    def piece_colors(self) -> Array:
        """A colour number for each node. At a merge, the larger side keeps its colour."""
        tree = self.tree
        founder, grew_to = list(range(tree.root + 1)), np.zeros(tree.n)
        for node in range(tree.n, tree.root + 1):
            founder[node] = founder[max(tree.sides(node), key=tree.sizes.__getitem__)]
            grew_to[founder[node]] = tree.sizes[node]
        return np.argsort(np.argsort(-grew_to, kind="stable"))[founder]

    @cached_property
    def places(self) -> Array:
        """Each node's place across the dendrogram, and its height."""
        tree = self.tree
        x = np.array(tree.firsts, dtype=float)
        for node in range(tree.n, tree.root + 1):
            x[node] = x[tree.sides(node)].mean()
        return np.column_stack([x, tree.heights])

    @cached_property
    def floor(self) -> float:
        """The foot of the dendrogram: above 0 if its heights need a logarithmic axis."""
        heights = self.run.merges[:, 2]
        is_spread = self.tree.n > MOST_NAMED and 0 < 10 * heights.min() < heights.max()
        return 0.7 * float(heights.min()) if is_spread else 0

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1), Panel(1.1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        ax, n = axes[1], self.tree.n
        ax.set(title="The merge tree", ylabel=f"height {self.symbol}", xticks=[])
        ax.set(xlabel="points, ordered so that no lines cross", xlim=(-0.7 - n / 50, n * 1.02))
        self.name_ticks(ax, self.tree.order)
        locate(ax, self.places[self.plane.shown].clip(min=[0, self.floor]), self.plane.shown)
        if self.floor:
            log_scale(ax, "y")
            ax.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
            ax.set_ylim(self.floor, 1.2 * self.places[:, 1].max())
            ax.set_ylabel(f"height {self.symbol} (log scale)")
        else:
            room_above(ax, self.places[:, 1].max())
        key = {"new edge, and its bar": NEW_EDGE, "threshold": THRESHOLD}
        key["a piece of one point"] = {"marker": "o", "color": MUTED}
        if self.min_samples > 1:
            key["not yet core"] = {"marker": "x", "color": MUTED}
        add_key(axes[0], key)

    def name_ticks(self, ax: Axes, rows: Array, first: float = 0) -> None:
        """Name the points along the x-axis, if they are few."""
        if len(rows) <= MOST_NAMED // 2:
            names = [self.plane.name(i).removeprefix("point ")[:4] for i in rows]
            ax.set_xticks(first + np.arange(len(rows)), names)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, n, done = axes[0], self.plane, self.tree.n, len(step.merges)
        pieces, is_core = step.get("pieces", np.arange(n)), step.core_distances <= step.height
        labels = np.where(pieces >= n, self.piece_colors[pieces], -1)
        self.draw_edges(ax, self.ordered_edges[:done], labels)
        plane.points(ax, rows=(labels == -1) & is_core)
        plane.points(ax, labels, (labels != -1) | ~is_core)
        self.name_points(ax)
        standing = np.unique(pieces[is_core | (labels != -1)])
        self._stems(axes[1], standing, step.height)
        self._dendrogram(axes[1], done)
        axes[1].axhline(max(step.height, self.floor), **THRESHOLD, gid="threshold")
        ax.set_title(f"{self.symbol} = {num(step.height)}: {count(len(standing), 'piece')}")

    def name_points(self, ax: Axes) -> None:
        name_points(ax, self.plane, self.ordered_edges)
        lift_text(ax)

    def draw_edges(self, ax: Axes, edges: Array, labels: Array | None = None) -> None:
        """Edges of the spanning tree, with the last standing out."""
        if len(edges):
            xy, old = self.plane.xy, edges[np.isin(edges[:, 0], self.plane.shown)]
            colors = MUTED if labels is None else list(map(color, labels[old[:, 0]]))
            self.plane.segments(ax, *xy[old.T], colors=colors, lw=self.plane.size / 6)
            ax.plot(*xy[edges[-1]].T, **NEW_EDGE, zorder=4)
            self.plane.ring(ax, edges[-1], mec=ALERT)

    def _stems(self, ax: Axes, nodes: Array, height: float) -> None:
        """A line from each piece up to the threshold, which therefore meets one for each."""
        nodes = nodes[:MOST_DRAWN]
        x, low = self.places[nodes].T
        colors = [
            color(self.piece_colors[node]) if node >= self.tree.n else MUTED for node in nodes
        ]
        width = 1.6 if self.tree.n <= MOST_NAMED else 0.8
        if len(nodes) and height > self.floor:
            ax.vlines(x, low.clip(min=self.floor), height, colors=colors, lw=width)

    def _dendrogram(self, ax: Axes, done: int) -> None:
        """The bars so far. Each keeps the colour that its piece had when it was made."""
        tree, merges = self.tree, self.run.merges
        if not done:
            return
        rows = np.union1d(np.flatnonzero(merges[:done, 3] > tree.n / MOST_DRAWN * 4), done - 1)
        left, right = self.places.clip(min=[0, self.floor])[merges[rows, :2].astype(int).T]
        height = merges[rows, 2]
        corners = [left, np.c_[left[:, 0], height], np.c_[right[:, 0], height], right]
        colors = [*map(color, self.piece_colors[tree.n + rows[:-1]]), ALERT]
        widths = [1.6 if tree.n <= MOST_NAMED else 0.8] * (len(rows) - 1) + [2.4]
        lines = LineCollection(list(np.stack(corners, axis=1)), colors=colors, lw=widths, zorder=3)
        ax.add_collection(lines, autolim=False)

    def details(self, step: RecordedStep) -> Details:
        pieces = step.get("pieces", np.arange(self.tree.n))
        details: Details = {"points in its piece": np.array(self.tree.sizes)[pieces]}
        return details | ({"core distance": step.core_distances} if self.min_samples > 1 else {})

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        is_due = step.phase == "merge" and before.phase in ("start", "merge")
        return pick_the_next_join(self, step, before) if is_due else None

    def caption(self, step: RecordedStep) -> str:
        n = self.tree.n
        if step.phase == "start" and self.min_samples == 1:
            return f"The threshold starts from 0, with each of {count(n, 'point')} a piece alone."
        if step.phase == "start":
            return (
                f"ε starts from 0. A point takes part once {self.min_samples} points lie within ε "
                f"of it, and the first does so at ε = {num(step.core_distances.min())}."
            )
        done = len(step.merges)
        i, j = self.ordered_edges[done - 1]
        sides = sorted(self.tree.sides(n + done - 1), key=lambda s: i not in self.tree.points(s))
        a, b = self.plane.name(i), self.plane.name(j)
        event = f"{a} and {b} come within reach of each other"
        if self.min_samples > 1 and step.core_distances[[i, j]].max() == step.height:
            late, other = (a, b) if step.core_distances[i] > step.core_distances[j] else (b, a)
            event = f"{late} becomes core, and it has {other} within reach"
        joined = sentence(" joins ".join(map(self._piece, sides)))
        return (
            f"At {self.symbol} = {num(step.height)}, {event}. {joined}: that is bar {done:,} of "
            f"the tree's {n - 1:,}."
        )

    def _piece(self, node: int) -> str:
        rows = np.sort(self.tree.points(node))
        if len(rows) == 1:
            return self.plane.name(rows[0])
        if self.plane.names is not None and len(rows) <= 4:
            return f"the piece with {listed(map(self.plane.name, rows))}"
        return f"a piece of {len(rows):,} points"

    def ending(self) -> str:
        return "One piece holds every point, so a higher threshold would change nothing."
