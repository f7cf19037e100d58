"""k-means and spherical k-means with their traces, against scikit-learn."""

import numpy as np
from measure import against_scikit_learn, best_seconds, peak_megabytes, report

from reference_impl import datasets, kmeans, spherical_kmeans

X = datasets.blobs(np.random.default_rng(0).uniform(-10, 10, (8, 2)), sizes=12_500).X
START = X[:8]  # all in one blob, so that neither program converges early


def ours():
    return kmeans(X, 8, init=START, max_iter=20)


def theirs():
    from sklearn.cluster import KMeans

    return KMeans(8, init=START, n_init=1, max_iter=20, tol=0).fit(X)


def measure_spherical():
    from sklearn.cluster import KMeans

    U = datasets.load("banking").X
    against_scikit_learn(
        "Spherical k-means, 1,500 x 384, against KMeans",
        lambda: spherical_kmeans(U, 15, init=U[:15]),
        lambda: KMeans(15, init=U[:15], n_init=1, tol=0).fit(U),
    )


if __name__ == "__main__":
    run, fit = ours(), theirs()
    assert run.phases.count("update") == fit.n_iter_ == 20
    assert np.isclose(run.objective, fit.inertia_)
    our_time, their_time = best_seconds(ours, theirs, rounds=9)
    report("k-means, time over scikit-learn's", our_time / their_time, 5)
    report("k-means, peak memory", peak_megabytes(ours), 300, " MB")
    measure_spherical()
