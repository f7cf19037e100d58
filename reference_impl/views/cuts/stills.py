"""Finished runs of spectral clustering, side by side: their spectra, or how their rows part."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.cuts import eigengap
from reference_impl.trace import Trace
from reference_impl.views.picture import Picture, picture
from reference_impl.views.places import ranks
from reference_impl.views.plane import Framing, Plane
from reference_impl.views.style import ALERT, INK, WIDTH


def show_spectra(runs: Mapping[str, Trace]) -> Picture:
    """Each titled run's smallest eigenvalues, with the widest gap between them marked."""
    width = min(WIDTH, 6 * len(runs))
    with picture("; ".join(runs), 1, len(runs), width=width, height=3.1) as shown:
        for ax, (title, run) in zip(shown.axes, runs.items(), strict=True):
            values, k = run.eigenvalues, eigengap(run.eigenvalues)
            ax.plot(np.arange(len(values)) + 1, values, "o", color=INK)
            ax.axhspan(values[k - 1], values[k], color=ALERT + "22", lw=0)
            middle = (values[k - 1] + values[k]) / 2
            ax.text(1, middle, f"widest gap: after number {k}", color=ALERT, va="center", size=9)
            ax.set(title=title, xlabel="place in rising order", ylabel="eigenvalue λ")
            ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    return shown


def show_splits(runs: Mapping[str, Trace]) -> Picture:
    """For each titled run with k = 2, the rows in order of their second entry, above the points."""
    width = min(WIDTH, 4.5 * len(runs))
    with picture("; ".join(runs), 2, len(runs), width=width, height=4.6) as shown:
        columns = zip(shown.axes, shown.axes[len(runs) :], runs.items(), strict=False)
        for above, below, (title, run) in columns:
            _sorted_rows(above, run)
            above.set_title(title)
            plane = Plane(run.X, Framing().over(run.given_names))
            plane.setup(below)
            plane.points(below, run.labels, ms=0.8 * plane.size)
    return shown


def _sorted_rows(ax: Axes, run: Trace) -> None:
    entries = run.embedding[:, 1]
    places = ranks(entries.round(9))
    Plane(np.column_stack([places, entries])).points(ax, run.labels, ms=4, mew=0)
    ax.set(xlabel="rows, sorted", ylabel="second entry of the row")
    if run.arguments["assign"] == "zero":
        ax.axhline(0, color=ALERT, ls="--", lw=1)
    elif run.arguments["assign"] == "median":
        ax.axvline((len(entries) + 1) / 2, color=ALERT, ls="--", lw=1)
