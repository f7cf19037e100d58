"""Exercises and questions on Gaussian mixtures."""

from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.mixture import gmm
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced

MODEL = ("weights", "means", "variances")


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


def log_likelihood(x: Array, weights: Array, means: Array, variances: Array) -> float:
    d2 = (x[:, None] - means) ** 2
    heights = weights * np.exp(-d2 / (2 * variances)) / np.sqrt(2 * np.pi * variances)
    return np.log(heights.sum(axis=1)).sum()


def heights_of(x: Array, w: Array, mu: Array, v: Array) -> Array:
    return w * np.exp(-((x[:, None] - mu) ** 2) / (2 * v)) / np.sqrt(2 * np.pi * v)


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


@traced
def my_em(X: Array, weights: Array, means: Array, variances: Array) -> Steps:
    x = X[:, 0]
    yield Step("start", weights=weights, means=means, variances=variances)
    previous = -np.inf
    while True:
        u = e_step(x, weights, means, variances)
        ell = log_likelihood(x, weights, means, variances)
        yield Step("expect", memberships=u, log_likelihood=ell)
        if ell - previous < 1e-6:
            return True
        previous = ell
        weights, means, variances = m_step(x, u)
        yield Step("maximize", weights=weights, means=means, variances=variances)


def stopping_after(rounds: int) -> Method:
    return traced(lambda X, w, mu, v: (yield from islice(my_em.steps(X, w, mu, v), 2 + 2 * rounds)))


@traced
def with_fixed_weights(X: Array, weights: Array, means: Array, variances: Array) -> Steps:
    yield Step("start", weights=weights, means=means, variances=variances)
    previous = -np.inf
    while (ell := log_likelihood(X[:, 0], weights, means, variances)) - previous >= 1e-6:
        u, previous = e_step(X[:, 0], weights, means, variances), ell
        _, means, variances = m_step(X[:, 0], u)
    yield Step("end", memberships=u, log_likelihood=ell, means=means, variances=variances)


def em_cases() -> list[dict[str, Any]]:
    cases: list[tuple] = [
        ([0, 4], [1], [0], [1]),
        ([0, 1, 3, 4, 6], [0.5, 0.5], [2, 4], [2, 2]),
        ([0, 1, 2, 3, 7, 8, 9, 10], [0.5, 0.5], [4.5, 5.5], [12, 12]),  # it starts on a plateau
        ([-9, -7, 0, 1, 3, 4, 9, 10, 12], [0.25, 0.25, 0.5], [-5, 0, 5], [4, 4, 9]),
    ]
    return [
        {"X": np.array(x, float)[:, None]}
        | {name: np.array(part, float) for name, part in zip(MODEL, model, strict=True)}
        for x, *model in cases
    ]


def two_groups_and_start(rng: Generator, n: int) -> tuple:
    """Groups so far apart that no component collapses."""
    x = np.r_[rng.normal(-6, 1, n), rng.normal(6, 1, 4)].round(2)
    return x[:, None], np.array([0.25, 0.75]), np.array([-2.0, 3]), 6 + untidy.positive(rng, 2)


