"""k-means with its trace against scikit-learn: 100,000 points, k = 8, 20 iterations."""

import numpy as np
from measure import best_seconds, peak_megabytes, report

from reference_impl import datasets, kmeans

X = datasets.blobs(np.random.default_rng(0).uniform(-10, 10, (8, 2)), sizes=12_500).X
START = X[:8]  # all in one blob, so that neither program converges early


def ours():
    return kmeans(X, 8, init=START, max_iter=20)


def theirs():
    from sklearn.cluster import KMeans

    return KMeans(8, init=START, n_init=1, max_iter=20, tol=0).fit(X)


if __name__ == "__main__":
    run, fit = ours(), theirs()
    assert run.phases.count("update") == fit.n_iter_ == 20
    assert np.isclose(run.objective, fit.inertia_)
    our_time, their_time = best_seconds(ours, theirs, rounds=9)
    report("k-means, time over scikit-learn's", our_time / their_time, 5)
    report("k-means, peak memory", peak_megabytes(ours), 300, " MB")
