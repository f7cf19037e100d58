"""Points as directions from the origin, in up to three dimensions."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.patheffects import withStroke
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from scipy.spatial.distance import cdist

from reference_impl.algorithms.embedding.eigen import principal_axes
from reference_impl.inputs import Array, arrays
from reference_impl.inputs.names import names_of
from reference_impl.views.picture import Picture, picture
from reference_impl.views.places import locate
from reference_impl.views.plane import MOST_NAMED, Framing
from reference_impl.views.style import INK, MUTED, WIDTH, color, marker

VIEWPOINTS = [(up, round_) for up in (22, 32) for round_ in range(-165, 180, 30)]
FROM_THE_FRONT = (25, 80)  # x runs to the left, and y towards the reader
AXIS_NAME = "#59636E"


class Space:
    """Three columns are drawn as they are, and more on the three axes that hold most of them.

    Nothing is centred, so the origin stays where it is. One or two columns are drawn flat.
    A shadow is seen from where the clusters in `labels` can be told apart.
    """

    def __init__(self, X: Array, framing: Framing, labels: Array) -> None:
        d, self.names, self.labels = X.shape[1], framing.names, labels
        self.projection = "3d" if d > 2 else None
        self.basis = np.eye(d, max(d, 2))
        self.titles = [*(framing.axes or "xyz"[:d]), ""]
        self.note = ""
        if d > 3:
            self.basis, shares = principal_axes(X, 3)
            self.titles = ["axis 1", "axis 2", "axis 3"]
            self.note = f"a 3-D shadow of {d} columns, holding {shares.sum():.0%} of their spread"
        self.X, self.places = X, X @ self.basis
        self.size = float(np.clip(20 / len(X) ** 0.33, 2.5, 7))

    def name(self, row: int) -> str:
        return str(row if self.names is None else self.names[row])

    def setup(self, ax: Any) -> None:
        reach = np.linalg.norm(self.X, axis=1).max()
        if self.projection:
            self._setup_solid(ax, reach)
        else:
            limits = -1.4 * reach, 1.4 * reach
            ax.set(xlabel=self.titles[0], ylabel=self.titles[1], xlim=limits, ylim=limits)
            ax.set_aspect("equal", adjustable="datalim")
        ax.plot(*np.zeros((self.places.shape[1], 1)), "+", color=INK, ms=9)

    def _setup_solid(self, ax: Any, reach: float) -> None:
        """Three axes through the origin, where every subspace passes, in place of a box."""
        limits = -1.45 * reach, 1.45 * reach
        ax.set(xlim=limits, ylim=limits, zlim=np.add(limits, 0.1 * reach), proj_type="ortho")
        ax.set_box_aspect((1, 1, 1), zoom=1.8)
        ax.view_init(*self.viewpoint)
        ax.computed_zorder = False
        ax.set_axis_off()
        page = _page(self.viewpoint)
        for axis, title in zip(reach * np.eye(3), self.titles, strict=False):
            tip = 1.15 * axis / np.hypot(*axis @ page) * reach
            self.lines(ax, -axis, tip, color=MUTED, lw=0.8, ls="--", zorder=1)
            side = "right" if tip @ page[:, 0] < 0 else "left"
            ax.text(*tip, f" {title} ", ha=side, va="top", size=9, color=AXIS_NAME)
        ax.text2D(0.5, 0, self.note, transform=ax.transAxes, ha="center", size=9, color=AXIS_NAME)

    @cached_property
    def viewpoint(self) -> tuple[int, int]:
        return max(VIEWPOINTS, key=self._clarity) if self.X.shape[1] > 3 else FROM_THE_FRONT

    def _clarity(self, viewpoint: tuple[int, int]) -> float:
        """How well a viewpoint keeps points, and above all clusters, apart on the page."""
        page = _page(viewpoint)
        rows = np.linspace(0, len(self.X) - 1, min(len(self.X), 100)).astype(int)
        seen, labels = self.places[rows] @ page, self.labels[rows]
        blur = 0.02 * np.ptp(self.places)
        gaps = np.log(cdist(seen, seen) + blur)
        to_rivals = np.where(labels[:, None] != labels, gaps, gaps.max()).min(axis=1)
        to_origin = np.log(np.hypot(*seen.T) + blur)
        axis_lengths = np.log(np.hypot(*page.T))
        to_nearest = np.sort(gaps, axis=1)[:, :2].max(axis=1)
        return round(
            2 * to_nearest.mean() + to_rivals.mean() + to_origin.mean() + axis_lengths.min(), 9
        )

    def points(self, ax: Any, labels: Array | None = None) -> None:
        """The points, in their clusters' colours and shapes, each on a faint spoke if few."""
        if len(self.places) <= MOST_NAMED:
            self.lines(ax, 0 * self.places, self.places, color=MUTED, lw=0.6, alpha=0.55)
        locate(ax, self.places)
        look: dict[str, Any] = {"ls": "", "ms": self.size, "zorder": 3}
        if labels is None:
            ax.plot(*self.places.T, marker="o", color=MUTED, mew=0, **look)
        for c in [] if labels is None else np.unique(labels):
            ax.plot(*self.places[labels == c].T, marker=marker(c), color=color(c), **look)
        if self.names is not None and len(self.places) <= MOST_NAMED:
            for name, place in zip(self.names, self.places, strict=True):
                beside = place + self._aside(place)
                look = {"ha": "center", "va": "center", "weight": "bold", "zorder": 8}
                ax.text(
                    *beside, name, path_effects=[withStroke(linewidth=3, foreground="w")], **look
                )

    def _aside(self, place: Array) -> Array:
        """The offset of a point's name: outwards on the page, and a little off the point's line."""
        page = _page(self.viewpoint) if self.projection else np.eye(2)
        angle = np.arctan2(*(place @ page)[::-1]) + 0.7
        return 0.16 * np.abs(self.places).max() * page @ [np.cos(angle), np.sin(angle)]

    def sheets(self, ax: Any, labels: Array, colored: bool = True) -> None:
        """A disc for each cluster that lies in a plane, and a rod for each that lies in a line."""
        angles = np.linspace(0, 2 * np.pi, 60)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        for c in np.unique(labels[labels >= 0]) if self.projection else []:
            points = self.X[labels == c]
            _, sizes, directions = np.linalg.svd(points, full_matrices=False)
            rank, reach = (sizes > 1e-6 * sizes[0]).sum(), np.linalg.norm(points, axis=1).max()
            tint = color(c) if colored else MUTED
            if len(points) > 1 and rank == 1:
                end = reach * directions[0] @ self.basis
                self.lines(ax, -end, end, color=tint, lw=2.5, alpha=0.45)
            elif len(points) > 2 and rank == 2:
                rim = reach * circle @ directions[:2] @ self.basis
                disc = Poly3DCollection([rim], facecolors=tint + "22", edgecolors=tint + "99")
                ax.add_collection(disc, autolim=False)

    def lines(self, ax: Any, tails: Array, heads: Array, **style: Any) -> None:
        """Segments between places, drawn as one line with gaps."""
        joined = np.stack([tails, heads, np.full(np.shape(tails), np.nan)], axis=-2)
        ax.plot(*joined.reshape(-1, self.places.shape[1]).T, **{"zorder": 2, **style})