def same_fit(got: Trace, expected: Trace) -> bool:
    """Loosely, so that a run may stop a step sooner or later than ours."""
    fields = (*MODEL, "memberships", "log_likelihood")
    return all(close(got[-1].get(name), expected[-1].get(name), 0.01) for name in fields)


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
        name="07-likelihood",
        answer=log_likelihood,
        cases=e_step_cases,
        drawn=any_mixture,
        mistakes=[
            Mistake(
                lambda *given: np.log(heights_of(*given)).sum(),
                "Add each point's heights first, to get p(x). Then take the logarithm.",
            ),
            Mistake(
                lambda *given: np.log(heights_of(*given).sum()),
                "Each point needs its own logarithm. Add over the components only, with axis=1.",
            ),
            Mistake(
                lambda *given: np.log(heights_of(*given).sum(axis=1)).mean(),
                "That is the mean over the points. ℓ is their sum.",
            ),
            Mistake(
                lambda x, w, mu, v: log_likelihood(x, w * np.sqrt(2 * np.pi), mu, v),
                "The factor 1/√(2π) cancels in a share, but ℓ needs it.",
            ),
        ],
        hints=[
            "Start with the same n x k table of weighted heights as in your E-step.",
            "Row i of that table adds up to p(x_i). Take np.log of each such sum, and add those.",
        ],
        explanation="""
            The table is the one that the E-step builds. The E-step divides each row by its sum,
            and ℓ adds up the logarithms of those same sums. So a real program works out both at
            once, and ℓ costs it almost nothing.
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
                "That divides by n_c − 1, as a sample variance does. The likeliest fit uses n_c.",
            ),
            Mistake(
                lambda x, u: (*m_step(x, u)[:2], np.sqrt(m_step(x, u)[2])),
                "Those are standard deviations. Return their squares.",
            ),
        ],
        hints=[
            "Hold each line against its formula. The weights and the means are right.",
            "What does .mean(axis=0) divide by, and what does the formula divide by?",
        ],
        explanation="""
            `.mean(axis=0)` divides by all n points, but component c owns only n_c of them. Each
            variance came out too small by the factor n_c / n, which is the component's weight. So
            the fault is invisible with k = 1, and worst for the smallest component. A falling
            log-likelihood gives it away: a correct M-step can never lower it.
        """,
    ),
    WholeAlgorithm(
        name="07-em",
        answer=my_em,
        like=gmm,
        fields=(*MODEL, "memberships", "log_likelihood"),
        cases=em_cases,
        drawn=two_groups_and_start,
        same=same_fit,
        mistakes=[
            Mistake(stopping_after(0), "Your run shares the points out, but never refits."),
            Mistake(
                stopping_after(1),
                "Your run stops after one round. The gain is the new ℓ minus the old one, and the "
                "old one must be kept under another name.",
            ),
            Mistake(
                with_fixed_weights,
                "The weights never change. m_step returns new ones: use them in the next E-step.",
            ),
        ],
        hints=[
            "Each pass of the loop makes an E-step, works out ℓ, may stop, and makes an M-step.",
            "Before the loop, set previous = -np.inf, so that the first gain counts as large.",
            "weights, means, variances = m_step(x, u) replaces the whole model at once.",
        ],
        explanation="""
            k-means could wait until nothing changed, because its labels are whole numbers.
            Memberships go on changing by less and less, so EM needs a threshold. The run stops
            just after an E-step, so that the memberships and ℓ that it reports belong to its final
            bells. The version in the player also takes several columns, works in logarithms, and
            guards against the collapse that the second sitting shows.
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

