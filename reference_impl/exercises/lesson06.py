"""Exercises and questions on sparse subspace clustering."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.cuts import normalized_cut, spectral
from reference_impl.algorithms.cuts.grouping import unit_rows
from reference_impl.algorithms.subspace import sparse_subspace
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced


def shrink(A: Array, t: float) -> Array:
    return np.sign(A) * np.maximum(np.abs(A) - t, 0)


def arrays_to_shrink() -> Iterator[dict[str, Any]]:
    yield {"A": np.array([3.0]), "t": 1.0}
    yield {"A": np.array([-3.0, -0.5, 0, 0.5, 1]), "t": 1.0}
    yield {"A": np.array([2.0, -1]), "t": 0.0}
    yield {"A": np.random.default_rng(0).normal(size=(3, 4)).round(2), "t": 0.4}


def pursue(x: Array, others: Array, s: int) -> Array:
    v, helpers, residual = np.zeros(len(others)), [], x
    for _ in range(s):
        helpers.append(np.argmax(np.abs(others @ residual)))
        v[helpers] = np.linalg.lstsq(others[helpers].T, x)[0]
        residual = x - v @ others
    return v


def faulty_pursue(x: Array, others: Array, s: int) -> Array:
    v, helpers, residual = np.zeros(len(others)), [], x
    for _ in range(s):
        helpers.append(np.argmax(others @ residual))
        v[helpers[-1]] += others[helpers[-1]] @ residual
        residual = x - v @ others
    return v


def _half_mended(x: Array, others: Array, s: int, refits: bool) -> Array:
    """The pursuit with one fault left: in the pick if it refits, and otherwise in the fit."""
    v, helpers = np.zeros(len(others)), []
    for _ in range(s):
        match = others @ (x - v @ others)
        helpers.append(np.argmax(match if refits else np.abs(match)))
        v[helpers[-1]] += match[helpers[-1]]
        if refits:
            v[helpers] = np.linalg.lstsq(others[helpers].T, x)[0]
    return v


def points_to_rebuild() -> Iterator[dict[str, Any]]:
    yield {"x": np.array([1.0, 0]), "others": np.array([[0.6, 0.8], [-1, 0]]), "s": 1}
    yield {"x": np.array([0.8, 0.6]), "others": np.array([[1.0, 0], [0, 1], [0.6, 0.8]]), "s": 2}
    yield {"x": np.array([0.6, -0.8]), "others": np.array([[0.6, 0.8], [0, 1]]), "s": 2}


def any_pursuit(rng: Generator, n: int) -> tuple:
    X = unit_rows(rng.normal(size=(n + 1, 5)))
    return X[0], X[1:], 1 + n // 4


@traced
def my_subspaces(X: Array, k: int, s: int) -> Steps:
    X = X / np.linalg.norm(X, axis=1, keepdims=True)
    yield Step("scale", directions=X)
    V = np.zeros((len(X), len(X)))
    for i in range(len(X)):
        others = np.arange(len(X)) != i
        V[i, others] = pursue(X[i], X[others], s)
        yield Step("rebuild", point=i, coefficients=V)
    W = np.abs(V) + np.abs(V).T
    yield Step("affinity", affinities=W)
    yield Step("group", labels=spectral(W, k, affinity="precomputed", seed=0).labels)


def slipping(
    link: Any = lambda V: abs(V) + abs(V).T, scaled: bool = True, own: bool = False
) -> Method:
    @traced
    def slip(X: Array, k: int, s: int) -> Steps:
        X, V = unit_rows(X) if scaled else X, np.eye(len(X))
        for i, others in enumerate(V == 0) if not own else ():
            V[i, i], V[i, others] = 0, pursue(X[i], X[others], s)
        yield Step("group", coefficients=V, affinities=link(V), labels=np.zeros(len(X), int))

    return slip


def near_lines(rng: Generator, n: int) -> tuple[Array, int, int]:
    """Points of many lengths, on both halves of two or three lines that stand well apart."""
    k = 2 + n % 2
    lengths = rng.uniform(1, 4, (3 * k, 1)) * rng.choice([-1, 1], (3 * k, 1))
    X = np.tile(np.eye(k, 4), (3, 1)) + rng.normal(0, 0.05, (3 * k, 4))
    return lengths * X, k, 1 + n // 8


def points_to_cluster() -> Iterator[dict[str, Any]]:
    yield {"X": np.array([[1.0, 0], [0, 3], [-2, 0], [0, 1]]), "k": 2, "s": 1}
    yield {"X": np.array([[4.0, 3], [-1, 0], [5, 1]]), "k": 1, "s": 1}
    yield {"X": np.array([[4.0, 3, 0], [1, 0, 0], [1, 6, 0], [5, 1, 1]]), "k": 1, "s": 2}


def same_end(got: Trace, expected: Trace) -> bool:
    """The same graph, cut into k clusters as cheaply as ours, or nearly."""
    W = expected.affinities
    return (
        close((got.coefficients, got.affinities), (expected.coefficients, W))
        and len(set(got.labels)) == len(set(expected.labels))
        and normalized_cut(W, got.labels) <= normalized_cut(W, expected.labels) + 0.05
    )


def place(x: Array, X: Array, labels: Array, v: Array) -> int:
    clusters = np.unique(labels)
    misses = [np.linalg.norm(x - v[labels == c] @ X[labels == c]) for c in clusters]
    return int(clusters[np.argmin(misses)])


def points_to_place() -> Iterator[dict[str, Any]]:
    cases = [
        ([[1, 0], [0, 1]], [0, 1], [0.6, -0.8]),
        ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [0, 0, 1], [0.55, 0.55, 0.63]),
        ([[1, 0, 0], [0.96, 0.28, 0], [0, 0, 1]], [0, 0, 1], [1, -1, 0.96]),
        ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [2, 0, 1], [1, 0, 0]),
    ]
    for rows, labels, coefficients in cases:
        X, v = np.array(rows, dtype=float), np.array(coefficients, dtype=float)
        yield {"x": v @ X, "X": X, "labels": np.array(labels), "v": v}


def any_point_to_place(rng: Generator, n: int) -> tuple:
    """A point that its helpers rebuild nearly, but not exactly."""
    X, v = unit_rows(rng.normal(size=(n, 4))), rng.normal(size=n)
    return v @ X + rng.normal(0, 0.2, 4), X, untidy.labels(rng, n, 1 + n // 2), v


EXERCISES = [
    ByHand(
        name="06-by-hand",
        answer={"first helper": "C", "residual": [0.28, 0, 0], "second helper": "B", "L1": 1.24},
        hints=[
            "Take G's dot product with each of A to F. With D, it is 0.28 × 0.6 + 0.96 × 0.8.",
            "The residual is G minus (that dot product) × (the first helper).",
            "Now take dot products with the residual, not with G.",
        ],
        mistakes=[
            Mistake({"first helper": "D"}, "D is close, at 0.936, but one point does better."),
            Mistake({"second helper": "D"}, "The second pick matches the residual, not G."),
            Mistake({"L1": 1}, "That is the length. L1 adds up the coefficients' sizes."),
        ],
        explanation="""
            G's dot products with A to F are 0.8, 0.28, 0.96, 0.936, 0.168 and −0.168, so C comes
            first and leaves (0.28, 0, 0). That points straight along B, and G = 0.96 C + 0.28 B at
            a cost of 1.24. The greedy choice is not the cheapest: 0.587 C + 0.467 D is G as well,
            and costs 1.05. Both stay on the floor, which is all that clustering needs.
        """,
    ),
    Code(
        name="06-mend",
        answer=pursue,
        starter=faulty_pursue,
        cases=points_to_rebuild,
        drawn=any_pursuit,
        hints=[
            "In the six-point example, E's best helper was F. What is their dot product?",
            "When A took its second helper, what happened to the coefficient of its first?",
            "np.linalg.lstsq(H.T, x)[0] fits x from all the rows of H at once.",
        ],
        mistakes=[
            Mistake(faulty_pursue, "Both faults are still there: one in the pick, one in the fit."),
            Mistake(
                partial(_half_mended, refits=True),
                "One fault is left: a point that lies the opposite way is just as good a helper.",
            ),
            Mistake(
                partial(_half_mended, refits=False),
                "One fault is left: each new helper must make the earlier ones be fitted again.",
            ),
        ],
        explanation="""
            A coefficient may be negative, so only the size of a dot product matters. And all
            the coefficients must be fitted together: D's fell from 0.96 to 0.75 once B joined in.
            That leaves the residual at right angles to every helper so far, so none is picked
            twice. Without it, the method can go back and forth between two helpers for ever.
        """,
    ),
    WholeAlgorithm(
        name="06-subspaces",
        answer=my_subspaces,
        fields=("coefficients", "affinities", "labels"),
        like=sparse_subspace,
        cases=points_to_cluster,
        drawn=near_lines,
        same=same_end,
        mistakes=[
            Mistake(slipping(scaled=False), "Scale every row to length 1 before you rebuild any."),
            Mistake(
                slipping(own=True), "Each point has rebuilt itself. Leave it out of the others."
            ),
            Mistake(slipping(lambda V: abs(V)), "W must be symmetric: add the transpose."),
        ],
        hints=[
            "others = np.arange(len(X)) != i marks every row but i.",
            "pursue returns n − 1 coefficients, which belong in V[i, others].",
            "V.T is V with rows and columns exchanged, so its entry ij is V[j, i].",
        ],
        explanation="""
            Each row of V is found by itself, so the order of the points does not matter, and the
            rows could be shared among many computers. The mask `others` does two jobs: it keeps a
            point from helping itself, and it puts each coefficient back in its helper's column.
            All that is new is the graph. The clustering is lesson 05's, unchanged.
        """,
    ),
    Code(
        name="06-shrink",
        answer=shrink,
        cases=arrays_to_shrink,
        drawn=lambda rng, n: (untidy.points(rng, n), n / 4),
        hints=[
            "With t = 1, the entries 3, −3 and 0.5 become 2, −2 and 0.",
            "Shrink the sizes, np.abs(A), without going below 0. Then put the signs back.",
        ],
        mistakes=[
            Mistake(
                lambda A, t: A * (np.abs(A) > t),
                "Small entries vanish, as they should, but the large ones must lose t as well.",
            ),
            Mistake(
                lambda A, t: np.maximum(A - t, 0),
                "Negative entries are wiped out. They should move up towards 0.",
            ),
            Mistake(
                lambda A, t: A - t * np.sign(A), "An entry smaller than t overshoots. Stop it at 0."
            ),
            Mistake(lambda A, t: np.maximum(np.abs(A) - t, 0), "The signs have been lost."),
        ],
        explanation="""
            This is the v that minimises t|v| + (v − a)²/2, entry by entry. The first term pulls
            towards 0 with the same force t however small v is, and the second pulls towards a
            with force |a − v|. If |a| is at most t, the first wins outright and v is exactly 0.
        """,
    ),
    Code(
        name="06-place",
        answer=place,
        cases=points_to_place,
        drawn=any_point_to_place,
        hints=[
            "labels == c picks out one cluster's rows of X, and its entries of v.",
            "For each cluster, find the length of x minus that cluster's share of v @ X.",
        ],
        mistakes=[
            Mistake(
                lambda x, X, labels, v: labels[np.abs(v).argmax()],
                "The largest single coefficient can lose to several smaller ones together.",
            ),
            Mistake(
                lambda x, X, labels, v: np.bincount(labels, np.abs(v)).argmax(),
                "Large coefficients can cancel each other. Compare the residuals.",
            ),
        ],
        explanation="""
            Each cluster's helpers rebuild as much of x as they can alone, and the shortest residual
            wins. If the subspaces are independent and there is no noise, one residual is 0 and
            the others are all of x. This also lets the method scale: cluster a sample, then place
            every other point with one sparse fit each.
        """,
    ),
    Judgement(
        name="06-which",
        answer="""
            The photographs. Light adds up, so pictures of one object under different lamps are
            close to mixtures of a few: a subspace of low dimension, among thousands of pixels that
            leave room for ten independent ones. Do not subtract their mean, which moves them off
            the origin. The shops are compact groups in two columns. The only subspaces there are
            lines through the origin, so the method would group shops by their ratio of sales to
            floor area, and a tiny shop could join a huge one. Standardise and use k-means.
        """,
        points=[
            "that the photographs suit it, since mixtures of them stay in a subspace?",
            "that many columns leave room for independent subspaces, and two do not?",
            "that it ignores a point's length, and so a shop's size?",
            "that subtracting the mean would spoil the subspaces?",
        ],
        hints=[
            "If you switch on two lamps together, how is the picture related to the two others?",
            "What does scaling every row to length 1 do to a small shop and a large one?",
        ],
    ),
]

QUESTIONS = [
    Question(
        name="06-recall-inner",
        text="What is the dot product of (0.6, 0.8) with (−0.6, −0.8)?",
        answer=-1,
        wrong={
            1: "Keep the signs: each product of matching coordinates is negative.",
            0: "That comes from adding the two vectors. Multiply matching coordinates, then add.",
            2: "That is the distance between the two points.",
        },
        explanation="""
            0.6 × (−0.6) + 0.8 × (−0.8) = −1. For vectors of length 1 the dot product is the
            cosine of the angle between them: 1 for the same direction, 0 at right angles, and −1
            for opposite directions.
        """,
    ),
    Question(
        name="06-recall-pieces",
        text="A graph is in five separate pieces. What does spectral clustering do with k = 5?",
        answer="It returns the five pieces",
        wrong={
            "It fails, as five eigenvalues are 0": "The eigenvectors of those zeros are the very "
            "ones that we keep, and they tell the pieces apart.",
            "It depends on the shapes of the pieces": "The method never sees any coordinates. "
            "It sees only which vertices are joined.",
        },
        explanation="""
            The rows of each piece land on one place in the embedding. So if we can build a graph
            whose pieces are the five notes, lesson 05 will do the rest.
        """,
    ),
    Question(
        name="06-center",
        text="""
            Usually we standardise, which subtracts each column's mean. Some points lie on a line
            through the origin, and the mean of all the data is off that line. What would
            subtracting it do?
        """,
        answer="Their line would miss the origin",
        wrong={
            "They would no longer lie on a line": "Every point moves by the same amount, so the "
            "line stays straight. Where does it now pass?",
            "Nothing, since no distance changes": "No distance does change, but being a multiple "
            "of another point depends on where the origin is.",
        },
        explanation="""
            (1, 1) and (2, 2) are multiples of each other. Subtracting (1, 0) gives (0, 1) and
            (1, 2), which are not. So here we scale each row, and never subtract the mean.
        """,
    ),
    Question(
        name="06-refit",
        veils=2,
        text="""
            A = (0.8, 0.6, 0) can be rebuilt exactly from D = (0.6, 0.8, 0) and B = (1, 0, 0). What
            is the coefficient of D now?
        """,
        answer=0.75,
        wrong={
            0.96: "That was the best amount of D alone. It supplies 0.768 of y, and B cannot take "
            "any y away.",
            0.35: "That is the coefficient of B. Which of the two helpers supplies the y?",
            0.6: "That is the y that A needs. Each unit of D brings only 0.8 of it.",
        },
        explanation="""
            Only D supplies any y, so we need 0.6 / 0.8 = 0.75 of it. That brings 0.45 of x, and B
            makes up the other 0.35.
        """,
    ),
    Question(
        name="06-weight",
        text="""
            Point i uses helper j with a coefficient of −0.7, and point j uses helper i with a
            coefficient of 0.5. What is the weight of the edge between them?
        """,
        answer=1.2,
        wrong={
            -0.2: "Take the sizes first. A weight cannot be negative.",
            0.2: "Take each size before you add, or two strong links could cancel.",
            0.7: "That is one direction only. Add the other direction too.",
        },
        explanation="The weight is 0.7 + 0.5. Each helps the other, whatever the sign.",
    ),
    Question(
        name="06-one-helper",
        text="""
            Seven scraps of one note each take a single helper, and all choose within the note.
            Scrap 1 takes 4, 2 takes 6, 3 takes 4, 4 takes 1, 5 takes 7, 6 takes 2, and 7 takes 5.
            Draw the graph. How many separate pieces does this note make?
        """,
        answer=3,
        wrong={
            1: "They are all one note, but the graph does not know that. Is there a path from 1 "
            "to 2?",
            4: "Scrap 3 is nobody's helper, but its own choice joins it to scrap 4.",
            2: "Follow the edges from scrap 5. Do they lead to any scrap but 7?",
        },
        explanation="""
            The pieces are {1, 3, 4}, {2, 6} and {5, 7}. Two scraps often pick each other, and such
            a pair, with any hangers-on, is a piece by itself. Nothing says which pieces share a
            note.
        """,
    ),
    Question(
        name="06-split",
        text="""
            Ten helpers are identical, so a point can take 1 of the first, or 0.1 of each. Try a
            price of the sum of the squared coefficients, under which the first way costs 1. What
            does the second way cost?
        """,
        answer=0.1,
        wrong={
            1: "The sizes add up to 1, but the price adds up their squares.",
            0.01: "That is the price of one coefficient. There are ten of them.",
        },
        explanation="""
            Ten squares of 0.01 come to 0.1. So squares reward a point for spreading itself over
            many helpers, which is the opposite of what we want.
        """,
    ),
    Question(
        name="06-room",
        text="""
            Suppose that each of our five notes is made of four pure tones. What is the fewest
            columns in which their five subspaces could be independent?
        """,
        answer=40,
        wrong={
            20: "A pure tone can begin in any phase, so it needs a sine and a cosine.",
            8: "That is the dimension of one note. Independent subspaces each need their own room.",
            10: "That gives each note one plane, which holds only one pure tone.",
        },
        explanation="""
            Each pure tone is a plane, so a note has 4 × 2 = 8 dimensions, and five notes need
            5 × 8 = 40. Our scraps have 128 columns, which leaves plenty of room.
        """,
    ),
    Question(
        name="06-sticks",
        veils=1,
        text="""
            Still with t = 0.1, imagine lowering a gradually from 0.3. At what value of a does the
            cheapest v first become exactly 0?
        """,
        answer=0.1,
        wrong={
            0: "It gets there sooner. The curve for a = 0.05 is already lowest at its corner.",
            0.05: "It is 0 there, but it arrived earlier. How far below a is the lowest point of "
            "the other two curves?",
            0.2: "That curve is lowest at v = 0.1, which is not yet 0.",
        },
        explanation="""
            The curves for 0.3 and 0.2 are lowest at 0.2 and 0.1, so the cheapest v is a − 0.1. That
            reaches 0 when a = 0.1, and from there on it sticks at the corner.
        """,
    ),
    Question(
        name="06-crowded",
        veils=4,
        text="""
            Three planes pass through the origin in a space of three columns, and the points lie
            exactly on them. Which points are the likeliest to take helpers from another plane?
        """,
        answer="Those near a line where two planes cross",
        wrong={
            "Those that lay nearest to the origin": "All the planes do meet there, but every "
            "point is first scaled to length 1.",
            "Those far from both of the other planes": "Foreign helpers point quite another way "
            "from these, so they would need large coefficients.",
            "All alike, as any three points can rebuild one": "Any three can, if they share no "
            "plane. But would they do so as cheaply as its own neighbours?",
        },
        explanation="""
            In three dimensions, two planes through the origin always meet along a whole line. A
            point near that line has close neighbours in both planes, and either kind is cheap.
        """,
    ),
    Question(
        name="06-merged",
        veils=2,
        text="""
            The five notes vibrate at these rates a second: C3 at 131, D#3 at 156, F#3 at 185, A3 at
            220 and C4 at 262. Think of the pure tones that each is made of. Which two share a
            cluster?
        """,
        answer="C3 and C4",
        wrong={
            "C3 and D#3": "Their rates are the closest. But different pure tones are different "
            "planes, even if they are close in pitch.",
            "A3 and C4": "They are the two highest. List the overtones of each, and look for a "
            "rate that is in both lists.",
            "C3 and A3": "Their lists nearly meet at 655 and 660, but that is only one tone. "
            "Another pair shares far more.",
        },
        explanation="""
            The pure tones of C3 are at 131, 262, 393, 524 and so on. Those of C4 are at 262, 524
            and so on, and every one of them is in the first list too.
        """,
    ),
]
