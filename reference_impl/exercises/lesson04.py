"""Exercises for lesson 04: HDBSCAN."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import same_partition
from reference_impl.inputs import Array

Cases = Iterator[dict[str, Any]]


def reachability(D: Array, min_samples: int) -> Array:
    core = np.sort(D, axis=1)[:, min_samples - 1]
    return np.maximum(D, np.maximum(core[:, None], core[None, :]))


def _distance_tables() -> Cases:
    for points, min_samples in ([0, 1, 4], 1), ([0, 1, 4], 2), ([0, 1, 4], 3), ([2, 2, 3, 9], 2):
        x = np.array(points, dtype=float)
        yield {"D": abs(x - x[:, None]), "min_samples": min_samples}
    X = np.random.default_rng(4).normal(size=(12, 2))
    yield {"D": cdist(X, X), "min_samples": 4}


def _with_core(combine: Callable) -> Callable:
    return lambda D, min_samples: combine(D, np.sort(D, axis=1)[:, min_samples - 1])


def best_total(parents: Array, stability: Array) -> float:
    best = np.zeros(len(parents))
    for b in range(len(parents) - 1, 0, -1):
        best[b] = max(stability[b], best[parents == b].sum())
    return best[parents == 0].sum()


def _short_sighted(parents: Array, stability: Array) -> float:
    best = np.zeros(len(parents))
    for b in range(len(parents) - 1, 0, -1):
        best[b] = max(stability[b], stability[parents == b].sum())
    return best[parents == 0].sum()


def _stabilities() -> Cases:
    for parents, stability in [
        ([-1], [5]),
        ([-1, 0, 0], [9, 2, 3]),
        ([-1, 0, 0, 1, 1], [1, 7, 3, 2, 4]),
        ([-1, 0, 0, 1, 1], [1, 5, 3, 2, 4]),
        ([-1, 0, 0, 1, 1, 3, 3], [1, 6, 1, 1, 3, 2, 2]),
        ([-1, 0, 0, 2, 2, 4, 4, 6, 6], [2, 1, 9, 1, 7, 2, 1, 4, 5]),
    ]:
        yield {"parents": np.array(parents), "stability": np.array(stability, dtype=float)}


def _any_tree(rng: Generator, n: int) -> Array:
    """The parents in a tree whose splits are mostly in two, and come in any order."""
    parents = [-1]
    while len(parents) < n:
        leaves = [b for b in range(len(parents)) if b not in parents]
        parents += [rng.choice(leaves)] * rng.choice([2, 2, 2, 3])
    return np.array(parents)


def _any_stabilities(rng: Generator, n: int) -> tuple:
    parents = _any_tree(rng, n)
    return parents, untidy.positive(rng, len(parents))


def leaf_labels(parents: Array, homes: Array) -> Array:
    labels = np.full(len(homes), -1)
    leaves = [b for b in range(1, len(parents)) if b not in parents]
    for c, leaf in enumerate(leaves):
        labels[homes == leaf] = c
    return labels


def _homes() -> Cases:
    for parents, homes in [
        ([-1, 0, 0], [1, 1, 2, 2]),
        ([-1, 0, 0], [1, 0, 2, 2, 1]),
        ([-1], [0, 0, 0]),
        ([-1, 0, 0, 1, 1], [3, 3, 1, 4, 4, 2, 2, 0]),
        ([-1, 0, 0, 2, 2, 3, 3], [6, 1, 5, 4, 3, 2, 1, 4, 5, 6]),
    ]:
        yield {"parents": np.array(parents), "homes": np.array(homes)}


def _any_homes(rng: Generator, n: int) -> tuple:
    parents = _any_tree(rng, n)
    return parents, untidy.labels(rng, len(parents) + n, len(parents))


EXERCISES = [
    ByHand(
        name="04-by-hand",
        answer={"S(0, 4, 9, 13)": 0.6, "S(0, 4)": 0.1, "S(33, 35)": 0.9, "clusters": 2},
        hints=[
            "The gaps are 4, 5, 4, 20 and 2. A gap breaks at λ = 1 / gap, the widest first.",
            "The four points on the left are born at λ = 1/20 and split at λ = 1/5. Each adds the "
            "difference to their stability.",
        ],
        mistakes=[
            Mistake({"S(0, 4, 9, 13)": 0.8}, "Measure from the branch's birth, not from λ = 0."),
            Mistake({"S(0, 4, 9, 13)": 0.15}, "That is one point's part. Add up all four."),
            Mistake({"S(0, 4, 9, 13)": 60}, "Those are differences of distance. Use λ = 1 / ε."),
            Mistake({"clusters": 3}, "Do the two pairs together beat their parent?"),
        ],
        explanation="""
            The root splits at λ = 1/20 = 0.05. The four on the left stay together until the gap of
            5 breaks at λ = 0.2, so S = 4 × 0.15 = 0.6. Each of their pairs lasts from 0.2 to 0.25,
            so S = 2 × 0.05 = 0.1. The pair on the right lasts from 0.05 to 0.5, so S = 0.9.

            The two left pairs total 0.2, which loses to their parent's 0.6, so there are two
            clusters. In the lesson's example the pairs won, as the gap between them was twice the
            gap within them. Here it is only a quarter wider.
        """,
    ),
    Code(
        name="04-reachability",
        answer=reachability,
        cases=_distance_tables,
        drawn=lambda rng, n: (untidy.distances(rng, n), int(rng.integers(1, n + 1))),
        hints=[
            "Sort each row of D. Its first entry is the point's distance to itself.",
            "np.maximum compares two arrays entry by entry. core[:, None] is a column, which "
            "gives row i the value core[i]; core[None, :] does the same for columns.",
        ],
        mistakes=[
            Mistake(
                lambda D, min_samples: reachability(D, min_samples + 1),
                "The point itself is the first, so the core distance has index min_samples - 1.",
            ),
            Mistake(
                _with_core(lambda D, core: np.maximum(D, core)),
                "Both points must be core, and this uses only the column's core distance.",
            ),
            Mistake(
                _with_core(lambda D, core: np.maximum(D, core[:, None])),
                "Both points must be core, and this uses only the row's core distance.",
            ),
            Mistake(
                lambda D, min_samples: reachability(D, min_samples) * (1 - np.eye(len(D))),
                "Let the diagonal follow the formula too, so that it holds the core distances.",
            ),
        ],
        explanation="""
            Three things must hold at once: i is core, j is core, and they are neighbours. Each
            holds from some ε upwards, so all three hold from the largest of those. With
            `min_samples=1` every core distance is 0, and D comes back as it was. This table takes
            n² numbers, which is why `hdbscan` works out only one row of it at a time.
        """,
    ),
    Code(
        name="04-mend",
        answer=best_total,
        starter=_short_sighted,
        cases=_stabilities,
        drawn=_any_stabilities,
        hints=[
            "Draw a tree in which a weak branch has two strong children, and a parent above it.",
            "When a parent is judged, what is the most that each child's subtree can offer?",
        ],
        mistakes=[
            Mistake(_short_sighted, "A parent is still meeting its children, and not their best."),
            Mistake(
                lambda parents, stability: max(stability[0], best_total(parents, stability)),
                "The root may not be selected.",
            ),
        ],
        explanation="""
            The faulty line held a branch against its children's *own* stabilities. But a child may
            already have lost to its children, and then they are the real rivals. With
            `best[parents == b]`, each subtree hands up the most that it can offer, however deep
            that lies. The fault can show only in a tree with three levels below the root.
        """,
    ),
    Code(
        name="04-leaves",
        answer=leaf_labels,
        cases=_homes,
        drawn=_any_homes,
        same=same_partition,
        hints=[
            "A leaf is a branch whose number appears nowhere in parents.",
            "A point belongs to a leaf only if that leaf is its home. All the others are noise.",
        ],
        mistakes=[
            Mistake(
                lambda parents, homes: np.where(homes == 0, -1, homes),
                "A point that fell out of a branch with children is in no leaf, so it is noise.",
            ),
            Mistake(
                lambda parents, homes: np.where(np.isin(homes, parents), -1, homes),
                "If the root never splits, it still may not be a cluster.",
            ),
        ],
        explanation="""
            Leaves are the densest peaks, so this rule finds finer clusters, and pays with more
            noise: every point that fell out higher up is lost. It never uses the stabilities, so
            `min_cluster_size` alone keeps chance clumps out. In scikit-learn it is
            `cluster_selection_method="leaf"`.
        """,
    ),
    Judgement(
        name="04-segments",
        hints=[
            "What did HDBSCAN do with a single round cloud?",
            "What is a strength measured against, and what would a convincing tree look like?",
        ],
        points=[
            "that HDBSCAN cannot answer with one cluster, so it may split a single cloud?",
            "that every cluster has points of strength 1, so strengths cannot vouch for it?",
            "that the 70% of noise belongs in the report?",
            "a check: the condensed tree, other settings, or resampled data?",
        ],
        answer="""
            Two small clusters amid 70% noise is just what one round cloud gives, because the root
            may not be selected and any chance dip in its middle then wins. The strengths are no
            evidence. Each is relative to its own cluster's end, so the most short-lived cluster
            has members of strength 1, and usually little else.

            I would look at the condensed tree: are the two branches deep, or stubs under a large
            root? I would change `min_samples`, and run again on random halves of the cells, to
            see whether the same two groups return. Whatever the outcome, the report must say that
            they describe only 30% of the cells.
        """,
    ),
]
