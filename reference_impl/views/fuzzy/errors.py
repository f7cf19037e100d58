"""Still pictures of the error H, which is each point's part of the fuzzy c-means objective."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships, point_errors
from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array
from reference_impl.inputs.arrays import numbers
from reference_impl.inputs.names import names_of
from reference_impl.views.labels import draw_badges
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import CENTER
from reference_impl.views.style import ALERT, INK, MUTED, add_key, color, log_scale


def show_errors(data: Any, centers: ArrayLike) -> Picture:
    """Named points on a line, each under a bar that is as tall as its error at m = 2."""
    X, centers = numbers("X", data), numbers("centers", centers)
    d2 = squared_distances(X, centers)
    H, x = point_errors(d2, fuzzy_memberships(d2, 2), 2), X[:, 0]
    with picture("Each point's error, as a bar above it", 1, 1, height=3) as shown:
        (ax,) = shown.axes
        bars = ax.bar(x, H, width=0.025 * np.ptp(x), color=ALERT)
        ax.bar_label(bars, [f"{error:.0f}" for error in H], padding=3, weight="bold")
        low = -0.1 * H.max()
        ax.plot(x, np.full(len(x), low), "o", color=MUTED, ms=8)
        names = names_of(data).rows or range(len(x))
        ax.set_xticks(x, [f"{name} = {at:g}" for name, at in zip(names, x, strict=True)])
        ax.set_yticks([tick for tick in ax.get_yticks() if tick >= 0])
        ax.set(ylim=(2 * low, 1.12 * H.max()), xlabel="position", ylabel="error H")
        draw_badges(ax, np.column_stack([centers[:, 0], np.full(len(centers), low)]))
        add_key(ax, {"centre": CENTER})
    return shown


def show_medians(rows: Mapping[str, Array], xlabel: str) -> Picture:
    """A strip of positive values for each name, along a logarithmic axis, and each one's median."""
    rng = np.random.default_rng(0)
    with picture(f"The medians of: {'; '.join(rows)}", 1, 1, height=3.4) as shown:
        (ax,) = shown.axes
        for row, values in enumerate(rows.values()):
            heights, median = row + rng.uniform(-0.2, 0.2, len(values)), np.median(values)
            ax.plot(values, heights, "o", color=color(0), ms=3, mew=0, alpha=0.5)
            ax.plot([median, median], [row - 0.27, row + 0.27], color=INK, lw=2.5)
            ax.text(median, row - 0.3, f"median {median:.3f}", ha="center", va="bottom")
        log_scale(ax, "x")
        ax.set_yticks(range(len(rows)), [f"{name} ({len(each)})" for name, each in rows.items()])
        ax.set(ylim=(len(rows) - 0.6, -0.65), xlabel=xlabel)
    return shown
