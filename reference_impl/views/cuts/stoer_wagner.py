"""The minimum cut: the growing set and the candidate cut, beside every candidate so far."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist

from reference_impl.algorithms.cuts import min_cut
from reference_impl.algorithms.geometry import TIE
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.cuts.network import CUT, MOST_WEIGHED, GraphView
from reference_impl.views.details import Details
from reference_impl.views.plane import RING
from reference_impl.views.style import ALERT, INK, MUTED, add_key, color, log_scale
from reference_impl.views.turns import Number, PickOne, Turn
from reference_impl.views.words import apart, count, listed, num

MERGED: dict[str, Any] = {"color": color(2), "alpha": 0.35, "lw": 9}


class MinCutView(GraphView):
    methods = (min_cut,)
    shows = "The graph with its growing set or candidate cut, beside the weight of each candidate"

    @cached_property
    def candidates(self) -> tuple[Array, Array]:
        return self.run.series("candidate")

    def _round(self, step: RecordedStep) -> int:
        """How many candidates there have been."""
        return int((self.candidates[0] <= step.number).sum())

    def scene(self, step: RecordedStep) -> bool:
        return step.phase == "finish"

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.network.setup(axes[0])
        weights = self.candidates[1]
        axes[1].set(xlabel="round", ylabel="weight of the cut", title="The candidates")
        axes[1].set_xlim(0.3, len(weights) + 0.7)
        if 0 < 100 * weights.min() < weights.max():  # or the best bar would be too short to see
            log_scale(axes[1], "y")
            axes[1].set_ylim(weights.min() / 3, 2 * weights.max())
            axes[1].set_ylabel("weight of the cut (log scale)")
        else:
            axes[1].set_ylim(0, 1.15 * weights.max() or 1)
        axes[1].xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        key = {
            "in the set": {"marker": "o", "color": color(0), "ms": 8},
            "newest": {**RING, "ms": 9},
            "cut off": {"marker": "s", "color": color(1), "ms": 8},
            "cut edge": CUT,
            "merged": {**MERGED, "marker": "s", "ms": 9, "mew": 0},
        }
        if step.phase == "finish":
            del key["newest"], key["merged"]
        if step.phase == "finish" or "grow" not in self.run.phases:
            key = {"the rest" if name == "in the set" else name: look for name, look in key.items()}
        add_key(axes[0], key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, network, groups = axes[0], self.network, step.groups
        self._bars(axes[1], step)
        if step.phase != "finish":
            look = {**MERGED, "lw": 9 if network.is_numbered else 2, "zorder": 1}
            xy, together = network.plane.xy, groups[:, None] == groups
            i, j = minimum_spanning_tree(
                (1 + cdist(xy, xy) / (np.ptp(xy) or 1)) * together
            ).nonzero()
            network.plane.segments(ax, xy[i], xy[j], **look)
        if step.phase in ("candidate", "finish"):
            side = step.labels if step.phase == "finish" else (groups == step.order[-1]).astype(int)
            network.edges(ax, side)
            network.vertices(ax, side)
            network.name_some(ax, np.flatnonzero(side))
        else:
            inside = np.isin(groups, step.order if step.phase == "grow" else [])
            network.edges(ax)
            network.vertices(ax, rows=~inside)
            network.vertices(ax, np.zeros(network.n, dtype=int), inside)
        if step.phase in ("grow", "merge"):
            newest = step.order[-1 if step.phase == "grow" else -2]
            network.plane.ring(
                ax, groups == newest, ms=network.size + (6 if network.is_numbered else 2)
            )
        if step.phase == "grow" and (pull := self._attachments(groups, step.order[:-1])[newest]):
            network.notes(ax, {newest: f"attached by {num(pull, 2)}"})
        titles = {
            "graph": "The graph",
            "grow": f"Round {self._round(step) + 1}: the set grows",
            "candidate": f"Round {self._round(step)}: cut off the last vertex",
            "merge": f"Round {self._round(step)}: merge the last two",
            "finish": "The minimum cut",
        }
        ax.set_title(titles[step.phase])

    def _bars(self, ax: Axes, step: RecordedStep) -> None:
        if not len(weights := self.candidates[1][: self._round(step)]):
            waiting = "Each round will add\none candidate here."
            ax.text(0.5, 0.5, waiting, transform=ax.transAxes, ha="center", color=MUTED)
            return
        best, width = weights.argmin(), min(120 / len(self.candidates[1]), 30)
        colors = [ALERT if r == best else MUTED + "80" for r in range(len(weights))]
        rounds, foot = np.arange(len(weights)) + 1, ax.get_ylim()[0]
        ax.vlines(rounds, foot, weights, colors, lw=width, capstyle="butt")
        ax.axhline(weights[best], color=INK, lw=0.8, ls=":")
        ax.plot(best + 1, weights[best], marker="v", color=INK, clip_on=False)
        among = f"of all {len(weights)}" if step.phase == "finish" else "so far"
        ax.set_title(f"The best {among} is {num(weights[best])}")

    def _attachments(self, groups: Array, members: Array) -> dict[int, float]:
        """The total weight from a set of merged vertices to each of the others."""
        pulls = np.bincount(groups, np.isin(groups, members) @ self.run.affinities)
        return {int(v): float(pulls[v]) for v in np.setdiff1d(groups, members)}

    def _called(self, groups: Array, vertex: int) -> str:
        names = [self.network.name(int(i)) for i in np.flatnonzero(groups == vertex)]
        if len(names) > 1:
            return f"the merger of {listed(names, 4)}"
        return names[0] if len(names[0]) > 3 else f"vertex {names[0]}"

    def caption(self, step: RecordedStep) -> str:
        network, groups = self.network, step.groups
        if step.phase == "graph":
            return (
                f"The graph has {network.n:,} vertices and {count(len(network.w), 'edge')}, of "
                f"total weight {num(network.w.sum())}. Finding its lightest split in two will "
                f"take {count(network.n - 1, 'round')}, each of which offers one candidate."
            )
        if step.phase == "finish":
            return (
                f"The lightest candidate came in round {self.candidates[1].argmin() + 1}. It cuts "
                f"a weight of {num(step.cut)}, and leaves sides of size "
                f"{listed(np.bincount(step.labels))}."
            )
        if step.phase == "grow":
            return self._grown(step)
        if step.phase == "candidate":
            return self._candidate(step)
        return (
            f"No cut that parts the last two can beat {num(step.candidate)}, so any better one "
            f"keeps them together. They become {self._called(groups, step.order[-2])}, which "
            f"leaves {count(len(np.unique(groups)), 'vertex', 'vertices')}."
        )

    def _grown(self, step: RecordedStep) -> str:
        newest = self._called(step.groups, step.order[-1])
        if len(step.order) == 1:
            return (
                f"Round {self._round(step) + 1} starts a new set from {newest}. Every other "
                "vertex is attached to the set by the total weight of its edges into it."
            )
        pulls = self._attachments(step.groups, step.order[:-1])
        own, rival = apart(pulls.pop(step.order[-1]), max(pulls.values()))
        reason = f"no other had more than {rival}"
        if own == rival:
            reason = "a tie goes to the lowest number"
        return f"The set takes in {newest}, which was attached to it by {own}: {reason}."

    def _candidate(self, step: RecordedStep) -> str:
        earlier = self.candidates[1][: self._round(step) - 1]
        verdict = "That is the first candidate, and so the best yet."
        if len(earlier):
            beats = "beats" if step.candidate < earlier.min() else "does not beat"
            verdict = f"That {beats} the best earlier candidate, {num(earlier.min())}."
        return (
            f"The last to be reached is {self._called(step.groups, step.order[-1])}. Cutting it "
            f"off costs the weight of all its edges, {num(step.candidate)}. {verdict}"
        )

    def details(self, step: RecordedStep) -> Details:
        details: Details = {"degree": step.affinities.sum(axis=1)}
        if step.phase == "finish":
            return details | {"side": step.labels}
        others = np.bincount(step.groups)[step.groups] - 1
        return details | {"vertices merged with it": np.where(others, others, np.nan)}

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if before.phase != "grow":
            return None
        groups, pulls = step.groups, self._attachments(step.groups, before.order)
        if step.phase == "candidate" and len(self.network.w) <= MOST_WEIGHED:
            side = groups == step.order[-1]
            weights = self.network.w[side[self.network.i] != side[self.network.j]]
            return Number(
                question=f"Only {self._called(groups, step.order[-1])} is left. What does it cost "
                "to cut it off?",
                about=np.flatnonzero(side),
                answer=step.candidate,
                within=0.02 * step.candidate,
                why=f"The edges that leave it weigh {' + '.join(map(num, weights)) or 0}.",
            )
        best = [v for v, pull in pulls.items() if pull * TIE >= max(pulls.values())]
        if step.phase != "grow" or sum(pull > 0 for pull in pulls.values()) <= len(best):
            return None

        def remark(row: int) -> str:
            called = self._called(groups, groups[row])
            if groups[row] not in pulls:
                return f"The set already holds {called}."
            return f"The edges from {called} into the set weigh {num(pulls[groups[row]])} in all."

        return PickOne(
            question="Click the vertex that joins the set next.",
            right=np.flatnonzero(np.isin(groups, best)),
            remark=remark,
            why="It is the one with the most weight into the set, counting all its edges there.",
        )

    def ending(self) -> str:
        return "All the vertices have been merged, so no lighter cut is left to find."
