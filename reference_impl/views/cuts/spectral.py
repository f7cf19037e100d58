"""Spectral clustering: the graph, its spectrum or its embedding, and its matrix."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle, ConnectionPatch
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.cuts import spectral
from reference_impl.algorithms.cuts.graphs import degrees
from reference_impl.algorithms.cuts.laplacians import LAPLACIANS
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.cuts.matrix import draw_matrix, outline_blocks, setup_matrix
from reference_impl.views.cuts.network import CUT, EDGE, GraphView, signed_points
from reference_impl.views.cuts.spectral_captions import (
    caption,
    eigenvectors_of,
    settings_of,
    spectrum_of,
)
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.labels import Room
from reference_impl.views.places import locate
from reference_impl.views.plane import RING, Plane
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, add_key, color
from reference_impl.views.view import Panel
from reference_impl.views.words import count, num

MOST_BARS = 40
MOST_COUNTED = 4  # clusters that have their number of rows written in the embedding


class SpectralView(GraphView):
    methods = (spectral,)
    shows = "The graph, beside its weights, degrees, eigenvalues or embedding, and its matrix"

    @cached_property
    def columns(self) -> list[int]:
        """The two eigenvectors to plot. The first tells little, and is shown only if need be."""
        k = self.run.arguments["k"]
        return [1, 2] if k > 2 else [0, k - 1]

    def scene(self, step: RecordedStep) -> str:
        return "spectrum" if step.phase == "eigenvector" else step.phase

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.5), Panel(0.9), Panel(1.05)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.network.setup(axes[0])
        setup_matrix(axes[2], self.network.n, "vertex j", "vertex i")
        axes[2].set_box_aspect(1)
        if step.phase == "graph":
            self._setup_sizes(
                axes[1], -np.sort(-self.network.w), "edges, heaviest first", "weight w"
            )
        elif step.phase == "laplacian":
            d = degrees(step.affinities)
            if len(d) <= MOST_BARS:
                self._setup_sizes(axes[1], d, "vertex", "degree d")
            else:
                self._setup_sizes(axes[1], -np.sort(-d), "vertices, sorted", "degree d")
        elif step.phase in ("spectrum", "eigenvector"):
            values = spectrum_of(self)
            top = values.max() or 1
            axes[1].set(xlabel="place in rising order", ylabel="eigenvalue λ")
            axes[1].set(xlim=(0.3, len(values) + 0.7), ylim=(-0.06 * top, 1.1 * top))
            axes[1].xaxis.set_major_locator(MaxNLocator(6, integer=True))
        else:
            xy = step.embedding[:, self.columns]
            axes[1].update_datalim([*np.percentile(xy, [0, 100], axis=0), (0, 0)])
            axes[1].margins(0.12)
            axes[1].autoscale_view()
            axes[1].set_aspect("equal", adjustable="datalim")
            x, y = (f"eigenvector {column + 1}" for column in self.columns)
            axes[1].set(xlabel=x, ylabel=y)
            axes[1].locator_params(nbins=4)
            if step.phase == "embed":  # out of the way of the arrows
                axes[1].yaxis.set_label_position("right")
                axes[1].yaxis.tick_right()
                axes[1].spines["left"].set_visible(False)
                axes[1].spines["right"].set_visible(True)
        key = {"edge, stronger if heavier" if np.ptp(self.network.w) else "edge": EDGE}
        if step.phase == "group":
            key["cut edge"] = CUT
        elif step.phase not in ("graph", "laplacian"):
            key["negative entry"] = {"marker": "o", "color": color(0)}
            key["positive entry"] = {"marker": "s", "color": color(1)}
        add_key(axes[0], key)

    def _setup_sizes(self, ax: Axes, sizes: Array, xlabel: str, ylabel: str) -> None:
        """A bar for each size, or the outline of a sample of the bars if they are many."""
        if len(sizes) <= MOST_BARS:
            ax.bar(np.arange(len(sizes)), sizes, color=MUTED)
        else:
            places = np.linspace(0, len(sizes) - 1, min(len(sizes), 1000)).astype(int)
            ax.fill_between(places, sizes[places], step="mid", color=MUTED, lw=0.5)
        ax.set(xlabel=xlabel, ylabel=ylabel, title=f"Each {ylabel.split()[0]}", ylim=(0, None))
        ax.xaxis.set_major_locator(MaxNLocator(6 if len(sizes) <= MOST_BARS else 3, integer=True))

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self._graph(axes[0], step)
        self._matrix(axes[2], step)
        if "embedding" in step.fields:
            self._embedding(axes[1], step)
        elif "eigenvalues" in step.fields:
            self._spectrum(axes[1], step)
        if step.phase == "embed" and axes[1].figure is axes[0].figure:
            self._follow(axes[0], axes[1], step)

    def _shade(self, step: RecordedStep) -> tuple[int, Array]:
        """The eigenvector that colours the points, and its place in rising order."""
        column = step.column if step.phase == "eigenvector" else self.columns[-1] > 0
        return column + 1, eigenvectors_of(self)[:, int(column)]

    def _graph(self, ax: Axes, step: RecordedStep) -> None:
        network = self.network
        network.edges(ax, step.get("labels"), faint=step.phase != "graph")
        if step.phase == "group":
            network.vertices(ax, step.labels)
            ax.set_title("Each point takes its row's cluster")
        elif step.phase in ("eigenvector", "embed", "normalize"):
            place, f = self._shade(step)
            network.values(ax, f)
            network.notes(ax, dict(enumerate(num(value, 2) for value in f.round(9))))
            if place > 1:
                network.name_some(ax, np.array([f.round(9).argmin(), f.round(9).argmax()]))
            ax.set_title(f"Shaded by eigenvector {place}")
        elif step.phase == "graph":
            network.vertices(ax)
            ax.set_title("The graph")
        else:
            d, plane = degrees(step.affinities), network.plane
            if network.is_numbered:
                network.vertices(ax)
                network.notes(ax, {i: f"d = {num(value, 2)}" for i, value in enumerate(d)})
            else:
                areas = 1 + 2.5 * plane.size**2 * d[plane.shown] / d.max()
                x, y = plane.xy[plane.shown].T
                ax.scatter(x, y, s=areas, color=INK, alpha=0.6, lw=0, zorder=3)
            ax.set_title("The degrees" if network.is_numbered else "A point's area is its degree")

    def _matrix(self, ax: Axes, step: RecordedStep) -> None:
        M, order, title = step.affinities, np.arange(self.network.n), "W, in the given order"
        top = M.max()
        if step.phase in ("laplacian", "spectrum"):
            M, title = LAPLACIANS[settings_of(self)["laplacian"]](M), "The Laplacian"
            top = M.max() if self.network.is_small else -M.min()
        elif step.phase == "group":
            order, title = (
                np.lexsort([self._shade(step)[1].round(9), step.labels]),
                "W, sorted by cluster",
            )
            outline_blocks(ax, step.labels)
        elif step.get("column") or "embedding" in step.fields:
            place, f = self._shade(step)
            order, title = (
                np.argsort(f.round(9), kind="stable"),
                f"W, sorted by eigenvector {place}",
            )
        draw_matrix(ax, M, order, self.network.name, top)
        ax.set_title(title)

    def _spectrum(self, ax: Axes, step: RecordedStep) -> None:
        values, k = spectrum_of(self), self.run.arguments["k"]
        places = np.arange(len(values)) + 1
        ax.plot(places[:k], values[:k], "o", color=INK, ms=5)
        ax.plot(places[k:], values[k:], "o", color=MUTED, mfc="white", ms=5)
        ax.axvline(k + 0.5, color=ALERT, ls="--", lw=1)
        if step.phase == "eigenvector":
            ax.plot(step.column + 1, values[step.column], **RING, ms=12)
        ax.set_title(f"Keep the first {k}")

    def _embedding(self, ax: Axes, step: RecordedStep) -> None:
        shown, xy = self.network.plane.shown, step.embedding[:, self.columns]
        size = self.network.plane.size
        ax.plot(0, 0, "+", color=INK)
        if step.phase != "embed" and step.embedding.shape[1] <= 2:
            ax.add_artist(Circle((0, 0), 1, fill=False, ec=FAINT))
        if step.phase == "normalize":
            moves = np.stack([eigenvectors_of(self)[:, self.columns], xy], axis=1)[shown[:300]]
            ax.add_collection(LineCollection(list(moves), colors=MUTED, lw=0.5), autolim=False)
        if step.phase == "group":
            Plane(xy).points(ax, step.labels)
            self._count_rows(ax, xy, step.labels)
            if settings_of(self)["assign"] == "zero":
                ax.axhline(0, color=ALERT, ls="--", lw=1)
        else:
            locate(ax, xy[shown], shown)
            signed_points(ax, xy[shown], self._shade(step)[1][shown], size)
        titles = {"embed": "The rows of U", "normalize": "Scaled to length 1"}
        ax.set_title(titles.get(step.phase, "The rows, grouped"))

    def _count_rows(self, ax: Axes, xy: Array, labels: Array) -> None:
        """Say how many rows each group holds, since a tight one looks like a single point."""
        room = Room(ax)
        for c in range(labels.max() + 1) if labels.max() < MOST_COUNTED else []:
            rows = xy[labels == c]
            room.write(count(len(rows), "row"), 0.7 * rows.mean(axis=0), gap=0)

    def _follow(self, source: Axes, target: Axes, step: RecordedStep) -> None:
        """Arrows to their rows of U, from the highest and the lowest point of each sign."""
        plane, followed = self.network.plane, set()
        is_positive = self._shade(step)[1][plane.shown] > 0
        for rows in plane.shown[is_positive], plane.shown[~is_positive]:
            if len(rows):
                followed |= {rows[plane.xy[rows, 1].argmin()], rows[plane.xy[rows, 1].argmax()]}
        plane.ring(source, sorted(followed), ms=self.network.size + 5)
        look: dict[str, Any] = {"arrowstyle": "-|>", "color": INK, "lw": 0.9}
        for i in sorted(followed):
            tail, head = plane.xy[i], step.embedding[i, self.columns]
            gaps: dict[str, Any] = {"shrinkA": self.network.size / 2, "shrinkB": 3, "zorder": 6}
            arrow = ConnectionPatch(tail, head, source.transData, target.transData, **look, **gaps)
            target.add_artist(arrow)

    def caption(self, step: RecordedStep) -> str:
        return caption(self, step)

    def details(self, step: RecordedStep) -> Details:
        details: Details = {"degree": degrees(step.affinities)}
        if step.phase == "eigenvector":
            details[f"entry in eigenvector {step.column + 1}"] = step.eigenvector.round(9)
        elif "embedding" in step.fields:
            for column, entries in enumerate(step.embedding.T[:3].round(9)):
                details[f"entry {column + 1} of its row"] = entries
        if step.phase == "group":
            details["cluster"] = cluster_names(step.labels)
        return details

    def ending(self) -> str:
        return "There is nothing to repeat, so the run ends."
