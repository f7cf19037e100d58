"""Three prices for a partition of a graph."""

import numpy as np

from reference_impl.algorithms.cuts.graphs import Graph, without_loops
from reference_impl.inputs import Affinities, Array, Labels, checked


def cluster_totals(W: Graph, labels: Array) -> tuple[Array, Array, Array]:
    """cut_c, n_c and vol_c: the weight that leaves each cluster, its size and its volume."""
    if labels.max() < 0:
        raise ValueError("labels are all noise (-1): put at least one vertex in a cluster")
    W, clustered = without_loops(W), labels >= 0
    cuts, sizes, volumes = np.zeros((3, labels.max() + 1))
    for c in range(labels.max() + 1):
        inside = labels == c
        outside = clustered & ~inside
        cuts[c] = inside @ W @ outside  # Σ w_ij over i inside and j outside
        sizes[c] = inside.sum()
        volumes[c] = inside @ W @ clustered  # Σ d_i over i inside
    return cuts, sizes, volumes


@checked
def cut_weight(W: Affinities, labels: Labels) -> float:
    """The total weight of the edges between clusters.

    Parameters
        W       n x n weights, dense or sparse: symmetric and not negative. The diagonal is ignored.
        labels  Each vertex's cluster. Vertices labelled -1 are left out.

    Cost: O(kn²), or O(k(n + edges)) if W is sparse.
    Reference: von Luxburg (2007), A tutorial on spectral clustering.
    """
    cuts, _, _ = cluster_totals(W, labels)
    return float(cuts.sum() / 2)  # each cut edge leaves two clusters


@checked
def ratio_cut(W: Affinities, labels: Labels) -> float:
    """Σ_c cut_c / n_c: the weight that leaves each cluster, over its number of vertices.

    Parameters
        W       n x n weights, dense or sparse: symmetric and not negative. The diagonal is ignored.
        labels  Each vertex's cluster. Vertices labelled -1 are left out.

    Cost: O(kn²), or O(k(n + edges)) if W is sparse.
    Reference: von Luxburg (2007), A tutorial on spectral clustering.
    """
    cuts, sizes, _ = cluster_totals(W, labels)
    return float((cuts / sizes).sum())


@checked
def normalized_cut(W: Affinities, labels: Labels) -> float:
    """Σ_c cut_c / vol_c: the weight that leaves each cluster, over its degrees. 0/0 is 0.

    Parameters
        W       n x n weights, dense or sparse: symmetric and not negative. The diagonal is ignored.
        labels  Each vertex's cluster. Vertices labelled -1 are left out.

    Cost: O(kn²), or O(k(n + edges)) if W is sparse.
    Reference: Shi and Malik (2000), Normalized cuts and image segmentation.
    """
    cuts, _, volumes = cluster_totals(W, labels)
    return float((cuts[volumes > 0] / volumes[volumes > 0]).sum())
