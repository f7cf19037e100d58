"""Exercises on typicality, robust scales and mountains."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.inputs import Array


def typicalities(d2: Array, eta: Array, m: float) -> Array:
    return 1 / (1 + (d2 / eta) ** (1 / (m - 1)))


def typicality_cases() -> list[dict[str, Any]]:
    cases = [
        ([[0], [4], [16]], [4], 2.0),
        ([[1, 9], [4, 4], [100, 0]], [1, 9], 2.0),
        ([[4, 1], [9, 16]], [1, 4], 3.0),
        (np.random.default_rng(0).uniform(0, 9, (5, 3)).round(1), [0.5, 2, 7], 1.5),
    ]
    return [{"d2": np.array(d2, float), "eta": np.array(e, float), "m": m} for d2, e, m in cases]


def shared_out(d2: Array, eta: Array, m: float) -> Array:
    u = typicalities(d2, eta, m)
    return u / u.sum(axis=1, keepdims=True)


def median_scales(d2: Array) -> Array:
    nearest = d2.argmin(axis=1)
    return np.array([np.median(d2[nearest == c, c]) for c in range(d2.shape[1])])


def faulty_scales(d2: Array) -> Array:
    return np.array([np.median(d2[:, c]) for c in range(d2.shape[1])])


def scale_cases() -> list[dict[str, Any]]:
    X = np.random.default_rng(0).normal(size=(12, 1)) + np.repeat([[0], [5], [9]], 4, axis=0)
    tables = [
        [[1, 81], [81, 1], [100, 0], [144, 4]],
        [[0], [1], [100]],
        ((X - np.array([0, 5, 9])) ** 2).round(2),
    ]
    return [{"d2": np.array(d2, float)} for d2 in tables]


def any_squared_distances(rng: Generator, n: int) -> tuple:
    """Each row has one least entry, and each column holds some row's."""
    d2 = untidy.positive(rng, n, 3)
    d2[np.arange(n), untidy.labels(rng, n, 3)] = d2.min(axis=1) - 0.25
    return (d2,)


def distinct_centers(centers: Array, scale: Array) -> list[int]:
    kept: list[int] = []
    for c in range(len(centers)):
        gaps = np.linalg.norm(centers[kept] - centers[c], axis=1)
        if np.all(gaps > np.minimum(scale[kept], scale[c])):
            kept.append(c)
    return kept


def center_cases() -> list[dict[str, Any]]:
    cases = [
        ([[3]], [1]),
        ([[0], [5], [0.1]], [1, 1, 1]),
        ([[0, 0], [2, 0]], [0.5, 3]),
        ([[0, 0], [2, 0]], [3, 0.5]),
        ([[0], [2]], [2, 2]),  # on each other's circle
        ([[0], [0.8], [1.6]], [1, 1, 1]),
        ([[0, 0], [1.2, 1.2], [9, 9], [9, 9]], [2, 2, 1, 1]),
    ]
    return [{"centers": np.array(mu, float), "scale": np.array(s, float)} for mu, s in cases]


def thinned(centers: Array, reach: Array, against_all: bool = False) -> list[int]:
    near = np.linalg.norm(centers[:, None] - centers, axis=2) <= reach
    kept: list[int] = []
    for c in range(len(centers)):
        if not near[c, list(range(c)) if against_all else kept].any():
            kept.append(c)
    return kept


