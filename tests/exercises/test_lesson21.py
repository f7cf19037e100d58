"""Lesson 21's answers, each found another way."""

import numpy as np
from scipy.spatial.distance import cdist, cosine
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from reference_impl import Step, spherical_kmeans, traced
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


@second_opinion("21-tfidf")
def cosines():
    texts = ["my card is late", "my card is lost", "my refund is late", "my phone is lost"]
    counts = CountVectorizer().fit_transform(texts).toarray()
    weighted = counts * np.log(4 / (counts > 0).sum(axis=0))
    return {"counts": 1 - cosine(*counts[[0, 2]]), "TF-IDF": 1 - cosine(*weighted[[0, 2]])}


def rows(rng, n):
    return draw.reals(rng, n, draw.size(rng, 2, 4))


def clustering(rng):
    k = draw.size(rng, 1, 4)
    n = k + draw.size(rng, 0)
    return rows(rng, n), draw.labels(rng, n, k), k


@second_opinion("21-mend", clustering)
def directions(X, labels, k):
    return normalize(np.eye(k)[labels].T @ normalize(X))


def rows_and_start(rng):
    """Not one that empties a cluster, which the exercise sets aside."""
    k = draw.size(rng, 1, 4)
    X = rows(rng, k + draw.size(rng, 3, 40))
    is_emptied = "refill" in spherical_kmeans(X, k, init=X[:k]).phases
    return rows_and_start(rng) if is_emptied else (X, normalize(X[:k]))


def same_end(got, expected):
    return alike(got, {"labels": expected.labels, "centers": expected.centers})


@second_opinion("21-spherical", rows_and_start, same=same_end)
@traced
def in_one_step(X, centers):
    before = None
    while not np.array_equal(before, centers):
        labels = cdist(X, centers, "cosine").argmin(axis=1)
        before, centers = centers, directions.answer(X, labels, len(centers))
    yield Step("end", labels=labels, centers=centers)


def tables(rng):
    n = draw.size(rng, 2)
    return -np.abs(draw.numbers(rng, n, n)), draw.numbers(rng, n, n)


@second_opinion("21-responsibilities", tables)
def entry_by_entry(S, A):
    n = range(len(S))
    return [[S[i, c] - max(A[i, j] + S[i, j] for j in n if j != c) for c in n] for i in n]


def summaries(rng):
    X = draw.points(rng, draw.size(rng, 2, 20))
    parts = np.split(X, [draw.size(rng, 1, len(X) - 1)])
    return [v for p in parts for v in (len(p), p.mean(axis=0), len(p) * p.var(axis=0).sum())]


@second_opinion("21-merge", summaries)
def by_raw_sums(n_a, mean_a, J_a, n_b, mean_b, J_b):
    n, total = n_a + n_b, n_a * mean_a + n_b * mean_b
    squares = J_a + n_a * mean_a @ mean_a + J_b + n_b * mean_b @ mean_b
    return n, total / n, squares - total @ total / n
