"""The reference test: the data or one of its copies, beside everyone's silhouettes."""

import copy
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from reference_impl.algorithms.analysis import reference_test
from reference_impl.algorithms.analysis.clusterers import takes_k
from reference_impl.algorithms.analysis.references import LEVEL, count_as_good
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.places import Places
from reference_impl.views.plane import Plane
from reference_impl.views.style import ALERT, INK, MUTED, Look, add_key
from reference_impl.views.turns import Number, Turn
from reference_impl.views.view import View
from reference_impl.views.words import apart, count

SOURCES = {"gaussian": "one Gaussian", "box": "an evenly filled box"}
DATA: Look = {"ls": "-", "lw": 2, "marker": "o", "ms": 5, "color": INK}
COPY: Look = {"ls": "-", "lw": 0.8, "marker": ".", "ms": 3, "color": MUTED}
LATEST: Look = {"ls": "-", "lw": 1.6, "marker": "s", "ms": 4, "color": ALERT}


class ReferenceTestView(View):
    methods = (reference_test,)
    shows = "The data or a copy without clusters, beside the silhouette of each against k"
    height = 4.0

    @property
    def source(self) -> str:
        return SOURCES[self.run.arguments["reference"]]

    @property
    def chooses_k(self) -> bool:
        return takes_k(self.run.arguments["method"])

    def is_clickable(self) -> bool:
        return False

    def scene(self, step: RecordedStep) -> bool:
        return step.phase == "copy"

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0], np.vstack(self.versions("copy")))
        curves, ks = np.array([step.silhouettes, *self.versions("theirs")]), step.ks
        axes[1].set(xlim=(ks[0] - 0.3, ks[-1] + 0.3), xlabel="number of clusters k")
        axes[1].set(ylim=(min(curves.min(), 0), 1.15 * curves.max() or 1), ylabel="mean silhouette")
        axes[1].xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        if not self.chooses_k:
            axes[1].set(xticks=[], xlabel="the data and each copy, clustered once")
        if step.phase == "copy":
            _hide_from_pointer(axes[0])
        add_key(axes[0], {"the data": DATA, "this copy": LATEST, "earlier copies": COPY})

    def _plane_of(self, points: np.ndarray) -> Plane:
        """The data's own axes, holding other points."""
        plane = copy.copy(self.plane)
        plane.xy = plane.project(points)
        if plane.d == 1:
            plane.xy[:, 1] = self.plane.xy[:, 1]
        return plane

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, chart = axes
        for theirs in self.versions("theirs", step):
            chart.plot(step.ks, theirs, alpha=0.7, **COPY)
        chart.plot(step.ks, step.silhouettes, zorder=4, **DATA)
        chart.axhline(step.score, color=INK, ls=":", lw=1)
        rivals = step.get("rivals", np.empty(0))
        tally = f"{count_as_good(rivals, step.score)} of {count(len(rivals), 'copy', 'copies')}"
        chart.set_title(f"As good: {tally}" if len(rivals) else "The score to match")
        if step.phase == "copy":
            self._plane_of(step.copy).points(ax, step.copy_labels)
            _hide_from_pointer(ax)
            chart.plot(step.ks, step.theirs, zorder=5, **LATEST)
            ax.set_title(f"Copy {len(rivals)}, from {self.source}")
        else:
            self.plane.points(ax, step.labels)
            self.plane.name_points(ax)
            best = f"with its best k = {step.best_k}"
            ax.set_title(f"The data, {best if self.chooses_k else 'in ' + _found(step.labels)}")

    def details(self, step: RecordedStep) -> Details:
        return {} if step.phase == "copy" else super().details(step)

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase != "rank":
            return None
        good, copies = count_as_good(step.rivals, step.score), len(step.rivals)
        return Number(
            question=f"Copies that score as well as the data: {good} of {copies}. What is p?",
            answer=step.p_value,
            within=min(0.006, step.p_value / 10),
            why=f"The data counts as one of the {copies + 1} data sets, and scores as well as "
            "itself.",
        )

    def caption(self, step: RecordedStep) -> str:
        if step.phase != "rank" and not self.chooses_k:
            return self._without_k(step)
        if step.phase == "data":
            return (
                f"Of every k up to {step.ks[-1]}, the data's silhouette is highest with k = "
                f"{step.best_k}, at {step.score:.2f}. Could data with no clusters score as well?"
            )
        if step.phase == "copy":
            theirs, ours = apart(step.theirs.max(), step.score, 2)
            verb = "reaches" if count_as_good(step.theirs, step.score) else "falls short of"
            return (
                f"Copy {len(step.rivals)} comes from {self.source}, so it has no clusters. Its "
                f"best silhouette, {theirs} with k = {step.ks[step.theirs.argmax()]}, {verb} the "
                f"data's {ours}."
            )
        good, copies = count_as_good(step.rivals, step.score), len(step.rivals)
        verdict = f"The data splits more cleanly than {self.source} does."
        if step.p_value > LEVEL:
            verdict = f"A score like the data's could well come from {self.source}."
        if 1 / (copies + 1) > LEVEL and not good:
            verdict = f"It takes 19 copies to reach p = {LEVEL}."
        return (
            f"The copies score from {step.rivals.min():.2f} to {step.rivals.max():.2f}, and "
            f"{count(good, 'reaches', 'reach') if good else 'none reaches'} the data's "
            f"{step.score:.2f}, so p = (1 + {good}) / (1 + {copies}) = {step.p_value:.2g}. "
            f"{verdict}"
        )

    def _without_k(self, step: RecordedStep) -> str:
        """The method is not told k, so each data set is clustered once, and has its own."""
        if step.phase == "data":
            return (
                f"In the data, the method finds {_scored(step.labels, f'{step.score:.2f}')}. "
                "Could data with no clusters score as well?"
            )
        theirs, ours = apart(step.theirs.max(), step.score, 2)
        verb = "reaches" if count_as_good(step.theirs, step.score) else "falls short of"
        return (
            f"Copy {len(step.rivals)} comes from {self.source}, so it has no true clusters. The "
            f"method finds {_scored(step.copy_labels, theirs)}. That {verb} the data's {ours}."
        )

    def ending(self) -> str:
        return "No copy is left."


def _found(labels: Array) -> str:
    return count(labels.max() + 1, "cluster") if labels.max() >= 0 else "only noise"


def _scored(labels: Array, score: str) -> str:
    if labels.max() < 1:
        return f"{_found(labels)}, which scores 0"
    return f"{_found(labels)}, with a silhouette of {score}"


def _hide_from_pointer(ax: Axes) -> None:
    """A copy's points are not the data's rows: they have no names, and must not travel."""
    for places in ax.findobj(Places):
        places.remove()
