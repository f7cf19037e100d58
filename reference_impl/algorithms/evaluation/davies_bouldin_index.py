"""The Davies-Bouldin index: how much each cluster is confused with its worst rival."""

import numpy as np

from reference_impl.algorithms.evaluation.clusterings import Clustering, without_noise
from reference_impl.algorithms.geometry import cluster_means
from reference_impl.inputs import Array, Points, checked
from reference_impl.trace import Step, Steps, drain, traced


@traced(summary=("labels", "ratios", "score"))
def davies_bouldin(X: Points, labels: Clustering) -> Steps:
    """For each cluster, find the other whose spread and nearness make it the worst rival.

    Parameters
        X       n x d points.
        labels  Each point's cluster: numbers or names. Noise (-1) is left out.

    Result
        centers  k x d: the clusters' means.
        spreads  S_c: the mean distance from a cluster's points to its mean.
        ratios   For each cluster, the largest (S_c + S_e) / |μ_c - μ_e| over the others, e.
        score    The mean of the ratios. Lower is better. It is infinite if two means coincide,
                 where scikit-learn overlooks that pair.

    Phases: spread; then rival for each cluster; then average.
    Cost: O(nd + k²d).
    Reference: Davies and Bouldin (1979), A cluster separation measure.
    """
    points, members = without_noise(X, labels)
    origin = points[0]  # means of numbers near the origin lose no digits
    centers = cluster_means(points - origin, members, members.max() + 1)
    spreads = cluster_spreads(points - origin, members, centers)
    ratios = np.full(len(centers), np.nan)
    yield Step("spread", labels=labels, centers=centers + origin, spreads=spreads, ratios=ratios)
    for c in range(len(centers)):
        gaps = np.linalg.norm(centers - centers[c], axis=1)
        ratio_with = ratio_of(spreads[c] + spreads, gaps)
        ratio_with[c] = -np.inf  # a cluster is not its own rival
        rival = ratio_with.argmax()
        ratios[c] = ratio_with[rival]
        yield Step("rival", cluster=c, rival=rival, gap=gaps[rival], ratios=ratios)
    yield Step("average", score=float(ratios.mean()))


def cluster_spreads(X: Array, labels: Array, centers: Array) -> Array:
    """S_c = the mean of |x_i − μ_c| over the points of cluster c."""
    distances = np.linalg.norm(X - centers[labels], axis=1)
    return np.array([distances[labels == c].mean() for c in range(len(centers))])


def ratio_of(widths: Array, gaps: Array) -> Array:
    """(S_c + S_e) / |μ_c − μ_e|. It is infinite where the gap is nothing but rounding error."""
    return np.divide(widths, gaps, out=np.full(len(gaps), np.inf), where=gaps > 1e-12 * widths)


@checked
def davies_bouldin_score(X: Points, labels: Clustering) -> float:
    """The Davies-Bouldin index, from 0 upwards, with noise left out. Lower is better.

    This is `davies_bouldin(X, labels).score`. It is infinite if two clusters share their mean.

    Cost: O(nd + k²d).
    Reference: Davies and Bouldin (1979), A cluster separation measure.
    """
    return drain(davies_bouldin.steps(X, labels)).score
