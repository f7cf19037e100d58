"""A view at one size, which turns its steps into images or into lists for the browser to paint."""

import io
from collections.abc import Hashable
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from reference_impl.trace.run import RecordedStep
from reference_impl.views.stage import Held, Layout, Stage
from reference_impl.views.style import WIDTH, course_style
from reference_impl.views.view import View

MOST_SCENES = 6


class Canvas:
    """Runs that share the page get a share of its width each, with their panels stacked."""

    def __init__(
        self, view: View, columns: int = 1, most_panels: int | None = None, held: Held | None = None
    ) -> None:
        self.view, self.size = view, (WIDTH, view.height)
        if columns > 1:
            panels = len(view.panels(view.run[-1])[:most_panels])
            self.size = (max(WIDTH / columns, 3.6), 3.5 + 1.6 * (panels - 1))
        self.layout = Layout(self.size, columns > 1, most_panels, held)
        self._stages: dict[Hashable, Stage] = {}

    def stage(self, step: RecordedStep, scale: float = 1) -> Stage:
        key = self.view.scene(step), scale
        stage = self._stages.pop(key, None) or Stage(self.view, step, self.layout, scale)
        self._stages[key] = stage
        if len(self._stages) > MOST_SCENES:
            del self._stages[next(iter(self._stages))]
        return stage

    def image(self, step: RecordedStep, scale: float = 1) -> Image.Image:
        return pixels(self.stage(step, scale).painted(step))

    def svg(self, step: RecordedStep) -> str:
        text = io.StringIO()
        with course_style(), (stage := Stage(self.view, step, self.layout)).showing(step):
            stage.figure.savefig(text, format="svg", metadata={"Date": None})
        return text.getvalue()

    def first_panel(self, step: RecordedStep) -> Any:
        return self.stage(step).axes[0]


def pixels(agg: FigureCanvasAgg) -> Image.Image:
    rgba = Image.frombuffer("RGBA", agg.get_width_height(physical=True), agg.buffer_rgba())  # type: ignore[arg-type]
    return rgba.convert("RGB")


def png(image: Image.Image, small: bool = False) -> bytes:
    """Exact and quick to write or, if `small`, cut down to 256 colours for storing."""
    data = io.BytesIO()
    if small:
        image = with_palette(image)
    image.save(data, "PNG", compress_level=6 if small else 1)
    return data.getvalue()


def with_palette(image: Image.Image) -> Image.Image:
    """The image in 256 colours. The palette's average for near-white is put back to white."""
    reduced = image.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette = reduced.getpalette() or []
    colors = [palette[i : i + 3] for i in range(0, len(palette), 3)]
    reduced.putpalette([255 if min(rgb) >= 252 else part for rgb in colors for part in rgb])
    return reduced
