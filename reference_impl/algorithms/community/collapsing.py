"""The graph at each level: as it is given, and with whole communities as its vertices."""

from typing import Any

import numpy as np
from scipy import sparse

from reference_impl.algorithms.cuts.graphs import Graph
from reference_impl.algorithms.cuts.kernels import build_graph
from reference_impl.inputs import Array


def first_graph(W: Graph, affinity: str, n_neighbors: int | None) -> Graph:
    """W as a sparse table, or the neighbour graph if W holds points."""
    if affinity == "neighbors":
        return build_graph(W, affinity, None, n_neighbors)
    return sparse.csr_array(W)


def collapse(W: Graph, labels: Array) -> Graph:
    """w'_ab = Σ w_ij over i in a and j in b. So w'_aa is twice the weight inside a."""
    table, k = sparse.coo_array(W), labels.max() + 1
    places = labels[table.row], labels[table.col]
    return sparse.csr_array((table.data, places), shape=(k, k))  # entries in one place are added


def renumbered(labels: Any) -> Array:
    """The same communities, numbered from 0 with no gaps."""
    return np.unique(labels, return_inverse=True)[1]


def largest_first(labels: Array) -> Array:
    """The same communities, numbered from the largest down."""
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
