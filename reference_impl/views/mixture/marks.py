"""A mixture on a pair of axes: bell curves for one column, ellipses for more."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from scipy.stats import norm

from reference_impl.algorithms.mixture.density import Mixture
from reference_impl.inputs import Array
from reference_impl.views.labels import draw_badges
from reference_impl.views.places import locate
from reference_impl.views.plane import RING, Plane
from reference_impl.views.style import FAINT, INK, MUTED, blend, color, marker
from reference_impl.views.words import num

MOST_SINGLED_OUT = 12  # with no more points than this, each is drawn in place of a histogram
EARLIER: dict[str, Any] = {"ls": ":", "lw": 1.3}
ASIDE: dict[str, Any] = {"xytext": (11, -3), "textcoords": "offset points", "size": 9}


def mixture_at(step: Any) -> Mixture:
    """A step's model. On one column, a learner's own run may give `means` and `variances`."""
    weights = np.asarray(step.weights)
    if step.get("variances") is None:
        return Mixture(weights, step.centers, step.covariances)
    return Mixture(weights, np.reshape(step.means, (-1, 1)), np.reshape(step.variances, (-1, 1, 1)))


class Ellipses:
    """Points in blended colours, and each component at one and two standard deviations."""

    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self.key = {"1 and 2 standard deviations": {"ls": "-"}, "before this step": EARLIER}

    def setup(self, ax: Axes, models: list[Mixture]) -> None:
        self.plane.setup(ax, np.vstack([model.centers for model in models]))

    def draw(self, ax: Axes, step: Any, earlier: Mixture | None = None) -> None:
        plane, u = self.plane, step.get("memberships")
        if u is None:
            plane.points(ax)
        else:
            _blended(ax, plane.xy[plane.shown], u[plane.shown], plane.size * 1.1)
        for c, (center, covariance) in enumerate(zip(step.centers, step.covariances, strict=True)):
            dark = 0.7 * np.array(to_rgb(color(c)))  # to stand out from the component's own points
            plane.ellipse(ax, center, covariance, 1, edgecolor=dark, lw=1, gid=f"inner {c}")
            plane.ellipse(ax, center, covariance, 2, edgecolor=dark, lw=2, gid=f"outer {c}")
            if earlier is not None:
                plane.ellipse(
                    ax, earlier.centers[c], earlier.covariances[c], 2, gid=None, **EARLIER
                )
        plane.centers(ax, step.centers)

    def ring(self, ax: Axes, row: int) -> None:
        self.plane.ring(ax, row, ms=self.plane.size + 8, mew=1.8, zorder=8)


class Bells:
    """Weighted bell curves, over a histogram whose bars are shared out by the memberships."""

    def __init__(self, plane: Plane) -> None:
        self.plane, self.x = plane, plane.xy[:, 0]
        self.key = {
            "weight × bell curve": {"ls": "-", "lw": 2, "color": color(0)},
            "their sum, p(x)": {"ls": "--", "lw": 1.2},
            "before this step": EARLIER,
        }
        self.is_few = len(self.x) <= MOST_SINGLED_OUT
        self.edges = bar_edges(self.x)
        self.xy = np.column_stack([self.x, np.zeros(len(self.x))])  # the points lie on the axis

    def setup(self, ax: Axes, models: list[Mixture]) -> None:
        reach = np.concatenate([self.x, *(model.centers[:, 0] for model in models)])
        room = np.ptp(reach) * (0.36 if self.is_few else 0.1)
        self.grid = np.linspace(reach.min() - room, reach.max() + room, 300)
        usual = 2 / np.ptp(self.x) if self.is_few else self._bars(np.ones(len(self.x))).max()
        peaks = [self._curves(model)[1].sum(axis=0).max() for model in (models[0], models[-1])]
        top = 1.15 * np.clip(max(peaks), usual, 1.5 * usual)
        ax.set(xlim=self.grid[[0, -1]], ylim=((-0.25 if self.is_few else -0.05) * top, top))
        ax.set(xlabel=self.plane.titles[0], ylabel="density")
        ax.set_yticks([tick for tick in ax.get_yticks() if 0 <= tick <= top])
        ax.axhline(0, color=MUTED, lw=0.8)
        locate(ax, self.xy[self.plane.shown], self.plane.shown)

    def draw(self, ax: Axes, step: Any, earlier: Mixture | None = None) -> None:
        model, u = mixture_at(step), step.get("memberships")
        if not self.is_few:
            self._histogram(ax, u)
        self._points(ax, u)
        if earlier is not None:
            grid, curves = self._curves(earlier)
            ax.plot(grid, curves.T, color=INK, **EARLIER)
        grid, curves = self._curves(model)
        peaks = np.column_stack(
            [model.centers, curves.max(axis=1).clip(max=0.92 * ax.get_ylim()[1])]
        )
        draw_badges(ax, peaks, width=14)
        for c, (curve, peak) in enumerate(zip(curves, peaks, strict=True)):
            ax.plot(grid, curve, color=color(c), lw=2.2, zorder=4, gid=f"bell {c}")
            if curve.max() > peak[1]:  # a spike that leaves the picture
                is_finite = np.sqrt(model.covariances[c, 0, 0]) > 1e-6 * np.ptp(self.x)
                ax.annotate(f"height {num(curve.max() if is_finite else np.inf, 2)}", peak, **ASIDE)
        ax.plot(grid, curves.sum(axis=0), color=INK, ls="--", lw=1.2, zorder=5, gid="sum")

    def ring(self, ax: Axes, row: int) -> None:
        ax.plot(*self.xy[row], **{**RING, "ms": 17 if self.is_few else 12, "mew": 1.8, "zorder": 8})

    def _curves(self, model: Mixture) -> tuple[Array, Array]:
        """Places along the axis, some of them close round each centre, and each curve's heights."""
        widths = np.sqrt(model.covariances[:, 0]).clip(1e-6 * np.ptp(self.x))
        close = model.centers + widths * np.linspace(-5, 5, 41)
        grid = np.sort(np.append(self.grid, close))  # always as many, so that the curves can glide
        return grid, model.weights[:, None] * norm.pdf(grid, model.centers, widths)

    def _bars(self, shares: Array) -> Array:
        counts = np.histogram(self.x, self.edges, weights=shares)[0]
        return counts / len(self.x) / np.diff(self.edges)

    def _histogram(self, ax: Axes, u: Array | None) -> None:
        below = np.zeros(len(self.edges) - 1)
        for c, shares in enumerate(np.ones((1, len(self.x))) if u is None else u.T):
            above, tint = below + self._bars(shares), FAINT if u is None else color(c) + "66"
            ax.stairs(
                above, self.edges, baseline=below, fill=True, color=tint, lw=0, gid=f"bars {c}"
            )
            below = above

    def _points(self, ax: Axes, u: Array | None) -> None:
        xy, size = self.xy[self.plane.shown], 10 if self.is_few else 5
        if u is None:
            ax.plot(*xy.T, "o", color=MUTED, ms=size, mew=0, zorder=6)
            return
        _blended(ax, xy, u[self.plane.shown], size, zorder=6)
        is_crowded = np.diff(np.unique(self.x)).min() < 0.12 * np.ptp(self.x)
        if u.shape[1] > 3 or is_crowded or not self.is_few:
            return
        look: dict[str, Any] = {"textcoords": "offset points", "va": "top", "size": 8.5}
        for place, shares in zip(xy, u, strict=True):
            ax.annotate("\n".join(f"{s:.2f}" for s in shares), place, (0, -12), ha="center", **look)
        heads = "\n".join(f"share to {c}" for c in range(u.shape[1]))
        ax.annotate(heads, (self.grid[0], 0), (3, -12), **look)


def bar_edges(x: Array) -> Array:
    """A histogram's edges. On rounded data, every bar covers as many possible values."""
    edges = np.histogram_bin_edges(x, int(np.clip(len(x) ** 0.5, 5, 40)))
    grain = np.diff(np.unique(x)).min()
    if grain * 200 <= np.ptp(x):
        return edges
    width = grain * np.ceil((edges[1] - edges[0]) / grain - 0.5).clip(1)
    return np.arange(x.min() - grain / 2, x.max() + width, width)


def marks_for(plane: Plane) -> Bells | Ellipses:
    return Bells(plane) if plane.d == 1 else Ellipses(plane)


def _blended(ax: Axes, xy: Array, u: Array, size: float, zorder: int = 3) -> None:
    """Points whose colour mixes their memberships, and whose shape is the likeliest component's."""
    likeliest, colors = u.argmax(axis=1), blend(u)
    for c in np.unique(likeliest):
        mine = likeliest == c
        look: dict[str, Any] = {"marker": marker(c), "edgecolors": "white", "linewidths": 0.3}
        ax.scatter(xy[mine, 0], xy[mine, 1], size**2, colors[mine], zorder=zorder, **look)
