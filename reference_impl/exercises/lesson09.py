"""Exercises on maps, autoencoders and deep embedded clustering."""

from typing import Any

import numpy as np

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.inputs import Array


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
    """`slopes`, with some other function of the hidden units' sums in place of ReLU's slope."""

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
        name="09-mend",
        answer=slopes,
        starter=faulty_slopes,
        cases=slopes_cases,
        drawn=lambda rng, n: tuple(rng.normal(size=shape) for shape in [[n, 3], [n], [3, 4], [4]]),
        mistakes=[
            Mistake(faulty_slopes, "A unit that is switched off still gets a slope. Should it?"),
            Mistake(
                gated_by(lambda sums: np.maximum(sums, 0)),
                "Multiply by ReLU's slope, which is 0 or 1, and not by its value.",
            ),
            Mistake(
                lambda X, y, W, v: (
                    X.T @ np.maximum(np.outer(np.maximum(X @ W, 0) @ v - y, 2 * v), 0)
                ),
                "Do not cut off the negative slopes. The way forward decides which units are off.",
            ),
        ],
        hints=[
            "Take X = [[2]] and W = [[-1]]. Nudge W a little: does the output change at all?",
            "The chain has a link missing: the slope of max(s, 0), for s below 0 and above it.",
        ],
        explanation="""
            The chain rule needs a factor for every operation, and ReLU's was missing. It is 1 where
            the unit is on and 0 where it is off, for then a small change to its weights changes
            nothing. The faulty version is exact whenever every unit is on, and may lower the loss
            even when they are not. That is why slopes are checked by nudging, and not by watching
            the loss fall.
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
            "What did DEC's codes look like for points spread evenly over a square?",
            "Which of the three pieces of evidence is something that the training did not aim at?",
        ],
        answer="""
            None of the three is evidence. DEC is trained to pull codes into k tight islands and to
            raise the memberships, and does both to uniform noise; the silhouette of the codes only
            measures the same thing again. With 400 rows and 12 meaningful columns I would begin
            with k-means and Ward on the standardised data. Then I would run DEC from several seeds
            and compare the runs by ARI, run it on a copy with each column shuffled separately to
            see what no structure looks like, and ask whether the clusters differ in something that
            was held back, such as who later cancelled.
        """,
    ),
]
