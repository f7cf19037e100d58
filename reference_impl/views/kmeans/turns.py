"""The two steps of k-means, as turns for the reader. Other methods with centres borrow them."""

import numpy as np
from scipy.spatial.distance import cdist

from reference_impl.trace.run import RecordedStep
from reference_impl.views.turns import MOST_TO_MARK, PickSeveral, Turn, drag_center
from reference_impl.views.view import View
from reference_impl.views.words import apart, count, place


def place_a_center(view: View, step: RecordedStep, before: RecordedStep) -> Turn | None:
    """Drag the centre that moves farthest, if its move is large enough to judge by eye."""
    plane = view.plane
    moves = np.linalg.norm(step.centers - before.centers, axis=1)
    c = int(moves.argmax())
    if moves[c] < 0.06 * plane.span:
        return None
    size = int((step.labels == c).sum())
    return drag_center(
        plane,
        c,
        before.centers,
        step.centers,
        question=f"Drag centre {c} to where it will go.",
        price=("With the centre there, J would be higher by {}.", size),
        why=f"The mean of its {count(size, 'point')} is {place(step.centers[c])}.",
    )


def mark_the_switches(view: View, step: RecordedStep, before: RecordedStep) -> Turn | None:
    """Mark the points that switch, if they are few. A point on the border may go either way."""
    distances, rows = cdist(view.run.X, step.centers), np.arange(len(step.labels))
    own = distances[rows, before.labels]
    distances[rows, before.labels] = np.inf
    rival, other = distances.argmin(axis=1), distances.min(axis=1)
    is_close = np.abs(own - other) <= 0.01 * view.plane.span
    switched = view.plane.drawn((step.labels != before.labels) & ~is_close)
    if not 1 <= len(switched) <= MOST_TO_MARK:
        return None

    def remark(row: int) -> str:
        near, far = apart(own[row], other[row])
        return (
            f"{'A switch that you missed' if other[row] < own[row] else 'One that stays'}: "
            f"{view.plane.name(row)} is {near} from its centre, and {far} from centre {rival[row]}."
        )

    return PickSeveral(
        question="The centres have moved. Mark the points that will switch cluster.",
        right=switched,
        either=view.plane.drawn(is_close),
        remark=remark,
        why="A point switches when another centre is nearer than its own.",
    )
