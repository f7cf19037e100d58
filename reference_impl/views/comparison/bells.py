"""What is left of some points on a line when a bell weighs them."""

from collections.abc import Sequence

import numpy as np

from reference_impl.inputs import Array
from reference_impl.views.picture import Picture, picture
from reference_impl.views.style import FAINT, INK, add_key, color

BARS = 60


def show_under_bells(x: Array, sigmas: Sequence[float]) -> Picture:
    """For each σ, a histogram of x before and after weighing by a bell that stands at 0."""
    counts, edges = np.histogram(x, BARS)
    along = np.linspace(edges[0], edges[-1], 300)
    peak = counts[np.abs(edges[:-1] + edges[1:]).argmin()]  # the bar under the top of the bell
    shows = "Points on a line, and what is left of them under a bell"
    with picture(shows, 1, len(sigmas), height=2.9, sharey=True) as shown:
        for ax, sigma in zip(shown.axes, sigmas, strict=True):
            w = np.exp(-(x**2) / (2 * sigma**2))
            ax.stairs(counts, edges, fill=True, color=FAINT)
            ax.stairs(np.histogram(x, edges, weights=w)[0], edges, fill=True, color=color(0))
            ax.plot(along, peak * np.exp(-(along**2) / (2 * sigma**2)), color=INK, lw=1.3)
            deviation = np.sqrt(np.average(x**2, weights=w))
            ax.set(xlabel="x", title=f"σ = {sigma:g}: the weighted deviation is {deviation:.2f}")
        shown.axes[0].set_ylabel("points in each bar")
        bar = {"marker": "s", "ms": 9}
        key = {"all points": {**bar, "color": FAINT}, "weighted": {**bar, "color": color(0)}}
        add_key(shown.axes[0], {**key, "the bell (its top is a weight of 1)": {"ls": "-"}})
    return shown
