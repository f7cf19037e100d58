"""A map whose points travel from step to step, coloured by classes that the method never saw."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.inputs import Array
from reference_impl.inputs.arrays import is_precomputed, labels
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details
from reference_impl.views.labels import name_rows
from reference_impl.views.plane import MOST_NAMED, Framing, Plane
from reference_impl.views.style import INK, add_key, color, marker
from reference_impl.views.view import Panel, View, view_of
from reference_impl.views.words import change, num


def page_of(places: Array, names: Sequence[str] | None = None) -> Plane:
    """A `Plane` that draws the first two columns of a map as they are."""
    xy = np.column_stack([places, np.zeros(len(places))])[:, :2]
    return Plane(xy, Framing(("map axis 1", "map axis 2"), names))


def draw_rows(ax: Axes, page: Plane, codes: Array | None, shrink: float = 1) -> None:
    """The points, and their names if they are few. Both are small, if that makes room for more."""
    is_named = page.names is not None and len(page.xy) <= MOST_NAMED
    is_crowded = is_named and len(page.xy) > 12
    page.size = 5 if is_crowded else page.size * shrink
    page.points(ax, codes)
    if is_named:
        name_rows(
            ax, page, range(len(page.xy)), gap=4 if is_crowded else 7, size=10 - 2 * is_crowded
        )


def coded(classes: Any, X: Array) -> tuple[Array | None, dict[str, dict]]:
    """Each row's class as a number, and the key to their colours."""
    if classes is None:
        return None, {}
    codes = labels("classes", classes, {"X": X})
    named = dict(sorted(zip(codes, classes, strict=True)))
    return codes, {str(name): {"marker": marker(c), "color": color(c)} for c, name in named.items()}


class ColoredView(View):
    classes: Any = None  # set by `colored_by`

    @cached_property
    def codes(self) -> Array | None:
        return coded(self.classes, self.run.X)[0]

    def add_key(self, ax: Axes, more: dict[str, Any] | None = None) -> None:
        if entries := coded(self.classes, self.run.X)[1] | (more or {}):
            add_key(ax, entries)

    def details(self, step: RecordedStep) -> Details:
        return {} if self.classes is None else {"known class": np.asarray(self.classes, dtype=str)}


class MapView(ColoredView):
    """Draws any run that yields an `embedding`, beside its `objective` if it has one."""

    shows = "The map as it stands at this step"
    height = 4.4
    zooms = True  # every step fills the panel, as the map's size may change a thousandfold
    objective = "objective J"

    @cached_property
    def curve(self) -> Curve | None:
        return Curve(self.run) if "objective" in self.run[-1].fields else None

    @cached_property
    def has_data_panel(self) -> bool:
        return self.run.X.shape[1] <= 2 and not is_precomputed(self.run.arguments)

    def is_clickable(self) -> bool:
        return False

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return [Panel(1.8), *[Panel(1.3)] * self.has_data_panel, *[Panel(1)] * bool(self.curve)]

    def page(self, step: RecordedStep) -> Plane:
        Y = np.asarray(step.embedding, dtype=float)
        if self.zooms:
            Y = 2 * (Y - (Y.min(axis=0) + Y.max(axis=0)) / 2) / width_of(Y)
        return page_of(Y, self.framing.names)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.frame_map(axes[0])
        if self.has_data_panel:
            self.plane.setup(axes[1])
            self.plane.points(axes[1], self.codes, ms=0.7 * self.plane.size)
            axes[1].set_title("The data")
        if self.curve:
            self.curve.setup(axes[-1], self.objective)
        self.add_key(axes[0], self.key())

    def key(self) -> dict[str, Any]:
        return {}

    def frame_map(self, ax: Axes) -> None:
        ax.set(xlim=(-1.1, 1.1), ylim=(-1.22, 1.1), xticks=[], yticks=[])
        ax.set(xlabel="map axis 1 (zoomed to fit: see the bar)", ylabel="map axis 2")
        ax.set_aspect("equal", adjustable="datalim")

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        page = self.page(step)
        self.underlay(axes[0], page, step)
        draw_rows(axes[0], page, self.codes)
        axes[0].set_title(self.title(step))
        if self.zooms:
            _scale_bar(axes[0], width_of(step.embedding))
        if self.curve:
            self.curve.draw(axes[-1], step.number)

    def underlay(self, ax: Axes, page: Plane, step: RecordedStep) -> None:
        """Marks beneath the points."""

    def title(self, step: RecordedStep) -> str:
        return f"Step {step.number}: {step.phase}"

    def caption(self, step: RecordedStep) -> str:
        if (before := self.previous(step)) is None:
            return f"The points begin on a map that is {num(width_of(step.embedding))} across."
        moves = np.linalg.norm(page_of(step.embedding).xy - page_of(before.embedding).xy, axis=1)
        return (
            f"The longest move is {num(moves.max())}, by {self.name(int(moves.argmax()))}. The "
            f"map's width {change(width_of(before.embedding), width_of(step.embedding), 3)}."
        )

    def name(self, row: int) -> str:
        return f"point {row}" if self.framing.names is None else str(self.framing.names[row])


def width_of(Y: Array) -> float:
    return float(np.ptp(Y, axis=0).max()) or 1.0


def _scale_bar(ax: Axes, width: float) -> None:
    length = 10 ** np.floor(np.log10(width / 2))
    ends = [-1, -1 + 2 * length / width]
    ax.plot(ends, [-1.14, -1.14], color=INK, lw=2, solid_capstyle="butt")
    ax.text(ends[1] + 0.04, -1.14, num(length), va="center", size=9)


def colored_by(classes: Any, method: Any = None) -> type[View]:
    """For `like=`: a method's picture, with each point coloured by its known class.

    Leave out the method for a generator of your own that yields an `embedding`.
    """
    base: Any = MapView if method is None else view_of(method)
    if not (base and issubclass(base, ColoredView)):
        raise ValueError("colored_by colours maps: name pca, mds, tsne or umap, or no method")
    return type(base.__name__, (base,), {"classes": classes, "__module__": __name__})
