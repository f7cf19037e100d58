"""Lesson 02's answers, against scikit-learn."""

import numpy as np
import pytest
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin

from reference_impl import Step, kmeans, traced
from reference_impl.exercises.catalogue import exercise
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


@second_opinion("02-by-hand")
def run_by_hand():
    X, start = np.array([[0.0], [1], [5], [12], [16]]), np.array([[0.0], [5]])
    fit = KMeans(2, init=start, n_init=1).fit(X)
    return {
        "first J": ((X - start.T) ** 2).min(axis=1).sum(),
        "final centres": fit.cluster_centers_[:, 0],
        "final J": fit.inertia_,
    }


def points_and_centers(rng):
    n = draw.size(rng)
    return np.split(draw.points(rng, n + draw.size(rng, 1, 5)), [n])


def each_is_a_nearest(labels, X, centers):
    nearest = [np.flatnonzero(np.isclose(row, row.min())) for row in cdist(X, centers)]
    is_labels = np.shape(labels) == (len(X),) and np.asarray(labels).dtype.kind == "i"
    return is_labels and all(c in tied for c, tied in zip(labels, nearest, strict=True))


@second_opinion("02-assign", points_and_centers, allows=each_is_a_nearest)
def last_of_the_nearest(X, centers):
    return len(centers) - 1 - pairwise_distances_argmin(X, centers[::-1])


def clustering(rng):
    k = draw.size(rng, 1, 4)
    n = k + draw.size(rng, 0)
    return draw.points(rng, n), draw.labels(rng, n, k), k


def weighted_clustering(rng):
    X, labels, k = clustering(rng)
    return X, draw.positive(rng, len(X)), labels, k


@second_opinion("02-weighted", weighted_clustering)
def averages(X, w, labels, k):
    return [np.average(X[labels == c], axis=0, weights=w[labels == c]) for c in range(k)]


@second_opinion("02-mend", clustering)
def means(X, labels, k):
    return np.linalg.lstsq(np.eye(k)[labels], X)[0]


def points_and_start(rng):
    """Not one that empties a cluster, which the exercise sets aside."""
    k = draw.size(rng, 1, 4)
    X = draw.points(rng, k + draw.size(rng, 3, 40), draw.reals)
    return points_and_start(rng) if "refill" in kmeans(X, k, init=X[:k]).phases else (X, X[:k] + 0)


def same_end(got, expected):
    return alike(got, {"labels": expected.labels, "centers": expected.centers})


@second_opinion("02-kmeans", points_and_start, same=same_end)
@traced
def in_one_step(X, centers):
    centers, _ = kmeans2(X, centers, iter=100, minit="matrix")
    yield Step("end", labels=cdist(X, centers).argmin(axis=1), centers=centers)


def is_trapped(start):
    corners = np.array([[0.0, 0], [0, 2], [4, 0], [4, 2]])
    return KMeans(2, init=np.array(start), n_init=1).fit(corners).inertia_ == 16


@second_opinion("02-trap", allows=is_trapped)
def two_corners():
    return [[0, 2], [0, 0]]


@pytest.mark.parametrize("start", [[[9, -5], [9, 7]], [[4, 0], [4, 2]]])
def test_every_start_that_is_trapped_is_accepted(start):
    assert is_trapped(start)
    assert exercise("02-trap").judge(start)
