"""Exercises on fuzzy c-means and the noise cluster."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.inputs import Array

TABLES = (
    [[1, 9]],
    [[4, 4], [1, 16], [25, 100]],
    [[1, 4, 4], [9, 1, 36]],
    [[2], [7]],
    np.random.default_rng(0).uniform(0.1, 9, (6, 4)).round(1),
)


def rows_to_one(values: Array) -> Array:
    return values / values.sum(axis=1, keepdims=True)


def memberships(d2: Array, m: float) -> Array:
    closeness = d2 ** (-1 / (m - 1))
    return closeness / closeness.sum(axis=1, keepdims=True)


def membership_cases() -> list[dict[str, Any]]:
    pairs = zip(TABLES, (2.0, 3.0, 2.0, 1.5, 1.25), strict=True)
    return [{"d2": np.array(d2, float), "m": m} for d2, m in pairs]


def move(X: Array, u: Array, m: float) -> Array:
    pulls = u**m
    return pulls.T @ X / pulls.sum(axis=0)[:, None]


def faulty_move(X: Array, u: Array, m: float) -> Array:
    pulls = u**m
    return pulls.T @ X / u.sum(axis=0)[:, None]


def move_cases() -> list[dict[str, Any]]:
    rng = np.random.default_rng(0)
    cases = [
        ([[10], [20]], [[0.5, 0.5], [0.5, 0.5]], 2.0),
        ([[0], [4], [6]], [[1, 0], [0.5, 0.5], [0, 1]], 2.0),
        ([[0, 1], [4, 3], [6, 9]], [[0.9, 0.1], [0.5, 0.5], [0.2, 0.8]], 3.0),
        (rng.normal(size=(7, 3)).round(1), rows_to_one(rng.uniform(size=(7, 4))), 1.5),
    ]
    return [{"X": np.array(X, float), "u": np.array(u, float), "m": m} for X, u, m in cases]


def any_shared_points(rng: Generator, n: int) -> tuple:
    return untidy.points(rng, n), untidy.memberships(rng, n, 4), untidy.fuzzifier(rng)


def soft_memberships(d2: Array, T: float) -> Array:
    closeness = np.exp(-(d2 - d2.min(axis=1, keepdims=True)) / T)
    return closeness / closeness.sum(axis=1, keepdims=True)


def soft_cases() -> list[dict[str, Any]]:
    remote = [[1, 2], [5000, 5001]], [[5000, 1]]
    pairs = zip([*TABLES, *remote], (4.0, 10.0, 1.0, 2.0, 0.5, 1.0, 1.0), strict=True)
    return [{"d2": np.array(d2, float), "T": T} for d2, T in pairs]


EXERCISES = [
    ByHand(
        name="12-by-hand",
        answer={"plain": [0.8, 0.2], "with noise": [4 / 9, 1 / 9, 4 / 9], "alpha": 0.2},
        mistakes=[
            Mistake({"plain": [2 / 3, 1 / 3]}, "Closeness is 1 over the squared distance."),
            Mistake({"plain": [0.2, 0.8]}, "The nearer centre gets the larger share."),
            Mistake(
                {"with noise": [4 / 13, 1 / 13, 8 / 13]},
                "δ is a distance, like the others, so square it too.",
            ),
            Mistake({"alpha": 1 / 3}, "The relation holds for δ², which is 4, and not for δ."),
        ],
        hints=[
            "The squared distances are 4 and 16, so the closenesses are 1/4 and 1/16.",
            "Noise is a third cluster, whose squared distance is δ² = 4.",
            "Solve (1 - α) / α = δ² for α.",
        ],
        explanation="""
            The closenesses 1/4 and 1/16 are in the ratio 4 : 1, which gives **0.8 and 0.2**. Noise
            adds a closeness of 1/4, so the ratio becomes 4 : 1 : 4, or **0.44, 0.11 and 0.44**.
            The two real clusters keep their ratio, and noise ties with the nearer one because the
            point is exactly δ from it. Finally α = 1 / (1 + δ²) = **0.2**.
        """,
    ),
    Code(
        name="12-memberships",
        answer=memberships,
        cases=membership_cases,
        drawn=lambda rng, n: (untidy.positive(rng, n, 3), untidy.fuzzifier(rng)),
        mistakes=[
            Mistake(
                lambda d2, m: rows_to_one(d2 ** (-2 / (m - 1))),
                "The exponent 2 / (m - 1) is for plain distances. These are squared already.",
            ),
            Mistake(
                lambda d2, m: rows_to_one(d2 ** (1 / (m - 1))),
                "That favours the farthest centre. The exponent needs a minus sign.",
            ),
            Mistake(lambda d2, m: rows_to_one(1 / d2), "That is right for m = 2 only. Bring in m."),
            Mistake(
                lambda d2, m: rows_to_one(d2.T ** (-1 / (m - 1))).T,
                "Your columns sum to 1. It is each point, a row, that is shared out.",
            ),
        ],
        hints=[
            "Raise the whole table to the power -1 / (m - 1) to get the closenesses.",
            "Divide each row by its sum. sum(axis=1, keepdims=True) keeps the shapes in step.",
        ],
        explanation="""
            The multiplier λ only scales a row, so we can work out the closenesses without it and
            then divide by their sum. The course's version first divides each row by its least d².
            That changes no ratio, but it stops the power from overflowing when m is near 1, and it
            gives a point that sits exactly on a centre wholly to that centre.
        """,
    ),
    Code(
        name="12-mend",
        answer=move,
        starter=faulty_move,
        cases=move_cases,
        drawn=any_shared_points,
        mistakes=[
            Mistake(
                faulty_move,
                "The centres shrink towards the origin. What must a weighted mean be divided by?",
            ),
            Mistake(
                lambda X, u, m: u.T @ X / u.sum(axis=0)[:, None],
                "That is a weighted mean, but J weighs each d² by u to the power m.",
            ),
        ],
        hints=[
            "Try it on two points at 10 and 20, with every membership 0.5. Where is each centre?",
            "The weights on top and the weights underneath must be the same ones.",
        ],
        explanation="""
            The top of the fraction used uᵐ and the bottom used u. As uᵐ is the smaller, every
            centre was multiplied by a number below 1, and so drawn towards the origin. On
            standardised data the result looks plausible. Shifting the data exposes it: a true mean
            shifts by the same amount, and this one does not.
        """,
    ),
    Code(
        name="12-entropy",
        answer=soft_memberships,
        cases=soft_cases,
        drawn=lambda rng, n: (untidy.positive(rng, n, 4) + rng.choice([0, 90_000], (n, 4)), n / 4),
        mistakes=[
            Mistake(
                lambda d2, T: rows_to_one(np.exp(-d2 / T)),
                "The formula is right, but exp(-5000) rounds to 0, and 0 / 0 is NaN. Subtract "
                "each row's least d² first: it cancels in the ratio.",
            ),
            Mistake(
                lambda d2, T: soft_memberships(d2, 1 / T),
                "Solve for log u once more: d² is divided by T, not multiplied.",
            ),
            Mistake(
                lambda d2, T: rows_to_one(np.exp((d2.max(axis=1, keepdims=True) - d2) / T)),
                "With the largest d² taken off, exp overflows. Subtract each row's least.",
            ),
        ],
        hints=[
            "The derivative of u log u is log u + 1. So d² + T (log u + 1) = λ in every cluster.",
            "Hence u is exp(-d² / T) times a factor that is the same along the row.",
        ],
        explanation="""
            Setting d² + T (log u + 1) = λ gives u in proportion to exp(-d² / T). These are lesson
            07's memberships for round Gaussians of equal weight and variance T / 2. They depend on
            the *differences* between squared distances, where fuzzy c-means uses their *ratios*.
            So a remote point usually goes wholly to one cluster and pulls with full strength: this
            rule is no cure for outliers either.
        """,
    ),
    Judgement(
        name="12-sensors",
        points=[
            "that equal memberships can mean far from everything, as well as in between?",
            "what to look at, or to run, to tell the two apart?",
            "how δ would be chosen, or what could go wrong with it?",
        ],
        answer="""
            Not yet. Memberships depend only on the ratios of the distances, so a reading that is
            far from all three states also gets about a third of each. It may come from a fault, or
            from a broken sensor. I would look at its distance to the nearest centre, or run noise
            clustering and read its noise membership. I would set δ from the distances seen while
            the pump was known to be healthy, and check that the three states are about equally
            wide, since they must share that one δ.
        """,
        hints=[
            "Which two points in this lesson both had memberships of a half?",
            "What happens to a point's memberships if all its distances are multiplied by 100?",
        ],
    ),
]
