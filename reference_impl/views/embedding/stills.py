"""Finished maps, side by side."""

import math
from collections.abc import Mapping
from typing import Any

from reference_impl.inputs.arrays import numbers
from reference_impl.trace import Trace
from reference_impl.views.embedding.maps import coded, draw_rows, page_of
from reference_impl.views.layout import arrange
from reference_impl.views.picture import Picture, picture
from reference_impl.views.style import WIDTH, add_key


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
