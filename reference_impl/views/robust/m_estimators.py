"""M-estimators: the data, beside its points on the loss, influence and weight curves."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.robust import m_estimate, m_regression
from reference_impl.algorithms.robust.losses import Loss
from reference_impl.algorithms.robust.weighing import choose_loss, distances_to
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.places import locate
from reference_impl.views.plane import WAS
from reference_impl.views.robust.lines import LineView, equation
from reference_impl.views.robust.marks import (
    BAND,
    BEFORE,
    ESTIMATE,
    FIT,
    KEPT,
    MEAN,
    WEIGHED,
    mark,
    weighed_points,
)
from reference_impl.views.robust.turns import who_loses_weight
from reference_impl.views.style import ALERT, FAINT, INK, Look, add_key
from reference_impl.views.turns import Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import change, count, num, place

CURVE_TITLES = ("Loss ρ(t)", "Influence ψ(t)", "Weight w(t)")
OFF_SCALE: Look = {"marker": ">", "ls": "", "color": ALERT, "mew": 0}


def three_curves(loss: Loss, t: Array, c: float) -> tuple[Array, Array, Array]:
    return loss.rho(t, c), loss.influence(t, c), loss.weight(t, c)


class CurvesView(View):
    """The three small panels, and the captions that location and regression share."""

    def residuals(self, step: RecordedStep) -> Array:
        raise NotImplementedError

    def scale(self, step: RecordedStep) -> float:
        """A learner's own run may take the scale as an argument, and never yield it."""
        return step.get("scale") or self.run.arguments["scale"]

    def t(self, step: RecordedStep) -> Array:
        return np.abs(self.residuals(step)) / self.scale(step)

    @cached_property
    def loss(self) -> tuple[Loss, float]:
        arguments = self.run.arguments
        return choose_loss(arguments.get("loss") or arguments["weight"], arguments.get("c"))

    @cached_property
    def has_bend(self) -> bool:
        """Whether c marks a place on the curves, which it need not for a function of one's own."""
        return isinstance(self.run.arguments.get("loss"), str)

    @cached_property
    def reach(self) -> float:
        """The largest |t| on the curves. Beyond it their bend would be too small to see."""
        largest = max(self.t(self.run[number]).max() for number in (0, -1))
        return float(np.clip(1.1 * largest, 1.5 * self.loss[1], max(5, 1.5 * self.loss[1])))

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(2.8), Panel(1), Panel(1), Panel(1)

    def setup_curves(self, axes: Sequence[Axes]) -> None:
        (loss, c), t = self.loss, np.linspace(0, self.reach, 201)
        for ax, title, curve in zip(axes, CURVE_TITLES, three_curves(loss, t, c), strict=True):
            ax.axhline(0, color=FAINT, lw=0.8)
            if self.has_bend:
                ax.axvspan(0, c, color=BAND["color"], lw=0)
            ax.plot(t, curve, color=INK, lw=1)
            ax.set(title=title, xlabel="t = |r| / s")

    def draw_curves(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        (loss, c), t = self.loss, self.t(step)[self.plane.shown]
        edge = np.minimum(t, self.reach)
        for ax, curve in zip(axes, three_curves(loss, edge, c), strict=True):
            locate(ax, np.column_stack([edge, curve]), self.plane.shown)
            ax.plot(t[t == edge], curve[t == edge], **KEPT, ms=6, alpha=0.7)
            ax.plot(edge[t > edge], curve[t > edge], **OFF_SCALE, ms=8)
        if beyond := np.sum(t > edge):
            look: Look = {"ha": "right", "color": ALERT, "size": 9, "weight": "bold"}
            axes[0].text(
                1, 0.1, f"{beyond} more\nto the\nright", transform=axes[0].transAxes, **look
            )

    def title(self, step: RecordedStep) -> str:
        loss, c = self.loss
        which = f"{loss.name}, c = {c:g}" if self.has_bend else "your weights"
        return f"{step.phase.capitalize()}: {which}, s = {num(self.scale(step))}"

    def details(self, step: RecordedStep) -> Details:
        details = {"residual": self.residuals(step), "t": self.t(step)}
        if "weights" in step.fields:
            details["weight" if step.phase == "reweigh" else "last weight"] = step.weights
        return details

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase != "reweigh" or "weights" not in before.fields:
            return None
        return who_loses_weight(self.plane, before.weights, step.weights)

    def scale_caption(self, step: RecordedStep) -> str:
        given = self.run.arguments["scale"] is not None
        how = "as given" if given else "from the median residual"
        return f"The scale, {how}, is s = {num(self.scale(step))}: t is measured in this unit."

    def reweigh_caption(self, step: RecordedStep) -> str:
        w, t = step.weights, self.t(step)
        row, rejected = int(t.argmax()), np.sum(w == 0)
        fate = f"{count(rejected, 'point has', 'points have')} no weight at all."
        if not rejected:
            fate = f"all {len(w):,} points keep some weight."
        return (
            f"The farthest, {self.plane.name(row)}, is t = {num(t[row])} scales out, so it weighs "
            f"{num(w[row], 2)} and its influence t·w is {num(t[row] * w[row], 2)}; {fate}"
        )

    def outcome(self, before: RecordedStep, step: RecordedStep) -> str:
        if "objective" not in step.fields or "objective" not in before.fields:
            return "The points slide along the curves."
        if self.scale(before) != self.scale(step):
            return f"The scale {change(before.scale, step.scale, 3)}, which moves every t with it."
        return (
            f"The points slide along the curves, and J {change(before.objective, step.objective)}."
        )

    def ending(self) -> str:
        return "These weights give back the same fit, so the run has converged."


class MEstimateView(CurvesView):
    methods = (m_estimate,)
    shows = "The points by weight, beside their places on the loss, influence and weight curves"

    def residuals(self, step: RecordedStep) -> Array:
        return distances_to(self.run.X, step.center)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0], np.vstack(self.versions("center")))
        self.setup_curves(axes[1:])
        key = {"estimate": ESTIMATE, "where it was": WAS, "mean": MEAN}
        key |= {"t = c": BEFORE} if self.has_bend else {}
        add_key(axes[0], {**key, "pale: low weight": WEIGHED})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, before = axes[0], self.plane, self.previous(step)
        weighed_points(plane, ax, step.get("weights"))
        if self.has_bend:
            plane.circle(ax, step.center, self.loss[1] * step.scale, ls=":")
        if before and step.phase == "move":
            plane.moves(ax, before.center, step.center)
        mark(plane, ax, self.run.X.mean(axis=0), MEAN)
        mark(plane, ax, step.center, ESTIMATE | {"gid": "estimate"})
        ax.set_title(self.title(step))
        self.draw_curves(axes[1:], step)

    def caption(self, step: RecordedStep) -> str:
        where = f", {place(step.center)}" if self.plane.is_exact else ""
        if not (before := self.previous(step)):
            init = self.run.arguments.get("init")
            origin = init if isinstance(init, str) else "given point"
            return f"The estimate starts at the {origin}{where}. {self.scale_caption(step)}"
        if step.phase == "reweigh":
            return self.reweigh_caption(step)
        moved = num(float(np.linalg.norm(step.center - before.center)), 2)
        return (
            f"The estimate moves by {moved} to the weighted mean{where}. "
            f"{self.outcome(before, step)}"
        )


class MRegressionView(CurvesView, LineView):
    methods = (m_regression,)
    shows = "The line, beside the points' places on the loss, influence and weight curves"

    def residuals(self, step: RecordedStep) -> Array:
        return step.residuals

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        key = {"line": FIT, "where it was": BEFORE, "pale: low weight": WEIGHED}
        self.setup_data(axes[0], {**key, "t up to c": BAND})
        self.setup_curves(axes[1:])

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.draw_fit(axes[0], step)
        self.draw_move(axes[0], step)
        self.draw_band(axes[0], step, self.loss[1] * step.scale, gid="band")
        weighed_points(self.plane, axes[0], step.get("weights"))
        axes[0].set_title(self.title(step))
        self.draw_curves(axes[1:], step)

    def caption(self, step: RecordedStep) -> str:
        if not (before := self.previous(step)):
            return f"{self.start_caption(step)} {self.scale_caption(step)}"
        if step.phase == "reweigh":
            return self.reweigh_caption(step)
        return f"Weighted least squares gives {equation(step)}. {self.outcome(before, step)}"
