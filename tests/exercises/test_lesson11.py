"""Lesson 11's answers, against SciPy and the library's own methods."""

import numpy as np
from scipy import stats
from scipy.spatial.distance import cdist

from reference_impl import Step, kmeans, kmedoids, traced, trimmed_kmeans
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


def cloud(rng):
    X = draw.points(rng, draw.size(rng, 2))
    return X[1:], X[0], np.atleast_2d(np.cov(draw.reals(rng, X.shape[1], 8)))


@second_opinion("11-mend", cloud)
def mahalanobis(X, center, S):
    return cdist(X, [center], "mahalanobis", VI=np.linalg.inv(S))[:, 0] ** 2


@second_opinion("11-by-hand")
def medoid_and_distances_by_hand():
    x = [0, 1, 3, 4, 22]
    run, d2 = kmedoids(x, 1), mahalanobis.answer([[5, 2], [1, 4]], [1, 1], np.diag([4, 1]))
    (flagged,) = np.array(["A", "B"])[d2 > stats.chi2.ppf(0.975, 2)]
    answer = {"medoid": x[run.medoids[0]], "J": run.objective, "D² of A": d2[0], "D² of B": d2[1]}
    return {**answer, "flagged": flagged}


def medoids(rng):
    n = draw.size(rng, 2)
    return draw.distances(rng, n), rng.choice(n, draw.size(rng, 1, min(n, 3)), replace=False)


def best_sets(D, medoids):
    old = set(medoids)
    sets = [old] + [old - {m} | {new} for m in old for new in range(len(D)) if new not in old]
    J = np.array([D[:, list(rows)].min(axis=1).sum() for rows in sets])
    best = [rows for rows, tied in zip(sets, np.isclose(J, J.min()), strict=True) if tied]
    return [old] if J[0] == J.min() else best


def is_a_best_set(got, D, medoids):
    return np.shape(got) == medoids.shape and set(got) in best_sets(D, medoids)


@second_opinion("11-swap", medoids, allows=is_a_best_set)
def last_of_the_best(D, medoids):
    return sorted(best_sets(D, medoids)[-1], reverse=True)


def library_run(X, centers, h):
    return trimmed_kmeans(X, len(centers), trim=1 - h / len(X), init=centers)


def points_to_trim(rng):
    """Not a start that leaves a cluster with no kept point, which the exercise sets aside."""
    k = draw.size(rng, 1, 3)
    X = draw.points(rng, k + draw.size(rng, 5, 30), draw.reals)
    case = X, X[:k] + 0, draw.size(rng, k + 2, len(X))
    keeps_all = all(set(range(k)) <= set(step.labels) for step in library_run(*case)[1:])
    return case if keeps_all else points_to_trim(rng)


def same_end(got, expected):
    return alike(got, {"labels": expected.labels, "centers": expected.centers})


@second_opinion("11-trimmed", points_to_trim, same=same_end)
@traced
def by_the_library(X, centers, h):
    run = library_run(X, centers, h)
    yield Step("end", labels=run.labels, centers=run.centers)


@second_opinion("11-gap", lambda rng: (rng.random(draw.size(rng)).round(draw.size(rng, 1, 3)),))
def kolmogorov_smirnov(values):
    return stats.kstest(values, "uniform", method="asymp").statistic


@second_opinion("11-capture")
def fewest_outliers_that_capture_a_center():
    def fewest(centers_of):
        data = (np.repeat([0, 10, 55], [20, 20, m]) for m in range(1, 9))
        return next(m for m, x in enumerate(data, start=1) if centers_of(x).max() == 55)

    return {
        "k-means": fewest(lambda x: kmeans(x, 2, seed=0).centers),
        "k-medoids": fewest(lambda x: x[kmedoids(x, 2).medoids]),
        "trimmed": fewest(lambda x: trimmed_kmeans(x, 2, restarts=40, seed=0).centers),
    }
