"""Exercises and questions on typicality, robust scales and mountains."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced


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


@traced
def my_pcm(X: Array, centers: Array, scale: Array, m: float) -> Steps:
    yield Step("start", centers=centers)
    while True:
        u = typicalities(squared_distances(X, centers), scale**2, m)
        yield Step("reweigh", memberships=u)
        weights = u**m
        previous, centers = centers, weights.T @ X / weights.sum(axis=0)[:, None]
        yield Step("move", centers=centers)
        if np.abs(centers - previous).max() < 1e-6:
            return True


def looping(rule: Callable[..., tuple[Array, float]], rounds: int = 1000) -> Method:
    """A learner's loop, in which `rule(d2, scale, m)` gives u and the power for the weights."""

    def steps(X: Array, centers: Array, scale: Array, m: float) -> Steps:
        for _ in range(rounds):
            u, power = rule(squared_distances(X, centers), scale, m)
            previous, centers = centers, (u**power).T @ X / (u**power).sum(axis=0)[:, None]
            yield Step("move", memberships=u, centers=centers)
            if np.abs(centers - previous).max() < 1e-6:
                break
        return True

    return traced(steps)


def pcm_cases() -> list[dict[str, Any]]:
    cases = [
        ([[0], [1], [2], [3], [12]], [[4]], [2], 2.0),
        ([[0], [1], [2], [9], [12], [14]], [[3], [8]], [1.5, 4], 3.0),
        ([[0, 0], [0, 1], [0, 3], [0, 20]], [[0, 6], [0, 9]], [3, 3], 1.5),  # they coincide
        ([[-500], [0], [2], [5], [500]], [[-500], [9], [500]], [1, 3, 2], 2.0),  # only one moves
    ]
    return [
        {"X": np.array(X, float), "centers": np.array(mu, float), "scale": np.array(s, float)}
        | {"m": m}
        for X, mu, s, m in cases
    ]


def groups_and_start(rng: Generator, n: int) -> tuple[Array, Array, Array, float]:
    """Two groups and a start near each, so that every way of stopping ends in one place."""
    middles = 9 * np.eye(2, 3) + untidy.numbers(rng, 3)
    X = (np.repeat(middles, n, axis=0) + rng.normal(size=(2 * n, 3))).round(2)
    return X, middles + 0.5, rng.integers(10, 17, 2) / 4, int(rng.integers(6, 11)) / 4


