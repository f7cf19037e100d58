"""Exercises and questions on modularity, Louvain and Leiden."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced


def graph_of(*edges: tuple[int, int, float]) -> Array:
    i, j, w = np.transpose(edges)
    W = np.zeros((int(max(*i, *j)) + 1,) * 2)
    W[i.astype(int), j.astype(int)] = w
    return W + W.T


SIX = graph_of((0, 1, 4), (0, 2, 2), (1, 3, 2), (2, 3, 3), (3, 4, 2), (4, 5, 7))
PAIRS = np.array([[8.0, 4, 0], [4, 6, 2], [0, 2, 14]])  # SIX, collapsed
CHAIN = graph_of((0, 1, 3), (1, 2, 1))


def random_graph(rng: Generator, n: int) -> Array:
    """A connected graph with few edges, and weights that do not tie."""
    edges = np.triu(rng.random((n, n)) < 2 / n, 1) | np.eye(n, k=1, dtype=bool)
    upper, order = edges * rng.uniform(0.2, 3, (n, n)).round(4), rng.permutation(n)
    return (upper + upper.T)[order][:, order]


def graph_and_labels(rng: Generator, n: int) -> tuple[Array, Array]:
    loops = np.diag(rng.integers(3, size=n))
    return random_graph(rng, n) + loops, untidy.labels(rng, n, n // 2 + 1)


def partitions() -> list[dict[str, Any]]:
    cases = [(CHAIN, labels) for labels in ([0, 0, 1], [0, 0, 0], [0, 1, 2])]
    cases += [(SIX, [0, 0, 1, 1, 2, 2]), (PAIRS, [1, 1, 0])]
    return [{"W": W, "labels": np.array(labels)} for W, labels in cases]


def my_modularity(W: Array, labels: Array) -> float:
    two_m, Q = W.sum(), 0.0
    for c in np.unique(labels):
        mine = labels == c
        Q += W[mine][:, mine].sum() / two_m - (W[mine].sum() / two_m) ** 2
    return Q


def share_inside(W: Array, labels: Array) -> float:
    return W[labels[:, None] == labels].sum() / W.sum()


def my_pulls(W: Array, labels: Array, i: int) -> Array:
    d, pulls = W.sum(axis=1), np.zeros(len(W))
    for j in range(len(W)):
        if j != i:
            pulls[labels[j]] += W[i, j] - d[i] * d[j] / W.sum()
    return pulls


def pulls_counting(weight: int, volume: int, m: float = 2) -> Any:
    """Pulls that count i's own loop, or its own degree, or that divide by the wrong total."""

    def pulls(W: Array, labels: Array, i: int) -> Array:
        d, is_i = W.sum(axis=1), np.arange(len(W)) == i
        expected = d[i] * d * (~is_i | bool(volume)) / (m * W.sum() / 2)
        return np.bincount(labels, W[i] * (~is_i | bool(weight)) - expected, len(W))

    return pulls


def my_collapse(W: Array, labels: Array) -> Array:
    k = labels.max() + 1
    small = np.zeros((k, k))
    for a in range(k):
        for b in range(k):
            small[a, b] = W[labels == a][:, labels == b].sum()
    return small


def faulty_collapse(W: Array, labels: Array) -> Array:
    k = labels.max() + 1
    small = np.zeros((k, k))
    for a in range(k):
        for b in range(a):
            small[a, b] = small[b, a] = W[labels == a][:, labels == b].sum()
    return small


@traced
def my_louvain(W: Array) -> Steps:
    groups = np.arange(len(W))
    yield Step("graph", affinities=W, groups=groups, labels=groups)
    while True:
        labels, moved = np.arange(len(W)), True
        while moved:
            moved = False
            for i in range(len(W)):
                pulls = my_pulls(W, labels, i)
                if pulls.max() > pulls[labels[i]] + 1e-9:
                    labels[i], moved = pulls.argmax(), True
            yield Step("sweep", labels=labels[groups], modularity=my_modularity(W, labels))
        labels = np.unique(labels, return_inverse=True)[1]
        if labels.max() + 1 == len(W):
            return True
        W, groups = my_collapse(W, labels), labels[groups]
        yield Step("collapse", groups=groups, labels=groups)


def stopping_at(phase: str) -> Method:
    def steps(W: Array) -> Steps:
        for step in my_louvain.steps(W):
            yield step
            if step.phase == phase:
                return

    return traced(steps)


