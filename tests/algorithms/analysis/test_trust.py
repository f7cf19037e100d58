"""Stability and the reference test, against hand calculations, scikit-learn and probability."""

from functools import partial

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import kstest, norm
from sklearn.cluster import DBSCAN, KMeans
from sklearn.metrics import silhouette_score

from reference_impl import (
    datasets,
    dbscan,
    geometric_median,
    hdbscan,
    kmeans,
    kmedoids,
    reference_test,
    stability,
    structureless,
)
from reference_impl.algorithms.analysis.references import mean_silhouette
from reference_impl.algorithms.analysis.resampling import jaccard_table, strays
from reference_impl.player.frames import Frames
from tests.table import three_blobs


def cut_at_quantiles(X, k):
    return X[:, 0].argsort().argsort() * k // len(X)


def test_the_resample_that_lesson_16_works_by_hand():
    step = stability([0, 1, 4, 5, 7, 8, 9, 10], 2, resamples=1, seed=74)[2]
    assert step.labels.tolist() == [0, 0, 0, 0, 1, 1, 1, 1]
    assert step.rows.tolist() == [0, 1, 3, 4, 6, 7]
    assert np.allclose(step.jaccard, [2 / 3, 3 / 4])


def test_noise_is_no_match_and_strays_only_by_joining_a_cluster():
    labels, again = np.array([0, 0, 0, 1, 1, -1, -1]), np.array([1, 1, -1, -1, 0, 0, -1])
    assert np.allclose(jaccard_table(labels, again, 2), [[0, 2 / 3], [1 / 3, 0]])
    assert np.flatnonzero(strays(labels, again)).tolist() == [2, 3, 5]


def test_a_lone_outlier_is_as_stable_as_its_chance_of_being_drawn():
    X = np.append(np.arange(29.0), 1000)
    run = stability(X, None, method=lambda X: X[:, 0] > 500, resamples=1500, seed=0)
    assert run.scores == pytest.approx([1, 1 - (29 / 30) ** 30], abs=0.04)
    assert "cluster 1 has only 1 point" in Frames([run]).captions(len(run) - 1)[0]


def test_a_point_that_changes_sides_whenever_it_is_drawn_has_a_doubt_of_one():
    X = np.array([*range(20), 50, *range(80, 100)])
    run = stability(X, None, method=lambda X: X[:, 0] > (60 if len(X) == 41 else 40), seed=0)
    assert run.doubts.tolist() == [0] * 20 + [1] + [0] * 20


def test_the_labels_are_the_methods_own_from_the_same_seed():
    X = datasets.uniform(60).X
    assert np.array_equal(stability(X, 5, resamples=1, seed=3).labels, kmeans(X, 5, seed=3).labels)


def test_distances_give_what_their_points_give():
    X, settings = datasets.uniform(40).X, {"method": kmedoids, "resamples": 5, "seed": 0}
    from_distances = stability(cdist(X, X, "cityblock"), 4, metric="precomputed", **settings)
    assert np.allclose(
        from_distances.scores, stability(X, 4, metric="manhattan", **settings).scores
    )
    assert from_distances.scores.max() < 1


def test_separate_groups_are_stable_under_a_librarys_method_too():
    run = stability(
        three_blobs(2),
        3,
        method=lambda X, k: KMeans(k, n_init=3, random_state=0).fit_predict(X),
        seed=0,
    )
    assert np.all(run.scores == 1) and not run.doubts.any()


@pytest.mark.parametrize(
    ("X", "k", "method"),
    [([0, 1, 5], 3, kmeans), ([0, 1, 2, 9, 10, 11, 30], None, lambda X: dbscan(X, 1.5, 3))],
    ids=["fewer rows than k", "only noise"],
)
def test_a_resample_with_too_little_in_it_is_scored_drawn_and_told(X, k, method):
    run = stability(X, k, method=method, resamples=4, seed=0)
    assert run.history("jaccard").min() == 0
    frames = Frames([run])
    assert not any("error" in frames.frame(number) for number in frames.numbers)


def test_a_method_that_gives_no_clusters_or_the_wrong_labels_is_refused():
    with pytest.raises(ValueError, match="every point noise"):
        stability([0, 5, 9], None, method=lambda X: dbscan(X, 1, 2))
    with pytest.raises(ValueError, match="result has 2 entries but X has 3"):
        stability([0, 5, 9], 2, method=lambda X, k: [0, 1])


