"""OPTICS: the walk on the map, beside the reachability plot that it builds."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from reference_impl.algorithms.density.optics_ordering import optics
from reference_impl.algorithms.geometry import distances_from
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.density.marks import THRESHOLD, disc, has_discs, metric_of
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.labels import HALO
from reference_impl.views.places import locate
from reference_impl.views.style import ALERT, FAINT, INK, MUTED, add_key, color
from reference_impl.views.turns import Number, Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import count, listed, num, sentence

MOST_LABELLED = 12  # bars that carry a name and a height


def waiting_at(step: RecordedStep) -> Array:
    """The points still to visit, best offer first."""
    rows = np.setdiff1d(np.arange(len(step.reachability)), step.ordering)
    return rows[np.argsort(step.reachability[rows], kind="stable")]


class OpticsView(View):
    methods = (optics,)
    shows = "The points visited so far, beside a bar for the reachability of each"
    height = 4.0

    @property
    def is_small(self) -> bool:
        return len(self.run.X) <= MOST_LABELLED

    @property
    def top(self) -> float:
        """Above every finished bar, the cut and, if the bars are few, every offer."""
        reach = self.run[1 if self.is_small else -1].reachability
        return 1.15 * reach[np.isfinite(reach)].max(initial=self.run.arguments["eps"] or 0) or 1

    def distances(self, i: int) -> Array:
        return distances_from(self.run.X, np.array([i]), metric_of(self))[0]

    def scene(self, step: RecordedStep) -> Hashable:
        return step.phase

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1), Panel(1.15)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        n, ax = len(self.run.X), axes[1]
        ax.set(xlim=(0.4 - n / 100, n + 0.6), ylim=(0, self.top), title="Reachability plot")
        ax.set(xlabel="points, in the order of their visits", ylabel="reachability r")
        if self.is_small:
            ax.set(xticks=[])
        key: dict[str, dict[str, Any]] = {"waiting": {"marker": "o", "color": MUTED}}
        if step.phase == "visit":
            key = {"visited": {"marker": "o"}, "this visit": {"marker": "o", "color": ALERT}} | key
            key |= {"its core distance": {"ls": "-", "color": ALERT}} if has_discs(self) else {}
            key["best offer so far"] = {"marker": "s", "ms": 9, "color": FAINT}
        elif step.phase == "cut":
            key = {}
            if step.labels.max() >= 0:
                key["a cluster, coloured as its valley"] = {"marker": "o", "color": color(0)}
            if step.labels.min() < 0:
                key["noise"] = {"marker": "x", "color": MUTED}
        if eps := self.run.arguments["eps"]:
            key[f"the cut, ε = {num(eps)}"] = THRESHOLD
        add_key(axes[0], key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        if step.phase == "cut":
            plane.points(ax, step.labels)
            noise = count((step.labels == -1).sum(), "noise point")
            ax.set_title(f"{count(step.labels.max() + 1, 'cluster')} and {noise}")
        else:
            plane.points(ax, rows=waiting_at(step), ms=0.75 * plane.size)
            plane.points(ax, rows=step.ordering, color=INK)
            ax.set_title("No point has an offer yet")
        if step.phase == "visit":
            i, kappa = step.point, step.core_distances[step.point]
            disc(self, ax, i, kappa, gid="core distance")
            ax.plot(*plane.xy[i], "o", color=ALERT, ms=plane.size + 2, zorder=5, gid="visit")
            ax.set_title(f"Visit {plane.name(i)}: κ = {num(kappa)}")
        plane.name_points(ax)
        if step.phase != "measure":
            self._bars(axes[1], step)
        if eps := self.run.arguments["eps"]:  # over the bars
            axes[1].plot(axes[1].get_xlim(), [eps, eps], **THRESHOLD, zorder=2.5)

    def _bars(self, ax: Axes, step: RecordedStep) -> None:
        rows, done = np.concatenate([step.ordering, waiting_at(step)]), len(step.ordering)
        x, r = 1 + np.arange(len(rows)), np.minimum(step.reachability[rows], self.top)
        if step.phase == "cut":
            colors = [color(c) for c in step.labels[rows]]
        else:
            colors = [INK] * (done - 1) + [ALERT] + [FAINT] * (len(rows) - done)
        half = 0.4 if self.is_small else 0.5
        corners = np.stack([x[:, None] + [-half, -half, half, half], r[:, None] * [0, 1, 1, 0]], 2)
        rims: dict[str, Any] = {"edgecolors": colors, "lw": 0.3}  # so that thin bars leave no gaps
        ax.add_collection(PolyCollection(list(corners), facecolors=colors, **rims), autolim=False)
        if step.phase == "visit" and not self.is_small:
            ax.plot(done, min(r[done - 1] + self.top / 40, self.top), "v", color=ALERT)
        drawn = np.isin(rows, self.plane.shown)
        feet, heads = np.column_stack([x, 0 * r]), np.column_stack([x, r])
        locate(ax, feet[drawn], rows[drawn], ends=heads[drawn])
        for row, (at, height) in zip(rows, heads, strict=True) if self.is_small else ():
            name = str(row) if self.plane.names is None else self.plane.name(row)
            text = f"{name}\n{num(step.reachability[row])}"
            look: dict[str, Any] = {"ha": "center", "va": "bottom", "size": 9}
            if height == self.top:  # the first bar, which has no end
                height, look["bbox"] = 0.8 * self.top, {"fc": "white", "lw": 0, "pad": 1.5}
            ax.text(at, height, text, path_effects=HALO, **look)

    def details(self, step: RecordedStep) -> Details:
        visit = np.full(len(self.run.X), np.nan)
        visit[step.ordering] = 1 + np.arange(len(step.ordering))
        r = np.where(np.isfinite(step.reachability), step.reachability, np.nan)
        return ({"cluster": cluster_names(step.labels)} if step.phase == "cut" else {}) | {
            "core distance κ": step.core_distances,
            "visit": visit,
            "reachability r": np.where(np.isnan(visit), np.nan, r),
            "best offer so far": np.where(np.isnan(visit), r, np.nan),
        }

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        """Update one offer: for the nearest waiting point, where κ matters, or for the farthest."""
        if step.phase != "visit" or before.phase != "visit" or not len(rows := waiting_at(step)):
            return None
        i, d = step.point, self.distances(step.point)
        j = rows[d[rows].argmax() if step.number % 3 else d[rows].argmin()]
        visitor, other = self.plane.name(i), self.plane.name(j)
        kappa, old, new = step.core_distances[i], before.reachability[j], step.reachability[j]
        return Number(
            question=sentence(
                f"{visitor} is next. Its core distance is {num(kappa)}, and it is {num(d[j])} from "
                f"{other}. So far, {other}'s best offer is {num(old)}. What will it be afterwards?"
            ),
            answer=new,
            within=0.006 * new,
            about=[i, j],
            why=f"The offer is max({num(kappa)}, {num(d[j])}), and {other} keeps the lower of that "
            f"and {num(old)}.",
        )

    def caption(self, step: RecordedStep) -> str:
        kappa = step.core_distances
        if step.phase == "measure":
            return (
                "Each point finds its core distance κ, the radius that holds "
                f"{count(self.run.arguments['min_samples'], 'point')}, itself included. These run "
                f"from {num(kappa.min())} to {num(kappa.max())}."
            )
        if step.phase == "cut":
            eps, sizes = self.run.arguments["eps"], np.bincount(step.labels + 1)
            tall = count((step.reachability > eps).sum(), "bar")
            valleys = "The valley holds" if len(sizes) == 2 else "The valleys hold"
            held = f" {valleys} {listed(sizes[1:], 8)} points." if len(sizes) > 1 else ""
            return (
                f"The cut at ε = {num(eps)} goes through {tall}. "
                f"Such a point begins a cluster if its κ is at most ε, which holds for "
                f"{len(sizes) - 1:,}, and is otherwise noise. Each lower bar joins the cluster on "
                f"its left.{held}"
            )
        i, before = step.point, self.previous(step)
        name, r = self.plane.name(i), step.reachability[i]
        if np.isinf(r):
            return sentence(
                f"{name} is first, and has had no offer, so its bar is endless. It offers every "
                f"other point their distance, or its own κ = {num(kappa[i])} if that is larger."
            )
        chosen = sentence(f"{name} has the lowest offer, {num(r)}, which becomes its bar.")
        if before is None or before.number < step.number - 1 or not len(waiting_at(step)):
            return chosen
        better = np.flatnonzero(step.reachability < before.reachability)
        gains = (f"{self.plane.name(int(j))} ({num(step.reachability[j])})" for j in better)
        whom = listed(gains) if 0 < len(better) <= 4 else count(len(better), "waiting point")
        return f"{chosen} With κ = {num(kappa[i])}, it makes a better offer to {whom}."

    def ending(self) -> str:
        if self.run.arguments["eps"] is None:
            return "No point is left waiting. To cut the plot into clusters, give eps."
        return "Another ε would need only another cut, and no new walk."
