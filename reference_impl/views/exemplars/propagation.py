"""Affinity propagation: each point tied to the candidate that it favours so far."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.exemplars import affinity_propagation
from reference_impl.algorithms.geometry import within_sum_of_squares
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.curve import Curve
from reference_impl.views.details import Details, cluster_names
from reference_impl.views.plane import RING
from reference_impl.views.style import ALERT, INK, MUTED, add_key
from reference_impl.views.texts import called, draw_quotes, setup_quotes, texts_of
from reference_impl.views.turns import Number, Turn
from reference_impl.views.view import Panel, View
from reference_impl.views.words import count, listed, num

MOST_IN_A_TABLE = 6
EXEMPLAR: dict[str, Any] = {**RING, "ms": 13, "mew": 2.2, "mec": ALERT}
TABLES = {
    "start": ("S", "Similarities s(i, c)"),
    "responsibility": ("R", "Responsibilities r(i, c)"),
    "availability": ("A", "Availabilities a(i, c)"),
    "assign": ("S", "Similarities s(i, c)"),
}


class PropagationView(View):
    methods = (affinity_propagation,)
    shows = "The points, each tied to the candidate that it favours, with the exemplars ringed"

    @cached_property
    def rows(self) -> Array:
        """The rows that the tables are about: equal points have one between them."""
        return self.run.rows

    @cached_property
    def has_table(self) -> bool:
        return len(self.rows) <= MOST_IN_A_TABLE

    @cached_property
    def curve(self) -> Curve:
        steps = [self.run[number] for number in self.run.kept]
        sizes = [len(step.exemplars) for step in steps]
        curve = Curve(self.run, series=(self.run.kept, sizes))
        curve.marks = {}
        return curve

    def _plain(self, value: float) -> str:
        """A number without the billionths that break ties."""
        return num(value if abs(value) > 1e-7 * self._scale else 0)

    @cached_property
    def _scale(self) -> float:
        return float(np.abs(self.run.S).max())

    def _favorites(self, step: RecordedStep) -> Array:
        """For each of `rows`, the row for which a + r is largest. At the start, itself."""
        if step.phase == "assign":
            return step.exemplars[step.labels[self.rows]]
        return self.rows if step.phase == "start" else self.rows[(step.A + step.R).argmax(axis=1)]

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.5 if texts_of(self) is None else 1.1), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0])
        if self.has_table:
            n = len(self.rows)
            names = [self.plane.name(row).removeprefix("point ") for row in self.rows]
            axes[1].set(xlim=(-0.5, n - 0.5), ylim=(n - 0.5, -0.5))
            axes[1].set(xlabel="candidate c", ylabel="point i")
            axes[1].set_xticks(range(n), names)
            axes[1].set_yticks(range(n), names)
        elif texts_of(self) is None:
            self.curve.setup(axes[1], "exemplars", "How many exemplars there are")
        else:
            setup_quotes(axes[1], "The exemplars, and (how many favour each)")
        tie = {"ls": "-", "lw": 1, "color": MUTED}
        add_key(axes[0], {"exemplar": EXEMPLAR, "from a point to its favourite candidate": tie})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane, favorites = axes[0], self.plane, self._favorites(step)
        thin = 1.6 if self.has_table else 0.6
        plane.segments(ax, plane.xy[self.rows], plane.xy[favorites], colors=MUTED, lw=thin)
        plane.points(ax, step.get("labels"), **({} if step.phase == "assign" else {"color": INK}))
        ax.plot(*plane.xy[step.exemplars].T, zorder=4, **EXEMPLAR)
        plane.name_points(ax)
        ax.set_title(f"{step.phase.capitalize()}: {count(len(step.exemplars), 'exemplar')}")
        if self.has_table:
            field, title = TABLES[step.phase]
            axes[1].set_title(title)
            for (i, c), value in np.ndenumerate(step.fields[field]):
                weight = "bold" if i == c else "normal"
                axes[1].text(c, i, self._plain(value), ha="center", va="center", weight=weight)
        elif (texts := texts_of(self)) is None:
            self.curve.draw(axes[1], step.number)
        else:
            is_final = step.phase == "assign"
            chosen = step.exemplars[step.labels] if is_final else favorites
            quotes = [
                (c if is_final else -1, (chosen == row).sum(), texts[row])
                for c, row in enumerate(step.exemplars)
            ]
            draw_quotes(axes[1], quotes)

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "start":
            return (
                f"Each of the {len(self.rows):,} distinct points is a candidate. The preference is "
                f"{self._plain(step.S[0, 0])}, which is minus the price of an exemplar. All "
                "responsibilities and availabilities start at 0."
            )
        if step.phase == "assign":
            J = within_sum_of_squares(self.run.X, step.labels, self.run.X[step.exemplars])
            return (
                "Each cluster takes its best member as its exemplar, and each point joins the "
                f"nearest. The squared distances add up to {num(J)}, and the price of "
                f"{count(len(step.exemplars), 'exemplar')} is "
                f"{self._plain(-step.S[0, 0] * len(step.exemplars))}."
            )
        if step.phase == "responsibility":
            i, c = self._keenest(step)
            return (
                f"Round {(step.number + 1) // 2}. Each point compares each candidate with its best "
                f"alternative. The largest responsibility between two points is "
                f"{self._plain(step.R[i, c])}, from {called(self, self.rows[i])} to "
                f"{called(self, self.rows[c])}."
            )
        c = (evidence := step.A.diagonal() + step.R.diagonal()).argmax()
        steady = f", unchanged for {count(step.steady, 'round')}" if step.steady else ""
        return (
            f"Round {step.number // 2}. Each candidate adds up its support. The strongest is "
            f"{called(self, self.rows[c])}, with r(c, c) + a(c, c) = {self._plain(step.R[c, c])} + "
            f"{self._plain(step.A[c, c])} = {self._plain(evidence[c])}. A total above 0 makes an "
            f"exemplar, so there {'is' if len(step.exemplars) == 1 else 'are'} "
            f"{len(step.exemplars) or 'none'}{steady}."
        )

    def _keenest(self, step: RecordedStep) -> tuple[int, int]:
        between = np.where(np.eye(len(step.R), dtype=bool), -np.inf, step.R)
        return divmod(int(between.argmax()), len(between))

    def details(self, step: RecordedStep) -> Details:
        n = len(self.run.X)
        if step.phase == "assign":
            names = [called(self, row) for row in step.exemplars]
            return {"cluster": cluster_names(step.labels), "exemplar": np.array(names)[step.labels]}
        evidence, favorite = np.full(n, np.nan), np.full(n, None)
        evidence[self.rows] = step.A.diagonal() + step.R.diagonal()
        favorite[self.rows] = [called(self, row) for row in self._favorites(step)]
        return {"favours": favorite, "r(c, c) + a(c, c)": evidence}

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        """The first round alone, on a table that is small and undamped."""
        if not self.has_table or self.run.arguments["damping"] or step.phase == "assign":
            return None
        names, within = [self.plane.name(row) for row in self.rows], 0.002 * self._scale
        if step.number == 1:
            i = len(names) - 1
            c = int(step.S[i, :i].argmax())
            rival = np.delete(step.S[i], c).max()
            return Number(
                question=f"Read the row of {names[i]}. What is r({names[i]}, {names[c]})?",
                answer=step.R[i, c],
                within=within,
                about=self.rows[[i, c]],
                why=f"Its similarity to {names[c]} is {self._plain(step.S[i, c])}, and the best "
                f"other entry in its row, the preference included, is {self._plain(rival)}.",
            )
        if step.number > 2:
            return None
        c = int(step.A.diagonal().argmax())
        support = [self._plain(r) for r in np.delete(step.R[:, c], c) if r > 0]
        return Number(
            question=f"Read the column of {names[c]}. What is its total support, "
            f"a({names[c]}, {names[c]})?",
            answer=step.A[c, c],
            within=within,
            about=self.rows[[c]],
            why=f"The positive responsibilities from the others are {listed(support) or 'none'}.",
        )

    def ending(self) -> str:
        return "The exemplars had stopped changing, so the run has converged."

    def unfinished(self) -> str:
        return f"{super().unfinished()} If the exemplars swing to and fro, raise damping."
