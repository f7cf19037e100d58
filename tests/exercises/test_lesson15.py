"""Lesson 15's answers, against SciPy and against runs of the methods."""

import inspect

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment, minimize_scalar
from scipy.spatial.distance import directed_hausdorff
from sklearn.metrics import adjusted_rand_score

from reference_impl import (
    Step,
    datasets,
    dbscan,
    gmm,
    hdbscan,
    kmeans,
    kmedoids,
    mde,
    noise_clustering,
    rcp,
    spectral,
    traced,
    trimmed_kmeans,
)
from reference_impl.exercises.catalogue import exercise
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


@second_opinion("15-by-hand")
def iteration_by_hand():
    run = mde([-1, 0, 1, 10], init=0, scale=1, max_iter=1)
    return {"total weight": run[1].weights.sum(), "centre": run.center[0], "new σ": run.scale}


def weighted_points(rng):
    X = draw.points(rng, draw.size(rng, 2))
    return X[1:], rng.random(len(X) - 1), X[0]


@second_opinion("15-rescale", weighted_points)
def from_each_columns_variance(X, w, center):
    return np.sqrt(2 * np.average(np.square(X - center), axis=0, weights=w).mean())


def test_the_rescale_step_maximises_the_bound_on_g():
    X, w = np.random.default_rng(0).normal(size=(9, 3)), np.arange(9.0)
    mean_d2 = np.average((X**2).sum(axis=1), weights=w)
    best = minimize_scalar(lambda s: mean_d2 / (2 * s**2) + 3 / 2 * np.log(s), bounds=(0.1, 9))
    assert exercise("15-rescale").answer(X, w, np.zeros(3)) == pytest.approx(best.x, abs=1e-4)


def points_and_bell(rng):
    X = rng.normal(size=(draw.size(rng, 8, 20), draw.size(rng, 1, 3)))
    return X[1:], X[0] / 2, rng.uniform(1, 3), draw.size(rng, 1, 3)


def same_bell(got, ours):
    return alike(got, {"center": ours.center, "scale": ours.scale})


@second_opinion("15-mde", points_and_bell, same=same_bell)
@traced
def by_the_estimator(X, center, sigma, rounds):
    run = mde(X, init=center, scale=sigma, max_iter=rounds, tol=0)
    yield Step("end", center=run.center, scale=run.scale)


def true_and_found(rng):
    k = draw.size(rng, 1, 5)
    return np.split(draw.points(rng, k + draw.size(rng, 1, 5)), [k])


@second_opinion("15-mend", true_and_found)
def hausdorff(true, found):
    return directed_hausdorff(true, found)[0]


@second_opinion("15-breakdown")
def largest_clump_that_is_trimmed_whole():
    def is_trimmed_whole(m):
        data = datasets.add_clump(datasets.three_groups(), m)
        return np.all(trimmed_kmeans(data, 3, trim=0.25, init=data.centers).labels[150:] == -1)

    return max(filter(is_trimmed_whole, range(40, 60)))


@second_opinion("15-choose")
def methods_that_meet_each_need():
    rng = np.random.default_rng(0)
    methods = kmeans, hdbscan, gmm, kmedoids, noise_clustering, rcp
    takes = {method: inspect.signature(method).parameters for method in methods}
    (a,) = [method for method in methods if "k" not in takes[method]]
    (b,) = [method for method in methods if {"k", "metric"} <= set(takes[method])]

    def runs(X, k, **for_noise):
        others = [method(X, k, seed=0, restarts=3) for method in (kmeans, gmm, rcp)]
        return [*others, noise_clustering(X, k, seed=0, **for_noise)]

    def chance_error(run):  # for unit Gaussians at -(1, 1) and (1, 1), the odds are exp(2(x + y))
        chances = 1 / (1 + np.exp(-2 * run.X.sum(axis=1)))
        u = run[-1].get("memberships", np.eye(2)[run.labels])
        return np.abs(u - chances[:, None]).mean(axis=0).min()

    people = rng.normal(size=(400, 2)) + rng.choice([-1, 1], (400, 1))
    c = min(runs(people, 2, delta=3), key=chance_error).method
    ships = np.array([[200, 200], [200, 700], [600, 400], [800, 800]])
    echoes = np.vstack([rng.normal(ships.repeat(30, axis=0), 20), rng.uniform(0, 1000, (280, 2))])
    sources = np.repeat([0, 1, 2, 3, -1], [30, 30, 30, 30, 280])
    tried = runs(echoes, 4, delta=60, restarts=40)
    d = max(tried, key=lambda run: adjusted_rand_score(sources, run.labels)).method
    return {case: method.__name__ for case, method in zip("abcd", (a, b, c, d), strict=True)}


@second_opinion("15-path")
def methods_that_suit_each_row():
    """The first three rows go by their scores on such data, and the rest by what they are told."""
    rings = datasets.rings(240)
    rows = datasets.cigars(300, stretch=5), rings, datasets.add_noise(rings, 60)
    by_shape = {
        "Gaussian mixture": lambda X, k: gmm(X, k, restarts=3, seed=0),
        "spectral": lambda X, k: spectral(X, k, affinity="neighbors", n_neighbors=10, seed=0),
        "DBSCAN": lambda X, k: dbscan(X, 0.08 * np.ptp(X.X[X.codes >= 0]), min_samples=5),
    }
    scores = [
        [adjusted_rand_score(X.codes, m(X, X.codes.max() + 1).labels) for m in by_shape.values()]
        for X in rows
    ]
    chosen = linear_sum_assignment(scores, maximize=True)[1]
    robust = {"trimmed k-means": trimmed_kmeans, "noise cluster": noise_clustering, "RCP": rcp}
    takes = {name: set(inspect.signature(method).parameters) for name, method in robust.items()}
    (d,), (e,) = ([name for name in robust if told in takes[name]] for told in ("trim", "delta"))
    (f,) = set(robust) - {d, e}
    return dict(zip("abcdef", [*(list(by_shape)[i] for i in chosen), d, e, f], strict=True))
