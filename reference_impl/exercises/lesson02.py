"""Exercises and questions on k-means."""

from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.kmeans import kmeans
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced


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


@traced
def my_kmeans(X: Array, centers: Array) -> Steps:
    yield Step("start", centers=centers)
    labels = assign(X, centers)
    yield Step("assign", labels=labels)
    while True:
        centers = update(X, labels, len(centers))
        yield Step("update", centers=centers)
        previous, labels = labels, assign(X, centers)
        yield Step("assign", labels=labels)
        if np.array_equal(labels, previous):
            return True


def stopping_after(rounds: int) -> Method:
    return traced(lambda X, mu: (yield from islice(my_kmeans.steps(X, mu), 2 + 2 * rounds)))


def kmeans_cases() -> list[dict[str, Any]]:
    cases = [
        ([[0], [1], [5], [12], [16]], [[0], [5]]),
        ([[1, 1], [1, 3], [4, 2], [7, 4], [8, 6], [9, 5]], [[1, 1], [4, 2]]),
        ([[0, 0], [0, 2], [4, 0], [4, 2]], [[2, 0], [2, 2]]),  # it starts where it ends
        (np.arange(60)[:, None] ** 1.5, [[0], [1], [3], [5], [8]]),  # it needs many rounds
    ]
    return [{"X": np.array(X, float), "centers": np.array(mu, float)} for X, mu in cases]


def points_and_start(rng: Generator, n: int) -> tuple[Array, Array]:
    """A start from which no cluster ever becomes empty."""
    X = rng.normal(size=(2 * n, 3)).round(2)
    return points_and_start(rng, n) if "refill" in kmeans(X, 3, init=X[:3]).phases else (X, X[:3])


