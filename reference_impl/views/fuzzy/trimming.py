"""Fuzzy trimmed prototypes: the kept points, beside the sorted errors and the cut."""

from functools import cached_property

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from reference_impl.algorithms.fuzzy import fctp
from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships
from reference_impl.algorithms.fuzzy.trimmed_prototypes import ROUNDS
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.fuzzy.alternation import CUTOFF, AlternationView
from reference_impl.views.fuzzy.worked_example import short_names
from reference_impl.views.places import locate, ranks
from reference_impl.views.style import INK, MUTED
from reference_impl.views.turns import MOST_TO_MARK, PickSeveral, Place, Turn
from reference_impl.views.words import change, count, num


class TrimmingView(AlternationView):
    methods = (fctp,)
    shows = "The kept points in colour and the trimmed ones hollow, beside the sorted errors"
    pull = "w uᵐ"
    rejection = "beyond the cutoff"

    def title(self, step: RecordedStep) -> str:
        return {
            "reweigh": "Reweigh: every point gets an error H",
            "trim": f"Trim: the {step.get('keep')} least errors are kept",
            "recount": "Recount: how many errors are plausible?",
        }.get(step.phase, super().title(step))

    def rule_at(self, d2: Array, step: RecordedStep) -> tuple[Array, Array]:
        u = fuzzy_memberships(d2, self.m)
        return u, np.ones(len(u))

    def draw_weighing(self, ax: Axes, step: RecordedStep, hard: bool = False) -> None:
        super().draw_weighing(ax, step, hard)
        before = self.latest("trim", step, back=1)
        if step.phase == "trim" and before:
            self.plane.ring(ax, step.weights != before.weights)
        if step.phase == "recount":
            self.plane.ring(ax, (step.errors <= step.limit) != step.weights)

    @cached_property
    def span(self) -> tuple[float, float]:
        high = max(errors.max() for errors in self.versions("errors")) or 1
        return max(float(np.quantile(self.run.errors, 0.03)) / 2, 1e-6 * high), 2 * high

    def _height(self, errors: Array | float) -> Array:
        return np.log10(np.maximum(errors, 1e-3 * self.span[0]))

    def setup_side(self, ax: Axes) -> None:
        # The logarithms go on a plain axis, since a marker cannot be dragged on a logarithmic one.
        ax.yaxis.set_major_locator(MaxNLocator(integer=True))
        ax.yaxis.set_major_formatter(FuncFormatter(lambda power, _: f"{10.0**power:g}"))
        ax.set(xlim=(0, 1.03 * len(self.run.X) + 0.3), ylim=np.log10(self.span))
        ax.set_title("The errors, sorted")
        ax.set(xlabel="rank, from the least error", ylabel="error H (log scale)")

    def draw_side(self, ax: Axes, step: RecordedStep) -> None:
        if "errors" not in step.fields:
            return
        n, P = len(step.errors), step.get("keep")
        H, order = self._height(np.sort(step.errors)), np.arange(1, n + 1)
        few: dict = {"marker": "o", "ms": 4} if n <= 60 else {}
        ax.plot(order, H, color=MUTED, lw=1.2, **few)
        rows = self.plane.shown
        own = ranks(step.errors)[rows]
        locate(ax, np.column_stack([own, H[own - 1]]), rows)
        if P is not None:
            ax.plot(order[:P], H[:P], color=INK, lw=2.6, **few)
            ax.axvline(P + 0.5, gid="cut", **CUTOFF)
            side = "right" if n / 2 < P else "left"
            ax.text(P, 0.03, f" P = {P} ", ha=side, transform=ax.get_xaxis_transform())
        if self.is_hand_sized:
            names = np.array(short_names(self.plane))[np.argsort(step.errors, kind="stable")]
            for name, xy in zip(names, zip(order, H, strict=True), strict=True):
                ax.annotate(name, xy, (-4, 6), textcoords="offset points", ha="center")
        if step.phase == "recount":
            limit = float(self._height(step.limit))
            ax.axhline(limit, color=INK, ls=":", lw=1.2)
            ax.text(0, limit, " plausible up to here", va="bottom", clip_on=True)

    def details(self, step: RecordedStep) -> Details:
        if "errors" not in step.fields:
            return super().details(step)
        return super().details(step) | {"error H": step.errors, "its rank": ranks(step.errors)}

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase == "trim":
            return self._mark_the_trimmed(step, before)
        if step.phase == "recount":
            return self._move_the_cut(step)
        return super().turn(step, before)

    def _mark_the_trimmed(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        H, trimmed = step.errors, step.weights == 0
        is_news = not np.array_equal(step.weights, before.get("weights"))
        if not (is_news and 1 <= trimmed.sum() <= MOST_TO_MARK):
            return None
        last_kept, rank = H[~trimmed].max(), ranks(H)
        tied = np.isclose(H, last_kept, atol=0)
        tied &= (tied & trimmed).any()
        return PickSeveral(
            question=f"{step.keep} of the {len(H)} points are kept. Mark those that are trimmed.",
            right=self.plane.drawn(trimmed & ~tied),
            either=self.plane.drawn(tied),
            remark=lambda i: f"The error of {self.plane.name(i)}, {num(H[i])}, ranks {rank[i]}.",
            why=f"The largest errors go, and the largest that stays is {num(last_kept)}.",
        )

    def _move_the_cut(self, step: RecordedStep) -> Turn | None:
        within = max(0.03 * len(step.errors), 0.5)
        if abs(step.plausible - step.keep) <= within:
            return None
        height = float(self._height(np.clip(step.limit, *self.span)))
        return Place(
            question=f"Errors up to {num(step.limit)} are plausible. On the sorted errors, drag "
            "the marker from the old cutoff to where the next one belongs.",
            panel=1,
            along_x=True,
            start=(step.keep, height),
            answer=(step.plausible, height),
            within=within,
            why=f"The sorted errors pass that height at rank {step.plausible}.",
        )

    def tell(self, step: RecordedStep) -> str:
        H, before = step.errors, self.latest("trim", step, back=1)
        if step.phase == "reweigh":
            return (
                f"Every point, kept or not, is shared out and gets its error H. The median error "
                f"is {num(np.median(H))}, and the largest is {num(H.max())}, for "
                f"{self.plane.name(H.argmax())}."
            )
        if step.phase == "recount":
            again = step.number == len(self.run) - 2 and self.run.converged
            return (
                f"The median kept error is {num(np.median(np.sort(H)[: step.keep]))}, so 99% of a "
                f"Gaussian cluster would stay under {num(step.limit)}. That admits "
                f"{count(step.plausible, 'point')}: "
                + ("a count that has been tried, so the search ends." if again else "the next P.")
            )
        text = f"The {step.keep} errors up to {num(H[step.weights > 0].max())} are kept."
        if before is None:
            return f"{text} The rest, now hollow, do not pull. J is {num(step.objective, 4)}."
        switched = count(int(np.sum(step.weights != before.weights)), "point", "points")
        because = ", as P has changed" if step.keep != before.keep else ""
        J = change(before.objective, step.objective)
        if np.array_equal(step.weights, before.weights):
            return f"{text} They are the same points as last time. J {J}."
        return f"{text} The rings mark {switched} that crossed the cutoff. J {J}{because}."

    def unfinished(self) -> str:
        if self.run.phases.count("recount") < ROUNDS:
            return super().unfinished()
        return f"The run stops without having converged: {ROUNDS} recounts have not settled P."
