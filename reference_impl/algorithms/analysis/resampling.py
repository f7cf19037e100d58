"""Stability: does each cluster come back when the rows are resampled?"""

import numpy as np

from reference_impl.algorithms.analysis.clusterers import Clusterer, cluster, count_clusters
from reference_impl.algorithms.kmeans import kmeans
from reference_impl.inputs import (
    Arguments,
    Array,
    ClusterCount,
    Count,
    Metric,
    PointsOrDistances,
    Seed,
)
from reference_impl.trace import Step, Steps, traced

DISSOLVED, STABLE = 0.5, 0.75  # Hennig's marks for a cluster's Jaccard index


def steps_if_slow(arguments: Arguments) -> int:
    resamples = arguments["resamples"]
    return 2 * resamples + 2 if len(arguments["X"]) * resamples > 10_000 else 0


@traced(summary=("labels", "scores"), expected_steps=steps_if_slow)
def stability(
    X: PointsOrDistances,
    k: ClusterCount | None,
    *,
    metric: Metric = "euclidean",
    method: Clusterer = kmeans,
    resamples: Count = 20,
    seed: Seed = None,
) -> Steps:
    """Cluster one resample of the rows after another, and look for each cluster in every one.

    Parameters
        X          n x d points, or their n x n distances.
        k          The number of clusters, or None if the method takes no k.
        metric     Handed to the method. "precomputed" if X holds distances.
        method     Any function of X and k that returns a run or labels: `gmm`, `kmedoids`, or,
                   with k=None, one of X alone, such as `hdbscan` or `partial(dbscan, eps=0.5)`.
        resamples  How many to draw. Each is n draws with replacement, with the repeats dropped.
        seed       An integer or a NumPy generator, for the resamples and for the method.

    Result
        labels  The method's clusters on all the rows, as it finds them from this seed.
        scores  Each cluster's mean Jaccard index with its best match. From 0.75 it is stable.
        doubts  For each point, the share of its resamples in which it was not in that match.

    Phases: cluster; then recluster and match for each resample; then average.
    Cost: one run of the method for each resample, and one more.
    Reference: Hennig (2007), Cluster-wise assessment of cluster stability.
    """
    rng = np.random.default_rng(seed)
    labels = cluster(method, X, k, rng, metric)
    yield Step("cluster", labels=labels)
    found, jaccards = count_clusters(labels), []
    drawn, strayed = np.zeros(len(X)), np.zeros(len(X))
    for _ in range(resamples):
        rows = np.unique(rng.integers(len(X), size=len(X)))
        again = cluster(method, only(rows, X, metric), k, rng, metric)
        yield Step("recluster", rows=rows, again=again)
        jaccards.append(jaccard_table(labels[rows], again, found).max(axis=1))
        drawn[rows] += 1
        strayed[rows] += strays(labels[rows], again)
        yield Step("match", jaccard=jaccards[-1], rule=jaccard_table)
    yield Step("average", scores=np.mean(jaccards, axis=0), doubts=strayed / np.maximum(drawn, 1))


def only(rows: Array, X: Array, metric: str) -> Array:
    """Those rows of X, or the distances among them."""
    return X[np.ix_(rows, rows)] if metric == "precomputed" else X[rows]


def jaccard_table(labels: Array, again: Array, k: int) -> Array:
    """|S ∩ T| / |S ∪ T|, for each of the k old clusters S and each new cluster T."""
    old = labels == np.arange(k)[:, None]
    new = again == np.arange(max(again.max(), 0) + 1)[:, None]
    both = np.array([(S & new).sum(axis=1) for S in old]).reshape(k, len(new))
    either = old.sum(axis=1)[:, None] + new.sum(axis=1) - both
    return both / np.maximum(either, 1)


def strays(labels: Array, again: Array) -> Array:
    """Which points are not in their cluster's best match. Noise strays by joining a cluster."""
    matches = jaccard_table(labels, again, labels.max() + 1).argmax(axis=1)
    return again != np.append(matches, -1)[labels]
