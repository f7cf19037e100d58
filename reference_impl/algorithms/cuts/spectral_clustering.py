"""Spectral clustering."""

from typing import Annotated, Literal

from scipy import sparse

from reference_impl.algorithms.cuts.grouping import GROUPINGS, group_rows, unit_rows
from reference_impl.algorithms.cuts.kernels import (
    MOST_DENSE_POINTS,
    Affinity,
    Graph,
    NeighborCount,
    build_graph,
    few_enough,
)
from reference_impl.algorithms.cuts.laplacians import LAPLACIANS, components, smallest_eigenpairs
from reference_impl.inputs import Arguments, ClusterCount, PointsOrAffinities, Positive, Seed
from reference_impl.inputs.validation import warn
from reference_impl.trace import Step, Steps, traced

CURES = {
    "gaussian": "lower gamma",
    "linear": 'use affinity="gaussian"',
    "neighbors": "raise n_neighbors",
    "precomputed": "build a graph with more edges",
}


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


@traced(max_points=most_points, check=splits_in_two, summary=("labels", "eigenvalues"))
def spectral(
    X: Annotated[PointsOrAffinities, few_enough],
    k: ClusterCount,
    *,
    affinity: Affinity = "gaussian",
    gamma: Positive | None = None,
    n_neighbors: NeighborCount | None = None,
    laplacian: Literal["normalized", "plain"] = "normalized",
    assign: Literal["kmeans", "zero", "median", "cluster_qr"] = "kmeans",
    seed: Seed = None,
) -> Steps:
    """Give each point new coordinates from the graph Laplacian's eigenvectors, and group those.

    Parameters
        X            n x d points, or n x n weights (dense or sparse) if they are precomputed.
        k            The number of clusters.
        affinity     "gaussian", "linear", "neighbors" or "precomputed". The diagonal is ignored.
        gamma        For "gaussian": the weights are exp(-gamma d²). By default it is 1/(2σ²),
                     where σ is the mean distance to the (log n + 1)-th nearest neighbour.
        n_neighbors  For "neighbors": 10 by default, counting the point itself.
        laplacian    "normalized" aims at the normalised cut, and "plain" at the ratio cut.
        assign       "kmeans" or "cluster_qr"; for k = 2, also a split at "zero" or the "median".
        seed         An integer or a NumPy generator, for k-means.

    Result
        labels        Each point's cluster, from 0. A point with no edge is noise, -1.
        affinities    The graph's weights, W.
        eigenvalues   The smallest, in rising order: 11, or k + 1 if that is more.
        eigenvectors  n x k: those of the k smallest eigenvalues, zeros included.
        embedding     n x k: the same, with each row scaled to length 1.

    Phases: graph, laplacian, spectrum, eigenvector (k times), embed, normalize, group.
    Cost: O(n³) time and O(n²) memory, for at most 4,000 points. A sparse graph may have 200,000,
        and takes about O(n^1.5) time for points in a plane, but far more in many dimensions.
    Reference: Shi and Malik (2000), Normalized cuts and image segmentation; Ng, Jordan and Weiss
        (2001), On spectral clustering; Damle, Minden and Ying (2019), for cluster_qr.
    """
    W = build_graph(X, affinity, gamma, n_neighbors)
    report_pieces(W, k, affinity)
    yield Step("graph", affinities=W, rule=build_graph)
    L, flat = LAPLACIANS[laplacian](W)
    yield Step("laplacian", rule=LAPLACIANS[laplacian])
    eigenvalues, U = smallest_eigenpairs(L, flat, k)
    yield Step("spectrum", eigenvalues=eigenvalues)
    for column in range(k):
        yield Step("eigenvector", column=column, eigenvector=U[:, column])
    yield Step("embed", eigenvectors=U, embedding=U)  # row i of U stands for point i
    yield Step("normalize", embedding=unit_rows(U))
    labels = group_rows(U, assign, seed)
    yield Step("group", labels=labels, rule=GROUPINGS[assign])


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
