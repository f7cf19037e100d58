"""Sparse subspace clustering: one point and its helpers, beside the matrix of coefficients."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from reference_impl.algorithms.subspace import sparse_subspace
from reference_impl.algorithms.subspace.omp import REBUILT
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.cuts.matrix import MOST_WRITTEN, draw_matrix, outline_blocks, setup_matrix
from reference_impl.views.cuts.spectral_captions import cluster_sizes
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.plane import RING
from reference_impl.views.style import ALERT, INK, MUTED, add_key, color
from reference_impl.views.subspace.space import Space
from reference_impl.views.turns import PickOne, Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import change, count, num, place

FOCUS: dict[str, Any] = {"marker": "*", "ls": "", "ms": 15, "mfc": ALERT, "mec": INK, "mew": 0.7}
PATH: dict[str, Any] = {"ls": "-", "lw": 2, "color": color(2), "marker": "."}
RESIDUAL: dict[str, Any] = {"ls": ":", "lw": 2.2, "color": ALERT}
LINK: dict[str, Any] = {"ls": "-", "lw": 1, "color": INK, "alpha": 0.6}
MOST_LINKS = 80


class SubspaceView(View):
    methods = (sparse_subspace,)
    shows = "One point and the helpers that rebuild it, beside the matrix of coefficients"
    height = 4.3
    noun = "point"

    @cached_property
    def space(self) -> Space:
        return Space(self.run.directions, self.framing, self.labels)

    @cached_property
    def labels(self) -> Array:
        return self.run[-1].get("labels", np.zeros(len(self.run.X), dtype=int))

    @cached_property
    def order(self) -> Array:
        """The rows by their final cluster, so that blocks can be seen as they form."""
        return np.argsort(self.labels, kind="stable")

    @cached_property
    def darkest(self) -> float:
        return float(np.median(np.abs(self.run.coefficients).max(axis=1))) * 1.3

    @cached_property
    def blocks(self) -> Array | None:
        return self.labels if "labels" in self.run[-1].fields else None

    def scene(self, step: RecordedStep) -> bool:
        """Whether the coefficients have become a graph."""
        return step.phase in ("affinity", "group")

    def is_clickable(self) -> bool:
        return False

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.15, self.space.projection), Panel(1)

    def name(self, row: int) -> str:
        return str(row if self.framing.names is None else self.framing.names[row])

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        key = self.setup_points(axes[0], step)
        in_order = ", by final cluster" if (np.diff(self.order) < 0).any() else ""
        across = f"{self.noun if self.scene(step) else 'helper'} j"
        setup_matrix(axes[1], len(self.order), across, f"{self.noun} i{in_order}")
        if self.blocks is not None and len(self.order) > MOST_WRITTEN:
            key["entry outside the blocks"] = {"marker": "s", "color": ALERT}
        if key:
            add_key(axes[0], key)

    def setup_points(self, ax: Axes, step: RecordedStep) -> dict[str, Any]:
        """Prepare the first panel, and give its part of the key."""
        self.space.setup(ax)
        if self.scene(step):
            return {"link": LINK}
        return {
            "point to rebuild": {**FOCUS, "ms": 11},
            "helper": {**RING, "ms": 9},
            "their multiples, end to end": PATH,
            "residual": RESIDUAL,
        }

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.draw_points(axes[0], step)
        ax, n = axes[1], len(self.order)
        if step.phase == "scale":
            draw_matrix(ax, np.zeros((n, n)), self.order, self.name, 1)
            ax.set_title("V is empty so far")
        elif self.scene(step):
            draw_matrix(ax, step.affinities, self.order, self.name, 2 * self.darkest, self.blocks)
            ax.set_title("W = |V| + |V|ᵀ")
            if step.phase == "group":
                outline_blocks(ax, step.labels)
        else:
            V = step.coefficients
            draw_matrix(ax, V, self.order, self.name, self.darkest, self.blocks)
            row = (0, int(np.flatnonzero(self.order == step.get("point", 0))[0]))
            look: dict[str, Any] = {"fill": False, "ec": color(2), "lw": 1.2, "clip_on": False}
            ax.add_artist(Rectangle(row, n, 1, zorder=4, **look))
            ax.set_title(f"V: {count(int((V != 0).sum()), 'entry is', 'entries are')} not 0")

    def draw_points(self, ax: Axes, step: RecordedStep) -> None:
        self.space.sheets(ax, self.labels, colored=step.phase == "group")
        self.space.points(ax, step.get("labels"))
        if step.phase == "scale":
            ax.set_title("Every point at length 1")
        elif self.scene(step):
            self._links(ax, step)
        else:
            self._rebuilding(ax, step)

    def _rebuilding(self, ax: Axes, step: RecordedStep) -> None:
        space, i, helpers = self.space, step.get("point", 0), self.helpers(step)
        terms = step.coefficients[i, helpers, None] * space.places[helpers]
        path = np.vstack([0 * space.places[i], terms]).cumsum(axis=0)
        ax.plot(*path.T, **PATH, zorder=5, gid=f"sum {i} {helpers.tolist()}")
        space.lines(ax, path[-1], space.places[i], **RESIDUAL, zorder=5, gid=f"residual {i}")
        ax.plot(*space.places[helpers].T, **RING, ms=space.size + 6, zorder=4)
        ax.plot(*space.places[[i]].T, **FOCUS, zorder=6)
        has = f"and its {count(len(helpers), 'helper')}" if len(helpers) else "has no helper yet"
        ax.set_title(f"Point {self.name(i)} {has}")

    def _links(self, ax: Axes, step: RecordedStep) -> None:
        W, places = step.affinities, self.space.places
        i, j = np.nonzero(np.triu(W) > 0.05 * self.darkest)
        heaviest = np.argsort(-W[i, j])[:MOST_LINKS]
        look = LINK if step.phase == "affinity" else {**LINK, "color": MUTED, "alpha": 0.4}
        self.space.lines(ax, places[i[heaviest]], places[j[heaviest]], **look)
        ax.set_title("The strongest links" if step.phase == "affinity" else "The clusters")

    def helpers(self, step: RecordedStep) -> Array:
        """Those of the point on show: in the order of their picking, or else the largest first."""
        if step.phase == "pick":
            return np.array(step.helpers)
        sizes = np.abs(step.coefficients[step.get("point", 0)])
        return np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]

    def details(self, step: RecordedStep) -> Details:
        if step.phase == "scale":
            return {"length before scaling": np.linalg.norm(self.run.X, axis=1)}
        V, i = step.coefficients, step.get("point", 0)
        details: Details = {"its helpers": np.count_nonzero(V, axis=1)}
        if not self.scene(step):
            details[f"its coefficient for {self.name(i)}"] = np.where(V[i], V[i], np.nan)
        if step.phase == "group":
            details["cluster"] = cluster_names(step.labels)
        return details

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        """The next helper, where the dot products are few and short enough to do by hand."""
        X = step.directions
        if step.phase != "pick" or len(X) > MOST_WRITTEN or X.shape[1] > 3:
            return None
        i, earlier = step.point, list(step.helpers[:-1])
        missing = before.residual if earlier else X[i]
        products = (X @ missing).round(9)
        sizes = np.abs(products) * (np.arange(len(X)) != i)
        at = place(missing.round(3))
        opening = f"{self.name(i)}'s residual is {at}." if earlier else f"{self.name(i)} is {at}."

        def remark(row: int) -> str:
            if row == i:
                return "A point may not be its own helper."
            return f"The dot product of {self.name(row)} with {at} is {num(products[row])}."

        return PickOne(
            question=f"{opening} Click its {'next' if earlier else 'first'} helper.",
            about=[i],
            right=np.flatnonzero(sizes == sizes.max()),
            remark=remark,
            why="The helper is the point whose dot product is largest in size, of either sign.",
        )

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "scale":
            lengths = np.linalg.norm(self.run.X, axis=1)
            if np.allclose(lengths, 1):
                return (
                    f"The {len(lengths):,} points have length 1 already, so none is a cheaper "
                    "helper than another. No point has any helpers yet."
                )
            return (
                f"The {len(lengths):,} points had lengths from {num(lengths.min(), 2)} to "
                f"{num(lengths.max(), 2)}. All now have length 1. That leaves each in its "
                "subspace, and makes no point a cheaper helper than another."
            )
        if step.phase == "affinity":
            n, links = len(self.order), np.count_nonzero(step.affinities) // 2
            return (
                "Two points are linked if either helps the other, by the sizes of both "
                f"coefficients added together. That links {links:,} "
                f"of the {n * (n - 1) // 2:,} pairs."
            )
        tellers = {"pick": self._pick, "shrink": self._shrink, "group": self._group}
        return tellers.get(step.phase, self._rebuilt)(step)

    def _rebuilt(self, step: RecordedStep) -> str:
        """For a learner's own run, in which a point gets all its helpers in one step."""
        X, i = step.directions, step.point
        left = np.linalg.norm(X[i] - step.coefficients[i] @ X)
        return (
            f"{self.noun.title()} {self.name(i)} is rebuilt from "
            f"{count(len(self.helpers(step)), 'helper')}, with a residual of length {left:.2f}."
        )

    def _pick(self, step: RecordedStep) -> str:
        X, name, i, helpers = step.directions, self.name, step.point, step.helpers
        earlier = X[helpers[:-1]]
        missing = X[i] - np.linalg.lstsq(earlier.T, X[i])[0] @ earlier
        target = "the residual" if len(earlier) else "it"
        terms = [f"{num(step.coefficients[i, j])} × {self.noun} {name(j)}" for j in helpers]
        fit = f"The best fit, {' + '.join(terms).replace('+ −', '− ')},"
        if len(helpers) > 3:
            fit = f"The best fit from all {len(helpers)} helpers"
        left = float(np.linalg.norm(step.residual))
        result = f"leaves a residual of length {num(left, 2)}" if left > REBUILT else "is exact"
        return (
            f"{self.noun.title()} {name(i)} picks {self.noun} {name(helpers[-1])}, whose dot "
            f"product with {target} is the largest in size: {num(X[helpers[-1]] @ missing, 2)}. "
            f"{fit} {result}."
        )

    def _shrink(self, step: RecordedStep) -> str:
        X, V, before = step.directions, step.coefficients, self.previous(step)
        old = before.get("coefficients", 0 * V) if before else 0 * V
        gained, lost = ((V != 0) & (old == 0)).sum(), ((V == 0) & (old != 0)).sum()
        error, moved = np.linalg.norm(X - V @ X, axis=1).mean(), num(np.abs(V - old).max(), 2)
        if gained and lost:
            news = f"{count(gained, 'coefficient appears', 'coefficients appear')} and shrinking "
            news += f"removes {lost:,}"
        elif gained:
            news = f"{count(gained, 'coefficient grows', 'coefficients grow')} enough to survive"
        elif lost:
            news = f"shrinking takes {count(lost, 'more coefficient')} to 0"
        else:
            news = f"the helpers stay the same, and the largest move of a coefficient is {moved}"
        across = f" Outside the blocks lies {self._across(V)} of it."
        return (
            f"In round {step.number}, {news}. The mean residual is {num(error, 2)}, and the "
            f"L1 norm {change(np.abs(old).sum(), np.abs(V).sum(), 3)}."
            f"{'' if self.blocks is None else across}"
        )

    def _across(self, M: Array) -> str:
        """The share of a matrix's total size that lies between the final clusters, in words."""
        share = np.abs(M[self.labels[:, None] != self.labels]).sum() / (np.abs(M).sum() or 1)
        return "none" if not share else "under 0.1%" if share < 0.001 else f"{share:.1%}"

    def _group(self, step: RecordedStep) -> str:
        W, labels = step.affinities, step.labels
        noise = f" With no link, {(labels < 0).sum():,} more count as noise." * int(
            labels.min() < 0
        )
        return (
            f"Spectral clustering of W gives {cluster_sizes(labels)}."
            f"{noise} The links outside the framed blocks hold {self._across(W)} of the weight."
        )

    def ending(self) -> str:
        if self.run.arguments.get("solver") == "omp":
            return "Every point has had its turn, so the run ends."
        if tol := self.run.arguments.get("tol"):
            return f"The rounds ended when no coefficient moved by as much as {tol:g}."
        return super().ending()
