"""Where distances tie, shuffling the rows changes no more than docs/methods.md says it may."""

import numpy as np
import pytest

from reference_impl import (
    agglomerative,
    hdbscan,
    least_biased,
    merge_tree,
    mountain,
    neighbor_graph,
    threshold_graph,
)


def together(run):
    """For each pair of points, whether they are in one cluster."""
    return (run.labels[:, None] == run.labels) & (run.labels != -1)


def shared_membership(run):
    return run.memberships @ run.memberships.T + np.diag(run.strengths)


def heights(run):
    return np.full((len(run.X), len(run.X)), run.merges[:, 2] @ np.arange(len(run.merges)))


PAIRWISE = {
    "threshold_graph": lambda X: together(threshold_graph(X, 1)),
    "hdbscan": lambda X: together(hdbscan(X, 3)),
    "hdbscan, manhattan": lambda X: together(hdbscan(X, 4, min_samples=2, metric="manhattan")),
    "hdbscan's memberships": lambda X: shared_membership(hdbscan(X, 3)),
    "merge_tree": lambda X: heights(merge_tree(X, 3)),
    "single linkage": lambda X: together(agglomerative(X, height=1, linkage="single")),
    "neighbor_graph": lambda X: neighbor_graph(X, 4).toarray(),
    "mountain": lambda X: together(mountain(X, alpha=0.5)),
    "least_biased": lambda X: together(least_biased(X, beta=1)),
}


@pytest.mark.parametrize("name", PAIRWISE)
@pytest.mark.parametrize("seed", range(4))
def test_shuffling_a_mirrored_lattice_changes_nothing(name, seed):
    rng = np.random.default_rng(seed)
    half = rng.integers(8, size=(20, 2))
    X, order = np.vstack([half, half * [-1, 1]]), rng.permutation(40)
    expected = PAIRWISE[name](X)[np.ix_(order, order)]
    np.testing.assert_allclose(PAIRWISE[name](X[order]), expected, atol=1e-9)
