"""Breakdown: values going wild one by one, and the estimates that follow or do not."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.robust import breakdown
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.places import locate
from reference_impl.views.robust.marks import CLASSICAL, FIT, KEPT, LEFT_OUT
from reference_impl.views.style import ALERT, FAINT, add_key
from reference_impl.views.view import Panel, View
from reference_impl.views.words import change, count, num

PAIRS = (("mean", "median"), ("std", "madn"))


class BreakdownView(View):
    methods = (breakdown,)
    shows = "The values, some of them wild, beside classical and robust estimates of them"

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.5), Panel(1), Panel(1)

    def is_clickable(self) -> bool:
        return False

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        x, n = np.append(self.run.X[:, 0], self.run.values[:, 0]), len(self.run.X)
        axes[0].update_datalim([(x.min(), 0), (x.max(), n - 1)])
        axes[0].set(xlabel=(self.framing.axes or ["column 0"])[0], ylabel="point")
        titles = ("Location", "mean and median"), ("Spread", "standard deviation and MADN")
        for ax, pair, (title, ylabel) in zip(axes[1:], PAIRS, titles, strict=True):
            values = np.concatenate([np.vstack(self.versions(name))[:, 0] for name in pair])
            ax.update_datalim([(0, values.min()), (self.run.corrupted, values.max())])
            ax.set(title=title, xlabel=f"wild values among the {n}", ylabel=ylabel)
            ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes[0].yaxis.set_major_locator(MaxNLocator(integer=True))
        for ax in axes:
            ax.autoscale_view()
        key = {"wild value": LEFT_OUT, "mean, standard deviation": CLASSICAL, "median, MADN": FIT}
        add_key(axes[0], key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, clean, x = axes[0], self.run.X[:, 0], step.values[:, 0]
        order, rows = np.argsort(-clean, kind="stable"), np.arange(len(x))
        wild = np.isin(rows, order[: step.corrupted])
        ax.plot(clean[wild], rows[wild], **{**KEPT, "color": FAINT})
        ax.plot(x[~wild], rows[~wild], **KEPT, zorder=3)
        ax.plot(x[wild], rows[wild], **LEFT_OUT, zorder=3)
        if step.corrupted:
            row = order[step.corrupted - 1]
            arrow = {"arrowstyle": "->", "color": ALERT, "shrinkB": 5}
            ax.annotate("", (x[row], row), (clean[row], row), arrowprops=arrow)
        locate(ax, np.column_stack([x, rows]))
        ax.axvline(step.mean[0], **CLASSICAL, gid="mean")
        ax.axvline(step.median[0], **FIT, gid="median")
        ax.set_title(f"{step.corrupted} of {len(x)} values wild")
        past = [self.run[number] for number in self.run.kept if number <= step.number]
        for panel, pair in zip(axes[1:], PAIRS, strict=True):
            for name, look, shape in zip(pair, (CLASSICAL, FIT), "so", strict=True):
                values = [each.fields[name][0] for each in past]
                panel.plot([each.corrupted for each in past], values, marker=shape, ms=4, **look)

    def details(self, step: RecordedStep) -> Details:
        return {"value at this step": step.values[:, 0]}

    def caption(self, step: RecordedStep) -> str:
        n, wild = len(self.run.X), step.corrupted
        if not (before := self.previous(step)):
            return (
                f"The {count(n, 'clean value')} have mean {num(step.mean[0])} and median "
                f"{num(step.median[0])}. Their standard deviation is {num(step.std[0])} and "
                f"their MADN {num(step.madn[0])}."
            )
        reason = "a clean value is still in the middle"
        if 2 * wild >= n:
            reason = "the wild values have reached the middle"
        return (
            f"With {wild} of {n} wild, the mean {change(before.mean[0], step.mean[0], 3)}: it "
            f"takes 1/{n} of every error. The median "
            f"{change(before.median[0], step.median[0], 3)}, because {reason}."
        )

    def ending(self) -> str:
        return "The wild values are now the majority, and no estimate can tell which side is wrong."
