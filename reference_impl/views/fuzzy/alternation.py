"""The picture that the family shares: colour for membership, opacity for weight."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.fuzzy.alternation import first_of_each_place, moves
from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details, by_cluster
from reference_impl.views.fuzzy import worked_example
from reference_impl.views.fuzzy.maps import paint, places_on
from reference_impl.views.fuzzy.turns import NUMBER_TURNS, place_a_center
from reference_impl.views.kmeans.starts import draw_start, kind_of_start, start_caption
from reference_impl.views.labels import SMALL_DISC, draw_badges
from reference_impl.views.plane import CENTER, WAS, Framing
from reference_impl.views.style import ALERT, INK, MUTED, TALL, add_key, blend
from reference_impl.views.turns import Turn
from reference_impl.views.view import View
from reference_impl.views.words import count, listed, num, place

SCALE: dict[str, Any] = {"color": INK, "ls": "-", "lw": 1.1}
CUTOFF: dict[str, Any] = {"color": ALERT, "ls": "--", "lw": 1.4}


class AlternationView(View):
    """A subclass gives its rule's values over the plane, its second panel and its own captions."""

    pull = "uᵐ"  # what a point's pull on a centre is, in a caption
    reweighing = "Reweigh: each point is shared out"
    circles: Sequence[tuple[str, str, dict[str, Any]]] = ()  # a field, its name in the key, a style
    rejection = "with no pull on any centre"
    membership = "membership"
    coincidence = "their memberships hardly differ, so do not trust the borders between them"

    def __init__(self, run: Trace, framing: Framing | None = None) -> None:
        super().__init__(run, framing)
        self.is_hand_sized = worked_example.is_hand_sized(self.plane, len(run.centers))
        self.height = TALL

    @property
    def m(self) -> float:
        return self.run.arguments.get("m", 2)

    def rule_at(self, d2: Array, step: RecordedStep) -> tuple[Array, Array] | None:
        """The colours' shares and the opacity that places at these squared distances would get."""
        return None

    def memberships_at(self, d2: Array, step: RecordedStep) -> Array | None:
        field = self.rule_at(d2, step)
        return None if field is None else field[0]

    def subject(self, step: RecordedStep) -> int | None:
        """The point that a reweigh's caption speaks of, which is then ringed."""
        return None

    def looks(self, step: RecordedStep) -> tuple[Array, Array]:
        """The same for the points, from the step's own fields."""
        u = step.memberships
        return u, np.reshape(step.get("weights", np.ones(len(u))), (len(u), -1)).max(axis=1)

    def setup_side(self, ax: Axes) -> None:
        raise NotImplementedError

    def draw_side(self, ax: Axes, step: RecordedStep) -> None:
        raise NotImplementedError

    def tell(self, step: RecordedStep) -> str:
        """The caption of a step that the method's rule yielded."""
        raise NotImplementedError

    def title(self, step: RecordedStep) -> str:
        return {
            "start": f"Start: {count(len(step.centers), 'centre')}",
            "reweigh": self.reweighing,
            "move": "Move: each centre goes to its weighted mean",
            "rescale": "Rescale: each cluster is measured",
            "label": f"Label: each point takes its largest {self.membership}",
        }.get(step.phase, "")

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.plane.setup(axes[0], np.vstack(self.versions("centers")))
        if self.is_hand_sized:
            worked_example.setup_line(
                axes[0], f"{self.membership} u", len(self._table(self.run[-1]))
            )
        self.setup_side(axes[1])
        key = {"centre": CENTER, "where it was": WAS} | {n: look for _, n, look in self.circles}
        if (self.run.labels < 0).any():
            key["rejected"] = {"marker": "x", "color": MUTED}
        add_key(axes[0], key)

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        ax, plane = axes[0], self.plane
        self.draw_side(axes[1], step)
        if step.phase == "start" and not self.is_hand_sized:
            plane.name_points(ax)
            draw_start(self, ax, step)
            return
        self.draw_weighing(ax, step, hard=step.phase == "label")
        path = [each for each in self.versions("centers", step) if len(each) == len(step.centers)]
        has_moved = step.phase == "move" and len(path) > 1
        if not self.is_hand_sized:
            plane.trails(ax, path)
            if has_moved:
                plane.moves(ax, path[-2], step.centers)
            if step.phase == "reweigh" and (row := self.subject(step)) is not None:
                plane.ring(ax, row)
        elif has_moved:
            worked_example.draw_move(ax, path[-2], step.centers, WAS)
        self.draw_centers(ax, step)
        ax.set_title(self.title(step))

    def draw_weighing(self, ax: Axes, step: RecordedStep, hard: bool = False) -> None:
        """The map and the points, as the latest reweigh left them."""
        plane, weighed = self.plane, self.latest("reweigh", step)
        if self.is_hand_sized:
            worked_example.name_points(plane, ax)
        else:
            plane.name_points(ax)
        if weighed is None:
            plane.points(ax)
            return
        if self.is_hand_sized:
            x = np.linspace(*ax.get_xlim(), 400)
            curves = self.memberships_at(squared_distances(x[:, None], weighed.centers), weighed)
            if curves is not None:
                worked_example.draw_curves(plane, ax, x, curves, step.memberships)
            worked_example.draw_table(plane, ax, self._table(step))
        elif plane.is_exact:
            d2 = squared_distances(places_on(ax, plane.d), weighed.centers)
            if (field := self.rule_at(d2, weighed)) is not None:
                paint(ax, 1 - (1 - blend(field[0])) * 0.3 * field[1][:, None])
        if hard:
            plane.points(ax, step.labels)
        else:
            shares, opacity = self.looks(step)
            plane.shaded(ax, blend(shares), opacity)

    def _table(self, step: RecordedStep) -> dict[str, Array]:
        rows = {f"u in {c}": u for c, u in enumerate(step.memberships.T)}
        extra = {"noise": "u in noise", "errors": "error H", "weights": "weight w"}
        present = (field for field in extra if np.ndim(step.get(field)) == 1)
        return rows | {extra[field]: step.get(field) for field in present}

    def draw_centers(self, ax: Axes, step: RecordedStep) -> None:
        for field, _, look in self.circles:
            if field in step.fields:
                radii = np.broadcast_to(step.get(field), len(step.centers))
                style = {"edgecolor": look["color"], "ls": look["ls"], "lw": look["lw"]}
                for c, (center, radius) in enumerate(zip(step.centers, radii, strict=True)):
                    name = f"{field} {c}"
                    if self.is_hand_sized:
                        ends = center - radius, center + radius
                        ax.hlines(worked_example.CENTERS, *ends, gid=name, **look)
                    else:
                        self.plane.circle(ax, center, min(radius, self._far), gid=name, **style)
        xy = self.plane.project(step.centers)
        if self.is_hand_sized:
            xy[:, 1] = worked_example.CENTERS
        draw_badges(ax, xy, width=SMALL_DISC, points=self.plane.xy[self.plane.shown])

    @cached_property
    def _far(self) -> float:
        """A radius that is well off the page. Dashing a far larger circle would take for ever."""
        return 20 * float(np.ptp(self.plane.xy)) or 1.0

    def latest(self, phase: str, step: RecordedStep, back: int = 0) -> RecordedStep | None:
        """The last kept step of a phase, up to this one or to `back` steps before it."""
        earlier = (n for n in reversed(self.run.kept) if n <= step.number - back)
        return next((self.run[n] for n in earlier if self.run.phases[n] == phase), None)

    def d2(self, step: RecordedStep) -> Array:
        return squared_distances(self.run.X, step.centers)

    def caption(self, step: RecordedStep) -> str:
        if step.phase == "start" and kind_of_start(self) == "fcm":
            return (
                f"Fuzzy c-means has been run first, out of sight, and its "
                f"{count(len(step.centers), 'centre')} make the start. Any fault of theirs is "
                "inherited."
            )
        if step.phase == "start":
            return start_caption(self, step)
        return {"move": self.tell_move, "label": self._tell_labels}.get(step.phase, self.tell)(step)

    def tell_move(self, step: RecordedStep) -> str:
        before = self.versions("centers", step)[-2]
        distances = moves(before, step.centers)
        if not distances.any():
            return "No centre moves: each is at its weighted mean already, or nothing pulls on it."
        c = np.argmax(distances >= (1 - 1e-9) * distances.max())  # rounding breaks no tie
        pulls = self.pulls(step)[:, c]
        total = pulls.sum() or 1
        where = f" to {place(step.centers[c])}" if self.plane.is_exact else ""
        text = (
            f"Centre {c} moves{' farthest,' * (len(before) > 1)} by {num(distances[c], 2)}{where}, "
            f"the mean of the points weighted by {self.pull}."
        )
        d2 = squared_distances(self.run.X, before)
        others = d2[:, c] > d2.min(axis=1)
        if others.any():
            return (
                f"{text} Of that weight, {num(100 * pulls[others].sum() / total, 2)}% came from "
                "points that were nearer to another centre."
            )
        far = int(d2[:, c].argmax())
        return (
            f"{text} The farthest, {self.plane.name(far)}, supplied "
            f"{num(100 * pulls[far] / total, 2)}% of that weight."
        )

    def pulls(self, step: RecordedStep) -> Array:
        u = step.memberships
        return np.reshape(step.get("weights", np.ones(len(u))), (len(u), -1)) * u**self.m

    def _tell_labels(self, step: RecordedStep) -> str:
        kept = step.labels >= 0
        sizes = np.bincount(step.labels[kept], minlength=len(step.centers))
        text = f"By largest {self.membership} the cluster sizes are {listed(sizes)}."
        if len(sizes) == 1:
            text = f"There is only one cluster, and it takes {count(sizes[0], 'point')}."
        if not kept.any():
            text = f"Every point is rejected, as one {self.rejection}. Try a larger scale."
        elif not kept.all():
            text += (
                f" That leaves {count(int(np.sum(~kept)), 'point')} {self.rejection}, labelled −1."
            )
        together = first_of_each_place(len(step.centers), step.coinciding)
        piles = [np.flatnonzero(together == c) for c in np.flatnonzero(np.bincount(together) > 1)]
        if piles:
            text += f" Centres {'; '.join(map(listed, piles[:3]))} coincide: {self.coincidence}."
        return text

    def details(self, step: RecordedStep) -> Details:
        usual = super().details(step)
        details = {name.replace("membership", self.membership): usual[name] for name in usual}
        if "noise" in step.fields:
            details["membership in noise"] = step.noise
        if "memberships" in step.fields:
            pulls = self.pulls(step)
            details |= by_cluster(f"{self.pull} for centre", pulls, pulls.argmax(axis=1))
        return details

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if step.phase == "move" and self.plane.is_exact:
            height = worked_example.CENTERS if self.is_hand_sized else 0
            return place_a_center(self, step, before, self.pulls(step), height)
        ask = NUMBER_TURNS.get(self.run.method)
        is_easy = self.m == 2 and len(step.centers) <= 3  # or the sums would teach nothing more
        return ask(self, step) if ask and step.phase == "reweigh" and is_easy else None

    def ending(self) -> str:
        return "The centres have stopped moving, so the run has converged."
