"""A shaded table of each cluster's means, from which clusters are given names."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from reference_impl.inputs import Array
from reference_impl.views.style import HEAT, INK


def draw_means(ax: Axes, means: Array, titles: Sequence[str], columns: Sequence[str]) -> None:
    """A row for each cluster's title, which ends with its size in brackets."""
    ax.imshow(means, cmap=HEAT, aspect="auto")
    for (row, column), mean in np.ndenumerate(means):
        ink = "white" if mean - means.min() > 0.6 * np.ptp(means) else INK
        ax.text(column, row, f"{mean:.1f}", ha="center", va="center", size=9, color=ink)
    ax.set_xticks(range(means.shape[1]), columns, size=8.5)
    ax.set_yticks(range(len(means)), titles, size=10)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.set_title("Each cluster's means (its size is in brackets)")
