"""Drills on modularity, and on one move of Louvain."""

import numpy as np

from reference_impl.algorithms.community import modularity
from reference_impl.drills.cuts import edge_list, small_graph
from reference_impl.drills.problem import (
    NAMES,
    Problem,
    added,
    has_tie,
    is_round,
    paragraphs,
    table,
    topic,
    written,
)
from reference_impl.views.words import listed


@topic("modularity", lesson="19")
def two_communities(rng: np.random.Generator) -> Problem | None:
    """The modularity of two communities."""
    W, first = small_graph(rng, 6, 7), rng.permutation(6) < 3
    if W.sum() != 40:
        return None
    (i, j, edges), d, names = edge_list(W), W.sum(axis=1), NAMES[:6]
    is_inside, a, b = first[i] == first[j], d[first].sum(), d[~first].sum()
    if not d.all() or is_inside.sum() != 4 or a % 4:
        return None
    inside, Q = W[i, j][is_inside], modularity(W, 1 * first)
    share, expected = inside.sum() / 20, (a**2 + b**2) / 1600
    return Problem(
        question=paragraphs(
            f"A graph on the vertices A to F has these edges. One community holds "
            f"{listed(names[first])}, and the other holds the rest. Find the share of the weight "
            "that lies inside communities, the share expected by chance, and the modularity Q.",
            table(["edge", *edges], ["weight", *W[i, j]]),
        ),
        answer={"The share inside": share, "The share expected": expected, "Q": round(Q, 2)},
        solution=paragraphs(
            f"The weights add up to m = 20. The edges inside are {listed(edges[is_inside])}, so "
            f"the share inside is ({added(inside)}) / 20 = **{written(share)}**.",
            table(["vertex", *names], ["degree", *d]),
            f"The volumes are {added(d[first])} = {a} and {added(d[~first])} = {b}, so the share "
            f"expected is ({a}/40)² + ({b}/40)² = **{written(expected)}**.",
            f"Q = {written(share)} − {written(expected)} = **{written(Q)}**.",
        ),
        given={"W": W, "first": first},
    )


@topic("louvain-move", lesson="19")
def one_move(rng: np.random.Generator) -> Problem | None:
    """One move of Louvain, at a given resolution."""
    weights, volumes = rng.integers(1, 7, 3), 5 * rng.integers(2, 12, 3)
    d, r, names = weights.sum(), rng.choice([0.5, 2]), ["X", "Y", "Z"]
    others = volumes - [d, 0, 0]
    pulls = weights - r * d * others / 200
    if (
        (others < 2 * weights).any()
        or not is_round(pulls)
        or has_tie(-pulls, 0.1)
        or pulls.max() <= 0
    ):
        return None
    best = names[pulls.argmax()]
    worked = [
        f"The pull of {name} is {w} − {written(r)} × {d} × {volume} / 200 = **{written(pull)}**."
        for name, w, volume, pull in zip(names, weights, others, pulls, strict=True)
    ]
    return Problem(
        question=paragraphs(
            f"In a graph with 2m = 200, it is the turn of a vertex that is now in community X. The "
            "table accounts for all its edges, and X's volume includes the vertex itself. At "
            f"resolution r = {written(r)}, find each community's pull. Where does the vertex end?",
            table(
                ["community", *names], ["weight from the vertex", *weights], ["volume", *volumes]
            ),
        ),
        answer={f"The pull of {name}": pull for name, pull in zip(names, pulls, strict=True)}
        | {"It ends in": best},
        options={"It ends in": names},
        solution=paragraphs(
            f"The vertex has degree {added(weights)} = {d}. Taking it out of X leaves a volume of "
            f"{volumes[0]} − {d} = {others[0]}.",
            *worked,
            f"The strongest pull beats the 0 of standing alone, so the vertex ends in **{best}**.",
        ),
        given={"weights": weights, "volumes": volumes, "r": r},
    )
