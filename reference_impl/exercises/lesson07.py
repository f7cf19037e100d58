"""Exercises on Gaussian mixtures."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.inputs import Array


def e_step(x: Array, weights: Array, means: Array, variances: Array) -> Array:
    d2 = (x[:, None] - means) ** 2  # n x k
    heights = weights * np.exp(-d2 / (2 * variances)) / np.sqrt(2 * np.pi * variances)
    return heights / heights.sum(axis=1, keepdims=True)


def e_step_cases() -> list[dict[str, Any]]:
    cases: list[tuple] = [
        ([1], [0.5, 0.5], [0, 4], [1, 1]),
        ([2], [0.75, 0.25], [0, 4], [1, 1]),
        ([0, 3], [0.5, 0.5], [0, 0], [1, 4]),
        ([-1, 5], [1], [2], [3]),
        ([0, 1, 3, 4, 6], [0.2, 0.3, 0.5], [1, 2, 5], [0.5, 2, 3]),
    ]
    names = ("x", "weights", "means", "variances")
    return [{name: np.array(v, float) for name, v in zip(names, c, strict=True)} for c in cases]


def any_mixture(rng: Generator, n: int) -> tuple:
    weights = untidy.memberships(rng, 1, 3)[0]
    return untidy.numbers(rng, n), weights, untidy.numbers(rng, 3), untidy.positive(rng, 3)


def shared_by_column(x: Array, w: Array, mu: Array, v: Array) -> Array:
    heights = w * np.exp(-((x[:, None] - mu) ** 2) / (2 * v)) / np.sqrt(v)
    return heights / heights.sum(axis=0)


def m_step(x: Array, u: Array) -> tuple[Array, Array, Array]:
    counts = u.sum(axis=0)
    means = x @ u / counts
    d2 = (x[:, None] - means) ** 2
    variances = (u * d2).sum(axis=0) / counts
    return counts / len(x), means, variances


def faulty_m_step(x: Array, u: Array) -> tuple[Array, Array, Array]:
    counts = u.sum(axis=0)
    means = x @ u / counts
    d2 = (x[:, None] - means) ** 2
    variances = (u * d2).mean(axis=0)
    return counts / len(x), means, variances


def m_step_cases() -> list[dict[str, Any]]:
    cases = [
        ([0, 2], [[1], [1]]),
        ([0, 2, 10, 14], [[1, 0], [1, 0], [0, 1], [0, 1]]),
        ([0, 2, 6], [[1, 0], [0.75, 0.25], [0.25, 0.75]]),
        (np.arange(6) ** 2, np.random.default_rng(0).dirichlet(np.ones(3), 6)),
    ]
    return [{"x": np.array(x, float), "u": np.array(u, float)} for x, u in cases]


def shares(logs: Array) -> Array:
    heights = np.exp(logs - logs.max(axis=1, keepdims=True))
    return heights / heights.sum(axis=1, keepdims=True)


def shares_cases() -> list[dict[str, Any]]:
    tables = [[[0, -1]], [[-800, -801]], [[-1, -2], [-900, -900]], [[800, 799, -800], [0, 0, 0]]]
    tables += [[[-5000, -1]], [[-1, -2, -900_000]]]  # near one component, and far from another
    return [{"logs": np.array(table, float)} for table in tables]


def naive_shares(logs: Array) -> Array:
    return np.exp(logs) / np.exp(logs).sum(axis=1, keepdims=True)


EXERCISES = [
    ByHand(
        name="07-by-hand",
        answer={"u at 2": 0.75, "new weight": 7 / 12, "new centre": 6 / 7},
        atol=0.011,
        mistakes=[
            Mistake({"u at 2": 0.5}, "The bells are equally high at 2, but their weights differ."),
            Mistake({"new weight": 1.75}, "That is n₀, a number of points. A weight is a share."),
            Mistake({"new centre": 0.5}, "Divide by the sum of the memberships, not by 3."),
            Mistake({"new centre": 1}, "The point at 2 counts only as much as its membership."),
        ],
        hints=[
            "The point at 2 is midway, so the two bells have the same height there. What is left?",
            "Component 0's memberships are about 1, your first answer, and 0. Add them up for n₀.",
        ],
        explanation="""
            At 2 the bells are equally high and cancel, which leaves the weights:
            u = 0.75 / (0.75 + 0.25) = **0.75**. When the evidence favours neither side, Bayes'
            theorem hands back what you believed before. With memberships 1, 0.75 and 0, n₀ = 1.75,
            so the weight becomes 1.75 / 3 = **0.58**, and the centre
            (1 × 0 + 0.75 × 2 + 0 × 6) / 1.75 = **0.86**.
        """,
    ),
    Code(
        name="07-e-step",
        answer=e_step,
        cases=e_step_cases,
        drawn=any_mixture,
        mistakes=[
            Mistake(
                lambda x, w, mu, v: e_step(x, np.ones(len(w)), mu, v),
                "The weights are missing: multiply each bell by its own before sharing.",
            ),
            Mistake(
                lambda x, w, mu, v: e_step(x, w * np.sqrt(v), mu, v),
                "The factor 1/√(2πσ²) cancels only if the variances are equal: wide bells are low.",
            ),
            Mistake(
                lambda x, w, mu, v: e_step(x, w, mu, v**2),
                "You were given variances, σ². They need no squaring.",
            ),
            Mistake(shared_by_column, "Each point's row must add up to 1: sum along axis=1."),
        ],
        hints=[
            "x[:, None] - means is an n x k table of offsets, and a row of k numbers stretches to "
            "fit it.",
            "Make the table of w_c N(x_i | μ_c, σ²_c), then divide each row by its own sum.",
        ],
        explanation="""
            `heights[i, c]` is the height of component c's weighted bell above point i. A row's sum
            is p(x_i), and dividing by it is Bayes' theorem. `keepdims=True` leaves those sums as a
            column, so that each divides its own row.
        """,
    ),
    Code(
        name="07-mend",
        answer=m_step,
        starter=faulty_m_step,
        cases=m_step_cases,
        drawn=lambda rng, n: (untidy.numbers(rng, n), untidy.memberships(rng, n, 3)),
        mistakes=[
            Mistake(faulty_m_step, "The variances are still divided by n. Who owns the points?"),
            Mistake(
                lambda x, u: (*m_step(x, u)[:2], m_step(x, u)[2] * u.sum(axis=0)),
                "Those are the weighted sums of d². A variance is their weighted mean.",
            ),
            Mistake(
                lambda x, u: (
                    *m_step(x, u)[:2],
                    m_step(x, u)[2] * u.sum(axis=0) / (u.sum(axis=0) - 1),
                ),
                "That divides by n_c − 1, as a sample variance does. The top of Q is at n_c.",
            ),
            Mistake(
                lambda x, u: (*m_step(x, u)[:2], np.sqrt(m_step(x, u)[2])),
                "Those are standard deviations. Return their squares.",
            ),
        ],
        hints=[
            "Only the variances differ. By what factor is each one out? Look at the weights.",
            "What does .mean(axis=0) divide by, and what does the formula divide by?",
        ],
        explanation="""
            `.mean(axis=0)` divides by all n points, but component c owns only n_c of them. Each
            variance came out too small by the factor n_c / n, which is the component's weight. So
            the fault is invisible with k = 1, and worst for the smallest component. A falling
            log-likelihood gives it away: a correct M-step can never lower it.
        """,
    ),
    Code(
        name="07-logs",
        answer=shares,
        cases=shares_cases,
        drawn=lambda rng, n: (untidy.numbers(rng, n, 4) - rng.choice([0, 5000], (n, 4)),),
        mistakes=[
            Mistake(naive_shares, "exp(-800) is 0 in floating point, so this divides 0 by 0."),
            Mistake(
                lambda logs: naive_shares(logs - logs.max()),
                "One shift for the whole table leaves a far point's row at 0. Shift each row.",
            ),
            Mistake(
                lambda logs: logs / logs.sum(axis=1, keepdims=True),
                "Those are shares of the logarithms. We need shares of the heights themselves.",
            ),
            *(
                Mistake(
                    lambda logs, shift=shift: naive_shares(logs - shift(logs, 1, keepdims=True)),
                    "After that shift an entry may be far above 0, and exp overflows. Subtract "
                    "each row's largest.",
                )
                for shift in (np.mean, np.min)
            ),
        ],
        hints=[
            "Multiplying a whole row of heights by one number leaves its shares as they were.",
            "In logarithms that is a subtraction. Which number would make the row's largest 0?",
        ],
        explanation="""
            Subtracting a row's largest logarithm divides all its heights by the largest, which
            changes no share. The largest height is then exactly 1, so the total lies between 1 and
            k, and can neither vanish nor overflow. This is known as the *log-sum-exp* trick.
        """,
    ),
    ByHand(
        name="07-bic",
        answer={"q full": 29, "q spherical": 14, "BIC prefers": "spherical"},
        mistakes=[
            Mistake({"q full": 30}, "The weights add up to 1, so only two of the three are free."),
            Mistake({"q full": 38}, "A covariance is symmetric: 3 x 3 has only 6 free entries."),
            Mistake({"q full": 18}, "That counts the covariances. Add the centres and weights."),
        ],
        hints=[
            "Both models have 3 centres of 3 coordinates, and 2 free weights.",
            "Is twice the gain in ℓ more than log 400 = 5.99 for each extra parameter?",
        ],
        explanation="""
            Both have 9 coordinates and 2 free weights. Three full covariances add 3 × 6, which
            makes **29**; three spherical ones add 3, which makes **14**. The BICs are
            2000 + 29 × 5.99 = 2174 and 2060 + 14 × 5.99 = 2144, so **spherical** wins: the 15
            extra parameters cost 90 and bought only 60.
        """,
    ),
    Judgement(
        name="07-patients",
        points=[
            "that a weight of 0.004 is two patients, on whom a component has collapsed?",
            "that a collapsed component makes ℓ, and so BIC, meaningless?",
            "that several Gaussians may be describing one skewed group, not several kinds?",
            "what you would do next: tied covariances or a higher floor, logarithms, a plot?",
        ],
        hints=[
            "How many of the 500 patients is a weight of 0.004? What ellipse fits that many?",
            "How would a mixture of symmetric bells imitate one group with a long tail?",
        ],
        answer="""
            Not yet. A weight of 0.004 is two patients, and two points lie on a line, so that
            component has collapsed and only the floor keeps its density finite. The winning BIC
            measures the floor, not the data. I would look at those two records, then refit with
            tied covariances or a higher floor. Even then, components are not subtypes: BIC asks how
            many bells describe the density, and one skewed group needs several. I would take
            logarithms of the concentrations, plot the fit, and see whether the same groups return
            from other starts and in other patients.
        """,
    ),
]
