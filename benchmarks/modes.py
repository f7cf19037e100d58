"""Mean shift, OPTICS and the local outlier factor with their traces, against scikit-learn."""

import numpy as np
from measure import best_seconds
from sklearn.cluster import OPTICS, MeanShift
from sklearn.neighbors import LocalOutlierFactor

from reference_impl import datasets, local_outlier_factor, mean_shift, optics

X = datasets.blobs(np.random.default_rng(0).uniform(-10, 10, (8, 2)), sizes=125).X

CONTESTS = {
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

if __name__ == "__main__":
    for name, (ours, theirs) in CONTESTS.items():
        np.testing.assert_allclose(ours(), theirs(), rtol=1e-6)
        own, rival = best_seconds(ours, theirs, rounds=2)
        print(f"{name}, {len(X):,} points: {own:.2f} s, {own / rival:.2f} of scikit-learn's time")
