"""k-means on a photograph's pixels: the cloud of colours, beside the picture that they repaint."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.trace.run import RecordedStep
from reference_impl.views.kmeans.lloyd import KMeansView
from reference_impl.views.style import INK, TRUE_COLORS
from reference_impl.views.view import Panel, View
from reference_impl.views.words import num


def repainting(shape: Sequence[int]) -> type[View]:
    """A view for `play(run, like=...)`, given the shape of the photograph."""

    class PaletteView(KMeansView):
        shows = "The pixels as points in their own colours, beside the repainted photograph"

        def scene(self, step: RecordedStep) -> None:
            return None

        def panels(self, step: RecordedStep) -> Sequence[Panel]:
            return Panel(1.15), Panel(1)

        def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
            plane = self.plane
            plane.setup(axes[0])
            colors = self.run.X[plane.shown] / 255
            x, y = plane.xy[plane.shown].T
            axes[0].scatter(x, y, s=7, c=colors, lw=0, gid=TRUE_COLORS)
            axes[1].set(xlim=(-0.5, shape[1] - 0.5), ylim=(shape[0] - 0.5, -0.5), aspect="equal")
            axes[1].set_axis_off()

        def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
            cloud, photo = axes
            is_start, (x, y) = step.phase == "start", self.plane.project(step.centers).T
            cloud.scatter(x, y, s=620, c=INK, lw=0, zorder=5, gid="rims")
            cloud.scatter(x, y, 480, step.centers / 255, ec="white", zorder=6, gid=TRUE_COLORS)
            for c, place in enumerate(zip(x, y, strict=True)):
                above: dict[str, Any] = {"xytext": (0, 16), "textcoords": "offset points"}
                above |= {"gid": f"centre {c}", "bbox": {"fc": "white", "ec": "none", "pad": 1}}
                cloud.annotate(str(c), place, ha="center", weight="bold", zorder=8, **above)
            cloud.set_title(f"{step.phase.capitalize()}: each disc is a centre, in its own colour")
            pixels = self.run.X if is_start else step.centers[step.labels]
            image = np.round(pixels).astype(np.uint8).reshape(shape)
            photo.imshow(image, extent=(*photo.get_xlim(), *photo.get_ylim()))
            photo.set_title(
                "The photograph" if is_start else f"Repainted: J = {num(step.objective)}"
            )

    return PaletteView
