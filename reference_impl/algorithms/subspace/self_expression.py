"""Sparse subspace clustering."""

import math
from typing import Annotated, Literal

import numpy as np

from reference_impl.algorithms.cuts.grouping import unit_rows
from reference_impl.algorithms.cuts.spectral_clustering import spectral
from reference_impl.algorithms.subspace.admm import l1_by_admm
from reference_impl.algorithms.subspace.omp import matching_pursuit
from reference_impl.algorithms.subspace.validation import has_directions
from reference_impl.inputs import (
    Arguments,
    Array,
    ClusterCount,
    Count,
    NonNegative,
    Points,
    Seed,
    number,
)
from reference_impl.trace import Step, Steps, drain, traced


def most_steps(arguments: Arguments) -> int:
    """The length of the progress bar."""
    X, k, n_helpers = arguments["X"], arguments["k"], arguments["n_helpers"]
    picks = len(X) * (n_helpers or likely_dimension(X, k))
    return 3 + (picks if arguments["solver"] == "omp" else arguments["max_iter"])


@traced(max_points=2_000, check=has_directions, summary=("labels",), expected_steps=most_steps)
def sparse_subspace(
    X: Points,
    k: ClusterCount,
    *,
    solver: Literal["l1", "omp"] = "l1",
    alpha: Annotated[float, number(above=1, at_most=1e6)] = 50.0,
    n_helpers: Count | None = None,
    max_iter: Count = 1000,
    tol: NonNegative = 1e-3,
    seed: Seed = None,
) -> Steps:
    """Rebuild each point from a few others, link it to those helpers, and cut that graph.

    Parameters
        X          n x d points near subspaces through the origin. Do not centre them.
        k          The number of subspaces.
        solver     "l1" minimises Σ|v_ij| + (λ/2)‖X - VX‖²; "omp" picks helpers greedily.
        alpha      For "l1": λ as a multiple of the least that gives every point a helper.
                   Lower it for noisy data.
        n_helpers  For "omp": the most helpers for one point. Give the subspaces' dimension if you
                   know it. By default it is d/k rounded up, and at most 10.
        max_iter   For "l1": the most iterations.
        tol        For "l1": stop once no coefficient changes, or misfits, by as much as this.
        seed       An integer or a NumPy generator, for the k-means inside `spectral`.

    Result
        labels        Each point's cluster, from 0. A point with no link to another is noise, -1.
        directions    X with its rows scaled to length 1.
        coefficients  V, n x n with a zero diagonal: V @ directions is close to directions.
        affinities    W = |V| + |V|ᵀ.
        eigenvalues   The smallest of W's normalised Laplacian.

    Phases: scale, then shrink ("l1") or pick ("omp") many times, then affinity and group.
    Cost: O(n²d) for each iteration, or for one more helper each; then O(n³). At most 2,000 points.
    Reference: Elhamifar and Vidal (2013), Sparse subspace clustering; You, Robinson and Vidal
        (2016), for OMP. The default for n_helpers is ours.
    """
    X = unit_rows(X)
    yield Step("scale", directions=X)
    if solver == "omp":
        V, converged = yield from matching_pursuit(X, n_helpers or likely_dimension(X, k))
    else:
        V, converged = yield from l1_by_admm(X, alpha, max_iter, tol)
    W = np.abs(V) + np.abs(V).T
    yield Step("affinity", affinities=W)
    result = drain(spectral.steps(W, k, affinity="precomputed", seed=seed))
    yield Step("group", labels=result.labels, eigenvalues=result.eigenvalues)
    return converged


def likely_dimension(X: Array, k: int) -> int:
    """The dimension of k equal subspaces that share out the d columns, but no more than 10."""
    return min(math.ceil(X.shape[1] / k), 10)
