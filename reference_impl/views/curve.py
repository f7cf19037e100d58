"""A number, such as the objective, plotted against the step."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from reference_impl.trace import Trace
from reference_impl.views.style import INK, MUTED, log_scale
from reference_impl.views.words import num

PHASE_MARKS: tuple[dict[str, Any], ...] = (
    {"marker": "o", "mfc": "white"},
    {"marker": "s", "mfc": INK},
    {"marker": "^", "mfc": MUTED},
    {"marker": "D", "mfc": "white"},
    {"marker": "v", "mfc": INK},
)
DOT = 4.4  # six whole pixels, so that it has one size in a still picture and in the browser


class Curve:
    """A scalar field of a run, drawn as far as the current step, with a mark for each phase.

    `series` gives steps and values of the view's own making, in place of a field's.
    """

    def __init__(self, run: Trace, field: str = "objective", series: Any = None) -> None:
        numbers, values = run.series(field) if series is None else series
        values = np.asarray(values, dtype=float)
        self.numbers, self.values = (
            np.asarray(numbers, int)[np.isfinite(values)],
            values[np.isfinite(values)],
        )
        self.last = len(run) - 1
        self.phases = np.array(run.phases)[self.numbers]
        self.marks = dict(zip(dict.fromkeys(self.phases), PHASE_MARKS, strict=False))
        if len(self.numbers) > 60:
            self.marks = {}

    def setup(
        self, ax: Axes, ylabel: str, title: str = "", *, zero: bool = True, log: bool = False
    ) -> None:
        """Fix the axes for the whole run. With `zero`, a positive curve is measured from 0."""
        values = self.values if len(self.values) else np.zeros(1)
        ax.set(xlabel="step", ylabel=ylabel, title=title, xlim=(-0.5, self.last * 1.04 + 0.5))
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        if log and values.min() > 0:
            log_scale(ax, "y")
            ax.set_ylim(values.min() / 1.5, values.max() * 2)
        else:
            from_zero = zero and values.min() >= 0
            low, high = 0 if from_zero else values.min(), values.max()
            span = (high - low) if high - low > 1e-9 * abs(high) else abs(high) or 1
            ax.set_ylim(0 if from_zero else low - 0.08 * span, high + 0.3 * span)
        if len(self.marks) > 1:
            for phase, mark in self.marks.items():
                ax.plot([], [], ls="", color=INK, ms=DOT, label=phase, **mark)
            across = 3 if len(ax.figure.axes) < 3 else 1  # a third panel is narrow
            ax.legend(
                loc="upper right", ncols=across, handletextpad=0, columnspacing=0.6, borderpad=0
            )

    def draw(self, ax: Axes, number: int) -> None:
        ax.axvline(number, color=MUTED, lw=0.8, ls=":", ymax=0.9)
        past = self.numbers <= number
        if not past.any():
            return
        steps, values = self.numbers[past], self.values[past]
        ax.plot(steps, values, color=INK, lw=1.2)
        for phase, mark in (self.marks or {"": {}}).items():
            mine = self.phases[past] == phase if phase else slice(-1, None)
            ax.plot(
                steps[mine], values[mine], ls="", color=INK, ms=DOT, **(mark or {"marker": "o"})
            )
        side = "right" if steps[-1] > 0.85 * self.last else "left"
        offset: dict[str, Any] = {"xytext": (4, 7), "textcoords": "offset points"}
        ax.annotate(num(values[-1], 4), (steps[-1], values[-1]), ha=side, weight="bold", **offset)
