"""Kernels, the prices of a cut, and the minimum cut."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.metrics import pairwise
from sklearn.neighbors import kneighbors_graph

from reference_impl import (
    cut_weight,
    datasets,
    gaussian_kernel,
    linear_kernel,
    min_cut,
    neighbor_graph,
    normalized_cut,
    ratio_cut,
    spectral,
)

# A path 0 - 1 - 2 - 3 with weights 5, 2 and 1, and loops that must be ignored.
PATH = np.array([[9, 5, 0, 0], [5, 9, 2, 0], [0, 2, 9, 1], [0, 0, 1, 9]])
X = np.random.default_rng(0).normal(size=(30, 3))


def test_the_kernels_agree_with_scikit_learn_off_the_diagonal():
    off = 1 - np.eye(30)
    assert np.allclose(gaussian_kernel(X, 0.7), pairwise.rbf_kernel(X, gamma=0.7) * off)
    assert np.allclose(linear_kernel(X), pairwise.linear_kernel(X).clip(0) * off)
    G = kneighbors_graph(X, 5, include_self=True).toarray()
    assert np.array_equal(neighbor_graph(X, 5).toarray(), (G + G.T) / 2 * off)


def test_the_default_width_is_the_mean_distance_to_a_near_neighbour_whatever_the_copies():
    # Three places, so the second neighbour: at 3, 2 and 3, and sigma is 8/3.
    W = gaussian_kernel([0, 1, 3, 3, 3])
    assert W[0, 1] == pytest.approx(np.exp(-1 / (2 * (8 / 3) ** 2)))


def test_the_default_neighbours_are_the_fourth_of_thirty_and_the_nearest_ten():
    sigma = np.sort(pairwise.euclidean_distances(X))[:, 4].mean()  # log 30 rounds to 3
    assert np.allclose(gaussian_kernel(X), gaussian_kernel(X, 1 / (2 * sigma**2)))
    assert np.array_equal(neighbor_graph(X).toarray(), neighbor_graph(X, 10).toarray())


def test_pixels_do_not_wrap_round():
    W = gaussian_kernel(np.array([10, 30, 250], dtype=np.uint8), 1e-4)
    assert np.allclose(W[0], [0, np.exp(-0.04), np.exp(-5.76)])


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix, sparse.coo_array])
@pytest.mark.parametrize(
    ("labels", "prices"),
    [
        ([0, 0, 1, 1], (2, 2 / 2 + 2 / 2, 2 / 12 + 2 / 4)),
        (["b", "b", "b", "a"], (1, 1 / 3 + 1 / 1, 1 / 15 + 1 / 1)),
        ([0, 1, 2, 2], (7, 5 / 1 + 7 / 1 + 2 / 2, 5 / 5 + 7 / 7 + 2 / 4)),
        ([0, 0, 1, -1], (2, 2 / 2 + 2 / 1, 2 / 12 + 2 / 2)),
        ([0, 0, 0, 0], (0, 0, 0)),
        ([0, 0, -1, 1], (0, 0, 0)),
    ],
)
def test_the_three_prices_by_hand(form, labels, prices):
    got = [price(form(PATH), labels) for price in (cut_weight, ratio_cut, normalized_cut)]
    assert got == pytest.approx(prices)


@pytest.mark.parametrize(("labels", "message"), [([0, 1], "2 entries"), ([-1] * 4, "all noise")])
def test_labels_that_cut_nothing_are_refused(labels, message):
    with pytest.raises(ValueError, match=message):
        ratio_cut(PATH, labels)


@settings(max_examples=40)
@given(n=st.integers(2, 9), density=st.floats(0.1, 1), seed=st.integers(0, 10**6))
def test_the_minimum_cut_is_the_least_of_all_splits(n, density, seed):
    rng = np.random.default_rng(seed)
    W = np.triu(rng.integers(1, 6, (n, n)) * (rng.random((n, n)) < density), 1)
    W = W + W.T
    sides = [np.array([False, *rest]) for rest in itertools.product([False, True], repeat=n - 1)]
    run = min_cut(W)
    assert run.cut == min(W[side][:, ~side].sum() for side in sides[1:])
    assert run.cut == W[run.labels == 0][:, run.labels == 1].sum()
    assert run.labels[0] == 0


def test_the_rounds_by_hand():
    run = min_cut(sparse.csr_array(PATH))
    assert [s.order.tolist() for s in run if s.phase == "candidate"] == [
        [0, 1, 2, 3],
        [0, 1, 2],
        [0, 1],
    ]
    assert run.series("candidate")[1].tolist() == [1, 2, 5]
    assert run.phases[:6] == ("graph", "grow", "grow", "grow", "candidate", "merge")
    assert run.labels.tolist() == [0, 0, 0, 1]


def test_of_two_equal_cuts_the_first_found_is_kept():
    assert min_cut(np.eye(3, k=1) + np.eye(3, k=-1)).labels.tolist() == [0, 0, 1]


def test_the_minimum_cut_finds_far_blobs_and_shaves_a_point_off_near_ones():
    far, near = (datasets.blobs([(0, 0), (gap, 0)], 30) for gap in (8, 3))
    run = min_cut(far, affinity="gaussian", gamma=0.5)
    assert np.array_equal(run.labels, far.labels)
    assert "grow" not in run.phases
    assert np.bincount(min_cut(gaussian_kernel(near, 0.5)).labels).min() == 1


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize(
    "method",
    [min_cut, lambda W: spectral(W, 2, affinity="precomputed"), lambda W: cut_weight(W, [0, 1])],
)
@pytest.mark.parametrize(
    ("W", "message"),
    [
        ([[0, 1, 2], [1, 0, 3]], "must be square"),
        ([[0, 1], [2, 0]], "not symmetric"),
        ([[0, -1], [-1, 0]], "cannot be negative"),
        ([[0, np.nan], [np.nan, 0]], "missing"),
    ],
)
def test_what_is_not_a_graph_is_refused(form, method, W, message):
    with pytest.raises(ValueError, match=message):
        method(form(W))


def test_too_few_and_too_many_vertices_are_refused():
    with pytest.raises(ValueError, match="only one vertex"):
        min_cut([[0]])
    with pytest.raises(ValueError, match="at most 1,000"):
        min_cut(sparse.eye_array(1001))
    with pytest.raises(ValueError, match="at most 4,000"):
        gaussian_kernel(np.arange(4001))
    with pytest.raises(ValueError, match="choose at most 50"):
        neighbor_graph(np.arange(100_000), 60)
