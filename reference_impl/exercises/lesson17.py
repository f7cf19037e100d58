"""Exercises and questions on principal components and multidimensional scaling."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close, up_to_sign
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced
from reference_impl.views.embedding import MapView

FOUR = np.array([[4.0, 2], [-1, 2], [-4, -2], [1, -2]])


def covariance(X: Array) -> Array:
    Z = X - X.mean(axis=0)
    return Z.T @ Z / len(Z)


def faulty_covariance(X: Array) -> Array:
    Z = X - X.mean()
    return Z.T @ Z / len(Z)


def covariance_cases() -> list[dict[str, Any]]:
    tables = [[[0, 10], [2, 10]], [[1], [2], [6]], FOUR + np.array([10, 1])]
    return [{"X": np.array(X, float)} for X in tables]


@traced
def my_pca(X: Array, starts: Array, rounds: int) -> Steps:
    Z, C = X - X.mean(axis=0), covariance(X)
    found: list[Array] = []
    for v in starts:
        for _ in range(rounds):
            g = C @ v
            for earlier in found:
                g = g - (g @ earlier) * earlier
            v = g / np.linalg.norm(g)
            yield Step("multiply", embedding=Z @ np.array([*found, v]).T)
        found.append(v)


def careless_pca(centered: bool = True, apart: bool = True) -> Method:
    def careless(X: Array, starts: Array, rounds: int) -> Steps:
        together = [starts] if apart else starts[:, None]
        Y = np.hstack([my_pca(X, some, rounds).embedding for some in together])
        directions = np.linalg.lstsq(X - X.mean(axis=0), Y)[0]
        yield Step("multiply", embedding=Y if centered else X @ directions)

    return traced(careless)


def pca_cases() -> list[dict[str, Any]]:
    cases = [
        (FOUR, [[0, 1]], 1),
        (FOUR + np.array([10, 1]), [[0, 1]], 2),
        (FOUR, [[0, 1], [1, 0]], 40),
    ]
    return [{"X": X, "starts": np.array(v, float), "rounds": rounds} for X, v, rounds in cases]


def cloud_and_starts(rng: Generator, n: int) -> tuple[Array, Array, int]:
    """Its variances are far apart, so that every right way to find the components agrees."""
    X = (rng.normal(size=(n + 3, 3)) * [6, 3, 1] @ rng.normal(size=(3, 3))).round(1)
    variances = np.linalg.eigvalsh(covariance(X))
    if (variances[:-1] > 0.4 * variances[1:]).any():
        return cloud_and_starts(rng, n)
    return X, rng.normal(size=(2 + n % 2, 3)).round(2), 25


def same_scores(got: Trace, expected: Trace) -> bool:
    Y, ours = np.asarray(got.embedding), expected.embedding
    return Y.shape == ours.shape and all(map(up_to_sign, Y.T, ours.T))


@traced
def my_mds(D: Array, Y: Array, moves: int) -> Steps:
    yield Step("start", embedding=Y)
    for _ in range(moves):
        offsets = Y[:, None] - Y  # offsets[i, j] is y_i - y_j
        lengths = np.linalg.norm(offsets, axis=2)
        lengths[lengths == 0] = 1  # the offset is 0 there, and stays 0
        Y = (offsets * (D / lengths)[:, :, None]).mean(axis=1)
        yield Step("move", embedding=Y)


def scaled_mds(factor: Any) -> Method:
    return traced(lambda D, Y, moves: (yield from my_mds.steps(factor(len(D)) * D, Y, moves)))


def mds_cases() -> list[dict[str, Any]]:
    towns, start = [[0, 10, 10], [10, 0, 6], [10, 6, 0]], [[0, 2], [-4, -1], [4, -1]]
    cases = [([[0, 6], [6, 0]], [[-1, 0], [1, 0]], 1), (towns, start, 1), (towns, start, 3)]
    return [{"D": np.array(D, float), "Y": np.array(Y, float), "moves": m} for D, Y, m in cases]


def distances_and_start(rng: Generator, n: int) -> tuple[Array, Array, int]:
    Y = rng.normal(size=(n, 2))
    return untidy.distances(rng, n), Y - Y.mean(axis=0), 1 + n % 4


EXERCISES = [
    ByHand(
        name="17-by-hand",
        answer={"score of the third": 2.8, "variance": 4.35, "lost": 0.32},
        atol=0.011,
        mistakes=[
            Mistake({"score of the third": 7.2}, "Subtract the mean, which is (2, 4), first."),
            Mistake({"variance": 13.04}, "That is the sum of the squared scores. Take their mean."),
            Mistake({"variance": 6.52}, "Divide by the number of points, which is 3."),
        ],
        hints=[
            "The mean is (2, 4), so the centred points are (-1, -2), (-1, 0) and (2, 2).",
            "The total variance is the mean squared length of the centred points.",
        ],
        explanation="""
            The centred points are (−1, −2), (−1, 0) and (2, 2). Their scores along (0.6, 0.8) are
            −2.2, −0.6 and **2.8**, so the variance is (4.84 + 0.36 + 7.84) / 3 = **4.35**. The
            total is (5 + 1 + 8) / 3 = 4.67, and the line loses the rest, which is **0.32**.
        """,
    ),
    Code(
        name="17-mend",
        answer=covariance,
        starter=faulty_covariance,
        cases=covariance_cases,
        drawn=lambda rng, n: (untidy.points(rng, n),),
        mistakes=[
            Mistake(faulty_covariance, "Does each column of Z have a mean of 0?"),
            Mistake(lambda X: X.T @ X / len(X), "The points must still be centred."),
            Mistake(
                lambda X: covariance(X) * len(X) / (len(X) - 1),
                "That divides by n − 1, as np.cov does. In this course we divide by n.",
            ),
        ],
        hints=[
            "Try it on [[0, 10], [2, 10]]. What should the variance of a constant column be?",
            "How many numbers is X.mean()? How many means does a table have?",
        ],
        explanation="""
            Without `axis=0`, `mean` averages the whole table, so the columns are not centred. The
            matrix then measures how far the cloud lies from some other place, as well as how it
            spreads, and the first component points towards the cloud. On standardised data every
            mean is 0 already, which is why the fault did not show there.
        """,
    ),
    WholeAlgorithm(
        name="17-pca",
        answer=my_pca,
        fields=("embedding",),
        like=MapView,
        cases=pca_cases,
        drawn=cloud_and_starts,
        same=same_scores,
        mistakes=[
            Mistake(
                careless_pca(apart=False),
                "Every search ends on the first component. After each multiplication, take away "
                "the part along each component that you have found.",
            ),
            Mistake(
                careless_pca(centered=False),
                "The directions are right, but the scores must be those of the centred points.",
            ),
        ],
        hints=[
            "Use one loop over the starts, and inside it one over the rounds.",
            "Keep the finished components in a list. For each v1 in it, g = g - (g @ v1) * v1.",
            "If Z is centred and V has one direction in each row, the scores are Z @ V.T.",
        ],
        explanation="""
            The inner loop is power iteration. Taking away the earlier components must happen in
            every round, and not just once, because rounding puts back a trace of the first
            component, and each multiplication would make that trace grow. The version in the
            player differs only in that it stops when v has stopped turning, and fixes the signs.
        """,
    ),
    Judgement(
        name="17-no-clusters",
        answer="""
            No. The first two components are the directions of most variance, and nothing makes
            them the directions in which groups differ. The picture leaves out 70% of the variance,
            and points that overlap in it may be far apart, as the digits were. I would check that
            the columns were standardised, so that one unit does not decide the components. Then I
            would plot later components, as we did for the crabs, and run a clustering method on
            enough components to hold most of the variance. A clear gap in the picture would have
            been real, but a lack of gaps proves nothing.
        """,
        points=[
            "what PCA chooses its directions by?",
            "what the missing 70% could hold?",
            "what to look at or run next?",
        ],
        hints=[
            "Can two points be nearer in the data than in the picture? Can they be farther apart?",
            "Where were the crabs' four kinds to be seen?",
        ],
    ),
    WholeAlgorithm(
        name="17-mds",
        answer=my_mds,
        fields=("embedding",),
        like=MapView,
        cases=mds_cases,
        drawn=distances_and_start,
        same=lambda got, expected: close(got.embedding, expected.embedding),
        mistakes=[
            Mistake(
                scaled_mds(lambda n: n / (n - 1)),
                "Divide by n, and not by n − 1: a point's own proposal counts too.",
            ),
            Mistake(scaled_mds(lambda n: n), "That is the sum of the terms. Divide it by n."),
            Mistake(scaled_mds(lambda n: -1), "The direction must lead from j to i: y_i − y_j."),
        ],
        hints=[
            "Two loops, over i and over j, are fine. Skip j = i, where the length is 0.",
            "Fill a new array, so that every point's move is worked out from the same old map.",
        ],
        explanation="""
            `offsets` holds every y_i − y_j at once. Dividing by the lengths gives the directions,
            multiplying by D gives the terms of the formula, and their mean over j is the new place.
            All the points move together, from the old map. If you moved them one at a time, the
            map's mean would not stay at 0, and the formula relies on that.
        """,
    ),
]

QUESTIONS = [
    Question(
        name="17-recall-distance",
        text="How far apart are the rows (1, 5, 2) and (3, 2, 8), by Euclidean distance?",
        answer=7,
        wrong={
            49: "That is the squared distance. Take its square root.",
            11: "That adds up the differences. Square them first, and take the root of the sum.",
        },
        explanation="The differences are 2, 3 and 6, and the distance is √(4 + 9 + 36) = 7.",
    ),
    Question(
        name="17-recall-standardise",
        text="A column holds 2, 2, 12 and 12. What does each 12 become when it is standardised?",
        answer=1,
        wrong={
            5: "That subtracts the mean. Now divide by the standard deviation.",
            0.2: "That divides by 25, the mean of the squares. Divide by its square root.",
            2.4: "Subtract the mean before you divide by the standard deviation.",
        },
        explanation="""
            The mean is 7, which leaves −5, −5, 5 and 5. The mean of their squares is 25, so the
            standard deviation is 5. That 25 is called the variance, and this lesson is built on it.
        """,
    ),
    Question(
        name="17-widest",
        veils=1,
        text="At which angle, in degrees, are the shadows spread most widely?",
        answer=60,
        wrong={
            45: "That is halfway between the axes, but the cloud is steeper. Step on, and watch "
            "the curve.",
            150: "There the line lies across the cloud, and the shadows are narrowest.",
            90: "That keeps the flavanoids alone. A slanting line can take some spread from both "
            "columns.",
        },
        within=2,
        explanation="""
            The grey lines are shortest there too. The captions show that the variance of the
            shadows and the mean squared length of the grey lines always add up to 1.38, so as one
            rises the other falls.
        """,
    ),
    Question(
        name="17-same-direction",
        veils=1,
        text="Take v = (2, 1), with the same C. Then Cv is v times a number. What is that number?",
        answer=10,
        wrong={
            20: "That is the first entry of Cv. Divide it by the first entry of v.",
            8.5: "The first entry of Cv takes the whole first row: 8.5 × 2 + 3 × 1.",
        },
        explanation="Cv = (8.5 × 2 + 3 × 1, 3 × 2 + 4 × 1) = (20, 10), which is 10 times v.",
    ),
    Question(
        name="17-two-rounds",
        veils=1,
        text="""
            At the start, the part along v₂ is 2 times as long as the part along v₁. How many times
            as long is it after two rounds? Give three decimal places.
        """,
        answer=0.125,
        wrong={
            0.5: "That is after one round, as in the right-hand panel. Stretch both parts again.",
            8: "That is the first part divided by the second. The question asks for the second "
            "divided by the first.",
            0.25: "Each round multiplies the ratio by 2.5 / 10, which is a quarter.",
        },
        explanation="""
            The second part grows 2.5 × 2.5 times, and the first 10 × 10 times, so the ratio is 2 /
            16. Scaling v back to length 1 shrinks both parts alike, and leaves their ratio alone.
        """,
    ),
    Question(
        name="17-take-away",
        text="""
            In some other data, v₁ = (0.8, 0.6), and a multiplication gives g = (5, 0). Take away
            g's shadow on v₁. What is the first entry of what is left?
        """,
        answer=1.8,
        wrong={
            3.2: "That is the first entry of the shadow. Now subtract it from g's.",
            1: "The score is 4, but the shadow is the score times v₁.",
            4.2: "That takes away v₁ itself. Multiply it by g's score first.",
        },
        explanation="""
            The score is 4, so the shadow is (3.2, 2.4), and (1.8, −2.4) is left. Its dot product
            with v₁ is 1.44 − 1.44 = 0, so it is at right angles to v₁, as we wanted.
        """,
    ),
    Question(
        name="17-loadings",
        veils=1,
        text="""
            Find the largest loading of each component. What is a wine at the top left of the map
            like?
        """,
        answer="Dark, and poor in flavanoids",
        wrong={
            "Dark, and rich in flavanoids": "Flavanoids have a positive loading on component 1, "
            "so they carry a wine to the right.",
            "Pale, and poor in flavanoids": "Colour intensity has a positive loading on component "
            "2, so pale wines lie low.",
            "Pale, and rich in flavanoids": "That describes the opposite corner, at the bottom "
            "right.",
        },
        explanation="""
            Component 1 is led by flavanoids (0.42) and total phenols (0.39), so wines that are rich
            in those lie to the right. Component 2 is led by colour intensity (0.53) and alcohol
            (0.48), so dark, strong wines lie at the top.
        """,
    ),
    Question(
        name="17-raw-units",
        veils=2,
        text="""
            Suppose that we do not standardise the wines. Proline has a standard deviation of 314,
            and magnesium one of 14. The variances of the other eleven columns add up to 21. What
            percentage of the total variance is proline's? Give one decimal place.
        """,
        answer=99.8,
        wrong={
            90: "That adds up standard deviations. Square the 314 and the 14 first.",
            7.7: "That is one column in 13, which holds only after standardising.",
        },
        within=0.11,
        explanation="""
            Its variance is 314² = 98,596, out of 98,596 + 196 + 21. So the widest direction will be
            almost exactly proline's own axis.
        """,
    ),
    Question(
        name="17-crabs",
        veils=2,
        text="""
            The crabs' first three components hold 98%, 0.9% and 0.7% of the variance. The loadings
            of the first are 0.29, 0.20, 0.60, 0.66 and 0.28. Think what it measures. Which two
            components would you draw, to see the four kinds?
        """,
        answer="2 and 3",
        wrong={
            "1 and 2": "They hold the most variance. But which crabs are high in all five lengths "
            "at once? Are they of one kind?",
            "1 and 3": "Component 1 would use up one of your two axes. Do the kinds differ along "
            "it?",
        },
        explanation="""
            A large crab is large in all five lengths, so the cloud is a long needle, and every kind
            runs along most of it. The kinds differ in shape, which lies across the needle.
        """,
    ),
    Question(
        name="17-mirror",
        veils=2,
        text="""
            Suppose that the table were perfect, and that we found a map with a stress of 0. Which
            of these faults could it still have, as a map of Europe?
        """,
        answer="East and west exchanged",
        wrong={
            "Twice the true size": "Doubling the map doubles every distance, and the stress would "
            "notice that.",
            "Stretched from east to west": "Stretching changes the distances that run that way, "
            "so the stress would no longer be 0.",
            "Paris and Rome exchanged": "Their distance from each other would be right, but not "
            "their distances from Brussels.",
        },
        explanation="""
            Shifting, turning or mirroring a map changes no distance, so the stress cannot prefer
            one of these to another. The axes of such a map mean nothing by themselves.
        """,
    ),
    Question(
        name="17-stranded",
        veils=1,
        text="""
            Seed 0 has a low stress, and seed 1 a high one. A map may be turned or mirrored at no
            cost, so compare each city's neighbours. Which city is really out of place on the right?
        """,
        answer="Athens",
        wrong={
            "Stockholm": "It has moved on the page, but it still lies beyond Copenhagen.",
            "Lisbon": "It has changed sides with the mirroring, but it still lies beyond Madrid.",
            "Vienna": "It has changed sides with the mirroring, but it is still between "
            "Copenhagen and Rome.",
        },
        explanation="""
            On the left, its nearest city is Rome. On the right, most of Europe lies between the
            two.
        """,
    ),
]
