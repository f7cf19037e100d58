"""Spectral clustering with its trace against scikit-learn: two moons, 10 neighbours."""

import math
import warnings
from functools import partial

from measure import best_seconds, peak_megabytes, report

from reference_impl import datasets, spectral

N = 20_000


def ours(X):
    return spectral(X, 2, affinity="neighbors", n_neighbors=10, seed=0)


def theirs(X):
    from sklearn.cluster import SpectralClustering

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Graph is not fully connected")
        return SpectralClustering(2, affinity="nearest_neighbors", random_state=0).fit(X)


if __name__ == "__main__":
    # Two components need no eigensolver for their labels, so a connected graph is timed as well.
    for graph, noise in ("two components", 0.05), ("connected", 0.1):
        X, tenth = (datasets.moons(n, noise).X for n in (N, N // 10))
        works = partial(ours, X), partial(theirs, X), partial(ours, tenth)
        our_time, their_time, tenth_time = best_seconds(*works, rounds=3)
        report(f"spectral, {graph}, time over scikit-learn's", our_time / their_time, 2)
        report(f"spectral, {graph}, power of n in time", math.log10(our_time / tenth_time), 1.5)
        report(f"spectral, {graph}, peak memory", peak_megabytes(ours, X), 350, " MB")
