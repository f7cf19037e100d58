"""A graph's Laplacians, and their smallest eigenvalues."""

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import LinearOperator, eigsh, splu

from reference_impl.algorithms.cuts.kernels import Graph, degrees, dense, diagonal_like
from reference_impl.inputs import Array, Points, checked

GAPS = 10  # how many gaps between eigenvalues to report, at the least
SOLVED_DENSELY = 300  # up to this many vertices, even a sparse matrix goes to the dense solver


def plain_laplacian(W: Graph) -> tuple[Graph, Array]:
    """L = D - W, and the vector that it sends to zero: all ones."""
    d = degrees(W)
    return diagonal_like(W, d) - W, np.ones(len(d))


def normalized_laplacian(W: Graph) -> tuple[Graph, Array]:
    """D^(-1/2) (D - W) D^(-1/2), and the vector that it sends to zero: the degrees' roots."""
    d = degrees(W)
    scale = 1 / np.sqrt(np.where(d > 0, d, np.inf))
    return scale[:, None] * (diagonal_like(W, d) - W) * scale, np.sqrt(d)


LAPLACIANS = {"normalized": normalized_laplacian, "plain": plain_laplacian}


def components(W: Graph) -> Array:
    """Number the connected components from the largest down. A vertex with no edge gets -1."""
    found = connected_components(sparse.csr_array(W != 0), directed=False)[1]
    sizes = np.bincount(found)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(sizes[found] > 1, rank[found], -1)


def smallest_eigenpairs(L: Graph, flat: Array, k: int) -> tuple[Array, Array]:
    """The smallest eigenvalues of a Laplacian, and the first k eigenvectors as columns.

    Each component has an eigenvector of eigenvalue 0: `flat` on it, and 0 elsewhere. A solver
    would return any mixture of these, so they are written down, and it is asked only for the
    rest. Vertices with no edge are left out, and get rows of zeros.
    """
    pieces = components(L)
    linked = np.flatnonzero(pieces >= 0)
    pieces, flat, U = pieces[linked], flat[linked], np.zeros((len(pieces), k))
    count = min(max(k, GAPS) + 1, len(linked))
    zeros = min(pieces.max() + 1, count)
    # The first column is `flat` itself. If components outnumber k, the smallest ones share a row.
    spanning = [flat, *(flat * (pieces == c) for c in range(min(zeros, k) - 1))]
    values, vectors = np.zeros(zeros), np.linalg.qr(np.column_stack(spanning))[0]
    if count > zeros:
        null = flat[:, None] * (pieces[:, None] == np.arange(zeros))
        L = sparse.csr_array(L) if sparse.issparse(L) else L
        more = eigenpairs_beyond(L[linked][:, linked], null, count - zeros)
        values, vectors = np.append(values, more[0]), np.hstack([vectors, more[1]])
    U[linked] = with_fixed_signs(vectors[:, :k])
    U[linked, 0] = flat / np.linalg.norm(flat)
    return values, U


def eigenpairs_beyond(L: Graph, null: Array, count: int) -> tuple[Array, Array]:
    """The `count` smallest eigenpairs of L that are orthogonal to the columns of `null`."""
    n, unit, null = L.shape[0], L.diagonal().max(), null / np.linalg.norm(null, axis=0)
    L = L / unit  # now no eigenvalue is above 2
    if not sparse.issparse(L) or n <= max(SOLVED_DENSELY, 3 * count):
        values, vectors = linalg.eigh(dense(L) + 3 * null @ null.T, subset_by_index=(0, count - 1))
    else:
        # The smallest eigenvalues of L are the largest of (L + shift I)⁻¹, where they stand apart.
        shift, start = 1e-8, np.random.default_rng(0).normal(size=n)
        shifted = sparse.csc_array(L + shift * sparse.eye_array(n))
        factors = splu(shifted, "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True})

        def project(f: Array) -> Array:
            return f - null @ (null.T @ f)

        inverse = LinearOperator((n, n), lambda f: project(factors.solve(project(f))), dtype=float)
        largest, vectors = eigsh(inverse, count, v0=start, tol=1e-9)
        values, vectors = 1 / largest[::-1] - shift, vectors[:, ::-1]
    return unit * np.maximum(values, 0), vectors


def with_fixed_signs(U: Array) -> Array:
    """An eigenvector's sign is arbitrary: make its first entry of any size negative."""
    first = (np.abs(U) > 1e-3 * np.abs(U).max(axis=0)).argmax(axis=0)
    return -U * np.sign(U[first, np.arange(U.shape[1])])


@checked
def eigengap(eigenvalues: Points) -> int:
    """The k that has the widest gap between the k-th smallest eigenvalue and the next."""
    if eigenvalues.shape[1] > 1 or len(eigenvalues) < 2:
        raise ValueError("eigenvalues must be a flat list of two or more: pass run.eigenvalues")
    return int(np.diff(np.sort(eigenvalues[:, 0])).argmax()) + 1
