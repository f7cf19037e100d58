"""Exercises and questions on fuzzy c-means and the noise cluster."""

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
    weights = u**m
    return weights.T @ X / weights.sum(axis=0)[:, None]


def faulty_move(X: Array, u: Array, m: float) -> Array:
    weights = u**m
    return weights.T @ X / u.sum(axis=0)[:, None]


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


@traced
def my_fuzzy_cmeans(X: Array, centers: Array, m: float) -> Steps:
    yield Step("start", centers=centers)
    while True:
        d2 = squared_distances(X, centers)
        u = memberships(d2, m)
        yield Step("reweigh", memberships=u)
        previous, centers = centers, move(X, u, m)
        yield Step("move", centers=centers)
        if np.abs(centers - previous).max() < 1e-6:
            return True


@traced
def my_noise_clustering(X: Array, centers: Array, m: float, delta: float) -> Steps:
    yield Step("start", centers=centers)
    while True:
        d2 = squared_distances(X, centers)
        d2 = np.column_stack([d2, np.full(len(X), delta**2)])  # new: a column for noise
        u = memberships(d2, m)
        u = u[:, :-1]  # new: noise has no centre to move
        yield Step("reweigh", memberships=u)
        previous, centers = centers, move(X, u, m)
        yield Step("move", centers=centers)
        if np.abs(centers - previous).max() < 1e-6:
            return True


def looping(rule: Callable[..., tuple[Array, float]], rounds: int = 1000) -> Method:
    """A learner's loop, in which `rule(d2, *settings)` gives u and the power for the weights."""

    def steps(X: Array, centers: Array, *settings: Any) -> Steps:
        for _ in range(rounds):
            u, m = rule(squared_distances(X, centers), *settings)
            previous, centers = centers, move(X, u, m)
            yield Step("move", memberships=u, centers=centers)
            if np.abs(centers - previous).max() < 1e-6:
                break
        return True

    return traced(steps)


def with_noise(d2: Array, m: float, to_noise: float) -> Array:
    return memberships(np.column_stack([d2, np.full(len(d2), to_noise)]), m)[:, :-1]


def fuzzy_cases() -> list[dict[str, Any]]:
    cases = [
        ([[0], [2], [5], [6], [10]], [[1], [9]], 2.0),
        ([[0], [1], [3], [7], [8], [10]], [[-2], [2]], 3.0),
        ([[1, 1], [1, 3], [4, 2], [7, 4], [8, 6], [9, 5]], [[0, 0], [5, 2]], 1.5),
        ([[0, -3], [0, -2], [0, 0], [0, 4], [0, 5]], [[0, 9], [0, 6]], 2.0),  # they only go down
        ([[-501], [-499], [0], [2], [5], [499], [501]], [[-500], [9], [500]], 2.0),  # one is slow
    ]
    return [{"X": np.array(X, float), "centers": np.array(mu, float), "m": m} for X, mu, m in cases]


def noise_cases() -> list[dict[str, Any]]:
    pairs = zip(fuzzy_cases(), (3.0, 5.0, 2.5, 4.0, 3.0), strict=True)
    return [case | {"delta": delta} for case, delta in pairs]


def groups_and_start(rng: Generator, n: int) -> tuple[Array, Array, float]:
    """Three groups and a start near each, so that every way of stopping ends in one place."""
    middles = 6 * np.eye(3) + untidy.numbers(rng, 3)
    X = (np.repeat(middles, n, axis=0) + rng.normal(size=(3 * n, 3))).round(2)
    return X, middles + 0.125, int(rng.integers(6, 11)) / 4


def same_end(got: Trace, expected: Trace) -> bool:
    return close((got.centers, got.memberships), (expected.centers, expected.memberships), 1e-3)


