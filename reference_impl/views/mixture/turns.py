"""The two steps of EM, as turns for the reader."""

from collections.abc import Callable

import numpy as np

from reference_impl.algorithms.mixture.density import log_heights
from reference_impl.trace.run import RecordedStep
from reference_impl.views.mixture.marks import mixture_at
from reference_impl.views.turns import Number, Turn, drag_center
from reference_impl.views.view import View
from reference_impl.views.words import listed, num, place

MOST_COMPONENTS = 3  # with more, a share is only a longer sum


def share_a_point(view: View, step: RecordedStep, name_of: Callable[[int], str]) -> Turn | None:
    """Work out one membership, for a point that is divided, but not evenly."""
    model, shown = mixture_at(step), view.plane.shown
    u = step.memberships[:, 0]
    row = int(shown[np.abs(u[shown] - 0.25).argmin()])
    if len(model.weights) > MOST_COMPONENTS or not 0.05 < u[row] < 0.95:
        return None
    heights = np.exp(log_heights(view.run.X[[row]], model)[0])
    return Number(
        question=(
            f"The weights are {listed(map(num, model.weights))}. Before they are weighted, the "
            f"bells have heights {listed(map(num, heights / model.weights))} at {name_of(row)}, "
            "which is ringed. What share of it will go to component 0?"
        ),
        about=[row],
        answer=u[row],
        within=0.011,
        why=(
            f"Weight times height gives {listed(map(num, heights))}. Component 0's share of their "
            f"sum is {num(heights[0])} / {num(heights.sum())} = {u[row]:.2f}."
        ),
    )


def place_a_mean(view: View, step: RecordedStep, before: RecordedStep) -> Turn | None:
    """Drag the centre that moves farthest, if its move is large enough to judge by eye."""
    plane, old, new = view.plane, mixture_at(before).centers, mixture_at(step).centers
    moves = np.linalg.norm(new - old, axis=1)
    c = int(moves.argmax())
    if not plane.is_exact or moves[c] < 0.06 * plane.span:
        return None
    u = step.memberships[:, c]
    return drag_center(
        plane,
        c,
        old,
        new,
        question=f"Drag centre {c} to where it will go. Each point pulls by its share.",
        why=(
            f"Share times position, added over all the points, is {place(u @ view.run.X)}. The "
            f"shares add up to {num(u.sum())}, and dividing by that gives {place(new[c])}."
        ),
    )
