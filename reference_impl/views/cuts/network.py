"""A weighted graph on a pair of axes."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from scipy import sparse

from reference_impl.algorithms.cuts.graphs import Graph, without_loops
from reference_impl.inputs import Array, arrays
from reference_impl.inputs.names import names_of
from reference_impl.views.cuts.layout import layout
from reference_impl.views.labels import TEXT, Room
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import Framing, Plane
from reference_impl.views.style import ALERT, INK, MUTED, WIDTH, add_key, color, marker
from reference_impl.views.view import View
from reference_impl.views.words import num

MOST_EDGES = 1500
MOST_WEIGHED = 12  # edges that have their weights written on them
MOST_NAMED = 2  # vertices of a larger graph that have their names written beside them
MOST_NUMBERED = 40  # vertices that have their names written in them

EDGE: dict[str, Any] = {"ls": "-", "lw": 2, "color": MUTED}
CUT: dict[str, Any] = {"ls": (0, (2, 1)), "lw": 2, "color": ALERT}
SIGNED = LinearSegmentedColormap.from_list("signed", [color(0), "white", color(1)])


class Network:
    """The graph W, drawn on its points if they are given, and otherwise laid out by its edges."""

    def __init__(self, W: Graph, framing: Framing, plane: Plane | None = None) -> None:
        self.n, self.has_points = W.shape[0], plane is not None
        self.plane = plane or Plane(layout(W), Framing(names=framing.names))
        fits = framing.names is None or max(len(name) for name in framing.names) <= 3
        self.is_numbered = self.n <= (MOST_WEIGHED if plane else MOST_NUMBERED) and fits
        self.is_small = self.n <= MOST_WEIGHED
        self.size = (19 if self.is_small else 13) if self.is_numbered else self.plane.size
        edges = sparse.triu(sparse.coo_array(W), 1)
        edges.eliminate_zeros()
        self.i, self.j, self.w = edges.row, edges.col, edges.data
        shown = np.isin(self.i, self.plane.shown) & np.isin(self.j, self.plane.shown)
        self._shown = np.flatnonzero(shown)

    def name(self, vertex: int) -> str:
        return str(vertex if self.plane.names is None else self.plane.names[vertex])

    def setup(self, ax: Axes) -> None:
        self.plane.setup(ax)
        if self.is_small and self.plane.d > 1:  # room for notes above and below
            low, high = ax.get_ylim()
            ax.update_datalim([(ax.get_xlim()[0], low - 0.06 * (high - low))])
            ax.update_datalim([(ax.get_xlim()[0], high + 0.04 * (high - low))])
            ax.autoscale_view()
        if not self.has_points:
            ax.set(xticks=[], yticks=[], ylabel="", xlabel="no coordinates: laid out by the edges")
            ax.spines[:].set_visible(False)
            ax.set_aspect("auto")

    def edges(self, ax: Axes, labels: Array | None = None, faint: bool = False) -> None:
        """The heaviest edges, thick in proportion. Those between labels are drawn as cut."""
        xy, rows = self.plane.xy, self._shown
        rows = rows[np.argsort(-self.w[rows], kind="stable")]
        is_cut = np.zeros(len(rows), bool)
        if labels is not None:
            is_cut = labels[self.i[rows]] != labels[self.j[rows]]
        most_cut = 60 if self.has_points else MOST_EDGES  # a kernel joins every pair, if faintly
        for look, mine in (EDGE, rows[~is_cut][:MOST_EDGES]), (CUT, rows[is_cut][:most_cut]):
            share = self.w[mine] / (self.w.max() if look is EDGE else self.w[mine].max(initial=0))
            if self.is_numbered:
                widths, alphas = 0.6 + 2.4 * self.w[mine] / self.w.max(), 0.3 + 0.7 * share**0.5
            elif not self.has_points:  # many edges, and long ones, so each must be light
                light = look is EDGE or len(mine) > 40
                widths, alphas = (
                    (0.7 if light else 1.3) * share**0.3,
                    (0.5 if light else 1) * share**0.3,
                )
            else:
                widths, alphas = 0.4 + (0.9 if look is EDGE else 1.6) * share, share**0.7
            alphas *= 0.5 if faint and look is EDGE else 1
            colors = np.column_stack([np.tile(to_rgb(look["color"]), (len(mine), 1)), alphas])
            if len(mine):
                style = {"colors": colors, "lw": widths, "ls": look["ls"]}
                self.plane.segments(ax, xy[self.i[mine]], xy[self.j[mine]], **style)
        if len(self.w) <= MOST_WEIGHED:
            box = {"fc": "white", "ec": "none", "pad": 1}
            for i, j, w in zip(self.i, self.j, self.w, strict=True):
                x, y = (xy[i] + xy[j]) / 2
                ax.text(x, y, num(w, 2), ha="center", va="center", size=9, bbox=box)

    def vertices(self, ax: Axes, labels: Array | None = None, rows: Any = None) -> None:
        """The vertices in their clusters' colours and shapes, or plain."""
        if not self.is_numbered:
            plain = {"color": INK, "ms": 0.7 * self.size} if labels is None else {}
            self.plane.points(ax, labels, rows, **plain)
            return
        for i in self.plane.drawn(rows):
            c = -1 if labels is None else labels[i]
            face = "white" if c < 0 else color(c) + "70"
            self.vertex(ax, i, "o" if c < 0 else marker(c), face, color(c))

    def values(self, ax: Axes, f: Array) -> None:
        """The vertices shaded by a signed value: circles below zero, and squares above."""
        if not self.is_numbered:
            signed_points(ax, self.plane.xy[self.plane.shown], f[self.plane.shown], self.size)
            return
        for i, face in enumerate(SIGNED(0.5 + 0.35 * f / np.abs(f).max())):
            self.vertex(ax, i, "s" if f[i] > 0 else "o", face, INK)

    def vertex(self, ax: Axes, i: int, shape: str, face: Any, edge: str, at: Any = None) -> None:
        x, y = self.plane.xy[i] if at is None else at
        size = self.size * (0.9 if shape == "s" else 1)
        ax.plot(x, y, marker=shape, ms=size, color="white", zorder=3)
        ax.plot(x, y, marker=shape, ms=size, mfc=face, mec=edge, zorder=3.1)
        look: dict[str, Any] = {"size": 10 if self.is_small else 7, "zorder": 5}
        ax.text(x, y, self.name(i), ha="center", va="center_baseline", **look)

    def name_some(self, ax: Axes, rows: Array) -> None:
        """Write a few vertices' names beside them, in a graph too large to name them all."""
        if self.plane.names is not None and not self.is_numbered and len(rows) <= MOST_NAMED:
            room = Room(ax)
            for row in rows:
                room.write(self.name(row), self.plane.xy[row], weight="bold")

    def name_groups(self, ax: Axes, groups: Array) -> None:
        """Write each group's name on it. A group that is scattered over the picture gets none."""
        for name in np.unique(groups):
            xy = self.plane.xy[groups == name]
            if xy.std(axis=0).max() < 0.15 * self.plane.span:
                x, y = np.median(xy, axis=0)
                ax.text(x, y, str(name), **{**TEXT, "size": 8, "weight": "bold"})

    def notes(self, ax: Axes, texts: Mapping[int, str]) -> None:
        """A few words beside some vertices of a small graph."""
        middle = np.median(self.plane.xy[:, 1]) - 0.2 * np.ptp(self.plane.xy[:, 1])
        for i, text in texts.items() if self.is_small else ():
            offset = (0, 17 if self.plane.xy[i, 1] >= middle else -25)
            look: dict[str, Any] = {"ha": "center", "weight": "bold", "size": 9, "zorder": 6}
            look["bbox"] = {"fc": "white", "ec": "none", "pad": 1, "alpha": 0.8}
            ax.annotate(text, self.plane.xy[i], offset, textcoords="offset points", **look)


