"""What the methods on graphs ask of their arguments."""

from typing import Annotated, Any, Literal

import numpy as np
from scipy import sparse

from reference_impl.algorithms.cuts.graphs import Graph, components
from reference_impl.inputs import Arguments, Array, Points, whole
from reference_impl.inputs.arrays import data_of
from reference_impl.inputs.validation import warn

MOST_DENSE_POINTS = 4_000
MOST_EDGES = 5_000_000
CURES = {
    "gaussian": "lower gamma",
    "linear": 'use affinity="gaussian"',
    "neighbors": "raise n_neighbors",
    "precomputed": "build a graph with more edges",
}


def neighbor_count(name: str, value: Any, others: Arguments) -> int:
    n = data_of(others).shape[0]
    count = whole(at_least=2, at_most=max(n, 2))(name, value, others)
    if n * count > MOST_EDGES:
        raise ValueError(
            f"{name} = {count} would give {n:,} points more than {MOST_EDGES:,} edges: "
            f"choose at most {MOST_EDGES // n}"
        )
    return count


def few_enough(name: str, X: Array, others: Arguments) -> Array:
    """Refuse to build a kernel's n x n matrix for too many points."""
    if others.get("affinity") not in ("neighbors", "precomputed") and len(X) > MOST_DENSE_POINTS:
        raise ValueError(
            f"{name} has {len(X):,} points, but a kernel weighs every pair and takes at most "
            f'{MOST_DENSE_POINTS:,}: use a neighbour graph (affinity="neighbors"), or a sample'
        )
    return X


Affinity = Literal["gaussian", "linear", "neighbors", "precomputed"]
NeighborCount = Annotated[int, neighbor_count]
FewPoints = Annotated[Points, few_enough]


def require_few_edges(sizes: Array) -> None:
    if sizes.sum() > 2 * MOST_EDGES:
        raise ValueError(
            f"so many points repeat that row {sizes.argmax()} has {sizes.max():,} nearest "
            f"neighbours, and the graph would pass {MOST_EDGES:,} edges: drop the repeated rows, "
            "as np.unique(X, axis=0) does"
        )


def most_points(arguments: Arguments) -> int:
    """The limit on rows. `few_enough` holds the kernels to the dense one."""
    given_densely = arguments["affinity"] == "precomputed" and not sparse.issparse(arguments["X"])
    return MOST_DENSE_POINTS if given_densely else 200_000


def splits_in_two(arguments: Arguments) -> None:
    if arguments["assign"] in ("zero", "median") and arguments["k"] != 2:
        raise ValueError(
            f"assign={arguments['assign']!r} makes two clusters, but k = {arguments['k']}: "
            'choose k = 2, or assign="kmeans" or "cluster_qr"'
        )


def two_vertices(arguments: Arguments) -> None:
    if arguments["W"].shape[0] < 2:
        raise ValueError("W has only one vertex, so there is nothing to cut: give at least two")


def report_pieces(W: Graph, k: int, affinity: str) -> None:
    """Say so if the graph has fallen into more pieces than the eigenvectors can tell apart."""
    pieces = components(W)
    count, isolated = pieces.max() + 1, (pieces < 0).nonzero()[0]
    cure = CURES[affinity]
    if len(pieces) - len(isolated) < k:
        raise ValueError(
            f"only {len(pieces) - len(isolated)} of the graph's {len(pieces)} vertices have an "
            f"edge, too few for k = {k}: lower k, or {cure}"
        )
    if len(isolated):
        warn(
            f"The graph has no edge at {len(isolated)} of its vertices (the first is row "
            f"{isolated[0]}), and these are labelled -1. To cluster them, {cure}."
        )
    if count > k:
        warn(
            f"The graph has {count} components but k = {k}, so the smallest {count - k + 1} share "
            f"a cluster although no edge joins them. Raise k, or {cure}."
        )


def one_for_each_vertex(name: str, W: Graph, values: Any) -> None:
    if values is not None and (len(values) != W.shape[0] or np.size(values) != W.shape[0]):
        raise ValueError(
            f"{name} has {np.size(values)} entries but the graph has {W.shape[0]} vertices: "
            "give one for each"
        )


def marks_fit(arguments: Arguments) -> None:
    one_for_each_vertex("marked", arguments["W"], arguments["marked"])


def values_fit(arguments: Arguments) -> None:
    one_for_each_vertex("f", arguments["W"], arguments["f"])
    if not np.ptp(arguments["f"]):
        raise ValueError("f is the same on every vertex, so its spread is 0: change one value")
