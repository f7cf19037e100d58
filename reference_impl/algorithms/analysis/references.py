"""Would data with no clusters have scored as well?"""

from collections.abc import Callable
from typing import Annotated, Literal

import numpy as np

from reference_impl.algorithms.analysis.clusterers import (
    Clusterer,
    cluster,
    count_clusters,
    takes_k,
)
from reference_impl.algorithms.analysis.validation import can_be_split
from reference_impl.algorithms.geometry import distances_from
from reference_impl.algorithms.kmeans import kmeans
from reference_impl.inputs import Array, Count, Points, Seed, checked, whole
from reference_impl.trace import Step, Steps, traced

Reference = Literal["gaussian", "box"]
TIE = 1e-9
LEVEL = 0.05  # a p-value this low counts as evidence


@traced(
    max_points=2000,
    check=can_be_split,
    summary=("best_k", "score", "p_value"),
    expected_steps=lambda arguments: arguments["copies"] + 2,
)
def reference_test(
    X: Points,
    *,
    reference: Reference = "gaussian",
    method: Clusterer = kmeans,
    max_k: Annotated[int, whole(at_least=2)] = 6,
    copies: Count = 19,
    seed: Seed = None,
) -> Steps:
    """Choose k by the silhouette, then do just the same on copies of X that have no clusters.

    Parameters
        X          n x d points. n is at most 2,000.
        reference  What a copy is drawn from: see `structureless`.
        method     Any function of X and k that returns a run or labels. One of X alone, such
                   as `hdbscan`, runs once on each data set, and `ks` is the number that it finds.
        max_k      Every k from 2 to this is tried, as far as the data has points for it.
        copies     How many copies to draw. The p-value cannot be below 1 / (copies + 1).
        seed       An integer or a NumPy generator, for the copies and for the method.

    Result
        ks, silhouettes  Each k that was tried, and the data's mean silhouette with it.
        best_k, score    The k with the highest silhouette, and that silhouette.
        labels           The data's clusters with that k.
        rivals           Each copy's highest silhouette, whichever k gave it.
        p_value          The share of all the data sets, X included, that score as well as X.

    Phases: data; then copy for each copy; then rank.
    Cost: a run of the method and an O(n²) silhouette for each k, on X and on every copy.
    Reference: Hennig and Lin (2015), Flexible parametric bootstrap for testing homogeneity against
    clustering and assessing the number of clusters. The box is from Tibshirani, Walther and Hastie
    (2001), Estimating the number of clusters in a data set via the gap statistic.
    """
    rng = np.random.default_rng(seed)
    ks = np.arange(2, min(max_k, len(X) - 1, len(np.unique(X, axis=0))) + 1)
    silhouettes, best_k, labels = try_each_k(X, ks, method, rng)
    ks = ks if takes_k(method) else np.array([count_clusters(labels)])
    score, rivals = silhouettes.max(), np.empty(0)
    yield Step("data", ks=ks, silhouettes=silhouettes, best_k=best_k, score=score, labels=labels)
    for _ in range(copies):
        copy = structureless(X, reference, rng)
        theirs, _, copy_labels = try_each_k(copy, ks, method, rng)
        rivals = np.append(rivals, theirs.max())
        yield Step("copy", copy=copy, copy_labels=copy_labels, theirs=theirs, rivals=rivals)
    yield Step("rank", p_value=(1 + count_as_good(rivals, score)) / (1 + copies))


def try_each_k(X: Array, ks: Array, method: Callable, seed: Seed) -> tuple[Array, int, Array]:
    """The silhouette with each k; then the k that has the highest, and its labels."""
    D = distances_from(X)
    if not takes_k(method):
        labels = cluster(method, X, None, seed)
        return np.array([mean_silhouette(D, labels)]), int(labels.max()) + 1, labels
    clusterings = [cluster(method, X, int(k), seed) for k in ks]
    silhouettes = np.array([mean_silhouette(D, labels) for labels in clusterings])
    best = np.argmax(silhouettes >= silhouettes.max() - TIE)
    return silhouettes, int(ks[best]), clusterings[best]


def count_as_good(rivals: Array, score: float) -> int:
    """How many copies score at least as well as the data. A tie counts against the data."""
    return int(np.sum(rivals >= score - TIE))


def mean_silhouette(D: Array, labels: Array) -> float:
    """Lesson 01's score for all points at once, as it is needed so often. One cluster scores 0."""
    if labels.max() < 1:
        return 0.0
    members = labels[:, None] == np.arange(labels.max() + 1)
    totals, sizes = (D @ members)[labels != -1], members.sum(axis=0)
    own, others = members[labels != -1], sizes[labels[labels != -1]] - 1
    a = totals[own] / np.maximum(others, 1)
    b = np.where(own, np.inf, totals / sizes).min(axis=1)
    defined = (others > 0) & (a != b)
    return float(np.sum((b - a)[defined] / np.maximum(a, b)[defined]) / len(a))


@checked
def structureless(X: Points, reference: Reference = "gaussian", seed: Seed = None) -> Array:
    """As many points as X has, from a single cloud of its size and shape.

    "gaussian" draws from one Gaussian with X's mean and covariance. "box" draws evenly from the
    box that just holds X, with its sides along X's principal components.
    """
    rng, mean = np.random.default_rng(seed), X.mean(axis=0)
    directions = np.linalg.svd(X - mean, full_matrices=False).Vh
    along = (X - mean) @ directions.T
    if reference == "gaussian":
        root = directions.T * along.std(axis=0) @ directions  # the covariance's square root
        return mean + rng.standard_normal(X.shape) @ root
    signs = np.where(along[0] < 0, -1, 1)  # so that the SVD's choice of signs changes nothing
    along, directions = along * signs, directions * signs[:, None]
    return mean + rng.uniform(along.min(axis=0), along.max(axis=0), along.shape) @ directions
