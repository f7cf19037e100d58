"""Spectral clustering."""

from typing import Annotated, Literal

from reference_impl.algorithms.cuts.grouping import GROUPINGS, group_rows, unit_rows
from reference_impl.algorithms.cuts.kernels import build_graph
from reference_impl.algorithms.cuts.laplacians import (
    LAPLACIANS,
    first_eigenvector,
    smallest_eigenpairs,
)
from reference_impl.algorithms.cuts.validation import (
    Affinity,
    NeighborCount,
    few_enough,
    most_points,
    report_pieces,
    splits_in_two,
)
from reference_impl.inputs import ClusterCount, PointsOrAffinities, Positive, Seed
from reference_impl.trace import Step, Steps, traced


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
    L = LAPLACIANS[laplacian](W)
    yield Step("laplacian", rule=LAPLACIANS[laplacian])
    eigenvalues, U = smallest_eigenpairs(L, k, first_eigenvector(W, laplacian))
    yield Step("spectrum", eigenvalues=eigenvalues, rule=smallest_eigenpairs)
    for column in range(k):
        yield Step("eigenvector", column=column, eigenvector=U[:, column])
    yield Step("embed", eigenvectors=U, embedding=U)  # row i of U stands for point i
    yield Step("normalize", embedding=unit_rows(U))
    labels = group_rows(U, assign, seed)
    yield Step("group", labels=labels, rule=GROUPINGS[assign])
