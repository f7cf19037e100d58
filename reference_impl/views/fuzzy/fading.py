"""Robust fuzzy c-means, beside the one curve along which every weight fades with error."""

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.fuzzy import robust_fcm
from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships, point_errors
from reference_impl.algorithms.robust.losses import LOSSES
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.fuzzy.alternation import SCALE, AlternationView
from reference_impl.views.places import locate
from reference_impl.views.style import INK, color
from reference_impl.views.turns import Number, Turn
from reference_impl.views.words import change, count, num


class LossView(AlternationView):
    methods = (robust_fcm,)
    shows = "Points coloured by membership and faded by weight, beside the curve of weight by error"
    pull = "w uᵐ"
    reweighing = "Reweigh: colour is membership, opacity is weight"
    circles = (("scale", "the scale s", SCALE),)

    def weight(self, residuals: Array) -> Array:
        return LOSSES[self.run.arguments["loss"]].weight(residuals, self.run.scale)

    def rule_at(self, d2: Array, step: RecordedStep) -> tuple[Array, Array]:
        u = fuzzy_memberships(d2, self.m)
        return u, self.weight(np.sqrt(point_errors(d2, u, self.m)))

    def setup_side(self, ax: Axes) -> None:
        residuals = np.linspace(0, 1.1 * np.sqrt(self.run.errors.max()) or 1, 200)
        ax.plot(residuals, self.weight(residuals), color=INK, lw=1)
        ax.set(xlim=(0, residuals[-1]), ylim=(-0.04, 1.04), title="One curve for all clusters")
        ax.set(xlabel="√H, the root of the error", ylabel="weight w")

    def draw_side(self, ax: Axes, step: RecordedStep) -> None:
        if "errors" in step.fields:
            rows = self.plane.shown
            colors = [color(c) for c in step.memberships[rows].argmax(axis=1)]
            look: dict = {"s": (0.8 * self.plane.size) ** 2, "c": colors, "lw": 0, "zorder": 3}
            xy = np.column_stack([np.sqrt(step.errors[rows]), step.weights[rows]])
            locate(ax, xy, rows)
            ax.scatter(*xy.T, **look)

    def details(self, step: RecordedStep) -> Details:
        return super().details(step) | ({"error H": step.errors} if "errors" in step.fields else {})

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        """Work out Cauchy's weight for the point that gets nearest to 0.2."""
        if step.phase != "reweigh" or self.run.arguments["loss"] != "cauchy":
            return super().turn(step, before)
        rows = self.plane.shown
        i = rows[np.abs(step.weights[rows] - 0.2).argmin()]
        residual, s = num(np.sqrt(step.errors[i])), num(step.scale)
        return Number(
            question=f"The ringed point's error H is now {residual}², and the scale s is {s}. "
            "What weight does Cauchy's loss give it, to two decimal places?",
            about=[i],
            answer=step.weights[i],
            within=0.011,
            why=f"w = 1 / (1 + H / s²) = 1 / (1 + {residual}² / {s}²) = {step.weights[i]:.2f}.",
        )

    def subject(self, step: RecordedStep) -> int:
        return int(step.errors.argmax())

    def tell(self, step: RecordedStep) -> str:
        i, before = self.subject(step), self.latest("reweigh", step, back=1)
        J = change(before.objective, step.objective) if before else f"is {num(step.objective, 4)}"
        return (
            f"The worst fitted, {self.plane.name(i)}, has √H = "
            f"{num(np.sqrt(step.errors[i]))} against a scale of {num(step.scale)}, so its one "
            f"weight is {num(step.weights[i], 2)}. "
            f"{count(int(np.sum(step.weights < 0.5)), 'weight is', 'weights are')} under ½. J {J}."
        )
