"""Davies-Bouldin: each cluster's spread as a circle, and the gap to its worst rival."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.evaluation import davies_bouldin
from reference_impl.trace.run import RecordedStep
from reference_impl.views.evaluation.turns import choose_the_rival
from reference_impl.views.labels import Room
from reference_impl.views.style import ALERT, INK, MUTED, add_key, color
from reference_impl.views.turns import Turn
from reference_impl.views.view import View
from reference_impl.views.words import listed, num

MEAN: dict[str, Any] = {"marker": "+", "ls": "", "color": INK, "ms": 8, "mew": 1.8}


class DaviesBouldinView(View):
    methods = (davies_bouldin,)
    shows = "The clusters' means and spreads, beside each cluster's ratio to its worst rival"
    height = 4.4

    @property
    def tallest(self) -> float:
        """The height of the longest bar. An infinite one is cut off here."""
        finite = self.run.ratios[np.isfinite(self.run.ratios)]
        return (finite.max(initial=0) or 1) * (1 if len(finite) == len(self.run.ratios) else 1.3)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        axes[1].set(xlim=(-0.6, len(step.ratios) - 0.4), ylim=(0, 1.15 * self.tallest))
        axes[1].set(xlabel="cluster", ylabel="sum of spreads / gap", title="Each worst ratio")
        axes[1].xaxis.set_major_locator(MaxNLocator(integer=True))
        key = {"mean": MEAN, "spread S": {"ls": "-", "lw": 1.3}}
        add_key(axes[0], key | {"gap to the worst rival": {"ls": "-", "lw": 2.5, "color": ALERT}})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        pair = [step.cluster, step.rival] if step.phase == "rival" else []
        plane.points(ax, step.labels, alpha=0.6, ms=0.8 * plane.size)
        plane.name_points(ax)
        for c, (center, spread) in enumerate(zip(step.centers, step.spreads, strict=True)):
            edge = MUTED if pair and c not in pair else INK
            plane.circle(ax, center, spread, edgecolor=edge, gid=f"spread {c}")
        self._means(ax, step)
        self._bars(axes[1], step)
        if pair:
            ax.plot(*plane.project(step.centers[pair]).T, color=ALERT, lw=2.5, zorder=5)
            ax.set_title(f"Cluster {step.cluster}'s worst rival is cluster {step.rival}")
            own, other = map(num, step.spreads[pair])
            axes[1].set_title(f"({own} + {other}) / {num(step.gap)}")
        elif step.phase == "spread":
            ax.set_title("Each cluster becomes a mean and a spread")
        else:
            ax.set_title("Every cluster has met its worst rival")
            axes[1].axhline(min(step.score, self.tallest), color=ALERT, ls="--", zorder=0.5)
            axes[1].set_title(f"Davies-Bouldin index: {num(step.score)}")

    def _means(self, ax: Axes, step: RecordedStep) -> None:
        """Small marks. A number stands outside its circle if it would hide the spread."""
        places = self.plane.project(step.centers)
        ax.plot(*places.T, **MEAN, zorder=6)
        room = Room(ax)
        for c, ((x, y), spread) in enumerate(zip(places[:40], step.spreads, strict=False)):
            aside = spread if spread < 0.06 * self.plane.span else 0
            room.write(str(c), (x - aside, y), 6, towards=(-1, 0), size=10, weight="bold")

    def _bars(self, ax: Axes, step: RecordedStep) -> None:
        for c in np.flatnonzero(~np.isnan(step.ratios)).tolist():
            height = min(step.ratios[c], self.tallest)
            is_new = step.phase == "rival" and c == step.cluster
            ax.bar(c, height, 0.7, color=color(c), ec=INK, lw=2 * is_new)
            if is_new or len(step.ratios) <= 8:
                box = {"fc": "white", "ec": "none", "pad": 0.5}
                y = height + 0.025 * self.tallest
                ax.text(c, y, num(step.ratios[c], 2), ha="center", size=9, bbox=box)

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        return choose_the_rival(self, step)

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "spread":
            return (
                "A cluster's spread S is the mean distance from its points to its mean. Here the "
                f"spreads are {listed(map(num, step.spreads))}: the radii of the circles."
            )
        if step.phase == "average":
            worst = step.ratios.argmax()
            return (
                f"The index is the mean of the {len(step.ratios)} ratios, {num(step.score)}, and "
                f"lower is better. Cluster {worst} is among the least distinct, at "
                f"{num(step.ratios[worst], 2)}; at 1, two circles would just touch."
            )
        c, e = step.cluster, step.rival
        if np.isinf(step.ratios[c]):
            return f"Clusters {c} and {e} have the same mean. With no gap, the ratio is infinite."
        return (
            f"Clusters {c} and {e} have spreads {num(step.spreads[c])} and {num(step.spreads[e])}, "
            f"and their means are {num(step.gap)} apart. The sum over the gap is "
            f"{num(step.ratios[c], 2)}, and no other cluster gives {c} a higher ratio."
        )

    def ending(self) -> str:
        return "No cluster is left, so the run ends."
