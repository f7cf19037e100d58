"""Eigenvectors for the graphs that one call of `eigh` serves badly: large, or in pieces."""

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, eigsh, splu

from reference_impl.algorithms.cuts.graphs import Graph, components, dense
from reference_impl.inputs import Array

SOLVED_DENSELY = 300  # up to this many vertices, even a sparse matrix goes to the dense solver
FAINT = 1e-4  # of the largest entry: pieces held together by less are as good as apart


def is_large_or_in_pieces(L: Graph, flat: Array) -> bool:
    """Whether `eigh` would be slow, or rounding would mix up the first eigenvectors."""
    if L.shape[0] > SOLVED_DENSELY or flat.min() < FAINT * flat.max():
        return True
    return bool(components(np.abs(dense(L)) > FAINT * L.diagonal().max()).any())


def eigenpairs_with_care(L: Graph, k: int, count: int, flat: Array) -> tuple[Array, Array]:
    """The `count` smallest eigenvalues of a Laplacian, and the first k eigenvectors as columns.

    Each component has an eigenvector of eigenvalue 0: `flat` on it, and 0 elsewhere. A solver
    would return any mixture of these, so they are written down, and it is asked only for the
    rest. Vertices with no edge are left out, and get rows of zeros.
    """
    pieces = components(L)
    linked = np.flatnonzero(pieces >= 0)
    pieces, flat, U = pieces[linked], flat[linked], np.zeros((len(pieces), k))
    count = min(count, len(linked))
    zeros = min(pieces.max() + 1, count)
    # The first column is `flat` itself. If components outnumber k, the smallest ones share a row.
    spanning = [flat, *(flat * (pieces == c) for c in range(min(zeros, k) - 1))]
    values, vectors = np.zeros(zeros), np.linalg.qr(np.column_stack(spanning))[0]
    if count > zeros:
        null = flat[:, None] * (pieces[:, None] == np.arange(zeros))
        L = sparse.csr_array(L) if sparse.issparse(L) else L
        more = eigenpairs_beyond(L[linked][:, linked], null, count - zeros)
        values, vectors = np.append(values, more[0]), np.hstack([vectors, more[1]])
    U[linked] = vectors[:, :k]
    U[linked, 0] = flat / np.linalg.norm(flat)  # its tiniest entries too, which QR would blur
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
