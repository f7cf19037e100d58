"""Lesson 16's answers, against other ways of reaching them."""

from itertools import combinations
from statistics import fmean

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from reference_impl import Step, datasets, traced
from reference_impl.exercises.catalogue import exercise
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


@second_opinion("16-by-hand")
def survey_by_hand():
    survey = {
        "age": [30, 34, 50, 20, 60],
        "km": [10, 15, 30, 0, 50],
        "job": ["nurse", "teacher", "nurse", "cook", "cook"],
    }
    D = datasets.gower_distances(survey)
    scores = np.array([0.41, 0.33, 0.35, 0.35, 0.36, 0.37, 0.38, 0.38, 0.40, 0.43])
    return {"P to Q": D[0, 1], "P to R": D[0, 2], "p": np.mean(scores >= 0.41)}


def two_clusterings(rng):
    n, k = draw.size(rng, 4, 15), draw.size(rng, 1, 4)
    return rng.integers(k, size=n), draw.labels(rng, n, draw.size(rng, 1, 4)), k


@second_opinion("16-match", two_clusterings)
def scipys_jaccard(labels, again, k):
    old, new = labels == np.arange(k)[:, None], again == np.unique(again)[:, None]
    return 1 - cdist(old, new, "jaccard").min(axis=1)


def resampled(rng):
    k = draw.size(rng, 1, 4)
    n = k + draw.size(rng, 2)

    def by_rank(X):
        return X[:, -1].argsort().argsort() * k // len(X)

    sizes = rng.integers(k, n + 1, draw.size(rng, 1, 5))
    return (
        draw.points(rng, n, draw.reals),
        by_rank,
        [np.sort(rng.permutation(n)[:m]) for m in sizes],
    )


@second_opinion(
    "16-stability", resampled, same=lambda got, ours: alike(got, {"scores": ours.scores})
)
@traced
def in_one_step(X, cluster, resamples):
    labels = cluster(X)
    each = [scipys_jaccard.answer(labels[r], cluster(X[r]), len(set(labels))) for r in resamples]
    yield Step("end", scores=sum(each) / len(each))


def related_columns(rng):
    return draw.reals(rng, 100, 1) * rng.normal(size=draw.size(rng, 1, 5)), draw.size(rng, 0, 99)


def has_unrelated_columns(got, X, seed):
    """Each column keeps its values, and few of its rows' old companions."""
    if np.shape(got) != X.shape or not np.array_equal(np.sort(got, axis=0), np.sort(X, axis=0)):
        return False
    came_from = np.take_along_axis(X.argsort(axis=0), got.argsort(axis=0).argsort(axis=0), axis=0)
    return all(np.sum(a == b) < 12 for a, b in combinations(came_from.T, 2))


@second_opinion("16-mend", related_columns, allows=has_unrelated_columns)
def permuted(X, seed):
    return np.random.default_rng(seed + 9).permuted(X, axis=0)


def each_column(reorder):
    """A shuffle that puts column j in the order `reorder(n, j, rng)`."""

    def shuffle(X, seed):
        rng = np.random.default_rng(seed)
        return np.column_stack([x[reorder(len(x), j, rng)] for j, x in enumerate(X.T)])

    return shuffle


def test_one_column_may_stay_as_it_is():
    shuffle = each_column(lambda n, j, rng: rng.permutation(n) if j else np.arange(n))
    assert exercise("16-mend").judge(shuffle)


@pytest.mark.parametrize(
    "reorder",
    [
        lambda n, j, rng: np.roll(range(n), rng.integers(n)),
        lambda n, j, rng: np.arange(n)[:: (-1) ** j],
        lambda n, j, rng: rng.permutation(n) if j < 2 else np.arange(n),
        lambda n, j, rng: np.argsort(np.arange(n) + rng.normal(0, n / 4, n)),
        lambda n, j, rng: rng.choice(n, n),
        lambda n, j, rng: np.random.default_rng(j).permutation(n),
        lambda n, j, rng: np.random.default_rng().permutation(n),
    ],
    ids=["rolled", "reversed", "two columns", "jostled", "resampled", "one seed", "no seed"],
)
def test_a_reordering_that_is_no_seeded_shuffle_fails(reorder):
    assert not exercise("16-mend").judge(each_column(reorder))


def rows_with_gaps(rng):
    d = draw.size(rng, 1, 6)
    is_category = rng.random(d) < 0.5
    rows = np.where(is_category, rng.integers(4, size=(2, d)), draw.numbers(rng, 2, d))
    ranges = np.where(is_category, 3, np.ptp(rows, axis=0) + draw.positive(rng, d))
    rows[(rng.random((2, d)) < 0.3) & (np.arange(d) != rng.integers(d))] = np.nan
    return *rows, ranges, is_category


@second_opinion("16-gaps", rows_with_gaps)
def column_by_column(a, b, ranges, is_category):
    return fmean(
        float(x != y) if named else abs(x - y) / span
        for x, y, span, named in zip(a, b, ranges, is_category, strict=True)
        if np.isfinite(x + y)
    )


def test_gaps_are_treated_as_gower_distances_treats_them():
    def from_the_table(a, b, ranges, is_category):
        low = np.nan_to_num(np.fmin(a, b))
        table = pd.DataFrame([a, b, low, low + ranges])
        return datasets.gower_distances(table, np.flatnonzero(is_category))[0, 1]

    assert exercise("16-gaps").judge(from_the_table)
