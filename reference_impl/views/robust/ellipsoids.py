"""The classical and the minimum volume ellipsoid, and the distances that each gives."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.robust import classical_ellipsoid, mve
from reference_impl.algorithms.robust.ellipsoids import (
    Ellipsoid,
    chi2_quantile,
    log_volume,
    mean_and_covariance,
    squared_mahalanobis,
)
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details
from reference_impl.views.labels import name_rows
from reference_impl.views.places import locate
from reference_impl.views.robust.marks import (
    BEFORE,
    CLASSICAL,
    FIT,
    KEPT,
    LEFT_OUT,
    SUBSET,
    TRIED,
    kept_points,
    mark_try,
    outline,
)
from reference_impl.views.robust.turns import will_it_win
from reference_impl.views.style import ALERT, add_key
from reference_impl.views.turns import Turn
from reference_impl.views.view import View
from reference_impl.views.words import count, listed, num

MOST_NAMED = 8


class EllipsoidView(View):
    @cached_property
    def classical(self) -> Ellipsoid:
        return mean_and_covariance(self.run.X)

    @cached_property
    def classical_d2(self) -> Array:
        return squared_mahalanobis(self.run.X, self.classical)

    @cached_property
    def cut(self) -> float:
        return float(np.sqrt(chi2_quantile(self.run.X.shape[1])))

    def setup_data(self, ax: Axes) -> None:
        """Leave room for the classical ellipse, which may reach well beyond the points."""
        basis = self.plane.basis
        reach = self.cut * np.sqrt(np.diag(basis.T @ self.classical.covariance @ basis))
        self.plane.setup(ax, self.classical.center + np.outer([-0.9, 0.9], basis @ reach))
        largest = 7 if len(self.run.X) <= 60 else 4.5  # larger points would hide a thin ellipse
        self.plane.size = min(self.plane.size, largest)
        ax.locator_params(axis="x", nbins=5)
        if self.plane.d > 2:
            ax.set_aspect("auto")  # D ignores stretching, and one component may dwarf the other

    def name_flagged(self, ax: Axes, step: RecordedStep) -> None:
        if self.plane.names is not None and step.flagged <= MOST_NAMED:
            name_rows(ax, self.plane, np.flatnonzero(~step.inliers).tolist())

    def details(self, step: RecordedStep) -> Details:
        details = {"classical D²": self.classical_d2}
        if step.phase == "flag":
            details["flagged"] = np.where(step.inliers, "no", "yes")
        return details

    def flagged(self, step: RecordedStep) -> str:
        rows = np.flatnonzero(~step.inliers).tolist()
        names = f" ({listed(map(self.plane.name, rows), 4)})" if self.plane.names and rows else ""
        return (
            f"Beyond the cutoff of D² = {num(self.cut**2)} there "
            f"{'is' if len(rows) == 1 else 'are'} {count(len(rows), 'point')}{names}."
        )


class ClassicalView(EllipsoidView):
    methods = (classical_ellipsoid,)
    shows = "The classical ellipse, beside each point's Mahalanobis distance"

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.setup_data(axes[0])
        for rows, look in (step.inliers, KEPT), (~step.inliers, LEFT_OUT):
            axes[1].plot(np.flatnonzero(rows), np.sqrt(step.d2[rows]), ms=5, **look)
        locate(axes[1], np.column_stack([range(len(step.d2)), np.sqrt(step.d2)]))
        axes[1].axhline(self.cut, **CLASSICAL)
        axes[1].set(xlabel="row", ylabel="classical distance D", title="Distances", ylim=(0, None))
        add_key(axes[0], {"the 97.5% cutoff": CLASSICAL, "flagged": LEFT_OUT})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        kept_points(self.plane, axes[0], step.inliers)
        self.plane.ellipse(axes[0], step.center, step.covariance, self.cut, **outline(CLASSICAL))
        self.name_flagged(axes[0], step)
        axes[0].set_title(f"Mean and covariance: {step.flagged:,} flagged")

    def caption(self, step: RecordedStep) -> str:
        return f"All {len(self.run.X):,} points shape this ellipse. {self.flagged(step)}"

    def ending(self) -> str:
        return "A formula gives the ellipse, so there is only one step."


class MveView(EllipsoidView):
    methods = (mve,)
    shows = "The candidate, best and classical ellipses, beside the size or the distances"

    @cached_property
    def measure(self) -> str:
        d = self.run.X.shape[1]
        return ("length", "area", "volume")[d - 1] if d <= 3 else "log volume"

    def _size(self, logarithm: float) -> float:
        return logarithm if self.measure == "log volume" else np.exp(logarithm)

    @cached_property
    def curve(self) -> Curve:
        numbers, values = self.run.series("log_volume")
        return Curve(self.run, series=(numbers, list(map(self._size, values))))

    def scene(self, step: RecordedStep) -> bool:
        return step.phase == "flag"

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.setup_data(axes[0])
        key = {"best": FIT, "candidate": TRIED, "its subset": SUBSET, "before": BEFORE}
        key = {"MVE": FIT} if step.phase == "flag" else key
        add_key(axes[0], {**key, "classical": CLASSICAL, "outside": LEFT_OUT})
        if step.phase != "flag":
            is_steep = self.curve.values.max() > 30 * self.curve.values.min()
            self.curve.setup(axes[1], self.measure, "The smallest so far", log=is_steep)
            return
        ax, classical, robust = axes[1], np.sqrt(self.classical_d2), np.sqrt(step.d2)
        for rows, look in (step.inliers, KEPT), (~step.inliers, LEFT_OUT):
            shown = self.plane.drawn(rows)
            ax.plot(classical[shown], robust[shown], ms=5, **look)
        locate(ax, np.column_stack([classical, robust])[self.plane.shown], self.plane.shown)
        ax.axvline(self.cut, **CLASSICAL)
        ax.axhline(self.cut, **{**FIT, "lw": 1})
        ax.set(xlabel="classical distance D", ylabel="robust distance D", xlim=(0, None))
        ax.set(ylim=(0, None), title="Shaded: masked outliers")
        ax.autoscale(False)
        ax.fill_between([0, self.cut], self.cut, ax.get_ylim()[1], color=ALERT + "1C", lw=0)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, before = axes[0], self.plane, self.previous(step)
        center, covariance = self.classical.center, self.classical.covariance
        plane.ellipse(ax, center, covariance, self.cut, **outline(CLASSICAL), gid="classical")
        kept_points(plane, ax, step.get("inliers"))
        if "center" in step.fields:
            look = outline(FIT) | {"gid": f"best {step.log_volume}"}
            plane.ellipse(ax, step.center, step.covariance, self._radius(step), **look)
        if step.phase == "try":
            tried = step.candidate
            plane.ellipse(ax, tried.center, tried.covariance, 1, **outline(TRIED), gid=None)
            plane.ring(ax, step.subset, **SUBSET)
            mark_try(axes[1], step.number, self._size(log_volume(step.candidate)))
        elif step.phase == "keep":
            covered = squared_mahalanobis(self.run.X, step.candidate) <= 1 + 1e-9
            plane.points(ax, rows=covered, **KEPT)
        elif step.phase == "flag":
            self.name_flagged(ax, step)
        elif before:
            look = outline(BEFORE) | {"gid": None}
            plane.ellipse(ax, before.center, before.covariance, self._radius(before), **look)
        titles = {
            "try": f"Try subset {step.tried:,}",
            "keep": "Keep: the smallest so far",
            "rescale": "Rescale: from half of a Gaussian to 97.5%",
            "reweigh": "Reweigh: refit to the points inside",
        }
        ax.set_title(titles.get(step.phase) or f"Flag: {step.flagged:,} beyond the cutoff")
        if step.phase != "flag":
            self.curve.draw(axes[1], step.number)

    def details(self, step: RecordedStep) -> Details:
        if step.phase in ("try", "keep"):
            covered = squared_mahalanobis(self.run.X, step.candidate) <= 1 + 1e-9
            return {"covered": np.where(covered, "yes", "no")}
        return ({"robust D²": step.d2} if step.phase == "flag" else {}) | super().details(step)

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase != "try" or self.measure != "area":
            return None
        what = f"the area of their ellipse, sized to cover {(len(self.run.X) + 3) // 2} points,"
        return will_it_win(
            self.plane, step, what, *np.exp([log_volume(step.candidate), before.log_volume])
        )

    def _radius(self, step: RecordedStep) -> float:
        return 1 if step.phase in ("try", "keep") else self.cut

    def caption(self, step: RecordedStep) -> str:
        (n, d), best = self.run.X.shape, step.get("log_volume")
        h, size = (n + d + 1) // 2, num(self._size(log_volume(step.candidate)))
        if step.phase == "try":
            rival = "" if best is None else f", against the best so far of {num(self._size(best))}"
            return (
                f"The {d + 1} ringed points give a centre and a shape. Grown or shrunk until it "
                f"covers {h:,} of the {n:,} points, that ellipse has {self.measure} {size}{rival}."
            )
        if step.phase == "keep":
            return (
                f"With {self.measure} {size}, subset {step.tried:,} gives the smallest cover of "
                f"{h:,} points so far, and is kept. The other {n - h:,} have no say in it."
            )
        if step.phase == "rescale":
            return (
                "No later subset does better. The winner is read as the inner half of a Gaussian, "
                f"and enlarged to where 97.5% of it would lie. It now holds {step.inliers.sum():,}."
            )
        if step.phase == "reweigh":
            return (
                f"The shape came from only {d + 1} points. The mean and covariance of all "
                f"{step.inliers.sum():,} inside are steadier, and the {np.sum(~step.inliers):,} "
                "outside have no say in them."
            )
        both = np.sum(~step.inliers & (self.classical_d2 > self.cut**2))
        missed = f" The classical ellipse flags {both:,} of them." if step.flagged else ""
        return f"{self.flagged(step)}{missed}"

    def ending(self) -> str:
        return "The method reweighs only once, so the run ends."
