"""Spherical k-means: centres as directions, beside J or each cluster's most typical text."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.kmeans import spherical_kmeans
from reference_impl.algorithms.kmeans.directions import unit_rows
from reference_impl.algorithms.kmeans.spherical import cosine_cost
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details, by_cluster, cluster_names
from reference_impl.views.plane import CENTER, RING, Plane
from reference_impl.views.style import FAINT, add_key, color
from reference_impl.views.texts import called, draw_quotes, setup_quotes, texts_of
from reference_impl.views.turns import MOST_TO_MARK, PickSeveral, Place, Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import apart, change, count, listed, num, place


class SphericalView(View):
    methods = (spherical_kmeans,)
    shows = "The rows in their clusters, beside the objective J or each cluster's most typical text"

    @cached_property
    def U(self) -> Array:
        return unit_rows(self.run.X)

    @cached_property
    def plane(self) -> Plane:
        """One or two columns are drawn as they are, and more as directions."""
        return Plane(self.run.X if self.run.X.shape[1] <= 2 else self.U, self.framing)

    @cached_property
    def reach(self) -> float:
        """How far out a centre's disc is drawn on its ray."""
        return 1.2 * np.linalg.norm(self.run.X, axis=1).max() if self.plane.is_exact else 1

    @cached_property
    def curve(self) -> Curve:
        steps = [s for s in map(self.run.__getitem__, self.run.kept) if "labels" in s.fields]
        return Curve(self.run, series=([s.number for s in steps], [self._J(s) for s in steps]))

    def _J(self, step: RecordedStep) -> float:
        return cosine_cost(self.U, step.labels, step.centers)

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.5 if texts_of(self) is None else 1.1), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        key = {"centre": CENTER, "row that switched": {**RING, "ms": 7}}
        if self.plane.is_exact:
            tips = self.reach * np.vstack(self.versions("centers"))
            self.plane.setup(axes[0], np.vstack([tips, 0 * tips[0]]))
            if self.plane.d == 2:
                self.plane.circle(axes[0], np.zeros(2), self.reach, edgecolor=FAINT, zorder=1)
            key["a centre's direction"] = {"ls": "-", "lw": 1.6}
        else:
            self.plane.setup(axes[0])
        if texts_of(self) is None:
            self.curve.setup(axes[1], "objective J", "The sum of 1 − cosine")
        else:
            setup_quotes(axes[1], "Cluster, (size) and the text nearest to its centre")
        add_key(axes[0], key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, labels = axes[0], self.plane, step.get("labels")
        if plane.is_exact:
            for c, tip in enumerate(plane.project(self.reach * step.centers)):
                ax.plot([0, tip[0]], [0, tip[1]], color=color(c), lw=1.6, zorder=2, gid=f"ray {c}")
        plane.points(ax, labels)
        plane.name_points(ax)
        plane.ring(ax, switched := self._switched(step))
        plane.centers(ax, self.reach * step.centers)
        assigned = count(len(switched), "row switches", "rows switch")
        assigned = assigned if len(switched) else "no row switches"
        titles = {
            "start": f"Start: {count(len(step.centers), 'centre')}",
            "assign": f"Assign: {'by the largest cosine' if self._is_first(step) else assigned}",
            "update": "Update: each centre turns to its rows",
            "refill": "Refill: an empty cluster takes a row",
        }
        ax.set_title(titles.get(step.phase, step.phase))
        if (texts := texts_of(self)) is None:
            self.curve.draw(axes[1], step.number)
            return
        typical = (self.U @ step.centers.T).argmax(axis=0)
        sizes = [None if labels is None else (labels == c).sum() for c in range(len(typical))]
        draw_quotes(axes[1], [(c, sizes[c], texts[row]) for c, row in enumerate(typical)])

    def _is_first(self, step: RecordedStep) -> bool:
        before = self.previous(step)
        return before is None or "labels" not in before.fields

    def _switched(self, step: RecordedStep) -> Array:
        before = self.previous(step)
        if before is None or self._is_first(step):
            return np.array([], dtype=int)
        return np.flatnonzero(before.labels != step.labels)

    def caption(self, step: RecordedStep) -> str:
        before = self.previous(step)
        if "labels" not in step.fields:
            row = (cosines := self.U @ step.centers[-1]).argmax()
            way = "the same way as" if cosines[row] > 1 - 1e-9 else "most nearly towards"
            return (
                f"Centre {len(step.centers) - 1} starts by pointing {way} {called(self, row)}. "
                "No row has been assigned yet, so the rows are grey."
            )
        if before is None or self._is_first(step):
            return (
                "Each row joins the centre with which it has the largest cosine, which makes "
                f"clusters of {listed(np.bincount(step.labels, minlength=len(step.centers)))}. "
                f"Their costs, each 1 − cosine, add up to J = {num(self._J(step), 4)}."
            )
        tell = {"update": self._update, "refill": self._refill}.get(step.phase, self._assign)
        return f"{tell(before, step)} J {change(self._J(before), self._J(step))}."

    def _assign(self, before: RecordedStep, step: RecordedStep) -> str:
        if not len(rows := self._switched(step)):
            return "Every row has its largest cosine with its own centre, so none switches."
        old, new = ((self.U[rows] * step.centers[s.labels[rows]]).sum(1) for s in (before, step))
        best = np.argmax(new - old)
        (larger, smaller), row = apart(new[best], old[best]), rows[best]
        return (
            f"{count(len(rows), 'row switches:', 'rows switch. For example,')} {called(self, row)} "
            f"has a cosine of {larger} with centre {step.labels[row]}, but {smaller} with centre "
            f"{before.labels[row]}."
        )

    def _turns(self, before: RecordedStep, step: RecordedStep) -> Array:
        """How many degrees each centre has turned through."""
        chords = np.linalg.norm(step.centers - before.centers, axis=1)
        return np.degrees(2 * np.arcsin(np.minimum(chords / 2, 1))).round(6)

    def _update(self, before: RecordedStep, step: RecordedStep) -> str:
        if not (turns := self._turns(before, step)).any():
            return "Each centre points along the sum of its rows already, so none turns."
        c = turns.argmax()
        where = f", to {place(step.centers[c].round(9))}" if self.plane.is_exact else ""
        return (
            "Each centre turns to point along the sum of its rows, each scaled to length 1. "
            f"Centre {c}, with {count(int((step.labels == c).sum()), 'row')}, turns farthest: "
            f"by {num(turns[c], 2)}°{where}."
        )

    def _refill(self, before: RecordedStep, step: RecordedStep) -> str:
        row = self._switched(step)[0]
        return (
            f"Cluster {step.labels[row]} has no rows. Its centre turns to {called(self, row)}, "
            "which had the smallest cosine with its own centre."
        )

    def details(self, step: RecordedStep) -> Details:
        cosines = self.U @ step.centers.T
        own = {"cluster": cluster_names(step.labels)} if "labels" in step.fields else {}
        return own | by_cluster("cosine with centre", cosines, cosines.argmax(axis=1))

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if not (self.plane.is_exact and self.plane.d == 2) or self._is_first(step):
            return None
        if step.phase == "update":
            return self._turn_a_center(step, before)
        return self._mark_the_switches(step, before) if step.phase == "assign" else None

    def _turn_a_center(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if (turns := self._turns(before, step)).max() < 12:
            return None
        c = int(turns.argmax())
        total = self.U[step.labels == c].sum(axis=0)
        return Place(
            question=f"Drag centre {c} along the circle, to where it will point.",
            label=str(c),
            start=self.reach * before.centers[c],
            answer=self.reach * step.centers[c],
            within=0.12 * self.reach,
            why=f"Scaled to length 1, its rows add up to {place(total)}. A short row counts for "
            "as much as a long one.",
        )

    def _mark_the_switches(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        cosines, rows = self.U @ step.centers.T, np.arange(len(self.U))
        own = cosines[rows, before.labels]
        cosines[rows, before.labels] = -np.inf
        rival, other = cosines.argmax(axis=1), cosines.max(axis=1)
        is_close = np.abs(own - other) < 0.005
        switched = self.plane.drawn((other > own) & ~is_close)
        if not 1 <= len(switched) <= MOST_TO_MARK:
            return None
        return PickSeveral(
            question="The centres have turned. Mark the rows that will switch cluster.",
            right=switched,
            either=self.plane.drawn(is_close),
            remark=lambda row: (
                f"The cosine of {self.plane.name(row)} is {num(own[row])} with its centre, and "
                f"{num(other[row])} with centre {rival[row]}."
            ),
            why="A row switches when its angle to another centre is smaller than to its own.",
        )

    def ending(self) -> str:
        return "The same clusters would give the same directions, so the run has converged."
