from collections import Counter
from statistics import fmean

import numpy as np
import pytest
from sklearn import metrics

from reference_impl import Step, traced
from reference_impl.exercises.lesson01 import a_and_b
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


@second_opinion("01-silhouette")
def silhouette_by_hand():
    x, labels = np.array([[1], [3], [8], [10], [12], [20], [22]]), [0, 0, 0, 1, 1, 2, 2]
    s = metrics.silhouette_samples(x, labels)[2]
    return {"a": np.mean(8 - x[:2]), "b": np.mean(x[3:5] - 8), "s": s}


@second_opinion("01-pairs")
def pairs_by_hand():
    classes, labels = list("xxxyyy"), [0, 0, 1, 1, 2, 2]
    pairs = metrics.pair_confusion_matrix(classes, labels) / 2
    return {
        "both": pairs[1, 1],
        "by_chance": pairs[1].sum() * pairs[:, 1].sum() / pairs.sum(),
        "ari": round(metrics.adjusted_rand_score(classes, labels), 2),
    }


def clustering(rng):
    k = draw.size(rng, 2, 5)
    n = k + draw.size(rng)
    return draw.points(rng, n, draw.reals), draw.labels(rng, n, k)


def point_with_company(rng):
    labels = clustering(rng)[1]
    i = int(rng.choice(np.flatnonzero(np.bincount(labels)[labels] > 1)))
    return draw.distances(rng, len(labels))[i], labels, i


@second_opinion("01-a-and-b", point_with_company)
def mean_distances(distances, labels, i):
    others = [j for j in range(len(labels)) if j != i]
    means = {c: fmean(distances[j] for j in others if labels[j] == c) for c in set(labels)}
    return means.pop(labels[i]), min(means.values())


def test_a_and_b_give_scikit_learns_silhouettes():
    rng = np.random.default_rng(0)
    X, labels = rng.normal(size=(12, 2)), np.arange(12) % 3
    a, b = np.transpose(
        [a_and_b(d, labels, i) for i, d in enumerate(metrics.pairwise_distances(X))]
    )
    assert (b - a) / np.maximum(a, b) == pytest.approx(metrics.silhouette_samples(X, labels))


def clusters_with_company(rng):
    k = draw.size(rng, 2, 4)
    labels = rng.permutation(np.r_[np.arange(k), draw.labels(rng, k + draw.size(rng, 0), k)])
    return draw.points(rng, len(labels), draw.reals), labels


def same_values(got, expected):
    return alike(got, {"values": expected.values, "score": expected.score})


@second_opinion("01-whole-silhouette", clusters_with_company, same=same_values)
@traced
def in_one_step(X, labels):
    values = metrics.silhouette_samples(
        metrics.pairwise_distances(X, metric="minkowski"), labels, metric="precomputed"
    )
    yield Step("end", values=values, score=fmean(values))


@second_opinion("01-purity", lambda rng: rng.integers(5, size=(2, draw.size(rng, 1, 20))))
def purity(classes, labels):
    table = Counter(zip(classes, labels, strict=True))
    return sum(max(table[kind, c] for kind in classes) for c in set(labels)) / table.total()


@second_opinion("01-mend", clustering)
def davies_bouldin(X, labels):
    return metrics.davies_bouldin_score(X, labels)
