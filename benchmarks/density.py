"""The density methods with their traces against scikit-learn, and how their times grow."""

import numpy as np
from measure import best_seconds, peak_megabytes, report

from reference_impl import datasets, dbscan, hdbscan, local_outlier_factor, mean_shift, optics

CENTERS = np.random.default_rng(0).uniform(-10, 10, (8, 2))


def points(n):
    return datasets.blobs(CENTERS, sizes=n // 8).X


def eps_for(n):
    """The radius that gives about 35 neighbours a point."""
    return 0.1 * np.sqrt(100_000 / n)


def our_dbscan(n):
    return dbscan(points(n), eps_for(n), 10)


def their_dbscan(n):
    from sklearn.cluster import DBSCAN

    return DBSCAN(eps_for(n), min_samples=10).fit(points(n))


def our_hdbscan(n):
    return hdbscan(points(n), 15)


def their_hdbscan(n):
    from sklearn.cluster import HDBSCAN

    return HDBSCAN(15, copy=True).fit(points(n))


def all_neighbors(n):
    assert not dbscan(points(n), 1000.0, 10).labels.any()


def measure(name, ours, theirs, n, ratio, growth):
    full, rival, tenth = best_seconds(
        lambda: ours(n), lambda: theirs(n), lambda: ours(n // 10), rounds=3
    )
    report(f"{name}, {n:,} points, time over scikit-learn's", full / rival, ratio)
    report(f"{name}, time over that for a tenth of the points", full / tenth, growth)
    report(f"{name}, peak memory", peak_megabytes(ours, n), 350, " MB")


def measure_modes_and_outliers():
    from sklearn.cluster import OPTICS, MeanShift
    from sklearn.neighbors import LocalOutlierFactor

    X = points(1000)
    contests = {
        "Flat mean shift": (
            lambda: mean_shift(X, 2, "flat").centers,
            lambda: MeanShift(bandwidth=2).fit(X).cluster_centers_,
        ),
        "OPTICS": (
            lambda: optics(X, 10, 1).reachability,
            lambda: OPTICS(min_samples=10, eps=1, cluster_method="dbscan").fit(X).reachability_,
        ),
        "Local outlier factor": (
            lambda: local_outlier_factor(X).scores,
            lambda: -LocalOutlierFactor().fit(X).negative_outlier_factor_,
        ),
    }
    for name, (ours, theirs) in contests.items():
        np.testing.assert_allclose(ours(), theirs(), rtol=1e-6)
        own, rival = best_seconds(ours, theirs, rounds=2)
        print(f"{name}, {len(X):,} points: {own:.2f} s, {own / rival:.2f} of scikit-learn's time")


if __name__ == "__main__":
    from sklearn.metrics import adjusted_rand_score

    run = our_dbscan(100_000)
    assert 30 < run.counts.mean() < 40
    assert np.array_equal(run.labels, their_dbscan(100_000).labels_)
    assert adjusted_rand_score(our_hdbscan(10_000).labels, their_hdbscan(10_000).labels_) > 0.97
    measure("DBSCAN", our_dbscan, their_dbscan, 100_000, ratio=3, growth=12.5)  # n log n
    measure("HDBSCAN", our_hdbscan, their_hdbscan, 10_000, ratio=5, growth=100)  # n squared
    peak = peak_megabytes(all_neighbors, 30_000)
    report("DBSCAN, 30,000 points that are all neighbours, peak memory", peak, 350, " MB")
    measure_modes_and_outliers()
