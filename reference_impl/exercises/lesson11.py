"""Exercises on medoids, trimming and ellipsoids."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.inputs import Array


def best_swap(D: Array, medoids: Array) -> Array:
    best = medoids
    for c in range(len(medoids)):
        for newcomer in range(len(D)):
            trial = medoids.copy()
            trial[c] = newcomer
            if D[trial].min(axis=0).sum() < D[best].min(axis=0).sum():
                best = trial
    return best


def swap_cases() -> list[dict[str, Any]]:
    cases: list[tuple[Any, list[int]]] = [
        ([0, 1, 2, 3, 20], [0]),
        ([0, 1, 3, 10, 11, 15], [0, 1]),
        ([0, 1, 3, 10, 11, 15], [1, 4]),  # nothing helps
        ([0, 2, 8, 10], [0, 1]),  # ties
        ([0, 1], [0]),  # in these three, no exchange gains anything
        ([0, 1], [1]),
        ([0, 1, 5, 9], [1, 2, 3]),
        (np.random.default_rng(0).integers(60, size=11), [4, 0, 7]),
    ]
    return [{"D": np.abs(np.subtract.outer(x, x)) * 1.0, "medoids": np.array(m)} for x, m in cases]


def is_best_swap(got: Any, D: Array, medoids: Array) -> bool:
    got = np.asarray(got)
    are_rows = got.shape == medoids.shape and got.min() >= 0
    is_one_swap = are_rows and len(set(got) - set(medoids)) <= 1
    J, least, before = (D[rows].min(axis=0).sum() for rows in (got, best_swap(D, medoids), medoids))
    return is_one_swap and np.isclose(J, least) and (before > J or set(got) == set(medoids))


def first_swap(D: Array, medoids: Array) -> Array:
    trials = (np.where(medoids == old, new, medoids) for old in medoids for new in range(len(D)))
    better = (t for t in trials if D[t].min(axis=0).sum() < D[medoids].min(axis=0).sum())
    return next(better, medoids)


def mahalanobis_squared(X: Array, center: Array, S: Array) -> Array:
    offsets = X - center
    return (offsets @ np.linalg.inv(S) * offsets).sum(axis=1)


def faulty_mahalanobis(X: Array, center: Array, S: Array) -> Array:
    offsets = X - center
    return (offsets @ (1 / S) * offsets).sum(axis=1)


def mahalanobis_cases() -> list[dict[str, Any]]:
    cases = [
        ([[1, 1], [1, -1]], [0, 0], [[2, 1], [1, 2]]),
        ([[5, 2], [1, 1], [1, 4]], [1, 1], [[4, 0], [0, 1]]),
        ([[7]], [1], [[9]]),
        ([[1, 0, 2], [3, -1, 0]], [0, 1, 0], [[3, 1, -1], [1, 2, 0], [-1, 0, 4]]),
    ]
    names = "X", "center", "S"
    return [{n: np.array(v, float) for n, v in zip(names, case, strict=True)} for case in cases]


def any_cloud(rng: Generator, n: int) -> tuple:
    root = untidy.points(rng, 3)
    return untidy.points(rng, n), untidy.numbers(rng, 3), root @ root.T + np.eye(3)


def gap_from_uniform(values: Array) -> float:
    expected, m = np.sort(values), len(values)  # for uniform values, F(t) = t
    tops = np.arange(1, m + 1) / m
    bottoms = np.arange(m) / m
    return max((tops - expected).max(), (expected - bottoms).max())


def gap_cases() -> list[dict[str, Any]]:
    cases = [[0.8, 0.9], [0.1, 0.2], [0.5], [0.9, 0.1, 0.4, 0.6], [0.3, 0.3, 0.3, 1, 0]]
    return [{"values": np.array(values)} for values in cases]


def gaps(values: Array, lift: int) -> Array:
    """From each value, in the order given, to the bottom (0) or the top (1) of its stair."""
    return np.abs((np.arange(len(values)) + lift) / len(values) - values)


EXERCISES = [
    ByHand(
        name="11-by-hand",
        answer={"medoid": 3, "J": 25, "D² of A": 5, "D² of B": 9, "flagged": "B"},
        mistakes=[
            Mistake({"medoid": 4}, "4 is nearest to the mean. Add up plain distances for each."),
            Mistake({"J": 375}, "That adds squares. k-medoids adds the distances themselves."),
            Mistake({"D² of A": 2}, "4 is already a variance: divide the squared offset by 4."),
            Mistake({"D² of A": 65}, "That multiplies by S. The distance uses its inverse."),
        ],
        hints=[
            "On a line, the point with the least total distance is the median.",
            "With no correlation, D² adds each squared offset divided by that column's variance.",
        ],
        explanation="""
            The medoid is the middle point, **3**, with J = 3 + 2 + 0 + 1 + 19 = **25**. A is offset
            by (4, 1), so D² = 16/4 + 1/1 = **5**. B is offset by (0, 3), so D² = 0 + 9 = **9**.
            Only **B** is beyond 7.38, although by a ruler it is the nearer of the two: it lies in
            the direction in which the data varies least.
        """,
    ),
    Code(
        name="11-swap",
        answer=best_swap,
        cases=swap_cases,
        drawn=lambda rng, n: (untidy.distances(rng, n), rng.choice(n, 1 + n // 4, replace=False)),
        accepts=is_best_swap,
        mistakes=[
            Mistake(
                lambda D, medoids: best_swap(D**2, medoids),
                "That scores squared distances. J adds the entries of D as they are.",
            ),
            Mistake(first_swap, "That is the first exchange that helps. Score all, take the best."),
        ],
        hints=[
            "J for any list of medoids is D[medoids].min(axis=0).sum().",
            "Loop over the k places and the n newcomers. Change a copy, and remember the best.",
        ],
        explanation="""
            There are about kn trials, and each reads k rows of n distances, so this costs O(k²n²).
            The library's version notes each point's nearest and second nearest medoid first.
            Whichever medoid leaves, a point then goes to one of those two or to the newcomer, and
            all the trials together cost O(n²).
        """,
    ),
    Code(
        name="11-mend",
        answer=mahalanobis_squared,
        starter=faulty_mahalanobis,
        cases=mahalanobis_cases,
        drawn=any_cloud,
        mistakes=[
            Mistake(
                lambda X, center, S: ((X - center) ** 2 / np.diag(S)).sum(axis=1),
                "That standardises each column, but ignores the correlation between them.",
            ),
            Mistake(
                lambda X, center, S: np.sqrt(mahalanobis_squared(X, center, S)),
                "That is D. The chi-square cut applies to D², so leave out the root.",
            ),
            Mistake(
                lambda X, center, S: ((X - center) @ S * (X - center)).sum(axis=1),
                "A direction of large variance should count for less: S must be inverted.",
            ),
        ],
        hints=[
            "Try it on the lesson's example, where (2, 2) and (2, −2) should give 0.89 and 8.",
            "What does 1 / S do to a NumPy array? Does S @ (1 / S) give the identity?",
        ],
        explanation="""
            `1 / S` inverts each entry, which is not the inverse of the matrix. The two agree with
            one column, so a test in one dimension would pass. With positive correlation the true
            inverse is negative off its diagonal, and that sign is what makes travel along the
            cloud cheap and travel across it dear.
        """,
    ),
    ByHand(
        name="11-capture",
        answer={"k-means": 1, "k-medoids": 5, "trimmed": 5},
        mistakes=[
            Mistake({"k-medoids": 4}, "Four cost 4 × 45 = 180, less than merging the groups."),
            Mistake({"trimmed": 4}, "Of 44 points, 4 are trimmed: just enough to hide them all."),
        ],
        hints=[
            "Compare two answers: a centre on each group, or one for both and one on the outliers.",
            "Merging the groups costs 20 × 10 under k-medoids, and 40 × 5² under k-means.",
            "With m outliers, trimming sets aside ⌊(40 + m) / 10⌋ points. What if one is left in?",
        ],
        explanation="""
            **k-means: 1.** Merging the groups costs 40 × 5² = 1,000. One outlier in the nearer
            group costs (20/21) × 45² = 1,929. **k-medoids: 5.** Merging costs 200, and each outlier
            45, so five cost more. **Trimmed: 5.** Four outliers are all trimmed. Of five, one stays
            in and costs 1,929, as under k-means. The two fives are a coincidence: move the outliers
            to 255 and k-medoids falls to one, while trimming still takes five.
        """,
    ),
    Code(
        name="11-gap",
        answer=gap_from_uniform,
        cases=gap_cases,
        drawn=lambda rng, n: (rng.random(n).round(2),),
        mistakes=[
            Mistake(
                lambda values: gaps(np.sort(values), 1).max(),
                "That measures only to the top of each stair. The gap may be at its bottom.",
            ),
            Mistake(
                lambda values: gaps(np.sort(values), 0).max(),
                "That measures only to the bottom of each stair. The gap may be at its top.",
            ),
            Mistake(
                lambda values: max(gaps(values, 0).max(), gaps(values, 1).max()),
                "The staircase climbs through the values in order: sort them first.",
            ),
        ],
        hints=[
            "At the i-th smallest of m values, the staircase jumps from (i − 1) / m to i / m.",
            "The largest gap is at one end of a jump. For [0.8, 0.9] it is 0.8, just before 0.8.",
        ],
        explanation="""
            Between two values the staircase is flat while F rises, so the gap is largest at one end
            of a jump. This one function serves for any distribution: if F is right, the values
            F(D²) are uniform, so GMVE's test is `gap_from_uniform(F(d2))`.
        """,
    ),
    Judgement(
        name="11-choose",
        answer="""
            (a) k-medoids: it needs only distances, and each medoid is a real sentence to show. It
            fails if a few very distant sentences take medoids for themselves. (b) MVE: there is one
            cloud with correlated columns, and the faulty parts may be numerous and alike, which
            would mask them from the classical ellipse. It fails if they approach half of the batch.
            (c) GMVE, since neither k nor the share of noise is known. It fails if clusters touch or
            are far from Gaussian, so I would check it against trimmed k-means or HDBSCAN.
        """,
        points=[
            "that the sentences have distances but no mean, which points to k-medoids?",
            "why the classical ellipse could miss a batch of similar faults, and MVE would not?",
            "that trimmed k-means needs both k and the share of noise, and GMVE neither?",
            "one way in which each of your choices could fail?",
        ],
        hints=[
            "Ask of each case: are there coordinates? How many clusters? How much noise?",
            "The table under 'What to keep' lists what each method must be told.",
        ],
    ),
]
