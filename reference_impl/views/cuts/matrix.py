"""An n x n matrix as a picture, with its rows and columns in any order."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from scipy import sparse

from reference_impl.algorithms.cuts.graphs import Graph, dense
from reference_impl.inputs import Array
from reference_impl.views.places import locate, shown_rows
from reference_impl.views.style import ALERT, MUTED, TINTS, color
from reference_impl.views.words import num

MOST_CELLS = 220  # a larger matrix is averaged over blocks
MOST_WRITTEN = 8  # a matrix this small has its entries written in


def setup_matrix(ax: Axes, n: int, xlabel: str, ylabel: str) -> None:
    ax.set(xlim=(0, n), ylim=(n, 0), xticks=[], yticks=[])
    ax.set_xlabel(xlabel, labelpad=18 if n <= MOST_WRITTEN else 4)
    ax.set_ylabel(ylabel, labelpad=18 if n <= MOST_WRITTEN else 4)
    ax.spines[:].set_visible(False)


def draw_matrix(
    ax: Axes, M: Graph, order: Array, name: Callable, top: float, blocks: Array | None = None
) -> None:
    """Entries are shaded more strongly the larger they are, up to a size of `top`.

    Given each row's block, those that lie between blocks are drawn in the colour of a warning.
    """
    n, cells = len(order), min(len(order), MOST_CELLS)
    cell = np.arange(n) * cells // n
    mean = sparse.csr_array((1 / np.bincount(cell)[cell], (cell, order)), shape=(cells, n))
    shown = dense(mean @ M @ mean.T)
    shade = np.abs(shown) / ((top if cells == n else np.abs(shown).max()) or 1)
    look: dict[str, Any] = {"vmin": 0, "vmax": 1.6 if n <= MOST_WRITTEN else 1, "aspect": "auto"}
    ax.imshow(np.sqrt(shade.clip(max=1)), "Greys", extent=(0, n, n, 0), gid=TINTS, **look)
    rows = np.flatnonzero(np.isin(order, shown_rows(n)))
    starts = np.column_stack([0 * rows, rows + 0.5])
    locate(ax, starts, order[rows], ends=np.add(starts, [n, 0]))
    if blocks is not None and cells == n > MOST_WRITTEN:
        strays = (blocks[order, None] != blocks[order]) & (shade > 0)
        paint = np.zeros((n, n, 4))
        paint[strays] = to_rgba(ALERT)
        paint[..., 3] *= shade.clip(max=1) ** 0.35
        ax.imshow(paint, extent=(0, n, n, 0), aspect="auto", gid=TINTS)
    ax.add_artist(Rectangle((0, 0), n, n, fill=False, ec=MUTED, lw=0.8, clip_on=False))
    if n > MOST_WRITTEN:
        return
    centered: dict[str, Any] = {"ha": "center", "va": "center", "size": 8}
    for (row, column), value in np.ndenumerate(shown.round(2) if 0.1 < top < 100 else shown):
        if value:
            ink = "white" if shade[row, column] > 0.8 else "black"
            ax.text(
                column + 0.5, row + 0.5, num(value, 3 if top > 0.1 else 1), color=ink, **centered
            )
    for place, vertex in enumerate(order):
        beside = {"textcoords": "offset points", "annotation_clip": False, **centered}
        ax.annotate(name(vertex)[:3], (0, place + 0.5), (-9, 0), **beside)
        ax.annotate(name(vertex)[:3], (place + 0.5, n), (0, -9), **beside)


def outline_blocks(ax: Axes, labels: Array) -> None:
    """Frame each cluster's block, in a matrix that is sorted by label."""
    clusters, sizes = np.unique(labels, return_counts=True)
    for c, size, end in zip(clusters, sizes, sizes.cumsum(), strict=True):
        look: dict[str, Any] = {"fill": False, "ec": color(c), "lw": 2, "clip_on": False}
        ax.add_artist(Rectangle((end - size, end - size), size, size, zorder=4, **look))
