"""One scene of a view, laid out. What holds still is drawn once, and each step over it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from reference_impl.trace.run import RecordedStep
from reference_impl.views.layout import arrange
from reference_impl.views.style import DPI, course_style
from reference_impl.views.view import View


class Held(NamedTuple):
    """A first panel that must not move, because the reader is working in it."""

    ylabel: str  # tells it from the first panel of another scene
    settings: dict[str, Any]

    @classmethod
    def of(cls, ax: Axes) -> "Held":
        limits = {"xlim": ax.get_xlim(), "ylim": ax.get_ylim()}
        return cls(ax.get_ylabel(), {"aspect": "auto", "position": ax.get_position(), **limits})


class Layout(NamedTuple):
    size: tuple[float, float]  # inches
    stacked: bool = False
    most_panels: int | None = None
    held: Held | None = None
    quick: bool = False  # only the held panel will be seen, so the rest need not be arranged


class Stage:
    """`axes` has every panel of the view, and `shown` those that are in the figure."""

    @course_style()
    def __init__(self, view: View, step: RecordedStep, layout: Layout, scale: float = 1) -> None:
        self.view, panels = view, view.panels(step)
        shown = panels[: layout.most_panels]
        self.figure = Figure(layout.size, dpi=DPI * scale, layout="constrained")
        self.agg = FigureCanvasAgg(self.figure)
        if layout.stacked:
            heights = [1.0] + [0.55] * (len(shown) - 1)
            grid = self.figure.add_gridspec(len(shown), 1, height_ratios=heights)
        else:
            grid = self.figure.add_gridspec(1, len(shown), width_ratios=[p.width for p in shown])
        self.shown = [
            self.figure.add_subplot(grid[i], projection=p.projection) for i, p in enumerate(shown)
        ]
        unseen = [Figure().add_subplot(projection=p.projection) for p in panels[len(shown) :]]
        self.axes = self.shown + unseen
        view.setup(self.axes, step)
        self.titles = [ax.get_title() for ax in self.axes]
        self.is_held = layout.held is not None and layout.held.ylabel == self.axes[0].get_ylabel()
        self._settle(layout.held.settings if layout.held and self.is_held else {}, layout.quick)

    def _settle(self, held: dict[str, Any], quick: bool) -> None:
        """Lay the figure out, with room for titles, and then stop anything from moving."""
        self.axes[0].set(**{name: value for name, value in held.items() if name != "position"})
        if quick:
            self.figure.set_layout_engine("none")
        else:
            for ax in self.shown:
                ax.set_title("Tg")
            arrange(self.figure, self.shown)
        self.axes[0].set(**held)
        for ax in self.axes:
            if ax.get_adjustable() == "box":
                ax.apply_aspect()
            ax.autoscale(False)
            ax.set_title("")

    @contextmanager
    def showing(self, step: RecordedStep) -> Iterator[list[Artist]]:
        """Add a step's marks to the figure for a while. Give those on view, lowest first."""
        lasting = [set(ax.get_children()) for ax in self.axes]

        def added() -> list[Artist]:
            pairs = zip(self.axes, lasting, strict=True)
            return [mark for ax, old in pairs for mark in ax.get_children() if mark not in old]

        try:
            for ax, title in zip(self.axes, self.titles, strict=True):
                ax.set_title(title)
                ax.set_prop_cycle(None)  # or a step's colours would depend on those drawn before
            self.view.draw(self.axes, step)
            marks: list[Any] = [mark for mark in added() if mark.figure is self.figure]
            for mark in marks:
                if hasattr(mark, "do_3d_projection"):
                    mark.do_3d_projection()
            yield sorted(marks, key=Artist.get_zorder) + [ax.title for ax in self.shown]
        finally:
            for mark in added():
                mark.remove()
            for ax in self.axes:
                ax.set_title("")

    @cached_property
    def _background(self) -> Any:
        self.agg.draw()
        return self.agg.copy_from_bbox(self.figure.bbox)

    @course_style()
    def painted(self, step: RecordedStep) -> FigureCanvasAgg:
        self.agg.restore_region(self._background)
        with self.showing(step) as marks:
            for mark in marks:
                self.figure.draw_artist(mark)
        return self.agg
