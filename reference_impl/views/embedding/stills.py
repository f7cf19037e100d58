"""Finished maps side by side, and arrows split into their parts."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.inputs.arrays import numbers
from reference_impl.trace import Trace
from reference_impl.views.embedding.maps import coded, draw_rows, page_of
from reference_impl.views.layout import arrange
from reference_impl.views.picture import Picture, picture
from reference_impl.views.style import INK, MUTED, WIDTH, Look, add_key, color


def show_maps(
    maps: Mapping[str, Any], classes: Any = None, *, notes: Any = None, columns: int | None = None
) -> Picture:
    """One map for each title, to scale and without ticks. A map is a run, or n x 2 places.

    `classes` colours the points. `notes` has a line to write under each map. Notes are part of the
    picture alone, and so may hold numbers that differ between machines.
    """
    columns = columns or min(len(maps), 3)
    rows, width = math.ceil(len(maps) / columns), min(WIDTH, 5.6 * columns)
    height = rows * (4.2, 3.7, 3.1)[min(columns, 3) - 1]
    pages = []
    with picture("; ".join(maps), rows, columns, width=width, height=height) as shown:
        for at, (title, given) in enumerate(maps.items()):
            places = numbers(title, given.embedding if isinstance(given, Trace) else given)
            names = given.given_names.rows if isinstance(given, Trace) else None
            ax, page, (codes, key) = shown.axes[at], page_of(places, names), coded(classes, places)
            page.setup(ax)
            ax.set_aspect("equal", adjustable="datalim")
            ax.set(title=title, xticks=[], yticks=[], ylabel="", xlabel=notes[at] if notes else "")
            ax.spines[:].set_visible(True)
            pages.append((ax, page, codes))
        for ax in shown.axes[len(maps) :]:
            ax.remove()
        if key:
            add_key(shown.axes[0], key)
        arrange(shown.figure, shown.figure.axes)  # names are fitted into the room that is left
        for ax, page, codes in pages:
            draw_rows(ax, page, codes, shrink=1 - 0.1 * min(columns - 1, 2))
    return shown


def show_parts(arrows: Mapping[str, ArrayLike], directions: Mapping[str, ArrayLike]) -> Picture:
    """Each titled arrow in the plane, with its shadows on two named directions at right angles."""
    units = np.array(list(directions.values()), float)
    units /= np.linalg.norm(units, axis=1, keepdims=True)
    key: dict[str, Look] = {"the arrow": {"color": INK, "ls": "-", "lw": 2}}
    for c, name in enumerate(directions):
        key[f"its part along {name}"] = {"color": color(c), "ls": "-", "lw": 2}
    with picture("; ".join(arrows), 1, len(arrows), height=3.5) as shown:
        for ax, (title, given) in zip(shown.axes, arrows.items(), strict=True):
            arrow = np.array(given, float)
            parts = (units @ arrow)[:, None] * units
            ax.plot(*np.array([(0, 0), parts[0], arrow, parts[1]]).T, color=MUTED, ls=":", lw=1)
            for tip, look in zip([arrow, *parts], key.values(), strict=True):
                style = {"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0, **look}
                ax.annotate("", tip, (0, 0), arrowprops=style)
            for part, side in zip(parts, (1, -1), strict=True):
                place: dict = {"textcoords": "offset points", "ha": "left" if side > 0 else "right"}
                ax.annotate(f"length\n{np.linalg.norm(part):.3g}", part, (6 * side, -14), **place)
            ax.set(title=title, xlabel="x", ylabel="y")
            ax.margins(0.3, 0.1)
            ax.set_aspect("equal", adjustable="datalim")
        add_key(shown.axes[0], key)
    return shown
