"""Exercises and questions on mixed columns, stability and data without clusters."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.analysis import stability
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, traced


def best_jaccard(labels: Array, again: Array, k: int) -> Array:
    best = np.zeros(k)
    for c in range(k):
        for e in np.unique(again):
            old, new = labels == c, again == e
            best[c] = max(best[c], (old & new).sum() / (old | new).sum())
    return best


def jaccard_cases() -> list[dict[str, Any]]:
    rng = np.random.default_rng(0)
    cases = [
        ([0, 0, 1], [1, 1, 0], 2),
        ([0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 1, 1], 2),
        ([0, 0, 2, 2], [0, 1, 2, 2], 3),  # no point of cluster 1 was drawn
        ([0, 0, 0, 1, 1, 1, 1, 1], [0, 1, 1, 1, 1, 1, 1, 1], 2),
        (rng.integers(3, size=15), rng.integers(4, size=15), 3),
    ]
    return [{"labels": np.array(a), "again": np.array(b), "k": k} for a, b, k in cases]


def shared_counts(labels: Array, again: Array, k: int) -> Array:
    return (labels == np.arange(k)[:, None]).astype(int) @ (again[:, None] == np.unique(again))


@traced
def my_stability(X: Array, cluster: Callable, resamples: list[Array]) -> Steps:
    labels = cluster(X)
    yield Step("cluster", labels=labels)
    jaccards = []
    for rows in resamples:
        again = cluster(X[rows])
        yield Step("recluster", rows=rows, again=again)
        jaccards.append(best_jaccard(labels[rows], again, labels.max() + 1))
        yield Step("match", jaccard=jaccards[-1])
    yield Step("average", scores=np.mean(jaccards, axis=0))
    return True


def stability_with(
    recluster: Callable = lambda X, cluster, rows: cluster(X[rows]),
    combine: Callable = lambda jaccards: np.mean(jaccards, axis=0),
) -> Method:
    """`my_stability`, with another way to cluster a resample or to combine the indices."""

    def mistaken(X: Array, cluster: Callable, resamples: list[Array]) -> Steps:
        labels = cluster(X)
        k = labels.max() + 1
        jaccards = [best_jaccard(labels[r], recluster(X, cluster, r), k) for r in resamples]
        yield Step("average", scores=combine(jaccards))

    return traced(mistaken)


def halves(X: Array) -> Array:
    """A quick stand-in for a method: cut the first column at its mean."""
    return (X[:, 0] > X[:, 0].mean()).astype(int)


def thirds(X: Array) -> Array:
    """Another: three equal parts, in the order of the rows' sums."""
    return X.sum(axis=1).argsort().argsort() * 3 // len(X)


def resampled_lines() -> list[dict[str, Any]]:
    cases = [
        ([0, 4, 6, 9], halves, [[0, 1, 2], [0, 2, 3], [0, 1, 3]]),
        ([9, 1, 5, 0, 7], halves, [[0, 2, 4]]),
        ([0, 1, 4, 5, 7, 8], thirds, [[0, 1, 2, 3], [0, 2, 3, 5], [1, 2, 4], [0, 1, 4, 5]]),
    ]
    return [
        {"X": np.array(x, float)[:, None], "cluster": f, "resamples": list(map(np.array, rows))}
        for x, f, rows in cases
    ]


def resampled_points(rng: Generator, n: int) -> tuple:
    resamples = [np.sort(rng.permutation(n + 2)[:n]) for _ in range(3)]
    return rng.normal(size=(n + 2, 4)).round(3), (halves, thirds)[n % 2], resamples


