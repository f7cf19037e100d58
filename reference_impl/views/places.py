"""Where each row of the data is drawn, so that the pointer can find it in every panel."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from mpl_toolkits.mplot3d.proj3d import proj_transform

from reference_impl.inputs import Array

MOST_DRAWN = 2000


def shown_rows(n: int) -> Array:
    """The rows that a picture draws: all of them, or always the same sample."""
    return np.sort(np.random.default_rng(0).permutation(n)[:MOST_DRAWN])


class Places(Artist):
    """An unseen mark, which `locate` adds."""

    def __init__(self, rows: Array, xy: Array, ends: Array | None) -> None:
        super().__init__()
        self.rows, self.xy, self.ends = rows, xy, ends
        self.set_in_layout(False)

    def on_page(self, xy: Array) -> Array:
        """Pixels from the top left of the figure."""
        ax: Any = self.axes
        if xy.shape[1] == 3:
            xy = np.column_stack(proj_transform(*xy.T, ax.get_proj())[:2])
        return ax.transData.transform(xy) * [1, -1] + [0, ax.figure.bbox.height]


def locate(ax: Axes, xy: Any, rows: Any = None, ends: Any = None) -> None:
    """Say that rows (by default 0, 1, ...) stand at these places on a panel.

    With `ends`, each is a line from its place to its end, such as a bar or a matrix's row. A row
    whose place changes from one step to the next travels there, with all that is drawn on it.
    """
    xy = np.asarray(xy, dtype=float)
    rows = np.arange(len(xy)) if rows is None else np.asarray(rows, dtype=int)
    ends = None if ends is None else np.broadcast_to(np.asarray(ends, dtype=float), xy.shape)
    ax.add_artist(Places(rows, xy, ends))


def ranks(values: Array) -> Array:
    """Each value's place in rising order, from 1."""
    return 1 + np.argsort(np.argsort(values, kind="stable"))
