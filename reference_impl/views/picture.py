"""A still picture, which a notebook shows and stores as a small PNG."""

import base64
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from reference_impl.views.canvas import pixels, png
from reference_impl.views.layout import arrange
from reference_impl.views.style import DPI, HEIGHT, WIDTH, course_style

SHARPNESS = 1.5  # stored pixels for each pixel on the page


class Picture:
    """A matplotlib `figure` with its `axes` in a flat list, and a sentence on what it shows."""

    def __init__(self, figure: Figure, axes: list[Any], shows: str) -> None:
        self.figure, self.axes, self.shows = figure, axes, shows

    def save(self, path: Any) -> None:
        """Write the picture in the format that the file's suffix names."""
        is_name = isinstance(path, str | os.PathLike)
        with course_style():
            self._arrange()
            self.figure.savefig(os.path.expanduser(path) if is_name else path, dpi=2 * DPI)

    def _arrange(self) -> None:
        if isinstance(self.figure.get_layout_engine(), ConstrainedLayoutEngine):
            arrange(self.figure, self.figure.axes)

    def __repr__(self) -> str:
        return f"Picture: {self.shows}"

    def _png(self, agg: FigureCanvasAgg) -> bytes:
        self._arrange()
        agg.draw()
        return png(pixels(agg), small=True)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict, dict]:
        with course_style():
            data = base64.b64encode(self._png(FigureCanvasAgg(self.figure))).decode("ascii")
        about = {"width": round(self.figure.get_figwidth() * DPI), "alt": self.shows}
        return {"image/png": data}, {"image/png": about}


@contextmanager
def picture(
    shows: str,
    rows: int = 1,
    columns: int = 1,
    *,
    width: float = WIDTH,
    height: float = HEIGHT,
    **subplots: Any,
) -> Iterator[Picture]:
    """Draw in the course's style: `with picture("What it shows") as p: p.axes[0].plot(...)`."""
    with course_style():
        figure = Figure((width, height), dpi=DPI * SHARPNESS, layout="constrained")
        axes = figure.subplots(rows, columns, squeeze=False, **subplots)
        yield Picture(figure, list(axes.flat), shows)
