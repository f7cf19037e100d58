"""Exercises on weights, trimming and robust objectives."""

from collections.abc import Callable
from typing import Any

import numpy as np

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, traced

TABLES = (
    [[4, 4]],
    [[1, 9], [16, 16], [100, 400]],
    [[2], [7], [3]],
    np.random.default_rng(0).uniform(0.1, 9, (7, 3)).round(1),
)


def errors(d2: Array, m: float) -> Array:
    return (d2 ** (1 / (1 - m))).sum(axis=1) ** (1 - m)


def error_cases() -> list[dict[str, Any]]:
    pairs = zip(TABLES, (2.0, 3.0, 2.0, 1.5), strict=True)
    return [{"d2": np.array(d2, float), "m": m} for d2, m in pairs]


def trim(H: Array, P: int) -> Array:
    w = np.zeros(len(H))
    w[np.argsort(H)[:P]] = 1
    return w


def faulty_trim(H: Array, P: int) -> Array:
    return (np.argsort(H) < P).astype(float)


def trim_cases() -> list[dict[str, Any]]:
    cases = [([9, 1, 4], 1), ([5, 8, 1, 2], 2), ([3, 1, 2], 3), ([2, 7, 2, 2, 0], 3)]
    return [{"H": np.array(H, float), "P": P} for H, P in cases]


def keeps_the_least(w: Any, H: Array, P: int) -> bool:
    w = np.asarray(w, dtype=float)
    is_choice = w.shape == H.shape and set(w) <= {0, 1} and w.sum() == P
    return bool(is_choice and np.isclose(w @ H, np.sort(H)[:P].sum()))


def welsch_weights(H: Array, s: float) -> Array:
    return np.exp(-H / s**2)


def welsch_cases() -> list[dict[str, Any]]:
    cases = [([0, 4], 2.0), ([1, 2, 3], 1.0), ([0.1, 1, 1e6], 0.5)]
    return [{"H": np.array(H, float), "s": s} for H, s in cases]


@traced
def my_loop(X: Array, centers: Array, rule: Callable, rounds: int) -> Steps:
    yield Step("start", centers=centers)
    for _ in range(rounds):
        d2 = ((X[:, None] - centers) ** 2).sum(axis=2)  # n x k
        u, w = rule(d2)
        yield Step("reweigh", memberships=u, weights=w)
        full = w * u**2  # n x k
        centers = full.T @ X / full.sum(axis=0)[:, None]
        yield Step("move", centers=centers)


def one_weight(d2: Array) -> tuple[Array, Array]:
    closeness = 1 / (d2 + 0.1)
    total = closeness.sum(axis=1, keepdims=True)
    return closeness / total, total / (1 + total)


def k_weights(d2: Array) -> tuple[Array, Array]:
    return one_weight(d2)[0], 1 / (1 + d2)


def loop_cases() -> list[dict[str, Any]]:
    cases = [
        ([[0], [2], [9]], [[1], [6]], one_weight, 1),
        ([[0], [2], [5], [8], [10], [30]], [[1], [9]], k_weights, 2),
        ([[1, 1], [1, 3], [4, 2], [7, 4], [8, 6]], [[0, 0], [3, 3], [9, 9]], one_weight, 3),
    ]
    return [
        {"X": np.array(X, float), "centers": np.array(mu, float), "rule": rule, "rounds": rounds}
        for X, mu, rule, rounds in cases
    ]


def loop_with(change: Callable) -> Method:
    """The loop, with `change(u, w)` put in place of what the rule returns."""

    def loop(X: Array, centers: Array, rule: Callable, rounds: int) -> Steps:
        yield from my_loop.steps(X, centers, lambda d2: change(*rule(d2)), rounds)

    return traced(loop)


