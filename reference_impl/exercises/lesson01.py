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
            "Store (b - a) / max(a, b) in values[i], and then yield the step.",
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
        name="01-recall-distance",
        text="""
            Two clients spend the same on four kinds of goods. They differ by 3,000 on fresh goods,
            and by 4,000 on milk. What is the Euclidean distance between them?
        """,
        answer=5000,
        wrong={
            7000: "That adds the differences. Square them first, and take the root of the sum.",
            25000000: "That is the squared distance. Now take its square root.",
            3500: "That is the mean of the two differences. Use Pythagoras' theorem.",
        },
        explanation="""
            √(3,000² + 4,000²) = 5,000. The other four columns each add 0. Most of this lesson's
            scores are made from such distances.
        """,
    ),
    Question(
        name="01-one-client",
        text="""
            Under the fourth proposal, take one of the 439 clients. Say that it is 20,000 from the
            other 438 on average, and 100,000 from the biggest client. What is its silhouette?
        """,
        answer=0.8,
        wrong={
            0: "Only the lone client is given 0. This one has both an a and a b.",
            0.2: "That is a / b. The silhouette is what it lacks of 1.",
            4: "That divides the gap by a. Divide by the larger of a and b.",
            -0.8: "Its own segment is the nearer, so its silhouette is positive.",
        },
        explanation="""
            The other segment has one member, so b is 100,000, and s = 1 − 20,000 / 100,000. Most of
            the 439 are placed much like this one, so a proposal that is of no use to anyone will
            beat all three analysts.
        """,
        veils=3,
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
        name="01-renamed",
        text="""
            One analyst labels five clients 0, 0, 1, 1, 2. Which of these labellings of the same
            five clients agrees with it best?
        """,
        answer="2, 2, 0, 0, 1",
        wrong={
            "0, 0, 1, 1, 1": "Four of the five labels match, but the last client has lost its own "
            "cluster. Another choice changes no group at all.",
            "0, 1, 1, 2, 2": "Three labels match, but the first two clients have been parted, and "
            "so have the next two.",
            "2, 1, 1, 0, 0": "The groups have the right sizes, but not the right members. Who is "
            "with the first client?",
        },
        explanation="""
            No label matches, yet the three groups are exactly the same. A cluster's number is only
            a name, so we cannot measure agreement by counting equal labels.
        """,
    ),
    Question(
        name="01-both",
        text="""
            How many of those seven pairs share a cluster as well as a village?
        """,
        answer=4,
        wrong={
            6: "Six pairs share a cluster, but AC and BC do not share a village.",
            5: "Five houses are with their own village. We are counting pairs, and not houses.",
            3: "The east has three such pairs. There is one in the west too.",
        },
        explanation="""
            They are AB, DE, DF and EF. The three pairs that include C have been parted.
        """,
        veils=2,
    ),
    Question(
        name="01-back-an-analyst",
        text="""
            Of the 440 clients, 142 are shops, and shops tend to buy more detergents and paper than
            the rest. Look again at the lesson's first picture. Which proposal will have the highest
            ARI against the channels?
        """,
        answer="Logarithms",
        wrong={
            "Raw": "Its border is nearly upright, so it divides the clients by fresh goods, and "
            "not by detergents.",
            "Standardised": "It does pick out big buyers of detergents, but only 45 of them. Most "
            "of the shops stay with the cafés.",
        },
        explanation="""
            Two of the proposals divide the clients by detergents. Only the third analyst's has a
            segment that is large enough to hold most of the shops.
        """,
        veils=2,
    ),
    Question(
        name="01-expected",
        text="""
            Of the 440 clients, 142 are shops. One of the third analyst's segments has 189 clients.
            If segments told us nothing about channels, how many shops would you expect in it, to
            the nearest whole number?
        """,
        answer=61,
        wrong={
            71: "That is half of the shops, but this segment holds less than half of the clients.",
            94.5: "That would be so if half of all the clients were shops. Their share is 142 / "
            "440.",
            81: "That is the number to expect in the other segment, of 251 clients.",
        },
        explanation="""
            189 × 142 / 440 = 61: the row total times the column total, over the number of clients.
            The segment really holds 135 shops, which is 2.2 times as many.
        """,
        within=0.6,
    ),
    Question(
        name="01-shuffles",
        veils=3,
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
    Question(
        name="01-moons",
        text="""
            Take the upper of the two true moons, and judge a and b by eye for the points at its two
            tips. Which of them has a negative silhouette?
        """,
        answer="The right tip only",
        wrong={
            "The left tip only": "The left tip is far from much of its own moon, but it is "
            "farther still from the other moon.",
            "Both of the tips": "The two tips have about the same a. Is the other moon equally "
            "near to both?",
            "Neither of the tips": "Each tip's closest neighbours are in its own moon. But a "
            "averages over the whole moon, including its far end.",
        },
        explanation="""
            From the right tip, its own moon stretches away, while the other moon curls round it. So
            a is larger than b, although the point is exactly where it belongs.
        """,
        veils=3,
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
        name="01-cosine",
        text="""
            Two of the four groups in the two pairs lie round (4, 4) and (8, 8). What is the cosine
            distance between those two places?
        """,
        answer=0,
        wrong={
            1: "That is the cosine of the angle. The distance is 1 minus the cosine.",
            5.66: "That is the Euclidean distance. The cosine distance depends only on the angle.",
            0.29: "Each is at 45° to the axis. We want the angle between the two of them.",
        },
        explanation="""
            They lie in the same direction from the origin, so the angle is 0, and 1 − cos 0° = 0.
        """,
        veils=1,
    ),
]