def same_end(got: Trace, expected: Trace) -> bool:
    a, b = np.asarray(got.labels), expected.labels
    together = a.shape == b.shape and np.array_equal(a[:, None] == a, b[:, None] == b)
    return together and a.min() >= 0 and close(got.modularity, expected.modularity)


def louvain_cases() -> list[dict[str, Any]]:
    rng = np.random.default_rng(19)
    chain = graph_of(*((i, i + 1, w) for i, w in enumerate(rng.uniform(1, 1.5, 39).round(4))))
    return [{"W": W} for W in (graph_of((0, 1, 2)), SIX, chain, random_graph(rng, 12) / 1000)]


EXERCISES = [
    ByHand(
        name="19-by-hand",
        answer={"share inside": 0.9, "share expected": 0.52, "Q": 0.38},
        mistakes=[
            Mistake(
                {"share inside": 0.45}, "If you count each edge once, divide by m, and not 2m."
            ),
            Mistake({"share inside": 0.7}, "The edges A–C and B–D are now inside a community too."),
            Mistake({"share expected": 0.56}, "Chance goes by the volumes, and not by the sizes."),
            Mistake({"share expected": 1}, "Square each community's share before you add them."),
        ],
        hints=[
            "Only one edge runs between the two communities. How much of m = 20 is left inside?",
            "The volumes are 6 + 6 + 5 + 7 and 9 + 7. Divide each by 2m = 40, and square it.",
        ],
        explanation="""
            Only D–E, of weight 2, is cut, so 18 / 20 = **0.9** lies inside. The volumes are 24 and
            16, so chance would put 0.6² + 0.4² = **0.52** inside. That leaves Q = **0.38**, which
            is a little better than the 0.36 of the three pairs.
        """,
    ),
    Code(
        name="19-modularity",
        answer=my_modularity,
        cases=partitions,
        drawn=graph_and_labels,
        mistakes=[
            Mistake(share_inside, "That is the share inside. Take away what chance would give."),
            Mistake(
                lambda W, labels: (
                    share_inside(W, labels) - ((np.bincount(labels) / len(W)) ** 2).sum()
                ),
                "The expected share comes from each community's volume, and not from its size.",
            ),
            Mistake(
                lambda W, labels: my_modularity(W, labels) + share_inside(W, labels),
                "A block of W holds each edge twice, so divide it by 2m, which is W.sum().",
            ),
        ],
        hints=[
            "With mine = labels == c, the block W[mine][:, mine] holds each inside edge twice.",
            "W[mine].sum() is the community's volume, and W.sum() is 2m.",
        ],
        explanation="""
            The block of W that belongs to a community adds up to twice the weight inside it, and
            all of W adds up to 2m. So the twos cancel, and their ratio is the share inside. The
            community's whole rows add up to its volume, since each row adds up to a degree.
        """,
    ),
    Code(
        name="19-pulls",
        answer=my_pulls,
        cases=lambda: [case | {"i": 1} for case in partitions()],
        drawn=lambda rng, n: (*graph_and_labels(rng, n), int(rng.integers(n))),
        mistakes=[
            Mistake(pulls_counting(1, 1), "Take i out first: it does not pull on itself."),
            Mistake(pulls_counting(0, 1), "Leave i's own degree out of its community's volume."),
            Mistake(pulls_counting(1, 0), "W[i, i] goes wherever i goes, so leave it out."),
            Mistake(pulls_counting(0, 0, m=1), "Divide by 2m, which is the sum of all of W."),
        ],
        hints=[
            "Start from n zeros. Every vertex j other than i adds something to entry labels[j].",
            "Vertex j adds W[i, j] to the weight into its community, and d[j] to its volume.",
        ],
        explanation="""
            A community's weight from i and its volume are both sums over its members. So its pull
            is a sum too, to which each member j adds its real weight less the expected one.
            Skipping j = i takes i out of its own community. The player's version looks only at
            i's neighbours and keeps the volumes up to date, which is what makes it quick.
        """,
    ),
    Code(
        name="19-mend",
        answer=my_collapse,
        starter=faulty_collapse,
        cases=partitions,
        drawn=graph_and_labels,
        mistakes=[
            Mistake(faulty_collapse, "Add up a row. Is that the volume of its community?"),
            Mistake(
                lambda W, labels: (my_collapse(W, labels) + faulty_collapse(W, labels)) / 2,
                "A loop must count each inside edge twice, or the degree will not be the volume.",
            ),
        ],
        hints=[
            "Collapse the three pairs, and add up the result. Is 2m still 40?",
            "Which entries of the new table does the inner loop never reach?",
        ],
        explanation="""
            The faulty version drops the loops. Without them the three pairs have degrees 4, 6 and
            2 in place of 12, 12 and 16. The next level then sees only the edges between them, and
            joins them all into one community. The loops are the method's only record of how well
            each community already holds together.
        """,
    ),
    WholeAlgorithm(
        name="19-louvain",
        answer=my_louvain,
        fields=("labels", "modularity"),
        cases=louvain_cases,
        drawn=lambda rng, n: (random_graph(rng, n + 6),),
        same=same_end,
        mistakes=[
            Mistake(stopping_at("sweep"), "One sweep is not enough. Sweep until nothing moves."),
            Mistake(
                stopping_at("collapse"),
                "Your run ends after one level. Move the vertices of the collapsed graph too.",
            ),
        ],
        hints=[
            "You need three loops: over levels, over sweeps, and over the vertices.",
            "Each level starts with labels = np.arange(len(W)), for the W of that level.",
            "Renumber. Then W becomes my_collapse(W, labels), and groups becomes labels[groups].",
        ],
        explanation="""
            `labels` belongs to the vertices of the current level, and `groups` leads from the
            original vertices to those. So `labels[groups]` carries any result back to the original
            graph. Both loops must end: every move raises Q, and every collapse leaves fewer
            vertices. The margin of 1e-9 keeps rounding errors from passing for gains.
        """,
    ),
    ByHand(
        name="19-limit",
        answer={"volume of a group": 14, "pull at r = 1": 0.5, "r at which the pull is 0": 2},
        mistakes=[
            Mistake({"volume of a group": 8}, "An inside edge counts twice, once at each end."),
            Mistake({"volume of a group": 12}, "The two edges of the ring add to the volume too."),
            Mistake({"pull at r = 1": 0}, "Divide by 2m, which is all 28 volumes added up."),
        ],
        hints=[
            "A group has 6 edges inside, and one edge to each of its two neighbours.",
            "2m is 28 times a group's volume. The pull is 1 − r × volume × volume / 2m.",
        ],
        explanation="""
            The volume is 2 × 6 + 2 = **14**, so 2m = 28 × 14 = 392. Chance expects 14 × 14 / 392 =
            0.5 of an edge between two groups, and the pull is 1 − 0.5 = **0.5**. It is positive, so
            modularity would merge them. In general the pull is 1 − 0.5r, which is 0 at r = **2**.
        """,
    ),
    Judgement(
        name="19-report",
        answer="""
            A high Q is no evidence of kinds, since the neighbour graph of structureless points can
            score as much. Nor can Q choose the resolution: each r is a different score, and the
            best Q always falls as r rises, so the smallest r was sure to win. A rare kind may well
            be there, merged with a neighbour. In a graph this large, very little weight is expected
            between two small groups, so a few edges join them. They should raise r, or cluster
            each community again by itself, and trust the groups that have markers of their own
            and that come back with other seeds and neighbour counts.
        """,
        points=[
            "what Q can be on data with no groups?",
            "why Q cannot choose the resolution?",
            "why a rare kind may be hidden, and how to look for it?",
        ],
        hints=[
            "What happens to the Q of any fixed partition when r rises?",
            "How much weight is expected between two small groups when 2m is in the millions?",
        ],
    ),
]

