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
        name="12-recall-mean",
        text="Three points lie at 0, 4 and 20, with the weights 1, 1 and 0.5. What is their "
        "weighted mean?",
        answer=5.6,
        wrong={
            8: "That is the plain mean. The point at 20 should count for only half.",
            4.67: "That divides by the number of points. Divide by the total weight.",
            14: "That is the weighted sum. It must still be divided by the total weight.",
        },
        within=0.05,
        explanation="(1 × 0 + 1 × 4 + 0.5 × 20) / 2.5 = 5.6. Every centre in this lesson is such "
        "a mean.",
    ),
    Question(
        name="12-recall-robust",
        text="A robust centre is a weighted mean. What must be true of its weights?",
        answer="They fall as a point gets farther from the centre",
        wrong={
            "They add up to 1 over all of the points in the data": "Dividing by the total weight "
            "does that for any mean, including the plain one, which is not robust.",
            "They are all fixed before the centre is fitted": "Before the fit we cannot tell which "
            "points are far away. The weights are found afresh each round.",
        },
        explanation="""
            The weights depend on the fit: a point that is far from the present centre is given
            little say in the next one. We shall hold each method of this lesson to that test.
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
            m to 5, and hold the centres still. What happens to that pixel?
        """,
        answer="It is shared more evenly, at 2 : 1",
        wrong={
            "It goes almost wholly to the nearer centre": "That would follow if the closenesses "
            "were raised to the power m. The power is 1 / (m − 1), which shrinks as m grows.",
            "It is shared exactly as it was before": "m is in the rule for the memberships too, "
            "and not only in the weights of the mean.",
            "It is shared a little more evenly, at 4 : 1": "That is the square root, which belongs "
            "to m = 3. Work out 1 / (m − 1) for m = 5.",
        },
        explanation="""
            The power is 1 / (5 − 1), and the fourth root of 16 is 2. A large m flattens every
            ratio towards 1 : 1, while an m near 1 exaggerates every ratio.
        """,
    ),
    Question(
        name="12-perfect-start",
        veils=2,
        text="""
            We start fuzzy c-means with its three centres exactly on the three families. Over half
            of the asteroids are background. What will the centres do?
        """,
        answer="Leave the families, drawn off by the background",
        wrong={
            "Stay, as far asteroids get tiny memberships": "Can an asteroid have a tiny membership "
            "in all three clusters? Remember what they must add up to.",
            "Stay, as the background pulls evenly from all sides": "It would have to be spread "
            "evenly round each family. Look at where it lies in the picture.",
            "Run together, and all end in the largest family": "A centre that claims an asteroid "
            "takes it from the others, and that holds the centres apart.",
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
        name="12-wide-delta",
        veils=3,
        text="""
            With δ = 0.02 the method finds all three families. We raise δ to 0.06, and keep the
            best of 30 starts. Which family is most at risk?
        """,
        answer="Koronis, because it has the fewest members",
        wrong={
            "Eos, because it is the widest of the three": "A wider circle holds more of Eos, which "
            "makes it still more worth a centre.",
            "None, because each still fits inside its circle": "They do fit. But other places "
            "compete for the three centres, and wider circles hold more there too.",
        },
        explanation="""
            A centre is worth most where its circle holds most asteroids. A circle round Koronis
            gains little by growing, whereas a circle in the background gains in proportion to its
            area. Sooner or later a patch of background holds more than Koronis does.
        """,
    ),
]
