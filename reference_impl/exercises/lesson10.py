"""Exercises on robust statistics."""

from typing import Any

import numpy as np

from reference_impl.algorithms.robust import l1_regression
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.inputs import Array


def weiszfeld_step(X: Array, center: Array) -> Array:
    distances = np.sqrt(((X - center) ** 2).sum(axis=1))
    w = 1 / distances
    return w @ X / w.sum()


def weiszfeld_cases() -> list[dict[str, Any]]:
    cases = [
        ([[0], [1], [8]], [2]),
        ([[3, 4], [0, 1], [-10, 0]], [0, 0]),
        ([[2, 5]], [0, 1]),
        ([[1, 1], [1, 1], [4, 5], [0, 7]], [2, 2]),
        (np.random.default_rng(0).normal(size=(9, 3)).round(1), [0.25, 0, 0]),
    ]
    return [{"X": np.array(X, float), "center": np.array(mu, float)} for X, mu in cases]


def averaged_by(weigh: Any) -> Any:
    """A step that gets its weights from the offsets in another way."""
    return lambda X, center: np.average(X, axis=0, weights=weigh(X - center))


def rows_to_keep(residuals: Array, h: int) -> Array:
    order = np.argsort(residuals**2)
    return order[:h]


def faulty_rows_to_keep(residuals: Array, h: int) -> Array:
    order = np.argsort(residuals)
    return order[:h]


def keep_cases() -> list[dict[str, Any]]:
    cases = [
        ([1, -9, 2], 2),
        ([0.5, 7, -0.2, -6, 1], 3),
        ([2, -2, 2, 0, 5], 2),  # a tie
        ([-3, 1, 4], 3),
        (np.random.default_rng(0).normal(size=12).round(2), 7),
    ]
    return [{"residuals": np.array(r, float), "h": h} for r, h in cases]


def are_nearest(rows: Any, residuals: Array, h: int) -> bool:
    kept = np.arange(len(residuals))[rows]
    smallest = np.sort(np.abs(residuals))[:h]
    return len(set(kept)) == len(kept) == h and np.allclose(np.sort(abs(residuals[kept])), smallest)


def my_weight(t: Array) -> Array:
    return 1 / (1 + t**2) ** 2


def weight_cases() -> list[dict[str, Any]]:
    return [{"t": np.array(t, float)} for t in ([1, 2], [0, 0.5, 3], [-1, -4, 100])]


def turns_l1_alike(point: Any, other: Any) -> bool:
    def falls(x: float, y: float) -> bool:
        return bool(l1_regression([1, 2, 3, 4, 5, x], [1, 2, 3, 4, 5, y]).slopes[0] < -1e-9)

    return falls(*point) == falls(*other)


