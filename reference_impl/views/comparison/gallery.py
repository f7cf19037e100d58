"""A row for each method and a column for each data set."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from reference_impl.algorithms.evaluation import adjusted_rand_score
from reference_impl.datasets.dataset import Dataset
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import Plane
from reference_impl.views.style import FAINT, INK, WIDTH, color, marker
from reference_impl.views.words import count

GOOD = 0.7  # the adjusted Rand index from which a panel is framed
PANEL = np.array([1.2, 0.95])  # its width and height
ACROSS, DOWN = 1.3, 1.2  # from one panel to the next
NOTE = f"x across and y up, to scale. × is noise. Framed: ARI of {GOOD} or more"


def show_gallery(runs: Mapping[str, Mapping[str, Trace]], shapes: Mapping[str, Dataset]) -> Picture:
    """Draw `runs[method][shape]`, each over its score against the shape's true labels."""
    shows = f"Clusters found by {', '.join(runs)}, in data that is {', '.join(shapes)}"
    width, height = min(WIDTH, 0.9 + 2 * len(shapes)), 0.6 + 1.12 * len(runs)
    with picture(shows, width=width, height=height) as shown:
        (ax,) = shown.axes
        rows = [[(data, row[shape]) for shape, data in shapes.items()] for row in runs.values()]
        draw_panels(ax, rows, list(shapes), dot=2.4)
        names = [method.replace(" ", "\n", 1) for method in runs]
        ax.set_yticks(-DOWN * np.arange(len(runs)), names, size=10)
        ax.set_xlabel(f"{NOTE}, or no cluster found where there is none.", size=9)
    return shown


def show_row(runs: Mapping[str, Trace], data: Dataset) -> Picture:
    """Several methods' runs on one shape, side by side, each over its score."""
    shows = f"Clusters found in one shape by {', '.join(runs)}"
    with picture(shows, width=min(WIDTH, 1.8 * len(runs)), height=2.25) as shown:
        (ax,) = shown.axes
        draw_panels(ax, [[(data, run) for run in runs.values()]], list(runs), dot=3.2)
        ax.set_yticks([])
        ax.set_xlabel(f"{NOTE}.", size=9)
    return shown


def draw_panels(
    ax: Axes, rows: list[list[tuple[Dataset, Trace]]], heads: list[str], dot: float
) -> None:
    """All the panels share one pair of axes, because laying out dozens of them takes seconds."""
    places, labels = [], []
    for row, panels in enumerate(rows):
        for column, (data, run) in enumerate(panels):
            middle = np.array([column * ACROSS, -row * DOWN])
            places.append(middle + fitted_to_a_panel(Plane(np.asarray(data.X)).xy))
            labels.append(run.labels)
            frame(ax, middle, *verdict(data.codes, run.labels))
    draw_points(ax, np.vstack(places), np.concatenate(labels), dot)
    ax.set_xticks(ACROSS * np.arange(len(heads)), heads, size=10)
    ax.set(xlim=(-ACROSS / 2, ACROSS * (len(heads) - 0.5)), aspect="equal")
    ax.set_ylim(PANEL[1] / 2 + 0.03 - DOWN * len(rows), PANEL[1] / 2 + 0.03)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)


def fitted_to_a_panel(xy: Array) -> Array:
    low, high = xy.min(axis=0), xy.max(axis=0)
    return 0.9 * (xy - (low + high) / 2) / (((high - low) / PANEL).max() or 1)


def frame(ax: Axes, middle: Array, text: str, is_good: bool) -> None:
    edge, weight = (INK, "bold") if is_good else (FAINT, "normal")
    ax.add_artist(Rectangle(middle - PANEL / 2, *PANEL, fill=False, edgecolor=edge, lw=1.3))
    below = middle[1] - PANEL[1] / 2 - 0.04
    ax.text(middle[0], below, text, ha="center", va="top", size=8.5, weight=weight, in_layout=False)


def draw_points(ax: Axes, xy: Array, labels: Array, dot: float) -> None:
    for c in np.unique(labels):
        look = {"marker": marker(c), "color": color(c), "ms": dot, "mew": 0.5 * (c < 0)}
        ax.plot(*xy[labels == c].T, ls="", **look)


def verdict(truth: Array, labels: Array) -> tuple[str, bool]:
    """What to write under a panel, and whether it counts as right. Noise is one more group."""
    found = len(np.unique(labels[labels >= 0]))
    if (truth < 0).all():
        return count(found, "cluster"), found == 0
    score = round(adjusted_rand_score(truth, labels), 2) + 0.0  # adding 0.0 turns -0.0 into 0.0
    return f"ARI {score:.2f}", score >= GOOD
