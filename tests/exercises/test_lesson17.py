"""Lesson 17's answers, against NumPy and scikit-learn."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.manifold import smacof

from reference_impl import Step, traced
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


@second_opinion("17-by-hand")
def shadows():
    X = np.array([[1, 2], [1, 4], [4, 6]])
    along, across = X @ [0.6, 0.8], X @ [0.8, -0.6]
    third = along[2] - along.mean()
    return {"score of the third": third, "variance": along.var(), "lost": across.var()}


@second_opinion("17-mend", lambda rng: (draw.points(rng, draw.size(rng, 2)),))
def numpys(X):
    return np.atleast_2d(np.cov(X.T, bias=True))


def cloud_and_starts(rng):
    """Its variances are far apart, so that 40 rounds are enough."""
    d = draw.size(rng, 2, 4)
    X = rng.normal(size=(12, d)) * 3.0 ** -np.arange(d) @ rng.normal(size=(d, d)) + rng.normal()
    variances = np.linalg.eigvalsh(np.cov(X.T))
    if (variances[:-1] > 0.4 * variances[1:]).any() or variances[0] < 1e-4 * variances[-1]:
        return cloud_and_starts(rng)
    return X, rng.normal(size=(draw.size(rng, 1, d), d)), 40


def same_but_for_signs(got, expected):
    Y = expected.embedding
    if np.shape(got[-1].get("embedding")) != Y.shape:
        return False
    return alike(got.embedding * np.sign((got.embedding * Y).sum(axis=0)), Y)


@second_opinion("17-pca", cloud_and_starts, same=same_but_for_signs)
@traced
def by_matrix_powers(X, starts, rounds):
    if len(starts) > 1:
        yield Step("end", embedding=PCA(len(starts)).fit_transform(X))
        return
    v = np.linalg.matrix_power(np.cov(X.T) / X.var(axis=0).sum(), rounds) @ starts[0]
    yield Step("end", embedding=(X - X.mean(axis=0)) @ v[:, None] / np.linalg.norm(v))


def distances_and_start(rng):
    n = draw.size(rng, 3)
    Y = rng.normal(size=(n, 2))
    return draw.distances(rng, n, draw.reals), Y - Y.mean(axis=0), draw.size(rng, 1, 4)


def same_map(got, expected):
    return alike(got, {"embedding": expected.embedding})


@second_opinion("17-mds", distances_and_start, same=same_map)
@traced
def scikit_learns(D, Y, moves):
    for _ in range(moves):
        Y = smacof(D, init=Y, n_init=1, max_iter=1, normalized_stress=False)[0]
    yield Step("end", embedding=Y)
