"""Regression: the line and its residuals, for least squares and L1."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.robust import (
    l1_regression,
    ls_regression,
)
from reference_impl.algorithms.robust.lines import Line, least_squares
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details
from reference_impl.views.places import locate
from reference_impl.views.plane import Plane
from reference_impl.views.robust.marks import (
    BAND,
    BEFORE,
    CLASSICAL,
    FIT,
    KEPT,
    WEIGHED,
    weighed_points,
)
from reference_impl.views.style import MUTED, Look, add_key
from reference_impl.views.view import View
from reference_impl.views.words import change, count, listed, num

MOVING: Look = {**FIT, "gid": "line"}


def equation(line: Any) -> str:
    """ "y = 1 + 2x" with one predictor, and the list of slopes with more."""
    if len(line.slopes) > 1:
        return f"the fit with slopes {listed(map(num, line.slopes), 4)}"
    slope = line.slopes[0]
    return f"y = {num(line.intercept)} {'−' if slope < 0 else '+'} {num(abs(slope))}x"


class LineView(View):
    """With one predictor, y against x. With more, each row's residual, so the fit is level."""

    shows = "The points with their residuals from the fitted line"

    @cached_property
    def is_simple(self) -> bool:
        return self.run.X.shape[1] == 1

    @cached_property
    def plane(self) -> Plane:
        X, y = self.run.X, self.run.arguments["y"]
        if self.is_simple:
            titles = [*(self.framing.axes or ["x"]), "y"][:2]
            return Plane(np.column_stack([X, y]), replace(self.framing, axes=titles))
        by_row = np.column_stack([np.arange(len(X)), self.run.residuals])
        return Plane(by_row, replace(self.framing, axes=["row", "residual"]))

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.run)

    @cached_property
    def classical(self) -> Line:
        return least_squares(self.run.X, self.run.arguments["y"])

    def is_clickable(self) -> bool:
        return self.is_simple

    def setup_data(self, ax: Axes, key: dict[str, Look], classical: bool = True) -> None:
        r = np.concatenate(self.versions("residuals"))
        self.plane.setup(ax, None if self.is_simple else [[0, r.min()], [0, r.max()]])
        ax.set_aspect("auto")
        self.plane.size = min(self.plane.size, 6.5)  # larger points would hide their residuals
        shows_classical = classical and self.is_simple
        add_key(ax, {**key, **({"least squares": CLASSICAL} if shows_classical else {})})

    def line(self, ax: Axes, line: Any, look: Look) -> None:
        if self.is_simple:
            x = np.array(ax.get_xlim())
            ax.plot(x, line.intercept + line.slopes[0] * x, zorder=4, **look)

    def draw_fit(self, ax: Axes, line: Any, rows: Any = None, look: Look = MOVING) -> None:
        """A line with the residuals of some rows. This also decides where the points are drawn."""
        if self.is_simple:
            self.line(ax, self.classical, CLASSICAL)
            self.line(ax, line, look)
        else:
            self.plane.xy[:, 1] = line.residuals
            ax.axhline(0, **look)
        rows = self.plane.drawn(rows)[:500]
        feet = self.plane.xy[rows] - np.outer(line.residuals[rows], [0, 1])
        same_rows = f"residuals {hash(tuple(rows))}"
        self.plane.segments(ax, self.plane.xy[rows], feet, colors=MUTED, lw=0.7, gid=same_rows)

    def draw_band(self, ax: Axes, line: Any, half: float, **look: Any) -> None:
        """Tint the places whose residual from a line would be at most `half`."""
        x = np.array(ax.get_xlim())
        y = line.intercept + line.slopes[0] * x if self.is_simple else np.zeros(2)
        ax.fill_between(x, y - half, y + half, **{"color": BAND["color"], "lw": 0, **look})

    def draw_move(self, ax: Axes, step: RecordedStep) -> None:
        before = self.previous(step)
        if before and "slopes" in step.changed and "slopes" in before.fields:
            self.line(ax, before, BEFORE)

    def details(self, step: RecordedStep) -> Details:
        details = {"residual": step.residuals}
        if "weights" in step.fields:
            details["weight"] = step.weights
        if "inliers" in step.fields:
            details["kept"] = np.where(step.inliers, "yes", "no")
        return details

    def start_caption(self, step: RecordedStep) -> str:
        init = self.run.arguments.get("init", "least-squares")
        origins = {
            "least-squares": "least squares",
            "lts": "least trimmed squares",
            "search": "the line that did best in an unrecorded search",
        }
        origin = origins[init] if isinstance(init, str) else "the line that it was given"
        return f"The run starts from {origin}: {equation(step)}."


class LeastSquaresView(LineView):
    methods = (ls_regression,)

    def _shares(self) -> Array:
        return 100 * self.run.residuals**2 / (self.run.objective or 1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.setup_data(axes[0], {"line": FIT, "residual": {"ls": "-", "color": MUTED}}, False)
        axes[1].plot(self._shares(), **KEPT, ms=4)
        locate(axes[1], np.column_stack([range(len(self.run.X)), self._shares()]))
        axes[1].set(xlabel="row", ylabel="share of J (%)", title="Each point's share of J")

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.draw_fit(axes[0], step)
        self.plane.points(axes[0], **KEPT)
        axes[0].set_title(equation(step) if self.is_simple else "Least squares")

    def caption(self, step: RecordedStep) -> str:
        row = int(self._shares().argmax())
        return (
            f"The squared residuals are least for {equation(step)}, where J = "
            f"{num(step.objective, 4)}. The worst fitted of the {len(self.run.X):,}, "
            f"{self.plane.name(row)}, makes up {self._shares()[row]:.0f}% of J."
        )

    def ending(self) -> str:
        return "A formula gives this fit, so there is only one step."


class L1View(LineView):
    methods = (l1_regression,)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.setup_data(axes[0], {"line": FIT, "where it was": BEFORE, "pale: low weight": WEIGHED})
        self.curve.setup(axes[1], "J, the sum of |r|", "The objective")

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, w = axes[0], step.get("weights")
        self.draw_fit(ax, step)
        self.draw_move(ax, step)
        weighed_points(self.plane, ax, None if w is None else np.minimum(w, np.quantile(w, 0.7)))
        if step.phase == "land":
            self.plane.ring(ax, step.residuals == 0)
        ax.set_title(step.phase.capitalize() + f": {equation(step)}" * self.is_simple)
        self.curve.draw(axes[1], step.number)

    def caption(self, step: RecordedStep) -> str:
        if not (before := self.previous(step)):
            J = num(step.objective, 4)
            return f"{self.start_caption(step)} The residuals' sizes add up to J = {J}."
        if step.phase == "reweigh":
            row = int(np.abs(step.residuals).argmax())
            return (
                f"The worst fitted, {self.plane.name(row)}, is {num(abs(step.residuals[row]))} off "
                f"and weighs {num(step.weights[row])}, against a median weight of "
                f"{num(np.median(step.weights))}. Its weighted square is then only its size."
            )
        J = change(before.objective, step.objective)
        if step.phase == "refit":
            return (
                f"Weighted least squares heeds the near points, and gives {equation(step)}. J {J}."
            )
        through = count(np.sum(step.residuals == 0), "ringed point")
        return f"Refits only creep, so the run jumps to {equation(step)}, through {through}. J {J}."

    def ending(self) -> str:
        return "No other line has a lower J."
