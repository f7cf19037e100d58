"""The entrants of lesson 15's contests, with every setting that they are given."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any

import numpy as np

from reference_impl.algorithms import density, fuzzy, robust
from reference_impl.algorithms.cuts import spectral
from reference_impl.algorithms.hierarchy import agglomerative
from reference_impl.algorithms.kmeans import kmeans
from reference_impl.algorithms.mixture import gmm
from reference_impl.datasets.dataset import Dataset
from reference_impl.inputs import Array
from reference_impl.trace import Trace

Method = Callable[..., Trace]

QUICK: dict[str, Any] = {"tol": 1e-2, "seed": 0}  # a loose tolerance saves time
BRIEF: dict[str, Any] = {"k": 3, "tol": 1e-3, "max_iter": 25, "restarts": 5, "seed": 0}


def dbscan_by_rule(X: Array) -> Trace:
    """DBSCAN, with eps at twice the median of the k-distances."""
    return density.dbscan(X, eps=2 * np.median(density.k_distances(X, 5)), min_samples=5)


def fctp_keeping(X: Array, share: float) -> Trace:
    return fuzzy.fctp(X, keep=int(share * len(X)), **BRIEF)


def from_fuzzy(method: Method, X: Array, **told: Any) -> Trace:
    """Start a method from the centres that fuzzy c-means finds."""
    start = fuzzy.fuzzy_cmeans(X, **BRIEF).centers
    return method(X, 3, init=start, tol=1e-3, max_iter=25, **told)


# For the shapes and the real tables. `fit` adds the true k, for those that take one.
FAMILIAR: dict[str, Method] = {
    "k-means": partial(kmeans, seed=0),
    "Gaussian mixture": partial(gmm, restarts=3, tol=1e-3, seed=0),
    "Ward's linkage": partial(agglomerative, linkage="ward"),
    "DBSCAN": dbscan_by_rule,
    "spectral": partial(spectral, affinity="neighbors", n_neighbors=10, seed=0),
}
OTHERS: dict[str, Method] = {
    "single linkage": partial(agglomerative, linkage="single"),
    "HDBSCAN": partial(density.hdbscan, min_cluster_size=15, min_samples=5),
    "noise cluster": partial(fuzzy.noise_clustering, restarts=3, max_iter=30, **QUICK),
    "GMVE": partial(robust.gmve, n_subsets=300, seed=0),
    "MDE": partial(robust.mde_clustering, n_starts=20, **QUICK),
}

# For three spoilt groups. The scales were chosen knowing that the groups' deviation is 0.6.
ROBUST: dict[str, Method] = {
    "k-means": partial(kmeans, k=3, restarts=5, seed=0),
    "trimmed k-means": partial(robust.trimmed_kmeans, k=3, trim=0.25, restarts=5, seed=0),
    "noise cluster": partial(fuzzy.noise_clustering, delta=2, **BRIEF),
    "RCP": partial(from_fuzzy, fuzzy.rcp),
}
MORE_ROBUST: dict[str, Method] = {
    "fuzzy c-means": partial(fuzzy.fuzzy_cmeans, **BRIEF),
    "k-medoids": partial(robust.kmedoids, k=3),
    "FCTP": partial(fctp_keeping, share=0.75),
    "robust FCM": partial(fuzzy.robust_fcm, scale=1, **BRIEF),
    "least biased": partial(fuzzy.least_biased, beta=1 / 0.6, min_share=0.05, tol=1e-2),
    "mountain": partial(fuzzy.mountain, alpha=1),
    "PCM": partial(from_fuzzy, fuzzy.pcm),
    "improved PCM": partial(from_fuzzy, fuzzy.improved_pcm),
    "GMVE": partial(robust.gmve, n_subsets=200, seed=0),
    "MDE": partial(robust.mde_clustering, n_starts=30, **QUICK),
}

# Each takes a length r, and hands it to its method in the form that the method wants.
BY_LENGTH: dict[str, Method] = {
    "noise cluster": lambda X, r: fuzzy.noise_clustering(X, delta=r, **BRIEF),
    "robust FCM": lambda X, r: fuzzy.robust_fcm(X, scale=r, **BRIEF),
    "PCM": lambda X, r: from_fuzzy(fuzzy.pcm, X, scale=r),
    "least biased": lambda X, r: fuzzy.least_biased(X, beta=1 / r, min_share=0.05, tol=1e-2),
    "mountain": lambda X, r: fuzzy.mountain(X, alpha=1 / r**2),
    "MDE": lambda X, r: robust.mde_clustering(X, scale=r, n_starts=15, **QUICK),
}


def fit(data: Dataset, method: Method) -> Trace:
    """Run a method. If it takes k, it is told the true one, or 3 where there are no groups."""
    if "k" not in signature(method).parameters:
        return method(data)
    return method(data, k=data.codes.max() + 1 or 3)