@pytest.mark.parametrize(
    ("k", "method", "message"),
    [
        (3, hdbscan, "takes no k: give k=None"),
        (3, partial(dbscan, eps=1), "takes no k"),
        (3, partial(kmeans, k=2), "takes no k"),
        (None, dbscan, "'eps'.*partial"),
        (None, kmeans, "'k'"),
        (None, geometric_median, "gives no labels"),
    ],
)
def test_a_method_that_does_not_suit_the_call_is_refused(k, method, message):
    with pytest.raises(ValueError, match=message):
        stability(three_blobs(2), k, method=method)


def test_a_method_keeps_the_settings_that_it_was_given():
    X, manhattan = datasets.uniform(40).X, partial(kmedoids, metric="manhattan")
    assert not np.array_equal(manhattan(X, 6).labels, kmedoids(X, 6).labels)
    assert np.array_equal(stability(X, 6, method=manhattan).labels, manhattan(X, 6).labels)


def test_a_method_without_a_k_is_tested_on_the_clusters_that_it_finds():
    X = datasets.blobs([[0, 0], [9, 0], [0, 9]], 30, 0.5).X
    run = reference_test(X, method=partial(dbscan, eps=2), copies=3, seed=0)
    assert (run.ks.tolist(), run.best_k) == ([3], 3)
    assert run.score == pytest.approx(silhouette_score(X, DBSCAN(2).fit_predict(X)))
    frames = Frames([run])
    assert not any("error" in frames.frame(number) for number in frames.numbers)


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_silhouette_is_scikit_learns_without_the_noise(seed):
    rng = np.random.default_rng(seed)
    X, labels = rng.normal(size=(30, 3)), np.append(rng.integers(-1, 3, 29), 3)
    theirs = silhouette_score(X[labels != -1], labels[labels != -1])
    assert mean_silhouette(cdist(X, X), labels) == pytest.approx(theirs)


def test_a_gaussian_copy_has_the_datas_mean_and_covariance():
    X = np.tile(three_blobs(5), (400, 1))
    copy = structureless(X, seed=0)
    assert np.allclose(copy.mean(axis=0), X.mean(axis=0), atol=0.15)
    assert np.allclose(np.cov(copy.T), np.cov(X.T), rtol=0.05, atol=0.1)
    assert kstest(copy[:, 0], norm(X[:, 0].mean(), X[:, 0].std()).cdf).pvalue > 0.01


def test_a_box_copy_fills_a_tilted_rectangle():
    turn = np.array([[0.6, 0.8], [-0.8, 0.6]])
    corners = np.tile([[0, 0], [0, 1], [5, 0], [5, 1]], (200, 1))
    upright = structureless(corners @ turn, "box", seed=0) @ turn.T
    for column, length in zip(upright.T, (5, 1), strict=True):
        assert column.min() >= 0 and column.max() <= length
        assert kstest(column, "uniform", (0, length)).pvalue > 0.01


def test_p_values_of_gaussian_data_are_spread_evenly():
    rng = np.random.default_rng(0)
    settings = {"method": cut_at_quantiles, "max_k": 3, "copies": 4, "seed": rng}
    p = [reference_test(rng.normal(size=40), **settings).p_value for _ in range(200)]
    values, counts = np.unique(p, return_counts=True)
    assert np.allclose(values, [0.2, 0.4, 0.6, 0.8, 1])
    assert np.all(np.abs(counts - 40) <= 17)  # three standard deviations


def test_each_copy_chooses_its_own_k():
    run = reference_test(three_blobs(2), method=cut_at_quantiles, max_k=4, copies=1, seed=0)
    copy = run[1].copy
    scores = [silhouette_score(copy, cut_at_quantiles(copy, k)) for k in (2, 3, 4)]
    assert 2 + np.argmax(scores) != run.best_k
    assert run.rivals == pytest.approx([max(scores)])


def test_separate_groups_beat_every_copy():
    run = reference_test(three_blobs(2), max_k=4, copies=9, seed=0)
    assert (run.best_k, run.p_value) == (3, 0.1)


@pytest.mark.parametrize("X", [[1, 2], [3, 3, 3, 3]])
def test_data_that_cannot_be_split_and_scored_is_refused(X):
    with pytest.raises(ValueError, match="at least 3 rows, not all the same"):
        reference_test(X)
