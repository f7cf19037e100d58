"""The steps of a search, and of HDBSCAN's trees, as turns for the reader."""

from typing import Any

import numpy as np

from reference_impl.algorithms.density.spanning_tree import mutual_reachability
from reference_impl.algorithms.geometry import TIE, distances_from
from reference_impl.trace.run import RecordedStep
from reference_impl.views.density.marks import has_discs, metric_of
from reference_impl.views.plane import MOST_NAMED
from reference_impl.views.turns import Choose, PickOne, PickPair, PickSeveral, Turn
from reference_impl.views.words import apart, count, listed, num, sentence

MOST_TO_COUNT = 12


def pick_the_next_visit(view: Any, step: RecordedStep, before: RecordedStep) -> Turn | None:
    """Which point is visited next if several are waiting, and else whom the visit reaches."""
    name, waiting = view.plane.name, before.stack if before.phase == "visit" else []
    if len(step.labels) > MOST_NAMED:
        return None
    if len(waiting) > 1:

        def remark(row: int) -> str:
            if row == step.point:
                return sentence(f"{name(row)} is on top of the stack.")
            where = "lower down" if row in waiting else "not on"
            return sentence(f"{name(row)} is {where} the stack.")

        return PickOne(
            question="Click the point that is visited next.",
            right=[step.point],
            remark=remark,
            why=f"Of the {len(waiting)} that were waiting, {name(step.point)} went on last.",
        )
    if not len(found := view.found(step)):
        return None
    d, theta = view.distances(step.point), view.run.arguments["theta"]

    def reason(row: int) -> str:
        if row == step.point or before.labels[row] != -1:
            return sentence(f"{name(row)} has its label already.")
        return sentence(f"{name(row)} is {num(d[row])} away, and θ is {num(theta)}.")

    return PickSeveral(
        question=sentence(
            f"{name(step.point)} is visited next. Mark the points that it puts on the stack."
        ),
        about=[step.point],
        right=found,
        remark=reason,
        why="A visit adds the neighbours that have no label yet.",
    )


def judge_a_core_point(view: Any, step: RecordedStep, before: RecordedStep) -> Turn | None:
    """Whether the point on top of the stack is core, if its neighbours can be counted by eye."""
    i, m = step.point, view.min_samples
    n, is_few = step.counts[i], len(step.labels) <= MOST_NAMED
    if before.phase != "visit" or m == 1 or n > MOST_TO_COUNT or not (is_few or has_discs(view)):
        return None
    has = f"{count(n, 'point')} within ε, itself included"
    core, border = "Core: it passes the label on", "Border: the search stops there"
    return Choose(
        question=sentence(
            f"{view.plane.name(i)} is visited next, and min_samples is {m}. Is it a core point?"
        ),
        options={
            core: f"It has {has}." + ("" if n >= m else " Taking a label does not make it core."),
            border: f"It has {has}." + (" Those with labels count too." if n >= m else ""),
        },
        right=core if n >= m else border,
        why=f"{n} is {'at least' if n >= m else 'less than'} {m}.",
    )


def _reachabilities(view: Any) -> np.ndarray:
    core = view.run.core_distances
    return mutual_reachability(
        distances_from(view.run.X, metric=metric_of(view)), core[:, None], core
    )


def pick_the_next_join(view: Any, step: RecordedStep, before: RecordedStep) -> Turn | None:
    """The two pieces that the rising threshold joins next."""
    n = view.tree.n
    if n > MOST_NAMED or len(step.merges) == n - 1:
        return None
    pieces = before.get("pieces", np.arange(n))
    is_next = (_reachabilities(view) <= step.height * TIE) & (pieces[:, None] != pieces)
    i, j = map(view.plane.name, view.ordered_edges[len(step.merges) - 1])
    return PickPair(
        question=f"{view.symbol} rises. Click the two pieces that join next.",
        right=[(a, b) for a, b in np.argwhere(np.triu(is_next)).tolist()],
        groups=pieces,
        why=f"No edge between two pieces is shorter than {i}–{j}, at {num(step.height)}.",
    )


def pick_the_next_edge(view: Any, step: RecordedStep, before: RecordedStep) -> Turn | None:
    """The point that Prim's algorithm adds next."""
    n, name = view.tree.n, view.plane.name
    if n > MOST_NAMED or len(step.edges) in (1, n - 1):
        return None
    inside = np.unique(step.edges[:-1, :2].astype(int))
    rho = _reachabilities(view)[inside]
    shortest, source = rho.min(axis=0), inside[rho.argmin(axis=0)]
    right = np.setdiff1d(np.flatnonzero(shortest <= step.edges[-1, 2] * TIE), inside)

    def remark(row: int) -> str:
        if row in inside:
            return sentence(f"{name(row)} is in the tree already.")
        return f"The best edge to {name(row)} is from {name(source[row])}: {num(shortest[row])}."

    tie = f" {sentence(listed(map(name, right)))} tie, and any will do." * (len(right) > 1)
    return PickOne(
        question="Click the point that joins the tree next.",
        right=right,
        remark=remark,
        why=f"The least mutual reachability out of the tree is {num(step.edges[-1, 2])}.{tie}",
    )


def choose_parent_or_descendants(
    view: Any, step: RecordedStep, before: RecordedStep
) -> Turn | None:
    """Whether a branch replaces those selected below it. Close areas come with their numbers."""
    ice, b = view.icicles, step.branch
    S, below = ice.branches["stability"], set(ice.points(b))
    rivals = [c for c in np.flatnonzero(before.get("selected", [])) if ice.points(c)[0] in below]
    if not rivals or max(S[b], step.rival_total) >= ice.endless:
        return None
    names, (own, total) = listed(f"#{c}" for c in rivals), apart(S[b], step.rival_total)
    clue = "Compare the areas."
    if 0.5 < S[b] / step.rival_total < 2:
        clue = f"It has S = {num(S[b])}, and they have {listed(num(S[c]) for c in rivals)}."
    parent, descendants = f"Keep #{b}", f"Keep {names}"
    return Choose(
        question=f"Branch #{b} is judged next, against {names} below it. {clue} Which is kept?",
        about=view.plane.drawn(ice.points(b)) if view.tree.n <= MOST_NAMED else (),
        options={parent: f"Its area is {own}.", descendants: f"Together their area is {total}."},
        right=parent if step.selected[b] else descendants,
        why=f"The parent's {own} is held against the total below it, {total}.",
    )