QUESTIONS = [
    Question(
        name="19-recall-volume",
        text="""
            Three vertices form a triangle, and one more edge leads from it to the rest of the
            graph. Every edge has weight 1. What is the triangle's volume?
        """,
        answer=7,
        wrong={
            3: "That is its size. The volume is the sum of its vertices' degrees.",
            4: "That counts each edge once. An inside edge adds to the degrees of both its ends.",
            6: "The edge that leads out adds to one vertex's degree as well.",
        },
        explanation="The degrees are 2, 2 and 3. Volumes will be our measure of size throughout.",
    ),
    Question(
        name="19-recall-cut",
        text="""
            Suppose that we may split a connected graph into any number of clusters, from one
            upwards. Which choice has the lowest normalised cut?
        """,
        answer="One cluster that holds everything",
        wrong={
            "A cluster for each single vertex": "Then every edge is cut, and each cluster adds 1 "
            "to the price. That is the highest that it can be.",
            "The graph's natural groups": "Some edges run between those groups, so their price is "
            "above 0. Another choice cuts nothing.",
        },
        explanation="""
            With one cluster no edge is cut, so the price is 0. That is why spectral clustering has
            to be told k, and why we now need another score.
        """,
    ),
    Question(
        name="19-everything",
        veils=1,
        text="We put all six vertices into one community. What is its modularity Q?",
        answer=0,
        wrong={
            1: "All the weight is inside, but how much would be inside after the shuffle?",
            0.5: "There is one term. Its volume is the whole of 2m, so the expected share is 1².",
            -1: "The expected share is 1, but so is the real share inside.",
        },
        explanation="""
            The share inside is 1, and the expected share is (40 / 40)² = 1. So on any graph, one
            big community scores 0. The answer that ruined the cut earns nothing here.
        """,
    ),
    Question(
        name="19-pull",
        text="""
            In another graph, 2m = 100. A vertex of degree 10 is alone. It has weight 6 into a
            community of volume 50, and weight 4 into one of volume 10. What does it do?
        """,
        answer="It joins the one of volume 10",
        wrong={
            "It joins the one of volume 50": "More of its weight goes there, but that community "
            "has half of all the edge ends, so 5 of the 6 was to be expected.",
            "It stays alone for now": "Standing alone has a pull of 0. Both communities get more "
            "weight from this vertex than chance would give them.",
        },
        explanation="""
            The pulls are 6 − 10 × 50 / 100 = 1 and 4 − 10 × 10 / 100 = 3. A large community must
            offer more weight than a small one to win the same vertex.
        """,
    ),
    Question(
        name="19-puzzle",
        veils=1,
        text="Which community matches none of the kinds of cell? Give its number.",
        answer=5,
        wrong={
            0: "It has CST3 with FCGR3A, so these are monocytes.",
            2: "It has CST3 with FCER1A, so these are dendritic cells.",
            4: "It has GNLY, so these are killer cells.",
            6: "It has CD79A with IGJ, so these are plasma cells.",
        },
        explanation="Community 5 has CST3, but neither FCGR3A nor FCER1A to say which kind it is.",
    ),
    Question(
        name="19-broken",
        veils=1,
        text="""
            The run has ended with A, B, D and E in one community. Which of these would raise Q by
            leaving it, to form a new community?
        """,
        answer="A and B together",
        wrong={
            "A by itself": "A's only edge goes to B. Leaving would give up a positive pull.",
            "B and D together": "No edge joins them, and each would part from its own partner.",
            "None, as the run has ended": "The run ends when no one vertex gains by moving. Is "
            "there any weight between the two sides, and is any expected?",
        },
        explanation="""
            No edge joins A and B to D and E, yet chance expects some weight there. So their pull on
            each other is negative, and Q would be higher with the two pairs apart.
        """,
    ),
    Question(
        name="19-ring",
        veils=2,
        text="""
            In a short ring, the pull between two neighbouring triangles is negative. How many
            triangles must the ring have for that pull to be exactly 0?
        """,
        answer=8,
        wrong={
            64: "That is the 2m that you need. Each triangle adds its volume, 8, to 2m.",
            16: "The volumes add up to 2m, and not to m, so each triangle adds 8 to it.",
            4: "The volumes already count both ends of each edge: with t triangles, 2m = 8t.",
        },
        explanation="""
            With t triangles, 2m = 8t, and the pull is 1 − 8 × 8 / 8t. That is 0 at t = 8. In any
            longer ring it is positive, and two neighbouring triangles gain by merging.
        """,
    ),
    Question(
        name="19-noise",
        veils=2,
        text="""
            We scatter 700 points evenly in 2 columns, and another 700 evenly in 50 columns. For
            each set we build the neighbour graph, and run Leiden. Which gets the higher Q?
        """,
        answer="The set in 2 columns",
        wrong={
            "The set in 50 columns": "With so many directions, a point's neighbours are seldom "
            "each other's neighbours. Any patch then has many edges that lead out of it.",
            "Neither: both get about 0": "Q is 0 for what shuffled edges would give. These edges "
            "are not shuffled: each joins two points that are close together.",
            "Neither: both get about 0.8": "Q counts the edges that stay inside a patch. In a "
            "square, few points are near a patch's border. In 50 columns, nearly all are.",
        },
        explanation="""
            Cut the square into a dozen tiles, and only the few edges that cross a border are cut.
            In 50 columns there is no such cheap way to cut, and Q stays much lower.
        """,
    ),
]
