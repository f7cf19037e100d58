"""Still pictures for lessons 12 to 14: membership maps and images, weights and hills."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from numpy.typing import ArrayLike

from reference_impl.algorithms.fuzzy.mountains import WIDER, hills
from reference_impl.algorithms.geometry import squared_distances
from reference_impl.algorithms.robust.losses import HUBER, TUKEY
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.views.canvas import pixels, png
from reference_impl.views.charts import show_images
from reference_impl.views.fuzzy.alternation import AlternationView
from reference_impl.views.fuzzy.maps import contours, places_on
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import Framing
from reference_impl.views.style import ALERT, DPI, INK, MUTED, WIDTH, Look, add_key, color
from reference_impl.views.view import view_of

PLACE: Look = {"marker": "*", "ls": "", "ms": 11, "mfc": ALERT, "mec": "white", "mew": 0.6}


class Shaded(Picture):
    """A picture stored in full colour: a palette would cut its smooth shading into false bands."""

    def __init__(self, plain: Picture) -> None:
        super().__init__(plain.figure, plain.axes, plain.shows)

    def _png(self, agg: FigureCanvasAgg) -> bytes:
        agg.draw()
        return png(pixels(agg))


def show_maps(
    runs: Mapping[str, Trace],
    levels: Sequence[float] = (),
    stars: Mapping[str, ArrayLike] | None = None,
    **framing: Any,
) -> Picture:
    """Each run's last memberships as colours and its weights as opacity, over the whole plane.

    `levels` draws contours of the largest membership, and `stars` marks named places in every
    panel. `axes=`, `names=` and `limits=` are as for `play`.
    """
    views = []
    for title, run in runs.items():
        kind = view_of(getattr(run, "method", None))
        if kind is None or not issubclass(kind, AlternationView):
            raise ValueError(
                f"{title!r} has no map: give a run of fuzzy_cmeans or of its relatives"
            )
        views.append(kind(run, Framing(**framing)))
    shows = f"Membership maps: {'; '.join(runs)}"
    width = min(WIDTH, 5.6 * len(runs))
    with picture(shows, 1, len(runs), width=width, height=3.9 if len(runs) < 3 else 3.3) as shown:
        shown.figure.set_dpi(DPI)  # full colour is costly to store
        circles = {name: look for view in views for _, name, look in view.circles}
        if key := circles | dict.fromkeys(stars or {}, PLACE):
            add_key(shown.axes[0], key)
        for ax, title, view in zip(shown.axes, runs, views, strict=True):
            view.plane.size *= 1 - 0.12 * (len(runs) - 1)
            view.plane.setup(ax, view.run.centers)
            ax.set_title(title)
        shown.figure.draw_without_rendering()  # fixes the limits that the maps must fill
        for ax, view in zip(shown.axes, views, strict=True):
            ax.autoscale(False)
            view.draw_weighing(ax, view.run[-1])
            view.draw_centers(ax, view.run[-1])
            for places in (stars or {}).values():
                ax.plot(*view.plane.project(places).T, **PLACE, zorder=5.8)
            if view.plane.d == 2 and levels:
                d2 = squared_distances(places_on(ax, 2), view.run.centers)
                is_circled = "scale" in view.run[-1].fields  # lines inside would crowd the circle
                drawn = [level for level in levels if level < 0.5 or not is_circled]
                if (u := view.memberships_at(d2, view.run[-1])) is not None:
                    contours(ax, u.max(axis=1), drawn, view.plane.xy[view.plane.shown])
    return Shaded(shown)


def show_masks(images: Mapping[str, Any]) -> Picture:
    """`show_images`, two to a row, keeping every shade of grey."""
    shown = show_images(images, columns=2)
    shown.figure.set_size_inches(0.75 * shown.figure.get_size_inches())
    return Shaded(shown)


def show_weights(weights: Mapping[str, Callable[[Array], Array]], reach: float = 8) -> Picture:
    """Named weights, as functions of distance, and their influence, over Huber's and Tukey's."""
    curves = {
        "Huber": lambda d: HUBER.weight(d, HUBER.c),
        "Tukey": lambda d: TUKEY.weight(d, TUKEY.c),
        **weights,
    }
    dashes = cycle(["-", "-.", (0, (4, 1)), (0, (1, 1))])
    looks: list[Look] = [{"color": MUTED, "ls": ls, "lw": 1.4} for ls in ("--", ":")]
    looks += [{"color": color(c), "ls": next(dashes), "lw": 2} for c in range(len(weights))]
    d = np.linspace(0, reach, 401)
    with picture(f"The weight and influence of {'; '.join(curves)}", 1, 2, height=3.3) as shown:
        for weight, look in zip(curves.values(), looks, strict=True):
            shown.axes[0].plot(d, weight(d), **look)
            shown.axes[1].plot(d, d * weight(d), **look)
        for ax, ylabel in zip(shown.axes, ("weight", "influence: weight × distance"), strict=True):
            ax.set(xlabel="distance from the centre", ylabel=ylabel)
        add_key(shown.axes[0], dict(zip(curves, looks, strict=True)))
    return shown


def show_hills(points: Mapping[str, float], scale: float, flatten: str | None = None) -> Picture:
    """A hill on each named point of a line, and their sum, or what is left after one flattening.

    A hill falls to half its height at the distance `scale`. `flatten` names the peak to take away.
    """
    X, alpha = np.array([[x] for x in points.values()], float), np.log(2) / scale**2
    x = np.linspace(X.min() - 3 * scale, X.max() + 3 * scale, 401)
    each = hills(x[:, None], X, alpha, 2)
    total = each.sum(axis=1)
    curves = {"a point's hill": each, "the potential": total}
    looks: list[Look] = [
        {"color": MUTED, "ls": "-", "lw": 1.2},
        {"color": color(0), "ls": "-", "lw": 2.2},
    ]
    if flatten is not None:
        peak = np.array([[points[flatten]]], float)
        wider = hills(peak, X, alpha, 2).sum() * hills(x[:, None], peak, alpha / WIDER**2, 2)[:, 0]
        left = np.maximum(total - wider, 0)
        curves = {"the potential": total, "the hill subtracted": wider, "what is left": left}
        looks = [looks[1], {"color": MUTED, "ls": "--"}, {"color": color(1), "ls": "-.", "lw": 2.2}]
    with picture(f"Hills on a line: {'; '.join(curves)}", width=7, height=2.9) as shown:
        (ax,) = shown.axes
        for heights, look in zip(curves.values(), looks, strict=True):
            ax.plot(x, heights, **look)
        ax.plot(X, np.zeros(len(X)), "o", color=INK)
        ax.set_xticks(X[:, 0], [f"{at:g}\n{name}" for name, at in points.items()])
        ax.set(xlabel="position", ylabel="height")
        add_key(ax, dict(zip(curves, looks, strict=True)))
    return shown
