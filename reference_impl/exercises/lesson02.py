"""Exercises on k-means."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.kmeans import kmeans
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.inputs import Array


def assign(X: Array, centers: Array) -> Array:
    offsets = X[:, None, :] - centers[None, :, :]  # n x k x d
    d2 = (offsets**2).sum(axis=2)  # n x k
    return d2.argmin(axis=1)


def assign_cases() -> list[dict[str, Any]]:
    rng = np.random.default_rng(0)
    cases = [
        ([[0], [1], [5]], [[0], [4]]),
        ([[0, 0], [5, 1]], [[3, 0], [2, 2], [9, 9]]),
        ([[0, 0], [2, 0], [4, 0]], [[1, 0], [3, 0]]),  # a tie
        ([[1, 2]], [[7, 7]]),
        ([[0, 0]], [[4, 4], [5, 0]]),  # the largest difference misleads
        (rng.normal(size=(12, 3)).round(1), rng.normal(size=(4, 3)).round(1)),
    ]
    return [{"X": np.array(X, float), "centers": np.array(mu, float)} for X, mu in cases]


def is_nearest(labels: Any, X: Array, centers: Array) -> bool:
    d2 = ((X[:, None] - centers) ** 2).sum(axis=2)
    is_labels = np.shape(labels) == (len(X),) and np.min(labels) >= 0
    return is_labels and np.allclose(d2[np.arange(len(X)), labels], d2.min(axis=1))


def update(X: Array, labels: Array, k: int) -> Array:
    centers = np.zeros((k, X.shape[1]))
    for c in range(k):
        centers[c] = X[labels == c].mean(axis=0)
    return centers


def faulty_update(X: Array, labels: Array, k: int) -> Array:
    centers = np.zeros((k, X.shape[1]))
    for c in range(k):
        centers[c] = X[labels == c].mean()
    return centers


def update_cases() -> list[dict[str, Any]]:
    cases = [
        ([[0, 4], [2, 8]], [0, 0], 1),
        ([[0, 0], [9, 1], [2, 0], [7, 3]], [0, 1, 0, 0], 2),
        ([[1], [2], [6], [10]], [1, 1, 1, 0], 2),
        (np.random.default_rng(0).normal(size=(9, 3)).round(1), np.arange(9) % 3, 3),
    ]
    return [{"X": np.array(X, float), "labels": np.array(labels), "k": k} for X, labels, k in cases]


def weighted_update(X: Array, w: Array, labels: Array, k: int) -> Array:
    centers = np.zeros((k, X.shape[1]))
    for c in range(k):
        mine = labels == c
        centers[c] = (w[mine, None] * X[mine]).sum(axis=0) / w[mine].sum()
    return centers


def weighted_cases() -> list[dict[str, Any]]:
    weights = [[3, 1], [1, 2, 0, 4], [0.5, 0.25, 2, 7], np.arange(1, 10)]
    pairs = zip(update_cases(), weights, strict=True)
    return [{"X": case["X"], "w": np.array(w, float)} | case for case, w in pairs]


def weighted_clusters(rng: Generator, n: int) -> tuple:
    return untidy.points(rng, n), untidy.positive(rng, n), untidy.labels(rng, n, n // 2), n // 2


def weighted_sums(X: Array, w: Array, labels: Array, k: int) -> Array:
    return (labels == np.arange(k)[:, None]) @ (w[:, None] * X)


def ends_alike(start: Any, other: Any) -> bool:
    corners = [[0, 0], [0, 2], [4, 0], [4, 2]]
    ends = [kmeans(corners, 2, init=np.reshape(s, (2, 2))).objective for s in (start, other)]
    return bool(np.isclose(*ends))


EXERCISES = [
    ByHand(
        name="02-by-hand",
        answer={"first J": 171, "final centres": [2, 14], "final J": 22},
        mistakes=[
            Mistake({"first J": 170}, "Every point counts: the point at 1 is 1 from its centre."),
            Mistake({"first J": 19}, "19 is the sum of the distances; J needs their squares."),
            Mistake(
                {"first J": 62.5}, "That J comes after the first update. Take it one step sooner."
            ),
            Mistake(
                {"final centres": [0.5, 11]},
                "Those are the centres after one update. Assign again: does any point switch?",
            ),
        ],
        hints=[
            "The first assignment gives the clusters {0, 1} and {5, 12, 16}.",
            "Their means are 0.5 and 11. Which of those is nearer to the point 5?",
        ],
        explanation="""
            From the centres 0 and 5, the clusters are {0, 1} and {5, 12, 16}, so
            J = 0 + 1 + 0 + 49 + 121 = **171**. The update moves the centres to 0.5 and 11. The
            point 5 is now 4.5 from one and 6 from the other, so it switches, although a centre
            began on top of it. The means of {0, 1, 5} and {12, 16} are **2 and 14**, nothing else
            switches, and J = 4 + 1 + 9 + 4 + 4 = **22**.
        """,
    ),
    Code(
        name="02-assign",
        answer=assign,
        cases=assign_cases,
        drawn=lambda rng, n: (untidy.points(rng, n), untidy.points(rng, 4)),
        accepts=is_nearest,
        mistakes=[
            Mistake(
                lambda X, centers: ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=0),
                "That is the nearest point to each centre. Take the minimum along the other axis.",
            ),
            Mistake(
                lambda X, centers: np.abs(X[:, None] - centers).sum(axis=2).argmin(axis=1),
                "That is the Manhattan distance. J needs the differences squared.",
            ),
            Mistake(
                lambda X, centers: ((X[:, None] - centers).sum(axis=2) ** 2).argmin(axis=1),
                "Square each difference before you add them, or they can cancel.",
            ),
            Mistake(
                lambda X, centers: ((X[:, None] - centers) ** 2).sum(axis=2).min(axis=1),
                "These are the least squared distances. The labels say where they are: use argmin.",
            ),
            Mistake(
                lambda X, centers: np.abs(X[:, None] - centers).max(axis=2).argmin(axis=1),
                "That looks only at the largest difference. Add up the squares of them all.",
            ),
        ],
        hints=[
            "Build an n x k table first: row i holds point i's squared distance to each centre.",
            "Column c of that table is ((X - centers[c]) ** 2).sum(axis=1). A loop over c is fine.",
            "table.argmin(axis=1) gives the position of the least entry in each row.",
        ],
        explanation="""
            Indexing with `None` adds an axis of length 1, which NumPy stretches to match the other
            array, so `offsets[i, c]` is the vector from centre c to point i. Squaring and summing
            over the last axis gives the table that we wrote out by hand for six points. No square
            root is needed, because the smallest square belongs to the smallest distance.
        """,
    ),
    Code(
        name="02-mend",
        answer=update,
        starter=faulty_update,
        cases=update_cases,
        drawn=lambda rng, n: (untidy.points(rng, n), untidy.labels(rng, n, n // 2), n // 2),
        mistakes=[
            Mistake(
                faulty_update, "Each centre's coordinates are all equal. What is being averaged?"
            ),
            Mistake(
                lambda X, labels, k: np.array(
                    [X[labels == c].sum(axis=0) / len(X) for c in range(k)]
                ),
                "Divide each sum by the size of its cluster, and not by n.",
            ),
        ],
        hints=[
            "Press 'Show that step', then step on. Along what line do the faulty centres travel?",
            "What shape does X[labels == c].mean() have? What shape should a centre have?",
        ],
        explanation="""
            Without `axis=0`, `mean` averages every number in the cluster's rows, lengths and waits
            together. NumPy then copies that one number into both coordinates without complaint, so
            every centre lands on the diagonal. Old Faithful's two clouds happen to lie near the
            diagonal, which is why the picture looked right. Comparing steps with a trusted run
            catches what the eye forgives.
        """,
    ),
    ByHand(
        name="02-trap",
        answer=[[2, 0], [2, 2]],
        same=ends_alike,
        mistakes=[
            Mistake(
                [[0, 0], [4, 2]],
                "From there k-means ends with the left and the right pair, and J = 4.",
            )
        ],
        hints=[
            "Which two pairs of corners give J = 16? Where are their means?",
            "Put the centres where the border between their cells runs from left to right.",
        ],
        explanation="""
            One answer is `[[2, 0], [2, 2]]`; so is `[[0, 0], [0, 2]]`, which a Forgy start could
            pick. The clusters are the bottom pair and the top pair, with means (2, 0) and (2, 2).
            Each corner has d² = 4 to its own centre and 8 to the other, so nothing switches, and
            J = 16. Widen the rectangle to 400 and the same trap has J = 160,000, while the best J
            is still 4. A local minimum can be worse than the best by any factor.
        """,
    ),
    Code(
        name="02-weighted",
        answer=weighted_update,
        cases=weighted_cases,
        drawn=weighted_clusters,
        mistakes=[
            Mistake(
                lambda X, w, labels, k: update(X, labels, k),
                "These are the plain means. A point of weight 3 should pull as three points do.",
            ),
            Mistake(
                lambda X, w, labels, k: (
                    weighted_sums(X, w, labels, k) / np.bincount(labels)[:, None]
                ),
                "Divide by the cluster's total weight, and not by its number of points.",
            ),
            Mistake(
                lambda X, w, labels, k: weighted_sums(X, w, labels, k) / w.sum(),
                "Divide by the weight of that cluster alone, and not by all the weight.",
            ),
        ],
        hints=[
            "A weight of 3 means the same as three copies of the point. What is their mean?",
            "In one dimension, the derivative of sum(w * (x - m)**2) is -2 * sum(w * (x - m)).",
            "Setting that to zero gives m = sum(w * x) / sum(w), over the cluster's points.",
        ],
        explanation=r"""
            The derivative of $\sum_i w_i \lVert x_i - \mu \rVert^2$ vanishes where
            $\sum_i w_i (x_i - \mu) = 0$, that is, at the **weighted mean**
            $\mu = \sum_i w_i x_i / \sum_i w_i$. The assignment step needs no change, because
            multiplying all of a point's distances by its weight leaves the smallest the smallest.
            Remember this update: lessons 07 and 10 to 14 all use it, and differ mainly in how
            they choose the weights.
        """,
    ),
    Judgement(
        name="02-customers",
        answer="""
            First, the columns are not standardised. Incomes differ by thousands and ages by tens,
            so the distances are income alone, and the clusters are income bands. Standardise, or
            choose units on purpose. Second, the best J falls whenever k rises, so the largest k
            was sure to win. Look for a bend in J and a peak in the silhouette, and ask how many
            groups the shop can act on. Third, one start may end in a poor local minimum: keep the
            best of ten or more. Even then, k-means returns k clusters from any data, so plot them
            before calling them kinds of customer.
        """,
        points=[
            "what the units do to the distances?",
            "why the lowest J cannot choose k, and what can?",
            "what may go wrong with a single start?",
        ],
        hints=[
            "Which of the two columns decides which centre is nearest?",
            "What would J have been with k = 2,000? And with another seed?",
        ],
    ),
]
