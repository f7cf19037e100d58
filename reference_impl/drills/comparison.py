"""Drills on the centre error and the maximal density estimator."""

import numpy as np

from reference_impl.algorithms.robust import mde
from reference_impl.comparison import center_error
from reference_impl.drills.problem import NAMES, Problem, paragraphs, table, topic, written
from reference_impl.views.words import listed


@topic("centre-error", lesson="15")
def worst_served(rng: np.random.Generator) -> Problem | None:
    """The centre error of a run."""
    true, found = np.sort(rng.choice(30, (2, 3), replace=False))
    gaps, error = np.abs(true[:, None] - found), center_error(true[:, None], found[:, None])
    if gaps.min(axis=0).max() == error:  # measuring from the found centres must not pass
        return None
    return Problem(
        question=f"Three groups on a line have true centres at {listed(true)}. A method puts its "
        f"centres at {listed(found)}. What is its centre error?",
        answer={"The centre error": error},
        solution=paragraphs(
            "Each true centre looks for its nearest found one.",
            table(
                ["true centre", *true],
                ["nearest found", *found[gaps.argmin(axis=1)]],
                ["distance", *gaps.min(axis=1)],
            ),
            f"The error is the longest of these distances, **{written(error)}**.",
        ),
        given={"true": true, "found": found},
    )


@topic("mde", lesson="15")
def one_round(rng: np.random.Generator) -> Problem | None:
    """One round of the maximal density estimator."""
    x, start, sigma = np.sort(rng.choice(21, 4, replace=False)), *rng.integers((3, 2), (18, 4))
    if np.sum(np.abs(x - start) <= 1.5 * sigma) != 3 or np.abs(x - start).max() < 4 * sigma:
        return None
    run = mde(x, init=start, scale=sigma, min_weight=0, max_iter=1)
    w, center = run[1].weights, run.center[0]
    squares = w * (x - center) ** 2
    answer = {"The new centre": round(center, 2), "The new σ": round(run.scale, 2)}
    head = ["point", *NAMES[:4]]
    return Problem(
        question=paragraphs(
            f"MDE starts at μ = {start} with σ = {sigma}, on these points. Reweigh, move and "
            "rescale once. Keep three decimal places in the weights.",
            table(head, ["position", *x]),
        ),
        answer=answer,
        within=0.021,
        solution=paragraphs(
            f"Each weight is w = exp(−d² / {2 * sigma**2}), and they add up to {w.sum():.3f}.",
            table(head, ["d²", *(x - start) ** 2], ["w", *(f"{each:.3f}" for each in w)]),
            f"The weighted mean is {w @ x:.3f} / {w.sum():.3f} = "
            f"**{written(answer['The new centre'])}**.",
            f"Measured from there, the values of w d² add up to {squares.sum():.3f}. With one "
            f"column, σ² = 2 × {squares.sum():.3f} / {w.sum():.3f}, so σ = "
            f"**{written(answer['The new σ'])}**.",
        ),
        given={"x": x, "start": start, "sigma": sigma},
    )
