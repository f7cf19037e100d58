"""The two halves of a map's epoch, as turns for the reader: where a unit goes, and which wins."""

import numpy as np
from scipy.spatial.distance import cdist

from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.plane import Plane
from reference_impl.views.turns import Choose, Place, Turn, drag_center
from reference_impl.views.words import count, listed, num, place

TOUCHING = 1.5  # grid steps: a unit's eight neighbours are within this


def place_a_unit(plane: Plane, h: Array, step: RecordedStep, before: RecordedStep) -> Turn | None:
    """Drag the centre that moves farthest, if its move is large enough to judge by eye."""
    moves = np.linalg.norm(step.centers - before.centers, axis=1)
    c = int(np.flatnonzero(moves >= moves.max() * (1 - 1e-9))[0])
    if moves[c] < 0.06 * plane.span:
        return None
    sizes = np.bincount(before.labels, minlength=len(h))
    units = np.flatnonzero(sizes)
    weights = listed(f"{h[c, e]:.2f} for unit {e}'s" for e in units)
    pulls = listed(f"{count(sizes[e], 'point')} of weight {h[c, e]:.2f}" for e in units)
    return drag_center(
        plane,
        c,
        before.centers,
        step.centers,
        leeway=(0.04, 0.07),
        question=f"Drag centre {c} to where it will go. The weights are {weights} points.",
        why=f"The weighted mean of {pulls} is {place(step.centers[c])}.",
    )


def choose_the_winner(plane: Plane, X: Array, step: RecordedStep, row: int) -> Turn:
    """Given where the centres go, say which unit then wins a point."""
    d2 = cdist(X[[row]], step.centers, "sqeuclidean")[0]
    return Choose(
        question=f"In this epoch the centres will go to {listed(map(place, step.centers))}, in "
        f"that order. Which unit then wins {plane.name(row)}, at {place(X[row])}?",
        about=[row],
        options={f"unit {c}": f"Its squared distance is {num(d)}." for c, d in enumerate(d2)},
        right=[f"unit {c}" for c in np.flatnonzero(np.isclose(d2, d2.min()))],
        why=f"The nearest centre wins, and the squared distances are {listed(map(num, d2))}.",
    )


def clear_example(X: Array, grid: Array, step: RecordedStep, before: RecordedStep) -> int | None:
    """A point that keeps its winner through this step, and that no far unit nearly wins."""
    rows = (20 * step.number + np.arange(min(20, len(X)))) % len(X)
    distances = cdist(X[rows], before.centers)
    is_rival = distances <= 1.15 * distances.min(axis=1, keepdims=True)
    is_far = cdist(grid[step.labels[rows]], grid) > TOUCHING
    is_clear = (step.labels[rows] == before.labels[rows]) & ~(is_rival & is_far).any(axis=1)
    return int(rows[is_clear][0]) if is_clear.any() else None


def find_the_winner(X: Array, grid: Array, step: RecordedStep, row: int) -> Turn:
    """On a map of images, put a marker on the unit that wins one of them."""
    distances = cdist(X[[row]], step.centers)[0]
    down, across = grid[step.labels[row]]
    return Place(
        question="Which unit will win the picture marked “next”? Put the marker on the map at the "
        "left. A unit that touches the winner counts too.",
        label="?",
        start=grid.mean(axis=0)[::-1],
        answer=(across, down),
        within=TOUCHING,
        why=f"The winner is in row {down} and column {across}. Its centre is "
        f"{num(distances.min())} from the picture, and the average centre is "
        f"{num(distances.mean())} from it.",
    )