EXERCISES = [
    Code(
        name="14-errors",
        answer=errors,
        cases=error_cases,
        drawn=lambda rng, n: (untidy.positive(rng, n, 3), untidy.fuzzifier(rng)),
        mistakes=[
            Mistake(
                lambda d2, m: d2.shape[1] * errors(d2, m),
                "That is k times too large. There is no factor of k in H.",
            ),
            Mistake(lambda d2, m: 1 / (1 / d2).sum(axis=1), "That is right for m = 2 only."),
            Mistake(
                lambda d2, m: errors(d2, m).sum(),
                "That is their total, J. Return one error for each point.",
            ),
        ],
        hints=[
            "Raise d2 to the power 1 / (1 - m), and sum along each row.",
            "Then raise each sum to the power 1 - m. With one centre you should get d² back.",
        ],
        explanation="""
            No membership appears: the best ones have been substituted in. H is a softened minimum
            of a point's squared distances. It never exceeds the least of them, and tends to it as
            m approaches 1, where fuzzy c-means becomes k-means.
        """,
    ),
    Code(
        name="14-mend",
        answer=trim,
        starter=faulty_trim,
        cases=trim_cases,
        drawn=lambda rng, n: (untidy.positive(rng, n), int(rng.integers(1, n))),
        accepts=keeps_the_least,
        mistakes=[
            Mistake(
                faulty_trim,
                "argsort lists row numbers in order of size. It does not give each row's rank.",
            ),
            Mistake(
                lambda H, P: (np.sort(H)[P - 1] >= H).astype(float),
                "When errors tie at the cut, that keeps more than P points.",
            ),
        ],
        hints=[
            "For H = [9, 1, 4], argsort gives [1, 2, 0]. What does each of those numbers mean?",
            "The first P entries of argsort are the rows to keep. Use them as an index.",
        ],
        explanation="""
            Entry j of `argsort` is the row that has rank j, and the faulty version read it as the
            rank of row j. It kept the right *number* of points, and on sorted errors even the
            right ones, which is how such a fault gets past a quick test. J exposes it: a trim step
            that raises J cannot have kept the least errors.
        """,
    ),
    ByHand(
        name="14-by-hand",
        answer={"errors": [0.9, 2, 3.6], "J": 2.9, "weight of the last": 0.53},
        mistakes=[
            Mistake(
                {"errors": [1.8, 4, 7.2]},
                "Those are harmonic means, k times too large. H is 1 over the sum of the 1 / d².",
            ),
            Mistake(
                {"errors": [1, 4, 4]},
                "Those are the least d². Sharing a point makes its error smaller than that.",
            ),
            Mistake({"weight of the last": 0.36}, "H is a squared distance, so divide it by s²."),
        ],
        hints=["At m = 2, H = 1 / (1/d²₀ + 1/d²₁).", "Cauchy's weight is 1 / (1 + H / s²)."],
        explanation="""
            The errors are 9/10 = **0.9**, 4/2 = **2** and 36/10 = **3.6**. Keeping the two least
            gives J = **2.9**. The last two points are equally far from their nearest centres, yet
            the one in between has the smaller error, because both centres serve it. The last
            point, which trimming gives no weight, gets 1 / (1 + 3.6/4) = **0.53** from Cauchy.
        """,
    ),
    WholeAlgorithm(
        name="14-loop",
        answer=my_loop,
        fields=("centers",),
        cases=loop_cases,
        drawn=lambda rng, n: (untidy.points(rng, n + 2), untidy.points(rng, 4), k_weights, n // 3),
        same=lambda got, expected: close(got.centers, expected.centers),
        mistakes=[
            Mistake(
                loop_with(lambda u, w: (u, np.ones_like(w))),
                "The rule's w plays no part, so this is plain fuzzy c-means. Use w * u**2.",
            ),
            Mistake(
                loop_with(lambda u, w: (np.sqrt(u), w)),
                "The memberships must be squared before they weigh the points.",
            ),
            Mistake(
                loop_with(lambda u, w: (u, w**2)),
                "Only u is squared. The full weight is w * u**2, and not (w * u)**2.",
            ),
            Mistake(
                traced(lambda X, mu, rule, n: (yield from my_loop.steps(X, mu, rule, 1))),
                "That is where one round ends. Measure the distances afresh in every round.",
            ),
        ],
        hints=[
            "A round has four parts: the n x k squared distances, the rule, w * u**2, the means.",
            "w * u**2 is n x k, whether w has one column or k. Column c belongs to centre c.",
            "np.average(X, axis=0, weights=column) is one weighted mean.",
        ],
        explanation="""
            Nothing in the loop knows which method it is running. NumPy stretches a `w` of one
            column across all k, so the same line serves one weight for a point and k of them. Row c
            of `full.T @ X` is the weighted sum of the points for centre c, and dividing by that
            column's total weight makes it a mean. Our own loop adds a test for stopping, and
            leaves a centre where it is if all its weights are 0.
        """,
    ),
    Code(
        name="14-welsch",
        answer=welsch_weights,
        cases=welsch_cases,
        drawn=lambda rng, n: (untidy.positive(rng, n), n / 4),
        mistakes=[
            Mistake(
                lambda H, s: s**2 * (1 - np.exp(-H / s**2)),
                "That is the loss. The weight is its derivative with respect to H.",
            ),
            Mistake(
                lambda H, s: s**2 * np.exp(-H / s**2),
                "The chain rule brings down a factor 1 / s², so the weight at H = 0 is 1.",
            ),
        ],
        hints=[
            "The weight is w = ρ′(H). Differentiate with respect to H, and not the distance.",
            "The derivative of exp(-H / s²) is itself times -1/s².",
        ],
        explanation="""
            This is Welsch's loss. Its weight is a bell curve in the distance, so it forgets far
            points much faster than Cauchy's does. That makes it more resistant to noise, and more
            dependent on the start: a centre that begins far from every group hardly feels them.
            The loss is concave in H, so J cannot rise.
        """,
    ),
    Judgement(
        name="14-validity",
        points=[
            "why J falls when fewer points are kept, whatever the data?",
            "what the result should be compared with?",
            "what should be done about the rejected customers?",
        ],
        answer="""
            The fall proves nothing. J is a sum over the kept points, and the method keeps the
            easiest, so it would fall steeply on data with no clusters at all. I would run the same
            method with the same P on structureless data of the same size and range, and see whether
            our J is far below those. I would look at the sorted errors for a jump at the cut. And
            I would cluster the rejected 70% by themselves, since whole segments may be among them.
        """,
        hints=[
            "What did trimming find in the skies that had no families?",
            "What happens to J as P goes down to k?",
        ],
    ),
]

QUESTIONS = [
    Question(
        name="14-recall-share",
        text="""
            In fuzzy c-means with m = 2, a point has squared distances 100 and 400 to the two
            centres. What is its membership in the nearer cluster?
        """,
        answer=0.8,
        wrong={
            0.2: "That is its membership in the farther one. Share by closeness, 1 / d².",
            0.67: "That shares by 1 / d. At m = 2 the closeness is 1 / d².",
            0.01: "That is its closeness. Divide it by the sum of both closenesses.",
        },
        explanation="""
            The closenesses are 1/100 and 1/400, and the first is 0.8 of their sum. Squared
            distances of 1 and 4 give the same 0.8, so a membership cannot say that a point is far.
        """,
    ),
    Question(
        name="14-recall-median",
        text="""
            Of the points nearest to a centre, 40 belong to a tight cluster and 60 are scattered
            background. We take their median distance as the cluster's scale. What does it measure?
        """,
        answer="The spread of the background",
        wrong={
            "The width of the cluster": "A median withstands outliers only while they are fewer "
            "than half. Which kind of point is in the middle of the sorted list?",
            "A blend, 40% cluster and 60% background": "A mean blends. A median is the value in "
            "the middle of the sorted list.",
        },
        explanation="""
            The cluster fills the first 40 places of the sorted distances, so the middle ones belong
            to the background. Keep this in mind: most of our asteroids are background.
        """,
    ),
    Question(
        name="14-drop-f",
        veils=1,
        text="""
            Give F a weight w of 0, and leave the other five at 1. Where does centre 1 move to? Give
            one decimal place.
        """,
        answer=8.55,
        within=0.11,
        wrong={
            7.14: "You took F out of the top of the fraction. Take its 0.43 out of the bottom too.",
            9: "That is the mean of D and E alone. C still counts, with u² = 0.25.",
            7.67: "That is the plain mean of C, D and E. Weight each by its u².",
        },
        explanation="""
            (1.25 + 7.68 + 9.76) / (0.25 + 0.96 + 0.976) = 18.69 / 2.186, which is between D and E,
            where a centre belongs.
        """,
    ),
    Question(
        name="14-stray",
        text="""
            With three clusters, an asteroid lies beyond all three of RCP's cutoffs, and is nearest
            to centre 0. What does it get?
        """,
        answer="Memberships of ⅓ each, and weights of 0",
        wrong={
            "Memberships of 0, and weights of 0": "That is the improved PCM. In RCP a point's "
            "memberships always add up to 1.",
            "Most membership in cluster 0, and weights of 0": "That would follow from sharing by "
            "d². RCP shares by the loss, and all three losses have levelled off.",
            "Memberships of ⅓ each, and weights of ⅓": "A weight is the slope of the loss, and "
            "beyond the cutoff the loss is flat.",
        },
        explanation="""
            Its three losses are equal, so it is shared equally. That does no harm, because each
            share is multiplied by a weight of 0 before it reaches a mean.
        """,
    ),
    Question(
        name="14-which-fault",
        veils=2,
        text="""
            Suppose that we start a method on the three published centres. It stays there, but with
            a higher J than its own answer, which misses Koronis. What would a thousand restarts do?
        """,
        answer="Miss Koronis still, even if some of the runs find it",
        wrong={
            "Find Koronis, since one run is sure to start near it": "Some runs would find it. But "
            "of all the restarts, which one is kept?",
            "Nothing, since every run must end in the same place": "We have just met two different "
            "ends: the method's own, and the one at the published centres.",
        },
        explanation="""
            Restarts keep the lowest J, so the runs that found Koronis would be thrown away. A
            better search helps only if the right answer has the lower J.
        """,
    ),
    Question(
        name="14-keep-few",
        veils=2,
        text="""
            Keeping fewer asteroids helps FCTP to find Koronis. What happens if we go on, and keep
            only 250 of the 831?
        """,
        answer="Two centres share the dense core of the largest family",
        wrong={
            "It finds the same three centres, with tighter clusters": "Nothing makes it spread its "
            "250 over three families. It takes them wherever they are packed closest.",
            "The centres drift off into the thin background": "Background asteroids have the "
            "largest errors, so they are the first to be trimmed.",
        },
        explanation="""
            Eos and Koronis can supply 250 asteroids between them. Splitting Eos in two lowers their
            errors, and leaving out Themis altogether costs nothing.
        """,
    ),
    Question(
        name="14-choose",
        text="""
            A camera finds four round clumps of spots, of very different widths and well apart.
            About a fifth of the spots are dust. You can click roughly on each clump, but know no
            widths. Which method suits best?
        """,
        answer="RCP, started from your clicks",
        wrong={
            "Robust FCM, with its default scale": "It has one scale for all clusters. One that "
            "suits the narrow clumps fades most of the wide ones.",
            "FCTP, keeping four fifths": "It has one cut for all clusters, so it trims the rim of "
            "a wide clump before the dust around a narrow one.",
            "Fuzzy c-means, started from your clicks": "It trusts every spot, so the dust drags "
            "each centre however well it starts.",
        },
        explanation="""
            RCP gives each cluster a scale of its own. It needs a good start, which the clicks
            supply, and less than half noise, so that its medians measure the clumps.
        """,
    ),
]
