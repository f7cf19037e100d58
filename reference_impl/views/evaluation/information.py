"""Mutual information: the contingency table, beside what shuffled labels would score."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from reference_impl.algorithms.evaluation.information import mutual_information
from reference_impl.algorithms.evaluation.overlaps import Overlaps
from reference_impl.trace.run import RecordedStep
from reference_impl.views.style import ALERT, FAINT, INK, TINTS
from reference_impl.views.view import View
from reference_impl.views.words import change, count, num

MOST_WRITTEN = 16  # rows or columns in which the counts still fit
MOST_EXPLAINED = 5  # and in which the counts expected by luck fit too


class InformationView(View):
    methods = (mutual_information,)
    shows = "The table of classes against clusters, beside its information and that of shuffles"

    def is_clickable(self) -> bool:
        return False

    @cached_property
    def titles(self) -> tuple[list[str], list[str]]:
        """What the rows and the columns are called. A class whose points share a name takes it."""
        a, b = self.run.arguments["a"], self.run.arguments["b"]
        rows, columns = ([str(c) if c >= 0 else "noise" for c in np.unique(x)] for x in (a, b))
        if self.framing.names is not None:
            names = [set(np.asarray(self.framing.names)[a == c]) for c in np.unique(a)]
            rows = [str(*n) if len(n) == 1 else row for n, row in zip(names, rows, strict=True)]
        return rows, columns

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        table, (rows, columns) = step.table, self.titles
        ax = axes[0]
        ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
        ax.set(xlabel="cluster (and its size)", ylabel="class (and its size)")
        for axis, titles, sizes in (
            (ax.yaxis, rows, table.a_sizes),
            (ax.xaxis, columns, table.b_sizes),
        ):
            ticks = range(0, len(titles), (len(titles) - 1) // MOST_WRITTEN + 1)
            axis.set_ticks(ticks, [f"{titles[t]}\n({sizes[t]})" for t in ticks])
        totals = np.concatenate([self.run.series(f)[1] for f in ("information", "by_chance")])
        top = max(totals.max(), self.run.ceiling) or 1
        axes[1].set(xlim=(-0.5, 2.1), ylim=(min(totals.min() * 1.1, 0), 1.15 * top))
        axes[1].set_xticks([0, 1], ["as given", "shuffled"])
        axes[1].set(xlabel="cluster labels", ylabel="mutual information (nats)")

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, chart = axes
        is_shuffle = step.phase == "shuffle"
        self._table(ax, step.shuffled if is_shuffle else step.table)
        numbers, by_chance = self.run.series("by_chance")
        done = int((numbers <= step.number).sum())
        ax.set_title(
            f"Shuffle {done}: same sizes, no link" if is_shuffle else "Points in each cell"
        )
        if step.phase == "cell":
            corner = step.table.columns[step.cell] - 0.5, step.table.rows[step.cell] - 0.5
            ax.add_artist(
                Rectangle(corner, 1, 1, fill=False, ec=ALERT, lw=3, clip_on=False, zorder=4)
            )
        chart.bar(0, step.information, 0.6, color=FAINT, ec=INK, gid="information")
        chart.set_title(f"MI so far: {num(step.information)}")
        x = np.linspace(0.7, 1.3, len(numbers))[:done]
        chart.plot(x, by_chance[:done], "o", ms=4, mfc="white", mec=INK, clip_on=False)
        if is_shuffle:
            chart.plot(x[-1], step.by_chance, "o", ms=7, color=ALERT, clip_on=False)
            chart.set_title(f"MI of this shuffle: {num(step.by_chance)}")
        if step.phase == "adjust":
            chart.set_title(f"AMI: {num(round(step.score, 3))}")
            look: dict[str, Any] = {"textcoords": "offset points", "ha": "right", "size": 9}
            for y, text in (step.expected, "luck, E"), (step.ceiling, "ceiling"):
                chart.axhline(y, color=ALERT, ls="--", lw=1.2)
                chart.annotate(text, (2.1, y), (0, 4), **look)
            for x_at, y in (0, step.information), (1.5, step.ceiling):
                self._rise(chart, x_at, step.expected, y)

    def _rise(self, ax: Axes, x: float, low: float, high: float) -> None:
        """An arrow up from chance, with its length: AMI divides one of these by the other."""
        arrow = {"arrowstyle": "-|>", "color": INK, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", (x, high), (x, low), arrowprops=arrow)
        box = {"fc": "white", "ec": "none", "pad": 1}
        ax.text(x, (low + high) / 2, num(round(high - low, 3)), ha="center", size=9, bbox=box)

    def _table(self, ax: Axes, table: Overlaps) -> None:
        counts = np.zeros((len(table.a_sizes), len(table.b_sizes)), dtype=int)
        counts[table.rows, table.columns] = table.counts
        fullest = self.run.table.counts.max()
        ax.imshow(counts, vmin=0, vmax=1.25 * fullest, aspect="auto", gid=TINTS)
        if max(counts.shape) <= MOST_WRITTEN:
            for (row, column), n in np.ndenumerate(counts):
                ink = "white" if n > 0.7 * fullest else INK
                ax.text(column, row, str(n), ha="center", va="center", color=ink, weight="bold")
                if max(counts.shape) <= MOST_EXPLAINED:
                    usual = table.a_sizes[row] * table.b_sizes[column] / counts.sum()
                    look: dict[str, Any] = {"textcoords": "offset points", "size": 8, "color": ink}
                    note = f"expected\n{usual:.1f}"
                    ax.annotate(note, (column, row), (0, -9), ha="center", va="top", **look)

    def caption(self, step: RecordedStep) -> str:
        table, n = step.table, step.table.counts.sum()
        if step.phase == "count":
            cells = len(table.a_sizes) * len(table.b_sizes)
            return (
                f"Each of the {n:,} points is counted in the row of its class and the column of "
                f"its cluster. They fill {len(table.counts)} of the {count(cells, 'cell')}, and "
                "an empty cell adds nothing."
            )
        if step.phase == "cell":
            held = table.counts[step.cell]
            r, s = table.a_sizes[table.rows[step.cell]], table.b_sizes[table.columns[step.cell]]
            return (
                f"This cell holds {count(held, 'point')}, where unrelated labels would put "
                f"{r} × {s} / {n} = {num(r * s / n)}. It adds ({held}/{n}) × log({held}/"
                f"{num(r * s / n)}) = {num(step.term)}, so MI "
                f"{change(step.information - step.term, step.information, 3)}."
            )
        if step.phase == "shuffle":
            dealt = step.shuffled
            luck_gives = dealt.a_sizes[dealt.rows] * dealt.b_sizes[dealt.columns] / n
            cell = (dealt.counts - luck_gives).argmax()
            return (
                "The cluster labels are dealt out again at random, so they say nothing about the "
                f"classes. Yet cluster {self.titles[1][dealt.columns[cell]]} gets "
                f"{dealt.counts[cell]} of class {self.titles[0][dealt.rows[cell]]}, where luck "
                f"averages {num(luck_gives[cell], 2)}. MI is {num(step.by_chance)}, against "
                f"{num(step.information)} as given."
            )
        mi, luck, most = (num(value) for value in (step.information, step.expected, step.ceiling))
        if np.isclose(step.ceiling, step.expected):
            return f"Every shuffle gives the same MI, {luck}, so AMI is set to {num(step.score)}."
        return (
            f"Over all possible shuffles MI averages {luck}, and the ceiling is {most}. So AMI = "
            f"({mi} − {luck}) / ({most} − {luck}) = {num(round(step.score, 3))}."
        )

    def ending(self) -> str:
        return "Luck has been taken off, so the run ends."
