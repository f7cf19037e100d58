"""Exercises for lesson 01: scoring a clustering."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl import datasets
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.inputs import Array

Case = dict[str, Any]


def a_and_b(distances: Array, labels: Array, i: int) -> tuple[float, float]:
    own = labels == labels[i]
    a = distances[own].sum() / (own.sum() - 1)
    b = min(distances[labels == c].mean() for c in np.unique(labels[~own]))
    return a, b


def points_on_lines() -> Iterator[Case]:
    for x, labels, i in (
        ([0, 2, 7], [0, 0, 1], 0),
        ([0, 2, 5, 9], [0, 0, 1, 1], 1),
        ([1, 4, 6, 9], [0, 1, 1, 1], 1),
        ([3, 3, 6, 9], [0, 0, 0, 1], 0),  # a twin at distance 0
        ([0, 1, 7, 4, 14, 8, 9], [2, 2, 0, 1, 1, 0, 0], 1),  # the nearest point misleads
        ([0, 9, 10, 11, 30, 31], [0, 0, 1, 1, 2, 2], 1),  # nearer to another cluster
    ):
        yield {"distances": np.abs(np.array(x, float) - x[i]), "labels": np.array(labels), "i": i}


def point_with_company(rng: Generator, n: int) -> tuple:
    labels = untidy.labels(rng, n + 1, 1 + n // 3)
    i = int(rng.choice(np.flatnonzero(labels == np.bincount(labels).argmax())))
    return untidy.distances(rng, n + 1)[i], labels, i


def with_a(rule: Callable[[Array], float]) -> Callable:
    """`a_and_b`, with another rule for a, given the distances within the point's own cluster."""
    return lambda d, labels, i: (rule(d[labels == labels[i]]), a_and_b(d, labels, i)[1])


def with_b(rule: Callable[[list[Array]], float]) -> Callable:
    """`a_and_b`, with another rule for b, given the distances to each other cluster."""
    return lambda d, labels, i: (
        a_and_b(d, labels, i)[0],
        rule([d[labels == c] for c in set(labels) - {labels[i]}]),
    )


def purity(classes: Array, labels: Array) -> float:
    in_majority = 0
    for c in np.unique(labels):
        _, counts = np.unique(classes[labels == c], return_counts=True)
        in_majority += counts.max()
    return in_majority / len(labels)


def labellings() -> Iterator[Case]:
    for classes, labels in (
        ([0, 0, 1], [1, 1, 0]),
        ([0, 0, 1], [0, 0, 0]),
        ([0, 0, 1], [0, 1, 2]),
        ([1, 0, 0], [0, 1, 1]),
        ([0, 0, 1, 1], [0, 0, 0, 1]),
        (["cat", "dog", "dog", "cat", "dog"], [4, 4, 4, 7, 7]),
    ):
        yield {"classes": np.array(classes), "labels": np.array(labels)}


def unweighted_purity(classes: Array, labels: Array) -> float:
    return float(np.mean([purity(classes[labels == c], labels[labels == c]) for c in set(labels)]))


def mended_index(X: Array, labels: Array) -> float:
    clusters = [X[labels == c] for c in np.unique(labels)]
    means = np.array([points.mean(axis=0) for points in clusters])
    S = np.array([np.linalg.norm(p - p.mean(axis=0), axis=1).mean() for p in clusters])
    worst = []
    for c in range(len(clusters)):
        others = np.arange(len(clusters)) != c
        gaps = np.linalg.norm(means[others] - means[c], axis=1)
        ratios = (S[c] + S[others]) / gaps
        worst.append(ratios.max())
    return np.mean(worst)


def faulty_index(X: Array, labels: Array) -> float:
    clusters = [X[labels == c] for c in np.unique(labels)]
    means = np.array([points.mean(axis=0) for points in clusters])
    S = np.array([((p - p.mean(axis=0)) ** 2).sum(axis=1).mean() for p in clusters])
    worst = []
    for c in range(len(clusters)):
        others = np.arange(len(clusters)) != c
        gaps = np.linalg.norm(means[others] - means[c], axis=1)
        ratios = (S[c] + S[others]) / gaps
        worst.append(ratios[gaps.argmin()])
    return np.mean(worst)


