"""Points sliding towards the places that their distances ask for."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.embedding.smacof import mds, mean_of_proposals
from reference_impl.algorithms.geometry import distances_between, distances_from
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.embedding.maps import MapView, page_of
from reference_impl.views.plane import Plane
from reference_impl.views.style import ALERT, MUTED
from reference_impl.views.turns import Place, Turn
from reference_impl.views.words import change, num, place

MOST_PROPOSALS = 6
PROPOSAL: dict[str, Any] = {"marker": "x", "ls": "", "color": ALERT, "ms": 8, "mew": 2}
WORST: dict[str, Any] = {"ls": "--", "color": ALERT, "lw": 1.2}


class ScalingView(MapView):
    methods = (mds,)
    shows = "The map at this step, beside its stress"
    height = 5.0
    zooms = False
    objective = "stress J"

    @cached_property
    def D(self) -> Array:
        return distances_from(self.run.X, metric=self.run.arguments["metric"])

    @property
    def is_by_hand(self) -> bool:
        return len(self.D) <= MOST_PROPOSALS and self.run.arguments["n_components"] == 2

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        super().setup(axes, step)
        if self.curve:  # "50 million", as in the captions, and no factor above the axis
            axes[-1].yaxis.set_major_formatter(lambda stress, _: num(stress))

    def key(self) -> dict[str, Any]:
        if self.is_by_hand:
            return {"a place proposed for the ringed point, which moves farthest next": PROPOSAL}
        return {"the pair whose distance is most wrong": WORST}

    def frame_map(self, ax: Axes) -> None:
        maps = self.versions("embedding")
        maps += [self.proposals(Y)[1] for Y in maps if self.is_by_hand]
        xy = page_of(np.vstack(maps)).xy
        low, high = xy.min(axis=0), xy.max(axis=0)
        room = 0.1 * (high - low).max()
        (x0, y0), (x1, y1) = low - room, high + room
        ax.set(xlim=(x0, x1), ylim=(y0, y1), xlabel="map axis 1", ylabel="map axis 2")
        ax.set_aspect("equal", adjustable="datalim")

    def proposals(self, Y: Array) -> tuple[int, Array]:
        """The point that will move farthest, and where each point, itself included, wants it."""
        i = int(np.linalg.norm(mean_of_proposals(self.D, Y) - Y, axis=1).round(9).argmax())
        lengths = np.linalg.norm(Y[i] - Y, axis=1, keepdims=True)
        return i, Y + self.D[i, :, None] * (Y[i] - Y) / np.where(lengths > 0, lengths, 1)

    def errors(self, step: RecordedStep) -> Array:
        return distances_between(step.embedding, step.embedding) - self.D

    def worst(self, step: RecordedStep) -> tuple[int, int]:
        return divmod(int(np.triu(np.abs(self.errors(step)), 1).argmax()) or 1, len(self.D))

    def underlay(self, ax: Axes, page: Plane, step: RecordedStep) -> None:
        if not self.is_by_hand:
            ax.plot(*page.xy[list(self.worst(step))].T, **WORST)
            return
        i, places = self.proposals(step.embedding)
        page.segments(ax, page.xy, places, colors=MUTED, lw=0.8, ls=":")
        ax.plot(*places.T, **PROPOSAL, zorder=4)
        page.ring(ax, i)

    def title(self, step: RecordedStep) -> str:
        return f"Move {step.number}" if step.number else "The start"

    def caption(self, step: RecordedStep) -> str:
        i, j = self.worst(step)
        worst = (
            f"The worst pair is {self.name(i)} and {self.name(j)}: they should be "
            f"{num(self.D[i, j])} apart, and are {num(self.D[i, j] + self.errors(step)[i, j])}."
        )
        if (before := self.previous(step)) is None:
            return f"The first map has a stress of {num(step.objective, 4)}. {worst}"
        return (
            "Each point moves to the mean of the places proposed for it, and the stress "
            f"{change(before.objective, step.objective)}. {worst}"
        )

    def details(self, step: RecordedStep) -> Details:
        errors = self.errors(step)
        worst = np.abs(errors).argmax(axis=1)
        return super().details(step) | {
            "largest error, to": np.array([self.name(j) for j in worst]),
            "drawn too far from it by": errors[np.arange(len(worst)), worst],
        }

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if not self.is_by_hand:
            return None
        i, places = self.proposals(before.embedding)
        start, answer = before.embedding[i], step.embedding[i]
        if (gap := float(np.linalg.norm(answer - start))) < 0.05 * self.D.max():
            return None
        return Place(
            question=f"Drag {self.name(i)} to where it will go.",
            label=self.name(i)[:2],
            start=start,
            answer=answer,
            within=min(gap / 2, 0.06 * self.D.max()),
            why=f"The proposals, its own among them, are {', '.join(map(place, places.round(9)))}. "
            f"Their mean is {place(answer.round(9))}.",
        )

    def ending(self) -> str:
        return "The stress has all but stopped falling, so the run ends."
