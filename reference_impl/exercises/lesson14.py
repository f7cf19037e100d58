"""Exercises on weights, trimming and robust objectives."""

from typing import Any

import numpy as np

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.inputs import Array

TABLES = (
    [[4, 4]],
    [[1, 9], [16, 16], [100, 400]],
    [[2], [7], [3]],
    np.random.default_rng(0).uniform(0.1, 9, (7, 3)).round(1),
)


def errors(d2: Array, m: float) -> Array:
    return (d2 ** (1 / (1 - m))).sum(axis=1) ** (1 - m)


def error_cases() -> list[dict[str, Any]]:
    pairs = zip(TABLES, (2.0, 3.0, 2.0, 1.5), strict=True)
    return [{"d2": np.array(d2, float), "m": m} for d2, m in pairs]


def trim(H: Array, P: int) -> Array:
    w = np.zeros(len(H))
    w[np.argsort(H)[:P]] = 1
    return w


def faulty_trim(H: Array, P: int) -> Array:
    return (np.argsort(H) < P).astype(float)


def trim_cases() -> list[dict[str, Any]]:
    cases = [([9, 1, 4], 1), ([5, 8, 1, 2], 2), ([3, 1, 2], 3), ([2, 7, 2, 2, 0], 3)]
    return [{"H": np.array(H, float), "P": P} for H, P in cases]


def keeps_the_least(w: Any, H: Array, P: int) -> bool:
    w = np.asarray(w, dtype=float)
    is_choice = w.shape == H.shape and set(w) <= {0, 1} and w.sum() == P
    return bool(is_choice and np.isclose(w @ H, np.sort(H)[:P].sum()))


def welsch_weights(H: Array, s: float) -> Array:
    return np.exp(-H / s**2)


def welsch_cases() -> list[dict[str, Any]]:
    cases = [([0, 4], 2.0), ([1, 2, 3], 1.0), ([0.1, 1, 1e6], 0.5)]
    return [{"H": np.array(H, float), "s": s} for H, s in cases]


EXERCISES = [
    ByHand(
        name="14-by-hand",
        answer={"errors": [0.9, 2, 3.6], "J": 2.9, "weight of the last": 0.53},
        mistakes=[
            Mistake(
                {"errors": [1.8, 4, 7.2]},
                "Those are harmonic means, k times too large. H is 1 over the sum of the 1 / d².",
            ),
            Mistake(
                {"errors": [1, 4, 4]},
                "Those are the least d². Sharing a point makes its error smaller than that.",
            ),
            Mistake({"weight of the last": 0.36}, "H is a squared distance, so divide it by s²."),
        ],
        hints=["At m = 2, H = 1 / (1/d²₀ + 1/d²₁).", "Cauchy's weight is 1 / (1 + H / s²)."],
        explanation="""
            The errors are 9/10 = **0.9**, 4/2 = **2** and 36/10 = **3.6**. Keeping the two least
            gives J = **2.9**. The last two points are equally far from their nearest centres, yet
            the one in between has the smaller error, because both centres serve it. The last
            point, which trimming gives no weight, gets 1 / (1 + 3.6/4) = **0.53** from Cauchy.
        """,
    ),
    Code(
        name="14-errors",
        answer=errors,
        cases=error_cases,
        drawn=lambda rng, n: (untidy.positive(rng, n, 3), untidy.fuzzifier(rng)),
        mistakes=[
            Mistake(
                lambda d2, m: d2.shape[1] * errors(d2, m),
                "That is k times too large. There is no factor of k in H.",
            ),
            Mistake(lambda d2, m: 1 / (1 / d2).sum(axis=1), "That is right for m = 2 only."),
            Mistake(
                lambda d2, m: errors(d2, m).sum(),
                "That is their total, J. Return one error for each point.",
            ),
        ],
        hints=[
            "Raise d2 to the power 1 / (1 - m), and sum along each row.",
            "Then raise each sum to the power 1 - m. With one centre you should get d² back.",
        ],
        explanation="""
            No membership appears: the best ones have been substituted in. H is a softened minimum
            of a point's squared distances. It never exceeds the least of them, and tends to it as
            m approaches 1, where fuzzy c-means becomes k-means.
        """,
    ),
    Code(
        name="14-mend",
        answer=trim,
        starter=faulty_trim,
        cases=trim_cases,
        drawn=lambda rng, n: (untidy.positive(rng, n), int(rng.integers(1, n))),
        accepts=keeps_the_least,
        mistakes=[
            Mistake(
                faulty_trim,
                "argsort lists row numbers in order of size. It does not give each row's rank.",
            ),
            Mistake(
                lambda H, P: (np.sort(H)[P - 1] >= H).astype(float),
                "When errors tie at the cut, that keeps more than P points.",
            ),
        ],
        hints=[
            "For H = [9, 1, 4], argsort gives [1, 2, 0]. What does each of those numbers mean?",
            "The first P entries of argsort are the rows to keep. Use them as an index.",
        ],
        explanation="""
            Entry j of `argsort` is the row that has rank j, and the faulty version read it as the
            rank of row j. It kept the right *number* of points, and on sorted errors even the
            right ones, which is how such a fault gets past a quick test. J exposes it: a trim step
            that raises J cannot have kept the least errors.
        """,
    ),
    Code(
        name="14-welsch",
        answer=welsch_weights,
        cases=welsch_cases,
        drawn=lambda rng, n: (untidy.positive(rng, n), n / 4),
        mistakes=[
            Mistake(
                lambda H, s: s**2 * (1 - np.exp(-H / s**2)),
                "That is the loss. The weight is its derivative with respect to H.",
            ),
            Mistake(
                lambda H, s: s**2 * np.exp(-H / s**2),
                "The chain rule brings down a factor 1 / s², so the weight at H = 0 is 1.",
            ),
        ],
        hints=[
            "The weight is w = ρ′(H). H is a square, so do not divide by it as lesson 10 did by t.",
            "The derivative of exp(-H / s²) is itself times -1/s².",
        ],
        explanation="""
            This is Welsch's loss. Its weight is a bell curve in the distance, so it forgets far
            points much faster than Cauchy's does. That makes it more resistant to noise, and more
            dependent on the start: a centre that begins far from every group hardly feels them.
            The loss is concave in H, so J cannot rise.
        """,
    ),
    Judgement(
        name="14-validity",
        points=[
            "why J falls when fewer points are kept, whatever the data?",
            "what the result should be compared with?",
            "what should be done about the rejected customers?",
        ],
        answer="""
            The fall proves nothing. J is a sum over the kept points, and the method keeps the
            easiest, so it would fall steeply on data with no clusters at all. I would run the same
            method with the same P on structureless data of the same size and range, and see whether
            our J is far below those. I would look at the sorted errors for a jump at the cut. And
            I would cluster the rejected 70% by themselves, since whole segments may be among them.
        """,
        hints=[
            "What did trimming find in the uniform points?",
            "What happens to J as P goes down to k?",
        ],
    ),
]
