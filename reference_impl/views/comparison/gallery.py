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


def show_gallery(runs: Mapping[str, Mapping[str, Trace]], shapes: Mapping[str, Dataset]) -> Picture:
    """Draw `runs[method][shape]`, each over its score against the shape's true labels.

    All the panels share one pair of axes, because laying out dozens of them takes seconds.
    """
    shows = f"Clusters found by {', '.join(runs)}, in data that is {', '.join(shapes)}"
    width, height = min(WIDTH, 0.9 + 2 * len(shapes)), 0.6 + 1.12 * len(runs)
    with picture(shows, width=width, height=height) as shown:
        (ax,), places, labels = shown.axes, [], []
        for column, (shape, data) in enumerate(shapes.items()):
            xy = fitted_to_a_panel(Plane(np.asarray(data.X)).xy)
            for row, method in enumerate(runs):
                middle = np.array([column * ACROSS, -row * DOWN])
                places.append(middle + xy)
                labels.append(runs[method][shape].labels)
                frame(ax, middle, *verdict(data.codes, labels[-1]))
        draw_points(ax, np.vstack(places), np.concatenate(labels))
        ax.set_xticks(ACROSS * np.arange(len(shapes)), list(shapes), size=10)
        names = [method.replace(" ", "\n", 1) for method in runs]
        ax.set_yticks(-DOWN * np.arange(len(runs)), names, size=10)
        ax.set(xlim=(-ACROSS / 2, ACROSS * (len(shapes) - 0.5)), aspect="equal")
        ax.set_ylim(PANEL[1] / 2 + 0.03 - DOWN * len(runs), PANEL[1] / 2 + 0.03)
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        ax.spines[:].set_visible(False)
        note = f"x across and y up, to scale. × is noise. Framed: ARI of {GOOD} or more"
        ax.set_xlabel(f"{note}, or no cluster found where there is none.", size=9)
    return shown


def fitted_to_a_panel(xy: Array) -> Array:
    low, high = xy.min(axis=0), xy.max(axis=0)
    return 0.9 * (xy - (low + high) / 2) / (((high - low) / PANEL).max() or 1)


def frame(ax: Axes, middle: Array, text: str, is_good: bool) -> None:
    edge, weight = (INK, "bold") if is_good else (FAINT, "normal")
    ax.add_artist(Rectangle(middle - PANEL / 2, *PANEL, fill=False, edgecolor=edge, lw=1.3))
    below = middle[1] - PANEL[1] / 2 - 0.04
    ax.text(middle[0], below, text, ha="center", va="top", size=8.5, weight=weight, in_layout=False)


def draw_points(ax: Axes, xy: Array, labels: Array) -> None:
    for c in np.unique(labels):
        look = {"marker": marker(c), "color": color(c), "ms": 2.4, "mew": 0.5 * (c < 0)}
        ax.plot(*xy[labels == c].T, ls="", **look)


def verdict(truth: Array, labels: Array) -> tuple[str, bool]:
    """What to write under a panel, and whether it counts as right. Noise is one more group."""
    found = len(np.unique(labels[labels >= 0]))
    if (truth < 0).all():
        return count(found, "cluster"), found == 0
    score = round(adjusted_rand_score(truth, labels), 2) + 0.0  # adding 0.0 turns -0.0 into 0.0
    return f"ARI {score:.2f}", score >= GOOD