def same_end(got: Trace, expected: Trace) -> bool:
    return close((got.labels, got.centers), (expected.labels, expected.centers))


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
            "Read the coordinates of each of your centres. What do the two numbers have in common?",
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
    WholeAlgorithm(
        name="02-kmeans",
        answer=my_kmeans,
        fields=("labels", "centers"),
        cases=kmeans_cases,
        drawn=points_and_start,
        same=same_end,
        mistakes=[
            Mistake(stopping_after(0), "Your run assigns the points, but never moves the centres."),
            Mistake(
                stopping_after(1),
                "Your run stops after one round. Check that you compare the new labels with the "
                "old ones, and not with themselves.",
            ),
            Mistake(
                stopping_after(10),
                "Ten rounds are not always enough. Go on until no label changes.",
            ),
        ],
        hints=[
            "Assign once before the loop. Each round is then an update followed by an assignment.",
            "Keep the old labels under another name before you work out the new ones.",
            "np.array_equal(labels, previous) is True when no point has switched.",
        ],
        explanation="""
            The loop needs no limit on its rounds, because we proved that it must stop. It tests the
            labels and not the centres, since labels are whole numbers, which can be compared
            exactly. If no label has changed, the next update would give the same means again. The
            version in the player adds two things to yours: it works out J for the curve, and it
            refills a cluster that has lost all its points.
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
            "In one dimension, the derivative of sum(w * (x - μ)**2) is -2 * sum(w * (x - μ)).",
            "Setting that to zero gives μ = sum(w * x) / sum(w), over the cluster's points.",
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
]

QUESTIONS = [
    Question(
        name="02-recall-units",
        text="""
            Eruptions last from about 2 to 5 minutes, and the waits run from about 45 to 95 minutes.
            If we measure distances on these numbers as they stand, what decides which eruptions
            count as similar?
        """,
        answer="The wait, almost alone",
        wrong={
            "The length, almost alone": "A distance adds up squared differences, and the "
            "differences in length are the small ones.",
            "Both equally, as both are in minutes": "Sharing a unit is not enough. A difference of "
            "3 minutes is huge for a length, and tiny for a wait.",
        },
        explanation="""
            Two waits often differ by 20, which adds 400 to a squared distance. Two lengths seldom
            differ by more than 3, which adds 9. So we shall standardise both columns first.
        """,
    ),
    Question(
        name="02-recall-silhouette",
        text="""
            On average, a point is 2 away from the others in its own cluster, and 8 away from those
            in the nearest other cluster. What is its silhouette?
        """,
        answer=0.75,
        wrong={
            3: "That divides the gap by a. Divide by the larger of a and b.",
            6: "That is the gap b − a. It still has a unit, so divide by the larger of the two.",
            0.25: "That is a / b. The silhouette is what it lacks of 1.",
            -0.75: "The point's own cluster is the nearer, so its silhouette is positive.",
        },
        explanation="s = (b − a) / max(a, b) = (8 − 2) / 8. Later we shall use it to choose k.",
    ),
    Question(
        name="02-first-move",
        text="""
            Both centres start in the upper cloud. A centre only ever moves to the mean of its own
            points. Where will the two centres be when the run ends?
        """,
        answer="One in each cloud",
        wrong={
            "Both in the upper cloud": "The lower cloud must join one of them, however far away "
            "it is. And in a mean, far members count as much as near ones.",
            "Both between the clouds": "Each point pulls only on its own centre, so the two "
            "centres feel different pulls.",
            "One in the upper cloud, one between": "That is so after the first update. But which "
            "centre is then nearer to the points of the upper cloud?",
        },
        explanation="""
            The whole lower cloud joins centre 0, which is far from it but less far than centre 1.
            Those points then pull centre 0 most of the way down. It loses its points in the upper
            cloud, and that frees it to go further. Step the player below to watch this happen.
        """,
    ),
    Question(
        name="02-why-it-stops",
        text="""
            We note J after each update of a run of k-means. Which of these lists could we get?
        """,
        answer="90, 41, 40, and then the run stops",
        wrong={
            "90, 41, 44, 38, and then the run stops": "Neither step can raise J, not even for one "
            "round.",
            "90, 41, 41, 38, and then the run stops": "If J is unchanged, no centre has moved. By "
            "fact 2, that round is the last.",
            "90, 45, 22.5, and so on, halving for ever": "Each of those values would need a new "
            "grouping, and by fact 3 the groupings run out.",
        },
        explanation="""
            J falls in every round until the run stops. That is all that we have proved. The
            argument says nothing about the groupings that the run never visits, and one of those
            may have a lower J. The second sitting begins with such a case.
        """,
    ),
    Question(
        name="02-stuck",
        text="""
            The run on the left has stopped at J = 206. We make one change, and then let it go on.
            Which change could bring it down to 158?
        """,
        answer="Move one centre somewhere else",
        wrong={
            "Allow it a thousand more rounds": "Nothing in a round is random. The same clusters "
            "give the same means, and the same means give the same clusters.",
            "Shuffle the rows of the table": "A point's nearest centre does not depend on the "
            "order of the rows, and nor does a mean.",
            "Swap the places of two centres": "That only swaps the numbers of two clusters. The "
            "same three places have centres on them.",
        },
        explanation="""
            Once a round changes nothing, every later round is an exact repeat of it. More rounds
            cannot help. Only another start can, and moving a centre makes one.
        """,
        veils=1,
    ),
    Question(
        name="02-moons",
        text="""
            These two clusters have J = 122. Now take the two true moons as the clusters, each with
            a centre at its mean. Picture the lines from the points to those centres. What is J?
        """,
        answer="About 180",
        wrong={
            "About 20": "The moons are thin, but J measures to a centre, and not to the curve. A "
            "moon's mean lies in its hollow.",
            "About 70": "That would need the lines to be shorter than they are now. How far are a "
            "moon's two tips from its mean?",
            "About 120": "The two centres move closer together, while each takes on a tip that is "
            "nearer to the other.",
        },
        explanation="""
            It is 182. Each moon's inner tip is nearer to the other moon's mean than to its own, so
            the true moons cost more than the cut. A million restarts would still prefer the cut.
        """,
        veils=3,
    ),
    Question(
        name="02-choose-k",
        text="""
            On the geyser's 272 eruptions, the lowest J is 544 with one centre, and 80 with two.
            What is the lowest J with 272 centres?
        """,
        answer=0,
        wrong={
            272: "J has one term for each point, and none for a centre. Extra centres cost "
            "nothing.",
            2: "That shares 544 among 272 centres. Where would you put the centres?",
            80: "Two is the sensible number, but J does not measure sense. A third centre already "
            "lowers it.",
        },
        explanation="""
            Put a centre on every point, and every d² is 0. On the way there, each new centre can be
            put on a point that has none, which lowers J. So choosing the k with the lowest J always
            chooses the largest k on offer.
        """,
        veils=2,
    ),
    Question(
        name="02-batch",
        text="""
            That centre is now at 11, and has been given 12 points. The next batch brings it 4 more,
            with mean 19. Where does it go?
        """,
        answer=13,
        wrong={
            15: "That is halfway, which would let 4 newcomers count for as much as 12 old points.",
            19: "That forgets the old points. The centre stays at the mean of all that it has "
            "been given.",
            13.67: "The newcomers' share is 4 of all 16 points, and not 4 of the old 12.",
        },
        explanation="""
            It moves 4/16 of the way from 11 to 19. That is the weighted mean of 11 and 19, with
            weights 12 and 4.
        """,
        within=0.04,
    ),
]
