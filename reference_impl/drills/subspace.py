"""Drills on matching pursuit, and on shrinking."""

import numpy as np

from reference_impl.algorithms.subspace.admm import soft_threshold
from reference_impl.drills.problem import (
    NAMES,
    Problem,
    added,
    has_tie,
    paragraphs,
    table,
    topic,
    written,
)


@topic("residual", lesson="06")
def one_pick(rng: np.random.Generator) -> Problem | None:
    """A helper, its residual and the next helper."""
    H = np.array([rng.permutation([0.6, 0.8, 0]) for _ in range(3)]) * rng.choice([-1, 1], (3, 3))
    x, names = rng.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5], 3), NAMES[:3].tolist()
    products = H @ x
    first = np.abs(products).argmax()
    residual = x - products[first] * H[first]
    later = H @ residual
    if has_tie(-np.abs([products, later]), 0.1) or np.abs(later).max() < 0.5:
        return None
    second, v = np.abs(later).argmax(), written(products[first])
    return Problem(
        question=paragraphs(
            f"Orthogonal matching pursuit is to rebuild the point {written(x)} from these three, "
            "which have length 1. Leave the point itself unscaled. Pick its first helper, fit it, "
            "and use the residual to pick the second.",
            table(["helper", *names], ["(x, y, z)", *H]),
        ),
        answer={
            "The first helper": names[first],
            "Its coefficient, while it is alone": products[first],
            "x of the residual": residual[0],
            "The second helper": names[second],
        },
        options={"The first helper": names, "The second helper": names},
        solution=paragraphs(
            table(["helper", *names], ["dot product with the point", *products]),
            f"The largest in size belongs to **{names[first]}**, and that dot product, **{v}**, "
            f"is its coefficient. The residual is {written(x)} − ({v}) × {written(H[first])} = "
            f"**{written(residual)}**.",
            table(["helper", *names], ["dot product with the residual", *later]),
            f"The largest in size now belongs to **{names[second]}**.",
        ),
        given={"x": x, "H": H},
    )


@topic("shrinking", lesson="06")
def shrinking(rng: np.random.Generator) -> Problem | None:
    """Soft thresholding, and the L1 norm."""
    a, t = rng.choice(np.arange(-19, 20), 5, replace=False) / 20, rng.integers(2, 8) / 20
    v = soft_threshold(a, t)
    if not v.min() < 0 < v.max() or v.all() or not a.all() or t in np.abs(a):
        return None
    kept = np.abs(v[v != 0])
    return Problem(
        question=f"A fit asks for the coefficients {written(a)}. Soft-threshold them by "
        f"t = {written(t)}.",
        answer={
            "How many become 0": 5 - len(kept),
            "The lowest one afterwards": v.min(),
            "The L1 norm afterwards": kept.sum(),
        },
        solution=paragraphs(
            f"Each moves towards 0 by {written(t)}, and stops if it gets there.",
            table(["before", *a], ["after", *v]),
            f"The number of zeros is **{5 - len(kept)}**. The lowest is **{written(v.min())}**. "
            f"The L1 norm adds up the sizes: {added(kept)} = **{written(kept.sum())}**.",
        ),
        given={"a": a, "t": t},
    )
