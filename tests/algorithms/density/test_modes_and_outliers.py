"""Mean shift, OPTICS and the local outlier factor, against libraries and sums by hand."""

import numpy as np
import pytest
from scipy.signal import argrelmax
from scipy.spatial.distance import cdist
from scipy.stats import gaussian_kde
from sklearn.cluster import DBSCAN, OPTICS, MeanShift
from sklearn.neighbors import LocalOutlierFactor

from reference_impl import datasets, local_outlier_factor, mean_shift, optics
from tests.oracles import same_partition

UNEVEN = datasets.blobs([(0, 0), (2, 0), (6, 3)], sizes=25, spreads=[0.2, 0.4, 1.2], seed=1).X


@pytest.mark.parametrize("h", [0.7, 1.5])
def test_flat_mean_shift_finds_scikit_learns_centres(h):
    run, theirs = mean_shift(UNEVEN, h, "flat"), MeanShift(bandwidth=h).fit(UNEVEN)
    np.testing.assert_allclose(run.centers, theirs.cluster_centers_)
    assert np.array_equal(run.labels, theirs.predict(run.places))


@pytest.mark.parametrize("h", [0.3, 0.8, 4])
def test_gaussian_mean_shift_finds_the_modes_of_scipys_density(h):
    x, grid = UNEVEN[:, 0], np.linspace(-2, 10, 12001)
    modes = grid[argrelmax(gaussian_kde(x, h / x.std(ddof=1))(grid))]
    np.testing.assert_allclose(np.sort(mean_shift(x, h).centers[:, 0]), modes, atol=0.005)


def test_a_point_belongs_to_the_peak_that_it_climbs_and_not_to_the_nearest():
    run = mean_shift([0] * 100 + [2.8, 5.2], 1)  # at 2.8 the hundred weigh 1.98, and 5.2 only 0.06
    assert run.labels[-2:].tolist() == [0, 1]
    assert abs(run.centers - 2.8).argmin() == 1


def test_the_rim_of_a_flat_window_counts():
    assert mean_shift([0, 2], 2, "flat").places.tolist() == [[1], [1]]


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine", "precomputed"])
def test_optics_and_the_outlier_factor_agree_with_scikit_learn(metric):
    """Its OPTICS is given the distances: it would measure each twice, and so round ties apart."""
    D = cdist(
        UNEVEN, UNEVEN, {"manhattan": "cityblock", "precomputed": "chebyshev"}.get(metric, metric)
    )
    X = D if metric == "precomputed" else UNEVEN
    run = optics(X, 5, 0.5, metric=metric)
    theirs = OPTICS(min_samples=5, eps=0.5, cluster_method="dbscan", metric="precomputed").fit(D)
    np.testing.assert_allclose(run.core_distances, theirs.core_distances_, atol=1e-12)
    assert np.array_equal(run.ordering, theirs.ordering_)
    np.testing.assert_allclose(run.reachability, theirs.reachability_, atol=1e-12)
    assert np.array_equal(run.labels, theirs.labels_)
    scores = -LocalOutlierFactor(10, metric=metric).fit(X).negative_outlier_factor_
    np.testing.assert_allclose(local_outlier_factor(X, 10, metric=metric).scores, scores, rtol=1e-4)


@pytest.mark.parametrize("eps", [0.15, 0.4, 1])
def test_a_cut_is_dbscan_but_for_border_points(eps):
    labels, fit = optics(UNEVEN, 5, eps).labels, DBSCAN(eps, min_samples=5).fit(UNEVEN)
    settled = [*fit.core_sample_indices_, *np.flatnonzero(fit.labels_ == -1)]
    assert same_partition(labels[settled], fit.labels_[settled])


def test_a_distance_of_exactly_eps_is_within_the_cut():
    assert optics([0, 1, 2, 9], 2, eps=1).labels.tolist() == [0, 0, 0, -1]


def test_without_eps_there_is_a_plot_and_no_cut():
    run = optics([3, 3, 5, 9], 2)
    assert run.reachability.tolist() == [np.inf, 0, 2, 4]
    assert "labels" not in run[-1].fields


@pytest.mark.parametrize("unit", [1, 0.1])
def test_neighbors_that_tie_all_count(unit):
    """The point at 3 has 1 and 5. The spacings are 1, 1, 2, 0.5, 0.5, so (2/1 + 2/0.5) / 2 = 3."""
    x = np.array([0, 1, 3, 5, 5.5]) * unit
    assert local_outlier_factor(x, 1).scores == pytest.approx([1, 1, 3, 1, 1])


def test_duplicates_are_scored_until_they_fill_a_neighborhood():
    assert local_outlier_factor([4, 4, 5, 9], 2).scores[:3] == pytest.approx(1)
    with pytest.raises(ValueError, match=r"row 1 has .* duplicates.*raise n_neighbors"):
        local_outlier_factor([0, 4, 4, 4, 9], 2)


@pytest.mark.parametrize(
    ("method", "limit"), [(mean_shift, 5_000), (optics, 20_000), (local_outlier_factor, 20_000)]
)
def test_the_limit_is_stated_and_kept(method, limit):
    assert f"{limit:,}" in method.__doc__
    with pytest.raises(ValueError, match=f"at most {limit:,} points.*sample"):
        method(np.arange(limit + 1), 5)
