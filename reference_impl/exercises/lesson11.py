"""Exercises and questions on medoids, trimming and ellipsoids."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.robust import trimmed_kmeans
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced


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


@traced
def my_trimmed_kmeans(X: Array, centers: Array, h: int) -> Steps:
    yield Step("start", centers=centers)
    previous = np.full(len(X), -1)
    while True:
        d2 = ((X[:, None] - centers) ** 2).sum(axis=2)  # n x k
        labels = d2.argmin(axis=1)
        farthest = np.argsort(d2.min(axis=1))[h:]
        labels[farthest] = -1
        yield Step("trim", labels=labels)
        if np.array_equal(labels, previous):
            return True
        centers = np.array([X[labels == c].mean(axis=0) for c in range(len(centers))])
        yield Step("update", centers=centers)
        previous = labels


def trimming_cases() -> list[dict[str, Any]]:
    eight = [[1, 1], [2, 3], [3, 2], [9, 6], [10, 8], [11, 7], [4, 11], [13, 0]]
    cases: list[tuple[Any, Any, int]] = [
        ([[-1], [3], [4], [5], [6]], [[0]], 4),  # a trimmed point comes back
        ([[0], [1], [2], [9], [11], [50]], [[0], [8]], 5),
        ([[0], [1], [5], [12], [16]], [[0], [5]], 5),  # nothing is trimmed
        ([[0], [1], [2], [5], [9], [30]], [[0]], 6),  # the first round changes only the centre
        ([[0], [1], [9], [10], [20], [23], [-8]], [[1], [9], [20]], 6),
        (eight, [[3, 5], [11, 3]], 6),
        (np.sqrt(np.arange(90))[:, None], [[0], [1.6]], 50),  # it needs many rounds
    ]
    return [{"X": np.array(X, float), "centers": np.array(mu, float), "h": h} for X, mu, h in cases]


def points_to_trim(rng: Generator, n: int) -> tuple[Array, Array, int]:
    """A start from which every cluster always keeps a point."""
    X, h = rng.normal(size=(2 * n, 3)).round(3), n + 2
    run = trimmed_kmeans(X, 2, trim=1 - h / len(X), init=X[:2])
    keeps_both = all({0, 1} <= set(step.labels) for step in run[1:])
    return (X, X[:2], h) if keeps_both else points_to_trim(rng, n)


def same_end(got: Trace, expected: Trace) -> bool:
    return close((got.labels, got.centers), (expected.labels, expected.centers))


def stopping_after(rounds: int) -> Method:
    steps = my_trimmed_kmeans.steps
    return traced(lambda X, mu, h: (yield from islice(steps(X, mu, h), 2 + 2 * rounds)))


def keeping(count: Callable[[int, int], int]) -> Method:
    return traced(lambda X, mu, h: (yield from my_trimmed_kmeans.steps(X, mu, count(len(X), h))))


@traced
def trimming_once(X: Array, centers: Array, h: int) -> Steps:
    """It never looks again at the points that the first round trimmed."""
    labels = my_trimmed_kmeans(X, centers, h)[1].labels.copy()
    rest = my_trimmed_kmeans(X[labels >= 0], centers, h)
    labels[labels >= 0] = rest.labels
    yield Step("end", labels=labels, centers=rest.centers)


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
    WholeAlgorithm(
        name="11-trimmed",
        answer=my_trimmed_kmeans,
        fields=("labels", "centers"),
        cases=trimming_cases,
        drawn=points_to_trim,
        same=same_end,
        mistakes=[
            Mistake(
                keeping(lambda n, h: n),
                "That is plain k-means. Label all but the h nearest points −1 before you update.",
            ),
            Mistake(
                trimming_once,
                "Your run never takes a trimmed point back. Measure all n points in every round.",
            ),
            Mistake(
                stopping_after(1),
                "Your run stops after one round. Compare the new labels with the old ones, and "
                "not with themselves.",
            ),
            Mistake(
                stopping_after(10),
                "Ten rounds are not always enough. Go on until no label changes.",
            ),
        ],
        hints=[
            "Build the n x k table of squared distances, as in lesson 02. Each row's argmin is "
            "the point's label, and its min says how far out the point is.",
            "np.argsort(distances)[h:] gives the rows that are not among the h nearest.",
            "Once those are labelled −1, X[labels == c] leaves them out of the mean by itself.",
        ],
        explanation="""
            Two lines turn k-means into trimmed k-means: find the farthest points, and label them
            −1. The update needs no change, since −1 is no cluster's number. The test for stopping
            compares the labels after the trim, so it also notices when a point is won back. The
            library's version adds restarts, and leaves a centre in place if it keeps no points.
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
            The library's version takes one medoid away, notes each point's distance to the nearest
            of the rest, and uses that for all n newcomers. This brings the cost down to O(kn²).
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
            "With no tilt, D² adds each squared offset divided by that column's variance.",
            "On a line, the point with the least total distance is the median.",
        ],
        explanation="""
            The medoid is the middle point, **3**, with J = 3 + 2 + 0 + 1 + 19 = **25**. A is offset
            by (4, 1), so D² = 16/4 + 1/1 = **5**. B is offset by (0, 3), so D² = 0 + 9 = **9**.
            Only **B** is beyond 7.38, although by a ruler it is the nearer of the two: it lies in
            the direction in which the data varies least.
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
                "That is D. The cutoff applies to D², so leave out the root.",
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
            "The first table under 'What to keep' lists what each method must be told.",
        ],
    ),
]

QUESTIONS = [
    Question(
        name="11-recall-trim",
        text="""
            A line has the residuals 2, −1, 30, −3 and 0. What is its J under least trimmed squares,
            with h = 3?
        """,
        answer=5,
        wrong={
            4: "That is the third smallest square, which LMS uses. LTS adds up all three.",
            10: "That keeps −3, −1 and 0. Rank the residuals by their size, whatever their sign.",
            3: "That adds the sizes of the three smallest. LTS adds their squares.",
        },
        explanation="""
            The three smallest squares are 0, 1 and 4. Ignoring the worst points was one way to
            resist outliers, and this lesson's first method borrows it.
        """,
    ),
    Question(
        name="11-recall-pull",
        text="""
            A point moves from 10 away to 100 away from a centre. What happens to its pull, if the
            objective adds up plain distances and not their squares?
        """,
        answer="It stays as it was",
        wrong={
            "It grows ten times": "That is its pull on a mean, whose objective squares the "
            "distances. The slope of a plain distance is the same everywhere.",
            "It falls to a tenth": "Its weight, 1 / distance, falls to a tenth. The pull is the "
            "weight times the distance.",
            "It drops to zero": "That takes trimming, or weights such as Tukey's that reach zero.",
        },
        explanation="""
            Every point pulls on a median with strength 1. That was another way to resist outliers,
            and this lesson's second method borrows it.
        """,
    ),
    Question(
        name="11-too-little",
        veils=4,
        text="""
            About half of the asteroids are background. We run trimmed k-means with k = 3, and keep
            the best of ten starts. What is the least of these trims at which you expect it to find
            all three families?
        """,
        answer="30%",
        wrong={
            "10%": "That removes only the thin edges of the background. Most of it is still kept, "
            "and counts in full.",
            "50%": "That would remove about all of the background. But does a background asteroid "
            "close to a family pull its centre far?",
            "70%": "That would remove all of the background, and some of the families too. Less "
            "will do.",
        },
        explanation="""
            The trim takes the farthest points first, and those pull the hardest. The background
            that is left lies round the families on all sides, so its pulls nearly cancel.
        """,
    ),
    Question(
        name="11-far-house",
        veils=1,
        text="""
            With boxes at B (1 km) and F (10 km), the seven houses walk 8 km in all, and the new
            house walks to F. If the new house had a box of its own, the seven would share one at D,
            and walk 27 km. At what place on the road, in km, does the new house make these two
            answers equally good?
        """,
        answer=29,
        wrong={
            19: "That is how far the new house may walk. It walks to F, which is at 10 km.",
            37: "The seven walk 8 km even with both boxes, so they lose only 27 − 8.",
            27: "That is the second answer's J. The first one's is 8, plus the walk from the new "
            "house to F.",
        },
        explanation="""
            With the house at x, the first answer costs 8 + (x − 10), and the second costs 27. They
            tie at x = 29. Any farther out, and the one house takes a box from the other seven.
        """,
    ),
    Question(
        name="11-dinosaurs",
        veils=2,
        text="""
            All three dinosaurs lie far outside the mammals' ellipse. We now fit the classical
            ellipse to all 28 animals, with the same cutoff. How many of the three do you expect it
            to flag?
        """,
        answer=1,
        wrong={
            3: "They are only 3 points in 28. But a variance is a mean of squares, so a few far "
            "points can make up most of it.",
            2: "It is worse than that. All three pull the ellipse the same way, so each helps to "
            "hide the others.",
            0: "Very nearly, but the farthest of them stays just outside.",
        },
        explanation="""
            They widen the ellipse in the very direction in which they lie, as lesson 10's mistyped
            72 inflated the standard deviation.
        """,
    ),
    Question(
        name="11-clean-subset",
        text="""
            Half of a very large table's rows are outliers, and it has two columns. We pick three
            rows at random. What is the probability that all three are good?
        """,
        answer=0.125,
        wrong={
            0.5: "That is the chance for one row. All three must be good.",
            0.25: "That is the chance for two rows. An ellipse in two columns needs three.",
            0.875: "That is the chance that at least one of them is bad.",
        },
        explanation="""
            It is (1/2)³ = 1/8, so 1,500 tries hold plenty of clean ones. With ten columns we need
            11 good rows, which happens once in 2,048 tries. So this search suits few columns.
        """,
    ),
    Question(
        name="11-rims",
        veils=1,
        text="""
            Judge by the two tables of colours. Which outline has left out asteroids that look like
            background, and not like its own family?
        """,
        answer="That of Eos",
        wrong={
            "That of Koronis": "Its rim has a median of 0.08 and a range of 0.06. Is that nearer "
            "to the family's row, or to the background's?",
            "That of Themis": "Its rim is dark, as the family is, and its colours vary only half "
            "as much as the background's.",
            "All three": "Compare each rim's range with the background's 0.13. Two of them are "
            "much narrower.",
        },
        explanation="""
            The rim of Eos has a range of 0.11, nearly the background's, and its median has moved
            away from the family's. The other two rims match their families, so they hold real
            members.
        """,
    ),
    Question(
        name="11-two-in-one",
        text="""
            A candidate ellipse spans two tight families, and its centre falls in the gap between
            them. How will its staircase compare with the curve for one Gaussian?
        """,
        answer="It will start late, below the curve",
        wrong={
            "It will start early, above the curve": "Each family is tight around its own centre. "
            "But D² is measured from the centre of the ellipse, where there are few points.",
            "It will follow the curve, as the ellipse is fitted": "Fitting makes the average D² "
            "about right. It cannot put points near a centre that has none.",
        },
        explanation="""
            A Gaussian is densest at its centre, so many of its points have a small D². Here few do,
            and the staircase lags behind. Step 14 of the player shows such a candidate.
        """,
    ),
]
