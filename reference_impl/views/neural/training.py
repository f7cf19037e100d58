"""An autoencoder, and DEC after it: the data, the codes on fixed axes, and how training goes."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.neural import autoencoder_kmeans, dec
from reference_impl.algorithms.neural.embedded import sharpen
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details, by_cluster
from reference_impl.views.neural.code_space import CROSS, CodeSpace
from reference_impl.views.neural.tiles import are_images, draw_tiles, fit_tiles, shades_of
from reference_impl.views.neural.training_captions import training_caption
from reference_impl.views.places import locate
from reference_impl.views.plane import RING
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, add_key, color
from reference_impl.views.view import Panel, View

SAMPLES = (6, 4)  # the grid of images: three pairs of rows, each image above its rebuilt self
BINS = np.linspace(0, 1, 21)


class TrainingView(View):
    methods = (autoencoder_kmeans, dec)
    shows = "The data, its codes, and the progress of training"

    @cached_property
    def has_images(self) -> bool:
        return are_images(self.run.X)

    @cached_property
    def shades(self) -> tuple[float, float]:
        return shades_of(self.run.X)

    @cached_property
    def curve(self) -> Curve:
        curve = Curve(self.run, "error")
        curve.last, curve.marks = self.run.phases.index("cluster"), {}
        return curve

    @cached_property
    def space(self) -> CodeSpace:
        # Mostly fitted to the end, but enough to the trained codes that they are no jumble.
        trained = self.run[self.curve.last].codes
        return CodeSpace([trained, *[self.run.codes] * 9], self.run.labels)

    @cached_property
    def means_grid(self) -> tuple[int, int]:
        k = self.run.arguments["k"]
        columns = max(round(math.sqrt(k * 0.75)), 1)
        return math.ceil(k / columns), columns

    def scene(self, step: RecordedStep) -> str:
        return {"start": "train", "soften": "refine"}.get(step.phase, step.phase)

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(0.8 if self.has_images else 1.3), Panel(1.3), Panel(0.8)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        data, codes, progress = axes
        scene = self.scene(step)
        self.space.setup(codes, self.versions("codes"))
        key: dict[str, dict] = {"centre": CROSS}
        if scene == "train":
            key = {"colours: the clusters that the run will end with": {}}
        if not self.has_images:
            self.plane.setup(data)
            if scene == "train":
                key = {"rebuilt point": {"marker": "o", "ms": 3}, **key}
        elif scene == "train":
            fit_tiles(data, *SAMPLES)
            data.set_yticks(range(SAMPLES[0]), ["given", "rebuilt"] * (SAMPLES[0] // 2))
        else:
            fit_tiles(data, *self.means_grid)
        if scene == "refine":
            progress.set(xlim=(0, 1), ylim=(0, 105), xlabel="a point's largest share")
            progress.set_ylabel("% of the points")
            key["point that switched"] = {**RING, "ms": 7}
            key["memberships u"] = {"marker": "s", "ms": 9, "color": MUTED}
            key["next targets p"] = {"ls": "-", "color": ALERT}
        else:
            self.curve.setup(progress, "share of the variance lost", "The loss L")
            progress.set_xlim(right=1.3 * self.curve.last)  # room for the latest value
        add_key(data, key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        data, codes, progress = axes
        scene, plane = self.scene(step), self.space.plane(step.codes)
        if scene == "train":
            self._rebuilt(data, step)
            plane.points(codes, self.run.labels, mew=0)
            codes.set_title(f"The codes after epoch {step.number}" if step.number else "The codes")
        else:
            self._clusters(data, step)
            plane.points(codes, step.labels, mew=0)
            if step.phase == "refine" and (before := self.previous(step)):
                plane.ring(codes, before.labels != step.labels)
            self.space.mark_centers(codes, step.code_centers)
            epoch = step.number - self.curve.last - 1
            titles = {"cluster": "k-means on the codes", "soften": "The codes before refining"}
            codes.set_title(titles.get(step.phase, f"Refining the codes: epoch {epoch}"))
        if scene == "refine":
            self._sureness(progress, step.memberships)
        else:
            self.curve.draw(progress, step.number)
            for latest in progress.texts[-1:]:
                latest.set_y(16)  # in points above its dot, to clear the wobbles of the loss

    def _rebuilt(self, ax: Axes, step: RecordedStep) -> None:
        X, rebuilt = self.run.X, step.scaling.undo(step.decoder.output(step.codes))
        ax.set_title("Rebuilt from the codes")
        if self.has_images:
            rows = np.arange(math.prod(SAMPLES) // 2).reshape(-1, SAMPLES[1]) % len(X)
            pairs = np.stack([X[rows], rebuilt[rows]], axis=1)
            draw_tiles(ax, pairs.reshape(-1, X.shape[1]), SAMPLES, self.shades)
            down, across = np.indices(rows.shape).reshape(2, -1)
            locate(ax, np.column_stack([across, 2 * down])[: len(X)])
            ax.hlines(np.arange(1.5, SAMPLES[0] - 1, 2), -0.5, SAMPLES[1] - 0.5, color=MUTED, lw=1)
            return
        plane, xy = self.plane, self.plane.project(rebuilt)
        if plane.d == 1:
            xy[:, 1] = plane.xy[:, 1]
        plane.segments(
            ax, plane.xy[plane.shown], xy[plane.shown], colors=FAINT, lw=0.7, gid="errors"
        )
        plane.points(ax, self.run.labels)
        ax.plot(*xy[plane.shown].T, "o", color=INK, ms=2.5, mew=0, zorder=4, gid="rebuilt")

    def _clusters(self, ax: Axes, step: RecordedStep) -> None:
        X = self.run.X
        if not self.has_images:
            self.plane.points(ax, step.labels)
            if step.phase == "cluster" and step.codes.shape[1] < X.shape[1] == 2:
                self._rebuilt(ax, step)  # the curve that the codes measure along
            ax.set_title("The clusters, in the data")
            return
        means = np.full((len(step.code_centers), X.shape[1]), np.nan)
        for c in np.unique(step.labels):
            means[c] = X[step.labels == c].mean(axis=0)
        draw_tiles(ax, means, self.means_grid, self.shades)
        for c in range(len(means)):
            row, column = divmod(c, self.means_grid[1])
            ax.text(column - 0.46, row - 0.45, str(c), va="top", weight="bold", color=color(c))
        ax.set_title("Each cluster's mean")

    def _sureness(self, ax: Axes, u: Array) -> None:
        now, wanted = (
            np.histogram(shares.max(axis=1), BINS)[0] * 100 / len(u) for shares in (u, sharpen(u))
        )
        ax.stairs(now, BINS, fill=True, color=MUTED, gid="memberships")
        ax.stairs(wanted, BINS, color=ALERT, lw=1.5, gid="targets")
        ax.set_title("How sure it is")

    def details(self, step: RecordedStep) -> Details:
        details: Details = {}
        if step.codes.shape[1] <= 3:
            details = {f"code number {j + 1}": z for j, z in enumerate(step.codes.T)}
        if self.scene(step) != "train":
            details["cluster"] = step.labels
        if self.scene(step) == "refine":
            u = step.memberships
            details |= by_cluster("membership in", u, step.labels)
            return details | by_cluster("next target for", sharpen(u), step.labels)
        errors = step.decoder.output(step.codes) - step.scaling.apply(self.run.X)
        return details | {"its error (the mean is L)": (errors**2).mean(axis=1)}

    def caption(self, step: RecordedStep) -> str:
        return training_caption(self.run, self.previous(step), step)

    def ending(self) -> str:
        if self.run.method is dec:
            return "That was the last of the planned epochs, so the run ends."
        return "The planned epochs are over and the codes are clustered, so the run ends."
