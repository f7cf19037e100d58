"""The threshold graph and DBSCAN."""

import tracemalloc

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN

from reference_impl import datasets
from reference_impl.algorithms.density import neighborhoods
from reference_impl.algorithms.density.components import threshold_graph
from reference_impl.algorithms.density.dbscan_clustering import dbscan
from reference_impl.algorithms.density.neighborhoods import k_distances
from tests.oracles import assert_agrees, cases, same_partition

SCATTER = np.random.default_rng(0).uniform(-1, 1, (200, 3))


@pytest.mark.parametrize("case", cases("dbscan"))
def test_dbscan_agrees_with_r(case):
    run = dbscan(case["X"], **case["params"])
    core, noise = np.flatnonzero(run.core), np.flatnonzero(run.labels == -1)
    assert_agrees(case, labels=run.labels, core=core, noise=noise, n_clusters=run.labels.max() + 1)


@pytest.mark.parametrize("stored", [True, False])
@pytest.mark.parametrize(
    ("metric", "eps"),
    [("euclidean", 0.3), ("manhattan", 0.45), ("cosine", 0.03), ("precomputed", 0.3)],
)
def test_dbscan_gives_the_very_labels_of_scikit_learn(metric, eps, stored, monkeypatch):
    if not stored:
        monkeypatch.setattr(neighborhoods, "MOST_LINKS", 0)
        monkeypatch.setattr(neighborhoods, "BLOCK", 7000)
    X = cdist(SCATTER, SCATTER) if metric == "precomputed" else SCATTER
    run, fit = dbscan(X, eps, 5, metric=metric), DBSCAN(eps, min_samples=5, metric=metric).fit(X)
    assert run.labels.max() > 2
    assert np.array_equal(run.labels, fit.labels_)
    assert np.array_equal(np.flatnonzero(run.core), fit.core_sample_indices_)
    assert np.array_equal(k_distances(X, 5, metric=metric) <= eps, run.core)


def test_the_threshold_graph_is_single_linkage_and_dbscan_with_every_point_core():
    labels = threshold_graph(SCATTER, 0.25).labels
    assert same_partition(labels, fcluster(linkage(SCATTER), 0.25, "distance"))
    assert np.array_equal(labels, dbscan(SCATTER, 0.25, 1).labels)


def test_the_search_takes_the_newest_point_first():
    run = threshold_graph([0, -1, 1, -2, 2, 9], 1)
    assert run.series("point")[1].tolist() == [0, 2, 4, 1, 3, 5]
    assert run.parents.tolist() == [-1, 0, 0, 1, 2, -1]
    assert [step.stack for step in run[1:4]] == [[1, 2], [1, 4], [1]]


def test_dbscan_searches_newest_first_and_counts_no_border_point_as_noise():
    run = dbscan([0, -1, 1, -2, 2, 9], 1, 3)
    assert run.series("point")[1].tolist() == [0, 2, 4, 1, 3]
    assert (run.core.sum(), run.noise) == (3, 1)


@pytest.mark.parametrize("most_links", [0, 1000], ids=["measured", "stored"])
@pytest.mark.parametrize("metric", ["euclidean", "precomputed"])
def test_a_border_point_at_exactly_eps_joins_the_first_group(metric, most_links, monkeypatch):
    monkeypatch.setattr(neighborhoods, "MOST_LINKS", most_links)
    for x in (np.array([0, 1, 2, 3, 7, 11, 12, 13, 14]), np.array([14, 13, 12, 11, 7, 3, 2, 1, 0])):
        run = dbscan(abs(x - x[:, None]) if metric == "precomputed" else x, 4, 4, metric=metric)
        assert run.labels.tolist() == [0] * 5 + [1] * 4
        assert run.counts.tolist() == [4, 4, 4, 5, 3, 5, 4, 4, 4]


def test_shuffling_keeps_the_core_points_their_groups_and_the_noise():
    order = np.random.default_rng(1).permutation(len(SCATTER))
    run, shuffled = dbscan(SCATTER, 0.3), dbscan(SCATTER[order], 0.3)
    assert np.array_equal(run.core[order], shuffled.core)
    settled = shuffled.core | (shuffled.labels == -1)
    assert same_partition(run.labels[order][settled], shuffled.labels[settled])


def test_timestamps():
    x = 1.8e9 + np.array([0, 1, 2, 10, 11, 12])
    assert dbscan(x, 1.5, 2).labels.tolist() == [0, 0, 0, 1, 1, 1]


def test_duplicates_are_neighbours():
    assert threshold_graph([3, 5, 3], 0).labels.tolist() == [0, 1, 0]
    assert dbscan([3, 3, 3, 9], 0.5, 3).labels.tolist() == [0, 0, 0, -1]


def test_no_core_point_means_all_noise():
    assert dbscan([0, 1, 2], 5, 4).labels.tolist() == [-1, -1, -1]
    assert dbscan([7], 1).labels.tolist() == [-1]
    assert threshold_graph([7], 1).labels.tolist() == [0]


def test_k_distances_count_the_point_itself():
    assert k_distances([0, 1, 3, 7], 1).tolist() == [0, 0, 0, 0]
    assert k_distances([0, 1, 3, 7], 3).tolist() == [3, 2, 3, 6]
    with pytest.raises(ValueError, match="min_samples = 5 is more than the 4 points"):
        k_distances([0, 1, 3, 7], 5)


def test_every_point_is_core_at_the_largest_k_distance():
    X = [(4.7, 2.6), (4.9, 0.4), (3, 1.9), (4, 0.9)]
    assert dbscan(X, k_distances(X, 2).max(), 2).core.all()


@pytest.mark.parametrize("most_links", [0, 10**6], ids=["measured", "stored"])
@pytest.mark.parametrize("d", [2, 8, 12])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_a_distance_is_the_same_to_the_last_digit_everywhere(metric, d, most_links, monkeypatch):
    monkeypatch.setattr(neighborhoods, "MOST_LINKS", most_links)
    X = np.random.default_rng(d).integers(1, 60 // d, (60, d)) / 10  # many distances nearly tie
    D = cdist(X, X, metric.replace("manhattan", "cityblock"))
    radii = np.sort(D)[:, 3]
    assert np.array_equal(k_distances(X, 4, metric=metric), radii)
    for eps in (*radii[:8], *np.nextafter(radii[:8], 0)):
        assert np.array_equal(dbscan(X, eps, 4, metric=metric).counts, (eps >= D).sum(axis=1))
        labels = threshold_graph(X, eps, metric=metric).labels
        assert same_partition(labels, connected_components(eps >= D)[1])


def test_points_in_one_direction_are_no_cosine_distance_apart():
    assert not k_distances(np.vstack([SCATTER, 3 * SCATTER]), 2, metric="cosine").any()


def test_a_chain_longer_than_the_recursion_limit():
    assert not threshold_graph(np.arange(3000), 1, budget_mb=1).labels.any()


def test_a_huge_eps_stores_no_pairs():
    X = datasets.uniform(4000).X
    tracemalloc.start()
    labels = dbscan(X, 10, budget_mb=1).labels
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert not labels.any()
    assert peak < 4000**2  # less than a byte for each pair


def test_a_tight_budget_keeps_true_steps():
    full, thin = dbscan(SCATTER, 0.3), dbscan(SCATTER, 0.3, budget_mb=0.02)
    assert len(thin.kept) < len(full.kept)
    for number in thin.kept:
        assert np.array_equal(thin[number].labels, full[number].labels)
        assert thin[number].get("stack") == full[number].get("stack")
