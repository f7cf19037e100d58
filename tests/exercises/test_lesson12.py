import numpy as np
from scipy.special import softmax

from reference_impl import Step, fuzzy_cmeans, noise_clustering, ohashi, traced
from reference_impl.exercises import lesson12
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike

X, START = np.array([[0.0, 1], [2, 0], [5, 5], [7, 4], [3, 3]]), np.array([[1.0, 1], [6, 6]])
D2 = ((X[:, None] - START) ** 2).sum(axis=2)


@second_opinion("12-by-hand")
def memberships_by_hand():
    x, given = [0, 9, 8], {"init": [[2], [-4]], "max_iter": 1}
    noisy = noise_clustering(x, 2, delta=2, **given)[1]

    def mismatch(alpha):
        return abs(ohashi(x, 2, alpha=alpha, **given)[1].noise[0] - noisy.noise[0])

    return {
        "plain": fuzzy_cmeans(x, 2, **given)[1].memberships[0],
        "with noise": [*noisy.memberships[0], noisy.noise[0]],
        "alpha": min(np.arange(1, 20) / 20, key=mismatch),
    }


def squared_distances(rng):
    return draw.positive(rng, draw.size(rng), draw.size(rng, 1, 4))


@second_opinion("12-memberships", lambda rng: (squared_distances(rng), draw.fuzzifier(rng)))
def from_ratios_of_distances(d2, m):
    d = np.sqrt(d2)
    return 1 / ((d[:, :, None] / d[:, None, :]) ** (2 / (m - 1))).sum(axis=2)


def shared_points(rng):
    n = draw.size(rng)
    return draw.points(rng, n), draw.memberships(rng, n, draw.size(rng, 1, 4)), draw.fuzzifier(rng)


@second_opinion("12-mend", shared_points)
def weighted_means(X, u, m):
    return np.array([np.average(X, axis=0, weights=column**m) for column in u.T])


def test_the_two_steps_are_those_of_fuzzy_cmeans():
    run = fuzzy_cmeans(X, 2, m=1.7, init=START)
    assert np.allclose(lesson12.memberships(D2, 1.7), run[1].memberships)
    assert np.allclose(lesson12.move(X, run[1].memberships, 1.7), run[2].centers)


def groups_and_start(rng):
    k, d = draw.size(rng, 1, 3), draw.size(rng, 1, 3)
    middles = 8 * rng.permutation(k)[:, None] + rng.normal(size=d)
    X = np.repeat(middles, 6, axis=0) + rng.normal(size=(6 * k, d))
    return X, middles + rng.normal(size=(k, d)), rng.uniform(1.4, 2.6)


def same_end(got, expected):
    ends = [(run.centers, run.memberships) for run in (got, expected)]
    return alike(*ends, atol=1e-3)


@second_opinion("12-fuzzy-cmeans", groups_and_start, same=same_end)
@traced
def by_the_library(X, centers, m):
    run = fuzzy_cmeans(X, len(centers), m=m, init=centers)
    yield Step("end", centers=run.centers, memberships=run.memberships)


@second_opinion("12-noise", lambda rng: (*groups_and_start(rng), rng.uniform(2, 5)), same=same_end)
@traced
def by_ohashi(X, centers, m, delta):
    run = ohashi(X, len(centers), m=m, alpha=1 / (1 + delta**2), init=centers)
    yield Step("end", centers=run.centers, memberships=run.memberships)


def near_and_remote(rng):
    d2 = squared_distances(rng)
    return d2 + (rng.random(d2.shape) < 0.4) * 10 ** rng.uniform(1, 6), float(draw.positive(rng))


@second_opinion("12-entropy", near_and_remote)
def soft_memberships(d2, T):
    return softmax(-d2 / T, axis=1)


def test_the_soft_memberships_minimise_their_objective():
    u = np.linspace(1e-6, 1 - 1e-6, 10_001)
    costs = np.outer(D2[:, 0], u) + np.outer(D2[:, 1], 1 - u)
    costs += 9 * (u * np.log(u) + (1 - u) * np.log(1 - u))
    assert np.allclose(lesson12.soft_memberships(D2, 9)[:, 0], u[costs.argmin(axis=1)], atol=1e-4)