QUESTIONS = [
    Question(
        name="07-recall-border",
        text="""
            On a line, k-means has one centre at 10, for a wide cluster of 900 points, and one at
            20, for a narrow cluster of 100. Where is the border between the two clusters?
        """,
        answer=15,
        wrong={
            19: "That allows for the sizes. k-means asks only which centre is nearer.",
            11: "That is the mean of all the points. Each point joins the nearer centre.",
        },
        explanation="""
            The border is halfway between the centres. k-means takes no notice of how wide or how
            common a cluster is. The method of this lesson uses both.
        """,
    ),
    Question(
        name="07-recall-weighted",
        text="""
            A point at 2 has weight 3, and a point at 10 has weight 1. Which centre gives the least
            weighted sum of squared distances?
        """,
        answer=4,
        wrong={
            6: "That is the plain mean. The point at 2 should count three times.",
            8: "Divide the weighted sum by the total weight, 4, and not by the number of points.",
            2: "The heavier point pulls harder, but the lighter one still pulls.",
        },
        explanation="""
            It is the weighted mean, (3 × 2 + 1 × 10) / (3 + 1) = 4. We shall use it with weights
            between 0 and 1.
        """,
    ),
    Question(
        name="07-bell",
        text="""
            A bell has centre 10 and variance 16. How high is it at x = 18, as a fraction of its
            height at the centre? Give two decimal places.
        """,
        answer=0.135,
        wrong={
            0.88: "That divides the offset by the variance. Divide by σ, its square root.",
            0.02: "That is exp(−z²). The exponent is only half as large.",
            0.37: "That is exp(−z/2). Square z before you halve it.",
        },
        explanation="""
            Here σ = 4, so z = (18 − 10) / 4 = 2. The bottom of the fraction is the same at both
            places, and cancels. That leaves exp(−2²/2) = 0.135.
        """,
    ),
    Question(
        name="07-share",
        veils=2,
        text="""
            At the point 1, the weighted heights are 0.110 for component 0 and 0.015 for component
            1. What is that point's membership in component 0?
        """,
        answer=0.88,
        wrong={
            1: "That is what k-means would say. Component 1 is low there, but it still gets its "
            "part.",
            0.12: "That is its membership in component 1, the lower bell.",
            0.22: "That is the bell's own height. Divide the weighted height by the sum of the "
            "two.",
        },
        explanation="""
            It is 0.110 / (0.110 + 0.015) = 0.88, and the other 0.12 goes to component 1.
        """,
    ),
    Question(
        name="07-both-left",
        veils=2,
        text="""
            The bells start at 45 and 60, each with σ of about 17. Nearly two thirds of the waits
            are near 80, and the rest are near 55. Where does the first M-step take the centre that
            starts at 45?
        """,
        answer="64",
        wrong={
            "40": "A centre is a weighted mean of the waits, and hardly any waits lie to the left "
            "of 45.",
            "48": "That is about where k-means would take it. Here a wait is divided, and a wide "
            "bell is still fairly high at 80.",
            "55": "That is the middle of the short waits. But this bell also gets a share of "
            "every long one.",
        },
        explanation="""
            A wait of 80 gives about a fifth of itself to that bell. There are so many long waits
            that these small shares add up, and pull its centre well past the short ones.
        """,
    ),
    Question(
        name="07-what-is-proved",
        text="""
            Four friends have each written EM. These are the values of ℓ that their programs print
            in four successive rounds. Which program must have a fault?
        """,
        answer="−52, −48, −49, −45",
        wrong={
            "−52, −52, −51, −30": "A long pause and then a leap is a plateau, as in our run on "
            "the waits.",
            "−12, −3, +4, +9": "ℓ can be positive. A thin bell has heights above 1, whose "
            "logarithms are above 0.",
            "−95, −41, −41, −41": "One large gain and then none is a run that has converged "
            "quickly.",
        },
        explanation="""
            ℓ fell from −48 to −49, which a correct round can never do. This makes a free test for
            any EM program that you write: assert that ℓ never falls by more than rounding.
        """,
    ),
    Question(
        name="07-tilt",
        text="""
            The third cross is at (3, 1), which lies on neither axis. What is its z², to one decimal
            place?
        """,
        answer=5.78,
        within=0.05,
        wrong={
            4: "That is its part across the axis alone. Or did you divide both coordinates' "
            "squares by 2.5? That ignores the tilt.",
            1.78: "That is its part along the axis alone. Add the part across.",
            11.56: "Each part is divided by √2, so its square is divided by 2.",
            2.4: "That is z itself. Leave it squared.",
        },
        explanation="""
            Along the axis it has (4² / 2) / 4.5 = 1.78, and across it (2² / 2) / 0.5 = 4. That
            makes 5.78, so it is outside the ellipse, although by a ruler it is nearer than (3, 3).
        """,
    ),
    Question(
        name="07-which-start",
        text="""
            Suppose that one random start in ten ends on the highest hill. What is the chance that
            all twenty of ours miss it? Give two decimal places.
        """,
        answer=0.12,
        wrong={
            0: "Twenty starts give two successes on average, but they may give none. Multiply the "
            "chances of missing.",
            0.88: "That is the chance that at least one of them finds it.",
            0.9: "That is the chance for one start. All twenty must miss.",
        },
        explanation="""
            Each start misses with probability 0.9, and the starts are independent, so all twenty
            miss with probability 0.9²⁰ = 0.12. Ten starts would all miss about one time in three.
        """,
    ),
    Question(
        name="07-sure",
        veils=2,
        text="""
            The player's last caption says that the mixture is less than 90% sure of only 5 of the
            200 crabs. It made 14 mistakes. What is the fewest of those that it can have made while
            at least 90% sure?
        """,
        answer=9,
        wrong={
            0: "That would need all 14 mistakes to be among the doubtful crabs, and there are "
            "only 5 of those.",
            5: "That is the most that can have been doubtful. How many does it leave?",
            14: "That is the most. Up to 5 of the mistakes could be the doubtful crabs.",
        },
        explanation="""
            Even if all 5 doubtful crabs are mistakes, 14 − 5 = 9 are left. The next cell has the
            true count.
        """,
    ),
    Question(
        name="07-how-high",
        veils=2,
        text="""
            One bell is centred exactly on the point at 6, and supplies nearly all of p(x) there.
            The other covers the remaining four points. The first bell's σ now shrinks from 0.1 to
            0.001. By how much does ℓ rise, to one decimal place?
        """,
        answer=4.6,
        within=0.05,
        wrong={
            100: "The height is multiplied by 100, but ℓ adds up the logarithms of the heights.",
            2: "That is the logarithm to base 10. Ours are natural logarithms.",
            9.2: "The height is in proportion to 1 / σ, and not to 1 / σ².",
            0: "The area stays 1, so a narrower bell is a taller one.",
        },
        explanation="""
            A bell's height at its own centre is 1/√(2πσ²). Dividing σ by 100 multiplies it by 100,
            so ℓ gains log 100 = 4.6. The other four terms do not change, and nothing stops σ from
            shrinking again.
        """,
    ),
]
