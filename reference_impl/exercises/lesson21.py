"""Exercises and questions on text, exemplars and streams."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.kmeans import spherical_kmeans
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced


def turn_centers(X: Array, labels: Array, k: int) -> Array:
    U = X / np.linalg.norm(X, axis=1, keepdims=True)
    centers = np.zeros((k, X.shape[1]))
    for c in range(k):
        total = U[labels == c].sum(axis=0)
        centers[c] = total / np.linalg.norm(total)
    return centers


def faulty_turn(X: Array, labels: Array, k: int) -> Array:
    centers = np.zeros((k, X.shape[1]))
    for c in range(k):
        total = X[labels == c].sum(axis=0)
        centers[c] = total / np.linalg.norm(total)
    return centers


def plain_means(X: Array, labels: Array, k: int) -> Array:
    U = X / np.linalg.norm(X, axis=1, keepdims=True)
    return np.array([U[labels == c].mean(axis=0) for c in range(k)])


def turn_cases() -> list[dict[str, Any]]:
    cases = [
        ([[1, 0], [0, 9]], [0, 0], 1),
        ([[1, 0], [12, 5], [6, 8], [0, 2]], [0, 1, 1, 1], 2),
        ([[3, -4], [0.1, 0], [-2, 0]], [1, 1, 0], 2),
    ]
    return [{"X": np.array(X, float), "labels": np.array(labels), "k": k} for X, labels, k in cases]


@traced
def my_spherical_kmeans(X: Array, centers: Array) -> Steps:
    yield Step("start", centers=centers)
    labels = (X @ centers.T).argmax(axis=1)
    yield Step("assign", labels=labels)
    while True:
        centers = turn_centers(X, labels, len(centers))
        yield Step("update", centers=centers)
        previous, labels = labels, (X @ centers.T).argmax(axis=1)
        yield Step("assign", labels=labels)
        if np.array_equal(labels, previous):
            return True


def stopping_after(rounds: int) -> Method:
    steps = my_spherical_kmeans.steps
    return traced(lambda X, centers: (yield from islice(steps(X, centers), 2 + 2 * rounds)))


def updating_by(update: Callable) -> Method:
    def faulty(X: Array, centers: Array) -> Steps:
        for _ in range(100):
            labels = (X @ centers.T).argmax(axis=1)
            centers = update(X, labels, len(centers))
        yield Step("assign", labels=labels, centers=centers)

    return traced(faulty)


def spherical_cases() -> list[dict[str, Any]]:
    angles = np.arange(60) ** 1.5 / 160
    fan = np.column_stack([np.cos(angles), np.sin(angles)])
    cases = [
        ([[1, 0], [0, 9], [3, 4]], [[1, 0], [0, 1]]),
        ([[1, 0], [12, 5], [6, 8], [0, 2]], [[1, 0], [0.96, 0.28]]),
        (fan, fan[[0, 1, 2, 3, 4]]),  # it needs many rounds
    ]
    return [{"X": np.array(X, float), "centers": np.array(mu, float)} for X, mu in cases]


def rows_and_start(rng: Generator, n: int) -> tuple[Array, Array]:
    """A start from which no cluster ever becomes empty."""
    X = rng.normal(size=(2 * n, 3)).round(2)
    run = spherical_kmeans(X, 3, init=X[:3])
    return rows_and_start(rng, n) if "refill" in run.phases else (X, run[0].centers.copy())


def same_end(got: Trace, expected: Trace) -> bool:
    return close((got.labels, got.centers), (expected.labels, expected.centers))


def responsibilities(S: Array, A: Array) -> Array:
    R = np.zeros(S.shape)
    for c in range(len(S)):
        others = np.delete(A + S, c, axis=1)  # every column but c
        R[:, c] = S[:, c] - others.max(axis=1)
    return R


def responsibility_cases() -> list[dict[str, Any]]:
    three = [[-5, -1, -9], [-1, -5, -4], [-9, -4, -5]]
    cases = [
        ([[-3, -1], [-1, -3]], np.zeros((2, 2))),
        (three, np.zeros((3, 3))),
        (three, [[3, -3, -1], [-4, 5, -1], [-1, 0, 0]]),
        ([[-5, -1, -1], [-1, -5, -4], [-1, -4, -5]], np.zeros((3, 3))),  # a tie for the best
    ]
    return [{"S": np.array(S, float), "A": np.array(A, float)} for S, A in cases]


def merge(n_a: int, mean_a: Array, J_a: float, n_b: int, mean_b: Array, J_b: float) -> tuple:
    n = n_a + n_b
    mean = (n_a * mean_a + n_b * mean_b) / n
    d2 = ((mean_a - mean_b) ** 2).sum()
    return n, mean, J_a + J_b + n_a * n_b / n * d2


def merge_cases() -> list[dict[str, Any]]:
    cases = [
        (2, np.array([2.0]), 2.0, 1, np.array([8.0]), 0.0),
        (1, np.array([0.0, 0]), 0.0, 1, np.array([3.0, 4]), 0.0),
        (3, np.array([1.0, -2]), 5.0, 9, np.array([4.0, 2]), 7.5),
    ]
    names = "n_a", "mean_a", "J_a", "n_b", "mean_b", "J_b"
    return [dict(zip(names, case, strict=True)) for case in cases]


def two_summaries(rng: Generator, n: int) -> tuple:
    (mean_a, mean_b), (J_a, J_b) = untidy.points(rng, 2), untidy.positive(rng, 2)
    return n, mean_a, J_a, int(rng.integers(2, 20)), mean_b, J_b


EXERCISES = [
    ByHand(
        name="21-tfidf",
        answer={"counts": 0.75, "TF-IDF": 0.32},
        mistakes=[
            Mistake({"counts": 3}, "3 is the dot product. Divide it by both rows' lengths."),
            Mistake({"TF-IDF": 0.48}, "That is the dot product. Divide it by both lengths."),
            Mistake(
                {"TF-IDF": 0.5},
                "That is the cosine of P and Q. R has the rarer word refund, and so a longer row.",
            ),
        ],
        hints=[
            "As counts, P and R share three words, and each row has length √4 = 2.",
            "With TF-IDF they share only late. The length of R is √(0.69² + 1.39²).",
        ],
        explanation="""
            As counts, P and R share *my*, *is* and *late*, so the cosine is 3 / (2 × 2) = **0.75**,
            the same as for P and Q. With TF-IDF only *late* is left, and the dot product is
            0.69² = 0.48. The lengths are 0.98 and 1.55, so the cosine is 0.48 / (0.98 × 1.55) =
            **0.32**. R's rarest word, *refund*, now counts most, and P does not have it.
        """,
    ),
    Code(
        name="21-mend",
        answer=turn_centers,
        starter=faulty_turn,
        cases=turn_cases,
        drawn=lambda rng, n: (
            rng.normal(size=(n, 3)).round(2),
            untidy.labels(rng, n, n // 2),
            n // 2,
        ),
        mistakes=[
            Mistake(faulty_turn, "A long row pulls harder than a short one here. Should it?"),
            Mistake(plain_means, "A mean of unit rows is shorter than 1. Scale it to length 1."),
        ],
        hints=[
            "Try it on the rows (1, 0) and (0, 9). Which direction lies halfway between them?",
            "np.linalg.norm(X, axis=1, keepdims=True) is a column that holds each row's length.",
        ],
        explanation="""
            The faulty version scales the sum, but not the rows that go into it. So a message that
            is nine times as long has nine times the pull, and the centre of (1, 0) and (0, 9)
            points almost straight up, when it should point halfway between them. The update scales
            twice: each row before the sum, and the sum afterwards.
        """,
    ),
    WholeAlgorithm(
        name="21-spherical",
        answer=my_spherical_kmeans,
        fields=("labels", "centers"),
        like=spherical_kmeans,
        cases=spherical_cases,
        drawn=rows_and_start,
        same=same_end,
        mistakes=[
            Mistake(stopping_after(0), "Your run assigns the rows, but never turns the centres."),
            Mistake(stopping_after(1), "Your run stops after one round. Go on until none switch."),
            Mistake(stopping_after(10), "Ten rounds are not always enough. Test the labels."),
            Mistake(
                updating_by(faulty_turn),
                "Long rows pull harder in your update. Is turn_centers mended, and its cell run?",
            ),
        ],
        hints=[
            "X @ centers.T is the n x k table of dot products. You want each row's largest.",
            "Assign once before the loop. Each round is then an update followed by an assignment.",
            "Keep the old labels, and stop when np.array_equal(labels, previous).",
        ],
        explanation="""
            The assignment takes `argmax` where k-means takes `argmin`, because a large cosine means
            a small angle. It need not scale X: dividing a row by its length divides all of that
            row's dot products by one number, which leaves the largest the largest. The centres must
            have length 1, though, or a long centre would win rows that point away from it.
        """,
    ),
    Code(
        name="21-responsibilities",
        answer=responsibilities,
        cases=responsibility_cases,
        drawn=lambda rng, n: (-untidy.positive(rng, n, n), untidy.numbers(rng, n, n)),
        mistakes=[
            Mistake(
                lambda S, A: S - (A + S).max(axis=1, keepdims=True),
                "The best candidate is being compared with itself. Leave column c out of the max.",
            ),
            Mistake(
                lambda S, A: responsibilities(S, 0 * A),
                "That is right in the first round only. Add A to S before you take the largest.",
            ),
            Mistake(
                lambda S, A: responsibilities(S, A) + A,
                "The availabilities belong to the rivals only. The first term is s(i, c) alone.",
            ),
        ],
        hints=[
            "Fill in one column of R at a time. A loop over c is fine.",
            "np.delete(A + S, c, axis=1) is the table without column c. Take each row's largest.",
        ],
        explanation="""
            For each candidate c, we strike out its column and take the best of what is left in
            each row. This loop takes n³ steps. The version in the player takes n², by noticing
            that the best of the others is always the best of the row, except in the best's own
            column, where it is the second best.
        """,
    ),
    Code(
        name="21-merge",
        answer=merge,
        cases=merge_cases,
        drawn=two_summaries,
        mistakes=[
            Mistake(
                lambda *s: (*merge(*s)[:2], s[2] + s[5]),
                "J_a and J_b are measured from the old means. Add what the move of each costs.",
            ),
            Mistake(
                lambda *s: (s[0] + s[3], (s[1] + s[4]) / 2, merge(*s)[2]),
                "The summary with more points must count for more in the mean.",
            ),
        ],
        hints=[
            "n_a * mean_a is the sum of the first summary's points. What is the sum of them all?",
            "d² is one number, ((mean_a - mean_b) ** 2).sum(), however many columns there are.",
        ],
        explanation="""
            The result is exactly the summary of all the points together, although the function
            never sees one of them. So summaries can be merged in any order, and on any machine.
            BIRCH uses this one rule three times: to take in a row, to rebuild its list, and to
            merge the list into k clusters.
        """,
    ),
    Judgement(
        name="21-advice",
        answer="""
            Affinity propagation needs tables of n × n numbers, which for 5 million messages is 200
            terabytes each, so it cannot run. Nor does it discover the number of topics: its
            preference decides that. Raw counts are ruled by common words and by length, and miss
            messages that say one thing in different words, so embed the messages and scale the
            rows to length 1. Cluster a random sample with spherical k-means, or stream all the
            rows through BIRCH, and then give each message its nearest centre. Read each cluster's
            words and typical messages before naming it. Affinity propagation can then pick
            exemplars from a sample of one cluster.
        """,
        points=[
            "how much memory affinity propagation would need?",
            "what really sets its number of clusters?",
            "what is wrong with distances between raw counts, and what to use instead?",
            "how you would check what the clusters mean?",
        ],
        hints=[
            "How many numbers are in the table of similarities, at 8 bytes each?",
            "What did the slider do to the number of exemplars?",
        ],
    ),
]

QUESTIONS = [
    Question(
        name="21-recall-mean",
        text="""
            A k-means cluster holds the points (1, 0) and (0, 1), which are both 1 from the origin.
            After an update, how far from the origin is its centre?
        """,
        answer=0.707,
        wrong={
            1: "The centre is the mean, (0.5, 0.5). It lies on the chord, and not on the circle.",
            0.5: "That is each of its coordinates, and also its squared distance.",
            1.414: "That is the length of the sum. The mean is half of it.",
        },
        explanation="""
            The mean is (0.5, 0.5), at √0.5 = 0.71 from the origin. So the mean of rows of length 1
            is shorter than 1. The first method of this lesson has to put that right.
        """,
    ),
    Question(
        name="21-recall-ari",
        text="""
            Four points share one known label. A clustering splits them into two clusters of two.
            On how many pairs of these points do the labels and the clustering disagree?
        """,
        answer=4,
        wrong={
            2: "Two pairs stay together. Four points make six pairs in all.",
            6: "That is all the pairs. Two of them are still together.",
            0: "Neither cluster mixes labels, but a pair that is parted counts as well.",
        },
        explanation="""
            Of the six pairs, two stay together and four are parted. So the adjusted Rand index
            (ARI) counts a split as a mistake, however sensible the split may be.
        """,
    ),
    Question(
        name="21-doubled",
        text="""
            A customer pastes the same message twice into one box, so that all its counts double.
            What is the cosine between the single message and the doubled one?
        """,
        answer=1,
        wrong={
            2: "The dot product doubles, but so does one of the lengths that it is divided by.",
            0.5: "One row is half as long as the other, but a cosine ignores lengths.",
            0: "It is the angle that is 0. What is the cosine of that angle?",
        },
        explanation="""
            The doubled row points the same way, so the angle is 0 and its cosine is 1. Yet the
            distance between the two rows is as large as that from the message to an empty one.
        """,
    ),
    Question(
        name="21-synonyms",
        veils=2,
        text="""
            Two customers ask "What age do you have to be?" and "How old do you have to be?". Once
            the stop words have gone, what is the cosine of their TF-IDF rows?
        """,
        answer="Exactly 0",
        wrong={
            "Nearly 1": "They mean the same, but TF-IDF knows nothing of meaning. Which words are "
            "left when the likes of what, how, do and you have gone?",
            "Roughly 0.7": "Five of their seven words are shared, but all five are stop words.",
            "Below 0": "No entry of a TF-IDF row is negative, so no dot product can be.",
        },
        explanation="""
            One row has only age, and the other only old. Those are different columns, so the dot
            product is 0. To TF-IDF, they are as unrelated as any two messages can be.
        """,
    ),
    Question(
        name="21-lowest",
        veils=2,
        text="""
            We take the bank's labels as the clusters, so that the ARI is 1, and run spherical
            k-means on the embeddings from there. Some messages switch. What happens to J and ARI?
        """,
        answer="J falls, and the ARI falls",
        wrong={
            "J rises, and the ARI falls": "Neither step can raise J, wherever the run starts.",
            "J falls, and the ARI rises": "The ARI was 1, which is the most that it can be.",
            "J falls, and the ARI stays": "Only the labels' own grouping has an ARI of 1, and a "
            "message that switches has left it.",
        },
        explanation="""
            A message switches only if that lowers J, and every switch parts it from its label. J
            is worked out from the rows alone, so it need not favour the labels.
        """,
    ),
    Question(
        name="21-split",
        veils=3,
        text="""
            Each of the bank's labels has 100 messages. Cluster 0 is only a part of one label. From
            the words and the sizes, which cluster holds the rest of it?
        """,
        answer=9,
        wrong={
            4: "That one is about accounts too, but about closing them. And it is too large.",
            8: "The size is too small, and its words are about a delivery.",
        },
        explanation="""
            Whether a daughter may open an account is a question about the age limit, and the sizes
            add up: 29 + 71 = 100.
        """,
    ),
    Question(
        name="21-price",
        text="""
            B is an exemplar. Below what price does it pay to make C, at 3, an exemplar as well?
        """,
        answer=4,
        wrong={
            2: "That is C's distance from B. What C pays is the square of it.",
            9: "C's exemplar is B, at 1, and not A.",
            5: "At 5, B alone was better by 1. What does C save by standing for itself?",
        },
        explanation="""
            C would stop paying 2² = 4, and would pay the price instead. A lower price always gives
            at least as many exemplars, so the price takes the place of k.
        """,
    ),
    Question(
        name="21-availability",
        text="""
            Among four other points, candidate K has r(K, K) = −6. It has had responsibilities of 3
            from L, 2 from M, and −5 from N. What availability does it tell L?
        """,
        answer=-4,
        wrong={
            -1: "That counts L's own vote, and is what K tells N. Leave L's vote out.",
            -9: "A negative responsibility counts as 0, since N will just go elsewhere.",
            -6: "Only L's vote is left out. M's support still counts.",
            0: "Only a positive result is turned into 0. A shortfall is passed on as it is.",
        },
        explanation="Without L, K has only M's support: min(0, −6 + 2 + 0) = −4.",
    ),
    Question(
        name="21-swallow",
        text="""
            The threshold is 2. A summary holds 99 points, all at 0, so its J is 0. A point arrives
            at 10, and this is the nearest summary. What would the radius R be if it joined?
        """,
        answer=0.995,
        within=0.011,
        wrong={
            10: "That is the point's distance. R is a root mean square over all 100 points.",
            5: "That would be R for one point at 0 and one at 10. Here there are 99 at 0.",
            99: "That is the new J. Divide it by n, and take the square root.",
            0.1: "That is the new mean. R is √(J / n).",
        },
        explanation="""
            J = 0 + (99 × 1 / 100) × 10² = 99, so R = √(99 / 100), which is just under 1. The point
            joins, though it is five thresholds away! The threshold limits an average, so a heavy
            summary can swallow a distant point. A small group that arrives late can be lost so.
        """,
    ),
    Question(
        name="21-memory",
        veils=2,
        text="""
            The rows have two columns, and we allow 60 summaries. At most how many numbers does
            BIRCH hold in its summaries when all 100,000 rows have gone by?
        """,
        answer=240,
        wrong={
            180: "A summary is three things, but its mean has a number for each column.",
            120: "That counts only the means. Each summary also keeps its n and its J.",
            200_000: "That is the whole stream. A row is let go once it has joined a summary.",
        },
        explanation="""
            A summary is n, J and the two numbers of its mean, whether n is 1 or a million. What a
            longer stream costs is time, and detail: the threshold can only go up.
        """,
    ),
]
