"""Three prices for a partition of a graph."""

import numpy as np
from scipy import sparse

from reference_impl.algorithms.cuts.kernels import Graph, degrees, without_loops
from reference_impl.inputs import Affinities, Array, Labels, checked


def cluster_totals(W: Graph, labels: Array) -> tuple[Array, Array, Array]:
    """For each cluster: the weight that leaves it, its size and its volume. Noise is left out."""
    if labels.max() < 0:
        raise ValueError("labels are all noise (-1): put at least one vertex in a cluster")
    kept = np.flatnonzero(labels >= 0)
    W, labels = without_loops(W)[kept][:, kept], labels[kept]
    edges, sizes = sparse.coo_array(W), np.bincount(labels)
    is_cut = labels[edges.row] != labels[edges.col]
    leaving = np.bincount(labels[edges.row], edges.data * is_cut, minlength=len(sizes))
    return leaving, sizes, np.bincount(labels, degrees(W))


@checked
def cut_weight(W: Affinities, labels: Labels) -> float:
    """The total weight of the edges between clusters.

    Parameters
        W       n x n weights, dense or sparse: symmetric and not negative. The diagonal is ignored.
        labels  Each vertex's cluster. Vertices labelled -1 are left out.

    Cost: O(n²), or O(n + edges) if W is sparse.
    Reference: von Luxburg (2007), A tutorial on spectral clustering.
    """
    leaving, _, _ = cluster_totals(W, labels)
    return float(leaving.sum() / 2)  # each cut edge leaves two clusters


@checked
def ratio_cut(W: Affinities, labels: Labels) -> float:
    """The sum over the clusters of (weight that leaves) / (number of vertices).

    Parameters
        W       n x n weights, dense or sparse: symmetric and not negative. The diagonal is ignored.
        labels  Each vertex's cluster. Vertices labelled -1 are left out.

    Cost: O(n²), or O(n + edges) if W is sparse.
    Reference: von Luxburg (2007), A tutorial on spectral clustering.
    """
    leaving, sizes, _ = cluster_totals(W, labels)
    return float((leaving / sizes).sum())


@checked
def normalized_cut(W: Affinities, labels: Labels) -> float:
    """The sum over the clusters of (weight that leaves) / (total degree), with 0/0 as 0.

    Parameters
        W       n x n weights, dense or sparse: symmetric and not negative. The diagonal is ignored.
        labels  Each vertex's cluster. Vertices labelled -1 are left out.

    Cost: O(n²), or O(n + edges) if W is sparse.
    Reference: Shi and Malik (2000), Normalized cuts and image segmentation.
    """
    leaving, _, volumes = cluster_totals(W, labels)
    return float((leaving[volumes > 0] / volumes[volumes > 0]).sum())
