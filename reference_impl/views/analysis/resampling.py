"""Stability: each resample's clusters, the points that stray, and every cluster's scores so far."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from scipy.optimize import linear_sum_assignment

from reference_impl.algorithms.analysis import stability
from reference_impl.algorithms.analysis.resampling import DISSOLVED, STABLE, jaccard_table, strays
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.plane import RING
from reference_impl.views.style import ALERT, FAINT, INK, Look, add_key, color, marker
from reference_impl.views.turns import Number, Turn
from reference_impl.views.view import View
from reference_impl.views.words import count, listed

DOUBTFUL = 0.25
FEW, FEW_SHARE = 5, 0.05  # a cluster below both is too small for its score to mean much
MOST_BY_HAND = 12
LEFT_OUT: Look = {"marker": "o", "color": FAINT, "mew": 0}


class StabilityView(View):
    methods = (stability,)
    shows = "The clusters of one resample, beside each cluster's Jaccard index in those so far"
    height = 4.0

    @property
    def k(self) -> int:
        return int(self.run.labels.max()) + 1

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        axes[1].set(xlim=(-0.03, 1.04), ylim=(self.k - 0.5, -0.5), ylabel="cluster")
        axes[1].set(xlabel="Jaccard index with the best match", xticks=np.linspace(0, 1, 5))
        axes[1].yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes[1].axvline(STABLE, color=ALERT, ls="--", lw=1)
        key = {
            "not in this resample": LEFT_OUT,
            "strays": RING,
            "mean": {"marker": "|", "ms": 11, "mew": 2.5},
        }
        add_key(axes[0], key | {f"stable from {STABLE}": {"ls": "--", "lw": 1, "color": ALERT}})

    def _round(self, step: RecordedStep) -> int:
        return self.run.phases[: step.number + 1].count("recluster")

    def _recolored(self, step: RecordedStep) -> Array:
        """The resample's labels for all points, numbered as far as can be like the old clusters."""
        table = jaccard_table(step.labels[step.rows], step.again, self.k)
        old, new = linear_sum_assignment(table, maximize=True)
        numbers = self.k + np.arange(table.shape[1])
        numbers[new] = old
        labels = np.full(len(step.labels), -1)
        labels[step.rows] = np.append(numbers, -1)[step.again]
        return labels

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        if step.phase in ("recluster", "match"):
            absent = np.setdiff1d(np.arange(len(step.labels)), step.rows)
            plane.points(ax, rows=absent, **LEFT_OUT)
            plane.points(ax, self._recolored(step), step.rows)
            title = f"Resample {self._round(step)}: clustered afresh"
            if step.phase == "match":
                lost = step.rows[strays(step.labels[step.rows], step.again)]
                plane.ring(ax, lost)
                title = f"Resample {self._round(step)}: {count(len(lost), 'stray')}"
        else:
            plane.points(ax, step.labels)
            title = "The clusters of all the rows"
            if step.phase == "average" and "doubts" in step.fields:
                plane.ring(ax, step.doubts >= DOUBTFUL)
                title = f"{count(np.sum(step.doubts >= DOUBTFUL), 'point')} often strayed"
        plane.name_points(ax)
        ax.set_title(title)
        self._scores(axes[1], step)

    def _scores(self, ax: Axes, step: RecordedStep) -> None:
        past = np.reshape(self.versions("jaccard", step), (-1, self.k))
        ax.set_title(f"After {count(self._round(step) - (step.phase == 'recluster'), 'resample')}")
        if not len(past):
            return
        offsets = 0.56 * ((0.5 + 0.618 * np.arange(len(past))) % 1 - 0.5)  # spread, not random
        for c, values in enumerate(past.T):
            ax.plot(values, c + offsets, ls="", marker=marker(c), color=color(c), ms=4, alpha=0.7)
            if step.phase == "match":
                look: Look = {"marker": marker(c), "color": color(c), "mec": INK, "ms": 8}
                ax.plot(values[-1], c + offsets[-1], zorder=4, **look)
        rows = np.arange(self.k)
        ax.vlines(past.mean(axis=0), rows - 0.38, rows + 0.38, INK, lw=2.5, zorder=3, gid="means")

    def details(self, step: RecordedStep) -> Details:
        details: Details = {"cluster, from all rows": cluster_names(step.labels)}
        if step.phase in ("recluster", "match"):
            is_drawn = np.isin(np.arange(len(step.labels)), step.rows)
            again = cluster_names(self._recolored(step))
            details["cluster, in this resample"] = np.where(is_drawn, again, "not drawn")
        if step.phase == "average" and "doubts" in step.fields:
            details["share of its resamples in which it strayed"] = step.doubts
        return details

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        """Work out the Jaccard index of the cluster that fares worst, unless it returns whole."""
        if step.phase != "match" or not 0 < min(step.jaccard) < 1:
            return None
        labels, c = step.labels[step.rows], int(np.argmin(step.jaccard))
        old, new = labels == c, step.again == jaccard_table(labels, step.again, self.k)[c].argmax()
        facts = (
            f"cluster {c} had {count(old.sum(), 'point')}. Its best match has {new.sum():,}, and "
            f"they share {np.sum(old & new):,}. What is their Jaccard index?"
        )
        if len(step.labels) <= MOST_BY_HAND:
            names = [self.plane.name(row).removeprefix("point ") for row in step.rows]
            was = ", ".join(np.compress(old, names))
            facts = f"cluster {c} was {{{was}}}. What is its Jaccard index with its best match?"
        return Number(
            question=f"Among the rows drawn, {facts}",
            answer=step.jaccard[c],
            within=0.007,
            about=self.plane.drawn(step.rows[old]) if len(step.labels) <= MOST_BY_HAND else (),
            why="Divide the points in both by the points in either, counting each point once.",
        )

    def caption(self, step: RecordedStep) -> str:
        n = len(step.labels)
        if step.phase == "cluster":
            sizes = np.bincount(step.labels[step.labels != -1])
            return (
                f"On all {n:,} rows the method finds {count(self.k, 'cluster')}, of "
                f"{listed(f'{size:,}' for size in sizes)} points. Each will be looked for again in "
                "every resample."
            )
        if step.phase == "recluster":
            return (
                f"Resample {self._round(step)}: {n:,} draws with replacement pick "
                f"{count(len(step.rows), 'different row')}. The method starts afresh on those "
                "alone. Each new cluster borrows the colour of an old one that it resembles."
            )
        return self._match(step) if step.phase == "match" else self._average(step)

    def _match(self, step: RecordedStep) -> str:
        labels, c = step.labels[step.rows], int(np.argmin(step.jaccard))
        if step.jaccard[c] == 1:
            return (
                f"Among the {len(labels):,} rows drawn, every cluster returns whole and scores 1."
            )
        if not np.any(labels == c):
            return f"No point of cluster {c} was drawn, so it cannot be found again, and scores 0."
        old, new = labels == c, step.again == jaccard_table(labels, step.again, self.k)[c].argmax()
        fate = " It has dissolved." if step.jaccard[c] <= DISSOLVED else ""
        return (
            f"Cluster {c} fares worst. It has {count(old.sum(), 'point')} in this resample and its "
            f"best match has {new.sum():,}. With {np.sum(old & new):,} in both and "
            f"{np.sum(old | new):,} in either, its Jaccard index is {step.jaccard[c]:.2f}.{fate}"
        )

    def _average(self, step: RecordedStep) -> str:
        weak = np.flatnonzero(step.scores < STABLE)
        verdict = f"Every cluster reaches {STABLE}, and counts as stable."
        if len(weak):
            who = f"Cluster {weak[0]} falls" if len(weak) == 1 else f"Clusters {listed(weak)} fall"
            verdict = f"{who} short of {STABLE}: other rows would have given another answer."
        sizes = np.bincount(step.labels[step.labels != -1])
        if sizes.min() < min(FEW, FEW_SHARE * len(step.labels)):
            size = count(sizes.min(), "point")
            verdict += f" Whatever its score, cluster {sizes.argmin()} has only {size}."
        if np.any(step.get("doubts", 0) >= DOUBTFUL):
            verdict += " Rings mark points that strayed in a quarter of their resamples or more."
        scores = listed((f"{s:.2f}" for s in step.scores), 8)
        return f"Mean Jaccard index of each cluster: {scores}. {verdict}"

    def ending(self) -> str:
        return "No resample is left."
