"""HDBSCAN: the points, beside whichever structure each phase is building."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.density.hdbscan_clustering import hdbscan
from reference_impl.algorithms.geometry import distances_from
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.density.icicle import Icicles
from reference_impl.views.density.marks import (
    disc,
    has_discs,
    k_distance_plot,
    locate_on_k_distance_plot,
    metric_of,
    room_above,
)
from reference_impl.views.density.merging import NEW_EDGE, MergeTreeView
from reference_impl.views.density.turns import choose_parent_or_descendants, pick_the_next_edge
from reference_impl.views.details import Details, by_cluster, cluster_names
from reference_impl.views.places import locate, ranks
from reference_impl.views.plane import MOST_NAMED, RING
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, add_key, blend, color
from reference_impl.views.turns import Turn
from reference_impl.views.words import apart, count, listed, num, sentence

MOST_SHARES = 5  # of each point's memberships, how many are drawn
CORE_DISC: dict[str, Any] = {"marker": "o", "ms": 11, "mfc": ALERT + "14", "mec": ALERT}
NOISE: dict[str, Any] = {"marker": "x", "color": MUTED}


class HdbscanView(MergeTreeView):
    methods = (hdbscan,)
    shows = "The points, beside the spanning, merge or condensed tree that this phase builds"

    @cached_property
    def icicles(self) -> Icicles:
        return Icicles(self.run, self.tree)

    @cached_property
    def by_cluster(self) -> Array:
        """The drawn rows by the cluster of their largest share, and then by that share."""
        rows = self.plane.shown
        u = np.pad(self.run.memberships[rows], ((0, 0), (0, 1))).round(9)
        return rows[np.lexsort((-u.max(axis=1), u.argmax(axis=1)))]

    def scene(self, step: RecordedStep) -> Hashable:
        return step.phase

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        if step.phase == "merge":
            super().setup(axes, step)
            return
        self.plane.setup(axes[0])
        ax, n = axes[1], self.tree.n
        if step.phase == "core":
            k_distance_plot(ax, step.core_distances, "core distance")
            locate_on_k_distance_plot(ax, step.core_distances)
            ax.set_title("The k-distance plot")
            self.name_ticks(ax, np.argsort(step.core_distances, kind="stable"), 1)
        elif step.phase == "span":
            ax.set(title="The edges so far", xlabel="edges, in the order found")
            ax.set_ylabel("mutual reachability")
            ax.xaxis.set_major_locator(MaxNLocator(8, integer=True))
            ax.set_xlim(0.3, n - 0.3)
            room_above(ax, self.run.edges[:, 2].max())
        elif step.phase == "soften":
            ax.set(title="Memberships", ylabel="membership u", ylim=(0, 1), xticks=[])
            ax.set(xlabel="points, by their largest share", xlim=(0, len(self.plane.shown)))
            self.name_ticks(ax, self.by_cluster, 0.5)
            feet = np.column_stack([np.arange(len(self.by_cluster)) + 0.5, 0 * self.by_cluster])
            locate(ax, feet, self.by_cluster, ends=feet + np.array([0, 1]))
        else:
            self.icicles.setup(ax)
            if step.phase != "condense":
                locate(ax, self.icicles.exit_places()[self.plane.shown], self.plane.shown)
        add_key(axes[0], self._key(step.phase))

    def _key(self, phase: str) -> dict[str, dict[str, Any]]:
        discs = {"disc of a core distance": CORE_DISC} if has_discs(self) else {}
        discs = discs if self.min_samples > 1 else {}
        examples = {"least, middle and greatest core distance": CORE_DISC}
        outline = {"this branch": {"marker": "s", "ms": 9, "mfc": "none", "mew": 1.8}}
        elsewhere = {"outside this branch": {"marker": "o", "color": FAINT}}
        keys: dict[str, dict[str, dict[str, Any]]] = {
            "core": {
                "more solid: denser": {"marker": "o"},
                **(examples if self.min_samples > 1 else {}),
            },
            "span": {"new edge": NEW_EDGE, "in the tree": {"marker": "o"}, **discs},
            "condense": {**outline, "falls out of it": {"marker": "x", "mew": 1.3}, **elsewhere},
            "select": {**outline, "in no selected branch": NOISE, **elsewhere},
            "label": {"larger: greater strength": {"marker": "o"}, "noise": NOISE},
            "soften": {
                "grey: the share of noise": {"marker": "s", "ms": 9, "color": FAINT},
                "the most divided point": {**RING, "ms": 9},
            },
        }
        return keys[phase]

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        if step.phase == "merge":
            super().draw(axes, step)
            return
        self.name_points(axes[0])
        axes[0].set_title(getattr(self, f"_draw_{step.phase}")(*axes, step))

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "merge":
            return super().caption(step)
        return getattr(self, f"_tell_{step.phase}")(step)

    def details(self, step: RecordedStep) -> Details:
        if step.phase == "merge":
            return super().details(step)
        details: Details = {"core distance": step.core_distances} if self.min_samples > 1 else {}
        if step.phase == "span":
            inside = np.isin(np.arange(self.tree.n), step.edges[:, :2])
            details["in the tree"] = np.where(inside, "yes", "not yet")
        elif step.phase != "core":
            details["branch"] = [f"#{b}" for b in step.homes]
            details["leaves it at λ"] = [self.icicles.amount(lam) for lam in step.exits]
        if step.phase in ("label", "soften"):
            details |= {"cluster": cluster_names(step.labels), "strength": step.strengths}
        if step.phase == "soften" and (u := step.memberships).size:
            details |= by_cluster("membership in", u.round(3), u.argmax(axis=1))
        return details

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase == "span":
            return pick_the_next_edge(self, step, before)
        if step.phase == "select":
            return choose_parent_or_descendants(self, step, before)
        return super().turn(step, before)

    def _draw_core(self, ax: Axes, side: Axes, step: RecordedStep) -> str:
        core = step.core_distances
        examples = np.array([core.argmin(), np.argsort(core)[len(core) // 2], core.argmax()])
        for row in examples if self.min_samples > 1 else []:
            disc(self, ax, row, core[row], lw=0.7)
            self.plane.ring(ax, row, mec=ALERT)
            side.plot(ranks(core)[row], core[row], **{**RING, "mec": ALERT}, ms=10, clip_on=False)
        denser = 1 - np.searchsorted(np.sort(core), core) / len(core)
        self.plane.shaded(ax, np.full((len(core), 3), 0.12), 0.1 + 0.9 * denser)
        return f"Core: the radius that holds {count(self.min_samples, 'point')}"

    def _tell_core(self, step: RecordedStep) -> str:
        core, name = step.core_distances, self.plane.name
        if self.min_samples == 1:
            return "With min_samples = 1 each point is core from the start: core distances are 0."
        return (
            f"A core distance is the radius that holds {self.min_samples} points, the point itself "
            f"included. They run from {num(core.min())} at {name(core.argmin())}, in the densest "
            f"place, to {num(core.max())} at {name(core.argmax())}, in the sparsest."
        )

    def _draw_span(self, ax: Axes, side: Axes, step: RecordedStep) -> str:
        ends, lengths = step.edges[:, :2].astype(int), step.edges[:, 2]
        self.plane.points(ax, mfc="white", mec=MUTED, mew=0.8)
        self.plane.points(ax, rows=ends.ravel(), color=INK)
        self.draw_edges(ax, ends)
        for row in ends[-1]:
            disc(self, ax, row, step.core_distances[row], lw=0.7)
        width = np.clip(120 / self.tree.n, 0.8, 14)
        side.vlines(np.arange(1, len(ends)), 0, lengths[:-1], color=MUTED, lw=width)
        side.vlines(len(ends), 0, lengths[-1], color=ALERT, lw=max(width, 2))
        if self.plane.names is not None and self.tree.n <= 10:
            for t, edge in enumerate(ends):
                pair = "–".join(self.plane.name(i)[:2] for i in edge)
                side.text(t + 1, lengths[t], pair, ha="center", va="bottom", size=9)
        return f"Span: {self.plane.name(ends[-1, 1])} joins the tree"

    def _tell_span(self, step: RecordedStep) -> str:
        (i, j), core, name = step.edges[-1, :2].astype(int), step.core_distances, self.plane.name
        d = distances_from(self.run.X, np.array([i]), metric_of(self))[0, j]
        opening = f"The shortest edge that leaves the tree goes from {name(i)} to {name(j)}."
        if self.min_samples == 1:
            return f"{opening} Its length is {num(d)}."
        return (
            f"{opening} They are {num(d)} apart, with core distances {num(core[i])} and "
            f"{num(core[j])}. Its length is the largest of the three, {num(step.edges[-1, 2])}."
        )

    def _fade_outside(self, ax: Axes, branch: int) -> None:
        outside = np.setdiff1d(self.plane.shown, self.icicles.points(branch))
        self.plane.points(ax, rows=outside, color=FAINT, zorder=2)

    def _draw_condense(self, ax: Axes, side: Axes, step: RecordedStep) -> str:
        ice, b = self.icicles, step.branch
        self._fade_outside(ax, b)
        fallen: dict[str, Any] = {"marker": "x", "color": color(ice.hues[b]), "mew": 1.3}
        self.plane.points(ax, rows=self.run.homes == b, **fallen)
        for child in ice.children(b):
            self.plane.points(ax, np.full(self.tree.n, ice.hues[child]), ice.points(child))
        ice.draw(side, b, [b], b)
        return f"Condense: branch #{b} {'splits' if len(ice.children(b)) else 'ends'}"

    def _tell_condense(self, step: RecordedStep) -> str:
        ice, b, least = self.icicles, step.branch, self.run.arguments["min_cluster_size"]
        branch, children = ice.branches[b], ice.children(b)
        size, death = branch["size"], ice.amount(branch["death"])
        opening = f"Branch #{b} is born at λ = {num(branch['birth'])} with {size:,} points"
        stability = f"Its stability is {ice.amount(branch['stability'])}."
        if not b:
            opening, stability = f"The root, #0, starts with all {size:,} points", ""
        if not len(children):
            return (
                f"{opening}, and never splits into two parts of {least} or more. Its last "
                f"points fall out at λ = {death}. {stability}"
            )
        sizes = ice.branches["size"][children]
        lost = count(size - sizes.sum(), "falls", "fall") if size > sizes.sum() else "none falls"
        return (
            f"{opening}, and {lost} out by λ = {death}. There it splits into "
            f"{listed(f'#{child}' for child in children)}, of {listed(sizes)} points: each has at "
            f"least {least}. {stability}"
        )

    def _draw_select(self, ax: Axes, side: Axes, step: RecordedStep) -> str:
        ice, b, labels = self.icicles, step.branch, np.full(self.tree.n, -1)
        for chosen in np.flatnonzero(step.selected).tolist():
            labels[ice.points(chosen)] = ice.hues[chosen]
        self._fade_outside(ax, b)
        self.plane.points(ax, labels, ice.points(b))
        ice.draw(side, len(ice.branches) - 1, np.flatnonzero(step.selected), b, ice.children(b))
        if not len(ice.children(b)):
            return f"Select: #{b} has no rival"
        return f"Select: #{b} {'beats' if step.selected[b] else 'loses to'} its descendants"

    def _tell_select(self, step: RecordedStep) -> str:
        ice, b = self.icicles, step.branch
        stability = ice.branches["stability"][b]
        if not len(ice.children(b)):
            return (
                f"Branch #{b} has no children to compete with, so for now it is selected, with "
                f"stability {ice.amount(stability)}."
            )
        own, rivals = apart(stability, step.rival_total)
        rivals = "∞" if step.rival_total >= ice.endless else rivals
        less = "a tie" if own == rivals else "less"
        verdict = f"That is {less}, so #{b} is selected in their place."
        if not step.selected[b]:
            verdict = f"That is more, so they stay selected and #{b} is passed over."
        return (
            f"Branch #{b} has stability {own}. The best choice among its descendants totals "
            f"{rivals}. {verdict}"
        )

    def _draw_label(self, ax: Axes, side: Axes, step: RecordedStep) -> str:
        plane, grade = self.plane, np.ceil(4 * step.strengths)
        plane.points(ax, step.labels, step.labels == -1)
        for quarter in range(1, 5):
            plane.points(ax, step.labels, grade == quarter, ms=plane.size * (0.4 + 0.2 * quarter))
        self.icicles.draw(side, len(step.branches) - 1, np.flatnonzero(step.selected))
        noise = count((step.labels == -1).sum(), "noise point")
        return f"Label: {count(step.selected.sum(), 'cluster')} and {noise}"

    def _tell_label(self, step: RecordedStep) -> str:
        if not len(chosen := np.flatnonzero(step.selected)):
            return "The root never split, and may not be selected itself, so every point is noise."
        weakest = int(np.where(step.labels == -1, 2, step.strengths).argmin())
        death = step.branches["death"][chosen[step.labels[weakest]]]
        told = (
            f"Branches {listed(f'#{b}' for b in chosen)} become clusters of "
            f"{listed(step.branches['size'][chosen])} points."
        )
        if step.strengths[weakest] == 1:
            return f"{told} Every member stays until its branch ends, and so has strength 1."
        return (
            f"{told} The weakest member, {self.plane.name(weakest)}, falls out at "
            f"λ = {num(step.exits[weakest])} and its branch ends at {self.icicles.amount(death)}, "
            f"so its strength is {step.strengths[weakest]:.2f}."
        )

    def _draw_soften(self, ax: Axes, side: Axes, step: RecordedStep) -> str:
        u = step.memberships
        self.plane.shaded(ax, blend(u if u.size else np.zeros((len(u), 1))))
        u = u[self.by_cluster]
        side.axhspan(0, 1, color=FAINT, lw=0, zorder=0.5)
        x, low = np.arange(len(u)), np.zeros(len(u))
        for clusters in np.argsort(-u, axis=1).T[:MOST_SHARES]:
            high = low + u[x, clusters]
            bars = np.array([[x, low], [x + 1, low], [x + 1, high], [x, high]]).transpose(2, 0, 1)
            look: dict[str, Any] = {"facecolors": list(map(color, clusters)), "antialiased": False}
            side.add_collection(PolyCollection(list(bars), lw=0, **look), autolim=False)
            low = high
        if len(u) <= MOST_NAMED:
            side.vlines(x[1:], 0, 1, color="white", lw=4)
        if (row := self._most_divided(step)) is not None:
            self.plane.ring(ax, row)
            for place in np.flatnonzero(self.by_cluster == row):
                side.plot(place + 0.5, 0.93, **RING, ms=9, clip_on=False)
                side.plot([place + 0.5] * 2, [u[place].sum(), 0.91], color=INK, lw=0.8)
        return "Soften: each point is shared out"

    def _most_divided(self, step: RecordedStep) -> int | None:
        u = step.memberships
        return int(np.sort(u, axis=1)[:, -2].argmax()) if u.size else None

    def _tell_soften(self, step: RecordedStep) -> str:
        if (row := self._most_divided(step)) is None:
            return "With no clusters, each point's whole share goes to noise."
        u = step.memberships[row]
        first, second = np.argsort(-u)[:2]
        return sentence(
            f"{self.plane.name(row)}, ringed, is the most divided: {u[first]:.2f} for cluster "
            f"{first} and {u[second]:.2f} for cluster {second}, by how near it is to each and how "
            f"long it stayed with them. Its share of noise is {max(1 - u.sum(), 0):.2f}."
        )

    def ending(self) -> str:
        return "Every branch has been judged and every point shared out, so the run ends."
