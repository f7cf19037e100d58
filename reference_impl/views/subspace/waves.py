"""Points that are scraps of sound, drawn as their waves."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.picture import Picture, picture
from reference_impl.views.places import locate
from reference_impl.views.style import ALERT, INK, MUTED, color
from reference_impl.views.subspace.self_expression import SubspaceView
from reference_impl.views.view import Panel
from reference_impl.views.words import count, num

LANES = 5
WAVE: dict[str, Any] = {"ls": "-", "lw": 1.2, "color": INK}
FIT: dict[str, Any] = {"ls": "--", "lw": 1.6, "color": color(2)}


class WavesView(SubspaceView):
    """For `like=`, where a row is a wave. The waves stand in lanes, all to one scale."""

    shows = "One wave and the helpers that rebuild it, beside the matrix of coefficients"
    height = 4.6
    noun = "scrap"

    @cached_property
    def gain(self) -> float:
        return 0.4 / float(np.median(np.abs(self.run.directions).max(axis=1)) * 1.25)

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.15), Panel(1)

    def setup_points(self, ax: Axes, step: RecordedStep) -> dict[str, Any]:
        ax.set(xlim=(0, 1), ylim=(LANES - 0.5, -0.65), xticks=[], yticks=[], xlabel="time")
        ax.spines["left"].set_visible(False)
        return {} if self.scene(step) else {"wave": WAVE, "best fit from its helpers": FIT}

    def draw_points(self, ax: Axes, step: RecordedStep) -> None:
        X = step.directions
        if step.phase == "scale":
            self._grid(ax, np.array_split(np.arange(min(len(X), 2 * LANES)), LANES))
            ax.set_title("The first few, each at length 1")
        elif step.phase == "affinity":
            heaviest = np.argsort(-np.triu(step.affinities).round(9), axis=None)[:LANES]
            self._grid(ax, np.transpose(np.unravel_index(heaviest, step.affinities.shape)))
            ax.set_title("The most strongly linked pairs")
        elif step.phase == "group":
            clusters = range(min(step.labels.max() + 1, LANES))
            self._grid(ax, [np.flatnonzero(step.labels == c)[:3] for c in clusters], step.labels)
            ax.set_title("A few from each cluster")
        else:
            self._sum(ax, step)

    def _sum(self, ax: Axes, step: RecordedStep) -> None:
        i, helpers, X = step.get("point", 0), self.helpers(step), step.directions
        v = step.coefficients[i]
        self._wave(ax, X[i], 0, f"scrap {self.name(i)}", row=i, **WAVE)
        self._wave(ax, v @ X, 0, "", gid=f"fit {i}", **FIT)
        for lane, j in enumerate(helpers[: LANES - 2], start=1):
            title = f"{num(v[j], 2)} × scrap {self.name(j)}"
            self._wave(ax, v[j] * X[j], lane, title, row=j, color=MUTED, gid=f"term {i} {j}")
        residual = X[i] - v @ X
        title = f"residual, of length {num(float(np.linalg.norm(residual)), 2)}"
        self._wave(ax, residual, LANES - 1, title, color=ALERT, gid=f"residual {i}")
        some = f"{LANES - 2} of " * (len(helpers) > LANES - 2)
        has = f"and {some}its {count(len(helpers), 'helper')}"
        ax.set_title(f"Scrap {self.name(i)} {has if len(helpers) else 'has no helper yet'}")

    def _grid(self, ax: Axes, lanes: Any, labels: Array | None = None) -> None:
        for lane, rows in enumerate(lanes):
            for place, i in enumerate(rows):
                span = place / len(rows), (place + 0.93) / len(rows)
                look = {**WAVE, "color": INK if labels is None else color(labels[i])}
                self._wave(
                    ax, self.run.directions[i], lane, f"scrap {self.name(i)}", i, span, **look
                )

    def _wave(
        self,
        ax: Axes,
        wave: Array,
        lane: int,
        title: str,
        row: Any = None,
        span: Any = (0, 1),
        **look: Any,
    ) -> None:
        ax.plot(np.linspace(span[0], span[1], len(wave)), lane - self.gain * wave, **look)
        if title:
            ax.text(span[0], lane - 0.42, title, size=9)
        if row is not None:
            locate(ax, [[span[0], lane]], [row], ends=[span[1], lane])


def show_waves(waves: Mapping[str, Any], rate: float, columns: int = 3) -> Picture:
    """Each titled wave against time, all to one scale. `rate` is the samples in a second."""
    rows = -(-len(waves) // columns)
    look: dict[str, Any] = {"height": 0.5 + 1.5 * rows, "sharex": True, "sharey": True}
    with picture("; ".join(waves), rows, columns, **look) as shown:
        for ax, (title, wave) in zip(shown.axes, waves.items(), strict=False):
            ax.plot(1000 * np.arange(len(wave)) / rate, wave, **WAVE)
            ax.set(title=title, xlabel="time (ms)", ylabel="pressure", yticks=[0])
            ax.label_outer()
    return shown
