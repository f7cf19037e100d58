"""A graph's Laplacians, and their smallest eigenvalues."""

import numpy as np

from reference_impl.algorithms.cuts.eigensolver import (
    eigenpairs_with_care,
    is_large_or_in_pieces,
    with_fixed_signs,
)
from reference_impl.algorithms.cuts.graphs import Graph, degrees, dense, diagonal_like
from reference_impl.inputs import Array, Points, checked

GAPS = 10  # how many gaps between eigenvalues to report, at the least


def plain_laplacian(W: Graph) -> Graph:
    """L = D - W, where D has the degrees on its diagonal."""
    D = diagonal_like(W, degrees(W))
    return D - W


def normalized_laplacian(W: Graph) -> Graph:
    """L_ij / √(d_i d_j): each row of L, and each column, is divided by the root of its degree."""
    d = degrees(W)
    scale = 1 / np.sqrt(np.where(d > 0, d, 1))  # a vertex with no edge keeps its row of zeros
    return scale[:, None] * plain_laplacian(W) * scale


LAPLACIANS = {"normalized": normalized_laplacian, "plain": plain_laplacian}


def first_eigenvector(W: Graph, laplacian: str) -> Array:
    """The vector with λ = 0: all ones for the plain Laplacian, and √d_i for the normalised."""
    return np.ones(W.shape[0]) if laplacian == "plain" else np.sqrt(degrees(W))


def smallest_eigenpairs(L: Graph, k: int, first: Array) -> tuple[Array, Array]:
    """L f = λ f: the smallest eigenvalues λ, and the first k eigenvectors as the columns of U."""
    count = max(k, GAPS) + 1
    if is_large_or_in_pieces(L, first):
        eigenvalues, U = eigenpairs_with_care(L, k, count, first)
    else:
        eigenvalues, U = np.linalg.eigh(dense(L))  # in rising order
        eigenvalues[0] = 0  # and not 1e-16, which is rounding
    U = with_fixed_signs(U[:, :k])
    U[:, 0] = np.abs(U[:, 0])
    return eigenvalues[:count], U


@checked
def eigengap(eigenvalues: Points) -> int:
    """The k that has the widest gap between the k-th smallest eigenvalue and the next."""
    if eigenvalues.shape[1] > 1 or len(eigenvalues) < 2:
        raise ValueError("eigenvalues must be a flat list of two or more: pass run.eigenvalues")
    return int(np.diff(np.sort(eigenvalues[:, 0])).argmax()) + 1
