"""EM: the mixture over its data, beside the log-likelihood."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.mixture import gmm
from reference_impl.algorithms.mixture.covariances import local_scales, narrower_than
from reference_impl.algorithms.mixture.density import log_heights
from reference_impl.algorithms.mixture.halves import is_empty
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details, by_cluster
from reference_impl.views.mixture.marks import Bells, Ellipses, marks_for, mixture_at
from reference_impl.views.mixture.turns import place_a_mean, share_a_point
from reference_impl.views.plane import RING
from reference_impl.views.style import ALERT, add_key
from reference_impl.views.turns import Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import change, count, listed, num

SURE = 0.9
VISIBLE = 0.01  # the least change in a membership that a caption reports
INFINITE: dict = {"textcoords": "offset points", "ha": "right", "color": ALERT, "weight": "bold"}
TITLES = {
    "start": "Start: a first guess",
    "expect": "Round {}, E-step: share out the points",
    "maximize": "Round {}, M-step: refit the components",
    "refill": "Refill: an empty component takes points",
    "collapse": "Collapse: a component has no width",
}


class MixtureView(View):
    methods = (gmm,)
    shows = "The mixture's components over the points, beside the log-likelihood at each step"

    @cached_property
    def marks(self) -> Bells | Ellipses:
        return marks_for(self.plane)

    @cached_property
    def climb(self) -> dict[int, float]:
        """ℓ at each step. An M-step changes it, though only the next E-step works it out."""
        numbers, values = self.run.series("log_likelihood")
        return dict(zip(np.r_[numbers - 1, numbers].tolist(), np.tile(values, 2), strict=True))

    @cached_property
    def curve(self) -> Curve:
        halves = [n for n in sorted(self.climb) if self.run.phases[n] in ("expect", "maximize")]
        return Curve(self.run, series=(halves, [self.climb[n] for n in halves]))

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        across, up = np.ptp(self.plane.xy, axis=0)
        return Panel(2.4 if self.plane.d > 1 and across > 2.5 * up else 1.5), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.marks.setup(axes[0], [mixture_at(self.run[n]) for n in (0, *self.run.kept[2:])])
        self.curve.setup(axes[1], "log-likelihood ℓ", "How well the model fits", zero=False)
        low, high = axes[1].get_ylim()  # a climb too small to matter must not fill the panel
        axes[1].set_ylim(min(low, high - 1e-4 * abs(high)), high)
        add_key(axes[0], self.marks.key | {"the point in the caption": {**RING, "ms": 8}})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        earlier = mixture_at(self.previous(step) or step) if step.phase == "maximize" else None
        self.marks.draw(axes[0], step, earlier)
        if self.plane.d > 1 and len(pinched := self._pinched(step)):
            places = self.plane.project(step.centers[pinched])
            axes[0].plot(*places.T, "o", ms=27, mfc="none", mec=ALERT, mew=2, zorder=5)
        if step.phase == "expect":
            self.marks.ring(axes[0], self._of_note(step)[0])
        self.curve.draw(axes[1], step.number)
        if step.phase == "collapse":
            bottom = axes[1].get_ylim()[0]
            axes[1].axvline(step.number, color=ALERT, ymax=0.9)
            axes[1].annotate("ℓ = ∞", (step.number, bottom), (-4, 8), **INFINITE)
        turn = self.run.phases[: step.number + 1].count(step.phase)
        axes[0].set_title(TITLES.get(step.phase, "").format(turn) or step.phase)

    @cached_property
    def _floor(self) -> Array | None:
        given = self.run.arguments
        if "floor" not in given:
            return None
        scales = local_scales(self.run.X, given["k"], given["covariance"])
        return max(given["floor"], 1e-12) * scales

    def _pinched(self, step: RecordedStep) -> Array:
        """The components that rest on the floor, or have collapsed."""
        if self._floor is None:
            return np.array([], dtype=int)
        return np.flatnonzero(narrower_than(step.covariances, 1.001 * self._floor))

    def caption(self, step: RecordedStep) -> str:
        tell = {
            "start": self._start,
            "expect": self._expect,
            "refill": self._refill,
            "collapse": self._collapse,
        }
        text = tell.get(step.phase, self._maximize)(step)
        if self.run.arguments.get("floor") and len(pinched := self._pinched(step)):
            who = "component" if len(pinched) == 1 else "components"
            text += f" Only the floor keeps {who} {listed(pinched)} from collapsing."
        return text

    def _start(self, step: RecordedStep) -> str:
        init = self.run.arguments.get("init", "")
        name = init if isinstance(init, str) else "labels" if np.ndim(init) == 1 else ""
        groups = {"k-means": "k-means", "random-partition": "a random deal", "labels": "the labels"}
        if name in groups:
            sizes = np.round(step.weights * len(self.run.X)).astype(int)
            return (
                f"One Gaussian is fitted to each group from {groups[name]}, with {listed(sizes)} "
                "points. No point has memberships yet, so the data is grey."
            )
        weights, _, covariances = mixture_at(step)
        return (
            f"The first guess has {count(len(weights), 'component')}. Weights: "
            f"{listed(map(num, weights))}. Variances: {listed(map(num, covariances[:, 0, 0]))}. "
            "No point has memberships yet, so the data is grey."
        )

    def _of_note(self, step: RecordedStep) -> tuple[int, int | None]:
        """The point and component of the greatest gain; or, if none shows, the least sure point."""
        u, before = step.memberships, self.previous(step)
        if before is not None and "memberships" in before.fields:
            gains = u - before.memberships
            if gains.max() >= VISIBLE:
                return divmod(int(gains.argmax()), u.shape[1])
        return int(u.max(axis=1).argmin()), None

    def _expect(self, step: RecordedStep) -> str:
        u, before, (i, c) = step.memberships, self.previous(step) or step, self._of_note(step)
        if u.shape[1] == 1:
            return (
                f"There is only one component, so {self._name(i)} belongs wholly to it, as does "
                f"every other. ℓ = {num(step.log_likelihood, 4)}."
            )
        unsure = count(int((u.max(axis=1) < SURE).sum()), "point")
        summary = f"The model is less than {SURE:.0%} sure of {unsure}."
        if u.max(axis=1).min() >= SURE:
            summary = f"The model is at least {SURE:.0%} sure of every point."
        if c is not None:
            return (
                f"The points are shared out again. The largest gain is at {self._name(i)}, where "
                f"component {c}'s share of the total height goes from "
                f"{before.memberships[i, c]:.2f} to {u[i, c]:.2f}. {summary}"
            )
        opening = f"No membership gains as much as {VISIBLE}."
        if before is step or "memberships" not in before.fields:
            opening = "Each point is shared in proportion to the weighted bells' heights there."
        return (
            f"{opening} {summary} The most divided, {self._name(i)}, gets "
            f"{listed(f'{share:.2f}' for share in u[i])}. ℓ = {num(step.log_likelihood, 4)}."
        )

    def _name(self, row: int | np.integer) -> str:
        if self.plane.d == 1:
            return f"the point at {num(self.run.X[row, 0])}"
        return self.plane.name(int(row))

    def _maximize(self, step: RecordedStep) -> str:
        _, centers, covariances = mixture_at(step)
        moves = np.linalg.norm(centers - mixture_at(self.previous(step) or step).centers, axis=1)
        c = moves.argmax()
        news = f"moves farthest, by {num(moves[c], 2)}"
        if moves[c] < 1e-3 * np.sqrt(covariances[c].trace()):
            news = "hardly moves, and no centre moves farther"
        elif self.plane.d == 1:
            news += f" to {num(centers[c, 0])}, with variance {num(covariances[c, 0, 0])}"
        old, new = (self.climb.get(step.number + side, np.nan) for side in (-1, 1))
        return (
            f"Each component is refitted to its shares of the points. Component {c}, whose shares "
            f"add up to {num(step.weights[c] * len(self.run.X))}, {news}. ℓ {change(old, new)}."
        )

    def _refill(self, step: RecordedStep) -> str:
        before = self.previous(step) or step
        c = is_empty(before.memberships).argmax()
        return (
            f"Component {c} is so far from the data that it holds no points, and cannot be "
            f"refitted. It takes over one side of the most scattered component: "
            f"{num(step.memberships[:, c].sum())} points' worth."
        )

    def _collapse(self, step: RecordedStep) -> str:
        c = self._pinched(step)[0]
        return (
            f"Component {c} holds {count(int((step.labels == c).sum()), 'point')}, and its "
            f"variance{' in some direction' * (self.plane.d > 1)} has reached 0. Its density "
            "there is infinite, and so is ℓ."
        )

    def details(self, step: RecordedStep) -> Details:
        details: Details = {}
        if (u := step.get("memberships")) is not None:
            details |= by_cluster("membership in", u, u.argmax(axis=1))
        with suppress(np.linalg.LinAlgError):  # a collapsed component has no heights
            logs = log_heights(self.run.X, mixture_at(step))
            heights = np.exp(np.where(logs < 700, logs, np.nan))
            details |= by_cluster("weighted height of bell", heights, logs.argmax(axis=1))
        return details

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase == "expect":
            return share_a_point(self, step, self._name)
        return place_a_mean(self, step, before) if step.phase == "maximize" else None

    def ending(self) -> str:
        return "The gains in ℓ are below the tolerance, so the run counts as converged."

    def unfinished(self) -> str:
        if self.run.phases[-1] == "collapse":
            return "The run stops without having converged: set floor above 0."
        return super().unfinished()
