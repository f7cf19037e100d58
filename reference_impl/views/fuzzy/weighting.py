"""Methods whose trust in a point falls with distance, beside the curve along which it falls."""

from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.fuzzy import improved_pcm, pcm, rcp, weigh_and_move
from reference_impl.algorithms.fuzzy.alternation import first_of_each_place
from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships
from reference_impl.algorithms.fuzzy.possibilistic import typicality
from reference_impl.algorithms.fuzzy.robust_prototypes import prototype_loss, prototype_weight
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.fuzzy.alternation import CUTOFF, SCALE, AlternationView
from reference_impl.views.places import locate
from reference_impl.views.style import color, marker
from reference_impl.views.turns import PickOne, Turn
from reference_impl.views.words import change, count, listed, num

DASHES = ("-", "--", "-.", ":")


class FallingView(AlternationView):
    """The second panel puts each point at its distance from the nearest centre, and its trust."""

    trust_name = "weight w"

    def trust_at(self, d2: Array, step: RecordedStep) -> Array:
        raise NotImplementedError

    def trust(self, step: RecordedStep) -> Array:
        """n x k: what the second panel plots for the points."""
        return step.weights

    @cached_property
    def reach(self) -> float:
        nearest = np.sqrt(self.d2(self.run[-1]).min(axis=1))
        return 1.1 * float(np.quantile(nearest, 0.95, method="higher")) or 1.0

    def setup_side(self, ax: Axes) -> None:
        ax.set(xlim=(0, self.reach), ylim=(-0.04, 1.04), ylabel=self.trust_name)
        ax.set(xlabel="distance to the nearest centre", title="Each cluster's own curve")
        ax.locator_params(axis="x", nbins=5)

    def draw_side(self, ax: Axes, step: RecordedStep) -> None:
        if "scale" in step.fields:
            distances = np.linspace(0, self.reach, 200)
            d2 = np.repeat(distances[:, None] ** 2, len(step.centers), axis=1)
            for c, curve in enumerate(self.trust_at(d2, step).T):
                ax.plot(distances, curve, color=color(c), lw=1.3, ls=DASHES[c % 4], gid=f"w {c}")
        self.draw_trust(ax, step)

    def draw_trust(self, ax: Axes, step: RecordedStep) -> None:
        if (weighed := self.latest("reweigh", step)) is None or step.phase == "rescale":
            return
        d2, trust = self.d2(weighed)[self.plane.shown], self.trust(weighed)[self.plane.shown]
        nearest = d2.argmin(axis=1)
        if step.phase == "label":
            nearest = first_of_each_place(d2.shape[1], step.coinciding)[nearest]
        rows = np.arange(len(d2))
        xy = np.column_stack([np.sqrt(d2[rows, nearest]), trust[rows, nearest]])
        locate(ax, xy, self.plane.shown)
        for c in range(d2.shape[1]):
            look: dict = {"marker": marker(c), "color": color(c), "ms": 0.8 * self.plane.size}
            ax.plot(*xy[nearest == c].T, ls="", mew=0, **look)

    def tell_rescale(self, step: RecordedStep) -> str:
        before = self.latest("rescale", step, back=1)
        c = np.abs(step.scale - (before.scale if before else 0)).argmax()
        own = np.sum(self.d2(step).argmin(axis=1) == c)
        scale, cutoff = (
            change(before.get(name)[c], step.get(name)[c], 3) if before else f"is {num(value)}"
            for name, value in (("scale", step.scale[c]), ("cutoff", step.cutoff[c]))
        )
        return (
            f"Centre {c} is the nearest for {count(own, 'point')}. Its scale, the median of their "
            f"distances, {scale}; its cutoff, which adds a margin from their MAD, {cutoff}."
        )


class TypicalityView(FallingView):
    methods = (pcm,)
    shows = "Points shaded by typicality, beside each cluster's curve of typicality by distance"
    reweighing = "Reweigh: untypical points fade"
    circles = (("scale", "scale: typicality ½", SCALE),)
    trust_name = "typicality u"
    membership = "typicality"
    coincidence = "they have found the same cluster, whose points all take the lowest number"

    def trust_at(self, d2: Array, step: RecordedStep) -> Array:
        within = d2 <= step.get("cutoff", np.inf) ** 2
        return typicality(d2, step.scale**2, self.m) * within

    def trust(self, step: RecordedStep) -> Array:
        return step.memberships

    def rule_at(self, d2: Array, step: RecordedStep) -> tuple[Array, Array]:
        return shares_and_strength(self.trust_at(d2, step))

    def memberships_at(self, d2: Array, step: RecordedStep) -> Array:
        return self.trust_at(d2, step)

    def subject(self, step: RecordedStep) -> int | None:
        return None if "cutoff" in step.fields else int(step.memberships.max(axis=1).argmin())

    def looks(self, step: RecordedStep) -> tuple[Array, Array]:
        return shares_and_strength(step.memberships)

    def tell(self, step: RecordedStep) -> str:
        if step.phase == "rescale":
            source = "It is a cluster's root mean square distance, weighted by the fuzzy pulls."
            if self.run.arguments.get("scale") is not None:
                source = "That was given."
            return f"The scale √η is now fixed, at {listed(map(num, step.scale))}. {source}"
        u, before = step.memberships, self.latest("reweigh", step, back=1)
        i, inside = u.max(axis=1).argmin(), np.sum(u >= 0.5, axis=1)
        J = change(before.objective, step.objective) if before else f"is {num(step.objective, 4)}"
        shared = np.sum(inside > 1)
        twice = f", and for {shared:,} of them in more than one cluster" if shared else ""
        return (
            f"Typicality is at least a half for the {count(int(np.sum(inside > 0)), 'point')} "
            f"within a centre's scale{twice}. The least typical is {self.plane.name(i)}, which "
            f"reaches only {num(u[i].max(), 2)}. J {J}."
        )


