"""Clusters seen one column at a time."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from reference_impl.inputs import arrays
from reference_impl.views.picture import Picture, picture
from reference_impl.views.places import MOST_DRAWN
from reference_impl.views.style import INK, WIDTH, color, marker


def show_columns(table: Any, labels: Any) -> Picture:
    """For each column of a DataFrame, every cluster's values, with a bar at their median."""
    values = arrays.numbers("table", table)
    labels = arrays.labels("labels", getattr(labels, "labels", labels), {"table": values})
    rng, titles = np.random.default_rng(0), [str(name) for name in table.columns]
    shown = rng.permutation(len(values)) < MOST_DRAWN
    across = labels + rng.uniform(-0.25, 0.25, len(values))
    shows, width = f"Each cluster's {'; '.join(titles)}", min(WIDTH, 4 * len(titles))
    sample = "" if shown.all() else f" ({MOST_DRAWN:,} rows drawn)"
    with picture(shows, 1, len(titles), width=width, height=3) as drawn:
        for ax, title, column in zip(drawn.axes, titles, values.T, strict=True):
            for c in np.unique(labels):
                rows, look = (labels == c) & shown, {"marker": marker(c), "color": color(c)}
                ax.plot(across[rows], column[rows], ls="", ms=3, alpha=0.7, **look)
                ax.hlines(np.median(column[labels == c]), c - 0.4, c + 0.4, INK, lw=2, zorder=3)
            ax.set(xlabel=f"cluster{sample}", ylabel=textwrap.fill(title, 32, max_lines=2))
            ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    return drawn
