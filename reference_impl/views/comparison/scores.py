"""A table of scores, shaded so that its pattern can be seen at a glance."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.patches import Rectangle

from reference_impl.views.picture import Picture, picture
from reference_impl.views.style import HEAT, INK


def show_scores(scores: pd.DataFrame) -> Picture:
    """A row for each method and a column for each data set, whose best score is framed."""
    values = scores.to_numpy()
    shows = f"The ARI of {', '.join(scores.index)}, on {', '.join(scores.columns)}"
    with picture(shows, width=7.5, height=0.7 + 0.42 * len(scores)) as shown:
        (ax,) = shown.axes
        for (row, column), value in np.ndenumerate(values):
            is_best = value == values[:, column].max()
            look = {"fc": colormaps[HEAT](0.55 * max(value, 0)), "ec": INK, "lw": 1.5 * is_best}
            ax.add_artist(Rectangle((column - 0.47, row - 0.44), 0.94, 0.88, **look))
            weight = "bold" if is_best else "normal"
            ax.text(column, row, f"{value:.2f}", ha="center", va="center", weight=weight)
        ax.set_xticks(range(values.shape[1]), scores.columns, size=10)
        ax.set_yticks(range(len(values)), scores.index, size=10)
        ax.set(xlim=(-0.5, values.shape[1] - 0.5), ylim=(len(values) - 0.5, -0.5))
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        ax.spines[:].set_visible(False)
        ax.set_xlabel("ARI against the known groups. Framed: the best in its column.", size=9)
    return shown
