"""Fuzzy c-means on the brightness of a scan's pixels, and the images that its memberships make."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from reference_impl.algorithms.fuzzy.cmeans import fuzzy_memberships
from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.fuzzy.sharing import FuzzyView
from reference_impl.views.fuzzy.stills import Shaded
from reference_impl.views.fuzzy.turns import place_a_center
from reference_impl.views.fuzzy.worked_example import CENTERS, draw_move
from reference_impl.views.labels import SMALL_DISC, draw_badges
from reference_impl.views.picture import Picture, picture
from reference_impl.views.places import locate
from reference_impl.views.plane import CENTER, WAS
from reference_impl.views.style import DPI, FAINT, TRUE_COLORS, add_key, blend, color
from reference_impl.views.view import Panel, View

DASHES = ("-", "--", "-.", ":")


def pixel_places(scan: Any) -> Array:
    """Each pixel's (column, row) in an image that is cropped to the scan, with a margin."""
    places = scan.table[["column", "row"]].to_numpy()
    return places - places.min(axis=0) + 2


def as_image(places: Array, values: ArrayLike) -> Array:
    """A number or a colour for each pixel, put in its place. The rest is NaN."""
    if len(values := np.asarray(values, dtype=float)) != len(places):
        raise ValueError(
            f"there are {len(values):,} values: give one for each of the {len(places):,} pixels"
        )
    columns, rows = places.T
    image = np.full((rows.max() + 3, columns.max() + 3, *values.shape[1:]), np.nan)
    image[rows, columns] = values
    return image


def show_slices(scan: Any, panels: Mapping[str, ArrayLike], label: str, top: float = 1) -> Picture:
    """For each title, a value at every pixel: black for 0, and white for `top`."""
    places, shades = pixel_places(scan), colormaps["gray"].with_extremes(bad=FAINT)
    width = 1.2 + 2.6 * len(panels)
    with picture("; ".join(panels), 1, len(panels), width=width, height=3.4) as shown:
        shown.figure.set_dpi(DPI)
        for ax, (title, values) in zip(shown.axes, panels.items(), strict=True):
            image = ax.imshow(as_image(places, values), cmap=shades, vmin=0, vmax=top)
            ax.set_title(title)
            ax.set_axis_off()
        shown.figure.colorbar(image, ax=shown.axes, label=label, shrink=0.85)
    return Shaded(shown)


def on_the_scan(scan: Any) -> type[View]:
    """A view for `play(run, like=...)`. The data's `table` has each pixel's row and column."""
    places = pixel_places(scan)

    class ScanView(FuzzyView):
        shows = "Each cluster's membership by brightness, beside the scan in the clusters' colours"

        def panels(self, step: RecordedStep) -> Sequence[Panel]:
            return Panel(1.7), Panel(1)

        def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
            curves, image = axes
            x, rows = self.run.X[:, 0], self.plane.shown
            counts, edges = np.histogram(x, np.arange(x.min() - 0.5, x.max() + 4, 4))
            curves.stairs(counts / counts.max(), edges, fill=True, color=FAINT)
            curves.set(xlim=(edges[0] - 8, edges[-1] + 8), ylim=(CENTERS - 0.12, 1.05))
            curves.set(xlabel=self.plane.titles[0], ylabel="membership u", yticks=[0, 0.5, 1])
            curves.spines["left"].set_bounds(0, 1)
            feet = np.column_stack([x[rows], np.zeros(len(rows))])
            locate(curves, feet, rows, ends=feet + np.array([0, 1]))
            wide, tall = places.max(axis=0) + 2.5
            image.set(xlim=(-0.5, wide), ylim=(tall, -0.5), aspect="equal")
            image.set_axis_off()
            locate(image, places[rows], rows)
            pixels = {"marker": "s", "ms": 10, "color": FAINT}
            add_key(curves, {"number of pixels": pixels, "centre": CENTER, "where it was": WAS})

        def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
            curves, image = axes
            if weighed := self.latest("reweigh", step):
                # At a large m, each curve reaches 1 only in a spike on its centre.
                x = np.union1d(np.linspace(*curves.get_xlim(), 300), weighed.centers)
                u = fuzzy_memberships(squared_distances(x[:, None], weighed.centers), self.m)
                for c, curve in enumerate(u.T):
                    curves.plot(x, curve, color=color(c), ls=DASHES[c % 4], gid=f"curve {c}")
            if step.phase == "move":
                draw_move(curves, self.versions("centers", step)[-2], step.centers, WAS)
            xy = np.column_stack([step.centers, np.full(len(step.centers), CENTERS)])
            draw_badges(curves, xy, width=SMALL_DISC)
            curves.set_title(self.title(step))
            title, colors = self._colors(step)
            pixels = np.nan_to_num(as_image(places, colors))
            image.imshow(pixels, extent=(*image.get_xlim(), *image.get_ylim()), gid=TRUE_COLORS)
            image.set_title(title)

        def _colors(self, step: RecordedStep) -> tuple[str, Array]:
            if step.phase == "label":
                return "One colour for each label", blend(np.eye(len(step.centers))[step.labels])
            if "memberships" in step.fields:
                return "Colours mixed by membership", blend(step.memberships)
            return "The scan", np.repeat(self.run.X / 255, 3, axis=1)

        def turn(self, step: RecordedStep, before: RecordedStep) -> Any:
            if step.phase == "move":
                return place_a_center(self, step, before, self.pulls(step), CENTERS)
            return super().turn(step, before)

    return ScanView
