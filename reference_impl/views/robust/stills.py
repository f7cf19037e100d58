"""Still pictures for lesson 10: several lines through one set of points, and the losses."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np

from reference_impl.algorithms.robust.losses import LOSSES, Loss
from reference_impl.trace import Trace
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import Framing
from reference_impl.views.robust.lines import LineView
from reference_impl.views.robust.m_estimators import CURVE_TITLES, three_curves
from reference_impl.views.robust.marks import CLASSICAL
from reference_impl.views.style import INK, WIDTH, Look, add_key, color

SQUARED = Loss("squared", lambda t, c: t**2 / 2, lambda t, c: np.ones_like(t), 1.0)


def line_looks(names: Any) -> dict[str, Look]:
    """The first name gets the classical look, and each other a colour and a dash of its own."""
    dashes = cycle(["-", "-.", (0, (1, 1))])
    robust = ({"ls": next(dashes), "lw": 2, "color": color(c)} for c in range(len(names) - 1))
    return dict(zip(names, [CLASSICAL, *robust], strict=True))


def show_lines(panels: Mapping[str, Mapping[str, Trace]], **framing: Any) -> Picture:
    """One scatter plot for each title, with the lines of its named fits, the classical one first.

    Each fit has one predictor. `axes=` and `limits=` are as for `play`.
    """
    looks = line_looks(dict.fromkeys(name for fits in panels.values() for name in fits))
    shows = f"{'; '.join(panels)}: lines fitted by {', '.join(looks)}"
    with picture(shows, 1, len(panels), width=min(WIDTH, 6.5 * len(panels)), height=3.5) as shown:
        for ax, (title, fits) in zip(shown.axes, panels.items(), strict=True):
            view = LineView(next(iter(fits.values())), Framing(**framing))
            view.plane.setup(ax)
            ax.set(aspect="auto", title=title, autoscale_on=False)
            view.plane.points(ax, color=INK, ms=4.5, zorder=5)
            for name, run in fits.items():
                view.line(ax, run, looks[name])
        add_key(shown.axes[0], looks)
    return shown


def show_losses() -> Picture:
    """The squared, Huber, Tukey and Cauchy losses, with their influence and weight curves."""
    losses, t = [SQUARED, *LOSSES.values()], np.linspace(-8, 8, 401)
    looks = line_looks([loss.name for loss in losses])
    with picture("Four losses, with their influence and weight curves", 1, 3, height=3.1) as shown:
        for loss in losses:
            for ax, curve in zip(shown.axes, three_curves(loss, t, loss.c), strict=True):
                ax.plot(t, curve, **looks[loss.name])
        limits = (0, 10), (-3, 3), (-0.03, 1.1)
        for ax, title, ylim in zip(shown.axes, CURVE_TITLES, limits, strict=True):
            ax.set(xlabel="t, in units of the scale", ylabel=title, ylim=ylim)
        add_key(shown.axes[0], looks)
    return shown
