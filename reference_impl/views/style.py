"""The course's one look: a colour and a shape for each cluster, and one colour for each meaning."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, NullFormatter

from reference_impl.inputs.validation import warn

Look = dict[str, Any]  # how to draw a mark, as matplotlib's keyword arguments

# From Okabe and Ito's and Paul Tol's palettes for colour-blind readers.
CLUSTER_COLORS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9"),
    *("#882255", "#999933", "#332288", "#8C564B", "#44AA99"),
)
MARKERS = "os^Dv<p>hP*"  # one more than the colours, so that the pairs take long to repeat
INK = "#1F2328"  # text, and whatever this step changed
MUTED = "#8C959F"  # noise, and points that have no cluster yet
FAINT = "#D8DEE4"  # context: edges, grids, what is past
ALERT = "#D55E00"  # a threshold, a cut, an outlier: what the reader must not miss
HEAT = "Blues"  # the colour map for sizes, from none to most

# Give a mark one of these as its gid. The dark theme changes tints, and leaves true colours alone.
# An image in colour or in grey counts as true unless it says otherwise.
TRUE_COLORS, TINTS = "true-colors", "tints"

WIDTH, HEIGHT, DPI = 9.0, 3.8, 100
TALL = 1.2 * HEIGHT  # for clusters among noise, which are small on the page

SETTINGS: dict[Any, Any] = {
    "font.size": 10,
    "axes.titlesize": 11,
    "axes.titley": 1.0,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=CLUSTER_COLORS),
    "axes.formatter.limits": (-4, 7),
    "axes.formatter.offset_threshold": 7,  # ticks show whole values, unless as long as timestamps
    "image.cmap": HEAT,
    "image.interpolation": "nearest",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "text.color": INK,
    "text.parse_math": False,  # a user's "$x^$" stays text; write μ and d² as they are
    "svg.hashsalt": "clustering",
}
DEFAULTS: dict[Any, Any] = {
    key: value for key, value in mpl.rcParamsDefault.items() if key != "backend"
}


@contextmanager
def course_style() -> Iterator[None]:
    """Draw in the course's look, whatever matplotlib settings the reader has chosen."""
    changed = {key: value for key, value in DEFAULTS.items() if mpl.rcParams[key] != value}
    with mpl.rc_context({**changed, **SETTINGS}), warnings.catch_warnings(record=True) as caught:
        yield
    for warning in caught:
        if str(warning.message).startswith(("Glyph ", "Matplotlib currently does not support")):
            _remark_on_missing_letters()
        else:
            warnings.warn_explicit(
                warning.message, warning.category, warning.filename, warning.lineno
            )


@cache
def _remark_on_missing_letters() -> None:
    """Once, where matplotlib would warn for each letter of each picture."""
    warn(
        "The font of still pictures lacks some letters of your names, and draws boxes for them. "
        "A running player shows them. For a still picture, pass other names with axes= or names=."
    )


def color(cluster: int) -> str:
    return MUTED if cluster < 0 else CLUSTER_COLORS[int(cluster) % len(CLUSTER_COLORS)]


def marker(cluster: int) -> str:
    return "x" if cluster < 0 else MARKERS[int(cluster) % len(MARKERS)]


def blend(memberships: np.ndarray) -> np.ndarray:
    """One RGB colour for each row. Whatever a row lacks of 1 is grey, the colour of noise."""
    palette = np.array([to_rgb(color(c)) for c in range(memberships.shape[-1])])
    total = memberships.sum(axis=-1, keepdims=True)
    mixed = memberships / np.maximum(total, 1) @ palette
    return np.clip(mixed + np.maximum(1 - total, 0) * to_rgb(MUTED), 0, 1)


def add_key(ax: Axes, entries: dict[str, dict[str, Any]]) -> None:
    """A key under the picture. Each entry gives a `Line2D`'s style: a mark, or `ls=` for a line."""
    handles = [Line2D([], [], **{"color": INK, "ls": "", **style}) for style in entries.values()]
    columns = len(entries) if ax.figure.bbox.width / ax.figure.dpi > 5 else 2
    spacing = {"handletextpad": 0.4, "columnspacing": 1.4, "borderpad": 0}
    ax.figure.legend(handles, list(entries), loc="outside lower center", ncols=columns, **spacing)


def log_scale(ax: Axes, which: str) -> None:
    """Make axis "x" or "y" logarithmic, with its ticks in plain text."""
    ax.set(**{f"{which}scale": "log"})
    axis = getattr(ax, f"{which}axis")
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def font_file(family: str = "DejaVu Sans", weight: str = "normal") -> str:
    """One of the fonts that come with matplotlib, for text that is drawn without it."""
    return findfont(FontProperties(family=[family], weight=weight))
