"""The geometric median: unit pulls on the centre, and the same pulls laid head to tail."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.robust import geometric_median
from reference_impl.algorithms.robust.weighing import distances_to
from reference_impl.algorithms.robust.weiszfeld import inverse_distances, net_pull
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.labels import room_among
from reference_impl.views.robust.marks import ESTIMATE, MEAN, WEIGHED, mark, weighed_points
from reference_impl.views.style import ALERT, FAINT, INK, Look, add_key
from reference_impl.views.view import View
from reference_impl.views.words import change, count, num, place

ARROWS: Look = {"angles": "xy", "scale_units": "xy", "scale": 1, "zorder": 4}
MOST_ARROWS, MOST_WEIGHTS = 60, 10


class GeometricMedianView(View):
    methods = (geometric_median,)
    shows = "Each point's pull on the centre, beside those pulls laid head to tail"

    def _chain(self, center: Array) -> Array:
        """The running sum of the unit pulls, in order of direction."""
        X = self.run.X
        pulls = (inverse_distances(X, center)[:, None] * (X - center)) @ self.plane.basis
        pulls = pulls[np.argsort(np.arctan2(pulls[:, 1], pulls[:, 0]))]
        return np.cumsum(np.vstack([[0, 0], pulls]), axis=0)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        centers = self.versions("center")
        axes[1].update_datalim(np.vstack([self._chain(c) for c in (*centers[:8], centers[-1])]))
        axes[1].margins(0.12)
        axes[1].autoscale_view()
        axes[1].set_aspect("equal", adjustable="datalim")
        axes[1].set(xlabel="total pull to the right", ylabel="total pull upwards")
        key = {"centre": ESTIMATE, "mean": MEAN, "pale: low weight": WEIGHED}
        add_key(
            axes[0],
            {**key, "unit pull": {"ls": "-"}, "net pull": {"ls": "-", "lw": 3, "color": ALERT}},
        )

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, chain = axes[0], self.plane, self._chain(step.center)
        here, pulls = plane.project(step.center), np.diff(chain, axis=0)
        weighed_points(plane, ax, step.get("weights"))
        if step.phase == "reweigh" and len(step.weights) <= MOST_WEIGHTS:
            self._write_weights(ax, step)
        plane.segments(ax, plane.xy[plane.shown[:300]], here, colors=FAINT, lw=0.7, gid="spokes")
        few = pulls[:: -(-len(pulls) // MOST_ARROWS)] * 0.1 * np.ptp(plane.xy, axis=0).max()
        ax.quiver(*np.repeat(here, len(few), axis=0).T, *few.T, color=INK, width=0.004, **ARROWS)
        plane.trails(ax, self.versions("center", step))
        mark(plane, ax, self.run[0].center, MEAN)
        mark(plane, ax, step.center, ESTIMATE | {"gid": "estimate"})
        titles = {
            "start": "Start: at the mean",
            "reweigh": "Reweigh: one over the distance",
            "move": "Move: to the weighted mean",
            "land": "Land: on a data point",
        }
        ax.set_title(titles[step.phase])
        if len(pulls) <= MOST_ARROWS:
            axes[1].quiver(*chain[:-1].T, *pulls.T, color=INK, width=0.007, **ARROWS)
        else:
            axes[1].plot(*chain.T, color=INK, lw=1.2)
        axes[1].plot(*chain[[0, -1]].T, color=ALERT, lw=3, marker="o", ms=4, zorder=5, gid="gap")
        axes[1].set_title(f"Head to tail: a gap of {np.hypot(*chain[-1]):.2f}")

    def _write_weights(self, ax: Axes, step: RecordedStep) -> None:
        """Each weight, on the side of its point that faces away from the centre."""
        offsets = self.plane.xy - self.plane.project(step.center)
        room = room_among(ax, self.plane.xy, self.plane.size / 3)
        for xy, outwards, w in zip(self.plane.xy, offsets, step.weights, strict=True):
            room.write(num(w, 2), xy, towards=outwards / (np.hypot(*outwards) or 1), size=8.5)

    def details(self, step: RecordedStep) -> Details:
        details = {"distance": distances_to(self.run.X, step.center)}
        if "weights" in step.fields:
            details["last weight" if step.phase == "move" else "weight"] = step.weights
        return details

    def caption(self, step: RecordedStep) -> str:
        X, before = self.run.X, self.previous(step)
        pull = f"a net pull of {num(net_pull(X, step.center), 2)}"
        if before is None:
            return (
                f"The centre starts at the mean, where the distances add up to J = "
                f"{num(step.objective, 4)}. Near or far, each of the {count(len(X), 'point')} "
                f"pulls with strength 1, which leaves {pull}."
            )
        if step.phase == "reweigh":
            return self._reweigh(step)
        J = change(before.objective, step.objective)
        if step.phase == "land":
            row = int(distances_to(X, step.center).argmin())
            return (
                f"The centre jumps to {self.plane.name(row)}. A point under the centre holds it "
                f"with strength 1, and here the others cannot pull it off. J {J}."
            )
        where = f" to {place(step.center)}" if self.plane.is_exact else ""
        moved = num(float(np.linalg.norm(step.center - before.center)), 2)
        return f"The centre follows the net pull by {moved}{where}. J {J}, and {pull} is left."

    def _reweigh(self, step: RecordedStep) -> str:
        w = step.weights
        if not w.any():
            return "The centre sits on every point, so none of them pulls on it."
        near, far = int(w.argmax()), int(distances_to(self.run.X, step.center).argmax())
        return (
            f"The nearest, {self.plane.name(near)}, is {num(1 / w[near])} away and weighs "
            f"{num(w[near])}. The farthest is {num(1 / w[far])} away and weighs {num(w[far])}. "
            "Weight times distance is 1 for both: they pull equally hard."
        )

    def ending(self) -> str:
        return "The pulls balance, so no move can lower J: this is the geometric median."
