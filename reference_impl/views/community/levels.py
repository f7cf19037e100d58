"""Louvain and Leiden: the graph as it stands at each level, beside the modularity."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy import sparse

from reference_impl.algorithms.community import leiden, louvain
from reference_impl.algorithms.community.collapsing import collapse
from reference_impl.algorithms.geometry import cluster_means
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.community.shades import lasting_shades
from reference_impl.views.community.story import Story
from reference_impl.views.curve import Curve
from reference_impl.views.cuts.layout import kept_apart
from reference_impl.views.cuts.network import MOST_EDGES, MOST_WEIGHED, GraphView
from reference_impl.views.details import Details
from reference_impl.views.labels import HALO
from reference_impl.views.places import locate
from reference_impl.views.plane import RING
from reference_impl.views.style import FAINT, INK, MUTED, add_key, color, marker
from reference_impl.views.turns import Turn
from reference_impl.views.view import Panel
from reference_impl.views.words import count, num

MOST_LABELLED = 25  # collapsed vertices that have their sizes written in them
BOX: dict[str, Any] = {"fc": "white", "ec": "none", "pad": 1}


class CommunityView(GraphView):
    methods = (louvain, leiden)
    shows = "The graph at this level, coloured by community, beside the modularity"
    height = 4.2

    @cached_property
    def story(self) -> Story:
        return Story(self.run, self.network)

    @cached_property
    def shades(self) -> dict[int, Array]:
        return lasting_shades(self.run)

    @cached_property
    def curve(self) -> Curve:
        curve = Curve(self.run, "modularity")
        curve.marks = {}
        return curve

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(2.2), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.network.setup(axes[0])
        self.curve.setup(axes[1], "modularity Q", f"Q, at resolution {num(self.story.r)}")
        edges = len(self.network.w)
        edge = "edge" if edges <= MOST_EDGES else f"edge (at most {MOST_EDGES:,} drawn)"
        key: dict[str, dict[str, Any]] = {edge: {"ls": "-", "color": MUTED}}
        if "move" in self.run.phases:
            key["has just moved"] = {**RING, "ms": 9}
        if "refine" in self.run.phases:
            key["in one part"] = {"ls": "-", "lw": 4, "color": color(0), "alpha": 0.4}
        if "collapse" in self.run.phases and not self.network.is_small:
            key["collapsed, with its size"] = {"marker": "o", "ms": 11, "color": color(0) + "90"}
        add_key(axes[0], key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, network, shades = axes[0], self.network, self.shades[step.number]
        self.curve.draw(axes[1], step.number)
        level = 1 + self.run.phases[: step.number + 1].count("collapse")
        is_whole = level == 1 or step.phase == "finish"
        groups = np.arange(network.n) if is_whole else step.groups
        places = cluster_means(network.plane.xy, groups, groups.max() + 1)
        if not is_whole and len(places) <= MOST_LABELLED:
            places = kept_apart(places, 0.11 * network.plane.span)
        if is_whole:
            network.edges(ax, faint=not network.is_small)
            network.vertices(ax, shades, shades >= 0)
            network.vertices(ax, None, shades < 0)
        else:
            self._collapsed(ax, groups, places, shades)
        if step.phase == "move":
            size = network.size if is_whole else self._widths(groups)[step.vertex]
            ax.plot(*places[step.vertex], **RING, ms=1.25 * size + 6, zorder=7)
        if step.phase == "refine":
            self._parts(ax, step.parts, places[groups], shades)
        found = count(len(np.unique(step.labels)), "community", "communities")
        stage = f"Level {level}: {count(len(places), 'vertex', 'vertices')} in {found}"
        ax.set_title(f"The result: {found}" if step.phase == "finish" else stage)

    def _widths(self, groups: Array) -> Array:
        sizes = np.bincount(groups)
        if self.network.is_small:
            return 13 + 6.0 * sizes
        least = 12 if len(sizes) <= MOST_LABELLED else 3
        return least + 34 * np.sqrt(sizes / len(groups))

    def _collapsed(self, ax: Axes, groups: Array, places: Array, shades: Array) -> None:
        """Each vertex stands near the middle of its members, which travel there."""
        plane, W = self.network.plane, collapse(self.story.W, groups)
        if not self.network.is_small:
            ax.plot(*plane.xy[plane.shown].T, "o", ms=0.6 * plane.size, mew=0, color=FAINT)
        locate(ax, places[groups[plane.shown]], plane.shown)
        edges = sparse.triu(W, 1).tocoo()
        heaviest = np.argsort(-edges.data, kind="stable")[:MOST_EDGES]
        i, j, w = edges.row[heaviest], edges.col[heaviest], edges.data[heaviest]
        if len(w):
            plane.segments(
                ax, places[i], places[j], colors=MUTED, lw=0.3 + 3 * w / w[0], zorder=2.5
            )
        if self.network.is_small and len(w) <= MOST_WEIGHED:
            for (x, y), weight in zip((places[i] + places[j]) / 2, w, strict=True):
                ax.text(x, y, num(weight), ha="center", va="center", size=9, bbox=BOX)
        widths, firsts = self._widths(groups), np.unique(groups, return_index=True)[1]
        for depth, v in enumerate(np.argsort(-widths, kind="stable")[: len(plane.shown)]):
            c, z = shades[firsts[v]], 3 + depth / len(widths)  # the small ones lie on top
            look: dict[str, Any] = {"marker": "o" if c < 0 else marker(c), "ms": widths[v]}
            ax.plot(*places[v], **look, color="white", zorder=z)
            ax.plot(*places[v], **look, mfc=color(c) + "90", mec=color(c), zorder=z)
            if len(widths) <= MOST_LABELLED:
                self._label(ax, places[v], np.flatnonzero(groups == v), widths[v], W[v, v], z)

    def _label(self, ax: Axes, xy: Array, rows: Array, width: float, loop: float, z: float) -> None:
        is_named = self.network.is_small and self.network.is_numbered
        text = "".join(map(self.network.name, rows)) if is_named else str(len(rows))
        look: dict[str, Any] = {"ha": "center", "va": "center_baseline", "color": INK}
        halo = [] if is_named else HALO  # a star or a cross is narrower than its number
        size = 9 if is_named else 7.5
        ax.text(xy[0], xy[1], text, size=size, zorder=z, path_effects=halo, **look)
        if self.network.is_small:
            notes = f"loop {num(loop)}\ndegree {num(self.story.d[rows].sum())}"
            look |= {"va": "top", "size": 8, "bbox": BOX, "textcoords": "offset points"}
            ax.annotate(notes, (xy[0], xy[1]), (0, -0.65 * width - 5), **look)

    def _parts(self, ax: Axes, parts: Array, xy: Array, shades: Array) -> None:
        """Bands along a small graph's edges, or else spokes to where each part will collapse."""
        network = self.network
        if network.is_small:
            inside = parts[network.i] == parts[network.j]
            rows, ends, width = network.i[inside], xy[network.j[inside]], 11.0
        else:
            rows = network.plane.shown
            rows = rows[np.unique(xy[rows], axis=0, return_index=True)[1]]
            ends = cluster_means(xy, parts, parts.max() + 1)[parts[rows]]
            width = 5 if len(rows) <= 120 else 1.5
        colors = [color(c) + "66" for c in shades[rows]]
        network.plane.segments(ax, xy[rows], ends, colors=colors, lw=width, zorder=2.6)

    def caption(self, step: RecordedStep) -> str:
        return self.story.caption(step)

    def details(self, step: RecordedStep) -> Details:
        labels, d, edges = step.labels, self.story.d, self.story.W.tocoo()
        inside = np.bincount(
            edges.row, edges.data * (labels[edges.row] == labels[edges.col]), len(d)
        )
        details: Details = {"community": labels} if step.phase == "finish" else {}
        return details | {
            "degree": d,
            "weight into its community": inside,
            "size of its community": np.bincount(labels)[labels],
            "volume of its community": np.bincount(labels, d)[labels],
        }

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if len(self.network.w) > MOST_WEIGHED:  # the weights are not on the page
            return None
        if step.phase == "move":
            return self.story.move_turn(step)
        return self.story.collapse_turn(step) if step.phase == "collapse" else None

    def ending(self) -> str:
        return "The last level joined no vertices, so the run ends."
