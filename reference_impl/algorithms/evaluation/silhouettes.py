"""The silhouette: is each point nearer to its own cluster than to the next one?"""

import numpy as np

from reference_impl.algorithms.evaluation.clusterings import Clustering, without_noise
from reference_impl.algorithms.geometry import cluster_means, distances_between, distances_from
from reference_impl.inputs import Arguments, Array, Metric, Points, PointsOrDistances, checked
from reference_impl.trace import Step, Steps, drain, traced


def steps_if_slow(arguments: Arguments) -> int:
    """How many steps a run takes, or 0 if it is too short to need a progress bar."""
    n = int(np.count_nonzero(arguments["labels"] != -1))
    return 3 * n + 2 if n > 15_000 else 0


@traced(summary=("labels", "score"), expected_steps=steps_if_slow)
def silhouette(X: PointsOrDistances, labels: Clustering, metric: Metric = "euclidean") -> Steps:
    """For each point, compare the mean distance to its own cluster with that to the next nearest.

    Parameters
        X       n x d points, or their n x n distances.
        labels  Each point's cluster: numbers or names. Noise (-1) is left out.
        metric  "euclidean", "manhattan", "cosine", or "precomputed" if X holds distances.

    Result
        values  Each point's silhouette s, from -1 to 1. It is 0 for a point that is alone in its
                cluster, and NaN for noise.
        score   The mean of the values, without noise. Higher is better.

    Phases: start; then within, between and compare for each point; then average.
    Cost: O(n²d) time. One row of distances is held at a time, never all n x n.
    Reference: Rousseeuw (1987), Silhouettes: a graphical aid to the interpretation and validation
        of cluster analysis.
    """
    values = np.full(len(X), np.nan)
    yield Step("start", labels=labels, values=values)
    for i in np.flatnonzero(labels != -1).tolist():
        distances = distances_from(X, np.array([i]), metric)[0]
        own = labels == labels[i]
        a = mean_distance_within(distances[own])
        yield Step("within", point=i, a=a)
        neighbor, b = nearest_other_cluster(distances, labels, i)
        yield Step("between", neighbor=neighbor, b=b)
        values[i] = silhouette_of(a, b) if own.sum() > 1 else 0
        yield Step("compare", values=values)
    yield Step("average", score=float(np.nanmean(values)))


def mean_distance_within(distances: Array) -> float:
    """a_i = Σ d_ij / (n_c − 1), over the point's own cluster. Its own 0 is not counted."""
    return distances.sum() / max(len(distances) - 1, 1)


def nearest_other_cluster(distances: Array, labels: Array, i: int) -> tuple[int, float]:
    """b_i = the least Σ d_ij / n_e over the other clusters e. Returns that cluster, and b_i."""
    means = mean_distance_to_each_cluster(distances, labels)
    means[labels[i]] = np.inf  # its own cluster does not compete
    return int(means.argmin()), means.min()


def mean_distance_to_each_cluster(distances: Array, labels: Array) -> Array:
    """Σ d_ij / n_e for each cluster e. Noise is left out."""
    distances, labels = without_noise(distances, labels)
    totals = np.bincount(labels, weights=distances)  # one sum for each cluster
    return totals / np.bincount(labels)


def silhouette_of(a: float, b: float) -> float:
    """s = (b − a) / max(a, b), or 0 if both are 0."""
    return (b - a) / max(a, b) if a != b else 0.0


@checked
def silhouette_score(
    X: PointsOrDistances, labels: Clustering, metric: Metric = "euclidean"
) -> float:
    """The mean silhouette, from -1 to 1, with noise left out. Higher is better.

    This is `silhouette(X, labels, metric).score`, without the cost of recording the steps.

    Cost: O(n²d) time and O(n) memory.
    Reference: Rousseeuw (1987), Silhouettes: a graphical aid to the interpretation and validation
        of cluster analysis.
    """
    steps = silhouette.steps(X, labels, metric)
    return drain(steps, steps_if_slow({"labels": labels})).score


@checked
def centroid_silhouette_score(X: Points, labels: Clustering) -> float:
    """The mean silhouette when a and b are distances to cluster means, not to all the members.

    It usually comes out higher than `silhouette_score`. A point alone in its cluster scores 0.

    Parameters
        X       n x d points.
        labels  Each point's cluster: numbers or names. Noise (-1) is left out.

    Cost: O(nkd), where the full silhouette takes O(n²d).
    Reference: Hruschka, de Castro and Campello (2004), Evolutionary algorithms for clustering
        gene-expression data. It is also called the simplified silhouette.
    """
    X, labels = without_noise(X, labels)
    X = X - X[0]  # means of numbers near the origin lose no digits
    centers = cluster_means(X, labels, labels.max() + 1)
    sizes, values = np.bincount(labels), np.zeros(len(X))
    for c in np.flatnonzero(sizes > 1):
        distances = distances_between(X[labels == c], centers)
        a, b = distances[:, c], np.delete(distances, c, axis=1).min(axis=1)
        values[labels == c] = list(map(silhouette_of, a, b))
    return float(values.mean())
