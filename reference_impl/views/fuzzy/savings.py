"""What one more centre would save of robust fuzzy c-means' objective, wherever it is put."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array
from reference_impl.inputs.arrays import numbers
from reference_impl.inputs.names import names_of
from reference_impl.views.fuzzy.maps import paint, places_on
from reference_impl.views.fuzzy.stills import PLACE, Shaded
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import WAS, Framing, Plane
from reference_impl.views.style import DPI, INK, add_key


def savings(X: Array, fixed: Array, places: Array, s: float) -> Array:
    """log((s² + H before) / (s² + H after)) at m = 2, for each point (row) and place (column)."""
    with np.errstate(divide="ignore"):  # a point on a centre is infinitely close, so its H is 0
        before = (1 / squared_distances(X, fixed)).sum(axis=1, keepdims=True)
        after = before + 1 / squared_distances(X, places)
    return np.log((s**2 + 1 / before) / (s**2 + 1 / after))


def show_savings(data: Any, fixed: ArrayLike, scales: Sequence[float]) -> Picture:
    """For each scale of Cauchy's loss, a map of the total saving, on data of two columns."""
    X, fixed = numbers("X", data), numbers("fixed", fixed)
    plane = Plane(X, Framing().over(names_of(data)))
    shows = f"What one more centre would save at each place, at the scales {list(scales)}"
    with picture(shows, 1, len(scales), height=4) as shown:
        shown.figure.set_dpi(DPI)  # full colour is costly to store
        for ax, s in zip(shown.axes, scales, strict=True):
            plane.setup(ax)
            ax.set_aspect("equal", adjustable="box")
            ax.autoscale(False)
            places = places_on(ax, 2)
            saved = savings(X, fixed, places, s).sum(axis=0)
            paint(ax, saved, cmap="YlGnBu", vmin=saved.min(), alpha=0.75, aspect="equal")
            shown.figure.colorbar(ax.images[0], label="fall in J, in units of s²")
            plane.points(ax, color=INK, ms=1.4)
            ax.plot(*fixed.T, **WAS, zorder=5)
            ax.plot(*places[saved.argmax()], **PLACE | {"ms": 15}, zorder=6)
            ax.set_title(f"Scale s = {s:g}")
        add_key(shown.axes[0], {"a centre held still": WAS, "best place for one more": PLACE})
    return Shaded(shown)