EXERCISES = [
    ByHand(
        name="10-by-hand",
        answer={"median": 6, "MAD": 3, "weight of 36": 0.1, "next estimate": 26.6 / 4.1},
        mistakes=[
            Mistake({"MAD": 7.4}, "7.4 is the mean of the deviations. The MAD is their median."),
            Mistake({"MAD": 4.448}, "That is the MADN. The MAD has no factor 1.4826."),
            Mistake({"weight of 36": 1 / 30}, "Divide the residual by the scale first: t = r / s."),
            Mistake({"next estimate": 5.32}, "Divide by the sum of the weights, not by 5."),
        ],
        hints=[
            "The distances from the median are 3, 1, 0, 3 and 30. Sort them.",
            "With s = 3, the value 36 has t = 10. The other four have |t| ≤ 1, and weigh 1.",
        ],
        explanation="""
            The median is **6**. The sorted deviations are 0, 1, 3, 3, 30, so the MAD is **3**.
            Only 36 lies beyond c: its t is 30 / 3 = 10, and its weight 1/10 = **0.1**. The weighted
            mean is (3 + 5 + 6 + 9 + 3.6) / 4.1 = **6.49**, against a plain mean of 11.8. Were the
            36 a million, it would weigh three millionths, and the result would be much the same.
        """,
    ),
    Code(
        name="10-weiszfeld",
        answer=weiszfeld_step,
        cases=weiszfeld_cases,
        drawn=lambda rng, n: (untidy.points(rng, n), untidy.numbers(rng, 3) + 0.125),
        mistakes=[
            Mistake(
                averaged_by(lambda offsets: 1 / (offsets**2).sum(axis=1)),
                "Those weights are one over the squared distances. Take the square root.",
            ),
            Mistake(
                averaged_by(lambda offsets: np.linalg.norm(offsets, axis=1)),
                "That gives far points more weight. The weight is one over the distance.",
            ),
            Mistake(
                lambda X, center: 1 / np.linalg.norm(X - center, axis=1) @ X / len(X),
                "A weighted mean divides by the sum of the weights, not by n.",
            ),
        ],
        hints=[
            "Find n distances first, one for each row of X - center.",
            "With weights w, the weighted sum of the rows is w @ X.",
        ],
        explanation="""
            Subtract the old centre from both sides, and the step reads: move by
            Σ w_i (x_i − μ) / Σ w_i. The top of that fraction is the net pull, so the centre moves
            along the net pull and stops only where it is zero. The library's version also copes
            with a centre that sits on a point, where this one would divide by zero.
        """,
    ),
    Code(
        name="10-mend",
        answer=rows_to_keep,
        starter=faulty_rows_to_keep,
        cases=keep_cases,
        drawn=lambda rng, n: (untidy.numbers(rng, n), int(rng.integers(n // 2, n))),
        accepts=are_nearest,
        mistakes=[
            Mistake(
                lambda residuals, h: np.argsort(-(residuals**2))[:h],
                "Those are the worst fitted points. Keep the other end of the order.",
            ),
            Mistake(
                lambda residuals, h: np.sort(residuals**2)[:h],
                "Those are the squares themselves. Return their row numbers, with argsort.",
            ),
        ],
        hints=[
            "In the player, on which side of the line are all the crosses?",
            "A residual of −9 sorts before one of 1. Which of those points is nearer to the line?",
        ],
        explanation="""
            The faulty version sorts signed residuals, so it keeps the points that lie lowest,
            however far below the line. On the phone calls, whose outliers are all too high, that
            fault would pass unnoticed. Test robust code with outliers on both sides.
        """,
    ),
    Code(
        name="10-weight",
        answer=my_weight,
        cases=weight_cases,
        drawn=lambda rng, n: (untidy.numbers(rng, n),),
        mistakes=[
            Mistake(lambda t: t / (1 + t**2) ** 2, "That is the influence ψ. The weight is ψ / t."),
            Mistake(
                lambda t: 1 / (2 * (1 + t**2)),
                "That is ρ / t². Differentiate ρ first, and then divide by t.",
            ),
            Mistake(
                lambda t: t / (1 + t**2) ** 2 / t,
                "At t = 0 that is 0 / 0. Cancel the t on paper.",
            ),
        ],
        hints=[
            "The weight is w(t) = ρ′(t) / t.",
            "ρ(t) = 1/2 − 1 / (2(1 + t²)), which is easier to differentiate.",
        ],
        explanation="""
            ψ(t) = ρ′(t) = t / (1 + t²)², so w(t) = 1 / (1 + t²)². The influence falls back towards
            zero like 1 / t³, so from a robust start this loss withstands leverage points, as
            Tukey's does. It is known as the Geman-McClure loss, and lesson 13 meets the same weight
            inside a clustering method.
        """,
    ),
    ByHand(
        name="10-lever",
        answer=[20, 0],
        same=turns_l1_alike,
        mistakes=[
            Mistake(
                [5, -1000],
                "L1 still slopes upwards. Being far in y gives a point no more pull: what does?",
            )
        ],
        hints=[
            "Under L1 every point pulls with strength 1, but its lever is its distance along x.",
            "Turning the line about x = 3, the five resist with levers 2 + 1 + 0 + 1 + 2 = 6.",
        ],
        explanation="""
            Any point that is far enough out in x, and on the falling side of (3, 3), will do:
            (20, 0), say. Turn the line about (3, 3) so that its slope drops by δ. The five
            residuals grow by 6δ in all, while the new point's shrinks by 17δ. So J keeps falling
            until the line runs through the new point. One point in six has broken L1.
        """,
    ),
    Judgement(
        name="10-delete",
        answer="""
            The rule uses the very estimates that outliers spoil. Those far out in x pull the
            least-squares line towards themselves, so their residuals are small, and every outlier
            inflates the standard deviation. The rule may then delete nothing, or delete good
            points. I would fit least trimmed squares, refine it with Tukey's weights, and measure
            the residuals against a scale based on their median. Then I would look at the points of
            low weight before removing any: they may be a failed sensor, or they may be the finding.
        """,
        points=[
            "that outliers inflate the standard deviation which is meant to expose them?",
            "that a leverage point draws the line to itself, and so has a small residual?",
            "which fit and which scale you would use in their place?",
            "that flagged points should be looked at, since they need not be errors?",
        ],
        hints=[
            "Try the rule on the stars: how large are the giants' least-squares residuals?",
            "Recall the seedling of 200 cm, only 2 standard deviations from the mean.",
        ],
    ),
]
