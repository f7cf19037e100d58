"""Drills on projections, stress, and t-SNE's chances and forces."""

import numpy as np

from reference_impl.algorithms.embedding import mds
from reference_impl.algorithms.embedding.power_iteration import covariance_matrix
from reference_impl.algorithms.embedding.stochastic_neighbors import (
    closeness,
    forces,
    neighbor_probabilities,
    perplexities,
)
from reference_impl.drills.problem import (
    NAMES,
    Problem,
    added,
    is_round,
    paragraphs,
    table,
    topic,
    written,
)

PAIRS, PAIR_NAMES = np.triu_indices(3, 1), ["A and B", "A and C", "B and C"]


@topic("pca", lesson="17")
def variance_along_a_line(rng: np.random.Generator) -> Problem | None:
    """A covariance matrix, and the variance along a direction."""
    X, v = rng.integers(0, 9, (4, 2)), rng.permutation([0.6, 0.8])
    Z = X - X.mean(axis=0)
    C = covariance_matrix(Z)
    if not is_round(Z, places=0) or len(np.unique(X, axis=0)) < 4 or not C.all():
        return None
    w, head = C @ v, ["point", *"PQRS"]
    return Problem(
        question=paragraphs(
            f"Find the covariance matrix C of these points. Then multiply v = {written(v)} by it, "
            "and find the variance along v.",
            table(head, ["(x, y)", *X]),
        ),
        answer={
            "The covariance of x and y": C[0, 1],
            "The first entry of Cv": w[0],
            "The variance along v": v @ w,
        },
        solution=paragraphs(
            f"Subtract the mean, which is {written(X.mean(axis=0))}.",
            table(head, ["centred", *Z], ["x × y", *Z.prod(axis=1)]),
            f"The means of the squares are {written(C[0, 0])} for x and {written(C[1, 1])} for y. "
            f"The mean of the products is the covariance, **{written(C[0, 1])}**.",
            f"C's rows are {written(C[0])} and {written(C[1])}. Their dot products with v are "
            f"**{written(w[0])}** and {written(w[1])}, and these make up Cv.",
            f"The variance is v · Cv = {written(v)} · {written(w)} = **{written(v @ w)}**.",
        ),
        given={"X": X, "v": v},
    )


@topic("mds", lesson="17")
def one_move(rng: np.random.Generator) -> Problem | None:
    """The stress of a map, and one move of SMACOF."""
    y, wanted = rng.choice(np.arange(-7, 8), 3, replace=False), rng.integers(2, 13, 3)
    if y.sum() or 2 * wanted.max() > wanted.sum():
        return None
    D = np.zeros((3, 3))
    D[PAIRS] = wanted
    start, moved = mds(D + D.T, 1, metric="precomputed", init=y, max_iter=1)
    if not is_round(moved.embedding[0]):
        return None
    on_map, proposals = np.abs(y[:, None] - y)[PAIRS], y + D[0] * np.sign(y[0] - y)
    return Problem(
        question=paragraphs(
            f"On a map with one axis, A is at {written(y[0])}, B at {written(y[1])} and C at "
            f"{written(y[2])}. Find its stress, and where one move of SMACOF takes A.",
            table(["pair", *PAIR_NAMES], ["true distance", *wanted]),
        ),
        answer={"The stress": start.objective, "A's new place": moved.embedding[0, 0]},
        solution=paragraphs(
            table(["pair", *PAIR_NAMES], ["on the map", *on_map], ["error", *(on_map - wanted)]),
            f"The stress is {added((on_map - wanted) ** 2)} = **{written(start.objective)}**.",
            "Each of the others proposes a place at the true distance from itself, on the side "
            f"where A is now. B proposes {written(proposals[1])}, C proposes "
            f"{written(proposals[2])}, and A proposes to stay at {written(y[0])}. The mean of the "
            f"three is **{written(moved.embedding[0, 0])}**.",
        ),
        given={"y": y, "wanted": wanted},
    )


@topic("perplexity", lesson="18")
def chances_and_perplexity(rng: np.random.Generator) -> Problem | None:
    """A point's chances of picking each neighbour, and their perplexity."""
    x, sigma = np.r_[0, np.sort(rng.choice(np.arange(1, 16), 3, replace=False))], rng.integers(2, 9)
    if not sigma < x[-1] <= 2.5 * sigma:
        return None
    chances = neighbor_probabilities(np.abs(x[:, None] - x) * 1.0, np.full(4, sigma))
    p, perplexity = chances[0, 1:], perplexities(chances)[0]
    heights = np.exp(-(x[1:] ** 2) / (2 * sigma**2))
    rows = {"height": heights, "chance p": p, "−p log p": -p * np.log(p)}
    return Problem(
        question=paragraphs(
            f"In t-SNE, A has the width σ = {sigma}, and there are three other points. Keep three "
            "decimal places as you work.",
            table(["point", *NAMES[1:4]], ["distance from A", *x[1:]]),
        ),
        answer={
            "The chance that A picks B": round(p[0], 2),
            "A's perplexity": round(perplexity, 2),
        },
        solution=paragraphs(
            f"Each height is exp(−d² / {2 * sigma**2}), and a chance is its share of their sum.",
            table(
                ["point", *NAMES[1:4]],
                *([name, *(written(value, 3) for value in row)] for name, row in rows.items()),
            ),
            f"So A picks B with chance **{written(p[0])}**. The last row adds up to "
            f"{np.log(perplexity):.3f}, and e to that power is **{written(perplexity)}**.",
        ),
        given={"distances": x[1:], "sigma": sigma},
    )


@topic("tsne", lesson="18")
def force_on_a_point(rng: np.random.Generator) -> Problem | None:
    """The force on one point of a t-SNE map."""
    y, p = rng.choice(6, 3, replace=False), (1 + rng.multinomial(7, [1 / 3] * 3)) / 20
    P, Y = np.zeros((3, 3)), y[:, None] * 1.0
    P[PAIRS] = p
    T, force = closeness(Y), forces(P + P.T, Y)[0, 0]
    if abs(force) < 0.05:
        return None
    t, q = T[PAIRS], T[PAIRS] / T.sum()
    terms = (p - q)[:2] * t[:2] * (y[1:] - y[0])
    return Problem(
        question=paragraphs(
            f"On a t-SNE map with one axis, A is at {y[0]}, B at {y[1]} and C at {y[2]}. Find the "
            "force on A, with its sign. Keep three decimal places as you work.",
            table(["pair", *PAIR_NAMES], ["p", *p]),
        ),
        answer={"q of A and B": round(q[0], 2), "The force on A": round(force, 2)},
        solution=paragraphs(
            "Each closeness is t = 1 / (1 + d²). Every pair counts in both orders, so the total "
            f"is {T.sum():.3f}, and q is t divided by that.",
            table(
                ["pair", *PAIR_NAMES],
                ["t", *(written(value, 3) for value in t)],
                ["q", *(written(value, 3) for value in q)],
            ),
            f"So q of A and B is **{written(q[0])}**. The term (p − q) × t × (the other's place − "
            f"A's place) is {written(terms[0], 3)} for B and {written(terms[1], 3)} for C. Four "
            f"times their sum is **{written(force)}**.",
        ),
        given={"y": y, "p": p},
    )
