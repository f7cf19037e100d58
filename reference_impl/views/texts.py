"""Rows that are texts: their map, and a panel that quotes one for each cluster."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.inputs import Array
from reference_impl.inputs.names import Map, named
from reference_impl.views.style import MUTED, color, marker
from reference_impl.views.view import View

MOST_QUOTED = 16
LETTERS = 44


def on_the_map(bank: Any) -> Array:
    """The embeddings of the bank's messages, or of some of them, to be drawn on their map."""
    titles = ("t-SNE map, across (no unit)", "t-SNE map, up (no unit)")
    about = {"Message": bank.table["text"]}
    return named(bank.X, about=about, drawn_on=Map(bank.arrays["map"], titles))


def texts_of(view: View) -> Array | None:
    """The rows' own words, if the first thing that the pointer shows of them is a text."""
    first = next(iter((view.run.given_names.about or {}).values()), None)
    return first if isinstance(first, np.ndarray) and first.dtype.kind in "OU" else None


def called(view: View, row: int) -> str:
    """What a caption calls a row: its text, or else its name."""
    texts = texts_of(view)
    return view.plane.name(row) if texts is None else f"“{shortened(texts[row], 90)}”"


def shortened(text: Any, letters: int = LETTERS) -> str:
    line = " ".join(str(text).split())
    return line if len(line) <= letters else f"{line[: letters - 1].rstrip()}…"


def setup_quotes(ax: Axes, title: str) -> None:
    ax.set(xlim=(0, 1), ylim=(MOST_QUOTED - 0.4, -0.6), title=title)
    ax.set_axis_off()


def draw_quotes(ax: Axes, quotes: Sequence[tuple[int, int | None, str]]) -> None:
    """A line for each (cluster, size, text). A cluster of -1 has no number yet."""
    shown = quotes if len(quotes) <= MOST_QUOTED else quotes[: MOST_QUOTED - 1]
    look: dict[str, Any] = {"size": 8.5, "va": "center"}
    for line, (c, size, text) in enumerate(shown):
        if c >= 0:
            ax.plot(0.015, line, marker=marker(c), color=color(c), ms=6, clip_on=False)
            ax.text(0.085, line, str(c), ha="right", weight="bold", **look)
        ax.text(0.19, line, "" if size is None else f"({size})", ha="right", **look)
        ax.text(0.21, line, shortened(text), **look)
    if len(shown) < len(quotes):
        ax.text(0.21, len(shown), f"and {len(quotes) - len(shown)} more", color=MUTED, **look)
