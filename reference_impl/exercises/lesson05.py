"""Exercises for lesson 05: cuts and spectral clustering."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close, up_to_sign
from reference_impl.inputs import Array


def chain(*weights: float) -> Array:
    """Vertices in a row, with these weights between neighbours."""
    return np.diag(weights, 1) + np.diag(weights, -1)


def tangle(n: int) -> Array:
    upper = np.triu(np.random.default_rng(n).integers(1, 9, (n, n)), 1)
    return (upper + upper.T).astype(float)


def fiedler_vector(W: Array) -> Array:
    L = np.diag(W.sum(axis=1)) - W
    _, vectors = np.linalg.eigh(L)
    return vectors[:, 1]


def connected_graphs() -> Iterator[dict[str, Any]]:
    for W in chain(1.0), chain(3.0, 1.0), chain(2.0, 0.1, 5.0), tangle(7):
        yield {"W": W}


def any_graph(rng: Generator, n: int) -> Array:
    """A connected graph, with weights so uneven that no two eigenvalues are equal."""
    edges = np.triu(rng.random((n, n)) < 0.3, 1) | np.eye(n, k=1, dtype=bool)
    upper = edges * rng.uniform(0.2, 3, (n, n))
    return upper + upper.T


def same_direction(got: Any, expected: Array) -> bool:
    return bool(np.any(got)) and up_to_sign(got / np.linalg.norm(got), expected)


def _eigenvectors(W: Array) -> Array:
    return np.linalg.eigh(np.diag(W.sum(axis=1)) - W)[1]


def embed(W: Array, k: int) -> Array:
    root = np.sqrt(W.sum(axis=1))
    _, vectors = np.linalg.eigh(np.eye(len(W)) - W / np.outer(root, root))
    U = vectors[:, :k]
    return U / np.linalg.norm(U, axis=1, keepdims=True)


def faulty_embed(W: Array, k: int) -> Array:
    root = np.sqrt(W.sum(axis=1))
    values, vectors = np.linalg.eigh(np.eye(len(W)) - W / np.outer(root, root))
    U = vectors[:, values > 1e-9][:, :k]
    return U / np.linalg.norm(U, axis=0, keepdims=True)


def _unit_columns(W: Array, k: int) -> Array:
    root = np.sqrt(W.sum(axis=1))
    return np.linalg.eigh(np.eye(len(W)) - W / np.outer(root, root))[1][:, :k]


def _without_zeros(W: Array, k: int) -> Array:
    U = faulty_embed(W, k)
    return U / np.linalg.norm(U, axis=1, keepdims=True)


def graphs_to_embed() -> Iterator[dict[str, Any]]:
    yield {"W": chain(1.0, 0.0, 1.0), "k": 2}
    yield {"W": chain(3.0, 1.0, 2.0), "k": 2}
    yield {"W": chain(1.0, 0.0, 2.0, 0.0, 3.0, 1.0), "k": 3}
    yield {"W": tangle(7), "k": 3}


def same_shape_of_rows(got: Any, expected: Array) -> bool:
    """The same rows, however they are turned or mirrored together."""
    got = np.asarray(got)
    return got.shape == expected.shape and close(got @ got.T, expected @ expected.T)


def mutual_graph(X: Array, m: int) -> Array:
    d2 = ((X[:, None] - X) ** 2).sum(axis=2)
    np.fill_diagonal(d2, np.inf)
    chooses = np.zeros(d2.shape)
    for i in range(len(X)):
        chooses[i, np.argsort(d2[i])[:m]] = 1
    return chooses * chooses.T


def _choices(X: Array, m: int, first: int = 0, own: float = 0) -> Array:
    """The m points from rank `first` on, if a point's distance to itself is taken to be `own`."""
    d2 = ((X[:, None] - X) ** 2).sum(axis=2) + np.diag([own] * len(X))
    ranks = d2.argsort(axis=1).argsort(axis=1)
    return 1.0 * ((first <= ranks) & (ranks < first + m))


