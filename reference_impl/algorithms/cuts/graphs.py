"""A weighted graph is its n x n matrix W, which may be dense or sparse."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from reference_impl.inputs import Array

Graph = Any


def degrees(W: Graph) -> Array:
    """d_i = Σ_j w_ij: the total weight of the edges at each vertex."""
    return W.sum(axis=1)


def without_loops(W: Graph) -> Graph:
    """W with 0 on its diagonal."""
    return W - diagonal_like(W, W.diagonal())


def diagonal_like(W: Graph, values: Array) -> Graph:
    """A diagonal matrix, which is sparse if W is."""
    return sparse.diags_array(values, format="csr") if sparse.issparse(W) else np.diag(values)


def dense(W: Graph) -> Array:
    """W as a plain array."""
    return W.toarray() if sparse.issparse(W) else W


def components(W: Graph) -> Array:
    """Number the connected components from the largest down. A vertex with no edge gets -1."""
    found = connected_components(sparse.csr_array(W != 0), directed=False)[1]
    sizes = np.bincount(found)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(sizes[found] > 1, rank[found], -1)
