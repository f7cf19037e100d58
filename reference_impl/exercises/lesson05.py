"""Exercises and questions on cuts and spectral clustering."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.cuts import spectral
from reference_impl.algorithms.kmeans import kmeans
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close, same_partition, up_to_sign
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced


def chain(*weights: float) -> Array:
    """Vertices in a row, with these weights between neighbours."""
    return np.diag(weights, 1) + np.diag(weights, -1)


def tangle(n: int) -> Array:
    upper = np.triu(np.random.default_rng(n).integers(1, 9, (n, n)), 1)
    return (upper + upper.T).astype(float)


def my_normalized_cut(W: Array, labels: Array) -> float:
    total = 0.0
    for c in np.unique(labels):
        inside = labels == c
        cut = W[inside][:, ~inside].sum()
        volume = W[inside].sum()
        total += cut / volume
    return total


def _priced(below: Callable) -> Callable:
    """The sum over the clusters of the cut, over something else than the volume."""
    return lambda W, labels: sum(
        W[labels == c][:, labels != c].sum() / below(W, labels == c) for c in np.unique(labels)
    )


def splits_to_price() -> Iterator[dict[str, Any]]:
    yield {"W": chain(3.0, 1.0, 2.0), "labels": np.array([0, 0, 1, 1])}
    yield {"W": chain(3.0, 1.0, 2.0, 5.0), "labels": np.array([0, 0, 1, 2, 2])}
    yield {"W": tangle(7), "labels": np.array([2, 0, 1, 1, 0, 2, 2])}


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


@traced
def my_spectral(W: Array, k: int) -> Steps:
    yield Step("graph", affinities=W)
    d = W.sum(axis=1)
    L = (np.diag(d) - W) / np.sqrt(np.outer(d, d))
    eigenvalues, vectors = np.linalg.eigh(L)
    yield Step("spectrum", eigenvalues=eigenvalues)
    U = vectors[:, :k]
    yield Step("embed", embedding=U)
    rows = U / np.linalg.norm(U, axis=1, keepdims=True)
    yield Step("normalize", embedding=rows)
    yield Step("group", labels=kmeans(rows, k, seed=0).labels)


def slipping(plain: bool = False, skipped: int = 0, scaled: bool = True) -> Method:
    @traced
    def slip(W: Array, k: int) -> Steps:
        d = W.sum(axis=1)
        values, vectors = np.linalg.eigh((np.diag(d) - W) / (1 if plain else np.outer(d, d) ** 0.5))
        U = vectors[:, skipped : skipped + k]
        U = U / np.linalg.norm(U, axis=1, keepdims=True) if scaled else U
        yield Step("group", eigenvalues=values, embedding=U, labels=kmeans(U, k, seed=0).labels)

    return slip


def planted(rng: Generator, n: int) -> tuple[Array, int]:
    """A graph whose k groups are so plain that k-means finds them from any seed."""
    k = 2 + n % 2
    groups = rng.permutation(np.arange(n + 3) % k)
    strengths = np.where(groups[:, None] == groups, 2, 0.05)
    upper = np.triu(strengths * rng.uniform(1, 2, strengths.shape), 1).round(2)
    return upper + upper.T, k


def graphs_to_cluster() -> Iterator[dict[str, Any]]:
    yield {"W": chain(3.0, 1.0, 2.0), "k": 2}
    yield {"W": chain(4.0, 1.0, 6.0, 0.5, 3.0), "k": 3}
    yield {"W": chain(4.0, 5.0, 1.0, 6.0), "k": 2}


def same_end(got: Trace, expected: Trace) -> bool:
    k = expected.arguments["k"]
    return (
        close(got.eigenvalues[:k], expected.eigenvalues[:k])
        and same_shape_of_rows(got.embedding, expected.embedding)
        and same_partition(got.labels, expected.labels)
    )


EXERCISES = [
    ByHand(
        name="05-prices",
        answer={"cut": 6, "ratio cut": 4.5, "normalised cut": 6 / 10 + 6 / 26},
        hints=[
            "Two edges join A and B to the rest. The edge from A to B is not cut.",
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
            The cut edges are A–C and B–C, so the cut is 3 + 3 = 6. The sides have 2 and 4 vertices,
            which gives a ratio cut of 6/2 + 6/4 = 4.5. Their volumes are 5 + 5 = 10 and
            8 + 8 + 5 + 5 = 26, so the normalised cut is 6/10 + 6/26 = 0.83. Cutting the bridge is
            cheaper by all three measures: 2, 1.33 and 0.22.
        """,
    ),
    Code(
        name="05-normalised",
        answer=my_normalized_cut,
        cases=splits_to_price,
        drawn=lambda rng, n: (any_graph(rng, n), untidy.labels(rng, n, 1 + n // 3)),
        hints=[
            "Loop over the clusters. inside = labels == c marks the vertices of one of them.",
            "W[inside] has their rows, so its sum is their volume.",
            "Of those rows, the columns ~inside hold the edges that leave the cluster.",
        ],
        mistakes=[
            Mistake(
                _priced(lambda W, inside: inside.sum()),
                "That is the ratio cut. Divide by the cluster's volume, and not by its size.",
            ),
            Mistake(
                _priced(lambda W, inside: W[inside][:, inside].sum()),
                "A volume adds up whole degrees, so the edges that leave the cluster count too.",
            ),
            Mistake(
                _priced(lambda W, inside: W.sum()),
                "Divide each cluster's cut by its own volume, and not by the whole graph's.",
            ),
        ],
        explanation="""
            Row i of W lists the edges at vertex i. So a cluster's rows add up to its volume, and
            the part of them that lies in other clusters' columns is its cut. Each term is that part
            over the whole, a share between 0 and 1. With k clusters, the total is at most k.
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
            Mistake(
                {"eigenvalue of f": 4}, "That is T. The eigenvalue is T divided by the spread."
            ),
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
    WholeAlgorithm(
        name="05-spectral",
        answer=my_spectral,
        fields=("eigenvalues", "embedding", "labels"),
        like=spectral,
        cases=graphs_to_cluster,
        drawn=planted,
        same=same_end,
        mistakes=[
            Mistake(
                slipping(plain=True), "That is the plain Laplacian. Divide entry ij by √(dᵢdⱼ)."
            ),
            Mistake(
                slipping(skipped=1), "Keep the first eigenvector too: take columns 0 to k − 1."
            ),
            Mistake(
                slipping(scaled=False), "Scale each row to length 1, and yield that embedding."
            ),
        ],
        hints=[
            "np.outer(d, d) is the table whose entry ij is d[i] * d[j].",
            "Your embed function has the middle of the method. Here you need the eigenvalues too.",
            "kmeans(rows, k, seed=0).labels groups the rows. Row i's label is vertex i's label.",
        ],
        explanation="""
            There is no loop, because the searching is done inside `eigh` and `kmeans`. Your
            eigenvectors may have other signs than ours. That mirrors the embedding, which changes
            no distance between rows, and so no cluster. Our `spectral` adds a kernel for points,
            and takes care over graphs that are very large or have vertices with no edge.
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

QUESTIONS = [
    Question(
        name="05-recall-components",
        text="""
            Any two teams can be joined by a chain of games: one played a team that played a team
            that played the other. How many clusters would lesson 03's search for components find?
        """,
        answer=1,
        wrong={
            11: "That is what we hope for. But the search follows every edge, even a lone one.",
            115: "A team is a component by itself only if it has no edge at all.",
        },
        explanation="""
            A component is all that can be reached by following edges, and here that is every team.
            To get more than one cluster, we shall have to remove some edges.
        """,
    ),
    Question(
        name="05-recall-kmeans",
        text="Points lie on two rings, one inside the other. What does k-means do with k = 2?",
        answer="It cuts both rings in half",
        wrong={
            "It finds the rings, given enough restarts": "Restarts cure a poor search. But two "
            "cells always meet in a straight line, and no line parts the rings.",
            "It leaves one cluster empty": "The rings do share a mean, but two centres that stand "
            "apart give a lower J than one.",
        },
        explanation="""
            Each point joins its nearest centre, so the border is straight. In the second sitting we
            shall give such points new coordinates, in which k-means does find the rings.
        """,
    ),
    Question(
        name="05-cheapest",
        text="""
            No conference played fewer games against outsiders than the Atlantic Coast, whose nine
            teams played 25. The least busy team played 7 games in all, and the busiest 12. From
            these numbers alone, what is the most that the minimum cut can cost?
        """,
        answer=7,
        wrong={
            25: "That is the cheapest conference. But a side of a split need not be a conference, "
            "and may be of any size.",
            12: "Cutting off the busiest team costs 12. Another team is cheaper.",
            2.8: "That is the Atlantic Coast's figure for each team. The cut counts all the games.",
        },
        explanation="""
            Cutting off the team with the fewest games costs only 7, so no conference can be the
            minimum cut. Nothing in the price rewards a large side.
        """,
        veils=2,
        within=0.05,
    ),
    Question(
        name="05-lone-team",
        text="""
            A cluster holds one team, which played 12 games. What is that cluster's own term in the
            normalised cut?
        """,
        answer=1,
        wrong={
            12: "That is its cut, and its term in the ratio cut. Divide by its volume.",
            0.083: "All 12 of its games leave the cluster, and not just one of them.",
        },
        explanation="""
            Its cut is 12, and its volume is 12. Every game of a lone team leaves its cluster, so
            the term is 1, which is the worst that a term can be, however few games it played.
        """,
    ),
    Question(
        name="05-cheat",
        text="""
            Keep 0 on A, B and C, but put 0.1 on D, E and F. What is T now?
        """,
        answer=0.02,
        wrong={
            0.2: "That is the bridge's weight times the difference. Square the difference first.",
            2: "The split is the same, but the difference along the bridge is no longer 1.",
            0.01: "That is the squared difference. Multiply it by the bridge's weight.",
        },
        explanation="""
            Only the bridge costs anything: 2 × 0.1² = 0.02. The pattern is no better than before,
            yet it is a hundred times cheaper. With all six numbers equal, T would be 0.
        """,
        within=0.001,
        veils=1,
    ),
    Question(
        name="05-pull",
        text="""
            Go back to the starting numbers, with −3 on A, B and C, and 3 on D, E and F. What is the
            pull on C there?
        """,
        answer=-12,
        wrong={
            12: "Take C's value minus its neighbour's. C is left of D, so that is negative.",
            -6: "That is the difference along the bridge. Multiply it by the bridge's weight.",
            72: "That is what the bridge costs. A pull does not square the difference.",
        },
        explanation="""
            A and B are level with C, so only the bridge pulls: 2 × (−3 − 3) = −12. A negative pull
            draws C to the right, towards D, and that is the way in which you had to drag it.
        """,
    ),
    Question(
        name="05-second-pattern",
        text="""
            Now put 1 on A, −1 on B, and 0 on the other four. A is joined to B with weight 2, and to
            C with weight 3. What is the pull on A?
        """,
        answer=7,
        wrong={
            5: "That is A's degree. The gap from A to B is 2, and not 1.",
            3: "That is the spring to C alone. B lies at −1, so it pulls as well.",
            11: "That is what A's edges cost. A pull does not square the differences.",
        },
        explanation="""
            2 × (1 − (−1)) + 3 × (1 − 0) = 7. Both of its springs draw A to the left.
        """,
        veils=1,
    ),
    Question(
        name="05-constant",
        text="""
            Multiply L by the vector that has 5 on all six vertices. What is C's entry of the
            result?
        """,
        answer=0,
        wrong={
            40: "That is the diagonal's part alone. The rest of C's row is −3, −3 and −2.",
            5: "Only special vectors come back unchanged. Take the dot product with C's row.",
            80: "The entries off the diagonal are negative, so they take away.",
        },
        explanation="""
            5 × (−3 − 3 + 8 − 2) = 0. No spring is stretched when all the values are equal, so every
            pull is 0.
        """,
    ),
    Question(
        name="05-no-bridge",
        text="""
            Remove the bridge from C to D, leaving two separate triangles. How many of the six
            eigenvalues are now 0?
        """,
        answer=2,
        wrong={
            1: "The constant vector still costs nothing. What does (−1, −1, −1, 1, 1, 1) cost now?",
            0: "A constant vector disagrees along no edge, so one eigenvalue is always 0.",
            6: "A vector that varies within a triangle still disagrees along its edges.",
        },
        explanation="""
            A vector costs nothing if it is constant on each triangle. That leaves two free choices,
            one value for each triangle, and so there are two eigenvectors with eigenvalue 0.
        """,
    ),
    Question(
        name="05-normalised-entry",
        text="""
            In our small graph, C and D each have degree 8, and the bridge between them has weight
            2. What is their entry in the normalised Laplacian?
        """,
        answer=-0.25,
        wrong={
            0.25: "The size is right. But off its diagonal, L holds minus the weights.",
            -0.031: "That divides by the product of the degrees. Take its square root first.",
            -0.5: "That divides by the root of the degrees' sum. Multiply the degrees instead.",
        },
        explanation="""
            −2 / √(8 × 8) = −0.25. The bridge is a quarter of the weight at each of its ends, and
            such shares are all that this matrix keeps.
        """,
    ),
    Question(
        name="05-opposite",
        text="""
            P is at the top of the outer ring, and Q at its bottom. R is at the top of the inner
            ring. Which two will have the nearest rows in the embedding?
        """,
        answer="P and Q",
        wrong={
            "P and R": "They are the nearest on the page. But the eigenvectors see only the "
            "weights, and the edges across the gap are faint.",
            "Q and R": "Neither a heavy edge nor a chain of heavy edges joins these two.",
            "All three are about equally far apart": "None of the three pairs has a heavy edge of "
            "its own. But one pair is joined by a chain of them.",
        },
        explanation="""
            A cheap vector changes little from each point to the next, so it is nearly constant all
            the way round a ring. It makes its one jump across the gap, where the edges are faint.
        """,
        veils=2,
    ),
]
