"""One point's choice of neighbours, and the forces on a map that the reader drags."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.embedding.by_hand import pick_neighbor, price_map
from reference_impl.algorithms.embedding.stochastic_neighbors import closeness
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.places import locate
from reference_impl.views.style import ALERT, FAINT, INK, add_key, color
from reference_impl.views.view import Panel, View
from reference_impl.views.words import count, num

MOST_PAIRS = 15


class NeighborView(View):
    methods = (pick_neighbor,)
    shows = "One point's likely neighbours, beside their chances against their distances"

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.2), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        axes[1].set(xlim=(0, 1.05 * step.distances.max() or 1), xlabel="distance, in all columns")
        axes[1].set(
            ylim=np.array([-0.04, 1.1]) * self.run.chances.max(), ylabel="chance of the pick"
        )
        ring = {"marker": "o", "mfc": "none", "ms": 10}
        disc = {"marker": "o", "color": color(0), "ms": 8}
        add_key(axes[0], {"the point that picks": ring, "area: the chance of the pick": disc})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        row = self.run.arguments["row"]
        others = np.delete(np.arange(len(step.distances)), row)
        chances = step.get("chances", 0 * step.distances)
        self.plane.points(axes[0], ms=2.5)
        x, y = self.plane.xy.T
        axes[0].scatter(x, y, 900 * chances, color(0), lw=0, alpha=0.7, zorder=3.5)
        self.plane.ring(axes[0], row, ms=11, mew=2)
        axes[0].set_title(f"The neighbours of {self.plane.name(row)}")
        curve = np.column_stack([step.distances, chances])[others]
        axes[1].plot(*curve.T, "o", ms=3.5, color=color(0))
        locate(axes[1], curve, others)
        axes[1].set_title(f"σ = {num(step.width)}" if step.number else "The distances alone")

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "measure":
            others = np.delete(step.distances, self.run.arguments["row"])
            return f"The other points lie from {num(others.min())} to {num(others.max())} away."
        ordered = np.sort(step.chances)[::-1]
        most = int(np.searchsorted(ordered.cumsum(), 0.9)) + 1
        return (
            f"A perplexity of {num(self.run.arguments['perplexity'])} needs σ = {num(step.width)}. "
            f"The nearest point is picked with chance {num(ordered[0], 2)}, and it takes "
            f"{count(most, 'point')} to make up 90% of the chance."
        )

    def details(self, step: RecordedStep) -> Details:
        return {"distance": step.distances, "chance of the pick": self.run.chances}

    def ending(self) -> str:
        return ""


class ForcesView(View):
    methods = (price_map,)
    shows = "A map with an arrow for the force on each point, beside each pair's p and q"

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.run.X)), 2))[:MOST_PAIRS]

    def shares(self) -> tuple[Array, Array]:
        T, at = closeness(self.run.X), tuple(np.transpose(self.pairs))
        return self.run.arguments["P"][at], (T / T.sum())[at]

    def pair(self, number: int) -> str:
        return "–".join(self.plane.name(i) for i in self.pairs[number])

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        numbers = range(len(self.pairs))
        axes[1].set(xlim=(0, 0.5), ylim=(len(numbers) - 0.4, -0.6), xlabel="probability")
        axes[1].set_yticks(numbers, [self.pair(number) for number in numbers])
        key: dict[str, dict] = {"force": {"ls": "-", "color": ALERT, "lw": 2}}
        key["p, from the data"] = {"ls": "-", "color": FAINT, "lw": 8, "solid_capstyle": "butt"}
        add_key(axes[0], key | {"q, from the map": {"marker": "D"}})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.points(axes[0])
        self.plane.name_points(axes[0])
        arrow = {"arrowstyle": "-|>", "color": ALERT, "lw": 2, "shrinkA": 0, "shrinkB": 0}
        for tail, force in zip(self.plane.xy, 3 * self.run.forces, strict=True):
            if step.phase == "force" and np.linalg.norm(force) > 0.1:
                axes[0].annotate("", tail + force, tail, arrowprops=arrow, annotation_clip=False)
        axes[0].set_title(f"J = {step.objective:.3f}")
        p, q = self.shares()
        axes[1].barh(range(len(p)), p, height=0.6, color=FAINT)
        axes[1].plot(q, range(len(q)), "D", color=INK, gid="q")

    def caption(self, step: RecordedStep) -> str:
        p, q = self.shares()
        if step.phase == "price":
            return f"The sum of p log(p / q) over each pair both ways is J = {step.objective:.3f}."
        far, near = int((p - q).argmax()), int((p - q).argmin())
        if np.abs(p - q).max() < 0.005:
            return f"Every q listed is within 0.005 of its p, and J = {step.objective:.3f}."
        return (
            f"The pair {self.pair(far)} is too far apart (p = {p[far]:.3f}, q = {q[far]:.3f}), and "
            f"pulls together. The pair {self.pair(near)} is too close (p = {p[near]:.3f}, "
            f"q = {q[near]:.3f}), and pushes apart. Arrows are drawn at three times the force."
        )

    def details(self, step: RecordedStep) -> Details:
        return {"force along x": self.run.forces[:, 0], "force along y": self.run.forces[:, 1]}

    def ending(self) -> str:
        return ""
