"""Projections in one call to an eigenvalue solver, for starts and pictures that need no steps."""

import numpy as np
from scipy.linalg import eigh

from reference_impl.inputs import Array


def principal_axes(centered: Array, count: int = 2) -> tuple[Array, Array]:
    """The directions of most variance, as columns with fixed signs, and each one's share of it."""
    variances, directions = np.linalg.eigh(centered.T @ centered)
    shares = np.maximum(variances[::-1][:count], 0) / (variances.sum() or 1)
    return with_fixed_signs(directions[:, ::-1][:, :count]), shares


def classical_scaling(D: Array, count: int = 2) -> Array:
    """The points' places along their principal components, found from their distances alone."""
    squared = np.pad(D**2, (0, max(count - len(D), 0)))
    products = (squared.mean(axis=0) + squared.mean(axis=1)[:, None] - squared - squared.mean()) / 2
    values, vectors = eigh(products, subset_by_index=(len(squared) - count, len(squared) - 1))
    return (with_fixed_signs(vectors) * np.sqrt(np.maximum(values, 0)))[: len(D), ::-1]


def with_fixed_signs(directions: Array) -> Array:
    """v and −v are one line. Of a vector, or of each column, make the largest entry positive."""
    largest = np.abs(directions).argmax(axis=0, keepdims=True)
    return directions * np.sign(np.take_along_axis(directions, largest, axis=0))
