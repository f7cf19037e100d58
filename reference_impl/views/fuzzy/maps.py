"""Painting the whole of a panel with a value for each place."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array
from reference_impl.views.style import INK, TINTS

ACROSS, UP = 90, 60


def places_on(ax: Axes, d: int) -> Array:
    """The middles of a lattice of cells over the panel, as points of one or two columns."""
    (x0, x1), (y0, y1) = ax.get_xlim(), ax.get_ylim()
    x = x0 + (x1 - x0) * (np.arange(ACROSS) + 0.5) / ACROSS
    y = y0 + (y1 - y0) * (np.arange(UP) + 0.5) / UP
    return np.column_stack([axis.ravel() for axis in np.meshgrid(x, y)])[:, :d]


def contours(ax: Axes, values: Array, levels: Sequence[float], avoid: Array) -> None:
    """Lines on which the values take these levels, each labelled far from the points to `avoid`."""
    x, y = places_on(ax, 2).T.reshape(2, UP, ACROSS)
    if crossed := [level for level in levels if values.min() < level < values.max()]:
        look: dict[str, Any] = {"colors": INK, "linewidths": 0.6, "linestyles": ":", "zorder": 2}
        lines = ax.contour(x, y, values.reshape(UP, ACROSS), crossed, **look)
        spots = [_clearest(ax, np.asarray(path.vertices), avoid) for path in lines.get_paths()]
        ax.clabel(lines, fontsize=8, manual=spots)


def _clearest(ax: Axes, places: Array, avoid: Array) -> tuple[float, float]:
    """The place with most room between it and the nearest point or edge of the panel."""
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    to_edge = np.minimum(places - low, high - places).min(axis=1)
    to_point = np.sqrt(squared_distances(places, avoid).min(axis=1))
    x, y = places[np.minimum(to_edge, to_point).argmax()]
    return x, y


def paint(ax: Axes, values: Array, **style: Any) -> None:
    """Fill the panel with a number or a colour for each of `places_on`."""
    image = values.reshape(UP, ACROSS, *values.shape[1:])
    look = {"origin": "lower", "aspect": "auto", "interpolation": "bilinear", "zorder": 0.5}
    ax.imshow(image, extent=(*ax.get_xlim(), *ax.get_ylim()), gid=TINTS, **{**look, **style})