EXERCISES = [
    ByHand(
        name="13-by-hand",
        answer={"typicalities": [0.2, 0.8], "memberships": [0.69, 0.31]},
        mistakes=[
            Mistake(
                {"typicalities": [1 / 5, 2 / 5]},
                "The scale 6 is a distance, √η. The formula needs η = 36.",
            ),
            Mistake(
                {"typicalities": [1 / 3, 2 / 3]}, "Square the ratio of distance to scale first."
            ),
            Mistake({"memberships": [0.6, 0.4]}, "Closeness is 1 over the squared distance."),
        ],
        hints=[
            "At m = 2 a typicality is η / (η + d²), and η is the square of the scale.",
            "Memberships ignore the scales: share in the ratio 1/4 : 1/9.",
        ],
        explanation="""
            The typicalities are 1 / (1 + 4) = **0.2** and 36 / (36 + 9) = **0.8**. The memberships
            are in the ratio 9 : 4, which gives **0.69 and 0.31**. They disagree about where the
            point belongs: it is nearer to the tight cluster's centre, but well outside that
            cluster, and well inside the wide one. That these typicalities sum to 1 is a fluke.
        """,
    ),
    Code(
        name="13-typicality",
        answer=typicalities,
        cases=typicality_cases,
        drawn=lambda rng, n: (
            untidy.positive(rng, n, 3),
            untidy.positive(rng, 3),
            untidy.fuzzifier(rng),
        ),
        mistakes=[
            Mistake(shared_out, "Do not make the rows sum to 1. Dropping that rule is the point."),
            Mistake(lambda d2, eta, m: eta / (eta + d2), "That is right for m = 2 only."),
            Mistake(
                lambda d2, eta, m: typicalities(d2, eta**2, m),
                "eta is a squared distance already, like d2.",
            ),
        ],
        hints=[
            "d2 / eta divides each column by its own cluster's η, with no loop.",
            "Raise that ratio to the power 1 / (m - 1), add 1, and take the reciprocal.",
        ],
        explanation="""
            There is no sum over the clusters, so each column of the result depends on that column
            of d² alone. This one line is the whole difference from fuzzy c-means. It is why a
            remote point fades in every cluster, and also why two centres can settle in one place.
        """,
    ),
    Code(
        name="13-mend",
        answer=median_scales,
        starter=faulty_scales,
        cases=scale_cases,
        drawn=any_squared_distances,
        mistakes=[
            Mistake(faulty_scales, "Each median still includes the other clusters' points."),
            Mistake(
                lambda d2: np.array([d2[d2.argmin(1) == c, c].mean() for c in range(d2.shape[1])]),
                "The right points, but one stray can inflate a mean. Keep the median.",
            ),
        ],
        hints=[
            "With three equal clusters, what share of a column belongs to that cluster?",
            "d2.argmin(axis=1) gives each point's nearest centre. Use it to pick the rows.",
        ],
        explanation="""
            A median survives up to half its values being wrong. But from one cluster's point of
            view the other clusters are outliers too, and with three equal clusters they are two
            thirds of the column. The median then measures the gap to a neighbour. Keeping only
            the points nearest to each centre restores the majority.
        """,
    ),
    Code(
        name="13-distinct",
        answer=distinct_centers,
        cases=center_cases,
        drawn=lambda rng, n: (untidy.points(rng, n), untidy.positive(rng, n)),
        mistakes=[
            Mistake(
                lambda centers, scale: thinned(centers, np.maximum.outer(scale, scale)),
                "That drops a tight cluster beside a wide one. Use the smaller of the two scales.",
            ),
            Mistake(
                lambda centers, scale: thinned(centers, np.minimum.outer(scale, scale), True),
                "Compare each centre only with those that were kept, not with those dropped.",
            ),
            Mistake(
                lambda centers, scale: thinned(centers, np.minimum.outer(scale, scale) - 1e-9),
                "A distance that equals the scale counts as within it: use <=.",
            ),
            *(
                Mistake(
                    lambda centers, scale, whose=whose: thinned(centers, scale[whose]),
                    "That uses only one of the two scales. Each must lie within the other's.",
                )
                for whose in (np.s_[:, None], np.s_[None, :])
            ),
        ],
        hints=[
            "Keep a list of row numbers, and test each new centre against centers[kept].",
            "Each is inside the other's circle when their distance is at most the smaller scale.",
        ],
        explanation="""
            Centres that ignore each other are a nuisance if you want exactly k clusters, but they
            are useful if you do not know k. Start with too many, let each climb to a dense place,
            and drop the repeats. That is the least biased method's plan too, here with a scale
            for each cluster.
        """,
    ),
    Judgement(
        name="13-coincide",
        points=[
            "why two centres of this method can end in one place?",
            "that this does not show the data to have only two groups?",
            "something that you would try next?",
        ],
        answer="""
            No. Possibilistic centres do not compete, so each goes to whichever peak of the density
            is nearest at its scale. The result shows only that these scales see two peaks from
            these starts. Two groups that touch make one peak, as two of the iris species do, and
            noise can inflate the scales until separate groups merge. I would look at the scales,
            try smaller ones or the improved method, and compare with a method that shares points.
        """,
        hints=[
            "What did the method find in the irises, and how many species are there?",
            "What happened on the geyser when strays were added?",
        ],
    ),
]
