"""What the pictures of a tree share, whichever end it grows from: the points, and the cut."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from scipy.spatial.distance import cdist

from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.hierarchy.dendrogram import CUT, SNIP, Dendrogram
from reference_impl.views.labels import name_rows
from reference_impl.views.plane import MOST_NAMED, RING, Framing
from reference_impl.views.style import add_key
from reference_impl.views.view import Panel, View
from reference_impl.views.words import apart, count, listed, num

FEW = 12  # points, which all have room for their names
RINGED: dict[str, Any] = {**RING, "ms": 8}


class TreeView(View):
    """A subclass draws and tells the steps that grow the tree. The cut has a scene of its own."""

    def __init__(self, run: Trace, framing: Framing | None = None) -> None:
        super().__init__(run, framing)
        if self.framing.names is not None and max(len(str(n)) for n in self.framing.names) > 6:
            self.height = 4.6  # long names stand upright under the leaves

    @cached_property
    def tree(self) -> Dendrogram:
        return Dendrogram(self.run)

    def scene(self, step: RecordedStep) -> Hashable:
        return step.phase == "cut", self.ceiling(step)

    def ceiling(self, step: RecordedStep) -> float:
        """The height up to which the tree is shown, or 0 for all of it."""
        return 0

    @property
    def is_flat(self) -> bool:
        across, up = np.ptp(self.plane.xy, axis=0)
        return bool(across > 2.5 * up > 0)

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        crowded = self.plane.names is not None and self.tree.n > 30
        return Panel(1.6 if self.is_flat else 1), Panel(1.9 if crowded else 1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        widths = [panel.width for panel in self.panels(step)]
        self.plane.setup(axes[0])
        inches = axes[0].figure.bbox.width / axes[0].figure.dpi
        room, ceiling = inches * widths[1] / sum(widths) - 0.8, self.ceiling(step)
        axes[0].xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        self.tree.setup(axes[1], self.plane.names, room, ceiling)
        axes[1].set_title("The tree's foot, magnified" if ceiling else "The tree")
        add_key(axes[0], self._cut_key() if step.phase == "cut" else self.key())

    def _cut_key(self) -> dict[str, dict[str, Any]]:
        level = {} if self.tree.cut_height() is None else {"the cut": CUT}
        return level | {"a stem cut": SNIP}

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        if self.tree.n <= MOST_NAMED and self.plane.names is not None:
            size = 10 if self.tree.n <= FEW else 8
            name_rows(axes[0], self.plane, self.rows_to_name(step), towards=(1, 1), size=size)
        if step.phase != "cut":
            self.draw_growth(axes, step)
            return
        self.plane.points(axes[0], step.labels)
        self.tree.draw_cut(axes[1])
        axes[0].set_title(f"Cut: {count(step.labels.max() + 1, 'cluster')}")

    def rows_to_name(self, step: RecordedStep) -> Array:
        """The points whose names are wanted, the most wanted first.

        On a crowded map, a name beside a point with a close neighbour could belong to either.
        """
        xy = self.plane.xy
        rows = np.argsort(-np.linalg.norm(xy - xy.mean(axis=0), axis=1), kind="stable")
        if len(xy) <= FEW:
            return rows
        to_nearest = np.sort(cdist(xy, xy), axis=1)[:, 1]
        return rows[to_nearest[rows] > 0.075 * self.plane.span]

    def key(self) -> dict[str, dict[str, Any]]:
        raise NotImplementedError

    def merges_standing(self, step: RecordedStep) -> int:
        """How many of the tree's merges hold at a step of its growth."""
        raise NotImplementedError

    def details(self, step: RecordedStep) -> Details:
        tree, is_cut = self.tree, step.phase == "cut"
        clusters = (
            tree.clusters_at_cut() if is_cut else tree.clusters_after(self.merges_standing(step))
        )
        nodes = tree.node_of_rows(clusters)
        own = {
            "points in its cluster": tree.sizes[nodes],
            "its cluster's height": tree.heights[nodes],
        }
        return ({"cluster": cluster_names(step.labels)} if is_cut else {}) | own

    def draw_growth(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        raise NotImplementedError

    def tell_growth(self, step: RecordedStep) -> str:
        raise NotImplementedError

    def smaller_half(self, node: int) -> Array:
        return min(map(self.tree.members, self.tree.children[node - self.tree.n]), key=len)

    def called(self, node: int) -> str:
        """What a caption calls a cluster."""
        rows, names = np.sort(self.tree.members(node)), self.plane.names
        if len(rows) == 1:
            return self.plane.name(rows[0])
        if len(rows) > 4:
            return f"a cluster of {len(rows):,}"
        return "{" + ", ".join(str(row if names is None else names[row]) for row in rows) + "}"

    def caption(self, step: RecordedStep) -> str:
        if step.phase != "cut":
            return self.tell_growth(step)
        tree, given, sizes = self.tree, self.run.arguments, np.bincount(step.labels)
        result = f"{count(len(sizes), 'cluster')}, of {listed(sizes, most=10)}"
        if given.get("depth") is not None:
            levels = count(given["depth"], "level")
            return f"Undoing the top {levels} of forks, whatever their heights, leaves {result}."
        undone = count(len(sizes) - 1, "merge")
        if given.get("height") is not None:
            return f"A cut at height {num(given['height'])} undoes {undone}, and leaves {result}."
        if len(sizes) == 1:
            return f"With k = 1 nothing is cut: all {tree.n:,} points stay in one cluster."
        low, high = tree.heights[tree.is_whole].max(), tree.heights[~tree.is_whole].min()
        level = "No level line makes this cut: a fork that stays is as high as one that goes."
        if low < high:
            level = "Any level line between heights {} and {} does that.".format(*apart(low, high))
        return f"Undoing {undone} from the root down leaves {result}. {level}"

    def ending(self) -> str:
        return "The tree is complete, so the run ends."
