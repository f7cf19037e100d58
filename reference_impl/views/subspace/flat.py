"""Two still pictures of a plane, seen from above: the tones in it, and one pick of a pursuit."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.inputs import Array
from reference_impl.views.labels import HALO
from reference_impl.views.picture import Picture, picture
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, Look, add_key, color
from reference_impl.views.words import num


def show_tones(multiples: Mapping[str, Any], sine: Array, cosine: Array, rate: float) -> Picture:
    """Named pairs (a, b) as points of a plane, beside their waves a × sine + b × cosine."""
    shows = "Mixtures of a sine and a cosine, as points of a plane and as waves"
    with picture(shows, 1, 2, height=3.6, width_ratios=[1, 1.5]) as shown:
        plane, waves = shown.axes
        time, lane = 1000 * np.arange(len(sine)) / rate, 2.6
        for c, (name, (a, b)) in enumerate(multiples.items()):
            _spoke(plane, name, np.array([a, b]), color(c))
            waves.axhline(-c * lane, color=FAINT, lw=1)
            waves.plot(time, a * sine + b * cosine - c * lane, color=color(c))
        plane.axhline(0, color=FAINT, lw=1, zorder=0)
        plane.axvline(0, color=FAINT, lw=1, zorder=0)
        plane.set(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3), aspect="equal", title="Points of a plane")
        plane.set(xlabel="multiple of the sine", ylabel="multiple of the cosine")
        waves.set_yticks(-lane * np.arange(len(multiples)), list(multiples))
        waves.set(xlabel="time (ms)", title="Their waves")
    return shown


def show_projection(points: Mapping[str, Any], target: str, helper: str) -> Picture:
    """Named points of length 1, the helper's multiple nearest the target, and the residual."""
    x, h = np.array(points[target]), np.array(points[helper])
    foot = (x @ h) * h
    fit: Look = {"ls": "-", "lw": 4, "color": color(2)}
    rest: Look = {"ls": "-", "lw": 2.5, "color": ALERT}
    with picture(f"{target}, and its nearest multiple of {helper}", width=5.5, height=4) as shown:
        (ax,) = shown.axes
        for name, point in points.items():
            _spoke(ax, name, np.array(point), INK if name in (target, helper) else MUTED)
        ax.plot(*np.transpose([0 * foot, foot]), **fit, solid_capstyle="butt")
        ax.plot(*np.transpose([foot, x]), **rest)
        back, across = -0.06 * h, 0.06 * (x - foot) / np.linalg.norm(x - foot)
        ax.plot(*(foot + np.array([back, back + across, across])).T, color=INK, lw=0.8)
        ax.margins(0.16)
        ax.set(aspect="equal", xlabel="x", ylabel="y", title="The floor, seen from above")
        add_key(ax, {f"{num(x @ h)} × {helper}": fit, "what is still missing": rest})
    return shown


def _spoke(ax: Axes, name: str, point: Array, tint: str) -> None:
    """A point, its line to the origin, and its name just beyond or above it."""
    ax.plot(*np.transpose([0 * point, point]), "-o", color=tint, lw=1, markevery=[1], zorder=3)
    look: Look = {"ha": "center", "va": "center", "weight": "bold", "path_effects": HALO}
    beyond = 12 * point / np.linalg.norm(point)
    if len(name) > 1:  # a word is too wide to stand beside its point
        beyond = np.array([0, 12])
    ax.annotate(name, tuple(point), tuple(beyond), textcoords="offset points", **look)
