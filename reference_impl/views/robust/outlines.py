"""Ellipses as outlines: one that the reader sizes by hand, and fitted ones as a still picture."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.robust.ellipsoids import chi2_quantile
from reference_impl.inputs.arrays import numbers
from reference_impl.inputs.names import names_of
from reference_impl.trace import Trace
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.labels import name_rows
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import Framing, Plane
from reference_impl.views.robust.marks import FIT, KEPT, LEFT_OUT, kept_points, outline
from reference_impl.views.robust.stills import line_looks
from reference_impl.views.style import add_key
from reference_impl.views.view import Panel, View
from reference_impl.views.words import num

MAGNIFIED = 3
NAME_ROOM = 0.4  # kept free to the right of a named point, as a share of the data's width


class OutlineView(View):
    """For `like=`, on offsets in two columns: a run that yields `half_widths`, then `inliers`."""

    shows = "An ellipse round the origin and the points that it covers, with the middle magnified"

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1), Panel(1.4)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.size = min(self.plane.size, 4.5)  # larger points would hide a thin ellipse
        reach = 1.2 * np.linalg.norm(self.run.X, axis=1).max()
        for ax, half in zip(axes, [(reach, reach), (1.4 * reach, reach)], strict=True):
            x, y = np.divide(half, 1 if ax is axes[0] else MAGNIFIED)
            ax.set(xlim=(-x, x), ylim=(-y, y), aspect="equal")
            ax.set(xlabel=self.plane.titles[0], ylabel=self.plane.titles[1])
        add_key(axes[0], {"your ellipse": FIT, "covered": KEPT, "outside": LEFT_OUT})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        shape = np.diag(np.square(step.half_widths))
        for number, ax in enumerate(axes):
            kept_points(self.plane, ax, step.get("inliers"))
            self.plane.ellipse(ax, np.zeros(2), shape, 1, **outline(FIT), gid=f"outline {number}")
        axes[0].set_title(f"All {len(self.run.X):,} points")
        axes[1].set_title("The middle, magnified")

    def details(self, step: RecordedStep) -> Details:
        return {"covered": np.where(step.inliers, "yes", "no")} if "inliers" in step.fields else {}

    def told(self, step: RecordedStep) -> str:
        a, b = step.half_widths
        area = f"The ellipse has the area π × {num(a)} × {num(b)} = {np.pi * a * b:,.0f}."
        if "inliers" not in step.fields:
            return area
        return f"{area} It covers {step.inliers.sum():,} of the {len(self.run.X):,} points."


def show_outlines(
    data: Any, title: str, fits: Mapping[str, Trace], named_rows: Iterable[int] = ()
) -> Picture:
    """The data, with the ellipse of each named fit at its cutoff. Some rows may be named."""
    plane = Plane(numbers("X", data), Framing().over(names_of(data)))
    plane.size = min(plane.size, 6)
    radius = np.sqrt(chi2_quantile(plane.d))
    ends = [
        fit.center + side * radius * np.sqrt(np.diag(fit.covariance))
        for fit in fits.values()
        for side in (-1, 1)
    ]
    named_rows = list(named_rows)
    for_a_name = [NAME_ROOM * np.ptp(plane.xy[:, 0]), 0]
    ends += list(plane.xy[named_rows] + for_a_name) if plane.d == 2 else []
    looks = dict(list(line_looks(["", *fits]).items())[1:])  # none is the classical look
    with picture(title, width=7, height=4.4) as shown:
        (ax,) = shown.axes
        plane.setup(ax, ends)
        plane.points(ax)
        for name, fit in fits.items():
            plane.ellipse(ax, fit.center, fit.covariance, radius, **outline(looks[name]))
        name_rows(ax, plane, named_rows, gap=5)
        ax.set_title(title)
        add_key(ax, looks)
    return shown