def half_mended(spread: Callable[[Array], float], by_gap: bool) -> Callable:
    """The index with a given rule for spreads, and the nearest or the worst cluster as rival."""

    def index(X: Array, labels: Array) -> float:
        groups = [X[labels == c] for c in set(labels)]
        S = np.array([spread(np.linalg.norm(g - g.mean(axis=0), axis=1)) for g in groups])
        means = np.array([g.mean(axis=0) for g in groups])
        gaps = np.linalg.norm(means - means[:, None], axis=2) + np.diag([np.inf] * len(S))
        ratios = (S + S[:, None]) / gaps
        rivals = gaps.argmin(axis=1) if by_gap else ratios.argmax(axis=1)
        return ratios[range(len(S)), rivals].mean()

    return index


def clusterings() -> Iterator[Case]:
    for x, labels in (
        ([0, 4, 10], [0, 0, 1]),
        ([0, 2, 4, 6, 6, 18], [0, 0, 1, 1, 2, 2]),  # the wide cluster is not the nearest
        ([0, 1, 5, 20, 26], [0, 0, 0, 1, 1]),
    ):
        yield {"X": np.array(x, float)[:, None], "labels": np.array(labels)}
    uneven = datasets.uneven(20)
    yield {"X": uneven.X, "labels": uneven.labels}


