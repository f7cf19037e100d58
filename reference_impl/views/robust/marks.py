"""One look for each idea in the robust lessons: the classical answer is always a dashed line."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from reference_impl.inputs import Array
from reference_impl.views.plane import Plane
from reference_impl.views.style import ALERT, INK, MUTED, Look, color

KEPT: Look = {"marker": "o", "ls": "", "color": color(0), "mew": 0}
WEIGHED: Look = {**KEPT, "color": color(0) + "70"}  # for a key
LEFT_OUT: Look = {"marker": "x", "ls": "", "color": ALERT, "mew": 1.5}
FIT: Look = {"ls": "-", "lw": 2, "color": INK}
BEFORE: Look = {"ls": ":", "lw": 1.4, "color": INK}
TRIED: Look = {"ls": "-.", "lw": 1.8, "color": ALERT}
CLASSICAL: Look = {"ls": "--", "lw": 1.5, "color": MUTED}
ESTIMATE: Look = {"marker": "*", "ls": "", "ms": 16, "mfc": color(1), "mec": INK, "mew": 1}
MEAN: Look = {"marker": "s", "ls": "", "ms": 9, "mfc": "none", "mec": INK, "mew": 1.5}
SUBSET: Look = {"marker": "o", "ls": "", "mfc": "none", "mec": ALERT, "mew": 2}
BAND: Look = {"ls": "-", "lw": 8, "color": color(0) + "28", "solid_capstyle": "butt"}


def outline(look: Look) -> Look:
    """A line's look, as `Plane.ellipse` takes it."""
    return {"ls": look["ls"], "lw": look["lw"], "edgecolor": look["color"]}


def left_out(count: int) -> Look:
    """The look of so many points that are set aside. A crowd of them must not hide the rest."""
    return LEFT_OUT if count <= 60 else {**LEFT_OUT, "color": MUTED, "mew": 0.7, "ms": 3.5}


def weighed_points(plane: Plane, ax: Axes, weights: Array | None) -> None:
    """The points, as solid as they are heavy. Grey until they have been weighed."""
    if weights is None:
        plane.points(ax)
    else:
        blue = np.tile(to_rgb(color(0)), (len(weights), 1))
        plane.shaded(ax, blue, weights / (weights.max() or 1))


def kept_points(plane: Plane, ax: Axes, kept: Array | None) -> None:
    """The points, crossed out unless they are kept. Grey until that has been decided."""
    if kept is None:
        plane.points(ax)
    else:
        plane.points(ax, rows=kept, **KEPT)
        plane.points(ax, rows=~kept, **LEFT_OUT)


def mark(plane: Plane, ax: Axes, points: Array, look: Look) -> None:
    ax.plot(*plane.project(points).T, **{"zorder": 6, **look})


def mark_try(ax: Axes, number: int, score: float) -> None:
    """A candidate's score over the curve of the best: an arrowhead, if it is off the top."""
    top = 0.93 * ax.get_ylim()[1]
    ax.plot(number, min(score, top), marker="^" if score > top else "D", color=ALERT, ms=5)
