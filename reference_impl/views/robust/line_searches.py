"""LMS and LTS: lines that are tried, judged by the points that they keep."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.robust import (
    lms_regression,
    lts_regression,
)
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.plane import RING
from reference_impl.views.robust.lines import LineView, equation
from reference_impl.views.robust.marks import (
    BAND,
    BEFORE,
    FIT,
    LEFT_OUT,
    SUBSET,
    TRIED,
    kept_points,
    mark_try,
)
from reference_impl.views.robust.turns import mark_the_returns, will_it_win
from reference_impl.views.style import FAINT
from reference_impl.views.turns import Turn
from reference_impl.views.words import change, count, num


class LmsView(LineView):
    methods = (lms_regression,)
    shows = "A candidate line and the thinnest band so far, beside the objective"

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        key = {"candidate": TRIED, "its subset": SUBSET, "best": FIT, "outside the band": LEFT_OUT}
        self.setup_data(axes[0], key)
        self.curve.setup(axes[1], "J, the h-th smallest r²", "The best so far")

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, is_try, line = axes[0], step.phase == "try", step.candidate
        self.draw_fit(ax, line, [], TRIED if is_try else FIT)
        tint = FAINT if is_try else BAND["color"]
        self.draw_band(ax, line, np.sqrt(step.candidate_score), color=tint)
        kept_points(self.plane, ax, None if is_try else step.inliers)
        if is_try:
            self.plane.ring(ax, step.subset, **SUBSET)
            mark_try(axes[1], step.number, step.candidate_score)
            if "slopes" in step.fields:
                self.line(ax, step, FIT)
        ax.set_title(f"Try subset {step.tried:,}" if is_try else "Keep: the thinnest band so far")
        self.curve.draw(axes[1], step.number)

    def details(self, step: RecordedStep) -> Details:
        r = step.candidate.residuals
        inside = r**2 <= step.candidate_score * (1 + 1e-9)
        return {"residual": r, "in this band": np.where(inside, "yes", "no")}

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase != "try" or not self.is_simple:
            return None
        heights = 2 * np.sqrt([step.candidate_score, before.objective])
        return will_it_win(self.plane, step, "the height of their thinnest band", *heights)

    def caption(self, step: RecordedStep) -> str:
        h, half = self.run.inliers.sum(), num(np.sqrt(step.candidate_score))
        if step.phase == "keep":
            return (
                f"The best so far is {equation(step)}: {h} points lie within {half} of it, so "
                f"J = {num(step.objective)}. How far off the other {len(self.run.X) - h} lie "
                "counts for nothing."
            )
        best = step.get("objective")
        verdict = "" if best is None else f" The best so far needs ±{num(np.sqrt(best))}."
        return (
            f"Subset {step.tried:,} (ringed) suggests a slope. Slid up or down to its best place, "
            f"{equation(step.candidate)} needs a band of ±{half} to hold {h} points.{verdict}"
        )

    def ending(self) -> str:
        return "No later subset gives a thinner band, so the search ends."


class LtsView(LineView):
    methods = (lts_regression,)
    shows = "The line and the points that it keeps, beside the objective"

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        key = {"line": FIT, "where it was": BEFORE, "trimmed": LEFT_OUT, "just changed": RING}
        is_steep = self.curve.values.max() > 100 * self.curve.values.min()
        self.setup_data(axes[0], key)
        self.curve.setup(axes[1], "J, the sum of the kept r²", "The objective", log=is_steep)

    def _changed(self, step: RecordedStep) -> Array:
        before, now = self.previous(step) or step, step.get("inliers", False)
        return np.flatnonzero(before.get("inliers", now) != now)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax = axes[0]
        self.draw_fit(ax, step, step.get("inliers"))
        self.draw_move(ax, step)
        kept_points(self.plane, ax, step.get("inliers"))
        self.plane.ring(ax, self._changed(step))
        if step.phase == "trim":
            self.draw_band(ax, step, np.abs(step.residuals[step.inliers]).max(initial=0))
        h = self.run.inliers.sum()
        titles = {"trim": f"Trim: keep {h} points", "refit": f"Refit: to those {h} alone"}
        ax.set_title(titles.get(step.phase, "Start"))
        self.curve.draw(axes[1], step.number)

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase != "trim" or "inliers" not in before.fields:
            return None
        return mark_the_returns(self.plane, np.abs(step.residuals), before.inliers, step.inliers)

    def caption(self, step: RecordedStep) -> str:
        if not (before := self.previous(step)):
            return self.start_caption(step)
        h, sizes = step.inliers.sum(), np.abs(step.residuals)
        farthest, nearest = (
            sizes[step.inliers].max(initial=0),
            sizes[~step.inliers].min(initial=np.inf),
        )
        cut = num(farthest)
        if step.phase == "trim" and farthest - nearest > 1e-6 * np.ptp(self.run.arguments["y"]):
            return (
                f"The {h} kept points are not the nearest to the line: one of them is {cut} off, "
                f"while a trimmed one is only {num(nearest)} off."
            )
        if "objective" not in before.fields:
            return (
                f"The {h} points within {cut} of the line are kept, and the other "
                f"{len(self.run.X) - h} ignored. The kept squares make J = {num(step.objective)}."
            )
        J = change(before.objective, step.objective, 3)
        if step.phase == "refit":
            return f"Least squares on the {h} kept points alone gives {equation(step)}. J {J}."
        if not (traded := len(self._changed(step)) // 2):
            return f"The same {h} points are still the nearest, all within {cut} of the line."
        return (
            f"Now {count(traded, 'trimmed point is', 'trimmed points are')} nearer to the line "
            f"than kept ones, and they trade places. J {J}."
        )

    def ending(self) -> str:
        return "The same points would give the same line, so the run has converged."
