"""Codes that the reader drags: what a decoder draws for them, and where DEC would pull them."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.neural.by_hand import STOPS, square_shares, walk_codes
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.neural.galleries import draw_placed
from reference_impl.views.neural.tiles import draw_tiles, fit_tiles, shades_of
from reference_impl.views.style import ALERT, INK, MUTED, add_key
from reference_impl.views.view import Panel, View
from reference_impl.views.words import listed, num, place

GRID = (2, STOPS // 2)
CODE_AXES = {"xlabel": "code number 1", "ylabel": "code number 2"}
ARROW_SCALE = 3


class WalkView(View):
    methods = (walk_codes,)
    shows = "Pictures at their codes, beside what the decoder draws along a line among them"

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        trained = self.run.arguments["trained"]
        draw_placed(axes[0], trained.codes, trained.X)
        self.plane.setup(axes[0], trained.codes)
        axes[0].set(**CODE_AXES)
        fit_tiles(axes[1], *GRID)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        codes, drawn = axes
        stops = [self.run[number] for number in range(step.number + 1)]
        codes.plot(*np.transpose([stop.code for stop in stops]), "o-", color=ALERT, ms=4, lw=1.5)
        self.plane.points(codes, color=ALERT, ms=13, mec="white", mew=1.5)
        codes.set_title("Real pictures, at their codes")
        shades = shades_of(self.run.arguments["trained"].X)
        draw_tiles(drawn, np.array([stop.rebuilt for stop in stops]), GRID, shades)
        for number, stop in enumerate(stops):
            row, column = divmod(number, GRID[1])
            drawn.text(column, row + 0.46, place(stop.code.round(1)), ha="center", va="top", size=9)
        drawn.set_title("What the decoder draws")

    def caption(self, step: RecordedStep) -> str:
        gap = np.linalg.norm(self.run.arguments["trained"].codes - step.code, axis=1).min()
        return (
            f"From the two numbers {place(step.code.round(1))} alone, the decoder draws all "
            f"{len(step.rebuilt)} pixels. The nearest code of a real picture is {gap:.2f} away."
        )

    def details(self, step: RecordedStep) -> Details:
        return {}

    def ending(self) -> str:
        return ""


class SharesView(View):
    methods = (square_shares,)
    shows = "A code among the centres, beside its shares and its targets"

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.3), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        centers = self.run.arguments["centers"]
        self.plane.setup(axes[0], centers)
        axes[0].set(**CODE_AXES)
        axes[1].set(xlim=(-0.6, len(centers) - 0.4), ylim=(0, 1.1), ylabel="part of the code")
        axes[1].set_xticks(range(len(centers)), [f"cluster {c}" for c in range(len(centers))])
        key: dict[str, dict] = {"the code": {"marker": "o", "ms": 9, "color": INK}}
        key["share u"] = {"marker": "s", "ms": 9, "color": MUTED}
        key["target p"] = {"marker": "s", "ms": 9, "color": ALERT}
        key["pull"] = {"ls": "-", "lw": 2, "color": ALERT}
        add_key(axes[0], key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.centers(axes[0], self.run.arguments["centers"])
        self.plane.points(axes[0], color=INK, zorder=8)
        bars = [(-0.2, step.shares[0], MUTED)]
        if step.phase == "square":
            bars.append((0.2, step.targets[0], ALERT))
            arrow = {"arrowstyle": "-|>", "color": ALERT, "lw": 2, "shrinkA": 0, "shrinkB": 0}
            for tail, pull in zip(self.plane.xy, ARROW_SCALE * step.pulls, strict=True):
                if np.linalg.norm(pull) > 0.1:
                    axes[0].annotate("", tail + pull, tail, arrowprops=arrow, zorder=7)
        for shift, heights, shade in bars:
            axes[1].bar(np.arange(len(heights)) + shift, heights, 0.38, color=shade)
            for c, height in enumerate(heights):
                axes[1].text(c + shift, height + 0.015, f"{height:.2f}", ha="center")

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "share":
            d = np.linalg.norm(self.run.arguments["centers"] - self.run.X[0], axis=1)
            return (
                f"The code's distances to the centres are {listed(map(num, d))}. So its "
                f"closenesses are {listed(map(num, 1 / (1 + d**2)))}, and its shares are "
                f"{listed(f'{u:.2f}' for u in step.shares[0])}."
            )
        gains = step.targets[0] - step.shares[0]
        told = f"Squared and rescaled, they are {listed(f'{p:.2f}' for p in step.targets[0])}."
        if gains.max() < 0.005:
            return f"{told} The shares all but equal these targets, so there is almost no pull."
        return (
            f"{told} Cluster {gains.argmax()}'s target is {gains.max():.2f} above its share, so "
            f"its centre pulls the code in. The arrow is {ARROW_SCALE} times the whole pull."
        )

    def details(self, step: RecordedStep) -> Details:
        return {f"share of cluster {c}": u for c, u in enumerate(step.shares.T)}

    def ending(self) -> str:
        return ""
