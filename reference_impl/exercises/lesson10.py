"""Exercises and questions on robust statistics."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.robust import l1_regression, m_estimate
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced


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


@traced
def my_m_estimate(X: Array, center: Array, weight: Callable, scale: float) -> Steps:
    yield Step("start", center=center)
    while True:
        t = np.linalg.norm(X - center, axis=1) / scale
        w = weight(t)
        yield Step("reweigh", weights=w)
        previous, center = center, w @ X / w.sum()
        yield Step("move", center=center)
        if np.linalg.norm(center - previous) < 1e-6:
            return True


def huber(t: Array) -> Array:
    return 1 / np.maximum(t, 1)


def cauchy(t: Array) -> Array:
    return 1 / (1 + t**2)


def tukey(t: Array) -> Array:
    return (1 - np.minimum(t, 1) ** 2) ** 2


def reweight_cases() -> list[dict[str, Any]]:
    cases: list[tuple[Any, Any, Callable, float]] = [
        ([[0], [1], [10]], [4], cauchy, 2),
        ([[20], [23], [24], [26], [72]], [33], huber, 3),
        ([[0], [1], [10], [11], [13]], [3], tukey, 5),  # the start picks the smaller group
        ([[0], [1], [10], [11], [13]], [8], tukey, 5),
        ([[0, 0], [3, 4], [0, 2], [30, 5]], [9, 1], cauchy, 3),
        ([[0, 1], [2, 1], [12, 1]], [7, 1], cauchy, 2),  # one column never moves
        ([[0], [0], [0], [4], [9], [9], [9]], [0.5], huber, 0.25),  # it needs many rounds
    ]
    return [
        {"X": np.array(X, float), "center": np.array(mu, float), "weight": weight, "scale": s}
        for X, mu, weight, s in cases
    ]


def points_to_reweigh(rng: Generator, n: int) -> tuple:
    return untidy.points(rng, n), untidy.numbers(rng, 3), cauchy, float(rng.integers(8, 20) / 4)


def same_center(got: Trace, expected: Trace) -> bool:
    return close(got.center, expected.center, atol=1e-3)


def stopping_after(rounds: int) -> Method:
    return traced(
        lambda X, *rest: (yield from islice(my_m_estimate.steps(X, *rest), 1 + 2 * rounds))
    )


def weighing_by(t_for: Callable[[Array, float], Array]) -> Method:
    """A run that hands the weight function something else in place of t."""

    def run(X: Array, center: Array, weight: Callable, scale: float) -> Steps:
        yield from my_m_estimate.steps(X, center, lambda t: weight(t_for(t, scale)), scale)

    return traced(max_steps=3000)(run)


def turns_l1_alike(point: Any, other: Any) -> bool:
    def falls(x: float, y: float) -> bool:
        return bool(l1_regression([1, 2, 3, 4, 5, x], [1, 2, 3, 4, 5, y]).slopes[0] < -1e-9)

    return falls(*point) == falls(*other)


EXERCISES = [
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
    ByHand(
        name="10-by-hand",
        answer={"median": 6, "MAD": 3, "weight of 36": 0.1, "next estimate": 26.6 / 4.1},
        mistakes=[
            Mistake({"MAD": 7.4}, "7.4 is the mean of the deviations. The MAD is their median."),
            Mistake({"MAD": 4.448}, "That is the MADN. The MAD has no factor 1.4826."),
            Mistake({"weight of 36": 1 / 30}, "Divide the distance by the scale first, to get t."),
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
            zero like 1 / t³, so this loss redescends, and faster than Cauchy's. It is
            known as the Geman-McClure loss, and lesson 12 meets the same weight inside
            a clustering method.
        """,
    ),
    WholeAlgorithm(
        name="10-reweight",
        answer=my_m_estimate,
        fields=("center",),
        like=m_estimate,
        cases=reweight_cases,
        drawn=points_to_reweigh,
        same=same_center,
        mistakes=[
            Mistake(
                stopping_after(1),
                "Your run ends where the first move does. The centre has moved, so the distances "
                "and the weights must be worked out again.",
            ),
            Mistake(
                stopping_after(10),
                "Ten rounds are not always enough. Go on until the centre all but stops.",
            ),
            Mistake(
                weighing_by(lambda t, s: t * s),
                "The weight function takes t, which is the distance divided by the scale.",
            ),
            Mistake(
                weighing_by(lambda t, s: t**2 * s),
                "Those are squared distances. Take the square root before you divide by the scale.",
            ),
        ],
        hints=[
            "A round is your Weiszfeld step, with weight(distances / scale) as its weights.",
            "Keep the old centre under another name, so that you can measure the move.",
            "Use `while True:`, and return True once np.linalg.norm(center - previous) < 1e-6.",
        ],
        explanation="""
            The loop never mentions a loss. All that it knows of Huber, Cauchy or Tukey is the
            function that it is given, so one loop serves for them all. It tests the size of the
            move, because the weights vary smoothly and never repeat exactly, as the labels of
            k-means do. The library's version also chooses the start and the scale, and works out J.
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
            "Try it on the residuals 1, −9 and 2, with h = 2. Which rows does it keep?",
            "A residual of −9 sorts before one of 1. Which of those points is nearer to the line?",
        ],
        explanation="""
            The faulty version sorts signed residuals, so it keeps the points that lie lowest,
            however far below the line. On the phone calls, whose outliers are all too high, that
            fault would pass unnoticed. Test robust code with outliers on both sides.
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
            "Recall the mistyped 72, which was only 2 standard deviations from the mean.",
        ],
    ),
]

