"""Still pictures of mixtures, and of the bound that EM climbs."""

from collections.abc import Mapping

import numpy as np
from scipy.special import logsumexp, softmax, xlogy

from reference_impl.algorithms.mixture.density import Mixture, log_heights
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.views.mixture.marks import bar_edges, marks_for, mixture_at
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import Framing, Plane
from reference_impl.views.style import ALERT, INK, MUTED, add_key, color


def show_histogram(x: Array, title: str, xlabel: str) -> Picture:
    """One column's values, counted in the bars that a mixture's player uses."""
    with picture(title, width=6.5, height=3.1) as shown:
        shown.axes[0].hist(x, bar_edges(x).tolist(), color=MUTED, edgecolor="white")
        shown.axes[0].set(title=title, xlabel=xlabel, ylabel="count")
    return shown


def show_mixtures(runs: Mapping[str, Trace]) -> Picture:
    """The end of each `gmm` run, under its title, two to a row."""
    rows, columns = (len(runs) + 1) // 2, min(len(runs), 2)
    with picture(
        "; ".join(runs), rows, columns, width=4.5 * columns, height=3 * rows + 0.3
    ) as shown:
        for ax, (title, run) in zip(shown.axes, runs.items(), strict=False):
            marks = marks_for(Plane(run.X, Framing().over(run.given_names)))
            marks.setup(ax, [mixture_at(run[-1])])
            marks.draw(ax, run[-1])
            ax.set_title(title)
        add_key(shown.axes[0], dict(list(marks.key.items())[:-1]))
        for ax in shown.axes[len(runs) :]:
            ax.remove()
    return shown


def show_offsets(points: Array, offsets: Mapping[str, tuple[float, float]]) -> Picture:
    """Points round the origin, their ellipse at z = 2 with its axes, and some named offsets."""
    covariance = np.cov(points.T, bias=True)
    variances, directions = np.linalg.eigh(covariance)
    tips = 2 * (directions * np.sqrt(variances)).T
    plane = Plane(points, Framing(["first offset", "second offset"]))
    cross: dict = {"marker": "X", "ls": "", "color": ALERT, "ms": 9, "zorder": 5}
    with picture("Points, their ellipse and its two axes", width=6, height=4) as shown:
        (ax,) = shown.axes
        plane.setup(ax, np.vstack([tips, -tips]))
        plane.points(ax, color=color(0))
        plane.ellipse(ax, np.zeros(2), covariance, 2)
        plane.segments(ax, -tips, tips, colors=MUTED, linestyles="--", lw=1)
        for name, offset in offsets.items():
            ax.plot(*offset, **cross)
            ax.annotate(name, offset, (9, -8), textcoords="offset points")
        key: dict = {"the points": {"marker": "o", "color": color(0)}, "z = 2": {"ls": "-"}}
        add_key(ax, key | {"its axes": {"ls": "--", "color": MUTED}, "other offsets": cross})
    return shown


def climb_one_center(run: Trace, c: int, place: float, grid: Array) -> tuple[Array, Array, float]:
    """ℓ and its lower bound F as centre c moves along `grid`, and where F peaks.

    F uses the memberships that hold with the centre at `place`. All else is as at the run's end.
    """

    def logs(at: float) -> Array:
        centers = run.centers.copy()
        centers[c] = at
        return log_heights(run.X, Mixture(run.weights, centers, run.covariances))

    u, along = softmax(logs(place), axis=1), np.array([logs(at) for at in grid])
    bound = (u * along - xlogy(u, u)).sum(axis=(1, 2))
    peak = float(np.average(run.X[:, 0], weights=u[:, c]))
    return logsumexp(along, axis=2).sum(axis=1), bound, peak


def show_lower_bound(run: Trace, component: int, start: float, unit: str = "") -> Picture:
    """Three iterations of EM on one centre of a one-column mixture, which is moved to `start`."""
    if run.X.shape[1] != 1:
        raise ValueError(f"the run has {run.X.shape[1]} columns: fit the mixture to just one")
    best = run.centers[component, 0]
    grid = start + (best - start) * np.linspace(-0.35, 1.5, 150)
    marks: dict[str, dict] = {
        "log-likelihood ℓ": {"ls": "-", "color": INK, "lw": 2},
        "lower bound F": {"ls": "--", "color": color(0), "lw": 2},
        "E-step: F touches ℓ": {"marker": "o", "color": INK, "mfc": "white", "ms": 8},
        "M-step: the top of F": {"marker": "s", "color": ALERT, "ms": 7},
        "what ℓ gains besides": {"ls": "-", "color": ALERT, "lw": 1.2},
    }
    curve, bound, touch, top, bonus = marks.values()
    shows = "The log-likelihood and its lower bound, in three rounds"
    with picture(shows, 1, 3, height=3.3, sharey=True) as shown:
        for iteration, ax in enumerate(shown.axes, start=1):
            ell, F, peak = climb_one_center(run, component, start, grid)
            ell_at, F_at, _ = climb_one_center(run, component, start, np.array([start, peak]))
            ax.plot(grid, ell, **curve)
            ax.plot(grid, F, **bound)
            ax.plot([peak, peak], [F_at[1], ell_at[1]], **bonus)
            ax.plot(start, ell_at[0], **touch)
            ax.plot(peak, F_at[1], **top)
            ax.set_ylim(ell.min() - 0.15 * np.ptp(ell), ell.max() + 0.1 * np.ptp(ell))
            ax.set_title(f"Round {iteration}: from {start:.1f} to {peak:.1f}")
            ax.set_xlabel(f"centre of component {component}{f' ({unit})' * bool(unit)}")
            start = peak
        shown.axes[0].set_ylabel("ℓ and F")
        add_key(shown.axes[0], marks)
    return shown
