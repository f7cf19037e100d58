"""Data of any width on a pair of axes, and the marks that most pictures put on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.patches import Polygon
from scipy.spatial.distance import cdist

from reference_impl.algorithms.embedding.eigen import classical_scaling, principal_axes
from reference_impl.inputs import Array
from reference_impl.inputs.names import Map, Names
from reference_impl.views.cells import voronoi_cells
from reference_impl.views.labels import draw_badges, name_rows
from reference_impl.views.places import locate, shown_rows
from reference_impl.views.style import INK, MUTED, Look, color, marker

MOST_NAMED = 30
RING: dict[str, Any] = {"marker": "o", "ls": "", "mfc": "none", "mec": INK, "mew": 1.2}
CENTER: dict[str, Any] = {**RING, "ms": 11, "mew": 2.4, "mfc": "white"}  # for a key
WAS: dict[str, Any] = {"marker": "P", "ls": "", "ms": 9, "mfc": INK, "mec": "white", "mew": 0.6}


@dataclass(frozen=True)
class Framing:
    """How the reader asked for the data to be shown."""

    axes: Sequence[str] | None = None  # a title for each column
    names: Sequence[str] | None = None  # a name for each row
    limits: Sequence[Sequence[float]] | None = None  # show at least ((x0, x1), (y0, y1))
    drawn_on: Map | None = None

    def over(self, given: Names) -> "Framing":
        """This framing, with the data's own names wherever it has none."""
        axes = given.columns if self.axes is None else self.axes
        names = given.rows if self.names is None else self.names
        return Framing(axes, names, self.limits, self.drawn_on or given.drawn_on)