EXERCISES = [
    ByHand(
        name="01-silhouette",
        answer={"a": 6, "b": 3, "s": -0.5},
        hints=[
            "For a, average the distances from 8 to the other two points of its cluster.",
            "For b, find one mean distance for each of the other clusters, and keep the smaller.",
            "Divide b - a by whichever of the two is larger. Here that is a.",
        ],
        mistakes=[
            Mistake({"a": 4}, "A point is not its own companion: divide by 2, not by 3."),
            Mistake({"b": 2}, "That is the nearest point. b is a mean over a whole cluster."),
            Mistake({"b": 8}, "That pools both other clusters. Only the nearer one counts."),
            Mistake({"s": -1}, "Divide by the larger of a and b, which here is a."),
            Mistake({"s": 0.5}, "The top is b - a, so a point nearer another cluster is negative."),
        ],
        explanation="""
            The point at 8 is 7 and 5 from its companions, so a = 6. Its mean distances to the other
            clusters are (2 + 4)/2 = 3 and (12 + 14)/2 = 13, so b = 3. Then s = (3 − 6)/6 = −0.5:
            it is twice as far from its own cluster as from the next. The cluster at 20 and 22 could
            move to 2,000 without changing this.
        """,
    ),
    ByHand(
        name="01-pairs",
        answer={"both": 2, "by_chance": 1.2, "ari": 0.8 / 3.3},
        hints=[
            "Write out the 2 x 3 table. A cell that holds m points holds m(m - 1)/2 pairs.",
            "Of the 15 pairs, 6 share a class and 3 share a cluster.",
            "The ceiling is the mean of 6 and 3. Take chance off both it and the count.",
        ],
        mistakes=[
            Mistake({"both": 4}, "Count pairs, not points, and each pair only once."),
            Mistake({"by_chance": 3}, "Divide 6 x 3 by the number of pairs, not of points."),
            Mistake({"ari": 2 / 3}, "That is the plain Rand index, with nothing taken off."),
            Mistake({"ari": 2 / 4.5}, "Take chance off both the count and the ceiling."),
            Mistake({"ari": 0.8 / 4.5}, "Chance must come off the ceiling too."),
        ],
        explanation="""
            The table has rows (2, 1, 0) and (0, 1, 2). Only the two cells with 2 points hold a
            pair, so 2 pairs are together in both. Six pairs share a class and three share a
            cluster, so chance gives 6 × 3/15 = 1.2, and ARI = (2 − 1.2)/(4.5 − 1.2) = 0.24. Two of
            the three clusters are pure, yet the score is low: four of the six pairs that belong
            together have been parted.
        """,
    ),
    Code(
        name="01-a-and-b",
        answer=a_and_b,
        cases=points_on_lines,
        drawn=point_with_company,
        hints=[
            "distances[labels == c] holds the distances to the members of cluster c.",
            "The point's own cluster includes the point, at distance 0. That leaves the sum "
            "alone, but not the count.",
            "For b, go through np.unique(labels), pass over labels[i], and keep the least mean.",
        ],
        mistakes=[
            Mistake(with_a(np.mean), "a counts the point itself: divide by one fewer."),
            Mistake(
                with_a(lambda d: d[d > 0].mean()),
                "Dropping every zero also drops the point's twins. Leave out only point i.",
            ),
            Mistake(
                with_b(lambda others: np.concatenate(others).mean()),
                "b pools all the other clusters. Take a mean for each, then the smallest.",
            ),
            Mistake(
                with_b(lambda others: np.concatenate(others).min()),
                "That is the distance to the nearest point. b is a mean over a whole cluster.",
            ),
            Mistake(
                with_b(lambda others: min(others, key=np.min).mean()),
                "The cluster with the nearest point need not have the smallest mean distance.",
            ),
        ],
        explanation="""
            The point's distance to itself is 0, so it can stay in the sum as long as it is left out
            of the count. Filtering on `distances > 0` looks the same, but goes wrong when two rows
            are equal, as is common in rounded measurements. The function never sees coordinates,
            which is why the silhouette works with any distance.
        """,
    ),
    Code(
        name="01-purity",
        answer=purity,
        cases=labellings,
        drawn=lambda rng, n: (rng.integers(4, size=2 * n), untidy.labels(rng, 2 * n, 3)),
        hints=[
            "classes[labels == c] holds the classes of the points in cluster c.",
            "np.unique(..., return_counts=True) counts each class. Add up the largest count of "
            "every cluster, and divide by n at the end.",
        ],
        mistakes=[
            Mistake(
                lambda classes, labels: purity(labels, classes),
                "The roles are swapped: find the commonest class within each cluster.",
            ),
            Mistake(
                unweighted_purity,
                "This gives a tiny cluster the same say as a large one. Add up counts of points.",
            ),
            Mistake(
                lambda classes, labels: purity(classes, labels) * len(labels),
                "That is a number of points: divide it by n.",
            ),
            Mistake(
                lambda classes, labels: np.mean(classes == labels),
                "Cluster numbers are arbitrary, so they cannot be compared with the classes.",
            ),
        ],
        explanation="""
            Purity is the sum of each column's largest count in the contingency table, over n.
            Splitting a cluster can never lower it, and with one point in each cluster it is 1. It
            shares that flaw with plain mutual information, so it is fair only between clusterings
            with the same k.
        """,
    ),
    Code(
        name="01-mend",
        answer=mended_index,
        starter=faulty_index,
        cases=clusterings,
        drawn=lambda rng, n: (rng.normal(size=(n + 1, 3)), untidy.labels(rng, n + 1, 1 + n // 3)),
        hints=[
            "Try it on X and on 10 * X. A ratio of two distances should not change.",
            "Which cluster is the worst rival: the nearest, or the one with the highest ratio?",
        ],
        mistakes=[
            Mistake(faulty_index, "Both faults remain. Look first at the units of S."),
            Mistake(
                half_mended(np.mean, by_gap=True),
                "The spreads are right now. But a wide cluster can be a worse rival than a "
                "nearer, tight one.",
            ),
            Mistake(
                half_mended(lambda d: np.mean(d**2), by_gap=False),
                "The rivals are right now. But S averages squared distances, not distances.",
            ),
            *(
                Mistake(
                    half_mended(lambda d: np.sqrt(np.mean(d**2)), by_gap),
                    f"Take each point's square root before the mean, not after it.{more}",
                )
                for by_gap, more in ((False, ""), (True, " Then look at the choice of rival."))
            ),
        ],
        explanation="""
            The first fault averaged squared distances, so S was in square metres while the gaps
            were in metres, and the index changed with the unit. The second took the nearest mean as
            the rival, though a wide cluster farther off may overlap more. That one cannot show with
            two clusters, where there is only one rival: test a score on at least three.
        """,
    ),
    Judgement(
        name="01-report",
        points=[
            "that scores under different metrics cannot be compared?",
            "that leaving out 40% of the points raises the silhouette by itself?",
            "that the silhouette favours round clusters, and is positive even without clusters?",
            "what you would ask for, including evidence from outside these columns?",
        ],
        hints=[
            "List everything that differs between the two numbers, besides the method.",
            "Look again at the penguins: what did the cosine distance, and calling points noise, "
            "do to the score of the very same species?",
        ],
        answer="""
            The figures do not show it. They use different metrics, and the penguin species went
            from 0.44 to 0.69 on that change alone. The new score also covers only the easiest 60%
            of the customers, and setting the hard ones aside raises a silhouette without improving
            any cluster. I would ask for both methods to be scored with one metric on the same
            points, with the share of noise and the silhouette plots. Even then the score rewards
            round, separate groups, and structureless data can reach 0.4. So I would also ask
            whether the groups differ in something that was not clustered, such as next month's
            spending.
        """,
    ),
]
