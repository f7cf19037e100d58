"""t-SNE against scikit-learn's exact method, and UMAP against umap-learn's stored results."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist, squareform
from scipy.stats import entropy, norm
from sklearn.manifold import TSNE, trustworthiness
from sklearn.manifold._t_sne import _joint_probabilities, _kl_divergence

from reference_impl import datasets, mds, neighbors_kept, tsne, umap
from reference_impl.algorithms.embedding import neighbor_layout as layout
from reference_impl.algorithms.embedding.stochastic_neighbors import divergence, forces
from tests import oracles

CELLS = datasets.load("pbmc").X[:80]
UMAP_LEARN = json.loads(Path(oracles.__file__).with_name("umap.json").read_text(encoding="utf-8"))


def test_tsne_has_scikit_learns_probabilities_and_objective_and_ends_as_low():
    run, P = tsne(CELLS, 15, seed=0), _joint_probabilities(cdist(CELLS, CELLS) ** 2, 15, 0)
    np.testing.assert_allclose(squareform(run.affinities), P, atol=1e-6)
    J, _ = _kl_divergence(run.embedding.ravel(), P, 1, len(CELLS), 2)
    assert run.objective == pytest.approx(J, rel=1e-4)
    theirs = TSNE(perplexity=15, method="exact", random_state=0).fit(CELLS)
    assert run.objective < 1.2 * theirs.kl_divergence_


def test_the_widths_are_standard_deviations_that_give_the_perplexity():
    widths = tsne(CELLS, 15, moves=1, seed=0).widths
    heights = norm.pdf(cdist(CELLS, CELLS), scale=widths[:, None]) * (1 - np.eye(len(CELLS)))
    np.testing.assert_allclose(np.exp(entropy(heights, axis=1)), 15, rtol=1e-4)


def test_the_first_fifth_of_the_moves_follow_scikit_learns_exaggerated_gradient():
    Y, velocity = np.random.default_rng(0).normal(size=(9, 2)), 0
    run = tsne(CELLS[:9], 3, init=Y, exaggeration=6, moves=5)
    for step, boost in zip(run[1:], [6, 1, 1, 1, 1], strict=True):
        _, gradient = _kl_divergence(Y.ravel(), boost * squareform(run.affinities), 1, 9, 2)
        velocity = 0.8 * velocity - 9 / (4 * boost) * gradient.reshape(9, 2)
        Y = Y + velocity
        np.testing.assert_allclose(step.embedding, Y, atol=1e-9)


def test_a_duplicate_does_not_count_as_the_nearest_distance():
    x = np.array([[0.0], [0], [1], [3], [4]])
    assert layout.neighbor_weights(cdist(x, x), 5)[0, 1:3].tolist() == [1, 1]


def test_the_forces_are_minus_the_gradient():
    P, Y = tsne(CELLS[:9], 3, moves=1).affinities, np.random.default_rng(0).normal(size=(9, 2))
    slopes = approx_fprime(Y.ravel(), lambda y: divergence(P, y.reshape(9, 2)))
    np.testing.assert_allclose(forces(P, Y).ravel(), -slopes, atol=1e-6)


@pytest.mark.parametrize("case", UMAP_LEARN, ids=lambda case: case["data"])
def test_umap_has_umap_learns_graph_and_is_as_trustworthy(case):
    X = datasets.load(case["data"], case["standardize"]).X[: case["rows"]]
    run = umap(X, case["n_neighbors"], seed=0)
    kept = run.affinities[run.affinities >= 1 / 500]  # it drops edges too weak for its 500 epochs
    assert len(kept) == 2 * case["edges"]
    assert kept.sum() == pytest.approx(case["total_weight"], rel=1e-5)
    for i, row in case["weights"].items():
        ours = run.affinities[int(i), [int(j) for j in row]]
        np.testing.assert_allclose(ours, list(row.values()), atol=1e-4)
    np.testing.assert_allclose(layout.fit_closeness(0.1), [case["a"], case["b"]], atol=1e-4)
    assert trustworthiness(X, run.embedding) == pytest.approx(case["trustworthiness"], abs=0.03)


@pytest.mark.parametrize(("w", "move"), [(1, layout.pulls), (0, layout.pushes)])
def test_a_pull_and_a_push_go_down_the_cross_entropy_of_their_pair(w, move):
    Y, W = np.array([[0.0, 0], [2, 1]]), w * (1 - np.eye(2))
    slopes = approx_fprime(Y.ravel(), lambda y: layout.cross_entropy(W, y.reshape(2, 2), 1.5, 0.9))
    got = move(Y, np.array([0]), np.array([1]), 1.5, 0.9)
    np.testing.assert_allclose(got[0], -slopes[:2], rtol=1e-3)
    np.testing.assert_allclose(got[1], -w * slopes[2:], rtol=1e-3)  # only a pull moves both ends


@pytest.mark.parametrize("method", [tsne, umap])
def test_distances_give_the_same_affinities_as_their_points(method):
    given = method(cdist(CELLS[:20], CELLS[:20]), 5, metric="precomputed")
    np.testing.assert_allclose(given.affinities, method(CELLS[:20], 5).affinities, atol=1e-9)


@pytest.mark.parametrize("method", [tsne, umap])
def test_many_duplicates_and_a_far_outlier_leave_the_groups_whole(method):
    x = np.r_[np.zeros(10), 50 + np.arange(10), 1e6]
    Y = method(x, 5, seed=0).embedding[:20]
    nearest = (cdist(Y, Y) + np.diag(np.full(20, np.inf))).argmin(axis=1)
    assert np.array_equal(nearest < 10, np.arange(20) < 10)


@pytest.mark.parametrize("method", [mds, tsne, umap])
def test_the_limit_is_stated_and_more_points_are_refused(method):
    assert "2,000" in method.__doc__
    with pytest.raises(ValueError, match=r"at most 2,000 points.*sample"):
        method(np.arange(2001))


def test_neighbours_kept_by_hand():
    # The nearest others are 1, 0, 1, 2 in the data, and 1, 0, 3, 2 on the map.
    assert neighbors_kept([0, 1, 3, 7], [0, 1, 5, 6], 1) == 0.75
    X = np.random.default_rng(0).normal(size=(400, 2))  # more than one block
    assert neighbors_kept(X, -2 * X) == 1
    with pytest.raises(ValueError, match="3 rows but there are 4 points"):
        neighbors_kept([0, 1, 3, 7], [0, 1, 5], 1)
