"""Exercises and questions on t-SNE and UMAP."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, traced
from reference_impl.views.embedding import MapView

LINE = np.array([[0.0, 0], [3, 0], [1, 0]])
PAIRS = np.array([[0, 3, 1], [3, 0, 1], [1, 1, 0]]) / 10


def closeness(Y: Array) -> Array:
    T = 1 / (1 + ((Y[:, None] - Y) ** 2).sum(axis=2))
    np.fill_diagonal(T, 0)
    return T


def faulty_closeness(Y: Array) -> Array:
    d2 = (Y[:, None] - Y).sum(axis=2) ** 2
    return 1 / (1 + d2)


def closeness_cases() -> list[dict[str, Any]]:
    return [{"Y": np.array(Y, float)} for Y in ([[0, 0], [1, -1]], LINE, [[2, 2], [2, 2], [0, 1]])]


def forces(P: Array, Y: Array) -> Array:
    T = closeness(Y)
    Q = T / T.sum()
    towards = Y - Y[:, None]  # towards[i, j] is y_j - y_i
    return 4 * (((P - Q) * T)[:, :, None] * towards).sum(axis=1)


def weighted_forces(weights: Array, Y: Array) -> Array:
    return 4 * (weights[:, :, None] * (Y - Y[:, None])).sum(axis=1)


def force_cases() -> list[dict[str, Any]]:
    maps = LINE, [[0, 0], [1, 0], [0, 2]], [[1, 1], [1, 1], [-2, 0]]
    return [{"P": PAIRS, "Y": np.array(Y, float)} for Y in maps]


def pairs_and_map(rng: Generator, n: int) -> tuple[Array, Array]:
    upper = np.triu(untidy.positive(rng, n, n), 1)
    return (upper + upper.T) / (2 * upper.sum()), untidy.numbers(rng, n, 2)


@traced
def my_tsne(X: Array, sigma: Array, Y: Array, moves: int) -> Steps:
    n = len(X)
    d2 = ((X[:, None] - X) ** 2).sum(axis=2)
    heights = np.exp(-d2 / (2 * sigma[:, None] ** 2))
    np.fill_diagonal(heights, 0)
    p = heights / heights.sum(axis=1, keepdims=True)
    P = (p + p.T) / (2 * n)
    velocity = np.zeros(Y.shape)
    yield Step("start", embedding=Y)
    for _ in range(moves):
        velocity = 0.8 * velocity + n / 4 * forces(P, Y)
        Y = Y + velocity
        yield Step("move", embedding=Y)


@traced
def without_momentum(X: Array, sigma: Array, Y: Array, moves: int) -> Steps:
    for _ in range(moves):
        Y = my_tsne(X, sigma, Y, 1).embedding
        yield Step("move", embedding=Y)


def with_widths(changed: Any) -> Method:
    return traced(lambda X, sigma, Y, m: (yield from my_tsne.steps(X, changed(sigma), Y, m)))


def tsne_cases() -> list[dict[str, Any]]:
    given = {"X": np.array([[0.0], [1], [3]]), "sigma": np.array([1.0, 2, 3]), "Y": LINE}
    return [given | {"moves": moves} for moves in (1, 2, 5)]


def points_widths_and_map(rng: Generator, n: int) -> tuple[Array, Array, Array, int]:
    return untidy.points(rng, n), 2 + untidy.positive(rng, n), untidy.numbers(rng, n, 2), 1 + n % 4


EXERCISES = [
    ByHand(
        name="18-by-hand",
        answer={"chance of B": 0.45, "perplexity": 2.83, "p of the pair": 0.075},
        mistakes=[
            Mistake({"chance of B": 0.61}, "That is B's height. Divide by the sum of all three."),
            Mistake({"chance of B": 0.26}, "A never picks itself, so leave out its own height."),
            Mistake({"perplexity": 1.04}, "That is the sum. The perplexity is e to that power."),
            Mistake({"p of the pair": 0.3}, "Divide the sum of the two chances by 2n, not by 2."),
        ],
        hints=[
            "The three heights are exp(-1/2), exp(-1/2) and exp(-4/2).",
            "For the perplexity, add up -p log p over the three chances, and then take exp.",
        ],
        explanation="""
            The heights are 0.607, 0.607 and 0.135, so B's share is 0.607 / 1.348 = **0.45**. For
            the perplexity, 0.5 log 2 + 2 × 0.25 log 4 = 1.04, and e to that power is **2.83**: a
            little under three, as the three are not quite equally likely. The pair gets
            (0.5 + 0.1) / (2 × 4) = **0.075**.
        """,
    ),
    Code(
        name="18-mend",
        answer=closeness,
        starter=faulty_closeness,
        cases=closeness_cases,
        drawn=lambda rng, n: (untidy.numbers(rng, n, 2),),
        mistakes=[
            Mistake(faulty_closeness, "Look at the diagonal, and at what is being squared."),
            Mistake(
                lambda Y: closeness(Y) + np.eye(len(Y)),
                "The pairs are right now. But a point is not its own neighbour.",
            ),
            Mistake(
                lambda Y: faulty_closeness(Y) - np.eye(len(Y)),
                "The diagonal is right now. Square each difference before you add them.",
            ),
        ],
        hints=[
            "What does it give for the points (0, 0) and (1, -1)? What should it give?",
            "np.fill_diagonal(T, 0) changes T in place.",
        ],
        explanation="""
            The faulty version added the differences and then squared, so a step right and a step
            down cancelled. It also left each point a closeness of 1 to itself. Those n ones would
            go into the total that every q is divided by, and weaken all the pushes.
        """,
    ),
    Code(
        name="18-forces",
        answer=forces,
        cases=force_cases,
        drawn=pairs_and_map,
        mistakes=[
            Mistake(
                lambda P, Y: -forces(P, Y),
                "That is the slope of J, which points uphill. A pull on i leads along y_j − y_i.",
            ),
            Mistake(lambda P, Y: forces(P, Y) / 4, "The formula begins with a factor of 4."),
            Mistake(
                lambda P, Y: weighted_forces(P - closeness(Y) / closeness(Y).sum(), Y),
                "Multiply each pair's p − q by its closeness t as well.",
            ),
            Mistake(
                lambda P, Y: weighted_forces((P - closeness(Y)) * closeness(Y), Y),
                "q is not the closeness itself, but its share of the total over all pairs.",
            ),
        ],
        hints=[
            "Make T, then Q, and then the n x n table (P - Q) * T.",
            "If W is that table, the force on point i is 4 * W[i] @ (Y - Y[i]).",
        ],
        explanation="""
            Each pair has one strength, (p − q) t, and it acts along the line between the two
            points. The pair's forces on its two ends are equal and opposite, so the forces on the
            whole map add up to zero, and its mean never moves.
        """,
    ),
    WholeAlgorithm(
        name="18-tsne",
        answer=my_tsne,
        fields=("embedding",),
        like=MapView,
        cases=tsne_cases,
        drawn=points_widths_and_map,
        same=lambda got, expected: close(got.embedding, expected.embedding),
        mistakes=[
            Mistake(without_momentum, "Carry 0.8 of each move's velocity over to the next."),
            Mistake(
                with_widths(lambda sigma: sigma / np.sqrt(2)),
                "The squared distance is divided by 2σ², and not by σ².",
            ),
            Mistake(with_widths(np.sqrt), "Square σ before you divide by it."),
        ],
        hints=[
            "Row i of the heights uses sigma[i], so divide by 2 * sigma[:, None] ** 2.",
            "Clear the diagonal before you divide each row by its sum. Then P.sum() should be 1.",
            "The velocity starts as zeros. Update it first, and then add it to the map.",
        ],
        explanation="""
            The data is used only in the first few lines, to make P. From then on the method sees
            nothing else, so whatever P does not record cannot reach the map. The version in the
            player also finds the widths, and exaggerates P at first.
        """,
    ),
    Judgement(
        name="18-caption",
        answer="""
            None of the three follows from the picture. An island's area mostly reflects how many
            cells it has, because each cell's width σ is fitted to its own surroundings, so measure
            the spread in the data. Between far islands every p is nearly 0, whatever the distance,
            so measure the distances between the groups' means in the data. A perplexity of 5 breaks
            even uniform noise into islands, so try other perplexities and seeds, see whether a
            clustering of the data itself finds the small island, and look for genes that mark it.
            What the picture does suggest is that cells drawn side by side are mostly neighbours.
        """,
        points=[
            "why an island's size is not its variety?",
            "why a gap's width is not a distance?",
            "what a low perplexity does to noise?",
            "how to check each claim in the data?",
        ],
        hints=[
            "Each claim matches one of the three experiments. Which?",
            "For each claim, what would you work out from the original columns?",
        ],
    ),
]

QUESTIONS = [
    Question(
        name="18-recall-shadow",
        text="""
            Two points are 3 apart in a PCA picture. Which of these could be their distance in the
            data?
        """,
        answer="3 or 8, but not 1",
        wrong={
            "1 or 3, but not 8": "It is the other way round. The components that were left out "
            "can only add to their distance.",
            "3, but not 1 or 8": "That holds only if they agree on every component that was left "
            "out.",
            "1, 3 or 8": "A squared distance has one term for each component, and none of the "
            "terms is negative.",
        },
        explanation="A shadow can only shorten a distance, so strangers can land on each other.",
    ),
    Question(
        name="18-recall-stress",
        text="""
            On a map, one pair is drawn 3 apart and should be 1 apart. Another is drawn 23 apart and
            should be 20. Which adds more to the stress of multidimensional scaling?
        """,
        answer="The far pair",
        wrong={
            "The near pair": "Its distance is tripled, but the stress counts differences, and "
            "not ratios.",
            "Both the same": "Each adds the square of its error, and the errors are 2 and 3.",
        },
        explanation="""
            They add 4 and 9. The stress works hardest on the long distances, although tripling a
            short one does more harm to our idea of who is whose neighbour.
        """,
    ),
    Question(
        name="18-widths",
        veils=1,
        text="""
            Two cells have the same perplexity. One lies in a tight crowd. The other lies in a
            region that is just like it, but with every distance ten times as long. How do their
            chances of picking their nearest neighbour compare?
        """,
        answer="They are the same",
        wrong={
            "The crowded cell's is higher": "That would be so with one σ for both. But each "
            "cell's σ is adjusted until it reaches the perplexity.",
            "The lonely cell's is higher": "It has just as many neighbours, in the same pattern. "
            "What σ gives it the same perplexity?",
        },
        explanation="""
            The second cell gets a σ ten times as large. The chances depend only on distance divided
            by σ, so they come out the same. Remember this: the density has been thrown away.
        """,
    ),
    Question(
        name="18-crowding",
        text="""
            In 50 columns, 51 points can all be exactly 1 apart from each other. Try it with dots on
            paper. What is the largest number that can be on a page?
        """,
        answer=3,
        wrong={
            4: "The sides of a square are 1, but its diagonals are 1.41. A fourth point would "
            "have to rise off the page.",
            6: "Six can stand 1 from a middle point, but most of them are then farther than 1 "
            "from each other.",
            7: "A middle point can have six others at distance 1, but the opposite ones are then "
            "2 apart.",
            2: "A third point fits too, at the tip of a triangle.",
        },
        explanation="""
            They make a triangle with equal sides. Each further point would need one more dimension.
        """,
    ),
    Question(
        name="18-sizes",
        veils=2,
        text="""
            Three groups have 50 points each. In the data, the third is five times as wide as the
            other two. How wide will its island be on a t-SNE map with a perplexity of 15?
        """,
        answer="About as wide as the others",
        wrong={
            "About five times as wide": "The map is made from P alone. Does P record how far "
            "away a point's neighbours are?",
            "Much narrower than the others": "That would need its points to pull harder, but "
            "every point's chances add up to 1.",
        },
        explanation="""
            Its points get widths σ about five times as large, and so the same pattern of chances.
            To t-SNE, the three groups are alike.
        """,
    ),
    Question(
        name="18-gaps",
        veils=1,
        text="""
            Each group has 50 points. The menu offers perplexities of 5, 15, 30, 60 and 100. Which
            is the lowest of these that forces every point to give a real chance to another group?
        """,
        answer=60,
        wrong={
            30: "A point has 49 others in its own group, which is enough for a perplexity of 30.",
            15: "A point can count 15 neighbours without leaving its own group.",
            100: "That does, but so does a lower one. How high can the perplexity go with 49 "
            "neighbours?",
        },
        explanation="""
            Equal chances for the 49 others in its own group give a perplexity of 49, and that is
            the most that they can give. To reach 60, its bell must widen until it touches another
            group.
        """,
    ),
    Question(
        name="18-noise",
        veils=1,
        text="""
            The map has clumps and strings, although the data has no groups. If you had only the
            map, which change would do most to show that they are false?
        """,
        answer="A higher perplexity",
        wrong={
            "A different seed": "The seed changes where the points start. It does not change P, "
            "and so the same points still pick each other.",
            "A lower perplexity": "Each point would then pick even fewer others, and the clumps "
            "would break into smaller ones.",
            "Many more moves": "The map has all but settled. The clumps are what this P asks for.",
        },
        explanation="""
            By chance, some points are each other's few nearest neighbours, and hardly pick anyone
            else. They pull together, and the other pairs push apart and widen the cracks. With more
            neighbours each, they are tied to the points around them.
        """,
    ),
    Question(
        name="18-claims",
        veils=4,
        text="""
            The opening picture seemed to make three claims. Think of the three experiments, and
            look at these six maps. Which claim has the best support so far?
        """,
        answer="The B cells are of two sorts",
        wrong={
            "The progenitors are all alike": "Their island is tiny in every map. But what did the "
            "first experiment say about an island's size?",
            "B cells are closer to T cells than to monocytes": "That rests on the widths of gaps, "
            "which the second experiment showed to mean little.",
        },
        explanation="""
            The B cells come in two parts at the high perplexities too, which the clumps of pure
            noise did not. The other two claims rest on a size and on a gap.
        """,
    ),
    Question(
        name="18-umap-weights",
        veils=1,
        text="""
            Another point lies in a much emptier region, with its neighbours at 20, 30 and 40. Its σ
            is chosen so that its three weights have the same total as those above. What weight does
            its second neighbour get?
        """,
        answer=0.37,
        wrong={
            0: "That is with σ = 1. But its weights would then add up to only 1, so σ must grow.",
            0.05: "Subtract ρ first. The nearest neighbour is at 20, so 30 counts as 10.",
            1: "That is the nearest neighbour's weight. The question asks for the second's.",
        },
        within=0.01,
        explanation="""
            With σ = 10, the three weights are exp(0), exp(−1) and exp(−2), just as before.
        """,
    ),
    Question(
        name="18-cluster-the-map",
        veils=2,
        text="""
            The map helps k-means on only one of the three. Remember which shapes k-means can find
            by itself, and that a map keeps chains of neighbours together. Which is it?
        """,
        answer="The digits, whose styles shade from one into another",
        wrong={
            "The wines, whose varieties are three roundish clouds": "k-means already suits "
            "roundish clouds, so the map has little to add, and something to lose.",
            "The cells, whose kinds differ greatly in number": "A kind with four cells gets a "
            "tiny island, and k-means still prefers to split a large one.",
        },
        explanation="""
            The map replaces distances by chains of neighbours. That helps when the true groups are
            long or curved, and it can hurt when they were round to begin with.
        """,
    ),
]