class RejectionView(TypicalityView):
    methods = (improved_pcm,)
    circles = (*TypicalityView.circles, ("cutoff", "cutoff: typicality 0", CUTOFF))  # type: ignore[assignment]
    rejection = "beyond every cutoff"

    def tell(self, step: RecordedStep) -> str:
        if step.phase == "rescale":
            return self.tell_rescale(step)
        out, before = ~step.memberships.any(axis=1), self.latest("reweigh", step, back=1)
        was = f", against {np.sum(~before.memberships.any(axis=1)):,} last time" if before else ""
        return (
            f"{count(int(out.sum()), 'point lies', 'points lie')} beyond every cutoff{was}. Their "
            f"typicality is exactly 0, so only the other {np.sum(~out):,} steer the next move."
        )


class PrototypeView(FallingView):
    methods = (rcp,)
    shows = "Points coloured by membership and faded by weight, beside each cluster's weight curve"
    pull = "w uᵐ"
    reweighing = "Reweigh: colour is membership, opacity is weight"
    circles = (("scale", "scale: weight ½", SCALE), ("cutoff", "cutoff: weight 0", CUTOFF))
    rejection = "beyond every cutoff"

    def trust_at(self, d2: Array, step: RecordedStep) -> Array:
        return prototype_weight(d2, *median_and_margin_of(step))

    def rule_at(self, d2: Array, step: RecordedStep) -> tuple[Array, Array]:
        rho = prototype_loss(d2, *median_and_margin_of(step))
        return fuzzy_memberships(rho, self.m), self.trust_at(d2, step).max(axis=1)

    def tell(self, step: RecordedStep) -> str:
        if step.phase == "rescale":
            return self.tell_rescale(step)
        trusted_by, i = np.count_nonzero(step.weights, axis=1), self.subject(step)
        shared = "No point has weight in two clusters."
        if i is not None:
            shared = (
                f"The most divided by weight is {self.plane.name(i)}, which has "
                f"{listed(f'{w:.2f}' for w in step.weights[i])}."
            )
        if trusted_by.all():
            return f"{shared} Every point is inside some cutoff, so none is rejected."
        return (
            f"{shared} The {np.sum(trusted_by == 0):,} beyond every cutoff keep a membership of "
            f"{num(1 / len(step.centers), 2)} in each cluster, but their weights are all 0, so "
            "they pull on nothing."
        )

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase != "reweigh":
            return super().turn(step, before)
        w = step.weights
        shared = self.plane.drawn(np.count_nonzero(w, axis=1) > 1)
        if not 0 < len(shared) < len(self.plane.shown) or not self.plane.is_exact:
            return None
        return PickOne(
            question="Click a point that will have some weight in more than one cluster.",
            right=shared,
            remark=lambda i: (
                f"The weights of {self.plane.name(i)} are {listed(num(each, 2) for each in w[i])}."
            ),
            why="Each cluster gives weight to all that is inside its own dashed cutoff, whatever "
            "the other clusters do.",
        )

    def subject(self, step: RecordedStep) -> int | None:
        divided = step.weights.sum(axis=1) - step.weights.max(axis=1)
        return int(divided.argmax()) if divided.any() else None


class OwnRuleView(FallingView):
    methods = (weigh_and_move,)
    shows = "Points coloured and faded by your rule, beside each one's weight in the nearest mean"
    pull = "w uᵐ"
    reweighing = "Reweigh: by your rule"
    trust_name = "w uᵐ, as a share of the largest"

    def setup_side(self, ax: Axes) -> None:
        super().setup_side(ax)
        ax.set_title("What your rule does with distance")

    def trust(self, step: RecordedStep) -> Array:
        pulls = self.pulls(step)
        return pulls / (pulls.max() or 1)

    def looks(self, step: RecordedStep) -> tuple[Array, Array]:
        u, w = super().looks(step)
        return u, w / max(w.max(), 1)

    def tell(self, step: RecordedStep) -> str:
        totals, nearest = self.pulls(step).sum(axis=1), np.sqrt(self.d2(step).min(axis=1))
        i, ignored = nearest.argmax(), int(np.sum(totals == 0))
        rest = f"In all, {count(ignored, 'point has', 'points have')} no weight at all"
        return (
            f"By your rule a point's w uᵐ add up to {num(totals.mean(), 2)} on average. The "
            f"remotest, {self.plane.name(i)}, is {num(nearest[i])} from any centre and has "
            f"{num(totals[i], 2)}. {rest if ignored else 'Every point has some weight'}."
        )


def shares_and_strength(u: Array) -> tuple[Array, Array]:
    """Typicalities as a colour's shares, which sum to 1 or to 0, and the largest of each row."""
    totals = u.sum(axis=1, keepdims=True)
    return u / np.where(totals > 0, totals, 1), u.max(axis=1)


def median_and_margin_of(step: RecordedStep) -> tuple[Array, Array]:
    T = step.scale**2
    return T, np.maximum(step.cutoff**2 - T, 1e-12 * T)