def _linked(join: Callable, advice: str) -> list[Mistake]:
    """One mistake in joining the choices, after each usual way of leaving a point itself out."""
    return [
        Mistake(lambda X, m: join(_choices(X, m, own=np.inf)), advice),
        Mistake(lambda X, m: join(_choices(X, m, first=1)), advice),
    ]


def points_to_link() -> Iterator[dict[str, Any]]:
    yield {"X": np.array([[0.0], [1], [5]]), "m": 1}
    yield {"X": np.array([[0.0], [0], [4], [5]]), "m": 1}  # twins
    yield {"X": np.array([[0.0, 0], [1, 0], [0, 2], [9, 8]]), "m": 2}
    yield {"X": np.array([[0.0, 0], [1, 0], [0, 2], [9, 8]]), "m": 3}
    yield {"X": np.random.default_rng(0).normal(size=(12, 3)), "m": 4}


EXERCISES = [
    ByHand(
        name="05-prices",
        answer={"cut": 6, "ratio cut": 4.5, "normalised cut": 6 / 10 + 6 / 26},
        hints=[
            "Two edges join {0, 1} to the rest. The edge from 0 to 1 is not cut.",
            "Both balanced prices have one term for each side, with the same cut on top.",
            "A volume is a sum of degrees. The degrees are 5, 5, 8, 8, 5 and 5.",
        ],
        mistakes=[
            Mistake({"cut": 12}, "Count each cut edge once, not once from each end."),
            Mistake({"cut": 2}, "That counts the cut edges. Add up their weights."),
            Mistake({"ratio cut": 3}, "That is one side's term. Add the other side's too."),
            Mistake(
                {"normalised cut": 0.6}, "That is the small side's term. Add the large side's."
            ),
            Mistake(
                {"normalised cut": 6 / 2 + 6 / 10},
                "A volume adds up degrees, so it counts inner edges twice and cut edges once.",
            ),
        ],
        explanation="""
            The cut edges are 0–2 and 1–2, so the cut is 3 + 3 = 6. The sides have 2 and 4 vertices,
            which gives a ratio cut of 6/2 + 6/4 = 4.5. Their volumes are 5 + 5 = 10 and
            8 + 8 + 5 + 5 = 26, so the normalised cut is 6/10 + 6/26 = 0.83. Cutting the bridge is
            cheaper by all three measures: 2, 1.33 and 0.22.
        """,
    ),
    ByHand(
        name="05-chain",
        answer={"middle row of L": [-2, 4, -2], "eigenvalue of f": 2, "eigenvalue of g": 6},
        hints=[
            "Row i of L has the degree of i on the diagonal, and minus each weight elsewhere.",
            "The first row of L is (2, −2, 0). Multiply it by f, and compare with f's first entry.",
        ],
        mistakes=[
            Mistake({"middle row of L": [2, 4, 2]}, "L is D minus W, so weights enter negated."),
            Mistake({"middle row of L": [-2, 2, -2]}, "A degree adds up weights, not edges."),
            Mistake({"middle row of L": [-1, 2, -1]}, "Each edge has weight 2, not 1."),
            Mistake({"eigenvalue of f": 4}, "That is fᵀLf. The eigenvalue is fᵀLf divided by fᵀf."),
        ],
        explanation="""
            The rows of L are (2, −2, 0), (−2, 4, −2) and (0, −2, 2). So Lf = (−2, 0, 2) = 2f and
            Lg = (6, −12, 6) = 6g. The vector f changes by 1 along each edge and g by 3, which is
            why g has the larger eigenvalue. The Fiedler vector is f, and its 0 in the middle is
            honest: that vertex has as good a claim to either side.
        """,
    ),
    Code(
        name="05-fiedler",
        answer=fiedler_vector,
        cases=connected_graphs,
        drawn=lambda rng, n: (any_graph(rng, n),),
        same=same_direction,
        hints=[
            "W.sum(axis=1) gives the degrees, and np.diag puts them on a diagonal.",
            "eigh returns the eigenvalues in rising order, and the eigenvectors as columns.",
        ],
        mistakes=[
            Mistake(lambda W: _eigenvectors(W)[1], "That is a row. Eigenvectors are the columns."),
            Mistake(
                lambda W: _eigenvectors(W)[:, 0],
                "That is the constant vector, of eigenvalue 0. Take the next one.",
            ),
            Mistake(
                lambda W: np.linalg.eigh(W)[1][:, 1],
                "That is an eigenvector of W. Build the Laplacian first.",
            ),
        ],
        explanation="""
            Column 0 is the constant vector, which cuts nothing, so column 1 is the cheapest vector
            whose entries add up to zero. Any multiple of an eigenvector is one too, and another
            machine may return its negative. That swaps the names of the two sides and leaves the
            split as it is.
        """,
    ),
    Code(
        name="05-mend",
        answer=embed,
        starter=faulty_embed,
        cases=graphs_to_embed,
        drawn=lambda rng, n: (any_graph(rng, n + 1), 2),
        same=same_shape_of_rows,
        hints=[
            "When a graph is in two pieces, which eigenvectors tell the pieces apart?",
            "Each point is a row of U. Print the lengths of the rows that come back.",
        ],
        mistakes=[
            Mistake(faulty_embed, "Both faults are still there. Look at the last two lines."),
            Mistake(_unit_columns, "The right eigenvectors. Now give each row length 1."),
            Mistake(_without_zeros, "The rows have length 1, but eigenvectors have gone missing."),
        ],
        explanation="""
            The faulty version threw away every eigenvector of eigenvalue 0. On a graph in pieces
            those are exactly the ones that tell the pieces apart, and the next ones only describe
            variation inside a piece. Some notes do say "the k smallest non-zero eigenvalues":
            beware. It also scaled the columns, which had length 1 already, in place of the rows.
        """,
    ),
    Code(
        name="05-mutual",
        answer=mutual_graph,
        cases=points_to_link,
        drawn=lambda rng, n: (rng.normal(size=(n, 3)), n // 2),
        hints=[
            "First build a matrix whose row i marks the m points that i chooses. Use np.argsort.",
            "A point is at distance 0 from itself, and must not choose itself.",
            "Entry (j, i) of that matrix is entry (i, j) of its transpose. You need both to be 1.",
        ],
        mistakes=[
            *_linked(
                lambda C: C, "This is not symmetric: i may choose j while j does not choose i."
            ),
            *_linked(
                lambda C: np.maximum(C, C.T),
                "This links a pair if either chooses the other. Both must.",
            ),
            Mistake(
                lambda X, m: _choices(X, m, first=1) * _choices(X, m, first=1).T,
                "A point with a twin need not come first in its own row. Leave it out by number.",
            ),
            Mistake(
                lambda X, m: _choices(X, m) * _choices(X, m).T,
                "Each point has chosen itself. Leave it out, and take m others.",
            ),
        ],
        explanation="""
            The product with the transpose keeps an edge only if it was chosen from both ends. An
            outlier chooses neighbours, but none chooses it back, so it is left with no edge and
            `spectral` calls it noise. The same goes for thin bridges between groups. The price is
            a graph that falls apart more easily, so m must be larger than usual.
        """,
    ),
    Judgement(
        name="05-report",
        answer="""
            Distinct rows differ by tens of units, so with γ = 1 the weights are around exp(−100)
            or less, and the graph has fallen apart. Each zero eigenvalue is one of its fragments,
            and says nothing about kinds of car. Standardise the columns, then match the
            kernel's width to the distance between near neighbours, or use a neighbour graph. Trust
            a k only if its gap, and its clusters, survive over a range of widths.
        """,
        points=[
            "that γ = 1 is far too narrow a kernel for these units?",
            "that each zero eigenvalue is a component, so these are fragments?",
            "to standardise, and to choose the width from the data or use neighbours?",
            "to check the answer at several widths?",
        ],
        hints=[
            "What weight does γ = 1 give to two cars whose mileages differ by just 10?",
            "What does the number of zero eigenvalues count?",
        ],
    ),
]
