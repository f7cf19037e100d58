"""The top of a tree, beside what its branches are made of."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.views.hierarchy.dendrogram import Dendrogram
from reference_impl.views.means import draw_means
from reference_impl.views.picture import Picture, picture
from reference_impl.views.style import INK, color, marker


def show_branches(run: Trace, table: Any, names: Sequence[str] | None = None) -> Picture:
    """The tree above a run's cut, with each cluster's mean of every column of a DataFrame.

    `table` has a row for each point, and columns in one unit. `names` has one for each cluster.
    """
    tree = Dendrogram(run)
    nodes = tree.clusters_at_cut()
    clusters = tree.shades[nodes]
    if len(table) != tree.n:
        raise ValueError(f"table has {len(table)} rows: give one for each of the {tree.n} points")
    if names is not None and len(names) != len(nodes):
        raise ValueError(f"names has {len(names)}: give one for each of the {len(nodes)} clusters")
    means = np.array([np.asarray(table)[run.labels == c].mean(axis=0) for c in clusters])
    titles = [
        f"{names[c] if names else f'cluster {c}'} ({(run.labels == c).sum()})" for c in clusters
    ]
    shows = "The top of the tree, beside each cluster's means"
    with picture(shows, 1, 2, height=1.2 + 0.38 * len(nodes), width_ratios=(1, 2)) as shown:
        forks, grid = shown.axes
        _sideways(forks, tree, nodes)
        draw_means(grid, means, titles, table.columns)
    return shown


def _sideways(ax: Axes, tree: Dendrogram, tips: Array) -> None:
    """The forks above these nodes, with the root on the left and a tip for each row of the grid."""
    places = {node: (0.0, float(row)) for row, node in enumerate(tips)}
    for node in np.flatnonzero(~tree.is_whole):
        (h0, y0), (h1, y1) = (places[child] for child in tree.children[node - tree.n])
        h = tree.heights[node]
        ax.plot([h0, h, h, h1], [y0, y0, y1, y1], color=INK, lw=1.4)
        places[node] = h, (y0 + y1) / 2
    for row, c in enumerate(tree.shades[tips]):
        ax.plot(0, row, marker=marker(c), color=color(c), ms=9, clip_on=False)
    ax.set(xlim=(1.05 * tree.heights.max() or 1, 0), ylim=(len(tips) - 0.5, -0.5), yticks=[])
    ax.set(xlabel="height", title="The top of the tree")
    ax.spines["left"].set_visible(False)
