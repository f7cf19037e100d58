"""BIRCH: the summaries that stand for the rows so far, beside how many there are."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.hierarchy import birch
from reference_impl.algorithms.hierarchy.summaries import Summary, merged, radius
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details, has_points, usual_details
from reference_impl.views.plane import Plane
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, add_key, color, log_scale
from reference_impl.views.texts import called
from reference_impl.views.turns import Choose, Turn
from reference_impl.views.view import View
from reference_impl.views.words import apart, count, listed, num

DISC: dict[str, Any] = {"marker": "o", "ms": 10, "mfc": "white", "mec": INK, "mew": 0.7}
JOINS, STARTS = "It joins that summary", "It starts a new summary"


class BirchView(View):
    methods = (birch,)
    shows = "The summaries as discs, beside their number against the number of rows read"

    @cached_property
    def plane(self) -> Plane:
        """A stream's rows have gone, so its picture is fitted to the summaries."""
        X = self.run.X if has_points(self.run) else np.vstack(self.versions("means"))
        return Plane(X, self.framing)

    @cached_property
    def counts(self) -> np.ndarray:
        """For each step: its number, the rows read and the summaries kept."""
        steps = (self.run[number] for number in self.run.kept)
        return np.array([(step.number, step.seen, len(step.sizes)) for step in steps])

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        if has_points(self.run):
            self.plane.setup(axes[0])
            self.plane.points(axes[0], color=FAINT, zorder=2)
        else:
            corners = np.array([self.plane.xy.min(axis=0), self.plane.xy.max(axis=0)])
            Plane(corners[:, : self.plane.d]).setup(axes[0])
            axes[0].set_xlabel(self.plane.titles[0])
            axes[0].set_ylabel(self.plane.titles[1] if self.plane.d > 1 else "")
        most = self.run.arguments["max_summaries"]
        log_scale(axes[1], "x")
        axes[1].set(xlim=(0.8, 1.5 * self.run.seen), ylim=(0, 1.15 * most))
        axes[1].set(xlabel="rows read", ylabel="summaries kept", title="What is held in memory")
        axes[1].axhline(most, color=ALERT, ls="--", lw=1)
        key = {"summary (larger if it has more rows)": DISC}
        if has_points(self.run):
            key["row read"] = {"marker": "o", "ms": 4, "color": MUTED, "mew": 0}
            key["row to come"] = {"marker": "o", "ms": 4, "color": FAINT, "mew": 0}
        add_key(axes[0], key | {"max_summaries": {"ls": "--", "lw": 1, "color": ALERT}})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        if has_points(self.run):
            plane.points(ax, step.get("labels"), np.arange(step.seen))
        if step.phase != "assign":
            tints = [color(c) for c in step.groups] if step.phase == "cluster" else "white"
            areas = 20 + 260 * step.sizes / max(step.sizes.max(), 8)
            look: dict[str, Any] = {"edgecolors": INK, "linewidths": 0.7, "alpha": 0.75}
            x, y = plane.project(step.means).T
            ax.scatter(x, y, s=areas, c=tints, zorder=3.5, **look)
        if "centers" in step.fields:
            plane.centers(ax, step.centers)
        summaries = count(len(step.sizes), "summary", "summaries")
        titles = {
            "read": f"Read: {count(step.seen, 'row')} in {summaries}",
            "rebuild": f"Rebuild: down to {summaries}",
            "cluster": f"Cluster: {summaries} into {self.run.arguments['k']}",
            "assign": "Assign: each row to its nearest centre",
        }
        ax.set_title(titles[step.phase])
        _, seen, kept = self.counts[self.counts[:, 0] <= step.number].T
        axes[1].plot(seen, kept, color=INK, lw=1.2)
        axes[1].plot(seen[-1], kept[-1], "o", color=INK, ms=5)

    def _offer(self, step: RecordedStep) -> tuple[Summary, float, float] | None:
        """If a step read one known row: the nearest summary, its d², and R with the row in it."""
        before = self.previous(step)
        if not (has_points(self.run) and step.phase == "read" and before):
            return None
        if step.seen != before.seen + 1:
            return None
        x = self.run.X[step.seen - 1]
        c = (d2 := ((before.means - x) ** 2).sum(axis=1)).argmin()
        n = int(before.sizes[c])
        nearest = Summary(n, before.means[c], n * before.radii[c] ** 2)
        return nearest, d2[c], radius(merged(nearest, Summary(1, x, 0)))

    def caption(self, step: RecordedStep) -> str:
        summaries = count(len(step.sizes), "summary", "summaries")
        if step.phase == "assign":
            return (
                "The table is still at hand, so a second pass gives each row its nearest centre. "
                f"The clusters' sizes are {listed(np.bincount(step.labels))}."
            )
        if step.phase == "cluster":
            sizes = [f"{size:,.0f}" for size in np.bincount(step.groups, step.sizes)]
            return (
                f"All {step.seen:,} rows have been read. Ward's method merges the {summaries}, "
                f"always taking the pair that adds least to J, into groups of {listed(sizes)} rows."
            )
        if step.phase == "rebuild":
            return (
                f"After {step.seen:,} rows there were more than "
                f"{self.run.arguments['max_summaries']} summaries. The threshold rises to "
                f"{num(step.threshold)}, and the summaries are inserted into an empty list, where "
                f"they make {len(step.sizes)}. No row is read again."
            )
        if step.seen == 1:
            return "The first row becomes the first summary, with n = 1 and J = 0."
        if offer := self._offer(step):
            _, d2, R = offer
            shown, limit = apart(R, step.threshold)
            fate = "within the threshold of {}, so it joins"
            if step.threshold < R:
                fate = "above the threshold of {}, so it starts a new summary"
            return (
                f"The next row is {called(self, step.seen - 1)}, at d² = {num(d2)} from the "
                f"nearest summary. Merging them would give R = {shown}, {fate.format(limit)}."
            )
        return (
            f"The {step.seen:,} rows so far are held in {summaries}, at a threshold of "
            f"{num(step.threshold)}. The largest stands for {count(int(step.sizes.max()), 'row')}."
        )

    def details(self, step: RecordedStep) -> Details:
        is_read = np.arange(len(self.run.X)) < step.seen
        return usual_details(self.run, step) if "centers" in step.fields else {"read": is_read}

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if not ((offer := self._offer(step)) and step.threshold):
            return None
        (n, _, J), d2, R = offer
        is_close = abs(R - step.threshold) < 0.005 * step.threshold
        return Choose(
            question=f"The next row is {called(self, step.seen - 1)} and the nearest summary has "
            f"n = {n} and J = {num(J)}. Their means are at d² = {num(d2)}. The threshold is "
            f"{num(step.threshold)}. What happens to the row?",
            options={
                JOINS: "That needs the merged radius to be within the threshold.",
                STARTS: "That needs the merged radius to be above the threshold.",
            },
            right=[JOINS, STARTS] if is_close else JOINS if step.threshold >= R else STARTS,
            why=f"Merged, J = {num(J)} + ({n}/{n + 1}) × {num(d2)} = {num((n + 1) * R**2)}, and "
            f"R = √(J / {n + 1}) = {num(R)}.",
        )

    def is_clickable(self) -> bool:
        return has_points(self.run) and self.plane.is_exact

    def ending(self) -> str:
        if has_points(self.run):
            return "Every row has a cluster, so the run ends."
        return "The rows have gone, so the run ends with centres and no labels."
