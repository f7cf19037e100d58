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
                "When errors tie at the cutoff, that keeps more than P points.",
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
            our J is far below those. I would look at the sorted errors for a jump at the cutoff.
            And I would cluster the rejected 70% alone, since whole segments may be among them.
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
            to the background.
        """,
    ),
    Question(
        name="14-drop-f",
        text="""
            Give F a weight w of 0, and leave the other five at 1. By the table, where does centre 1
            move to? Give one decimal place.
        """,
        answer=8.6,
        within=0.11,
        wrong={
            7: "You took F out of the top of the fraction. Take its 2 out of the bottom too.",
            9: "That is the mean of D and E alone. C still counts, for one quarter.",
            7.67: "That is the plain mean of C, D and E. Weight each by its u².",
        },
        explanation="""
            (5 + 32 + 40) / 9 = 77 / 9, which is between D and E, where a centre belongs. F keeps
            its membership, but it has lost its say.
        """,
    ),
    Question(
        name="14-who-stays",
        veils=3,
        text="""
            Under fuzzy c-means, the centre on Koronis is dragged away. Now we trim the worst
            quarter of the errors, or fade to half weight at a distance of 0.03. Over half of the
            asteroids are background. Under which rule does the centre stay?
        """,
        answer="Under both of them",
        wrong={
            "Under trimming only": "A faded weight never reaches 0, but it falls as 1 / d². So a "
            "far asteroid's pull, which is weight times distance, dies away too.",
            "Under fading only": "Trimming does keep much of the background. But it drops the "
            "remotest asteroids, and those were the ones that pulled hardest.",
            "Under neither of them": "A pull is a weight times a distance. Which asteroids pulled "
            "hardest under fuzzy c-means, and what do they weigh now?",
        },
        explanation="""
            Most of the drag came from remote asteroids, and both rules take their weight away.
        """,
    ),
    Question(
        name="14-which-fault",
        veils=1,
        text="""
            Suppose that we allowed robust FCM 600 starts, and it kept the best, as it always does.
            About how many of the starts would reach Koronis, and would the result have a centre
            there?
        """,
        answer="About 100 would, and the result would not",
        wrong={
            "About 100 would, and so would the result": "Of all the runs, which one is kept? "
            "Compare the two titles.",
            "About 500 would, and so would the result": "Look again at which picture has a centre "
            "on Koronis, and at how many runs end there.",
            "Hardly any would, and nor would the result": "Five runs in only 30 have reached it.",
        },
        explanation="""
            That clears the search, which reaches Koronis in one run out of six. Those runs are
            thrown away, because the answer without Koronis has the lower J. The objective is
            guilty, and we have yet to learn why.
        """,
    ),
    Question(
        name="14-jump",
        veils=1,
        text="What is the widest scale on the slider at which the best place is on Koronis?",
        answer=0.007,
        within=0.0004,
        wrong={
            0.008: "At that scale the star is still in the background. Go one notch further.",
            0.034: "There the star is in the background. Go to the last step, and lower the scale.",
            0.004: "The star is on Koronis there, but it stays for some wider scales too.",
        },
        explanation="""
            The asteroids are the same, and so is the rule, but the winner has changed. The scale
            that robust FCM chose is about five times too wide.
        """,
    ),
    Question(
        name="14-halvings",
        text="""
            Narrow the scale to s = 1. The crowd's 1 + H falls from 192 to 92, which is still about
            one halving each. What total does the family save now?
        """,
        answer=360,
        within=0.5,
        wrong={
            6: "That is what one member saves. The family has 60.",
            180: "That was for s = 3. Now each member's 1 + H falls from 64 to 1.",
            3840: "The sum falls 64-fold. How many halvings is that?",
        },
        explanation="""
            From 64 to 1 is six halvings, and 60 × 6 = 360 beats the crowd. Narrowing the scale
            doubled the family's saving, and hardly changed the crowd's.
        """,
    ),
    Question(
        name="14-change-the-sky",
        veils=2,
        text="""
            Keep the scale at 0.034. We could squeeze all the members of Koronis onto a single
            spot, or we could double their number. Which would win it a centre?
        """,
        answer="Only doubling it",
        wrong={
            "Only squeezing it": "Its errors are already far below s². How much further can "
            "s² + H fall?",
            "Either of the two": "One of them changes s² + H hardly at all. Which?",
            "Neither of the two": "In the player, Koronis saved about 300, and the best place "
            "about 420. What would twice as many members save?",
        },
        explanation="""
            At this scale Koronis is as good as a single spot already. All that it lacks is numbers.
        """,
    ),
    Question(
        name="14-majority",
        text="""
            Even with these centres, the median of all the asteroids is 0.030. The members' own
            median would have been about narrow enough. How many of the background asteroids would
            have to vanish before the members were the majority?
        """,
        answer=154,
        within=1.1,
        wrong={
            492: "That is all of them. A median needs only more members than others.",
            77: "The middle of the list is 77 places past the last member. But each asteroid that "
            "vanishes moves the middle by only half a place.",
            424: "That would match Koronis alone. Count the members of all three families.",
        },
        explanation="""
            The 492 must fall to 338, against 339 members. As it is, the background is past the
            median's breakdown point of a half, so no choice of centres gives the families' width.
        """,
    ),
    Question(
        name="14-restarts",
        text="""
            FCTP has spent a centre on the clump, robust FCM has cut across the groups, and RCP has
            rejected almost no strays. Each had only one start. Which would more starts cure?
        """,
        answer="FCTP's failure alone",
        wrong={
            "Robust FCM's failure alone": "An error is built from plain distances, so the far end "
            "of a long group fits badly. The objective prefers round clusters.",
            "RCP's failure alone": "The strays outnumber the groups by four to one. What do its "
            "medians measure, wherever it starts?",
            "All three of the failures": "More starts help only if the right answer has a lower J. "
            "Does it for long groups?",
        },
        explanation="""
            FCTP's search has failed: in the first sitting it found these groups, whose errors are
            far smaller. Robust FCM's objective wants round clusters. RCP's medians measure the
            strays, so its cutoffs swell.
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
            "FCTP, keeping four fifths": "It has one cutoff for all clusters, so it trims the rim "
            "of a wide clump before the dust around a narrow one.",
            "Fuzzy c-means, started from your clicks": "It trusts every spot, so the dust drags "
            "each centre however well it starts.",
        },
        explanation="""
            RCP gives each cluster a scale of its own. It needs a good start, which the clicks
            supply, and less than half noise, so that its medians measure the clumps.
        """,
    ),
    Question(
        name="14-verdict",
        veils=2,
        text="Close the case. Why does robust FCM, left to itself, miss Koronis?",
        answer="The background sets a wide scale, at which numbers count for more than tightness",
        wrong={
            "The background pulls on its centre, until that centre has been dragged off it": "That "
            "is true of fuzzy c-means. But under a fading rule, a centre on Koronis stayed there.",
            "The background catches the random starts, so that none of them ever reaches it": (
                "Five starts in 30 reached it, and were thrown away."
            ),
            "The background sets a narrow scale, at which most of its members are seen as noise": (
                "Narrowing the scale was the cure. Which way did you move the slider?"
            ),
        },
        explanation="""
            The objective was guilty, and the median that set its scale was the reason.
        """,
    ),
]
