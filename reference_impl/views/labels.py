"""Numbered discs and short labels that keep out of each other's way. Lengths are in points."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from reference_impl.inputs import Array
from reference_impl.views.style import INK, color

DISC, SMALL_DISC = 16.5, 11.5  # widths
MOST_LARGE, MOST_NUMBERED = 12, 40
FEWEST_HIDDEN = 5  # a centre that starts on a point or two may cover them
HALO = [withStroke(linewidth=2.5, foreground="white")]  # keeps text legible over a line
TEXT: dict[str, Any] = {
    "ha": "center",
    "va": "center",
    "size": 9,
    "zorder": 8,
    "path_effects": HALO,
}
ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225])  # in order of preference
SIDES = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


class Room:
    """The space on a panel, which labels take up one by one."""

    def __init__(self, ax: Axes) -> None:
        self.ax, self.size = ax, np.array(ax.bbox.size) * 72 / ax.figure.dpi
        self.to_shares = ax.transScale + ax.transLimits
        self.taken = np.empty((0, 2, 2))  # each box's middle, and half its width and height
        if ax.get_aspect() == 1:  # one side is yet to be shrunk, to keep the picture to scale
            spans = np.abs(ax.viewLim.size)
            self.size = spans * (self.size / spans).min()

    def places(self, xy: Any) -> Array:
        """Where places in the data lie, measured from the panel's corner."""
        return self.to_shares.transform(np.reshape(xy, (-1, 2))) * self.size

    def in_data(self, place: Array) -> Array:
        return self.to_shares.inverted().transform(place / self.size)

    def take(self, places: Array, half: Any) -> None:
        """Keep later labels off a box around each place."""
        boxes = np.stack(np.broadcast_arrays(np.reshape(places, (-1, 2)), half), axis=1)
        self.taken = np.concatenate([self.taken, boxes])

    def claim(self, place: Array, half: Any, offsets: Array) -> Array | None:
        """Take the first offset from a place at which a box is free, and is inside the panel."""
        middles = place + offsets
        inside = ((middles >= half) & (middles <= self.size - half)).all(axis=1)
        clash = np.abs(middles[:, None] - self.taken[:, 0]) < self.taken[:, 1] + half
        free = np.flatnonzero(inside & ~clash.all(axis=2).any(axis=1))
        if not len(free):
            return None
        self.take(middles[free[0]], half)
        return offsets[free[0]]

    def write(self, text: str, xy: Any, gap: float = 7, towards: Any = (0, 0), **look: Any) -> None:
        """Write on a free side of a place, or on it if `gap` is 0. With no room, write nothing."""
        look = {**TEXT, **look}
        lines = text.split("\n")
        half = np.array([0.62 * max(map(len, lines)), 1.1 * len(lines)]) * look["size"] / 2
        sides = sides_facing(towards)
        offsets = sides * (gap or half) + sides.round() * half
        offset = self.claim(
            self.places(xy)[0], half, offsets if gap else np.vstack([[0, 0], offsets])
        )
        if offset is not None:
            self.ax.annotate(text, xy, tuple(offset), textcoords="offset points", **look)


def room_among(ax: Axes, xy: Array, radius: float) -> Room:
    """The room that is left by marks of this radius."""
    room = Room(ax)
    room.take(room.places(xy), radius)
    return room


def name_rows(ax: Axes, plane: Any, rows: Iterable[int], **look: Any) -> None:
    """Name these rows of a `Plane` in turn, each where it covers no point and no other name."""
    room = room_among(ax, plane.xy[plane.shown], plane.size / 3)
    for row in dict.fromkeys(rows):
        room.write(plane.name(row), plane.xy[row], gid=f"name {row}", **look)


def sides_facing(direction: Any) -> Array:
    """The eight sides, those most nearly in a direction first."""
    return SIDES[np.argsort(-(SIDES @ direction).round(6), kind="stable")]


def draw_badges(
    ax: Axes,
    xy: Array,
    numbers: Sequence[int] | None = None,
    width: float = DISC,
    points: Array | None = None,
) -> Room:
    """A numbered disc on each centre. Where it would hide another centre, or a small cluster of
    `points`, the centre is a dot, tied to its disc by a line.

    It returns the room that is left.
    """
    shown = np.isfinite(xy).all(axis=1)
    xy, named = xy[shown], np.array(range(len(xy)) if numbers is None else numbers, int)[shown]
    width = width if len(xy) <= MOST_LARGE else SMALL_DISC
    room, rims = Room(ax), np.array([color(c) for c in named])
    discs = _disc_places(room, xy, width, xy[:0] if points is None else points)
    has_disc, aside = np.isfinite(discs).all(axis=1), (discs != xy).any(axis=1)
    if aside.any():
        ties = np.stack([xy, discs, np.full(xy.shape, np.nan)], axis=1)[aside]
        gid = f"dots {named[aside].tolist()}"
        ax.plot(*ties.reshape(-1, 2).T, color=INK, lw=0.8, zorder=5.9, gid=f"{gid} ties")
        ax.scatter(xy[aside, 0], xy[aside, 1], 30, rims[aside], edgecolors=INK, zorder=6, gid=gid)
    x, y = discs[has_disc].T
    gid = f"discs {named[has_disc].tolist()}"
    rim: dict[str, Any] = {"edgecolors": rims[has_disc], "lw": 0.15 * width, "snap": False}
    inks = [INK] * len(x)  # given one colour, Agg would snap these to pixels, but not their rims
    ax.scatter(x, y, s=width**2, c=inks, lw=1, snap=False, zorder=6, gid=gid)
    ax.scatter(x, y, s=(0.79 * width) ** 2, c="white", zorder=6.5, gid=gid, **rim)
    size = 2.4 + 0.4 * width if len(xy) <= MOST_LARGE else 6
    look: dict[str, Any] = {"weight": "bold", "size": size, "zorder": 7, "clip_on": True}
    for c, (x, y) in zip(named[has_disc], discs[has_disc], strict=True):
        ax.text(x, y, str(c), ha="center", va="center_baseline", gid=f"{gid} {c}", **look)
    return room


def _disc_places(room: Room, xy: Array, width: float, points: Array) -> Array:
    """On its centre if it hides nothing there, or else at the nearest free place, or else NaN."""
    if len(xy) > MOST_NUMBERED:
        return np.full(xy.shape, np.nan)
    discs, places = xy.astype(float), room.places(xy)
    near = np.linalg.norm(places[:, None] - places, axis=2) < 0.85 * width
    d = np.linalg.norm(places[:, None] - room.places(points), axis=2)
    hidden, around = (d < width / 2).sum(axis=1), (d < 1.25 * width).sum(axis=1)
    crowded = (near.sum(axis=1) > 1) | ((hidden >= FEWEST_HIDDEN) & (hidden > around / 2))
    room.take(places[~crowded], width / 2)
    room.take(places[crowded], 3)
    for c in np.flatnonzero(crowded):
        sides = sides_facing((places[c] - places[near[c]].mean(axis=0)).round())
        offsets = np.vstack([sides * width * reach for reach in (1.4, 2.1, 2.8)])
        offset = room.claim(places[c], width / 2, offsets)
        discs[c] = np.nan if offset is None else room.in_data(places[c] + offset)
    return discs
