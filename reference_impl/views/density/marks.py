"""Marks that the density pictures share: discs, names, roles and the k-distance plot."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from reference_impl.inputs import Array
from reference_impl.views.labels import room_among
from reference_impl.views.places import locate, ranks, shown_rows
from reference_impl.views.plane import MOST_NAMED, Plane
from reference_impl.views.style import ALERT, INK, color
from reference_impl.views.view import View

THRESHOLD: dict[str, Any] = {"color": ALERT, "ls": "--", "lw": 1.3}
DISC: dict[str, Any] = {"fill": True, "facecolor": ALERT + "14", "edgecolor": ALERT, "zorder": 1}


def metric_of(view: View) -> str:
    return view.run.arguments.get("metric", "euclidean")


def has_discs(view: View) -> bool:
    """Whether a neighbourhood is a disc on the page. In a projection it is not."""
    return view.plane.is_exact and metric_of(view) == "euclidean"


def disc(view: View, ax: Axes, row: int, radius: float, **style: Any) -> None:
    """The places within a radius of a row. It glides only if it is given a gid."""
    if has_discs(view):
        view.plane.circle(ax, view.run.X[row], radius, **{**DISC, "gid": None, **style})


def draw_roles(ax: Axes, plane: Plane, labels: Array, core: Array, rows: Any = True) -> None:
    """Core points as discs, border points as hollow squares, noise as crosses. `rows` is a mask."""
    plane.points(ax, labels, rows & (labels == -1), ms=0.8 * plane.size)
    border = plane.drawn(rows & ~core & (labels != -1))
    look: dict[str, Any] = {"s": (0.75 * plane.size) ** 2, "marker": "s", "c": "white", "zorder": 3}
    ax.scatter(*plane.xy[border].T, edgecolors=list(map(color, labels[border])), lw=1.3, **look)
    plane.points(ax, labels, rows & core, marker="o")


def clear_directions(xy: Array, edges: Array) -> Array:
    """For each point, the unit vector, of eight, that points farthest from all its `edges`."""
    angles = np.radians([90, 135, 45, 180, 0, 270, 225, 315])  # in order of preference
    choices = np.column_stack([np.cos(angles), np.sin(angles)])
    crowding = np.full((len(xy), len(choices)), -1.0)
    if np.ptp(xy[:, 1]):  # above the highest point is the title
        crowding[xy[:, 1] == xy[:, 1].max()] = choices[:, 1]
    for i, j in [*edges, *edges[:, ::-1]]:
        if length := np.hypot(*(xy[j] - xy[i])):
            crowding[i] = np.maximum(crowding[i], choices @ (xy[j] - xy[i]) / length)
    return choices[crowding.clip(min=0).round(6).argmin(axis=1)]


def name_points(ax: Axes, plane: Plane, edges: Array, notes: Array | None = None) -> None:
    """Write each name, and any note, on the side of its point that the edges leave free."""
    if len(plane.xy) > MOST_NAMED or (plane.names is None and notes is None):
        return
    joint, gap = ("\n", 12) if plane.d == 1 and notes is not None else (": ", 9)
    room = room_among(ax, plane.xy, plane.size / 3)
    for i, direction in enumerate(clear_directions(plane.xy, edges)):
        text = joint.join(str(words[i]) for words in (plane.names, notes) if words is not None)
        room.write(text, plane.xy[i], gap, direction, size=10)


def lift_text(ax: Axes) -> None:
    """Rim the text with white, so that it can be read over edges and points."""
    for text in ax.texts:
        text.set(path_effects=[withStroke(linewidth=3, foreground="white")], zorder=8)


def room_above(ax: Axes, top: float) -> None:
    ax.set_ylim(0, 1.12 * top or 1)


def k_distance_plot(ax: Axes, distances: Array, ylabel: str, at_least: float = 0) -> None:
    """The distances in rising order, on axes that reach `at_least`."""
    n = len(distances)
    ax.plot(np.arange(1, n + 1), np.sort(distances), color=INK, marker="." if n <= 100 else "")
    ax.set(xlabel="points, sorted", ylabel=ylabel, xlim=(0.5 - 0.02 * n, 1.03 * n + 0.5))
    ax.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    room_above(ax, max(distances.max(), at_least))


def locate_on_k_distance_plot(ax: Axes, distances: Array, among: Array | None = None) -> None:
    """Let the pointer find every point on the curve, or only those where `among` is true."""
    rows = shown_rows(len(distances))
    rows = rows if among is None else rows[among[rows]]
    locate(ax, np.column_stack([ranks(distances), distances])[rows], rows)
