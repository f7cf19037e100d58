"""Exercises and questions on scoring a clustering."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl import datasets
from reference_impl.algorithms.evaluation import silhouette
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, traced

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


@traced
def my_silhouette(X: Array, labels: Array) -> Steps:
    values = np.full(len(X), np.nan)
    yield Step("start", labels=labels, values=values)
    for i in range(len(X)):
        distances = np.linalg.norm(X - X[i], axis=1)
        a, b = a_and_b(distances, labels, i)
        values[i] = (b - a) / max(a, b)
        yield Step("compare", point=i, a=a, b=b, values=values)
    yield Step("average", score=values.mean())
    return True


def silhouette_with(
    lengths: Callable[[Array], Array] = lambda offsets: np.linalg.norm(offsets, axis=1),
    s: Callable[[float, float], float] = lambda a, b: (b - a) / max(a, b),
    score: Callable[[Array, Array], float] = lambda values, labels: values.mean(),
) -> Method:
    """`my_silhouette`, with another rule for one of its three calculations."""

    def mistaken(X: Array, labels: Array) -> Steps:
        values = np.array([s(*a_and_b(lengths(X - x), labels, i)) for i, x in enumerate(X)])
        yield Step("average", values=values, score=score(values, labels))

    return traced(mistaken)


def clusters_with_company() -> Iterator[Case]:
    for X, labels in (
        ([[0], [2], [5], [9]], [0, 0, 1, 1]),
        ([[1], [2], [6], [8], [9], [10]], [0, 0, 0, 1, 1, 1]),
        ([[0, 0], [3, 4], [6, 8], [6, 0], [9, 4]], [1, 1, 0, 0, 0]),
    ):
        yield {"X": np.array(X, float), "labels": np.array(labels)}


def random_clusters(rng: Generator, n: int) -> tuple[Array, Array]:
    labels = np.concatenate([np.arange(3), untidy.labels(rng, n, 3)])
    return rng.normal(size=(n + 3, 3)).round(2), labels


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
    WholeAlgorithm(
        name="01-whole-silhouette",
        answer=my_silhouette,
        fields=("values", "score"),
        like=silhouette,
        cases=clusters_with_company,
        drawn=random_clusters,
        same=lambda got, ours: close((got.values, got.score), (ours.values, ours.score)),
        mistakes=[
            Mistake(
                silhouette_with(lengths=lambda offsets: (offsets**2).sum(axis=1)),
                "Those are squared distances. Take the square root of each before averaging.",
            ),
            Mistake(
                silhouette_with(lengths=lambda offsets: np.abs(offsets).sum(axis=1)),
                "That is the Manhattan distance. Square the differences, add, and take the root.",
            ),
            Mistake(
                silhouette_with(s=lambda a, b: (b - a) / b),
                "Divide by the larger of a and b. For a misplaced point, that is a.",
            ),
            Mistake(
                silhouette_with(s=lambda a, b: (a - b) / max(a, b)),
                "Every sign is reversed. The top of the fraction is b - a.",
            ),
            Mistake(
                silhouette_with(
                    score=lambda s, labels: np.mean([s[labels == c].mean() for c in set(labels)])
                ),
                "The values are right. The score is their mean over points, not over clusters.",
            ),
        ],
        hints=[
            "Loop over i. Each time round, find the distances from X[i] to every row of X.",
            "np.linalg.norm(X - X[i], axis=1) gives those n distances. Hand them to a_and_b.",
            "Store (b - a) / max(a, b) in values[i], and yield. After the loop, yield the mean.",
        ],
        explanation="""
            Each turn of the loop measures one point against all n, so the whole run takes n²
            distances, but it never holds more than n at once. The version in the player adds three
            things to yours: it passes over noise, it gives 0 to a point that is alone in its
            cluster, and it can use other metrics.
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
            "Look again at the clients: what did the cosine distance, and calling points noise, "
            "do to the score of the very same segments?",
        ],
        answer="""
            The figures do not show it. They use different metrics, and our clients' segments went
            from 0.29 to 0.48 on that change alone. The new score also covers only the easiest 60%
            of the customers, and setting the hard ones aside raises a silhouette without improving
            any cluster. I would ask for both methods to be scored with one metric on the same
            points, with the share of noise and the silhouette plots. Even then the score rewards
            round, separate groups, and structureless data can reach 0.4. So I would also ask
            whether the groups differ in something that was not clustered, such as next month's
            spending.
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
]

QUESTIONS = [
    Question(
        name="01-recall-standardize",
        text="""
            Spending on fresh goods has a mean of about 12,000, and a standard deviation of about
            12,500. A client spends 37,000. What does that become when the column is standardised?
        """,
        answer=2,
        wrong={
            2.96: "That divides by the standard deviation, but the mean must be taken off first.",
            25000: "That is the difference from the mean. Now divide by the standard deviation.",
            -2: "This client spends more than the mean, so the result is positive.",
        },
        explanation="(37,000 − 12,000) / 12,500 = 2: two standard deviations above the mean.",
    ),
    Question(
        name="01-recall-always-answers",
        text="""
            Suppose that the clients were really all of one kind, and that we asked k-means for two
            clusters. What would it return?
        """,
        answer="Two clusters, just as usual",
        wrong={
            "One cluster, with the other left empty": "Each centre keeps the points that are "
            "nearest to it, and a single cloud can be shared between two centres.",
            "A warning that it found no groups": "It has no test for that. In lesson 00 it cut two "
            "clear groups into three or four without complaint.",
        },
        explanation="It returns as many clusters as we ask for. Judging them is left to us.",
    ),
    Question(
        name="01-one-client",
        veils=2,
        text="""
            Here is a fourth proposal, which is of no use to anyone. One segment is the single
            client who spends most, and the other is the remaining 439. In raw spending, the first
            proposal scored 0.51. What will this one score?
        """,
        answer="Well above 0.51",
        wrong={
            "About 0, as a lone point scores 0": "The lone client does score 0, but it is only one "
            "of the 440 values in the mean. Think about b for the other 439.",
            "Below 0, as the big segment is so mixed": "A mixed segment makes a large. But s is "
            "negative only if b is smaller still, and b is the distance to that one remote client.",
        },
        explanation="""
            For each of the other 439 clients, b is the distance to the one remote client, which is
            usually several times a. So nearly every bar is long. The silhouette rewards separation,
            and does not ask whether the segments are of a useful size.
        """,
    ),
    Question(
        name="01-cut-in-two",
        text="""
            A round, well-separated group is needlessly cut into two clusters. What happens to the
            silhouettes of its points?
        """,
        answer="They fall, because b shrinks",
        wrong={
            "They rise, because a shrinks": "Each half is tighter, so a does shrink a little. But "
            "which cluster is now the nearest other one?",
            "They fall, because a grows": "Each point has lost its farthest companions, so a does "
            "not grow.",
            "They stay, because no point has moved": "The distances are the same, but a and b "
            "average different sets of them.",
        },
        explanation="""
            The nearest other cluster used to be far off. Now it is the other half of the same
            group, right next door, so b shrinks far more than a does.
        """,
    ),
    Question(
        name="01-moons",
        veils=3,
        text="""
            Think of a point at the inner tip of one true moon, where it reaches into the hollow of
            the other. What is its silhouette?
        """,
        answer="Negative: the other moon is nearer on average",
        wrong={
            "Near 1: its closest neighbours are all in its own moon": "They are, but a averages "
            "over the whole moon, including its far end.",
            "Positive: a point in its true group always is": "The formula knows nothing about true "
            "groups. It only compares two mean distances.",
        },
        explanation="""
            Its own moon stretches away from it, while the other moon curls round it. So a is larger
            than b, although the point is exactly where it belongs.
        """,
    ),
    Question(
        name="01-no-clusters",
        veils=2,
        text="""
            We scatter 200 points evenly over a square, so that there are no groups at all. k-means
            cuts the square into four tiles. About what silhouette score do the tiles get?
        """,
        answer="About 0.4",
        wrong={
            "About 0": "Labels dealt out at random would get that. But tiles are not random: most "
            "points are nearer to their own tile than to the next.",
            "About −0.4": "That would need most points to be nearer to another tile than to their "
            "own.",
            "About 0.9": "That would need the next tile to be ten times as far as a point's own, "
            "and these tiles touch.",
        },
        explanation="""
            Only the points along the borders have a close to b. All the others score well above 0,
            so any tidy tiling gets a respectable score.
        """,
    ),
    Question(
        name="01-renamed",
        text="""
            One analyst labels four clients 0, 0, 1, 1. Another labels the same four 1, 1, 0, 0. How
            far do their clusterings agree?
        """,
        answer="Completely",
        wrong={
            "Not at all": "No label matches, but a cluster's number is only a name. Ask instead "
            "which clients each analyst has put together.",
            "No better than luck": "Both put the first two together, the last two together, and no "
            "other pair. Luck would seldom do that.",
        },
        explanation="""
            They have made the same two groups, and numbered them differently. So we cannot measure
            agreement by counting equal labels.
        """,
    ),
    Question(
        name="01-shuffles",
        veils=2,
        text="""
            We shuffle the cluster labels among 40 clients, which destroys any link with their
            channels. What MI do the shuffled labels typically get?
        """,
        answer="Above 0, and more with more clusters",
        wrong={
            "Exactly 0, however many clusters there are": "MI is 0 only if every cell holds "
            "exactly its expected count, and a shuffle is hardly ever that even.",
            "Above 0 or below it, equally often": "A single cell can add a negative amount, but "
            "the sum is never below 0. So the accidents cannot cancel out.",
            "Above 0, but less with more clusters": "More clusters are smaller ones, and a cluster "
            "of two or three is often all of one channel by accident.",
        },
        explanation="""
            Any unevenness in the table counts as information, whatever caused it. The smaller the
            clusters, the more uneven luck alone makes them.
        """,
    ),
]