def signed_points(ax: Axes, xy: Array, f: Array, size: float) -> None:
    faces = SIGNED(0.5 + 0.5 * f / (np.abs(f).max() or 1))
    for shape, rows in ("o", f <= 0), ("s", f > 0):
        look: dict[str, Any] = {"marker": shape, "edgecolors": INK, "lw": 0.3, "zorder": 3}
        ax.scatter(xy[rows, 0], xy[rows, 1], s=size**2, facecolors=faces[rows], **look)


class GraphView(View):
    """A view of a run that yields `affinities`, whether it was given them or points."""

    @cached_property
    def network(self) -> Network:
        given_graph = self.run.arguments.get("affinity", "precomputed") == "precomputed"
        return Network(self.run.affinities, self.framing, None if given_graph else self.plane)

    def is_clickable(self) -> bool:
        return self.network.has_points and super().is_clickable()


def show_graphs(
    W: Any, panels: Mapping[str, Sequence | None], points: Any = None, names: Any = None
) -> Picture:
    """The graph W once for each title, cut as that panel's labels say. None leaves it whole.

    It is drawn on its `points`, if it has any. `names` gives each vertex a group to be called by.
    """
    framing = Framing().over(names_of(W if points is None else points))
    W = without_loops(arrays.affinities("W", W, {}))
    plane = None if points is None else Plane(arrays.numbers("points", points), framing)
    network, width = Network(W, framing, plane), min(WIDTH, 7.5 * len(panels))
    height = 2.7 if network.is_small else 3.4 if plane else 4.2
    with picture("; ".join(panels), 1, len(panels), width=width, height=height) as shown:
        for ax, (title, given) in zip(shown.axes, panels.items(), strict=True):
            labels = None if given is None else arrays.labels("labels", given, {"W": W})
            network.setup(ax)
            network.edges(ax, labels)
            network.vertices(ax, labels)
            if names is not None:
                network.name_groups(ax, np.asarray(names))
            ax.set_title(title)
        if any(given is not None for given in panels.values()):
            edge = "edge, thicker if heavier" if len(set(network.w)) > 1 else "edge"
            add_key(shown.axes[0], {edge: EDGE, "edge that is cut": CUT})
    return shown
