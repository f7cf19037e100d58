"""k-medoids: spokes, what each swap would gain, and the pair that is swapped."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.geometry import distances_from
from reference_impl.algorithms.robust import kmedoids
from reference_impl.algorithms.robust.subsets import first_lowest
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details
from reference_impl.views.labels import name_rows
from reference_impl.views.plane import MOST_NAMED, RING, Framing
from reference_impl.views.robust.turns import pick_the_newcomer
from reference_impl.views.style import ALERT, INK, Look, add_key, color
from reference_impl.views.turns import Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import change, count, listed, num

MEDOID: Look = {"marker": "*", "ls": "", "ms": 17, "mec": INK, "mew": 1}
GAIN = {**RING, "mec": ALERT, "ms": 10}
MOST_SPOKES = 500


class KMedoidsView(View):
    methods = (kmedoids,)
    shows = "The points joined to their medoids, beside the objective J at each step"

    def __init__(self, run: Trace, framing: Framing | None = None) -> None:
        super().__init__(run, framing)
        if self._is_named() and self.plane.d > 1:
            self.height = 5.4  # room for the names

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.run)

    @cached_property
    def _ever_medoids(self) -> Array:
        return np.concatenate(self.versions("medoids"))

    def _is_named(self) -> bool:
        return self.plane.names is not None and len(self.run.X) <= MOST_NAMED

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(2.6 if self._is_named() else 2), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        if self._is_named() and self.plane.d > 1 and self.plane.limits is None:
            axes[0].dataLim.set_points(np.array([self.plane.xy.min(0), self.plane.xy.max(0)]))
            axes[0].margins(0.14, 0.05)  # names need room at the sides, and little above
        self.curve.setup(axes[1], "J, the sum of distances", "The objective")
        key = {
            "medoid": {**MEDOID, "mfc": "white", "ms": 13},
            "would lower J as a medoid": GAIN,
        }
        add_key(axes[0], {**key, "swap": {"ls": "-", "lw": 2, "color": ALERT}})

    def _helpful(self, step: RecordedStep) -> Array:
        """Each swap's gain, or 0 where it gains no more than rounding error."""
        return np.where(step.gains > 1e-10 * step.objective, step.gains, 0)

    def _best(self, step: RecordedStep) -> tuple[int, int]:
        """The cluster and the newcomer of the best swap that changes anything."""
        after = step.objective - step.gains
        after[:, step.medoids] = np.inf
        return divmod(first_lowest(after), after.shape[1])

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, before = axes[0], self.plane, self.previous(step)
        if (n := len(step.labels)) <= MOST_SPOKES:
            ends, look = plane.xy[step.medoids[step.labels]], {"lw": 1.2 if n <= 30 else 0.5}
            plane.segments(
                ax, plane.xy, ends, colors=list(map(color, step.labels)), alpha=0.5, **look
            )
        plane.points(ax, step.labels, ms=min(plane.size, 7))
        if self._is_named():
            rows = [*self.run.medoids, *self._ever_medoids, *range(n)]
            name_rows(ax, plane, rows, **({"towards": (0, 1), "gap": 11} if plane.d == 1 else {}))
        for c, row in enumerate(step.medoids):
            ax.plot(*plane.xy[row], **MEDOID, mfc=color(c), zorder=6, gid=f"medoid {c}")
        title = f"Build: medoid {len(step.medoids)} of {len(self.run.medoids)}"
        if step.phase == "score":
            gains = self._helpful(step)
            areas = (
                400 * gains.max(axis=0)[plane.shown] / (gains.max() or 1) * min(1, 40 / n) ** 0.7
            )
            x, y = plane.xy[plane.shown].T
            ax.scatter(x, y, s=areas, fc="none", ec=ALERT, lw=1.2, zorder=5)
            helpful = count(int(np.count_nonzero(gains)), "swap helps", "swaps help")
            title = f"Score: {helpful if gains.any() else 'no swap helps'}"
        elif step.phase == "swap" and before:
            for old, new in zip(before.medoids, step.medoids, strict=True):
                if old != new:
                    arrow = {"arrowstyle": "-|>", "color": ALERT, "lw": 2, "shrinkB": 6}
                    ax.plot(*plane.xy[old], **MEDOID, mfc="none", zorder=6)
                    ax.annotate("", plane.xy[new], plane.xy[old], arrowprops=arrow, zorder=7)
            title = f"Swap: a gain of {num(before.objective - step.objective)}"
        ax.set_title("Start: the given medoids" if step.phase == "start" else title)
        self.curve.draw(axes[1], step.number)

    def details(self, step: RecordedStep) -> Details:
        metric = self.run.arguments.get("metric", "euclidean")
        distances = distances_from(self.run.X, step.medoids, metric)
        names = np.array([self.plane.name(row) for row in step.medoids])
        details = {"its medoid": names[step.labels], "distance to it": distances.min(axis=0)}
        if step.phase == "score":
            details["best gain as a medoid"] = step.gains.max(axis=0)
        return details

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        return pick_the_newcomer(self.plane, step) if step.phase == "score" else None

    def caption(self, step: RecordedStep) -> str:
        name, before, J = self.plane.name, self.previous(step), num(step.objective, 4)
        if step.phase == "start":
            return f"The run starts from {listed(map(name, step.medoids))}, where J = {J}."
        if step.phase == "score":
            return self._score(step)
        if before is None:
            return (
                f"The first medoid is {name(step.medoids[0])}: its distances to all the others "
                f"add up to J = {J}, and no point's add up to less."
            )
        falls, c = change(before.objective, step.objective), len(step.medoids) - 1
        if step.phase == "build":
            served = count(np.sum(step.labels == c), "point")
            return (
                f"Of all the points that could be added, {name(step.medoids[c])} helps most. It "
                f"takes over {served}, itself included, and J {falls}."
            )
        c = int(np.argmax(before.medoids != step.medoids))
        switched = count(np.sum(before.labels != step.labels), "point changes", "points change")
        return (
            f"The medoid {name(before.medoids[c])} gives way to {name(step.medoids[c])}. "
            f"{switched} cluster, and J {falls}."
        )

    def _score(self, step: RecordedStep) -> str:
        (k, n), (c, row) = step.gains.shape, self._best(step)
        if k == n:
            return "Every point is a medoid, so there is nothing to swap."
        pair = f"{self.plane.name(row)} for {self.plane.name(step.medoids[c])}"
        scored = f"All {k} × {n - k:,} swaps of a medoid for another point are scored."
        if self._helpful(step).any():
            return f"{scored} The best, {pair}, would lower J by {num(step.gains[c, row])}."
        if -step.gains[c, row] <= 1e-10 * step.objective:
            return f"{scored} The best, {pair}, would leave J as it is."
        return f"{scored} Even the best, {pair}, would raise J by {num(-step.gains[c, row])}."

    def ending(self) -> str:
        return "No single swap helps, so the run has converged."
