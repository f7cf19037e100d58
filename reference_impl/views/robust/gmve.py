"""GMVE: a candidate ellipse, beside the two distribution functions and their largest gap."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.robust import gmve
from reference_impl.algorithms.robust.ellipsoids import chi2_quantile, squared_mahalanobis
from reference_impl.algorithms.robust.gmve_clustering import Candidate, gaussian_share
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.places import locate
from reference_impl.views.robust.marks import CLASSICAL, FIT, TRIED, outline
from reference_impl.views.style import ALERT, INK, TALL, Look, add_key, color
from reference_impl.views.view import View
from reference_impl.views.words import count, listed, num

GAP: Look = {"ls": "-", "lw": 3.5, "color": ALERT}
STAIRS: Look = {"ls": "-", "lw": 1.2, "color": INK}


class GmveView(View):
    methods = (gmve,)
    shows = "The clusters so far and a candidate, beside its distances against a Gaussian's"
    height = TALL

    @cached_property
    def q(self) -> float:
        return chi2_quantile(self.run.X.shape[1])

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        d2 = np.linspace(0, self.q, 200)
        axes[1].plot(d2, gaussian_share(d2, self.run.X.shape[1]), **CLASSICAL)
        axes[1].set(xlabel="squared distance D²", ylabel="share of its points up to that D²")
        key = {"passes": FIT, "fails": TRIED, "expected of a Gaussian": CLASSICAL}
        add_key(axes[0], {**key, "observed": STAIRS, "largest gap": GAP})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, radius = axes[0], self.plane, np.sqrt(self.q)
        plane.points(ax, step.labels, step.labels >= 0)
        plane.points(ax, step.labels if step.phase == "stop" else None, step.labels < 0)
        for c, (center, covariance) in enumerate(zip(step.centers, step.covariances, strict=True)):
            plane.ellipse(
                ax, center, covariance, radius, edgecolor=color(c), lw=2, gid=f"cluster {c}"
            )
        if step.phase == "test":
            ellipsoid, look = step.candidate.ellipsoid, outline(FIT if step.passes else TRIED)
            plane.points(ax, rows=step.candidate.rows, color=INK)
            plane.ellipse(ax, ellipsoid.center, ellipsoid.covariance, radius, **look, gid=None)
            ax.set_title(f"Test h = {step.h}: it {'passes' if step.passes else 'fails'}")
        else:
            left = count(np.sum(step.labels < 0), "point")
            ax.set_title(
                f"{step.phase.capitalize()}: {count(len(step.centers), 'cluster')}, {left} left"
            )
        if step.phase in ("test", "remove"):
            self._staircase(axes[1], step.candidate)
            self._gap(axes[1], step.candidate)
        elif len(step.centers):
            removals = (self.run[n] for n in self.run.kept if self.run.phases[n] == "remove")
            for removal in removals:
                self._staircase(axes[1], removal.candidate, color=color(len(removal.centers) - 1))
            axes[1].set_title("What passed for a Gaussian")
        else:
            axes[1].set_title("What a Gaussian would give")

    def _sorted_d2(self, it: Candidate) -> Array:
        return np.sort(squared_mahalanobis(self.run.X[it.rows], it.ellipsoid))

    def _staircase(self, ax: Axes, it: Candidate, **look: Any) -> None:
        stairs = np.linspace(0, 1, len(it.rows) + 1)
        order = np.argsort(squared_mahalanobis(self.run.X[it.rows], it.ellipsoid))
        locate(ax, np.column_stack([self._sorted_d2(it), stairs[1:]]), it.rows[order])
        ax.step([0, *self._sorted_d2(it), self.q], [*stairs, 1], where="post", **(STAIRS | look))

    def _gap(self, ax: Axes, it: Candidate) -> None:
        d2, stairs = self._sorted_d2(it), np.linspace(0, 1, len(it.rows) + 1)
        expected = gaussian_share(d2, self.run.X.shape[1])
        corners = np.array([stairs[:-1], stairs[1:]])
        side, i = divmod(np.abs(corners - expected).argmax(), len(d2))
        ax.plot([d2[i]] * 2, [expected[i], corners[side, i]], solid_capstyle="butt", **GAP)
        ax.set_title(f"Largest gap {it.gap:.2f}, p = {num(it.p, 2)}")

    def details(self, step: RecordedStep) -> Details:
        details = {
            "cluster": cluster_names(step.labels, "noise" if step.phase == "stop" else "none")
        }
        if step.phase in ("test", "remove"):
            details["D² from this ellipse"] = squared_mahalanobis(
                self.run.X, step.candidate.ellipsoid
            )
        return details

    def caption(self, step: RecordedStep) -> str:
        left = int(np.sum(step.labels < 0))
        if step.phase == "start":
            return (
                f"All {left:,} points await a cluster. How many make up the first is "
                "unknown, so the smallest ellipse is found for several sizes h, and each is tested."
            )
        if step.phase == "stop":
            few = left < self.run.arguments["min_size"]
            reason = "Too few points are left for a cluster" if few else "No candidate passes"
            if not len(step.centers):
                return f"{reason}: no cluster has been found, and all {left:,} points are noise."
            return (
                f"{reason}. The result is {count(len(step.centers), 'cluster')}, of "
                f"{listed(np.bincount(step.labels + 1)[1:])} points, with {left:,} left as noise."
            )
        it = step.candidate
        if step.phase == "remove":
            return (
                "Of the candidates that passed, this one holds the most points. "
                f"Its {len(it.rows):,} become cluster {len(step.centers) - 1}, and the search "
                f"goes on with the other {left:,}."
            )
        return (
            f"The smallest ellipse around {step.h:,} points, enlarged and refitted, holds "
            f"{len(it.rows):,}. {self._verdict(it)}"
        )

    def _verdict(self, it: Candidate) -> str:
        limits, times = self.run.arguments, f"{num(it.density, 2)} times the background density"
        faults = {
            f"are fewer than {limits['min_size']}": len(it.rows) < limits["min_size"],
            f"do not look Gaussian (p = {num(it.p, 2)})": it.p < limits["min_p"],
            f"have only {times}": it.density < limits["min_density"],
        }
        if any(faults.values()):
            return f"It fails: they {listed(fault for fault, found in faults.items() if found)}."
        return f"It passes: they could be Gaussian (p = {num(it.p, 2)}), and have {times}."

    def ending(self) -> str:
        guard = self.run.arguments["min_density"]
        tests = (
            step.candidate
            for step in self.run
            if step.phase == "test" and "candidate" in step.fields
        )
        if not len(self.run.centers) and any(it.density < guard for it in tests):
            return "If clusters fill most of the data's box, lower min_density."
        return ""
