"""A few points on a line: each cluster's curve above them, and a table of their numbers below."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.inputs import Array
from reference_impl.views.labels import Room
from reference_impl.views.plane import Plane
from reference_impl.views.style import FAINT, INK, color, marker

MOST_POINTS, MOST_CLUSTERS = 10, 3
NAMES, CENTERS, TABLE, ROW = -0.12, -0.3, -0.52, 0.125  # heights, where a membership spans 0 to 1


def is_hand_sized(plane: Plane, k: int) -> bool:
    return plane.d == 1 and len(plane.xy) <= MOST_POINTS and k <= MOST_CLUSTERS


def setup_line(ax: Axes, ylabel: str, rows: int) -> None:
    """Make room for the curves, and for a table with so many rows under its heading."""
    ax.set(ylim=(TABLE - ROW * (rows + 0.8), 1.08), yticks=[0, 0.5, 1])
    ax.set_ylabel(ylabel, y=0.72)
    ax.spines["left"].set_bounds(0, 1)
    ax.axhline(0, color=FAINT, lw=1, zorder=1)


def short_names(plane: Plane) -> list[str]:
    return [str(name) for name in plane.names or range(len(plane.xy))]


def name_points(plane: Plane, ax: Axes) -> None:
    room = Room(ax)
    for name, x in zip(short_names(plane), plane.xy[:, 0], strict=True):
        room.write(name, (x, NAMES), gap=0, size=10)


def draw_curves(plane: Plane, ax: Axes, x: Array, curves: Array, memberships: Array) -> None:
    """A curve for each cluster, with a mark above each point at the height that it has."""
    ax.vlines(plane.xy[:, 0], 0, memberships.max(axis=1), color=FAINT, lw=1, zorder=1)
    for c in range(memberships.shape[1]):
        ax.plot(x, curves[:, c], color=color(c), lw=1.6, gid=f"curve {c}")
        look: dict[str, Any] = {"ls": "", "marker": marker(c), "color": color(c), "ms": 5}
        ax.plot(plane.xy[:, 0], memberships[:, c], gid=f"heights on curve {c}", **look)


def draw_table(plane: Plane, ax: Axes, rows: Mapping[str, Array]) -> None:
    """A column for each point, evenly spaced however close the points are."""
    columns = np.linspace(0.26, 0.94, len(plane.xy))
    look: dict[str, Any] = {"transform": ax.get_yaxis_transform(), "va": "center", "size": 9}
    ax.axhspan(ax.get_ylim()[0] + 0.2 * ROW, TABLE + 0.6 * ROW, color=FAINT + "70", lw=0)
    cells = {"point": short_names(plane)}
    cells |= {title: [f"{value:.2f}" for value in values] for title, values in rows.items()}
    for row, (title, texts) in enumerate(cells.items()):
        ax.text(0.02, TABLE - row * ROW, title, **look)
        for x, text in zip(columns, texts, strict=True):
            ax.text(x, TABLE - row * ROW, text, ha="center", **look)


def draw_move(ax: Axes, before: Array, after: Array, look: Mapping[str, Any]) -> None:
    ax.hlines([CENTERS] * len(after), before[:, 0], after[:, 0], color=INK, lw=1.2, zorder=5)
    ax.plot(before[:, 0], [CENTERS] * len(before), **look, zorder=5)
