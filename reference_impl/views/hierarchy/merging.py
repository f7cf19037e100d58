"""Agglomerative clustering: the points, the tree and the table of distances change together."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.geometry import TIE, distances_from
from reference_impl.algorithms.hierarchy import agglomerative
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.hierarchy.table import MOST_WRITTEN, DistancePanel
from reference_impl.views.hierarchy.tree_view import RINGED, TreeView
from reference_impl.views.style import INK, MUTED
from reference_impl.views.turns import PickPair, Turn
from reference_impl.views.view import Panel
from reference_impl.views.words import apart, count, num

MOST_TABULATED = 400
MOST_OFFERED = 12  # clusters, in a turn


class MergingView(TreeView):
    methods = (agglomerative,)
    shows = "The clusters so far, their dendrogram, and the distances between them"

    @property
    def linkage(self) -> str | None:
        return self.run.arguments.get("linkage")

    @cached_property
    def table(self) -> DistancePanel | None:
        is_drawn = self.linkage is not None and self.tree.n <= MOST_TABULATED
        return DistancePanel(self.run, self.tree) if is_drawn else None

    @cached_property
    def _low_merges(self) -> int:
        """How many of the first merges are too low to see on the whole tree, if most are."""
        heights = self.tree.heights[self.tree.n :]
        low = int((np.maximum.accumulate(heights) < heights.max(initial=0) / 10).sum())
        return low if low > max(len(heights) / 2, 10) else 0

    def ceiling(self, step: RecordedStep) -> float:
        if step.number > self._low_merges:
            return 0
        return self.tree.heights[: self.tree.n + self._low_merges].max()

    def rows_to_name(self, step: RecordedStep) -> Array:
        rows = super().rows_to_name(step)
        if step.phase != "merge":
            return rows
        node = self.tree.n + step.number - 1
        is_merged = np.isin(rows, self.tree.members(node))
        newcomers = self.smaller_half(node)[:2]  # named even in a crowd, since they are ringed
        return np.r_[newcomers, rows[is_merged], rows[~is_merged]]

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        if self.table is None or step.phase == "cut":
            return super().panels(step)
        return Panel(1.9 if self.is_flat else 1.3), Panel(1), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        super().setup(axes, step)
        if self.table and len(axes) > 2:
            self.table.setup(axes[2], self.plane.names)

    def key(self) -> dict[str, dict[str, Any]]:
        key = {"this merge": {"ls": "-", "lw": 2.4}, "its smaller half": RINGED}
        return key | ({"its new row": {**RINGED, "marker": "s"}} if self.table else {})

    def merges_standing(self, step: RecordedStep) -> int:
        return step.number

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        """Pick the next pair, if the table's numbers or a clear picture are there to show it."""
        tree, clusters = self.tree, self.tree.clusters_after(before.number)
        if step.phase != "merge" or self.table is None or not 3 <= len(clusters) <= MOST_OFFERED:
            return None
        pairs = np.transpose(np.triu_indices(len(clusters), 1))
        distances = self.table.between(clusters)[*pairs.T]
        is_least = distances <= TIE * distances.min()
        if is_least.all():
            return None
        least, rival = distances.min(), distances[~is_least].min()
        reads_lower = self.table.written(least) != self.table.written(rival)
        looks_nearer = self.plane.is_exact and rival > 1.15 * least
        if not (looks_nearer or (tree.n <= MOST_WRITTEN and reads_lower)):
            return None
        runner_up = " and ".join(map(self.called, clusters[pairs[distances == rival][0]]))
        near, far = apart(least, rival)
        return PickPair(
            question="Click the two clusters that will merge next. A lone point is a cluster too.",
            right=[tuple(tree.order[tree.firsts[pair]]) for pair in clusters[pairs[is_least]]],
            groups=tree.node_of_rows(clusters),
            why=f"The least entry in the table was {near}. Next came {far}, between {runner_up}.",
        )

    def draw_growth(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        tree, plane, made = self.tree, self.plane, step.number
        clusters, node = tree.clusters_after(made), tree.n + made - 1
        is_alone = tree.parents[: tree.n] > node
        plane.points(axes[0], rows=is_alone)
        plane.points(axes[0], tree.shade_of_rows(clusters), ~is_alone)
        if self.table:
            self.table.draw(axes[2], made)
        if not made:
            axes[0].set_title("Start: every point alone")
            return
        if self.linkage == "single" and self.table:
            plane.segments(axes[0], *plane.xy[self._links[:made].T], colors=MUTED, lw=1)
        axes[0].plot(*self._ends(node).T, color=INK, lw=2.4, marker=".", zorder=5)
        plane.ring(axes[0], self.smaller_half(node), mew=1.2 if tree.n <= 60 else 0.6)
        axes[0].set_title(f"Merge {made}: {count(len(clusters), 'cluster')} left")
        tree.branches(axes[1], np.arange(tree.n, node), clusters)
        tree.newest_fork(axes[1], node)

    @cached_property
    def _links(self) -> Array:
        return np.array([self._deciding_pair(self.tree.n + t) for t in range(self.tree.n - 1)])

    def _deciding_pair(self, node: int) -> list[int]:
        """The two points whose distance is a single or a complete merge's height."""
        A, B = sorted(map(self.tree.members, self.tree.children[node - self.tree.n]), key=len)
        D = distances_from(self.run.X, A, self.run.arguments["metric"])[:, B]
        i, j = np.unravel_index(D.argmin() if self.linkage == "single" else D.argmax(), D.shape)
        return sorted([A[i], B[j]])

    def _ends(self, node: int) -> Array:
        """Where to draw a merge: between the points that decide it, or else between the means."""
        if self.linkage in ("single", "complete"):
            return self.plane.xy[self._deciding_pair(node)]
        halves = map(self.tree.members, self.tree.children[node - self.tree.n])
        return np.array([self.plane.xy[rows].mean(axis=0) for rows in halves])

    def tell_growth(self, step: RecordedStep) -> str:
        tree, node = self.tree, self.tree.n + step.number - 1
        if not step.number:
            return (
                f"Each of the {count(tree.n, 'point')} is a cluster of its own, so the distances "
                f"between clusters are those between points: {count(sum(range(tree.n)), 'pair')}."
            )
        left, right = tree.children[step.number - 1]
        first, second = sorted([left, right], key=tree.sizes.__getitem__)
        text = (
            f"The nearest pair was {self.called(first)} and {self.called(second)}. They merged "
            f"at height {num(tree.heights[node])}{self._reason(node)}."
        )
        if (below := tree.heights[[left, right]].max()) > tree.heights[node]:
            text += f" This is an inversion: a merge beneath it is higher, at {num(below)}."
        if self._low_merges and step.number == self._low_merges + 1:
            text += " That is off the magnified scale, so the whole tree is shown from here."
        return text

    def _reason(self, node: int) -> str:
        tree = self.tree
        if self.linkage is None:
            return ""
        if tree.sizes[node] == 2:
            return ", the distance between them"
        if self.linkage in ("single", "complete"):
            first, second = map(self.plane.name, self._deciding_pair(node))
            which = "nearest" if self.linkage == "single" else "farthest"
            return f", the distance between their {which} points, {first} and {second}"
        pairs = tree.sizes[tree.children[node - tree.n]].prod()
        return {
            "average": f", the mean of the {pairs:,} distances from one to the other",
            "ward": f", which is √(2ΔJ): the merge adds ΔJ = {num(tree.heights[node] ** 2 / 2)} "
            "to the sum of squares, and no other would add less",
            "centroid": ", the distance between their means",
        }[self.linkage]
