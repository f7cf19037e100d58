"""Exercises and questions on maps, autoencoders and deep embedded clustering."""

from typing import Any

import numpy as np

from reference_impl.algorithms.geometry import nearest_center
from reference_impl.algorithms.neural.maps import grid_places, som
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced


def update(X: Array, labels: Array, h: Array) -> Array:
    w = h[:, labels]  # k x n: how much each point counts for each unit
    return w @ X / w.sum(axis=1, keepdims=True)


def update_cases() -> list[dict[str, Any]]:
    pair, chain = [[1, 0.5], [0.5, 1]], [[1, 0.5, 0.1], [0.5, 1, 0.5], [0.1, 0.5, 1]]
    cases: list[tuple] = [
        ([[0], [6]], [0, 1], pair),
        ([[0], [2], [7]], [0, 0, 1], pair),
        ([[0, 4], [8, 0]], [0, 1], chain),
        ([[1, 1], [2, 5], [7, 3], [9, 0], [4, 4]], [2, 0, 1, 2, 2], chain),
    ]
    return [{"X": np.array(X, float), "labels": np.array(c), "h": np.array(h)} for X, c, h in cases]


def mean_of_means(X: Array, labels: Array, h: Array) -> Array:
    w = h[:, labels] / np.bincount(labels)[labels]
    return w @ X / w.sum(axis=1, keepdims=True)


@traced
def my_som(X: Array, shape: tuple[int, int], centers: Array, sigmas: Array) -> Steps:
    labels = nearest_center(X, centers)
    yield Step("start", centers=centers, labels=labels)
    grid = grid_places(shape)
    apart = ((grid[:, None] - grid) ** 2).sum(axis=2)  # k x k: squared distances on the grid
    for sigma in sigmas:
        h = np.exp(-apart / (2 * sigma**2))
        centers = update(X, labels, h)
        labels = nearest_center(X, centers)
        yield Step("epoch", sigma=sigma, centers=centers, labels=labels)


def som_cases() -> list[dict[str, Any]]:
    six = [[0, 1], [2, 1], [4, 7], [6, 7], [8, 1], [10, 1]]
    cases: list[tuple] = [
        ([[0], [2], [8]], (1, 2), [[1], [7]], [1.5]),
        (six, (1, 3), [[0, 1], [4, 7], [6, 7]], [0.85]),  # the last assignment changes a winner
        (six, (1, 3), [[0, 1], [4, 7], [6, 7]], [0.85, 0.5]),
        ([[0, 0], [1, 5], [7, 1], [9, 8], [3, 2]], (2, 2), [[0, 1], [1, 4], [6, 0], [8, 8]], [0.7]),
    ]
    return [
        {
            "X": np.array(X, float),
            "shape": shape,
            "centers": np.array(mu, float),
            "sigmas": np.array(s),
        }
        for X, shape, mu, s in cases
    ]


def points_and_map(rng: np.random.Generator, n: int) -> tuple:
    X = rng.normal(size=(12 + n, 3)).round(2)
    return X, (2, 3) if n % 3 else (3, 2), X[:6], np.array([1.1, 0.8, 0.6, 0.5][: 1 + n % 4])


def same_end(got: Trace, expected: Trace) -> bool:
    return close((got.labels, got.centers), (expected.labels, expected.centers))


def faulty_map(fault: str) -> Method:
    """`my_som`, with one of the usual slips."""

    def steps(X: Array, shape: tuple[int, int], centers: Array, sigmas: Array) -> Steps:
        labels = nearest_center(X, centers)
        for sigma in sigmas:
            places = centers if fault == "centres for places" else grid_places(shape)
            apart = np.linalg.norm(places[:, None] - places, axis=2)
            h = bell(np.sqrt(apart) if fault == "no square" else apart, sigma)
            centers = update(X, labels, h)
            labels = labels if fault == "old winners" else nearest_center(X, centers)
            yield Step("epoch", sigma=sigma, centers=centers, labels=labels)

    return traced(steps)


