"""The reader's turns: a membership, a typicality, a centre's move and the next peak."""

from collections.abc import Callable
from typing import Any

import numpy as np

from reference_impl.algorithms.fuzzy import fuzzy_cmeans, noise_clustering, ohashi, pcm
from reference_impl.algorithms.fuzzy.alternation import moves
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.turns import Number, Place, Turn, drag_center
from reference_impl.views.view import View
from reference_impl.views.words import listed, num, place

WITHIN = 0.015  # a question's distances are rounded, and so is the reader's arithmetic


def place_a_center(
    view: View, step: RecordedStep, before: RecordedStep, weights: Array, height: float
) -> Turn | None:
    """Drag the centre that moves farthest. On one column, centres are drawn at `height`."""
    plane, distances = view.plane, moves(before.centers, step.centers)
    c = int(distances.argmax())
    if distances[c] < 0.04 * plane.span:
        return None
    return drag_center(
        plane,
        c,
        before.centers,
        step.centers,
        height=height,
        question=f"Drag centre {c} to the weighted mean where it will go.",
        why=f"The weights add up to {num(weights[:, c].sum())}, and the mean under those weights "
        f"is {place(step.centers[c])}.",
    )


def ask_membership(view: View, step: RecordedStep) -> Turn | None:
    """The largest membership of a point that is neither certain nor evenly divided."""
    if (i := _telling_row(view, step.memberships.max(axis=1), 0.75)) is None:
        return None
    c, d = int(step.memberships[i].argmax()), _distances(view, step, i)
    return Number(
        question=f"{_how_far(view, i, d)} What will its membership in cluster {c} be?",
        answer=step.memberships[i, c],
        within=WITHIN,
        about=[i],
        why=_shared(1 / d**2, c, f"cluster {c}"),
    )


def ask_noise(view: View, step: RecordedStep) -> Turn | None:
    if (i := _telling_row(view, step.noise, 0.7)) is None:
        return None
    d = _distances(view, step, i)
    return Number(
        question=f"{_how_far(view, i, d)} With δ = {num(step.delta)}, what will its membership "
        "in noise be?",
        answer=step.noise[i],
        within=WITHIN,
        about=[i],
        why=_shared(1 / np.append(d, step.delta) ** 2, -1, "noise, the last,"),
    )


def ask_typicality(view: View, step: RecordedStep) -> Turn | None:
    if (i := _telling_row(view, step.memberships.max(axis=1), 0.4)) is None:
        return None
    c, d = int(step.memberships[i].argmax()), _distances(view, step, i)
    eta, d2 = num(step.scale[c] ** 2), num(d[c] ** 2)
    return Number(
        question=f"{_how_far(view, i, d)} The scale of cluster {c} is {num(step.scale[c])}. What "
        f"will its typicality in cluster {c} be?",
        answer=step.memberships[i, c],
        within=WITHIN,
        about=[i],
        why=f"Only this cluster's own distance and scale count: η / (η + d²) = {eta} / ({eta} + "
        f"{d2}) = {step.memberships[i, c]:.2f}.",
    )


NUMBER_TURNS: dict[Any, Callable[[View, RecordedStep], Turn | None]] = {
    fuzzy_cmeans: ask_membership,
    noise_clustering: ask_noise,
    ohashi: ask_noise,
    pcm: ask_typicality,
}


def place_the_next_peak(
    view: View, step: RecordedStep, before: RecordedStep, within: float
) -> Turn | None:
    """Asked before a flattening, unless no peak follows it or two places are about as high."""
    plane, top = view.plane, int(step.potential.argmax())
    height = step.potential[top]
    rivals = step.sites[step.potential >= 0.95 * height]
    is_clear = (moves(rivals, step.sites[top]) <= within).all()
    if view.run.phases[step.number + 1] != "peak" or not is_clear:
        return None
    return Place(
        question="This mountain is about to be flattened. Drag the marker to the next peak.",
        label=str(len(step.centers)),
        start=plane.project(step.centers[-1]),
        answer=plane.project(step.sites[top]),
        within=max(within, 0.025 * plane.span),
        along_x=plane.d == 1,
        why=f"The candidate at {place(step.sites[top])} had a potential of "
        f"{num(before.potential[top])}, and keeps {num(height)}, which is the most that is left.",
    )


def _telling_row(view: View, values: Array, wanted: float) -> int | None:
    """The drawn row whose value is nearest to the one wanted, if any is near."""
    rows = view.plane.shown
    i = int(rows[np.abs(values[rows] - wanted).argmin()])
    return i if abs(values[i] - wanted) < 0.2 else None


def _distances(view: View, step: RecordedStep, i: int) -> Array:
    return moves(step.centers, view.run.X[i])


def _how_far(view: View, i: int, d: Array) -> str:
    each = listed(f"{num(distance)} from centre {c}" for c, distance in enumerate(d))
    return f"Take {view.plane.name(i)}, which is {each}."


def _shared(closeness: Array, c: int, who: str) -> str:
    return (
        f"The closenesses 1 / d² are {listed(map(num, closeness))}. They add up to "
        f"{num(closeness.sum())}, of which {who} has {closeness[c] / closeness.sum():.2f}."
    )
