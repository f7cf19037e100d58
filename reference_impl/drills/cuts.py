"""Drills on the prices of a cut, and on the Laplacian."""

import numpy as np

from reference_impl.algorithms.cuts import cut_weight, normalized_cut, ratio_cut
from reference_impl.algorithms.cuts.by_hand import price_values
from reference_impl.algorithms.cuts.laplacians import plain_laplacian
from reference_impl.drills.problem import NAMES, Problem, added, paragraphs, table, topic, written
from reference_impl.inputs import Array
from reference_impl.views.words import listed


def small_graph(rng: np.random.Generator, n: int, edges: int) -> Array:
    upper = np.zeros((n, n), int)
    pairs = rng.permutation(np.transpose(np.triu_indices(n, 1)))[:edges]
    upper[pairs[:, 0], pairs[:, 1]] = rng.integers(1, 5, edges)
    return upper + upper.T


def edge_list(W: Array) -> tuple[Array, Array, Array]:
    """Each edge's two ends, and its name."""
    i, j = np.nonzero(np.triu(W))
    return i, j, np.array([f"{a}–{b}" for a, b in zip(NAMES[i], NAMES[j], strict=True)])


@topic("cut-prices", lesson="05")
def three_prices(rng: np.random.Generator) -> Problem | None:
    """The three prices of a cut."""
    W, inside = small_graph(rng, 5, 6), rng.permutation(5) < 2
    (i, j, edges), d, names = edge_list(W), W.sum(axis=1), NAMES[:5]
    is_cut = inside[i] != inside[j]
    if not d.all() or is_cut.sum() != 3 or not W[inside][:, inside].any():
        return None
    cut, ratio, normalized = (p(W, 1 * inside) for p in (cut_weight, ratio_cut, normalized_cut))
    c, a, b = written(cut), d[inside].sum(), d[~inside].sum()
    return Problem(
        question=paragraphs(
            f"A graph on the vertices A to E has these edges. Split {listed(names[inside])} from "
            "the other three, and find the three prices of that split.",
            table(["edge", *edges], ["weight", *W[i, j]]),
        ),
        answer={
            "The cut": cut,
            "The ratio cut": round(ratio, 2),
            "The normalised cut": round(normalized, 2),
        },
        solution=paragraphs(
            f"The edges with one end on each side are {listed(edges[is_cut])}, so the cut is "
            f"{added(W[i, j][is_cut])} = **{c}**.",
            f"The sides have 2 and 3 vertices, so the ratio cut is {c}/2 + {c}/3 = "
            f"**{written(ratio)}**.",
            table(["vertex", *names], ["degree", *d]),
            f"The volumes are {added(d[inside])} = {a} and {added(d[~inside])} = {b}, so the "
            f"normalised cut is {c}/{a} + {c}/{b} = **{written(normalized)}**.",
        ),
        given={"W": W, "inside": inside},
    )


@topic("laplacian", lesson="05")
def laplacian(rng: np.random.Generator) -> Problem | None:
    """A Laplacian, and the price of a vector."""
    W, f, v = small_graph(rng, 4, 4), rng.choice(np.arange(-3, 4), 4), rng.integers(4)
    if f.sum() or len(set(f)) < 3 or np.count_nonzero(W[v]) != 2:
        return None
    (i, j, edges), L, names = edge_list(W), plain_laplacian(W), NAMES[:4]
    run = price_values(f, W=W)
    terms = " + ".join(f"({written(a)})({written(b)})" for a, b in zip(L[v], f, strict=True))
    return Problem(
        question=paragraphs(
            f"A graph on the vertices A to D has these edges, and carries the values "
            f"f = {written(f)}, in that order. Write down its Laplacian L = D − W. Then find "
            f"{names[v]}'s entry of Lf, the disagreement T, and the price J = T / S, where S is "
            "the spread.",
            table(["edge", *edges], ["weight", *W[i, j]]),
        ),
        answer={
            f"{names[v]}'s entry of Lf": run.pulls[v],
            "T": run.disagreement,
            "J": round(run.objective, 2),
        },
        solution=paragraphs(
            "L has the degrees on its diagonal, and minus the weights elsewhere.",
            table(["L", *names], *([name, *row] for name, row in zip(names, L, strict=True))),
            f"Row {names[v]} times f is {terms} = **{written(run.pulls[v])}**.",
            "Each edge costs its weight times the square of the difference along it, so "
            f"T = {added(W[i, j] * (f[i] - f[j]) ** 2)} = **{written(run.disagreement)}**.",
            f"The mean of f is 0, so S = {added(f**2)} = {written(run.spread)}, and "
            f"J = {written(run.disagreement)} / {written(run.spread)} = "
            f"**{written(round(run.objective, 2))}**.",
        ),
        given={"W": W, "f": f, "v": v},
    )