def ring_weights(k: int, sigma: float) -> Array:
    along = np.abs(np.arange(k)[:, None] - np.arange(k))
    steps = np.minimum(along, k - along)  # the shorter way round
    return np.exp(-(steps**2) / (2 * sigma**2))


def ring_cases() -> list[dict[str, Any]]:
    return [{"k": k, "sigma": s} for k, s in [(3, 1.0), (4, 1.0), (1, 1.0), (5, 2.0), (8, 0.7)]]


def steps_along(k: int) -> Array:
    return np.abs(np.arange(k)[:, None] - np.arange(k))


def bell(steps: Array, sigma: float) -> Array:
    return np.exp(-(steps**2) / (2 * sigma**2))


def network(X: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> Array:
    neurons = np.maximum(X @ W1 + b1, 0)
    return neurons @ W2 + b2


def network_cases() -> list[dict[str, Any]]:
    cases: list[tuple] = [
        ([[1, 2]], [[3], [-1]], [0.5], [[2]], [1]),
        ([[1, 4]], [[3], [-1]], [0.5], [[2]], [1]),
        ([[-1], [2], [4]], [[1, 1, 1]], [0, -1, -2.5], [[1], [-3], [2]], [0]),
    ]
    names = ["X", "W1", "b1", "W2", "b2"]
    return [{n: np.array(v, float) for n, v in zip(names, case, strict=True)} for case in cases]


def train(weights: Array, gradient: Any, rate: float, steps: int) -> Array:
    for _ in range(steps):
        weights = weights - rate * gradient(weights)
    return weights


def twice_the_weights(weights: Array) -> Array:
    return 2 * weights


def one_neurons_slopes(weights: Array) -> Array:
    """The gradient of the lesson's smallest network, at x = 2."""
    a, b = weights
    z = max(2 * a, 0)
    return 2 * (b * z - 2) * np.array([2 * b * (z > 0), z])


def train_cases() -> list[dict[str, Any]]:
    cases: list[tuple] = [
        ([4], twice_the_weights, 0.1, 1),
        ([4], twice_the_weights, 0.1, 2),
        ([2, 0.25], one_neurons_slopes, 0.02, 3),
        ([1, -3], twice_the_weights, 0.25, 0),
    ]
    return [
        {"weights": np.array(w, float), "gradient": gradient, "rate": rate, "steps": steps}
        for w, gradient, rate, steps in cases
    ]


def slopes(X: Array, y: Array, W: Array, v: Array) -> Array:
    hidden = np.maximum(X @ W, 0)
    at_output = 2 * (hidden @ v - y)
    at_hidden = np.outer(at_output, v) * (hidden > 0)
    return X.T @ at_hidden


def faulty_slopes(X: Array, y: Array, W: Array, v: Array) -> Array:
    hidden = np.maximum(X @ W, 0)
    at_output = 2 * (hidden @ v - y)
    at_hidden = np.outer(at_output, v)
    return X.T @ at_hidden


def slopes_cases() -> list[dict[str, Any]]:
    cases: list[tuple] = [
        ([[2]], [1], [[1.5]], [1]),
        ([[2]], [1], [[-1]], [1]),
        ([[1], [-2]], [1, 3], [[2, -1]], [1, -0.5]),
        ([[1, 2], [-1, 1], [3, -1]], [0, 1, 2], [[1, -1, 0.5], [2, 1.5, -1]], [1, -2, 0.5]),
    ]
    return [{n: np.array(v, float) for n, v in zip("XyWv", case, strict=True)} for case in cases]


def gated_by(gate: Any) -> Any:
    """`slopes`, with some other function of the neurons' sums in place of ReLU's slope."""

    def wrong(X: Array, y: Array, W: Array, v: Array) -> Array:
        return X.T @ (np.outer(2 * (np.maximum(X @ W, 0) @ v - y), v) * gate(X @ W))

    return wrong


EXERCISES = [
    ByHand(
        name="09-by-hand",
        answer={"centre 0": 2.4, "centre 1": 4.5},
        mistakes=[
            Mistake({"centre 0": 1}, "That is k-means. The point at 8 pulls on unit 0 as well."),
            Mistake({"centre 0": 2}, "Divide by the sum of the weights, not by the 3 points."),
            Mistake({"centre 0": 10 / 3}, "Weigh points, not means: unit 0 has two points."),
        ],
        hints=[
            "Assign first: which of the points at 0, 2 and 8 are nearer to 1 than to 7?",
            "For unit 0 the three points have weights 1, 1 and 1/2. What are they for unit 1?",
        ],
        explanation="""
            The points at 0 and 2 join unit 0, and the one at 8 joins unit 1. Centre 0 goes to
            (0 + 2 + 8/2) / 2.5 = **2.4**, and centre 1 to (0/2 + 2/2 + 8) / 2 = **4.5**. k-means
            would have put them at 1 and 8. Centre 1 is dragged farther, because its one point is
            up against its neighbour's two.
        """,
    ),
    Code(
        name="09-update",
        answer=update,
        cases=update_cases,
        drawn=lambda rng, n: (
            untidy.points(rng, n),
            rng.integers(4, size=n),
            0.5 ** steps_along(4),
        ),
        mistakes=[
            Mistake(
                lambda X, labels, h: h[:, labels] @ X,
                "Those are the weighted sums. Divide each by its unit's total weight.",
            ),
            Mistake(
                lambda X, labels, h: h[:, labels] @ X / len(X),
                "A weighted mean divides by the sum of the weights, not by the number of points.",
            ),
            Mistake(
                mean_of_means, "Weigh points, not units: a unit with more points pulls harder."
            ),
        ],
        hints=[
            "Point i counts h[c, labels[i]] for unit c. What is h[c, labels]?",
            "For one unit it is np.average(X, axis=0, weights=h[c, labels]).",
        ],
        explanation="""
            `h[:, labels]` copies, for each point, the column of the unit that it joined. Row c then
            holds every point's weight for unit c, and the rest is lesson 02's weighted mean. A unit
            with no points of its own needs no special care, since its neighbours' points place it.
        """,
    ),
    WholeAlgorithm(
        name="09-som",
        answer=my_som,
        fields=("labels", "centers"),
        like=som,
        cases=som_cases,
        drawn=points_and_map,
        same=same_end,
        mistakes=[
            Mistake(
                faulty_map("centres for places"),
                "h depends on the units' places on the grid, and not on where their centres are.",
            ),
            Mistake(faulty_map("no square"), "The bell curve needs the squared distance."),
            Mistake(faulty_map("old winners"), "Find the winners again after every update."),
        ],
        hints=[
            "Before the loop, make a k x k table of squared distances between the units' places.",
            "With grid = grid_places(shape), it is ((grid[:, None] - grid) ** 2).sum(axis=2).",
            "For each sigma: turn that table into h, call update, call nearest_center, and yield.",
        ],
        explanation="""
            The units never move, so their distances on the grid are worked out once. Only σ changes
            h from one epoch to the next. Two kinds of distance are at work: distance among the data
            picks the winners, and distance on the grid shares out the points. If h were 1 on its
            diagonal and 0 elsewhere, this loop would be k-means.
        """,
    ),
    Code(
        name="09-ring",
        answer=ring_weights,
        cases=ring_cases,
        drawn=lambda rng, n: (n, float(untidy.positive(rng))),
        mistakes=[
            Mistake(
                lambda k, sigma: bell(steps_along(k), sigma),
                "That is an open chain. In a ring, units 0 and k - 1 are one step apart.",
            ),
            Mistake(
                lambda k, sigma: bell((np.arange(k)[:, None] - np.arange(k)) % k, sigma),
                "That always goes the same way round. Take the shorter of the two ways.",
            ),
            Mistake(
                lambda k, sigma: ring_weights(k, sigma**0.5),
                "The steps are right, but the formula divides by 2σ², not by 2σ.",
            ),
        ],
        hints=[
            "Along an open chain, units c and e are |c - e| steps apart. And the other way round?",
            "Build the k x k table of |c - e|, and take np.minimum of it and k minus it.",
        ],
        explanation="""
            Two units are |c − e| steps apart one way round and k − |c − e| the other, and the
            shorter counts. Nothing else in the method changes: all that a map knows of its own
            shape is in h. A ring suits data that comes round again, such as hours of the day, and
            a ring pulled through a set of cities gives a short round trip.
        """,
    ),
    Code(
        name="09-forward",
        answer=network,
        cases=network_cases,
        drawn=lambda rng, n: tuple(rng.normal(size=s) for s in [[n, 3], [3, 6], [6], [6, 5], [5]]),
        mistakes=[
            Mistake(
                lambda X, W1, b1, W2, b2: (X @ W1 + b1) @ W2 + b2,
                "A neuron whose sum is negative is off. Replace such sums by 0.",
            ),
            Mistake(
                lambda X, W1, b1, W2, b2: (np.maximum(X @ W1, 0) + b1) @ W2 + b2,
                "Add the constant first. It decides where the neuron switches on.",
            ),
            Mistake(
                lambda X, W1, b1, W2, b2: np.maximum(network(X, W1, b1, W2, b2), 0),
                "The outputs are plain weighted sums, and may be negative.",
            ),
        ],
        hints=[
            "X @ W1 + b1 has a row for each point, and a column for each neuron's sum.",
            "np.maximum(sums, 0) is ReLU. Then do with W2 and b2 what you did with W1 and b1.",
        ],
        explanation="""
            These two lines are the whole of a network with one layer of neurons. The encoder and
            the decoder are the same function, with different weights: all that they have learnt
            about clothes is in those numbers. A deep network only repeats the first line.
        """,
    ),
    Code(
        name="09-train",
        answer=train,
        cases=train_cases,
        drawn=lambda rng, n: (rng.normal(size=n), np.sin, float(rng.uniform(0.02, 0.2)), n),
        mistakes=[
            Mistake(
                lambda weights, gradient, rate, steps: train(weights, gradient, -rate, steps),
                "That climbs. A positive slope means that the weight should fall.",
            ),
            Mistake(
                lambda weights, gradient, rate, steps: weights - steps * rate * gradient(weights),
                "The slopes change as the weights move. Ask for them again before every step.",
            ),
            Mistake(
                lambda weights, gradient, rate, steps: train(weights, gradient, 1, steps),
                "Multiply the slopes by the learning rate.",
            ),
        ],
        hints=[
            "gradient(weights) is an array like weights, so one subtraction moves them all.",
            "In a loop, make new weights from the old ones, the rate and gradient(weights).",
        ],
        explanation="""
            This loop is called *gradient descent*. It knows nothing of neurons or pictures, for all
            of that is inside `gradient`. So the same three lines train two weights or fifty
            thousand. A slope holds only near where it was measured, which is why the steps are
            short, and why the slopes are found afresh for each.
        """,
    ),
    Code(
        name="09-mend",
        answer=slopes,
        starter=faulty_slopes,
        cases=slopes_cases,
        drawn=lambda rng, n: tuple(rng.normal(size=shape) for shape in [[n, 3], [n], [3, 4], [4]]),
        mistakes=[
            Mistake(faulty_slopes, "A neuron that is off still gets a slope. Should it?"),
            Mistake(
                gated_by(lambda sums: np.maximum(sums, 0)),
                "Multiply by ReLU's slope, which is 0 or 1, and not by its value.",
            ),
            Mistake(
                lambda X, y, W, v: (
                    X.T @ np.maximum(np.outer(np.maximum(X @ W, 0) @ v - y, 2 * v), 0)
                ),
                "Do not cut off the negative slopes. The forward pass decides what is off.",
            ),
        ],
        hints=[
            "Take X = [[2]] and W = [[-1]]. Nudge W a little: does the output change at all?",
            "The chain has a link missing: the slope of max(s, 0), for s below 0 and above it.",
        ],
        explanation="""
            The chain rule needs a factor for every operation, and ReLU's was missing. It is 1 where
            the neuron is on and 0 where it is off, for then a small change to its weights changes
            nothing, so we multiply by `hidden > 0`. The faulty version is exact whenever every
            neuron is on, and may lower the loss even when they are not. That is why slopes are
            checked by nudging, and not by watching the loss fall.
        """,
    ),
    ByHand(
        name="09-targets",
        answer={"u": 5 / 7, "p, equal sizes": 25 / 29, "p, sizes 90 and 10": 25 / 61},
        mistakes=[
            Mistake({"u": 0.6}, "Closeness uses the squared distance: 1 / (1 + d²)."),
            Mistake({"u": 0.5}, "That is the closeness t. Divide by the sum of both closenesses."),
            Mistake({"p, equal sizes": 25 / 49}, "After squaring, rescale the two to add up to 1."),
            Mistake({"p, sizes 90 and 10": 225 / 229}, "Divide by a cluster's size, not multiply."),
        ],
        hints=[
            "The closenesses are 1 / (1 + 1²) and 1 / (1 + 2²). What share is the first?",
            "The memberships are as 5 to 2, so their squares are as 25 to 4. Now divide by sizes.",
        ],
        explanation="""
            The closenesses are 1/2 and 1/5, so u = 5/7 = **0.71**. The squares are as 25 to 4, and
            with equal sizes p = 25/29 = **0.86**: the code is pulled towards centre 0. With sizes
            90 and 10 they become 25/90 and 4/10, or 25 to 36, so p = 25/61 = **0.41**, and the code
            is pushed *away* from its nearest centre. Dividing by size stops one cluster from
            swallowing the rest, at the price of a bias towards clusters of equal size.
        """,
    ),
    Judgement(
        name="09-report",
        points=[
            "that DEC makes islands and a high silhouette among the codes of any data?",
            "that its memberships were trained to be high, and are not probabilities?",
            "that one seed is not enough, and that k-means or Ward should be tried first?",
            "what would be evidence: stable clusters, or a difference in something held back?",
        ],
        hints=[
            "What did DEC's codes look like for the pictures of static?",
            "Which of the three pieces of evidence is something that the training did not aim at?",
        ],
        answer="""
            None of the three is evidence. DEC is trained to pull codes into k tight islands and to
            raise the memberships, and does both to mere static; the silhouette of the codes only
            measures the same thing again. With 400 rows and 12 meaningful columns I would begin
            with k-means and Ward on the standardised data. Then I would run DEC from several seeds
            and compare the runs by ARI, run it on a copy with each column shuffled separately to
            see what no structure looks like, and ask whether the clusters differ in something that
            was held back, such as who later cancelled.
        """,
    ),
]

QUESTIONS = [
    Question(
        name="09-recall-ari",
        text="""
            We deal the 1,000 pictures into ten piles at random. About what adjusted Rand index
            (ARI) do the piles get against the ten categories?
        """,
        answer="0",
        wrong={
            "0.1": "One picture in ten may land in the right pile, but the ARI subtracts what "
            "chance alone would earn.",
            "0.8": "The plain Rand index is about that, since most pairs are apart in both "
            "groupings. The adjustment removes it.",
            "0.5": "The ARI does not put chance halfway. It is scaled so that only real agreement "
            "earns anything.",
        },
        explanation="""
            The ARI is about 0 for a random grouping, and 1 for a perfect one. It is the score that
            we shall use throughout this lesson.
        """,
    ),
    Question(
        name="09-recall-weights",
        text="""
            We take a weighted mean of two pictures, pixel by pixel. The first has weight 1, and the
            second has weight 1/2. One pixel is 200 in the first and 20 in the second. What is it
            in the mean?
        """,
        answer=140,
        wrong={
            110: "That is the plain mean. The first picture should count twice as much.",
            105: "Divide the weighted sum by the total weight, and not by the number of pictures.",
            210: "That is the weighted sum. It must still be divided by the total weight.",
        },
        explanation="""
            (1 × 200 + 1/2 × 20) / 1.5 = 140. Do that at every pixel, and the mean is itself a
            picture. The map in this lesson is built from such means.
        """,
    ),
    Question(
        name="09-nearest",
        veils=2,
        text="""
            Decide which of the four you would offer to a customer who liked the sandal. Then
            predict: which is nearest to it, pixel by pixel?
        """,
        answer="C",
        wrong={
            "A": "It is a sandal of the same kind, but straps that just miss each other count as "
            "differences, twice over.",
            "B": "It is a sandal too, but so flat that it covers little of ours.",
            "D": "Its high heel and open side leave blank much of what our sandal covers.",
        },
        explanation="""
            C is an ankle boot, and of all the other 999 pictures it is the nearest. It covers much
            the same part of the square, and that is most of what pixels can compare.
        """,
    ),
    Question(
        name="09-shelves",
        veils=2,
        text="""
            Try to give each shelf a name. Which two would you hand to a person to sort again?
        """,
        answer="7 and 9",
        wrong={
            "0 and 6": "These could be called boots and sneakers, with only a few strays.",
            "2 and 5": "These could be called t-shirts and dresses, though neither is perfect.",
            "3 and 4": "These could be called bags and sandals, and are the purest of all.",
        },
        explanation="""
            Shelf 7 mixes handbags with patterned tops, and shelf 9 mixes dresses with shirts and
            coats. You could see that without any labels, so always look at your clusters.
        """,
    ),
    Question(
        name="09-first-epoch",
        veils=2,
        text="""
            In the first epoch σ = 4, which is half the width of the grid. What will that one update
            do to the tangled net?
        """,
        answer="Shrink it to a small patch in the middle of the data",
        wrong={
            "Spread it out evenly, to cover all of the data": "To reach the edge of the data, a "
            "centre must ignore most of the points. With σ = 4, none can.",
            "Move each centre a little, and leave the tangle": "A centre does not take a small "
            "step. It goes straight to its weighted mean, however far that is.",
            "Pull the centres into a few separate clumps": "Neighbouring units have nearly the "
            "same weights, so their centres cannot land far apart.",
        },
        explanation="""
            A point four steps away still has weight exp(−16/32) = 0.61. So every unit averages much
            the same points, and lands near the mean of all the data. Neighbours have the most
            similar weights of all, so they land side by side, and the small net is in order.
        """,
    ),
    Question(
        name="09-pages",
        veils=2,
        text="""
            A customer likes a garment, and wants its nearest neighbour. Which page more often has
            that on the same tile? And which more often has it on the same tile or a touching one?
        """,
        answer="Same tile: k-means. Same or touching: the map",
        wrong={
            "Same tile: the map. Same or touching: the map": "A map's centres are dragged by "
            "their neighbours' points, so they fit their own points a little less well.",
            "Same tile: k-means. Same or touching: k-means": "When k-means parts two neighbours, "
            "nothing keeps their two tiles near each other on the page.",
            "Same tile: the map. Same or touching: k-means": "It is k-means that cares only about "
            "each tile's own points, and the map that cares which tiles touch.",
        },
        explanation="""
            k-means spends everything on fitting each tile to its own garments. The map gives up a
            little of that fit, and in return a garment that misses a tile usually lands next door.
        """,
    ),
    Question(
        name="09-network",
        text="""
            The network above is max(x, 0) − 2 max(x − 1, 0) + 2 max(x − 2.5, 0). Suppose that we
            change its weight of −2 to −3. What is its output at x = 2?
        """,
        answer=-1,
        wrong={
            -2: "The third neuron's sum is −0.5, so it is off. It gives 0, and not −0.5.",
            0: "That is the output with the old weight of −2, as the picture shows.",
            5: "The second neuron gives 1, and that is multiplied by −3, so it is subtracted.",
        },
        explanation="""
            The neurons give 2, 1 and 0, so the output is 2 − 3 × 1 + 2 × 0 = −1. Changing one
            weight has changed the shape of the curve, which is how a network will learn.
        """,
    ),
    Question(
        name="09-slope",
        veils=1,
        text="""
            Finish the backward pass. The slope of L at the output is −2. The output is b × z, with
            b = 0.25, and z is a × x, with x = 2. What is the slope of L at the weight a?
        """,
        answer=-1,
        wrong={
            -0.5: "That is the slope at z. One link remains: z rises x times as fast as a does.",
            -4: "That skips a link. A change in z reaches the output only after b has scaled it.",
            -8: "That is the slope at b. The way back to a passes through z.",
            1: "The output is too small, so raising a lowers L. The slope is negative.",
        },
        explanation="""
            The slope at z is −2 × 0.25 = −0.5, and the slope at a is −0.5 × 2 = −1. If the neuron
            were off, a small change in a would leave z at 0, and the slope at a would be 0.
        """,
    ),
    Question(
        name="09-large-rate",
        veils=1,
        text="""
            Go back to a = 2 and b = 0.25, where the slopes are −1 and −8, and take one step with a
            rate of 0.25. The input is still x = 2. What is the output now?
        """,
        answer=10.125,
        within=0.13,
        wrong={
            2.25: "That is each of the new weights. The output is b × a × x.",
            5.0625: "That is b × a. It must still be multiplied by the input.",
            -6.125: "Subtract the rate times the slope. The slopes are negative, so both rise.",
        },
        explanation="""
            Both weights become 2.25, so the output is 2.25 × 2.25 × 2. We wanted 2, and L has
            leapt from 1 to 66. A slope describes the loss only close to where it was measured. If
            the steps are so long that the loss keeps growing, we say that training *diverges*.
        """,
    ),
    Question(
        name="09-square",
        text="""
            The code's shares are 5/6 and 1/6. Square both, and rescale them to add up to 1. What is
            its target for cluster 0, to two decimal places?
        """,
        answer=0.96,
        wrong={
            0.69: "That is the square, 25/36. Divide it by the sum of the two squares.",
            0.83: "That is the share itself. Squaring changes the ratio from 5 to 1.",
            0.04: "That is the target for cluster 1, the farther of the two.",
        },
        explanation="""
            The shares were as 5 to 1, so their squares are as 25 to 1, and the target is 25/26.
            Squaring exaggerates whichever lead there was.
        """,
    ),
    Question(
        name="09-blind",
        veils=2,
        text="""
            One picture shows the codes of clothes, and the other the codes of static. Commit to a
            guess, and then choose the measurement that could settle it.
        """,
        answer="Each grouping's silhouette among the pixels",
        wrong={
            "Each grouping's silhouette among the codes": "That is in the titles, and is superb "
            "for both. Training made those gaps, in both.",
            "Each run's mean largest membership, at the end": "DEC is trained to raise that, and "
            "a code on a tight island has a high membership whatever it stands for.",
            "The number of islands that each run has made": "We asked for four clusters, so both "
            "runs have made four islands.",
        },
        explanation="""
            Islands and high memberships are what the training asks for, so it supplies them for
            any data. The pixels are the one thing here that training could not change.
        """,
    ),
    Question(
        name="09-contest",
        veils=2,
        text="""
            k-means scores about 0.4 on the pixels, and 0.5 on the borrowed embedding. Predict the
            last two rows. About what will the autoencoder and DEC score, in that order?
        """,
        answer="0.4 and 0.4",
        wrong={
            "0.2 and 0.4": "Ten numbers lose some detail, but they keep the outlines, on which "
            "k-means mostly relied.",
            "0.4 and 0.5": "To gain so much, DEC would have to move many pictures, and to know "
            "which were wrong. Its targets come from its own answers.",
            "0.5 and 0.6": "The codes are trained to reproduce the pixels, so they keep much the "
            "same idea of what is alike.",
        },
        explanation="""
            Our networks were asked to copy pixels, and then to agree with themselves. Nothing in
            either loss says what a coat is.
        """,
    ),
    Question(
        name="09-smudges",
        text="""
            Suppose that pictures vary in just two independent ways. The smudge's place brings a
            variance of 6, and the kind of garment a variance of 2. A code has room for only one of
            them. What is L, the share of the variance lost, for the code that training prefers?
        """,
        answer=0.25,
        wrong={
            0.75: "That code keeps the garment, as we would like. But training seeks the lower L.",
            2: "That is the variance lost. L is its share of the total, which is 8.",
            0.33: "Divide the variance lost by the total, and not by the variance kept.",
        },
        explanation="""
            Keeping the smudge loses 2/8, and keeping the garment loses 6/8. So the code records the
            smudge. An autoencoder keeps what varies most, whether or not it matters to us.
        """,
    ),
]
