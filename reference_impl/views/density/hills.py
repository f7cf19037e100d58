"""The landscape that mean shift climbs: a hill on every point, all added up."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes

from reference_impl.algorithms.density.mode_seeking import kernel_weights
from reference_impl.algorithms.geometry import in_blocks, squared_distances
from reference_impl.inputs import Array
from reference_impl.inputs.arrays import numbers
from reference_impl.inputs.names import names_of
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import Framing, Plane
from reference_impl.views.style import HEAT, INK, MUTED, add_key, color
from reference_impl.views.words import num

GRID = 150  # places along each side of a map
HILL: dict[str, Any] = {"color": MUTED, "lw": 0.9, "ls": "-"}
SKYLINE: dict[str, Any] = {"color": color(0), "lw": 2, "ls": "-"}
POINT: dict[str, Any] = {"marker": "o", "ls": "", "color": MUTED, "mew": 0}


def heights(X: Array, places: Array, bandwidth: float, kernel: str = "gaussian") -> Array:
    """f at each place. Flat weights climb hills of another shape: 1 − d²/h², down to 0."""

    def hills(some: Array) -> Array:
        if kernel == "flat":
            return np.maximum(1 - squared_distances(X, some) / bandwidth**2, 0)
        return kernel_weights(X, some, bandwidth, kernel)

    return np.concatenate([hills(places[b]).sum(axis=0) for b in in_blocks(len(places), len(X))])


def draw_skyline(
    ax: Axes, plane: Plane, X: Array, bandwidth: float, kernel: str, room: float
) -> None:
    """One column's landscape from the side, with `room` to spare at each end."""
    line = np.linspace(X.min() - room, X.max() + room, 300)[:, None]
    line = np.sort(np.vstack([line, X[plane.shown]]), axis=0)  # so that no narrow hill is missed
    f = heights(X, line, bandwidth, kernel)
    for x in X if len(X) <= 12 else ():
        ax.plot(line, heights(x[None], line, bandwidth, kernel), **HILL)
    ax.plot(line, f, **SKYLINE)
    ax.plot(X[plane.shown], np.zeros(len(plane.shown)), **POINT, ms=min(plane.size, 7))
    ax.set(xlabel=plane.titles[0], ylabel="height f", ylim=np.array([-0.13, 1.2]) * f.max())
    for name, x in zip(plane.names or (), X[:, 0], strict=False) if len(X) <= 12 else ():
        ax.text(x, -0.035 * f.max(), name, ha="center", va="top", size=9, color=INK)


def draw_contours(ax: Axes, X: Array, bandwidth: float, kernel: str) -> bool:
    """Two columns' landscape from above, unless its hills are too narrow for the grid."""
    low, high = X.min(axis=0) - 3.5 * bandwidth, X.max(axis=0) + 3.5 * bandwidth
    if (high - low).max() > GRID * bandwidth:
        return False
    x, y = np.meshgrid(*np.linspace(low, high, GRID).T)
    f = heights(X, np.column_stack([x.ravel(), y.ravel()]), bandwidth, kernel).reshape(x.shape)
    levels = 2.0 ** np.arange(-1, np.log2(max(f.max(), 1)) + 1)
    shades = colormaps[HEAT](np.linspace(0.08, 0.6, len(levels) - 1))
    ax.contourf(x, y, f, levels, colors=shades, zorder=0.5)
    ax.ignore_existing_data_limits = True  # the axes are to fit the points, and not the grid
    return True


def show_hills(data: Any, bandwidths: Sequence[float]) -> Picture:
    """For each bandwidth, the Gaussian hills on one column of points, and their sum."""
    X = numbers("X", data)
    if X.shape[1] != 1:
        raise ValueError(f"X has {X.shape[1]} columns, but hills are seen from the side: give one")
    plane = Plane(X, Framing().over(names_of(data)))
    shows = f"Hills and their sum, at bandwidths {', '.join(map(num, bandwidths))}"
    with picture(shows, 1, len(bandwidths), height=3.1) as shown:
        for ax, h in zip(shown.axes, bandwidths, strict=True):
            draw_skyline(ax, plane, X, h, "gaussian", 0.3 * plane.span or h)
            ax.set_title(f"bandwidth h = {num(h)}")
        own = {"its hill": HILL} if len(X) <= 12 else {}
        add_key(shown.axes[0], {"a point": POINT, **own, "the sum of the hills": SKYLINE})
    return shown
