"""k-means: cells, spokes and switching points, beside the objective."""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.kmeans import kmeans
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.kmeans.starts import Picks, draw_start, kind_of_start, start_caption
from reference_impl.views.kmeans.turns import mark_the_switches, place_a_center
from reference_impl.views.plane import CENTER, RING, WAS
from reference_impl.views.style import add_key, color
from reference_impl.views.turns import Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import apart, change, count, listed, num, place

MOST_SPOKES = 500


class KMeansView(View):
    methods = (kmeans,)
    shows = "The points joined to their centres, beside the objective J at each step"

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.run)

    @cached_property
    def picks(self) -> Picks:
        return Picks(self)

    def scene(self, step: RecordedStep) -> Hashable:
        """Whether k-means++ is still picking, when there is no J to show."""
        return step.phase == "start" and kind_of_start(self) == "k-means++"

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        across, up = np.ptp(self.plane.xy, axis=0)
        return Panel(2.2 if 8 * up >= across > 2.5 * up else 1.5), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0], np.vstack(self.versions("centers")))
        if self.scene(step):
            self.picks.setup(axes[1])
        else:
            self.curve.setup(axes[1], "objective J", "The sum of squared distances")
        key = {
            "centre": CENTER,
            "where it was": WAS,
            "its path": {"ls": ":", "lw": 1},
            "point that switched": {**RING, "ms": 7},
        }
        add_key(axes[0], key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, before = axes[0], self.plane, self.previous(step)
        if self.scene(step):
            self.picks.draw(axes[1], step)
        else:
            self.curve.draw(axes[1], step.number)
        plane.name_points(ax)
        if step.phase == "start":
            draw_start(self, ax, step)
            return
        plane.cells(ax, step.centers)
        self._spokes(ax, step)
        plane.points(ax, step.labels)
        path = self.versions("centers", step)
        plane.trails(ax, [centers for centers in path if len(centers) == len(step.centers)])
        if before and "centers" in step.changed:
            moved = (before.get("centers", step.centers) != step.centers).any(axis=1)
            plane.moves(ax, before.get("centers", step.centers)[moved], step.centers[moved])
        switched = self._switched(step)
        plane.ring(ax, switched)
        plane.centers(ax, step.centers)
        assigned = count(len(switched), "point switches", "points switch")
        if not len(switched):
            first = self._is_first(step)
            assigned = "each point joins its nearest centre" if first else "no point switches"
        titles = {
            "assign": f"Assign: {assigned}",
            "update": "Update: each centre moves to its cluster's mean",
            "refill": "Refill: an empty cluster takes a point",
        }
        ax.set_title(titles.get(step.phase, step.phase))

    def _spokes(self, ax: Axes, step: RecordedStep) -> None:
        if (n := len(step.labels)) > MOST_SPOKES:
            return
        look: dict = {"lw": 1.4, "alpha": 0.8} if n <= 30 else {"lw": 0.5, "alpha": 0.3}
        for c, center in enumerate(self.plane.project(step.centers)):
            # One broken line for the cluster draws far faster than a line for each point.
            rows = np.flatnonzero(step.labels == c)
            path = np.stack(np.broadcast_arrays(self.plane.xy[rows], center, np.nan), 1)
            same_points = f"spokes {hash(tuple(rows))}"
            ax.plot(*path.reshape(-1, 2).T, color=color(c), zorder=2, gid=same_points, **look)

    def _is_first(self, step: RecordedStep) -> bool:
        before = self.previous(step)
        return before is None or not {"objective", "labels"} <= before.fields.keys()

    def _switched(self, step: RecordedStep) -> Array:
        before = self.previous(step)
        if before is None or self._is_first(step):
            return np.array([], dtype=int)
        return np.flatnonzero(before.labels != step.labels)

    def caption(self, step: RecordedStep) -> str:
        before = self.previous(step)
        if step.phase == "start":
            return start_caption(self, step)
        sizes = np.bincount(step.labels, minlength=len(step.centers))
        empty = "".join(f" Cluster {c} is empty." for c in np.flatnonzero(sizes == 0)[:3])
        if before is None or self._is_first(step):
            return (
                f"Each point joins its nearest centre, which makes clusters of {listed(sizes)}. "
                f"Their squared distances add up to J = {num(step.objective, 4)}.{empty}"
            )
        tell = {"update": self._update, "refill": self._refill}.get(step.phase, self._assign)
        return f"{tell(before, step)} J {change(before.objective, step.objective)}.{empty}"

    def _assign(self, before: RecordedStep, step: RecordedStep) -> str:
        if not len(rows := self._switched(step)):
            return "Every point already belongs to its nearest centre, so none switches."
        X = self.run.X[rows]
        old, new = (
            np.linalg.norm(X - step.centers[s.labels[rows]], axis=1) for s in (before, step)
        )
        best = np.argmax(old**2 - new**2)
        (near, far), row = apart(new[best], old[best]), rows[best]
        reason = (
            f"{self.plane.name(row)} is at distance {near} from centre {step.labels[row]} "
            f"but {far} from centre {before.labels[row]}"
        )
        if near == far:
            reason += ", and a tie goes to the lower number"
        if len(rows) == 1:
            return f"One point switches cluster: {reason}."
        return f"{len(rows):,} points switch to a centre that is now nearer. For example, {reason}."

    def _update(self, before: RecordedStep, step: RecordedStep) -> str:
        moves = np.linalg.norm(step.centers - before.centers, axis=1)
        if not moves.any():
            return "Each centre is at the mean of its points already, so none moves."
        c = moves.argmax()
        where = f" to {place(step.centers[c])}" if self.plane.is_exact else ""
        return (
            "Each centre moves to its cluster's mean, the place with the least sum of squared "
            f"distances. Centre {c}, with {count(int((step.labels == c).sum()), 'point')}, "
            f"moves farthest: by {num(moves[c])}{where}."
        )

    def _refill(self, before: RecordedStep, step: RecordedStep) -> str:
        row = self._switched(step)[0]
        distance = math.dist(self.run.X[row], before.centers[before.labels[row]])
        return (
            f"Cluster {step.labels[row]} has no points, and so no mean. Its centre jumps to "
            f"{self.plane.name(row)}, which was the worst served, {num(distance)} from its centre."
        )

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if not self.plane.is_exact or self._is_first(step):
            return None
        if step.phase == "update":
            return place_a_center(self, step, before)
        return mark_the_switches(self, step, before) if step.phase == "assign" else None

    def ending(self) -> str:
        return "The same clusters would give the same means, so the run has converged."
