"""Moving one vertex at a time into the community that pulls it most."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np

from reference_impl.algorithms.community.collapsing import renumbered
from reference_impl.algorithms.community.modularity_score import modularity_of
from reference_impl.algorithms.cuts.graphs import Graph, degrees, without_loops
from reference_impl.inputs import Array
from reference_impl.trace import Step, Steps

SMALL = 20  # in a larger graph, a step for every move would be far too many
ROUNDING = 1e-10  # a smaller gain, as a share of the degree, is a tie: or the run might never end

Edges = list[tuple[int, float]]  # one vertex's neighbours, each with the weight of its edge


def move_vertices(W: Graph, start: Array, groups: Array, resolution: float, rng: Any) -> Steps:
    """Sweep through the vertices in random order, until none moves. Return their communities."""
    n, edges, d = W.shape[0], edge_lists(W), degrees(W).tolist()
    labels, rate = start.tolist(), resolution / sum(d)  # r / 2m
    while True:
        volumes, moves = defaultdict(float, enumerate(np.bincount(labels, d).tolist())), 0
        for i in rng.permutation(n).tolist():
            own = labels[i]
            volumes[own] -= d[i]  # take i out, so that its own community competes like any other
            pulls = pulls_on(edges[i], d[i] * rate, own, labels, volumes)
            best = max(pulls, key=pulls.__getitem__)
            labels[i] = best if pulls[best] > pulls[own] + ROUNDING * d[i] else own
            volumes[labels[i]] += d[i]
            moves += labels[i] != own
            if labels[i] != own and n <= SMALL:
                now = state(W, labels, groups, resolution)
                yield Step("move", rule=pulls_on, vertex=i, left=own, **now)
        yield Step("sweep", moves=moves, **state(W, labels, groups, resolution))
        if not moves:
            return renumbered(labels)


def pulls_on(edges: Edges, charge: float, own: int, labels: list[int], volumes: dict) -> dict:
    """pull_c = (weight from i into c) - r d_i vol_c / 2m, where `charge` is r d_i / 2m.

    Only its own community, its neighbours' and an empty one can be best.
    """
    weights = {own: 0.0, len(volumes): 0.0}  # no community has the number len(volumes) yet
    for j, w in edges:
        weights[labels[j]] = weights.get(labels[j], 0) + w
    return {c: w - charge * volumes.get(c, 0) for c, w in weights.items()}


def edge_lists(W: Graph) -> list[Edges]:
    """Each vertex's edges to the others, from a sparse W."""
    W = without_loops(W).sorted_indices()
    pairs = list(zip(W.indices.tolist(), W.data.tolist(), strict=True))
    return [pairs[first:last] for first, last in pairwise(W.indptr)]


def state(W: Graph, labels: Any, groups: Array, resolution: float) -> dict[str, Any]:
    """What a step reports: the community of each original vertex, and Q."""
    labels = np.array(labels)
    return {"labels": labels[groups], "modularity": modularity_of(W, labels, resolution)}
