"""Lesson 21's methods, with their traces, beside scikit-learn; and BIRCH's memory on a stream."""

import numpy as np
from measure import best_seconds, peak_megabytes, report

from reference_impl import affinity_propagation, birch, datasets, spherical_kmeans

PLACES = np.array([[0, 0], [8, 0], [4, 7], [12, 7], [16, 0]])


def chunks(count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        yield PLACES[rng.integers(5, size=1000)] + rng.normal(size=(1000, 2))


def streamed(count):
    return birch(chunks(count), 5)


def compare(what, ours, theirs):
    from sklearn.metrics import adjusted_rand_score

    agreement = adjusted_rand_score(ours().labels, theirs().labels_)
    our_time, their_time = best_seconds(ours, theirs, rounds=2)
    print(f"{what}: {our_time / their_time:.2f} times scikit-learn's time, ARI {agreement:.2f}")


if __name__ == "__main__":
    from sklearn.cluster import AffinityPropagation, Birch, KMeans

    U, X = datasets.load("banking").X, np.vstack(list(chunks(20)))
    compare(
        "Spherical k-means, 1,500 x 384, against KMeans",
        lambda: spherical_kmeans(U, 15, init=U[:15]),
        lambda: KMeans(15, init=U[:15], n_init=1, tol=0).fit(U),
    )
    settings = {"preference": -200, "damping": 0.8}
    compare(
        "Affinity propagation, 500 points",
        lambda: affinity_propagation(X[:500], **settings),
        lambda: AffinityPropagation(**settings, convergence_iter=38, random_state=0).fit(X[:500]),
    )
    compare(
        "BIRCH, 20,000 points",
        lambda: birch(X, 5, threshold=0.7),
        lambda: Birch(threshold=0.7, n_clusters=5).fit(X),
    )
    short, long = peak_megabytes(streamed, 100), peak_megabytes(streamed, 1000)
    print(f"BIRCH, streamed: {short:.1f} MB for 100,000 rows, and {long:.1f} MB for a million")
    report("BIRCH, memory for a million rows over that for 100,000", long / short, 1.02)
