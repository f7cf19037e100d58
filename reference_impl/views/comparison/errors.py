"""A panel for each method: its error at each setting, with the spread over seeds."""

import math

import numpy as np

from reference_impl.comparison import Results
from reference_impl.views.picture import Picture, picture
from reference_impl.views.style import ALERT, INK, WIDTH, add_key, color, log_scale

LOWEST, HIGHEST = 0.05, 10.0  # errors beyond these are drawn on the edge
SEED = {"marker": "o", "ls": "", "ms": 3.5, "mew": 0, "color": color(0), "alpha": 0.7}
MEDIAN = {"ls": "-", "lw": 1.6, "color": INK}
LIMIT = {"ls": "--", "lw": 1.1, "color": ALERT}


def show_errors(results: Results, xlabel: str, limit: float) -> Picture:
    """The values are evenly spaced, whatever their size. A dashed line marks the error `limit`."""
    rows = math.ceil(len(results.errors) / 5)
    columns, x = math.ceil(len(results.errors) / rows), np.arange(len(results.values))
    shows = f"The centre error of {', '.join(results.errors)}, against {xlabel}"
    size = {"width": min(WIDTH, 3.6 * columns), "height": 0.9 + 1.5 * rows}
    if len(results.errors) == 1:  # alone, a panel can be larger, and its key needs the room
        size = {"width": 6.0, "height": 3.1}
    with picture(shows, rows, columns, sharey=True, **size) as shown:
        for ax, (name, errors) in zip(shown.axes, results.errors.items(), strict=False):
            drawn = np.clip(errors, LOWEST, HIGHEST)
            ax.fill_between(x, drawn.min(axis=1), drawn.max(axis=1), color=color(0) + "28", lw=0)
            ax.plot(np.repeat(x, drawn.shape[1]), drawn.ravel(), **SEED)
            ax.plot(x, np.median(drawn, axis=1), **MEDIAN)
            ax.axhline(limit, **LIMIT)
            log_scale(ax, "y")
            ax.minorticks_off()  # hundreds of them take longer to lay out than all the rest
            ax.set_ylim(LOWEST / 1.2, HIGHEST * 1.3)
            ax.set_yticks([0.1, 1, HIGHEST], ["0.1", "1", f"≥{HIGHEST:g}"])
            ax.set_xticks(x, [f"{value:g}" for value in results.values], size=8.5)
            ax.set_title(name, size=10)
            if ax.get_subplotspec().is_first_col():
                ax.set_ylabel("centre error")
        for ax in shown.axes[-columns:]:
            ax.set_xlabel(xlabel, size=9)
        for ax in shown.axes[len(results.errors) :]:
            ax.remove()
        add_key(shown.axes[0], {"one seed": SEED, "median": MEDIAN, f"error of {limit:g}": LIMIT})
    return shown
