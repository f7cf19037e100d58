"""The search of `mve`, made for ten values of h at once.

GMVE makes it afresh for every cluster, so here the subsets are scored in batches.
"""

import numpy as np

from reference_impl.algorithms.geometry import in_blocks
from reference_impl.algorithms.robust.ellipsoids import LEAST_REACH
from reference_impl.algorithms.robust.subsets import first_lowest, triangular_root
from reference_impl.inputs import Array


def best_subsets(X: Array, subsets: Array, hs: list[int]) -> list[Array]:
    """For each h, the subset with the least √(det S) R^(d/2), where R is the h-th smallest D²."""
    X = np.asfortranarray(X - np.median(X, axis=0))  # so that a far origin costs no digits
    log_volumes = np.empty((len(hs), len(subsets)))
    for block in in_blocks(len(subsets), X.size):
        corners = X[subsets[block]]  # subsets x (d + 1) x d
        centers = corners.mean(axis=1, keepdims=True)
        roots = triangular_root(corners - centers)
        z = np.linalg.inv(roots).mT @ (X.T - centers.mT)  # subsets x d x n
        R = np.maximum(np.sort((z**2).sum(axis=1))[:, np.array(hs) - 1].T, LEAST_REACH)
        log_roots = np.log(np.abs(np.linalg.diagonal(roots))).sum(axis=1)
        log_volumes[:, block] = log_roots + X.shape[1] / 2 * np.log(R)
    return [subsets[first_lowest(row)] for row in log_volumes]