def shuffled(X: Array, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    return np.column_stack([rng.permutation(column) for column in X.T])


def faulty_shuffled(X: Array, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    return rng.permutation(X)


def counting(n: int, d: int) -> Array:
    return np.arange(float(n))[:, None] + 100 * np.arange(d)


def shuffle_cases() -> list[dict[str, Any]]:
    repeats = np.array([[2.5, -1], [-0.5, 7], [2.5, 3]])
    tables = [counting(12, 2), counting(1000, 5), counting(4, 1), repeats]
    return [{"X": X, "seed": seed} for seed, X in zip((0, 42, 7, 1), tables, strict=True)]


def is_shuffled(got: Any, X: Array, seed: int) -> bool:
    """Each column has its own values, in an order that is unrelated to any other column's.

    Only a long table can show that. A true shuffle fails less than once in ten million tries.
    """
    if np.shape(got) != X.shape or not np.array_equal(np.sort(got, axis=0), np.sort(X, axis=0)):
        return False
    ranks, n = np.argsort(np.argsort(got, axis=0), axis=0), len(X)
    most_adjacent = 10 if n <= 12 else 16  # of n - 1 pairs; chance leaves about 2
    for a, b in combinations(ranks.T, 2):
        still_adjacent = np.sum(np.abs(np.diff(b[np.argsort(a)])) == 1)
        if still_adjacent > most_adjacent or abs(np.corrcoef(a, b)[0, 1]) > 6 / np.sqrt(n):
            return False
    return True


def misuse_of_the_seed(shuffle: Callable) -> str:
    first, again, other = (shuffle(counting(20, 2), seed) for seed in (0, 0, 1))
    if not np.array_equal(first, again):
        return "Two calls with seed 0 gave different copies. Draw from default_rng(seed) alone."
    if np.array_equal(first, other):
        return "Seeds 0 and 1 gave the same copy, and the test needs many different ones."
    return ""


def gower(a: Array, b: Array, ranges: Array, is_category: Array) -> float:
    differences = np.where(is_category, a != b, np.abs(a - b) / ranges)
    known = ~np.isnan(a) & ~np.isnan(b)
    return differences[known].mean()


def gower_cases() -> list[dict[str, Any]]:
    gap = np.nan
    cases = [
        ([30, 0], [40, 1], [50, 1], [0, 1]),
        ([40, 0], [30, 2], [50, 4], [0, 1]),
        ([30, gap, 1], [40, 7, 1], [50, 10, 2], [0, 0, 1]),
        ([30, 5, 0], [40, 7, gap], [50, 10, 2], [0, 0, 1]),
        ([-3, gap, 2, 1], [5, gap, 2, 3], [16, 9, 2, 3], [0, 0, 1, 1]),
    ]
    names, kinds = ("a", "b", "ranges", "is_category"), (float, float, float, bool)
    return [dict(zip(names, map(np.array, case, kinds), strict=True)) for case in cases]


def any_rows(rng: Generator, n: int) -> tuple:
    is_category = rng.random(n) < 0.5
    rows = np.where(is_category, rng.integers(4, size=(2, n)), untidy.numbers(rng, 2, n))
    rows[(rng.random((2, n)) < 0.25) & (np.arange(n) != rng.integers(n))] = np.nan
    return *rows, np.where(is_category, 3, 8 + untidy.positive(rng, n)), is_category


def gaps_as_agreement(a: Array, b: Array, ranges: Array, is_category: Array) -> float:
    return gower(a, b, ranges, is_category) * np.mean(~np.isnan(a + b))


def gaps_as_a_category(a: Array, b: Array, ranges: Array, is_category: Array) -> float:
    return float(np.nanmean(np.where(is_category, a != b, np.abs(a - b) / ranges)))


EXERCISES = [
    Code(
        name="16-match",
        answer=best_jaccard,
        cases=jaccard_cases,
        drawn=lambda rng, n: (rng.integers(4, size=n), untidy.labels(rng, n, 1 + n // 3), 4),
        mistakes=[
            Mistake(
                lambda labels, again, k: [
                    np.sum((labels == c) & (again == c)) / np.sum((labels == c) | (again == c))
                    for c in range(k)
                ],
                "The new clusters may be numbered differently. Try each, and keep the best.",
            ),
            Mistake(
                lambda labels, again, k: (
                    shared_counts(labels, again, k).max(axis=1)
                    / np.maximum(np.bincount(labels, minlength=k), 1)
                ),
                "Divide by the points in either cluster, or one that is swallowed whole scores 1.",
            ),
            Mistake(
                lambda labels, again, k: (
                    shared_counts(labels, again, k)
                    / np.add.outer(np.bincount(labels, minlength=k), np.bincount(again))
                ).max(axis=1),
                "Adding the two sizes counts the shared points twice.",
            ),
        ],
        hints=[
            "labels == c and again == e are masks. & gives the points in both, and | in either.",
            "For each c in range(k), try every e in np.unique(again), and keep the highest ratio.",
        ],
        explanation="""
            Cluster numbers mean nothing from one run to the next, so each old cluster tries every
            new one. The union in the denominator punishes both ways of failing: a cluster that
            splits loses shared points, and one that is swallowed gains strangers. A cluster with
            no point drawn shares nothing and scores 0, which is why a cluster of one outlier
            averages only about 0.63, its chance of being drawn.
        """,
    ),
    WholeAlgorithm(
        name="16-stability",
        answer=my_stability,
        fields=("scores",),
        like=stability,
        cases=resampled_lines,
        drawn=resampled_points,
        same=lambda got, ours: close(got.scores, ours.scores),
        mistakes=[
            Mistake(
                stability_with(recluster=lambda X, cluster, rows: cluster(X)[rows]),
                "That clusters all the rows again, and then picks some. Cluster X[rows] alone.",
            ),
            Mistake(
                stability_with(combine=np.mean),
                "That is one number for all the clusters. Average over the resamples, with axis=0.",
            ),
            Mistake(
                stability_with(combine=lambda jaccards: jaccards[-1]),
                "That is the last resample alone. Keep them all in a list, and take the mean.",
            ),
        ],
        hints=[
            "In the loop, cluster(X[rows]) gives a new label for each row that was drawn.",
            "The old labels of those same rows are labels[rows], and k is labels.max() + 1.",
            "Append each result of best_jaccard to a list, and end with np.mean(..., axis=0).",
        ],
        explanation="""
            The function knows nothing about the method, except that it turns rows into labels. So
            the same check serves for every method in the course. Ours adds two things: it draws the
            resamples itself, and it counts how often each row strays from its cluster.
        """,
    ),
    Code(
        name="16-mend",
        answer=shuffled,
        starter=faulty_shuffled,
        cases=shuffle_cases,
        accepts=is_shuffled,
        across_calls=misuse_of_the_seed,
        mistakes=[
            Mistake(faulty_shuffled, "Every row is still whole. Each column needs its own order."),
            Mistake(
                lambda X, seed: np.random.default_rng(seed).permuted(X, axis=1),
                "That moves values between columns. Each column must keep its own values.",
            ),
        ],
        hints=[
            "Print X[:5] and shuffled(X[:5], 0). Is any row new?",
            "Call rng.permutation once for each column, or look up rng.permuted.",
        ],
        explanation="""
            `rng.permutation(X)` reorders whole rows, which leaves the same cloud of points.
            Shuffling each column separately keeps its values, skew included, and cuts its ties to
            the others. That is this reference's weakness as well: it removes correlation, so one
            tilted cloud with no clusters beats it, and it keeps any gap that shows in a single
            column, so real clusters may not. Each reference answers its own question.
        """,
    ),
    Judgement(
        name="16-report",
        answer="""
            None of the three shows that there are two types. The t-test compares groups that were
            made to differ, so it would be as small for one cloud. Stability shows that the cut
            falls in the same place each time, as it does across any long cloud. Spending is
            usually skewed, and one skewed cloud beats Gaussian copies. I would take logs, plot
            the columns to look for a dip between the groups, and repeat the test against both
            references. If it then fails, "light and heavy spenders" may still be a useful way to
            divide the customers, but the border is our choice and not a discovery.
        """,
        points=[
            "why the t-test was bound to succeed?",
            "what kind of data without clusters is stable?",
            "what else, besides clusters, beats Gaussian copies?",
            "what you would do next?",
        ],
        hints=[
            "For each piece of evidence, find data in this lesson that has no clusters and passes.",
            "Most customers spend a little, and a few spend a fortune. What shape is that cloud?",
        ],
    ),
    ByHand(
        name="16-by-hand",
        answer={"P to Q": 0.4, "P to R": 0.3, "p": 0.2},
        mistakes=[
            Mistake({"P to Q": 1.2}, "That is the sum over the columns. Gower takes their mean."),
            Mistake({"P to R": 0.9}, "Divide the sum by the number of columns, which is 3."),
            Mistake({"p": 1 / 9}, "Count your own data too, above the line and below it."),
            Mistake({"p": 0.9}, "Count the copies that score higher than the data, not lower."),
        ],
        hints=[
            "The ranges are 60 - 20 = 40 years and 50 - 0 = 50 km. A different job counts 1.",
            "With your own, there are ten data sets. How many of the ten score 0.41 or more?",
        ],
        explanation="""
            The ranges are 40 years and 50 km. P to Q is (4/40 + 5/50 + 1) / 3 = **0.4**, and P to
            R is (20/40 + 20/50 + 0) / 3 = **0.3**: one different job outweighs twenty years and
            twenty kilometres. One copy of the nine beats 0.41, so p = (1 + 1) / (1 + 9) = **0.2**.
            The score is above nearly all the copies', yet one data set in five with no clusters
            would rank as high.
        """,
    ),
    Code(
        name="16-gaps",
        answer=gower,
        cases=gower_cases,
        drawn=any_rows,
        mistakes=[
            Mistake(
                gaps_as_agreement,
                "Divide by the number of columns compared, or a gap counts as perfect agreement.",
            ),
            Mistake(
                gaps_as_a_category,
                "NaN != 1 is True, so a missing category has counted as a different one.",
            ),
            Mistake(
                lambda a, b, ranges, is_category: np.nanmean(np.abs(a - b) / ranges),
                "A category's code is only a name. Any two different codes are 1 apart.",
            ),
        ],
        hints=[
            "np.where(is_category, ..., ...) chooses between the two kinds of difference.",
            "Make a mask of the columns in which neither a nor b is NaN, and average over those.",
        ],
        explanation="""
            Averaging over the known columns alone supposes that the rows differ in the missing
            ones about as much as in the rest. Counting a gap as 0 would bring a half-empty row
            close to everything, and make it a likely medoid. Even so, a distance that rests on
            one column is a poor guess, so count the gaps in each row before you rely on it.
        """,
    ),
]

QUESTIONS = [
    Question(
        name="16-recall-silhouette",
        text="A clustering has a silhouette score of 0.4. Does that show that the data has groups?",
        answer="No: evenly scattered points can score that",
        wrong={
            "Yes: data without groups would score about 0": "Labels dealt out at random score "
            "about 0. But a method cuts even a featureless cloud into compact pieces.",
            "No: it shows that 60% of the points are misplaced": "The score is a mean of ratios of "
            "distances, and not a share of the points.",
        },
        explanation="In lesson 01, an evenly filled square, cut into four, scored 0.41.",
    ),
    Question(
        name="16-recall-objective",
        text="k-means gets a lower J with six clusters than with three. What does that tell you?",
        answer="Nothing: that happens on any data",
        wrong={
            "That there are more than three groups": "J also falls when a single group is cut in "
            "two, since its points then have a nearer centre.",
            "That the run with three was stuck": "Even the best possible three centres do worse "
            "than the best six.",
        },
        explanation="The best J falls whenever k rises, so we need other ways to judge a k.",
    ),
    Question(
        name="16-columns-differ",
        veils=2,
        text="""
            Suppose that we compare the three clusters of the *fake* wines, one column at a time,
            with a standard test of whether groups differ. In how many of the 13 columns will it
            find a difference too large to be chance?
        """,
        answer="In nearly all",
        wrong={
            "In none": "The cloud has no groups, but the clusters are not random parts of it. "
            "k-means took one from each side.",
            "In one or two, by luck": "That is what groups picked at random might give. These "
            "groups were picked by looking at the very same columns.",
        },
        explanation="""
            k-means makes its clusters as different as it can. Cut any class of students into the
            taller and the shorter half, and the two halves really will differ in height.
        """,
    ),
    Question(
        name="16-six",
        veils=2,
        text="""
            We test the stability of the real wines in three clusters, and in six. Six fit the wines
            more closely. Will they also come back more reliably?
        """,
        answer="No: the extra borders will wander",
        wrong={
            "Yes: tighter clusters are easier to find again": "A cluster is found again if its "
            "borders have only one good place to go. Being small does not give them one.",
            "Equally: k-means always converges": "It converges on each resample, but to an answer "
            "that depends on which rows were drawn.",
        },
        explanation="""
            A border in a thinly filled valley stays there. A border through the middle of a crowd
            is about as good in one place as in another, so each resample puts it somewhere else.
        """,
    ),
    Question(
        name="16-long-cloud",
        veils=3,
        text="""
            Two clouds have no groups in them. One is round, and the other is three times as long as
            it is wide. We cut each in two with k-means. Which cut is the more stable?
        """,
        answer="The long cloud's",
        wrong={
            "The round cloud's": "k-means likes round clusters. But every line through the middle "
            "of a round cloud is about equally good, so the cut can swing.",
            "Neither: with no groups, both are unstable": "Stability asks only whether the cut "
            "falls in the same place. Does either cloud have one best place to be cut?",
        },
        explanation="A long cloud has only one good cut, across its middle, in every resample.",
    ),
    Question(
        name="16-fooled",
        veils=2,
        text="""
            Spending is *skewed*: most customers spend a little, and a few spend a fortune. Suppose
            that there is no gap anywhere between them. How will they fare against Gaussian copies?
        """,
        answer="They will beat the copies",
        wrong={
            "They will tie, as neither has any groups": "The copies have no groups, but they have "
            "no long tail either. Recall what cutting off the biggest client scored in lesson 01.",
            "They will lose, as a Gaussian is tidier": "A Gaussian is most crowded in its middle, "
            "which is just where the cuts go. That keeps its silhouette low.",
        },
        explanation="""
            Cutting off a long tail earns a high silhouette, and a Gaussian has no such tail. The
            test finds that the data is not one Gaussian, which is true, but is not what we meant.
        """,
    ),
    Question(
        name="16-gower",
        veils=2,
        text="Penguin C is built like B, but lives with D. What is Gower's distance from C to D?",
        answer=0.3,
        wrong={
            0.9: "That is the sum of the three scores. Take their mean.",
            0.45: "The island scores 0, but it is still one of the three columns in the mean.",
            0.63: "The two birds share an island, and the same category scores 0, not 1.",
        },
        explanation="(800/2000 + 10/20 + 0) / 3 = 0.3, so C is nearer to D than it is to B.",
    ),
    Question(
        name="16-noise-columns",
        veils=2,
        text="""
            Four standardised measurements let k-means find the penguins' species quite well. We
            keep all four, and add a thousand columns of standardised random numbers. What happens?
        """,
        answer="The species are lost",
        wrong={
            "Little, as the noise averages out": "Noise adds about the same amount to every "
            "squared distance, but not exactly. Its ups and downs grow with the number of columns.",
            "Little, as k-means ignores useless columns": "A distance has one term for each "
            "column, and nothing in it knows which columns are useful.",
        },
        explanation="The four good columns are still there, but the other thousand drown them out.",
    ),
]
