"""The reader's turns in the robust methods: weights, trimming, swaps and searches."""

import numpy as np

from reference_impl.algorithms.robust.subsets import ALWAYS_SHOWN
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.plane import Plane
from reference_impl.views.turns import Choose, PickOne, PickSeveral, Turn
from reference_impl.views.words import apart, change, count, listed, num

MOST_TO_MARK, MOST_TO_CHOOSE_FROM = 8, 30
LEAST_LOSS = 0.02  # a smaller fall in weight cannot be read off the curve


def who_loses_weight(plane: Plane, before: Array, after: Array) -> Turn | None:
    """Click the point whose weight falls most. One that loses four fifths as much will do."""
    lost = before - after
    if lost.max() < LEAST_LOSS or not len(right := plane.drawn(lost >= 0.8 * lost.max())):
        return None

    def remark(row: int) -> str:
        old, new = f"{before[row]:.2f}", f"{after[row]:.2f}"
        return f"The weight of {plane.name(row)} {change(float(old), float(new))}."

    return PickOne(
        question="The fit has moved. Click the point that will lose the most weight.",
        right=right,
        remark=remark,
        why="A point loses most if the fit has moved away from it, and it lies where the weight "
        f"curve is steep. {remark(int(lost.argmax()))}",
    )


def mark_the_trimmed(plane: Plane, distances: Array, kept: Array) -> Turn | None:
    """Mark the points that are farthest from their centres, if they are few."""
    if not 1 <= np.sum(~kept) <= MOST_TO_MARK:
        return None
    last_in, first_out = distances[kept].max(), distances[~kept].min()
    is_close = _at_the_cut(distances, kept, 0.01 * plane.span)
    return PickSeveral(
        question=f"{count(np.sum(~kept), 'point')} must be trimmed. Mark which.",
        right=plane.drawn(~kept & ~is_close),
        either=plane.drawn(is_close),
        remark=lambda row: f"From {plane.name(row)} to its centre is {num(distances[row])}.",
        why="Only the distance to a point's own centre counts. The kept points are within "
        "{} of theirs, and the trimmed ones at least {} away.".format(*apart(last_in, first_out)),
    )


def mark_the_returns(plane: Plane, sizes: Array, before: Array, kept: Array) -> Turn | None:
    """Mark the trimmed points that a refitted line takes back, given their residuals' sizes."""
    is_close = _at_the_cut(sizes, kept, 0.002 * np.ptp(plane.xy[:, 1]))
    if not 1 <= len(back := plane.drawn(kept & ~before & ~is_close)) <= MOST_TO_MARK:
        return None
    return PickSeveral(
        question="The line has moved. Mark the crossed points that will now be kept. "
        "The pointer shows each point's residual.",
        right=back,
        either=plane.drawn(is_close & ~before),
        remark=lambda row: f"The line misses {plane.name(row)} by {num(sizes[row])}.",
        why=f"The {kept.sum()} smallest residuals are kept, whoever had them before. They now go "
        f"up to {num(sizes[kept].max())}.",
    )


def _at_the_cut(sizes: Array, kept: Array, within: float) -> Array:
    """The points that all but tie with one on the other side of the cut."""
    last_in, first_out = sizes[kept].max(), sizes[~kept].min(initial=np.inf)
    return np.where(kept, first_out - sizes, sizes - last_in) <= within


def pick_the_newcomer(plane: Plane, step: RecordedStep) -> Turn | None:
    """Click the point that the best swap makes a medoid, from a step that scored the swaps."""
    gains, J = step.gains.max(axis=0), step.objective
    if len(gains) > MOST_TO_CHOOSE_FROM or gains.max() <= 1e-10 * J:
        return None
    right = np.flatnonzero(np.isclose(gains, gains.max()))

    def remark(row: int) -> str:
        if row in step.medoids:
            return f"That one, {plane.name(row)}, is a medoid already."
        leaver = plane.name(step.medoids[step.gains[:, row].argmax()])
        return f"With {plane.name(row)} in place of {leaver}, J {change(J, J - gains[row])}."

    return PickOne(
        question="One medoid may give way to another point. Click the best newcomer.",
        right=right,
        remark=remark,
        why=f"No swap does better than J = {num(J - gains.max(), 4)}, which "
        f"{listed(map(plane.name, right.tolist()))} can reach.",
    )


def will_it_win(
    plane: Plane, step: RecordedStep, what: str, size: float, best: float
) -> Turn | None:
    """Judge a subset before its `what` is drawn. Later tries are shown only if they win."""
    if step.tried > ALWAYS_SHOWN or abs(size - best) < 0.1 * best:
        return None
    mine, theirs = apart(size, best)
    remark = f"It comes to {mine}, against {theirs} for the best so far."
    return Choose(
        question=f"The next subset is {listed(map(plane.name, step.subset))}. Will {what} be "
        "smaller or larger than the best so far?",
        about=step.subset,
        options={"Smaller": remark, "Larger": remark},
        right="Smaller" if size < best else "Larger",
        why="A subset does well if it lies the way that the crowd of points does.",
    )