def _page(viewpoint: tuple[int, int]) -> Array:
    """The directions in space that run across and up the page, as columns."""
    up, round_ = np.radians(viewpoint)
    across = [-np.sin(round_), np.cos(round_), 0]
    above = [-np.sin(up) * np.cos(round_), -np.sin(up) * np.sin(round_), np.cos(up)]
    return np.transpose([across, above])


def show_space(X: Any, panels: Mapping[str, Any]) -> Picture:
    """The points X around the origin, once for each title, coloured by that panel's labels.

    The first panel's lines and planes are drawn in the others too, in grey.
    """
    points = arrays.numbers("X", X)
    codes = [arrays.labels("labels", labels, {"X": points}) for labels in panels.values()]
    space = Space(points, Framing().over(names_of(X)), codes[0])
    size: dict[str, Any] = {"width": min(WIDTH, 4.5 * len(panels)), "height": 3.3}
    kind = {"projection": space.projection}
    with picture("; ".join(panels), 1, len(panels), subplot_kw=kind, **size) as shown:
        for ax, title, labels in zip(shown.axes, panels, codes, strict=True):
            space.setup(ax)
            space.sheets(ax, codes[0], colored=ax is shown.axes[0])
            space.points(ax, labels)
            ax.set_title(title)
    return shown