QUESTIONS = [
    Question(
        name="10-recall-mean",
        text="Why does k-means put each centre at the mean of its points?",
        answer="The mean has the least sum of squared distances",
        wrong={
            "The mean has the least sum of plain distances": "For 1, 2 and 6, the plain distances "
            "add up to 6 from the mean, 3, but to only 5 from the point at 2.",
            "The mean has equally many points on each side": "The mean of 1, 2 and 6 is 3, which "
            "has two points on one side and one on the other.",
            "The mean is the place where the points are densest": "A mean can fall in an empty "
            "gap, as it does between two equal groups.",
        },
        explanation="""
            The mean follows from the choice to square. In this lesson we charge for distance in
            other ways, and get other centres.
        """,
    ),
    Question(
        name="10-recall-weighted",
        text="""
            Points at 2 and 6 have weight 1, and a point at 50 has weight 1/4. Where is their
            weighted mean? Give one decimal place.
        """,
        answer=9.1,
        within=0.06,
        wrong={
            19.3: "That is the plain mean. The far point should count only a quarter as much.",
            6.8: "Divide the weighted sum by the total weight, and not by the number of points.",
            20.5: "That is the weighted sum. Divide it by the total weight.",
        },
        explanation="""
            (2 + 6 + 50/4) / 2.25 = 9.1, where the plain mean is 19.3. A low weight has tamed the
            far point, and we shall use that again and again.
        """,
    ),
    Question(
        name="10-typo",
        text="""
            Someone swaps the digits of the 27, so that the list reads 20, 23, 24, 26 and 72. The
            mean and the median were both 24. How far apart are they now?
        """,
        answer=9,
        wrong={
            7: "The median would step up to 26 only if a value crossed from below it to above it. "
            "The 27 was above it already.",
            0: "The median asks only which value is in the middle, but the mean adds them all up.",
            45: "That is the size of the error. The mean shares it among all five values.",
        },
        explanation="""
            The total rises by 45, so the mean rises by 45 / 5 = 9, to 33. The order of the values
            is the same as before, so the median is still 24. Now make it happen, below.
        """,
    ),
    Question(
        name="10-three-sigma",
        veils=1,
        text="""
            The values 20, 23, 24, 26 and 72 have the mean 33. Their squared distances from it add
            up to 1,920. How many standard deviations from the mean is the 72? Divide by n = 5, and
            give one decimal place.
        """,
        answer=2,
        within=0.05,
        wrong={
            0.1: "That divides by the variance, 384. The standard deviation is its square root.",
            1.78: "That divides the sum of squares by 4. Here we divide it by 5.",
            3.67: "Measure from the mean: the distance is 72 − 33.",
        },
        explanation="""
            The standard deviation is √(1920 / 5) = 19.6, and (72 − 33) / 19.6 = 2.0. So the rule
            misses the error.
        """,
    ),
    Question(
        name="10-breakdown",
        veils=3,
        text="""
            We have eleven temperatures, and replace them one after another by 200. How many must
            we replace before the median is no longer one of the real temperatures?
        """,
        answer=6,
        wrong={
            1: "One is enough for the mean. The median asks only which value is sixth in order.",
            5: "With five wild values at the top, the sixth in order is the largest real one.",
            11: "It gives way sooner, when the wild values reach the middle of the order.",
        },
        explanation="""
            The median of eleven values is the sixth in order. Five wild values fill the places 7 to
            11, and the sixth wild value takes the median's own place.
        """,
    ),
    Question(
        name="10-unit-pull",
        veils=1,
        text="""
            We want every point to pull with strength 1, as it does on the median. What weight must
            we give to a point that is 8 away from the centre?
        """,
        answer=0.125,
        wrong={
            1: "With a weight of 1 it pulls with 1 × 8 = 8, as on a plain mean.",
            8: "Then it would pull with 8 × 8 = 64. A far point needs less weight.",
            0.0156: "That is 1 / 8², which gives a pull of only 1 / 8.",
        },
        explanation="""
            Its pull is its weight times 8, so the weight must be 1 / 8. A point that is 2 away
            needs 1 / 2.
        """,
    ),
    Question(
        name="10-scale",
        text="""
            Suppose that we had used the standard deviation of the five values, 19.6, as the scale,
            in place of 3. With c = 1 and the centre at 24, what would the mistyped 72 weigh?
        """,
        answer=0.41,
        within=0.011,
        wrong={
            2.45: "That is t. Beyond c, Huber's weight is c / t.",
            0.06: "That was its weight with s = 3. Work out t again, with the new scale.",
            0.27: "Measure its distance from the centre, which is 72 − 24.",
        },
        explanation="""
            t = 48 / 19.6 = 2.45, so it weighs 1 / 2.45 = 0.41 in place of 0.06. The error has
            stretched the very ruler by which it is judged. Robust weights need a robust scale.
        """,
    ),
    Question(
        name="10-far-pull",
        text="""
            Take c = 2, and a point at t = 10. On a plain mean it pulls with 10, under Huber's
            weights with 2, and under Tukey's with 0. How hard does it pull under Cauchy's weights?
        """,
        answer=0.385,
        wrong={
            0.038: "That is its weight. The pull is the weight times t.",
            1.67: "Square t / c before you add the 1.",
            0.1: "That leaves out c. The weight is 1 / (1 + 10² / 2²).",
        },
        explanation="""
            Its weight is 1 / (1 + 25) = 1 / 26, so its pull is 10 / 26 = 0.38. A point twice as far
            out would pull only about half as hard.
        """,
    ),
    Question(
        name="10-residuals",
        veils=2,
        text="""
            The four cool stars lie far from all the others. Look at the lesson's first picture, and
            imagine deleting the ten stars that the least-squares line misses by most. How many of
            the four cool stars would go?
        """,
        answer=1,
        wrong={
            4: "They are far from the other stars. But a residual is measured from the line, and "
            "they have had a say in where it goes.",
            3: "Compare them with the faint stars that lie well below the line, near a "
            "temperature of 4.2.",
            2: "That is close, but the second of them comes only twelfth.",
            0: "The brightest of the four is still far above the line.",
        },
        explanation="""
            The line has tilted to meet them, so their residuals are nothing special, and the two
            worst residuals belong to ordinary stars. A spoilt fit cannot tell us who spoilt it.
        """,
    ),
    Question(
        name="10-lever-first",
        veils=3,
        text="""
            Fifty good points lie along a line from x = 0 to 10. Their levers about its middle, x =
            5, have an average length of 2.5. Six bad points lie far below the line, and we slide
            them to the right. At about what x do the levers of the six add up to as much as those
            of the fifty?
        """,
        answer=25.8,
        within=1,
        wrong={
            20.8: "That is the length of each lever. It is measured from the pivot, at x = 5.",
            130: "That is where a single bad point would have to be. There are six to share the "
            "work.",
        },
        explanation="""
            The good levers add up to 50 × 2.5 = 125. Each of the six needs 125 / 6 = 21, which puts
            them at about x = 26. See below whether the line gives way there.
        """,
    ),
    Question(
        name="10-start",
        veils=2,
        text="""
            From the LTS line, each of the four cool stars is at about t = 10. We start there, with
            the usual c, and reweight until nothing moves. Work out how hard such a star pulls.
            Under which weights will the line still slope upwards?
        """,
        answer="Tukey's alone",
        wrong={
            "Huber's alone": "Under Huber's weights each of the four pulls with 1.345, however "
            "far out it is, and it has a long lever.",
            "Both Huber's and Tukey's": "A good start helps only if the far points then stop "
            "pulling. Under which of the two is the pull at t = 10 nothing?",
            "Neither of the two": "However long a lever is, it turns nothing if the weight on it "
            "is exactly 0.",
        },
        explanation="""
            The four are beyond Tukey's cutoff of 4.685, so they weigh 0 and have no say. Under
            Huber's weights they go on pulling, and they turn the line back round by round.
        """,
    ),
    Question(
        name="10-lts-limit",
        veils=2,
        text="""
            With 50 points, LTS fits the best h = 26. What is the greatest number of bad points for
            which it can still choose good points alone?
        """,
        answer=24,
        wrong={
            25: "That leaves 25 good points, and it must keep 26.",
            26: "That is how many it keeps. How many does it leave out?",
        },
        explanation="""
            It leaves out 50 − 26 = 24 points. With one more bad point, every choice of 26 includes
            a bad one.
        """,
    ),
]
