"""The self-organising map: its net over the data, or its centres as images, beside the grid."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.geometry import within_sum_of_squares
from reference_impl.algorithms.neural import som
from reference_impl.algorithms.neural.maps import grid_places, neighborhood, share_in_order
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.neural import map_turns
from reference_impl.views.neural.tiles import (
    are_images,
    draw_tiles,
    fit_grid,
    fit_tiles,
    frame_tile,
    shades_of,
)
from reference_impl.views.places import locate, shown_rows
from reference_impl.views.plane import WAS
from reference_impl.views.style import ALERT, INK, MUTED, TINTS, Look, add_key, color
from reference_impl.views.turns import Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import change, count, listed, num, place

MOST_NUMBERED = 6  # so few units are drawn as k-means' centres are
WATCHED: Look = {"marker": "s", "ms": 9, "mfc": "none", "mec": ALERT, "mew": 2, "ls": ""}
EXAMPLE = color(2)


class MapView(View):
    methods = (som,)
    shows = "The map's centres, beside the neighbourhood of one unit on the grid"
    height = 4.2

    @cached_property
    def shape(self) -> tuple[int, int]:
        return self.run.arguments["shape"]

    @cached_property
    def grid(self) -> Array:
        return grid_places(self.shape)

    @cached_property
    def watched(self) -> int:
        """The unit whose neighbourhood is shown: one in the middle."""
        rows, columns = self.shape
        return (rows - 1) // 2 * columns + (columns - 1) // 2

    @cached_property
    def has_images(self) -> bool:
        return are_images(self.run.X)

    @cached_property
    def shades(self) -> tuple[float, float]:
        return shades_of(self.run.X)

    @property
    def is_small(self) -> bool:
        return len(self.grid) <= MOST_NUMBERED and not self.has_images

    def weights(self, step: RecordedStep) -> Array:
        """h in this step's update or, at the start, in the first."""
        return neighborhood(self.grid, step.get("sigma") or self.run[1].sigma)

    def example(self, number: int) -> int | None:
        """The image whose winner a step points out: a clear case, if there is one."""
        if number not in self.run.kept or not (before := self.previous(self.run[number])):
            return None
        clear = map_turns.clear_example(self.run.X, self.grid, self.run[number], before)
        return number % len(self.run.X) if clear is None else clear

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return (Panel(1), Panel(0.17), Panel(0.85)) if self.has_images else (Panel(1.4), Panel(1))

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, side = axes[0], axes[-1]
        key: dict[str, dict] = {}
        if self.has_images:
            fit_grid(ax, *self.shape)
            fit_tiles(axes[1], 3, 1)
            key["the example's winner"] = {**WATCHED, "mec": EXAMPLE}
        else:
            self.plane.setup(ax, self.run[0].centers)
            key["centres that are neighbours on the grid"] = {"ls": "-", "marker": "o", "ms": 4}
        if self.is_small:
            key["where a centre was"] = WAS
        elif not (self.has_images and min(self.shape) == 1):
            key[f"unit {self.watched}"] = WATCHED
        if min(self.shape) == 1:
            side.set(xlim=(-0.6, len(self.grid) - 0.4), ylim=(0, 1.08), ylabel="weight h")
            side.set_xlabel("unit, along the chain")
            side.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        else:
            fit_grid(side, *self.shape)
            key[f"points here pull hard on unit {self.watched}"] = {
                "marker": "s",
                "ms": 9,
                "color": "#7FB9DA",
            }
        add_key(ax, key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        if self.has_images:
            self._tiles(axes[0], axes[1], step)
        else:
            self._net(axes[0], step)
        if step.phase == "start":
            axes[0].set_title("Start: a centre for each unit")
        else:
            axes[0].set_title(f"Epoch {step.number}: σ = {num(step.sigma, 2)}")
        h = self.weights(step)[self.watched]
        if min(self.shape) == 1:
            self._bars(axes[-1], h)
        else:
            self._grid(axes[-1], h, step)

    def _tiles(self, ax: Axes, side: Axes, step: RecordedStep) -> None:
        X = self.run.X
        draw_tiles(ax, step.centers, self.shape, self.shades)
        locate(ax, *self._on_winners(step))
        tiles = np.full((3, X.shape[1]), np.nan)
        for slot, title, number in (0, "example", step.number), (2, "next", step.number + 1):
            if (row := self.example(number)) is None:
                continue
            tiles[slot] = X[row]
            side.text(0, slot - 0.58, title, ha="center", va="bottom")
            if slot == 0:
                frame_tile(side, np.zeros(2), color=EXAMPLE)
                frame_tile(ax, self.grid[step.labels[row]], color=EXAMPLE)
        draw_tiles(side, tiles, (3, 1), self.shades)

    def _on_winners(self, step: RecordedStep) -> tuple[Array, Array]:
        """A place inside its winner's square for each drawn row, and those rows."""
        rows = shown_rows(len(step.labels))
        scatter = np.random.default_rng(0).uniform(-0.33, 0.33, (len(rows), 2))
        return self.grid[step.labels[rows], ::-1] + scatter, rows

    def _net(self, ax: Axes, step: RecordedStep) -> None:
        plane, xy = self.plane, self.plane.project(step.centers)
        net = xy.reshape(*self.shape, 2)
        look: Look = {"colors": INK, "lw": 2 if self.is_small else 1, "zorder": 4}
        for name, lines in ("net rows", net), ("net columns", net.swapaxes(0, 1)):
            ends = lines[:, :-1].reshape(-1, 2), lines[:, 1:].reshape(-1, 2)
            plane.segments(ax, *ends, gid=name, **look)
        plane.name_points(ax)
        if not self.is_small:
            plane.points(ax, color=color(4), alpha=0.7)
            ax.plot(*xy.T, "o", color=INK, ms=3.5, zorder=5, gid="centres")
            ax.plot(*xy[self.watched], **WATCHED, zorder=6, gid="watched centre")
            return
        plane.points(ax, step.labels)
        rows, spokes = plane.shown, f"spokes {hash(tuple(step.labels))}"
        plane.segments(ax, plane.xy[rows], xy[step.labels[rows]], colors=MUTED, lw=0.6, gid=spokes)
        if before := self.previous(step):
            plane.moves(ax, before.centers, step.centers)
        plane.centers(ax, step.centers)

    def _bars(self, ax: Axes, h: Array) -> None:
        ax.set_title(f"Whose points pull on unit {self.watched}")
        colors = [color(c if self.is_small else 0) for c in range(len(h))]
        ax.vlines(np.arange(len(h)), 0, h, colors=colors, lw=min(130 / len(h), 30), gid="weights")
        for c in range(len(h) if self.is_small else 0):
            ax.text(c, h[c] + 0.015, f"{h[c]:.2f}", ha="center", gid=f"weight {c}")

    def _grid(self, ax: Axes, h: Array, step: RecordedStep) -> None:
        ax.set_title("Each point, on the unit that wins it")
        rows, columns = self.shape
        extent = (-0.5, columns - 0.5, rows - 0.5, -0.5)
        ax.imshow(h.reshape(self.shape), vmin=0, vmax=2.2, extent=extent, gid=TINTS)
        frame_tile(ax, self.grid[self.watched], color=ALERT)
        xy, shown = self._on_winners(step)
        locate(ax, xy, shown)
        ax.plot(*xy.T, "o", color=INK, ms=1.8 if len(xy) > 200 else 3.5, mew=0, zorder=3)

    def details(self, step: RecordedStep) -> Details:
        distances = np.linalg.norm(self.run.X - step.centers[step.labels], axis=1)
        details: Details = {"won by unit": step.labels, "distance to its centre": distances}
        if min(self.shape) > 1:
            details["grid row"], details["grid column"] = self.grid[step.labels].T
        if before := self.previous(step):
            pulls = self.weights(step)[self.watched, before.labels]
            details[f"weight in unit {self.watched}'s last move"] = pulls.round(3)
        return details

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        X = self.run.X
        if self.has_images:
            row = map_turns.clear_example(X, self.grid, step, before)
            is_legible = before.get("sigma", math.inf) <= 1 and min(self.shape) > 3
            if row is None or not is_legible:
                return None
            return map_turns.find_the_winner(X, self.grid, step, row)
        if not (self.is_small and self.plane.is_exact):
            return None
        if len(switched := self.plane.drawn(before.labels != step.labels)):
            return map_turns.choose_the_winner(self.plane, X, step, int(switched[0]))
        return map_turns.place_a_unit(self.plane, self.weights(step), step, before)

    def caption(self, step: RecordedStep) -> str:
        before, sizes = self.previous(step), np.bincount(step.labels, minlength=len(self.grid))
        if before is None:
            is_random = self.run.arguments.get("init", "given") is None
            held = f", which makes groups of {listed(sizes)}" if self.is_small else ""
            return (
                f"Each unit's centre starts {'on a random point' if is_random else 'where given'}, "
                f"and the nearest centre wins each point{held}. J = {num(self._cost(step), 4)}."
                f"{self._order(step)}"
            )
        h = math.exp(-1 / (2 * step.sigma**2))
        weight = f"{h:.2f} times as much as" if h >= 0.005 else "almost nothing beside"
        if h > 0.8:
            effect = "Neighbours average nearly the same points, so they land close together."
        elif h > 0.05:
            effect = "Each centre is drawn to its own points, and held back by its neighbours'."
        else:
            effect = "This is very nearly the update of k-means."
        if self.is_small and self.plane.is_exact:
            effect += f" Centre {self.watched} goes to {place(step.centers[self.watched])}."
        switched = int((before.labels != step.labels).sum())
        switches = (
            count(switched, "point changes", "points change") if switched else "no point changes"
        )
        return (
            f"With σ = {num(step.sigma, 2)}, a point in the next unit counts {weight} a unit's "
            f"own. {effect} Then {switches} unit, and "
            f"J {change(self._cost(before), self._cost(step))}.{self._order(step)}"
        )

    def _cost(self, step: RecordedStep) -> float:
        """J, which a learner's own map need not yield."""
        return within_sum_of_squares(self.run.X, step.labels, step.centers)

    def _order(self, step: RecordedStep) -> str:
        if len(self.grid) <= MOST_NUMBERED:
            return ""
        share = share_in_order(self.run.X, step.centers, self.shape)
        return f" For {share:.0%} of the points, the two nearest units touch on the grid."

    def ending(self) -> str:
        return "That was the last of the planned epochs, so the run ends."
