"""Fuzzy c-means and noise clustering: shared points, beside the objective."""

from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.fuzzy import fuzzy_cmeans, noise_clustering, ohashi
from reference_impl.algorithms.fuzzy.alternation import moves
from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.fuzzy.alternation import CUTOFF, AlternationView
from reference_impl.views.words import change, count, listed, num


class FuzzyView(AlternationView):
    methods = (fuzzy_cmeans,)
    shows = "Points and plane coloured by membership, beside the objective J at each step"

    @cached_property
    def objectives(self) -> dict[int, float]:
        """J after each half-step. A move lowers it by each centre's total pull times its move²."""
        J = dict(zip(*self.run.series("objective"), strict=True))
        kept = set(self.run.kept)
        for n in [n for n in kept if self.run.phases[n] == "move" and n - 1 in kept]:
            before, step = self.run[n - 1], self.run[n]
            gain = self.pulls(step).sum(axis=0) @ moves(before.centers, step.centers) ** 2
            J[n] = max(step.objective - self.factor * gain, 0)
        return dict(sorted(J.items()))

    @property
    def factor(self) -> float:
        return 1 / (1 + self.run.delta**2) if self.run.method is ohashi else 1

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.run, series=(list(self.objectives), list(self.objectives.values())))

    def rule_at(self, d2: Array, step: RecordedStep) -> tuple[Array, Array]:
        return fuzzy_memberships(d2, self.m), np.ones(len(d2))

    def setup_side(self, ax: Axes) -> None:
        self.curve.setup(ax, "J", "The objective")

    def draw_side(self, ax: Axes, step: RecordedStep) -> None:
        self.curve.draw(ax, step.number)

    def subject(self, step: RecordedStep) -> int:
        return int(step.memberships.max(axis=1).argmin())

    def tell(self, step: RecordedStep) -> str:
        u = step.memberships
        if u.shape[1] == 1:
            return f"With one cluster, every membership is 1.{self.tell_objective(step)}"
        i = self.subject(step)
        c = np.sort(np.argsort(-u[i], kind="stable")[:3])
        distances = np.sqrt(self.d2(step)[i, c])
        return (
            f"The most divided is {self.plane.name(i)}: it is {listed(map(num, distances))} from "
            f"centres {listed(c)}, so its memberships are {listed(f'{x:.2f}' for x in u[i, c])}."
            f"{self.tell_objective(step)}"
        )

    def tell_move(self, step: RecordedStep) -> str:
        return super().tell_move(step) + self.tell_objective(step)

    def tell_objective(self, step: RecordedStep) -> str:
        J, n = self.objectives, step.number
        if n not in J:
            return ""
        return f" J {change(J[n - 1], J[n])}." if n - 1 in J else f" J is {num(J[n], 4)}."


class NoiseView(FuzzyView):
    methods = (noise_clustering, ohashi)  # type: ignore[assignment]
    shows = "Points coloured by membership, grey for noise, beside the objective J at each step"
    reweighing = "Reweigh: noise, in grey, takes its share"
    circles = (("delta", "the noise distance δ", CUTOFF),)
    rejection = "beyond δ from every centre"

    def rule_at(self, d2: Array, step: RecordedStep) -> tuple[Array, Array]:
        u = fuzzy_memberships(np.column_stack([d2, np.full(len(d2), step.delta**2)]), self.m)
        return u[:, :-1], 1 - u[:, -1]

    def subject(self, step: RecordedStep) -> int:
        return int(self.d2(step).min(axis=1).argmax())

    def tell(self, step: RecordedStep) -> str:
        nearest = np.sqrt(self.d2(step).min(axis=1))
        i, beyond = self.subject(step), int(np.sum(nearest > step.delta))
        return (
            f"{count(beyond, 'point is', 'points are')} beyond δ = {num(step.delta)} from every "
            f"centre. The remotest, {self.plane.name(i)}, is {num(nearest[i])} away, so noise "
            f"takes {step.noise[i]:.2f} of it and its weights uᵐ add up to "
            f"{num(self.pulls(step)[i].sum(), 2)}.{self.tell_objective(step)}"
        )
