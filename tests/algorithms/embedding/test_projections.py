"""PCA and MDS, against scikit-learn and by hand."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.decomposition import PCA
from sklearn.manifold import smacof

from reference_impl import datasets, mds, method_named, pca
from reference_impl.algorithms.embedding.by_hand import turn_line

FOUR = [[4, 2], [-1, 2], [-4, -2], [1, -2]]


@pytest.mark.parametrize(
    ("name", "standardize", "count"),
    [("wine", True, 13), ("wine", False, 13), ("digits", False, 5)],
)
def test_pca_agrees_with_scikit_learn(name, standardize, count):
    X = datasets.load(name, standardize).X
    ours, theirs = pca(X, count, tol=1e-9, seed=0), PCA(count, svd_solver="full").fit(X)
    assert ours.converged
    np.testing.assert_allclose(ours.components, theirs.components_, atol=1e-5)
    np.testing.assert_allclose(ours.embedding, theirs.transform(X), atol=1e-4)
    np.testing.assert_allclose(ours.variances, theirs.explained_variance_ * (1 - 1 / len(X)), 1e-6)


def test_power_iteration_by_hand():
    run = pca(FOUR, init=[0, 1], seed=0)
    np.testing.assert_allclose(run[1].direction, [0.6, 0.8])
    np.testing.assert_allclose(run.variances, [10, 2.5])
    np.testing.assert_allclose(run.components * 5**0.5, [[2, 1], [-1, 2]], atol=1e-4)
    assert turn_line(FOUR).history("variance")[[0, 9, 18]] == pytest.approx([8.5, 9.25, 4])


def test_pca_has_not_converged_if_any_component_was_cut_short():
    assert not pca(FOUR, init=[0, 1], max_iter=2, seed=0).converged  # the second needs no turn


def test_a_start_next_to_the_second_component_still_turns_to_the_first():
    run = pca([[2, 0], [-2, 0], [0, 1], [0, -1]], 1, init=[1e-4, 1])
    np.testing.assert_allclose(run.variances, [2])


@pytest.mark.parametrize(
    ("X", "variances"),
    [
        (np.outer([0.0, 1, 2, 3], [1e6, 1e6]), [2.5e12, 0]),
        ([[1, 0], [-1, 0], [0, 1], [0, -1]], [0.5, 0.5]),
        ([[3, 3, 3]] * 4, [0, 0, 0]),
        ([[0, 0, 0, 0], [2, 2, 2, 2]], [4, 0, 0, 0]),
    ],
    ids=["collinear", "a tie", "one place", "more columns than rows"],
)
def test_components_stay_at_right_angles_when_the_data_does_not_fix_them(X, variances):
    run = pca(X, len(variances), seed=0)
    assert run.converged
    np.testing.assert_allclose(run.variances, variances, atol=1e-9)
    np.testing.assert_allclose(run.components @ run.components.T, np.eye(len(variances)), atol=1e-9)


def test_pca_refuses_too_many_columns_at_once():
    with pytest.raises(ValueError, match="at most 5,000 columns"):
        pca(np.eye(2, 5001))


def test_mds_agrees_with_scikit_learn_from_the_same_start():
    D, start = datasets.load("eurodist").X, np.random.default_rng(0).normal(size=(21, 2))
    ours = mds(D, metric="precomputed", init=start, max_iter=25)
    Y, _ = smacof(D, init=start, n_init=1, max_iter=25, eps=0, normalized_stress=False)
    np.testing.assert_allclose(ours.embedding, Y, atol=1e-5)
    # Older releases report the stress from before the last move, so it is taken from their map.
    assert ours.objective == pytest.approx(((pdist(Y) - squareform(D)) ** 2).sum())


def test_the_classical_start_is_pca_and_is_exact_for_points_of_a_plane():
    X = datasets.load("iris").X
    np.testing.assert_allclose(pdist(mds(X)[0].embedding), pdist(PCA(2).fit_transform(X)), 0, 1e-8)
    flat = mds(cdist(FOUR, FOUR), metric="precomputed")
    assert flat.converged
    np.testing.assert_allclose(pdist(flat.embedding), pdist(FOUR))


def test_a_map_is_not_offered_as_a_clustering():
    with pytest.raises(ValueError, match="no clustering method called 'pca'"):
        method_named("pca")


def test_mds_stops_at_the_first_move_that_gains_less_than_tol():
    X = np.random.default_rng(0).normal(size=(12, 4)) / 10
    gains = -np.diff(mds(X, init=X[:, :2], tol=1e-5).history("objective")) / (pdist(X) ** 2).sum()
    assert gains[-1] <= 1e-5 < gains[:-1].min()
