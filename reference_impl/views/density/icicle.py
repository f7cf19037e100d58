"""The condensed tree as icicles: each branch is as wide as its points, so area is stability."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from reference_impl.algorithms.density.hdbscan_clustering import branch_labels
from reference_impl.algorithms.density.spanning_tree import Nodes
from reference_impl.inputs import Array
from reference_impl.inputs.arrays import is_precomputed
from reference_impl.trace import Trace
from reference_impl.views.density.marks import lift_text
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import Framing, Plane
from reference_impl.views.style import FAINT, INK, MUTED, WIDTH, color
from reference_impl.views.words import num

MOST_NUMBERED = 16


class Icicles:
    """The shapes of a finished run's branches. `hues` gives each branch a colour number."""

    def __init__(self, run: Trace, tree: Nodes) -> None:
        self.branches, self.tree = run.branches, tree
        self.parents, self.exits = run.branches["parent"], run.exits
        self.homes = run.homes
        self.hues = branch_labels(self.parents, run.selected)
        self.hues[~run.selected] = run.selected.sum() + np.arange((~run.selected).sum())
        self.endless = 1e11 / (tree.heights[tree.root] or 1)  # only duplicates get past this λ
        finite = run.exits[run.exits < self.endless].max(initial=0)
        finite = max(finite, run.branches["birth"].max()) or 1
        self.depth = finite * (1.08 if run.exits.max() < self.endless else 2)
        self.middles, self.width = self._layout()
        self.outlines = [self._outline(b) for b in range(len(self.branches))]

    def points(self, b: int) -> Array:
        return self.tree.points(self.branches["node"][b])

    def children(self, b: int) -> Array:
        return np.flatnonzero(self.parents == b)

    def amount(self, value: float) -> str:
        """A λ or a stability, in words."""
        return "∞" if value >= self.endless else num(value)

    def exit_places(self) -> Array:
        """For each point, the place on its last branch's right edge where it falls out."""
        staying = np.zeros(self.tree.n)
        for b in range(len(self.branches)):
            exits, own = np.sort(self.exits[self.points(b)]), self.homes == b
            staying[own] = len(exits) - np.searchsorted(exits, self.exits[own])
        x = self.middles[self.homes] + staying / 2
        return np.column_stack([x, self.exits.clip(max=self.depth)])

    def _layout(self) -> tuple[Array, float]:
        gap, sizes = 0.06 * self.tree.n, self.branches["size"]
        gap *= min(1, 12 / len(sizes))
        room = sizes + gap
        for b in reversed(range(len(sizes))):
            room[b] = max(room[b], room[self.children(b)].sum())
        middles = np.full(len(sizes), room[0] / 2)
        for b in range(len(sizes)):
            widths = room[children := self.children(b)]
            middles[children] = middles[b] + np.cumsum(widths) - (widths + widths.sum()) / 2
        return middles, room[0]

    def _outline(self, b: int) -> Array:
        branch = self.branches[b]
        exits = self.exits[self.points(b)].clip(max=branch["death"])
        levels, leaving = np.unique(exits, return_counts=True)
        half = np.repeat(branch["size"] - np.cumsum(leaving) + leaving, 2) / 2
        y = np.repeat(np.append(branch["birth"], levels), 2)[1:-1].clip(max=2 * self.depth)
        return np.column_stack([self.middles[b] + np.r_[half, -half[::-1]], np.r_[y, y[::-1]]])

    def setup(self, ax: Axes) -> None:
        ax.set(xlim=(0, self.width), ylim=(self.depth, 0), ylabel="λ = 1 / ε")
        ax.set(title="The condensed tree: area is stability", xlabel="width: points in the branch")
        ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]

    def draw(
        self, ax: Axes, last: int, solid: Any, current: int | None = None, rivals: Any = ()
    ) -> None:
        """Branches up to `last`: those in `solid` in colour, and the `current` one outlined.

        These, and the current one's `rivals`, have their stabilities written on them.
        """
        shown, solid = range(last + 1), set(solid)
        fills = [color(self.hues[b]) + "B0" if b in solid else FAINT for b in shown]
        look: dict[str, Any] = {"facecolors": fills, "edgecolors": MUTED, "lw": 0.5}
        ax.add_collection(PolyCollection(self.outlines[: last + 1], **look), autolim=False)
        waiting = np.flatnonzero(self.parents[last + 1 :] <= last) + last + 1
        tops = [self.outlines[b][[0, -1]] for b in waiting]
        colors = [color(self.hues[b]) for b in waiting]
        ax.add_collection(LineCollection(tops, colors=colors, lw=4, zorder=4), autolim=False)
        if current is not None:
            x, y = self.outlines[current].T
            ax.fill(x, y, fill=False, edgecolor=INK, lw=1.8, zorder=3)
        others = shown if len(self.branches) <= MOST_NUMBERED else []
        told = [] if current is None else [current]
        self._write(ax, [*dict.fromkeys([*told, *rivals, *sorted(solid)[:MOST_NUMBERED]])], others)
        lift_text(ax)

    def _write(self, ax: Axes, told: list[int], others: Iterable[int]) -> None:
        """Number the branches, and give the stability of those `told`, where there is room."""
        taken: list[Array] = []
        for b in dict.fromkeys([*told, *others]):
            birth, death = self.branches["birth"][b], min(self.branches["death"][b], self.depth)
            thickness = (death - birth) / self.depth
            y = birth + min(death - birth, 0.2 * self.depth) / 2  # near the top, where it is wide
            text, reach = f"#{b}", np.array([0.03, 0.022])
            is_leaf = not self.children(b).size
            if thickness < 0.04:
                if b not in told:
                    continue
                if b and is_leaf:  # too thin to write on, and nothing hangs under it
                    y = death + 0.035 * self.depth
            elif b and b in told and thickness > 0.09 and len(told) <= 7:
                text += f"\nS = {self.amount(self.branches['stability'][b])}"
                reach = np.array([0.06, 0.04])
                narrow = self.branches["size"][b] < 2 * reach[0] * self.width
                if narrow and is_leaf and death < 0.85 * self.depth:
                    y = death + 0.06 * self.depth  # under the tip, clear of the outline
            at = np.array([self.middles[b] / self.width, y / self.depth])
            if all((abs(at - other) > reach + theirs).any() for other, theirs in taken):
                taken.append(np.array([at, reach]))
                ax.text(self.middles[b], y, text, ha="center", va="center", size=8, zorder=5)


def show_condensed_trees(runs: Mapping[str, Trace]) -> Picture:
    """For each titled run of `hdbscan`, its clusters above its condensed tree. One run: beside."""
    rows, columns = (1, 2) if len(runs) == 1 else (2, len(runs))
    with picture("; ".join(runs), rows, columns, width=WIDTH, height=2 + 1.8 * rows) as shown:
        for j, (title, run) in enumerate(runs.items()):
            ax, side = shown.axes[j], shown.axes[len(runs) + j]
            plane = Plane(run.X, Framing().over(run.given_names), is_precomputed(run.arguments))
            plane.setup(ax)
            plane.points(ax, run.labels)
            ax.set_title(title)
            icicles = Icicles(run, Nodes(run.merges))
            icicles.setup(side)
            icicles.draw(side, len(run.branches) - 1, np.flatnonzero(run.selected))
            for text in list(side.texts) if len(runs) > 1 else []:  # small panels have no room
                text.remove()
            side.set_title("Its condensed tree")
    return shown
