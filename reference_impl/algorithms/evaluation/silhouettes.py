"""The silhouette: is each point nearer to its own cluster than to the next one?"""

import numpy as np

from reference_impl.algorithms.evaluation.clusterings import (
    Clustering,
    means_and_offsets,
    without_noise,
)
from reference_impl.algorithms.geometry import cluster_sizes, distances_from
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
    sizes = cluster_sizes(labels[labels != -1], labels.max() + 1)
    values = np.full(len(X), np.nan)
    yield Step("start", labels=labels, values=values)
    for i in np.flatnonzero(labels != -1).tolist():
        own = labels[i]
        totals = total_distance_to_each_cluster(X, labels, i, metric)
        a = totals[own] / max(sizes[own] - 1, 1)  # the point itself does not count
        yield Step("within", point=i, a=a)
        neighbor = lowest_except(totals / sizes, own)
        b = totals[neighbor] / sizes[neighbor]
        yield Step("between", neighbor=neighbor, b=b)
        values[i] = (b - a) / max(a, b) if sizes[own] > 1 and a != b else 0
        yield Step("compare", values=values)
    yield Step("average", score=float(np.nanmean(values)))


def total_distance_to_each_cluster(X: Array, labels: Array, i: int, metric: str) -> Array:
    """The distances from point i to the members of a cluster, added up: one sum a cluster."""
    distances = distances_from(X, slice(i, i + 1), metric)[0]
    return np.bincount(labels + 1, weights=distances)[1:]  # bin 0 takes the noise


def lowest_except(values: Array, own: int) -> int:
    """The cluster with the lowest value, other than the point's own."""
    others = values.copy()
    others[own] = np.inf
    return int(others.argmin())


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
    centers, a = means_and_offsets(X, labels)
    b = np.full(len(X), np.inf)
    for c, center in enumerate(centers):
        b = np.where(labels == c, b, np.minimum(b, np.linalg.norm(X - center, axis=1)))
    defined = (cluster_sizes(labels, len(centers))[labels] > 1) & (a != b)
    return float(np.sum((b - a)[defined] / np.maximum(a, b)[defined]) / len(X))
