"""Drills on the two steps of EM."""

import numpy as np

from reference_impl.algorithms.mixture.density import Mixture, log_heights
from reference_impl.algorithms.mixture.halves import m_step
from reference_impl.drills.problem import (
    Problem,
    added,
    is_round,
    paragraphs,
    table,
    topic,
    written,
)


@topic("e-step", lesson="07")
def one_share(rng: np.random.Generator) -> Problem | None:
    """An E-step for one point."""
    x, w = int(rng.integers(0, 13)), rng.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    weights, means = np.array([w, 1 - w]), np.sort(rng.choice(13, 2, replace=False))
    sigmas = rng.choice([1, 2, 4], 2, replace=False)
    z = (x - means) / sigmas
    if not (is_round(z, places=1) and z.all() and np.abs(z).max() <= 2):
        return None
    model = Mixture(weights, means[:, None], sigmas[:, None, None] ** 2.0)
    h = np.exp(log_heights(np.array([[x]]), model)[0])
    u, log_p = round(h[0] / h.sum(), 2), round(np.log(h.sum()), 2)
    if not 0.1 <= u <= 0.9:
        return None
    head = ["component", "0", "1"]
    return Problem(
        question=paragraphs(
            f"A mixture has these two components. Find the membership of a point at {x} in "
            "component 0, and the term log p(x) that this point adds to ℓ. Use a calculator, and "
            "natural logarithms.",
            table(head, ["weight", *weights], ["centre", *means], ["variance", *sigmas**2]),
        ),
        answer={"The membership in component 0": u, "log p(x)": log_p},
        solution=paragraphs(
            "Measure the point's offset from each centre in standard deviations. Then find each "
            "bell's height there, and multiply it by the component's weight.",
            table(
                head,
                ["σ, the root of the variance", *sigmas],
                ["z = (x − μ) / σ", *z],
                ["N = exp(−z²/2) / (σ √(2π))", *(written(N, 4) for N in h / weights)],
                ["h = weight × N", *(written(height, 4) for height in h)],
            ),
            f"The two values of h add up to p(x) = {written(h.sum(), 4)}. Component 0's share is "
            f"{written(h[0], 4)} / {written(h.sum(), 4)}, which is about **{written(u)}**, and "
            f"log p(x) is about **{written(log_p)}**.",
        ),
        given={"x": x, "weights": weights, "means": means, "variances": sigmas**2},
    )


@topic("m-step", lesson="07")
def one_refit(rng: np.random.Generator) -> Problem | None:
    """An M-step for one component."""
    x = np.sort(rng.choice(12, 4, replace=False))
    u = np.sort(rng.integers(1, 10, 4))[::-1] / 10
    if len(set(u)) < 3 or not is_round(u @ x / u.sum(), places=0):
        return None
    model = m_step(x[:, None].astype(float), u[:, None], "full", np.zeros(1))
    weight, mean, variance = (part.item() for part in model)
    if not is_round(weight, variance):
        return None
    d2, n_c = (x - mean) ** 2, written(u.sum())
    head = ["point", *x]
    return Problem(
        question=paragraphs(
            "An E-step has given these four points their memberships in component 0. Find that "
            "component's new weight, centre and variance.",
            table(head, ["membership", *u]),
        ),
        answer={"The weight": weight, "The centre": mean, "The variance": variance},
        solution=paragraphs(
            f"The component holds {added(u)} = {n_c} of the 4 points, so its weight is "
            f"{n_c} / 4 = **{written(weight)}**.",
            "Multiply each point by its membership, add, and divide by what the component holds. "
            f"The centre is ({added(u * x)}) / {n_c} = **{written(mean)}**.",
            table(head, ["d² to the new centre", *d2], ["membership × d²", *u * d2]),
            f"The variance is ({added(u * d2)}) / {n_c} = **{written(variance)}**.",
        ),
        given={"x": x, "u": u},
    )
