"""A finished tree laid out on a pair of axes, of which any stage can be drawn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from reference_impl.algorithms.hierarchy.tree import children_of
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.views.places import locate, shown_rows
from reference_impl.views.style import ALERT, INK, MUTED, color
from reference_impl.views.words import num

MOST_FORKS = 2000  # only the last merges of a larger tree are drawn
CUT: dict[str, Any] = {"color": ALERT, "ls": "--", "lw": 1.5}
SNIP: dict[str, Any] = {"color": ALERT, "marker": "X", "ls": "", "ms": 8, "mec": "white"}


class Dendrogram:
    """Each node's place. The leaves stand at 0, 1, 2, ... in `order`, so no branches cross.

    A stage of the tree is a number of merges made. `shades` gives each node a cluster's colour and
    shape: those of the run's labels at the cut, passed along the larger branch above and below it.
    """

    def __init__(self, run: Trace) -> None:
        merges = np.reshape(run.merges, (-1, 4))
        self.n = n = len(merges) + 1
        self.arguments, self.children = run.arguments, _first_row_leftmost(children_of(merges))
        self.heights = np.r_[np.zeros(n), merges[:, 2]]
        self.sizes = np.r_[np.ones(n), merges[:, 3]].astype(int)
        self.firsts = np.zeros(2 * n - 1, dtype=int)  # the place of each node's leftmost leaf
        self.parents = np.full(2 * n - 1, 2 * n - 1)  # the root's lies beyond the last node
        for node in range(2 * n - 2, n - 1, -1):
            left, right = self.children[node - n]
            self.firsts[[left, right]] = self.firsts[node], self.firsts[node] + self.sizes[left]
            self.parents[[left, right]] = node
        self.order, self.x = np.argsort(self.firsts[:n]), self.firsts.astype(float)
        for node, (left, right) in enumerate(self.children, start=n):
            self.x[node] = (self.x[left] + self.x[right]) / 2
        self.shades, self.is_whole = self._shade(run[-1].get("labels", np.zeros(n, dtype=int)))

    def _shade(self, labels: Array) -> tuple[Array, Array]:
        """Each node's shade, and whether the cut leaves it in one piece."""
        shades, is_whole = labels.tolist(), [True] * self.n
        halves = [sorted(pair, key=lambda node: -self.sizes[node]) for pair in self.children]
        for large, small in halves:
            is_whole.append(is_whole[large] and is_whole[small] and shades[large] == shades[small])
            shades.append(shades[large])
        unused = labels.max() + 1
        for node, (large, small) in reversed(list(enumerate(halves, start=self.n))):
            if is_whole[node]:
                shades[large], shades[small] = shades[node], unused
                unused += self.sizes[small] > 1
        return np.array(shades), np.array(is_whole)

    def members(self, node: int) -> Array:
        return self.order[self.firsts[node] : self.firsts[node] + self.sizes[node]]

    def clusters_after(self, made: int) -> Array:
        """The nodes that are clusters once so many merges are made, from left to right."""
        nodes = np.flatnonzero(self.parents[: self.n + made] >= self.n + made)
        return nodes[np.argsort(self.firsts[nodes])]

    def clusters_at_cut(self) -> Array:
        nodes = np.flatnonzero(self.is_whole & ~np.append(self.is_whole, False)[self.parents])
        return nodes[np.argsort(self.firsts[nodes])]

    def node_of_rows(self, clusters: Array) -> Array:
        """For each row, the one of these clusters that holds it."""
        return np.repeat(clusters, self.sizes[clusters])[self.firsts[: self.n]]

    def shade_of_rows(self, clusters: Array) -> Array:
        return self.shades[self.node_of_rows(clusters)]

    def cut_height(self) -> float | None:
        """The height of a level line that makes the run's cut, if one does."""
        if self.arguments.get("height") is not None:
            return self.arguments["height"]
        below = self.heights[self.is_whole].max()
        above = self.heights[~self.is_whole].min(initial=1.1 * self.heights.max())
        return (below + above) / 2 if below < above and self.arguments.get("k") else None

    def setup(self, ax: Axes, names: Sequence[str] | None, inches: float, top: float = 0) -> None:
        """Fit the axes to the whole tree, or to the part of it below `top`."""
        top = top or max(self.heights.max(), self.arguments.get("height") or 0) or 1
        ax.set(xlim=(-0.7, self.n - 0.3), ylim=(0, 1.1 * top), ylabel="height")
        self.name_leaves(ax, names, inches)
        rows = shown_rows(self.n)
        locate(ax, np.column_stack([self.x[rows], np.zeros(len(rows))]), rows)

    def name_leaves(self, ax: Axes, names: Sequence[str] | None, inches: float) -> list[str]:
        """Write the leaves' names along an axis that is so wide, if they fit. Return them."""
        size = min(9.0, 66 * inches / self.n)
        if size < 6 or (names is None and self.n > 20):
            ax.set(xticks=[], xlabel=f"the {self.n:,} points")
            return []
        texts = [str(row if names is None else names[row])[:18] for row in self.order]
        ax.set_xticks(range(self.n), texts, size=size, rotation=90 * (max(map(len, texts)) > 2))
        ax.tick_params(axis="x", length=0)
        return texts

    def forks(self, ax: Axes, nodes: Any, colors: Any = INK, **style: Any) -> None:
        """Draw merges, each as a bar at its height with a leg down to each child."""
        nodes = np.asarray(nodes, dtype=int)[-MOST_FORKS:]
        left, right = np.reshape([self.children[v - self.n] for v in nodes], (-1, 2)).astype(int).T
        xs, ys = self.x[[left, left, right, right]], self.heights[[left, nodes, nodes, right]]
        look = {"lw": 1.6 if self.n <= 60 else 0.9, **style}
        colors = colors if isinstance(colors, str) else colors[-MOST_FORKS:]
        lines = list(np.stack([xs.T, ys.T], axis=2))
        ax.add_collection(LineCollection(lines, colors=colors, **look), autolim=False)

    def newest_fork(self, ax: Axes, node: int) -> None:
        """Draw one merge in bold, under its height."""
        self.forks(ax, [node], lw=2.6)
        side = ("left", "center", "center", "center", "right")[int(5 * self.x[node] / self.n)]
        look: dict[str, Any] = {"textcoords": "offset points", "weight": "bold", "size": 9}
        place, backing = (self.x[node], self.heights[node]), {"fc": "white", "ec": "none", "pad": 0}
        ax.annotate(num(self.heights[node]), place, (0, 5), ha=side, bbox=backing, **look)

    def branches(self, ax: Axes, nodes: Array, clusters: Array) -> None:
        """Draw merges in the colours of the clusters that they lie in."""
        shades = self.shade_of_rows(clusters)[self.order[self.firsts[nodes]]]
        self.forks(ax, nodes, [color(shade) for shade in shades])

    def draw_cut(self, ax: Axes) -> None:
        """The whole tree, with a cross on each stem that the cut severs."""
        clusters, merged = self.clusters_at_cut(), np.arange(self.n, 2 * self.n - 1)
        self.forks(ax, merged[~self.is_whole[merged]], MUTED)
        self.branches(ax, merged[self.is_whole[merged]], clusters)
        if (level := self.cut_height()) is not None:
            ax.axhline(level, gid="cut", **CUT)
        if 1 < len(clusters) <= 40:
            low, high = self.heights[clusters], self.heights[self.parents[clusters]]
            middle = (low + high) / 2
            ys = middle if level is None else np.where(level <= high, level, middle)
            ax.plot(self.x[clusters], ys, **SNIP, clip_on=False, zorder=5)


def _first_row_leftmost(children: list[list[int]]) -> list[list[int]]:
    """Turn each fork so that the leaves stay as near to the order of the rows as they can."""
    first_rows = list(range(len(children) + 1))
    for pair in children:
        pair.sort(key=first_rows.__getitem__)
        first_rows.append(first_rows[pair[0]])
    return children
