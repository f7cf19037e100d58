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
        text="""
            On average, a wine is 3 away from the others in its own cluster, and its silhouette is
            0.25. How far is it, on average, from those in the nearest other cluster?
        """,
        answer=4,
        wrong={
            12: "That would give (12 − 3) / 12 = 0.75. The silhouette is the gap as a share of "
            "the larger distance.",
            3.75: "The gap is divided by the larger of the two distances, and not by the 3.",
            3.25: "The silhouette is not the gap itself, but its share of the larger distance.",
        },
        explanation="""
            (4 − 3) / 4 = 0.25. So with such a score, the other cluster is only a third farther off
            than the wine's own. Keep that in mind, for the wines score about this much.
        """,
    ),
    Question(
        name="16-recall-objective",
        text="""
            Four points lie at 0, 2, 10 and 12. With k = 2, the lowest J of k-means is 4. What is it
            with k = 3?
        """,
        answer=2,
        wrong={
            4: "The third centre is not wasted. It can split one of the pairs.",
            0: "That needs a centre on every point, and we have only three.",
            1: "One pair still shares a centre, and each of its two points adds 1.",
        },
        explanation="""
            One pair gets a centre each, and the other still costs 1 + 1. So J halves, although
            there are plainly two groups. We need other ways to judge a clustering.
        """,
    ),
    Question(
        name="16-columns-differ",
        veils=2,
        text="""
            We compare the three clusters of the *fake* wines by ANOVA, one column at a time. In how
            many of the 13 columns will it report p < 0.001?
        """,
        answer="10 or more",
        wrong={
            "0 or 1": "That is what groups picked at random would give. How were these groups "
            "picked?",
            "2 to 4": "The picture has two axes, but each of them mixes all 13 columns, and "
            "k-means used them all.",
            "5 to 9": "With about 60 wines in each cluster, even a modest difference gives a tiny "
            "p.",
        },
        explanation="""
            k-means makes its clusters as different as it can. Cut any class of students into the
            taller and the shorter half, and the two halves really will differ in height, and in
            weight and shoe size too.
        """,
    ),
    Question(
        name="16-six",
        veils=2,
        text="""
            Only one of these six clusters has a stability above 0.75. Look at where their borders
            lie. Which cluster is it?
        """,
        answer=1,
        wrong={
            0: "Cluster 0 shares a crowd with another cluster, and the border between them can "
            "wander.",
            2: "Cluster 2 overlaps its neighbours, with no thin place to hold its borders.",
            3: "Cluster 3 has only four wines, and a resample often misses some of them.",
            4: "Cluster 4 is one part of a crowd, which could be cut as well in other ways.",
            5: "Cluster 5 is wedged between others, with no gap on either side.",
        },
        explanation="""
            Cluster 1 is a whole crowd, with thinly filled space around it. A border in such a
            valley stays there. A border through a crowd is about as good in one place as in
            another, so each resample puts it somewhere else.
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
            "They are about equal": "Stability asks only whether the cut falls in the same place. "
            "Does either cloud have one best place to be cut?",
        },
        explanation="A long cloud has only one good cut, across its middle, in every resample.",
    ),
    Question(
        name="16-rank",
        veils=1,
        text="""
            We make 19 copies of some data, and rank all the data sets by their scores. Two copies
            come above the data. If it were just one more such cloud, what would be its chance of
            ranking this high or higher?
        """,
        answer=0.15,
        wrong={
            0.1: "Two copies are above it, so the data is third. Count its own place too.",
            0.05: "That is the chance of exactly third place. First or second would be higher "
            "still.",
        },
        explanation="""
            There are 20 data sets, and so 20 places. Three of those are third or better, and 3 / 20
            = 0.15, which is no great surprise.
        """,
    ),
    Question(
        name="16-fooled",
        veils=2,
        text="""
            Neither the long cloud nor the skewed one has groups, so neither should beat its
            Gaussian copies. Remember that a copy has the same widths and tilt as its data. Which of
            the two will beat them all the same?
        """,
        answer="The skewed one",
        wrong={
            "The long one": "Its copies are just as long, so they can be cut just as neatly.",
            "Both of them": "The long cloud is a Gaussian itself. How could it differ from its "
            "copies?",
            "Neither of them": "A copy has the skewed cloud's widths, but not its crowded corner "
            "and long tail. What would cutting off that tail score?",
        },
        explanation="""
            The check sees through the long cloud, which fooled stability. But cutting off a long
            tail earns a high silhouette, and a Gaussian has no such tail.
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
            On four standardised measurements, k-means finds the penguins' species with an ARI of
            about 0.8. We add 4 columns of standardised random numbers, and in a second trial we add
            252. Roughly what are the two ARIs?
        """,
        answer="0.8, then 0.1",
        wrong={
            "0.8, then 0.7": "Noise adds about the same amount to every squared distance, but not "
            "exactly. Its ups and downs grow with the number of columns.",
            "0.4, then 0.1": "Half of the columns are then noise, but the four real ones agree "
            "about where to cut, and the random ones do not.",
            "0.4, then 0.4": "A distance has one term for each column, so every further column of "
            "noise blurs it a little more.",
        },
        explanation="""
            The real columns rise and fall together, so they outvote a few random ones. But nothing
            in a distance knows which columns are useful, and hundreds of random ones drown them
            out.
        """,
    ),
    Question(
        name="16-survey",
        text="""
            Another file has these three columns, each with a skew above 1. Here are their min,
            median and max. For which one is a logarithm the wrong cure?
        """,
        answer="Height (cm): 152, 171, 999",
        wrong={
            "Income (£): 8,000, 31,000, 940,000": "A few people really do earn thirty times the "
            "median, and ratios are the natural way to compare incomes.",
            "Journey (km): 0.2, 6, 180": "Its small values will have negative logarithms, but "
            "that does no harm. Only 0 or less has none.",
        },
        explanation="""
            Nobody is 999 cm tall. That is a code for "unknown", and its logarithm would still be an
            outlier. Give it to `read_table` in `missing_values`.
        """,
    ),
    Question(
        name="16-leave-out",
        text="Read what was printed. What should you change before you cluster these penguins?",
        answer="Leave out the year",
        wrong={
            "Leave out the body mass": "Its numbers are much the largest, but step 2 standardises "
            "every column.",
            "Number the islands, and put them in": "That would place one island halfway between "
            "the others. Left out, they can still describe the clusters.",
            "Put the two lost rows back, with zeros": "A bird with no mass and no bill would be a "
            "wild outlier, and might take a cluster of its own.",
        },
        explanation="""
            The year is a number, so it was taken for a measurement. But it says when a bird was
            seen, and not what it is like. Name the other four in `columns`.
        """,
    ),
]