class Plane:
    """Where each point is drawn.

    Two columns are drawn as they are, one along a line, and more on their first two principal
    components. With `distances=True`, X is a distance matrix, laid out by classical scaling.
    Data that comes with a `Map` is drawn on it.
    `xy` has a row for every point, and `shown` lists the rows that are drawn.
    """

    def __init__(self, X: Array, framing: Framing | None = None, distances: bool = False) -> None:
        framing = framing or Framing()
        n, self.d = len(X), X.shape[1]
        self.names, self.limits = framing.names, framing.limits
        self.map = framing.drawn_on
        self.is_exact = self.d <= 2 and not (distances or self.map)  # the page's distances are true
        self.shown = shown_rows(n)
        self.size = float(np.clip(30 / len(self.shown) ** 0.33, 2.5, 9))
        self.origin, self.basis = np.zeros(self.d), np.eye(self.d, 2)
        plain = "xy"[: self.d]
        self.titles = [*(plain if framing.axes is None else framing.axes), "spread out, for show"][
            :2
        ]
        if self.map:
            self.X, self.xy, self.titles = X, self.map.xy, list(self.map.titles)
            return
        if distances:
            self.xy = classical_scaling(X)
            self.titles = [f"map axis {j}, fitted to the distances" for j in (1, 2)]
            return
        if self.d > 2:
            self.origin = X.mean(axis=0)
            self.basis, shares = principal_axes(X[self.shown] - self.origin)
            self.titles = [f"principal component {j + 1} ({s:.0%})" for j, s in enumerate(shares)]
        self.xy = self.project(X)
        if self.d == 1 and n > 12:
            self.xy[:, 1] = np.random.default_rng(0).uniform(-0.6, 0.6, n)

    @property
    def span(self) -> float:
        """The length of the data's longer side, against which a distance looks large or small."""
        return float(np.ptp(self.xy[:, : self.d], axis=0).max())

    def project(self, points: Any) -> Array:
        """Where points that are not rows of the data, such as centres, are drawn."""
        points = np.reshape(points, (-1, self.d))
        if self.map is None:
            return (points - self.origin) @ self.basis
        if self.map.project:
            return self.map.project(points)
        return self.xy[cdist(points, self.X).argmin(axis=1)]  # on the row that is nearest

    def name(self, row: int) -> str:
        """What a caption calls a row."""
        return f"point {row}" if self.names is None else str(self.names[row])

    def setup(self, ax: Axes, also: Any = None) -> None:
        """Label the axes and fit them round the data, and round the points in `also`."""
        reach = self.xy if also is None else np.vstack([self.xy, self.project(also)])
        reach = reach[np.isfinite(reach).all(axis=1)]
        low, high = reach.min(axis=0), reach.max(axis=0)
        room = np.maximum(high - low, 0) * (0.14 if len(self.xy) <= MOST_NAMED else 0.06)
        if self.limits is not None:
            ax.update_datalim(np.transpose(self.limits))
        ax.update_datalim([low, high] if self.limits is not None else [low - room, high + room])
        locate(ax, self.xy[self.shown], self.shown)
        if self.map and self.map.outlines:
            outlines = LineCollection(self.map.outlines, colors=MUTED, lw=0.6, zorder=0.8)
            ax.add_collection(outlines, autolim=False)
            ax.locator_params(nbins=5)  # longitudes are long numbers
        ax.margins(0)
        ax.autoscale_view()
        sample = f" ({len(self.shown):,} of {len(self.xy):,} points drawn)"
        ax.set_xlabel(self.titles[0] + (sample if len(self.shown) < len(self.xy) else ""))
        if self.d == 1:
            ax.set(ylim=(-1, 1), yticks=[], ylabel=self.titles[1] if len(self.xy) > 12 else "")
            return
        ax.set_ylabel(self.titles[1])
        # To scale, so that near looks near, unless that would squash the data flat.
        if (high - low).max() <= 8 * (high - low).min() or not (high - low).min():
            ax.set_aspect("equal", adjustable="datalim")

    def points(self, ax: Axes, labels: Array | None = None, rows: Any = None, **style: Any) -> None:
        """The points, or some `rows`, in their clusters' colours and shapes. Grey if unlabelled."""
        rows = self.drawn(rows)
        locate(ax, self.xy[rows], rows)
        style = {"ls": "", "ms": self.size, "zorder": 3, **style}
        if labels is None:
            ax.plot(*self.xy[rows].T, **{"marker": "o", "color": MUTED, "mew": 0, **style})
            return
        labels = np.asarray(labels)[rows]
        looks = np.where(labels < 0, -1, labels % 110)  # colours and shapes repeat together
        for c in np.unique(looks):
            edge: Look = {"mew": 1.0} if c < 0 else {"mew": 0.4, "mec": "white"}
            if marker(c) == "*":  # a white edge would cover its thin arms
                edge["mec"] = color(c)
            look = {"marker": marker(c), "color": color(c), **edge}
            ax.plot(*self.xy[rows[looks == c]].T, **{**look, **style})

    def shaded(self, ax: Axes, colors: Array, opacity: Array | None = None, **style: Any) -> None:
        """The points in a colour each (see `blend`). A point of no weight keeps a pale outline."""
        alpha = np.ones(len(self.xy)) if opacity is None else np.clip(opacity, 0, 1)
        locate(ax, self.xy[self.shown], self.shown)
        faces = np.column_stack([colors, alpha])[self.shown]
        look = {"s": (self.size * 1.1) ** 2, "edgecolors": MUTED, "linewidths": 0.4, "zorder": 3}
        ax.scatter(*self.xy[self.shown].T, facecolors=faces, **{**look, **style})

    def ring(self, ax: Axes, rows: Any, **style: Any) -> None:
        """Ring the points that this step is about: closely, if they are many."""
        rows = self.drawn(rows)
        fit = {"ms": self.size + 5} if len(rows) <= 15 else {"ms": self.size + 1.5, "mew": 0.8}
        ax.plot(*self.xy[rows].T, **{**RING, "zorder": 4, **fit, **style})

    def drawn(self, rows: Any = None) -> Array:
        """Those of some row numbers, or of a mask, that are in the sample."""
        if rows is None:
            return self.shown
        rows = np.atleast_1d(rows)
        return np.intersect1d(
            np.flatnonzero(rows) if rows.dtype == bool else rows, self.shown
        ).astype(int)

    def name_points(self, ax: Axes) -> None:
        """Write each point's name beside it, if the rows have names and are few."""
        if self.names is not None and len(self.xy) <= MOST_NAMED:
            towards = (0, 1) if self.d == 1 else (1, 1)  # on a line, a slant names the next point
            name_rows(ax, self, range(len(self.xy)), towards=towards, size=10)

    def centers(self, ax: Axes, centers: Array, numbers: Sequence[int] | None = None) -> None:
        """Each centre as a disc that carries its cluster's number."""
        draw_badges(ax, self.project(centers), numbers, points=self.xy[self.shown])

    def moves(self, ax: Axes, before: Array, after: Array) -> None:
        """Arrows from where the centres were, marked by a cross, to where they are."""
        old, new = self.project(before), self.project(after)
        ax.plot(*old.T, **WAS, zorder=5)
        lengths = np.hypot(*(ax.transData.transform(new) - ax.transData.transform(old)).T)
        for tail, head, pixels in zip(old, new, lengths, strict=True):
            if pixels > 0.18 * ax.figure.dpi:
                arrow = {"arrowstyle": "-|>", "color": INK, "lw": 1.6, "shrinkA": 0, "shrinkB": 7}
                ax.annotate("", head, tail, arrowprops=arrow, zorder=5.5, annotation_clip=False)

    def trails(self, ax: Axes, positions: Sequence[Array]) -> None:
        """The path of each centre through a sequence of k x d arrays."""
        if len(positions) > 1:
            paths = np.stack([self.project(centers) for centers in positions], axis=1)
            ax.add_collection(LineCollection(list(paths), colors=INK, lw=1, ls=":", zorder=4.5))

    def segments(self, ax: Axes, tails: Array, heads: Array, **style: Any) -> None:
        """Lines between places on the page, such as rows of `xy`: edges, or spokes."""
        lines = list(np.stack(np.broadcast_arrays(tails, heads), axis=1))
        ax.add_collection(LineCollection(lines, **{"zorder": 2, **style}), autolim=False)

    def ellipse(
        self, ax: Axes, center: Array, covariance: Array, radius: float, **style: Any
    ) -> None:
        """The outline of the points within a Mahalanobis `radius`. On one column, a band."""
        values, vectors = np.linalg.eigh(self._on_page(center, covariance))
        angles = np.linspace(0, 2 * np.pi, 90)
        unit = np.column_stack([np.cos(angles), np.sin(angles)])
        # By the symmetric square root, which no eigenvector's sign can flip while it glides.
        outline = radius * unit @ (vectors * np.sqrt(np.maximum(values, 0)) @ vectors.T)
        if self.d == 1:
            outline = np.array([[-1, -2], [1, -2], [1, 2], [-1, 2]]) * [outline[:, 0].max(), 1]
        look = {"fill": False, "edgecolor": INK, "lw": 1.3, "zorder": 4, "gid": "ellipse", **style}
        ax.add_artist(Polygon(self.project(center) + outline, **look))

    def _on_page(self, center: Array, covariance: Array) -> Array:
        """A covariance as it is drawn. A map that projects is taken as flat near the centre."""
        if not (self.map and self.map.project):
            return self.basis.T @ covariance @ self.basis
        variances, directions = np.linalg.eigh(covariance)
        spokes = 1e-3 * (directions * np.sqrt(np.maximum(variances, 0))).T
        drawn = (self.project(center + spokes) - self.project(center)) / 1e-3
        return drawn.T @ drawn

    def circle(self, ax: Axes, center: Array, radius: float, **style: Any) -> None:
        """The outline of the points within a distance of a centre."""
        self.ellipse(ax, center, np.eye(self.d), radius, **style)

    def cells(self, ax: Axes, centers: Array) -> None:
        """Tint the region nearest to each centre. A projection has no true cells, and gets none."""
        if not self.is_exact:
            return
        reach = np.vstack([np.transpose([ax.get_xlim(), ax.get_ylim()]), self.xy[self.shown]])
        (x0, y0), (x1, y1) = reach.min(axis=0), reach.max(axis=0)
        box = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]])
        box += (box - box.mean(axis=0)) * 4  # the axes may yet widen, to keep to scale
        sites = self.project(centers)
        cells, neighbors = voronoi_cells(box, sites)
        tints = [color(c) + "1C" for c in range(len(sites))]
        look: dict[str, Any] = {"facecolors": tints, "edgecolors": MUTED, "lw": 0.9, "zorder": 1}
        ax.add_collection(PolyCollection(cells, gid=f"cells {neighbors}", **look), autolim=False)
