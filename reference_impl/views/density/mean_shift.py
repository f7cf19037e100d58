"""Mean shift: climbers on the landscape, beside the heights that they have reached."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.density.mode_seeking import mean_shift
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.density.hills import POINT, SKYLINE, draw_contours, draw_skyline, heights
from reference_impl.views.density.marks import THRESHOLD
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.labels import draw_badges
from reference_impl.views.places import locate
from reference_impl.views.style import ALERT, INK, MUTED, add_key, color, log_scale, marker
from reference_impl.views.turns import Place, Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import change, count, listed, num, place, sentence

MOST_NUMBERED = 5  # peaks that get a numbered disc
MOST_CURVES = 60  # climbers whose heights are drawn
CLIMBER: dict[str, Any] = {"marker": "^", "ls": "", "color": INK, "mec": "white", "mew": 0.4}
FOLLOWED: dict[str, Any] = {**CLIMBER, "color": ALERT, "ms": 10}
PEAK: dict[str, Any] = {"marker": "+", "ls": "", "color": INK, "ms": 7, "mew": 1.3}


class MeanShiftView(View):
    methods = (mean_shift,)
    shows = "Climbers on the landscape of density, beside the height of each after every round"
    height = 4.2

    @property
    def h(self) -> float:
        return self.run.arguments["bandwidth"]

    @property
    def kernel(self) -> str:
        return self.run.arguments.get("kernel", "gaussian")

    @property
    def is_from_the_side(self) -> bool:
        return self.plane.is_exact and self.plane.d == 1

    @cached_property
    def followed(self) -> int:
        """The climber that ends farthest from its start."""
        journeys = np.linalg.norm(self.run.places - self.run.X, axis=1)[self.plane.shown]
        return int(self.plane.shown[journeys.argmax()])

    @cached_property
    def rounds(self) -> list[int]:
        """The steps that were kept, but for the merge. A step's number is its round."""
        return [n for n in self.run.kept if self.run.phases[n] != "merge"]

    @cached_property
    def curves(self) -> Array:
        """A row for each round: the heights of a sample of climbers, and last the followed one."""
        shown = self.plane.shown
        rows = [*shown[:: 1 + (len(shown) - 1) // MOST_CURVES], self.followed]
        return np.array([self.f(self.run[n].places[rows]) for n in self.rounds])

    def f(self, places: Array) -> Array:
        return heights(self.run.X, np.atleast_2d(places), self.h, self.kernel)

    def on_page(self, places: Array) -> Array:
        """From the side, a climber stands on the skyline."""
        if self.is_from_the_side:
            return np.column_stack([np.ravel(places), self.f(places)])
        return self.plane.project(places)

    def scene(self, step: RecordedStep) -> Hashable:
        return step.phase == "merge"

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(2), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, X = axes[0], self.plane, self.run.X
        key: dict[str, dict[str, Any]] = {}
        if self.is_from_the_side:
            draw_skyline(ax, plane, X, self.h, self.kernel, 0.2 * plane.span or self.h)
            locate(ax, plane.xy[plane.shown] * [1, 0], plane.shown)
            key["the landscape"] = SKYLINE
        else:
            if plane.is_exact and draw_contours(ax, X, self.h, self.kernel):
                key["each band: twice as high"] = {"marker": "s", "ms": 10, "color": "#A6CEE4"}
            plane.setup(ax)
        if step.phase == "merge":
            key["a point, marked by its peak"] = {"marker": "o", "color": color(0)}
            key |= {"a lower peak": PEAK} if len(step.centers) > MOST_NUMBERED else {}
        else:
            key |= {"a point": POINT, "a climber": CLIMBER}
            key |= {"within h of the marked climber": THRESHOLD} if plane.is_exact else {}
        add_key(ax, key)
        last = max(self.rounds[-1], 1)
        axes[1].set(xlabel="round", ylabel="height f", xlim=(-0.03 * last, 1.04 * last))
        low, high = self.curves.min(), self.curves.max()
        if high > 10 * low:
            log_scale(axes[1], "y")
            axes[1].set_ylim(low / 1.3, high * 1.3)
        else:
            axes[1].set_ylim(0, 1.08 * high)
        axes[1].xaxis.set_major_locator(MaxNLocator(4, integer=True))
        some = len(self.run.X) > MOST_CURVES
        axes[1].set_title("Heights of some climbers" if some else "Each climber's height")

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        rounds = [n for n in self.rounds if n <= step.number]
        curves = self.curves[: len(rounds)]
        lines = [np.column_stack([rounds, curve]) for curve in curves.T[:-1]]
        axes[1].add_collection(LineCollection(lines, colors=MUTED, lw=0.7), autolim=False)
        axes[1].plot(rounds, curves[:, -1], color=ALERT, lw=1.8)
        now = np.full(curves.shape[1], rounds[-1])
        axes[1].plot(now, curves[-1], **CLIMBER, ms=5, gid="heights")
        axes[1].plot(now[-1], curves[-1, -1], **FOLLOWED, gid="followed height")
        if not self.is_from_the_side:
            self._trails(axes[0], rounds)
        if step.phase == "merge":
            self._peaks(axes[0], step)
        else:
            self._climbers(axes[0], step)

    def _trails(self, ax: Axes, rounds: list[int]) -> None:
        """Through the first rounds, where the moves are long, and a sample of the later ones."""
        some = [*rounds[:8], *rounds[8 :: 1 + len(rounds) // 20], rounds[-1]]
        paths = np.stack([self.on_page(self.run[n].places[self.plane.shown]) for n in some], axis=1)
        ax.add_collection(LineCollection(list(paths), colors=MUTED, lw=0.6), autolim=False)

    def _climbers(self, ax: Axes, step: RecordedStep) -> None:
        plane, y = self.plane, step.places[self.followed]
        if self.is_from_the_side:
            level = self.f(y).repeat(2)
            ax.plot([y[0] - self.h, y[0] + self.h], level, **THRESHOLD, gid="h", scalex=False)
        else:
            plane.points(ax, ms=0.7 * plane.size)
            if plane.is_exact:
                plane.circle(ax, y, self.h, edgecolor=ALERT, ls="--", gid="h")
        xy = self.on_page(step.places[plane.shown])
        ax.plot(*xy.T, **CLIMBER, ms=plane.size + 1, zorder=4, gid="climbers")
        ax.plot(*self.on_page(y).T, **FOLLOWED, zorder=5, gid="followed")
        ax.set_title(f"Round {step.number}" if step.number else "A climber starts on every point")

    def _peaks(self, ax: Axes, step: RecordedStep) -> None:
        plane, order = self.plane, np.argsort(-self.f(step.centers), kind="stable")
        if self.is_from_the_side:
            for c in np.unique(step.labels[plane.shown]):
                x = plane.xy[plane.drawn(step.labels == c), 0]
                ax.plot(x, 0 * x, ls="", marker=marker(c), color=color(c), ms=plane.size)
        else:
            plane.points(ax, step.labels)
        xy, high = self.on_page(step.centers), order[:MOST_NUMBERED]
        ax.plot(*xy[order[MOST_NUMBERED:]].T, **PEAK, zorder=5)
        draw_badges(ax, xy[high], high.tolist(), points=plane.xy[plane.shown])
        ax.set_title(f"{count(len(xy), 'peak')} at h = {num(self.h)}")

    def details(self, step: RecordedStep) -> Details:
        peak = {"peak": cluster_names(step.labels)} if step.phase == "merge" else {}
        return peak | {
            "height here": self._starting_heights,
            "height of its climber": self.f(step.places),
            "distance to its climber": np.linalg.norm(step.places - self.run.X, axis=1),
        }

    @cached_property
    def _starting_heights(self) -> Array:
        return self.f(self.run.X)

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        """Drag the followed climber, if its move is large enough to judge by eye."""
        old, new = before.places[self.followed], step.places[self.followed]
        move, span = float(np.linalg.norm(new - old)), self.plane.span
        if step.phase != "shift" or not self.plane.is_exact or move <= 0.05 * span:
            return None
        return Place(
            question="Drag the marked climber to where one move will take it.",
            start=self.on_page(old),
            answer=self.on_page(new),
            within=max(move / 2.5, 0.03 * span),
            along_x=self.is_from_the_side,
            why=f"Weighed from {place(old)}, the points have their mean at {place(new)}.",
        )

    def caption(self, step: RecordedStep) -> str:
        y, who = step.places[self.followed], f"the climber from {self.plane.name(self.followed)}"
        if step.phase == "merge":
            f, sizes = self.f(step.centers), np.bincount(step.labels)
            order = np.argsort(-f, kind="stable")[:3]
            told = [f"peak {c} ({num(f[c])} high) has {sizes[c]:,}" for c in order]
            return (
                f"Climbers that ended within h = {num(self.h)} of a peak share it, which leaves "
                f"{count(len(f), 'peak')}. Of the points, {listed(told)}."
            )
        if (before := self.previous(step)) is None:
            return (
                f"Each point carries a hill of width h = {num(self.h)}, and the hills add up to "
                f"the landscape. We follow {who}, which starts at a height of {num(self.f(y)[0])}."
            )
        moves, old = (
            np.linalg.norm(step.places - before.places, axis=1),
            before.places[self.followed],
        )
        return (
            "Each climber moves to the weighted mean of the points round it, and the longest move "
            f"is {num(moves.max())}. {sentence(who)} moves {num(moves[self.followed])}, and its "
            f"height {change(self.f(old)[0], self.f(y)[0], 3)}."
        )

    def ending(self) -> str:
        return "The climbers have all but stopped, so the run ends."
