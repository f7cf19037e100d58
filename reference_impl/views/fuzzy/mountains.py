"""The mountain method: the potential as a heat map, beside the heights of the peaks."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.fuzzy import mountain
from reference_impl.algorithms.fuzzy.mountains import (
    HOPELESS,
    POWERS,
    SURE,
    WIDER,
    hills,
    potential_at,
)
from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.fuzzy.maps import ACROSS, UP, paint, places_on
from reference_impl.views.fuzzy.turns import place_the_next_peak
from reference_impl.views.labels import HALO
from reference_impl.views.plane import RING
from reference_impl.views.style import ALERT, HEAT, INK, MUTED, TALL, Look, add_key, color
from reference_impl.views.turns import Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import count, listed, num

CONTOURS = (0.05, 0.15, 0.3, 0.5, 0.75)  # shares of the first peak


class MountainView(View):
    methods = (mountain,)
    shows = "The mountains as a heat map, beside the height of each peak taken from them"
    height = TALL

    @property
    def on_points(self) -> bool:
        return self.run.arguments["candidates"] == "points"

    @property
    def first(self) -> float:
        return self.run.heights[0]

    @cached_property
    def _raised(self) -> dict[tuple, Array]:
        """The potential before any flattening, over each extent that a panel has had."""
        return {}

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.8), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0], self.run.centers)
        heat = ScalarMappable(Normalize(0, self.first), HEAT)
        axes[0].figure.colorbar(heat, ax=axes[0], label="potential M", pad=0.02)
        side, k = axes[1], len(self.run.centers)
        side.set(xlim=(-0.6, 1.05 * k + 0.6), ylim=(0, 1.08), title="The peaks", xlabel="centre")
        side.set_ylabel("height, as a share of the first")
        side.xaxis.set_major_locator(MaxNLocator(integer=True))
        rules = {"accept above this": (SURE, "--"), "stop below this": (HOPELESS, ":")}
        if not self.on_points:
            rules = {"stop below this": (SURE, "--")}
        looks: dict[str, Look] = {
            name: {"color": ALERT, "ls": ls, "lw": 1.4} for name, (_, ls) in rules.items()
        }
        for name, (share, _) in rules.items():
            side.axhline(share, **looks[name], zorder=3)
        add_key(axes[0], {"highest candidate": {**RING, "mec": ALERT, "ms": 11}, **looks})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        if plane.is_exact:
            self._relief(ax, self._heights_over(ax, step) / self.first)
            plane.points(ax, step.get("labels"), **self._dots(step))
        elif step.phase == "label":
            plane.points(ax, step.labels)
        else:
            heights = self._flattened(self.run.X, self._at_points, step)
            plane.shaded(ax, colormaps[HEAT](heights / self.first)[:, :3])
        plane.name_points(ax)
        if step.phase in ("peak", "skip"):
            ax.plot(*plane.project(step.sites[step.top]).T, **{**RING, "ms": 24, "mec": ALERT})
        if "centers" in step.fields:
            plane.centers(ax, step.centers)
        self._bars(axes[1], step)
        titles = {
            "raise": "Raise: a hill on every point",
            "peak": "Peak: the highest candidate becomes a centre",
            "flatten": "Flatten: its mountain is taken away",
            "skip": "Skip: too low, so near to a centre",
            "label": "Label: each point joins its nearest centre",
        }
        ax.set_title(titles[step.phase])

    def _relief(self, ax: Axes, shares: Array) -> None:
        """The potential in colour and, on two columns, as a map's contour lines."""
        paint(ax, colormaps[HEAT](shares)[:, :3])
        levels = [level for level in CONTOURS if shares.min() < level < shares.max()]
        if self.plane.d == 2 and levels:
            x, y = places_on(ax, 2).T.reshape(2, UP, ACROSS)
            ax.contour(x, y, shares.reshape(UP, ACROSS), levels, colors=color(0), linewidths=0.6)

    def _dots(self, step: RecordedStep) -> dict:
        small = {"color": INK, "ms": 0.45 * self.plane.size}
        return {} if step.phase == "label" else small

    def _potential(self, places: Array) -> Array:
        return potential_at(places, self.run.X, self.run.alpha, self._power)

    @property
    def _power(self) -> int:
        return POWERS[self.run.arguments["candidates"]]

    @property
    def _half_width(self) -> float:
        return (np.log(2) / self.run.alpha) ** (1 / self._power)

    @cached_property
    def _at_points(self) -> Array:
        return self.run[0].potential if self.on_points else self._potential(self.run.X)

    def _heights_over(self, ax: Axes, step: RecordedStep) -> Array:
        places, extent = places_on(ax, self.plane.d), (ax.get_xlim(), ax.get_ylim())
        if extent not in self._raised:
            self._raised[extent] = self._potential(places)
        return self._flattened(places, self._raised[extent], step)

    def _flattened(self, places: Array, raised: Array, step: RecordedStep) -> Array:
        done = self.run.phases[: step.number + 1].count("flatten")
        steepness = self.run.alpha / WIDER**self._power
        removed = hills(places, self.run.centers[:done], steepness, self._power)
        return np.maximum(raised - removed @ self.run.heights[:done], 0)

    def _bars(self, ax: Axes, step: RecordedStep) -> None:
        shares = step.get("heights", np.empty(0)) / self.first
        width = min(26, 130 / (len(self.run.centers) + 1))
        colors = [color(c) for c in range(len(shares))]
        ax.vlines(np.arange(len(shares)), 0, shares, colors=colors, lw=width)
        if step.phase != "peak":
            left = max(step.potential.max() / self.first, 0)
            ax.vlines(len(shares), 0, left, colors=MUTED, lw=width, alpha=0.5)
            look: dict = {"textcoords": "offset points", "ha": "center", "path_effects": HALO}
            look["rotation"] = 0 if width > 20 else 90  # upright, it clears the bar before
            ax.annotate("next", (len(shares), left), (0, 3), **look, zorder=4)

    def caption(self, step: RecordedStep) -> str:
        highest = max(step.potential.max(), 0)
        if step.phase == "raise":
            kind = "points" if self.on_points else "grid nodes"
            return (
                f"Each point adds a hill of height 1, which falls to a half at a distance of "
                f"{num(self._half_width, 2)}. Among the {len(step.sites):,} {kind}, the "
                f"highest potential is {num(highest)}: roughly that many points are close to it."
            )
        c = len(step.centers) - 1
        if step.phase == "peak":
            share = step.heights[c] / self.first
            why = f"That is {share:.1%} of the first peak, " + (
                "and half is enough." if share >= SURE else "under half, but far from every centre."
            )
            height = f"The highest candidate, at {num(step.heights[c])}, becomes centre {c}."
            return f"{height} {why if c else 'Later peaks are measured against it.'}"
        if step.phase == "flatten":
            return (
                f"A wider hill of height {num(step.heights[c])} is subtracted at centre {c}, so "
                f"that its neighbours cannot be chosen too. The highest potential left is "
                f"{num(highest)}, {highest / self.first:.0%} of the first peak."
            )
        if step.phase == "skip":
            gap = np.sqrt(squared_distances(step.sites[[step.top]], step.centers).min())
            return (
                f"The highest candidate, {self.plane.name(step.top)}, is under half the first "
                f"peak and only {num(gap)} from a centre. It is taken for that mountain's "
                "shoulder, and its potential is set to 0."
            )
        if c == 0:
            return "The method found 1 centre, and every point joins it."
        return (
            f"The method found {count(c + 1, 'centre')}. Each point joins the nearest, which makes "
            f"clusters of {listed(np.bincount(step.labels))}."
        )

    def details(self, step: RecordedStep) -> Details:
        left = self._flattened(self.run.X, self._at_points, step)
        if self.on_points:
            left = np.maximum(step.potential, 0)
        return super().details(step) | {"first potential": self._at_points, "potential left": left}

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase == "flatten" and self.plane.is_exact:
            return place_the_next_peak(self, step, before, self._half_width)
        return None

    def ending(self) -> str:
        share = HOPELESS if self.on_points else SURE
        return f"Nothing left reaches {share:.0%} of the first peak, so the run ends."
