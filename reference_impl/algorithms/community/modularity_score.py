"""Modularity: how much more weight lies inside the communities than chance would put there."""

import numpy as np
from scipy import sparse

from reference_impl.algorithms.community.validation import GraphWithEdges
from reference_impl.algorithms.cuts.graphs import Graph, degrees
from reference_impl.inputs import Array, Labels, Positive, checked


def modularity_of(W: Graph, labels: Array, resolution: float) -> float:
    """Q = Σ_c [in_c / m - r (vol_c / 2m)²], where m is the total weight of the edges."""
    table, two_m = sparse.coo_array(W), W.sum()  # the table holds each edge twice
    inside = table.data[labels[table.row] == labels[table.col]].sum() / two_m
    volumes = np.bincount(labels, weights=degrees(W))
    return float(inside - resolution * ((volumes / two_m) ** 2).sum())


@checked
def modularity(W: GraphWithEdges, labels: Labels, resolution: Positive = 1) -> float:
    """The share of the weight that lies inside communities, less the share expected by chance.

    Parameters
        W           n x n weights, dense or sparse: symmetric and not negative. The diagonal counts,
                    as in a collapsed graph: w_ii is twice the weight inside vertex i.
        labels      Each vertex's community. A vertex labelled -1 is a community of its own.
        resolution  r, which multiplies the expected share. A larger r favours smaller communities.

    Cost: O(n + edges) if W is sparse, and otherwise O(n²).
    Reference: Newman and Girvan (2004), Finding and evaluating community structure in networks.
    """
    unused = labels.max() + 1 + np.arange(len(labels))
    return modularity_of(W, np.where(labels < 0, unused, labels), resolution)