def same_end(got: Trace, expected: Trace) -> bool:
    return close((got.centers, got.memberships), (expected.centers, expected.memberships), 1e-3)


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
    WholeAlgorithm(
        name="13-pcm",
        answer=my_pcm,
        fields=("centers", "memberships"),
        cases=pcm_cases,
        drawn=groups_and_start,
        same=same_end,
        mistakes=[
            Mistake(
                looping(lambda d2, scale, m: (typicalities(d2, scale, m), m)),
                "A scale is a distance. The typicalities need η, which is its square.",
            ),
            Mistake(
                looping(lambda d2, scale, m: (typicalities(d2, scale**2, m), 1)),
                "The weights of the mean are the typicalities to the power m.",
            ),
            Mistake(
                looping(lambda d2, scale, m: (typicalities(d2, scale**2, m), m), rounds=1),
                "Your run stops after one round. Keep the old centres under another name, and "
                "compare the new ones with those.",
            ),
        ],
        hints=[
            "A round is: the table of d², the typicalities, a yield, the move, and another yield.",
            "With n x k weights, weights.T @ X holds each cluster's weighted sum of the points.",
            "Divide each of those sums by its own column's total, weights.sum(axis=0)[:, None].",
        ],
        explanation="""
            Only the line for u differs from fuzzy c-means. Look at what is missing, too. No line
            adds up along a row, or compares one column with another, except the test for stopping.
            So each centre would follow the same path if the others were not there.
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
            No. Possibilistic centres do not compete, so each climbs to whichever dense place is
            nearest at its scale. The result shows only that these scales and these starts led to
            two places. The asteroids have three families, and yet two centres ended on Eos. A small
            group may have had no centre start near it, or a scale may be so wide that a large group
            swamps it. I would draw the scales on the data, try smaller ones, and try other starts.
        """,
        hints=[
            "How many places did the centres reach on the asteroids? How many families are there?",
            "Which two things had to be right before PCM found all three?",
        ],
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
            and drop the repeats. The least biased method, which comes next, takes that plan to
            its limit.
        """,
    ),
]

QUESTIONS = [
    Question(
        name="13-recall-membership",
        text="""
            In fuzzy c-means, a point has the memberships 0.8 and 0.2. Another point is ten times
            as far from each of the two centres. What is its membership in the first cluster?
        """,
        answer=0.8,
        wrong={
            0.08: "Its closenesses shrink, but so does the total by which they are divided.",
            0.008: "Both closenesses are a hundred times smaller, and so is their total.",
            0.5: "That needs equal distances. The first centre is still twice as near.",
        },
        explanation="A membership depends only on the ratios of the distances. It cannot say that "
        "a point is far from everything.",
    ),
    Question(
        name="13-recall-mad",
        text="What is the MAD, the median absolute deviation, of 1, 2, 4, 7 and 100?",
        answer=3,
        wrong={
            4: "That is the median itself. Now take each number's distance from it.",
            20.8: "That is the mean of the distances from the median. Take their median.",
            4.45: "That is the MADN, which is 1.4826 times the MAD.",
        },
        explanation="""
            The median is 4. The distances from it are 3, 2, 0, 3 and 96, and their median is 3.
            The wild value has no effect on either, which we shall need in the second sitting.
        """,
    ),
    Question(
        name="13-sum",
        veils=2,
        text="""
            An asteroid is 3 scales from the centre of Eos, 7 from that of Koronis, and 9 from that
            of Themis. What do its three typicalities add up to? Give two decimal places.
        """,
        answer=0.13,
        wrong={
            1: "That is the rule for memberships. Nothing ties typicalities together.",
            0.1: "That is its typicality in Eos. The other two are small, but they are not 0.",
            0.475: "Square the distances. At 3 scales, d² is 9 times η.",
        },
        explanation="""
            At 3 scales, d² = 9η, so the typicality is 1 / (1 + 9). The sum is 1/10 + 1/50 + 1/82,
            which is far short of 1. The method is free to say that an asteroid belongs nowhere.
        """,
    ),
    Question(
        name="13-no-family",
        veils=2,
        text="""
            Fuzzy c-means leaves one centre on Eos, one near Themis, and one in the background not
            far from Eos. PCM starts from there. Where will that third centre end?
        """,
        answer="On Eos",
        wrong={
            "On Koronis": "It has no way to know which family lacks a centre. Its weights depend "
            "on its own distances alone.",
            "Where it began": "It would stay if Eos's asteroids were already claimed. But here an "
            "asteroid can be fully typical of two clusters at once.",
            "Farther from Eos": "Centres keep apart only if they compete for points. Does the "
            "other centre appear in this one's typicalities?",
        },
        explanation="""
            Each move takes a centre towards the side on which it has more weight. Eos is the
            nearest crowd, and its asteroids count in full, whatever other centres are there.
        """,
    ),
    Question(
        name="13-suspects",
        veils=2,
        text="""
            We give PCM the good scale, 0.015, but keep the start from fuzzy c-means: one centre on
            Eos, one near Themis, and one in the background near Eos. How many of the three families
            will it find?
        """,
        answer=2,
        wrong={
            3: "At this scale a centre feels only what is close by. Which centre is close to "
            "Koronis?",
            1: "The wide scales drew a centre off Themis. With a narrow one, what is its nearest "
            "crowd?",
            0: "One centre begins on Eos, and a narrow scale gives it no reason to leave.",
        },
        explanation="""
            The centres on Eos and near Themis each climb onto their family. The third is far from
            Koronis, and a narrow scale cannot see that far.
        """,
    ),
    Question(
        name="13-median-limit",
        text="""
            A median will make a good scale if it is the distance of one of the family's own
            members. Going by the curves, for which family is that so?
        """,
        answer="Koronis alone",
        wrong={
            "Eos alone": "Eos has more members, but it is their share that counts. Does its curve "
            "steepen before the dashed line, or after it?",
            "Both of them": "One of the curves has begun to steepen before it reaches the dashed "
            "line.",
            "Neither of them": "One of the curves is still low and nearly level at the dashed "
            "line.",
        },
        explanation="""
            Koronis's curve stays low for about two thirds of the way, so its median is a member's.
            Eos's steepens after little more than a third, so its median belongs to a background
            asteroid, and that scale will be too wide.
        """,
    ),
    Question(
        name="13-second-highest",
        veils=1,
        text="""
            A hill has fallen to 1/2 at distance 1, and to 1/16 at distance 2. B has the highest
            potential. What is the next highest potential of any candidate? Give two decimal places.
        """,
        answer=1.56,
        wrong={
            1: "That is D's, the top of the other mountain. Is any candidate higher?",
            1.5: "A has its own hill and half of B's. C's hill reaches it too.",
            0.56: "A candidate that is one of the points also stands on its own hill.",
        },
        explanation="A and C each have 1 + 1/2 + 1/16 = 1.56, which is well above D's 1.",
    ),
    Question(
        name="13-background-start",
        veils=2,
        text="""
            A centre starts on a background asteroid, well away from every family, with a scale of
            0.014. Where is it most likely to end?
        """,
        answer="On one of the families",
        wrong={
            "At the mean of all the asteroids": "That needs equal weights. Here the nearest few "
            "dozen asteroids have nearly all the weight.",
            "On its own asteroid": "Its own asteroid is the heaviest single one, but its many "
            "neighbours together weigh far more.",
            "On a knot of the background": "That happens at a narrower scale. At this one, a few "
            "dozen neighbours count, and they smooth the knots out.",
        },
        explanation="""
            The background is not even, so a centre nearly always has more neighbours on one side.
            It creeps that way, and keeps creeping until the density falls off all round it.
        """,
    ),
    Question(
        name="13-threshold",
        veils=3,
        text="""
            The astronomer wants as many of Eos's members as she can get, with little background
            among them. Going by the pictures, which threshold would you choose?
        """,
        answer="0.8",
        wrong={
            "0.2": "Most of that blue patch is no more crowded than the grey around it.",
            "0.5": "Look at the rim of that blue patch. Is it any more crowded than the grey just "
            "outside?",
            "0.95": "That list is pure, but the grey asteroids just outside it are still tightly "
            "packed.",
        },
        explanation="""
            At 0.8 the blue patch ends about where the crowd does. This is a judgement by eye, so it
            needs a check.
        """,
    ),
]
