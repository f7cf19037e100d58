"""Divisive clustering: the points part as the tree grows down from its root."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.hierarchy import divisive
from reference_impl.trace.run import RecordedStep
from reference_impl.views.hierarchy.tree_view import RINGED, TreeView
from reference_impl.views.style import INK, MUTED, color
from reference_impl.views.words import change, count, listed, num


class SplittingView(TreeView):
    methods = (divisive,)
    shows = "The clusters so far, beside their dendrogram growing from the top"

    def key(self) -> dict[str, dict[str, Any]]:
        return {
            "this split": {"ls": "-", "lw": 2.4},
            "its smaller half": RINGED,
            "a cluster still to be split": {"marker": "v", "color": color(0)},
        }

    def merges_standing(self, step: RecordedStep) -> int:
        return self.tree.n - 1 - step.number

    def draw_growth(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        tree, plane, node = self.tree, self.plane, 2 * self.tree.n - 1 - step.number
        clusters = tree.clusters_after(self.merges_standing(step))
        plane.points(axes[0], tree.shade_of_rows(clusters))
        tips = clusters[clusters >= tree.n][:500]
        colors = [color(shade) for shade in tree.shades[tips]]
        size = 70 if len(tips) < 20 else 20
        axes[1].scatter(tree.x[tips], tree.heights[tips], size, colors, marker="v", zorder=4)
        if not step.number:
            axes[0].set_title("Start: one cluster")
            return
        means = [plane.xy[tree.members(half)].mean(axis=0) for half in tree.children[node - tree.n]]
        axes[0].plot(*np.transpose(means), color=INK, lw=2.4, marker=".", zorder=5)
        plane.ring(axes[0], self.smaller_half(node), mew=1.2 if tree.n <= 60 else 0.6)
        axes[0].set_title(f"Split {step.number}: {count(len(clusters), 'cluster')}")
        tree.forks(axes[1], np.arange(node + 1, 2 * tree.n - 1), MUTED)
        tree.newest_fork(axes[1], node)

    def tell_growth(self, step: RecordedStep) -> str:
        tree, node = self.tree, 2 * self.tree.n - 1 - step.number
        if not step.number:
            return (
                f"The run starts with one cluster of {count(tree.n, 'point')}. Its sum of squares "
                f"is J = {num(tree.heights[-1] ** 2 / 2)}, so it stands at height √(2J) = "
                f"{num(tree.heights[-1])}."
            )
        halves = tree.children[node - tree.n]
        before, after = tree.heights[node] ** 2 / 2, (tree.heights[halves] ** 2 / 2).sum()
        parts = " and ".join(map(self.called, halves))
        if tree.sizes[halves].min() > 4:
            parts = f"clusters of {listed(tree.sizes[halves])}"
        return (
            f"The cluster with the largest sum of squares has {tree.sizes[node]:,} points. It is "
            f"split into {parts}, and its share of "
            f"J {change(before, after, 3)}."
        )
