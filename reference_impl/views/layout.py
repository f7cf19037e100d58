"""Arrange a figure's panels once, and then stop anything from moving."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure


def arrange(figure: Figure, axes: Sequence[Any]) -> None:
    """A panel that is drawn to scale gets wider limits on one side only.

    matplotlib would widen one side at each pass of the layout, and so in the end both.
    """
    engine: Any = figure.get_layout_engine()
    to_scale = {
        ax: (ax.get_aspect(), ax.get_xlim(), ax.get_ylim())
        for ax in axes
        if ax.get_adjustable() == "datalim" and ax.get_aspect() != "auto" and ax.name != "3d"
    }
    for ax in to_scale:
        ax.set_aspect("auto")
    _widen(to_scale)
    room = _label_lengths(to_scale)
    for _ in range(2):
        engine.execute(figure)
        _widen(to_scale)
        if _label_lengths(to_scale) == room:  # else the new ticks need other room
            break
    figure.set_layout_engine("none")


def _widen(to_scale: dict[Any, tuple]) -> None:
    for ax, (aspect, *limits) in to_scale.items():
        spans, middles = np.diff(limits).ravel(), np.mean(limits, axis=1)
        pixels = np.array([ax.bbox.width, ax.bbox.height / aspect])
        halves = np.abs(spans / pixels).max() * pixels / 2 * np.sign(spans)
        ax.set_xlim(middles[0] - halves[0], middles[0] + halves[0])
        ax.set_ylim(middles[1] - halves[1], middles[1] + halves[1])


def _label_lengths(axes: Iterable[Any]) -> list[int]:
    labels = (ax.yaxis.get_major_formatter().format_ticks(ax.get_yticks()) for ax in axes)
    return [max(map(len, texts), default=0) for texts in labels]