EXERCISES = [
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
    WholeAlgorithm(
        name="12-fuzzy-cmeans",
        answer=my_fuzzy_cmeans,
        fields=("centers", "memberships"),
        cases=fuzzy_cases,
        drawn=groups_and_start,
        same=same_end,
        mistakes=[
            Mistake(
                looping(lambda d2, m: (memberships(d2, m), m), rounds=1),
                "Your run stops after one round. Keep the old centres under another name, and "
                "compare the new ones with those.",
            ),
            Mistake(
                looping(lambda d2, m: (memberships(np.sqrt(d2), m), m)),
                "The memberships need the squared distances. Take no square root.",
            ),
            Mistake(
                looping(lambda d2, m: (memberships(d2, 2), 2)),
                "That is right for m = 2 only. Pass m on to both of your functions.",
            ),
        ],
        hints=[
            "Each round needs a new table of squared distances, since the centres have moved.",
            "A round is: the table, the memberships, a yield, the move, and another yield.",
            "np.abs(centers - previous).max() is the largest change in any coordinate.",
        ],
        explanation="""
            This is the loop of k-means, with sharing in place of assigning, and a weighted mean in
            place of a plain one. The test at the end differs too. Labels stop changing altogether,
            but memberships creep for ever, so we settle for a very small move. The course's version
            also watches how fast the moves are shrinking, since a centre can start slowly and
            still have far to go.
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
            So a remote point usually goes wholly to one cluster and has full weight there: this
            rule is no cure for outliers either.
        """,
    ),
    WholeAlgorithm(
        name="12-noise",
        answer=my_noise_clustering,
        fields=("centers", "memberships"),
        cases=noise_cases,
        drawn=lambda rng, n: (*groups_and_start(rng, n), 2 + n / 4),
        same=same_end,
        mistakes=[
            Mistake(
                looping(lambda d2, m, delta: (with_noise(d2, m, delta), m)),
                "The table holds squared distances, so its new column must hold δ².",
            ),
            Mistake(
                looping(lambda d2, m, delta: (memberships(d2, m), m)),
                "That is plain fuzzy c-means. Noise must take its share, and keep it: do not make "
                "the remaining columns add up to 1 again.",
            ),
        ],
        hints=[
            "One new line comes before the memberships are worked out, and the other comes after.",
            "np.column_stack([d2, np.full(len(X), value)]) adds a column that holds one value.",
            "Noise has no centre, so drop its column before the move: u[:, :-1].",
        ],
        explanation="""
            The first new line lets noise compete for each point. The second throws its winnings
            away, so a row of u now adds up to less than 1. For a remote point it adds up to almost
            nothing, and that point then has almost no weight in any mean. Neither of your earlier
            functions needed a change.
        """,
    ),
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

QUESTIONS = [
    Question(
        name="12-recall-border",
        text="""
            k-means ends with centres at the brightnesses 100, 168 and 216, for fluid, grey matter
            and white matter. Above which brightness does it call a pixel white matter?
        """,
        answer=192,
        wrong={
            216: "That is the centre itself. A pixel joins it as soon as it is the nearest one.",
            168: "A pixel just above 168 is still nearest to grey matter's centre.",
            134: "That is the border between fluid and grey matter.",
        },
        within=0.5,
        explanation="""
            The border lies halfway between the two centres. So a pixel of 191 counts as wholly grey
            matter, and one of 193 as wholly white, although the two are almost alike.
        """,
    ),
    Question(
        name="12-recall-robust",
        text="""
            A point at distance d pulls on a centre with its weight times d. Which of these weights
            makes a remote point pull less than a nearer one?
        """,
        answer="A weight of 1 / d²",
        wrong={
            "A weight of 1 / d": "Multiply it by d. Every point then pulls equally hard, as on a "
            "median.",
            "A weight of 1 / √d": "This weight falls, but d grows faster, so the pull is √d.",
        },
        explanation="""
            The pull is then 1 / d, which fades away. A centre is robust only if its weights fall
            fast enough with distance, and we shall hold each method of this lesson to that test.
        """,
    ),
    Question(
        name="12-no-power",
        veils=1,
        text="""
            B has d² = 4 to centre 0, and 64 to centre 1. Suppose that it gives a share u to
            cluster 0 and the rest to cluster 1, and pays 4u + 64(1 − u). Which u costs least?
        """,
        answer=1,
        wrong={
            0.94: "That is our rule's answer, but here it costs 7.6. Can a larger u do better?",
            0.5: "An even split costs 34. Each bit that moves to cluster 0 saves something.",
            0: "That gives everything to the farther centre, and costs 64.",
        },
        explanation="""
            The cost is 64 − 60u, a straight line that falls all the way to u = 1. With this cost
            no point would ever be shared, and we would be back at k-means.
        """,
    ),
    Question(
        name="12-large-m",
        veils=2,
        text="""
            With m = 2, a pixel whose closenesses are in the ratio 16 : 1 is shared 16 : 1. We raise
            m to 5, and hold the centres still. Its nearer centre now gets how many times as much as
            the other?
        """,
        answer=2,
        wrong={
            16: "m is in the rule for the memberships too, and not only in the weights of the "
            "mean.",
            4: "That is the square root, which belongs to m = 3. Work out 1 / (m − 1) for m = 5.",
            1.74: "That is the fifth root. The power is 1 / (m − 1), and not 1 / m.",
        },
        explanation="""
            The power is 1 / (5 − 1), and the fourth root of 16 is 2. A large m flattens every ratio
            towards 1 : 1, while an m near 1 exaggerates every ratio.
        """,
    ),
    Question(
        name="12-perfect-start",
        veils=2,
        text="""
            We start fuzzy c-means with its three centres exactly on the three families. How many of
            the centres will stay on their family?
        """,
        answer="None of the three",
        wrong={
            "All of the three": "That would need the background's weights to be tiny. Can an "
            "asteroid have a tiny membership in all three clusters?",
            "Only the one on Eos": "Eos is the largest family, but it also has the most "
            "background around it, and mostly on one side.",
            "All but the one on Koronis": "Koronis is the smallest, but look at how much "
            "background is nearest to each of the other two.",
        },
        explanation="""
            Every asteroid has a whole unit of membership to give, however far it is from all the
            centres. So at least one centre gets a third of it or more, and is drawn towards it.
        """,
    ),
    Question(
        name="12-far-point",
        veils=2,
        text="""
            Two centres are at (−3, 0) and (3, 0). Point M is at (0, 0), midway between them, and
            its membership in cluster 0 is 0.5. Point Z is far off, at (0, 12). What is Z's?
        """,
        answer=0.5,
        wrong={
            0: "Z is far from both, but its two memberships must still add up to 1.",
            0.0065: "That is its closeness, 1 / 153. Divide by the sum of its two closenesses.",
            0.25: "That is its weight, u². The question asks for u itself.",
        },
        within=0.002,
        explanation="""
            Z has d² = 3² + 12² = 153 to each centre. Its closenesses are tiny but equal, so it is
            shared equally, exactly as M is.
        """,
    ),
    Question(
        name="12-farther",
        veils=1,
        text="""
            Hold the centres still, and move Z straight up until it is ten times as far from them. A
            pull is a weight times a distance. How many times as hard does Z now pull?
        """,
        answer=10,
        wrong={
            1: "Its weight stays the same, but its distance does not.",
            0.1: "That needs a weight of 1 / d². But what are Z's memberships now?",
            100: "The pull has the distance in it, and not the squared distance.",
        },
        explanation="""
            Z is still equally far from the two centres, so its weight is still 0.25. Ten times the
            distance then gives ten times the pull, just as in a plain mean.
        """,
    ),
    Question(
        name="12-wide-delta",
        veils=3,
        text="""
            A circle of radius 0.02 round Koronis holds 68 asteroids, and a wider one holds few
            more. On a patch of even background, the same circle holds 13. At about what radius
            would the patch's circle hold 68 too? Give three decimal places.
        """,
        answer=0.046,
        wrong={
            0.105: "The count grows with the circle's area, and so with the square of its radius.",
            0.55: "The area must grow 68 / 13 times, so the radius grows by the square root of "
            "that.",
        },
        within=0.005,
        explanation="""
            The area must grow 68 / 13 times, so the radius is 0.02 × √(68 / 13). Somewhere near
            that δ, we should expect the patch to take Koronis's centre. Points just outside a
            circle save something too, so this is only a rough guide.
        """,
    ),
]
