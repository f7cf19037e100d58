"""Least biased clustering: a centre from every point, drifting together."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.fuzzy import least_biased
from reference_impl.algorithms.fuzzy.alternation import moves
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details
from reference_impl.views.labels import HALO
from reference_impl.views.plane import CENTER, RING
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, TALL, add_key, color
from reference_impl.views.view import View
from reference_impl.views.words import count, listed, num

TRAVELLER: dict = {"marker": "D", "ls": "", "color": INK, "ms": 3.5, "mew": 0}
MOST_TRAILS, MOST_BARS = 300, 30


class DriftView(View):
    methods = (least_biased,)
    shows = "Centres drifting from every point, beside how many still move or where they ended"
    height = TALL

    def scene(self, step: RecordedStep) -> bool:
        return "ends" in step.fields

    @cached_property
    def curve(self) -> Curve:
        numbers = [n for n in self.run.kept if self.run.phases[n] == "move"]
        return Curve(self.run, series=(numbers, [self._moving(self.run[n]) for n in numbers]))

    def _moves(self, step: RecordedStep) -> np.ndarray:
        return moves((self.previous(step) or step).positions, step.positions)

    def _moving(self, step: RecordedStep) -> int:
        return int(step.moving.sum())

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        trail = {"ls": "-", "lw": 1, "color": MUTED}
        add_key(axes[0], {"drifting centre": TRAVELLER, "its path": trail, "cluster": CENTER})
        if not self.scene(step):
            self.curve.setup(axes[1], "centres", "Still moving")
            return
        shares, least = np.bincount(step.groups) / len(step.groups), self.run.arguments["min_share"]
        axes[1].set(xlim=(0.3, min(len(shares), MOST_BARS) + 0.7), title="Where the centres ended")
        axes[1].set(ylim=(0, 1.15 * max(shares.max(), least)), ylabel="share of the centres")
        axes[1].set_xlabel("end point, most popular first")
        axes[1].xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        plane.points(ax, step.get("labels"), **({} if step.phase == "label" else {"color": FAINT}))
        plane.name_points(ax)
        rows = plane.shown[:: 1 + len(plane.shown) // MOST_TRAILS]
        paths = np.stack([self._placed(p)[rows] for p in self.versions("positions", step)], axis=1)
        ax.add_collection(LineCollection(list(paths), colors=MUTED, lw=0.5, zorder=2))
        if not self.scene(step):
            named: dict = {"zorder": 4, "gid": "drifting centres"}
            ax.plot(*self._placed(step.positions)[plane.shown].T, **TRAVELLER, **named)
            self.curve.draw(axes[1], step.number)
            if step.phase == "move":
                fastest = self._placed(step.positions)[self._moves(step).argmax()]
                ax.plot(*fastest, **{**RING, "mec": ALERT, "ms": 11}, zorder=5)
        else:
            ax.plot(*plane.project(step.ends).T, **{**TRAVELLER, "ms": 6}, zorder=4)
            self._bars(axes[1], step)
        if step.phase == "label" and len(step.centers):
            plane.centers(ax, step.centers)
        titles = {
            "start": "Start: a centre on every point",
            "move": "Move: each centre goes to its weighted mean",
            "merge": f"Merge: {count(len(self.run.ends), 'end point')}",
            "label": f"Label: {count(len(self.run.centers), 'cluster')}",
        }
        ax.set_title(titles[step.phase])

    def _placed(self, positions: np.ndarray) -> np.ndarray:
        """On one column, each centre keeps to the height at which its point is drawn."""
        xy = self.plane.project(positions)
        return np.column_stack([xy[:, 0], self.plane.xy[:, 1]]) if self.plane.d == 1 else xy

    def _bars(self, ax: Axes, step: RecordedStep) -> None:
        shares = np.bincount(step.groups) / len(step.groups)
        order = np.argsort(-shares, kind="stable")[:MOST_BARS]
        labels = step.get("labels", np.full(len(step.groups), -1))
        for rank, end in enumerate(order, start=1):
            shade = color(labels[np.argmax(step.groups == end)])
            ax.fill_between([rank - 0.4, rank + 0.4], shares[end], color=shade, lw=0)
        least = self.run.arguments["min_share"]
        ax.axhline(least, color=ALERT, ls="--", lw=1.4)
        look: dict = {"ha": "right", "va": "bottom", "transform": ax.get_yaxis_transform()}
        ax.text(1, least, f"a cluster\nneeds {least:.0%}", path_effects=HALO, **look)

    def caption(self, step: RecordedStep) -> str:
        n = len(step.positions)
        if step.phase == "start":
            return (
                f"No k is given: there is a centre on each of the {count(n, 'point')}. With "
                f"β = {num(step.beta)}, a point's weight halves with every "
                f"{num(np.log(2) / step.beta, 2)} of Manhattan distance."
            )
        if step.phase == "move":
            distances = self._moves(step)
            return (
                f"{self._moving(step):,} of the {n:,} centres are still climbing towards denser "
                f"places, and the median move is {num(np.median(distances), 2)}. The ringed one, "
                f"from {self.plane.name(int(distances.argmax()))}, goes farthest: by "
                f"{num(distances.max(), 2)}."
            )
        if step.phase == "merge":
            sizes = np.sort(np.bincount(step.groups))[::-1]
            return (
                f"Centres that ended together are merged, which leaves "
                f"{count(len(sizes), 'end point')}. The most popular drew {listed(sizes[:5])} of "
                f"the {n:,} centres."
            )
        least = f"{self.run.arguments['min_share']:.0%}"
        if not len(step.centers):
            return f"No end point drew {least} of the centres, so there is no cluster. Lower β."
        rest = np.sum(step.labels < 0)
        return (
            f"{count(len(step.centers), 'end point')} drew at least {least} of the centres. A "
            "point takes the label of the one that its centre reached."
        ) + (f" The other {rest:,}, whose centres ended elsewhere, are rejected." if rest else "")

    def details(self, step: RecordedStep) -> Details:
        details = {"its centre has drifted": moves(self.run.X, step.positions)}
        if "groups" in step.fields:
            details["centres that ended with it"] = np.bincount(step.groups)[step.groups]
        usual = super().details(step)
        return {name: usual[name] for name in usual if name == "cluster"} | details

    def ending(self) -> str:
        return "Every centre has stopped, so the run has converged."
