"""Lesson 18's answers, against SciPy and scikit-learn."""

import numpy as np
from scipy.spatial.distance import cdist, pdist, squareform
from scipy.special import softmax
from scipy.stats import entropy, norm
from sklearn.manifold._t_sne import _kl_divergence

from reference_impl import Step, traced
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


@second_opinion("18-by-hand")
def chances():
    heights = norm.pdf([1, 1, 2])
    return {
        "chance of B": heights[0] / heights.sum(),
        "perplexity": 2 ** entropy([2, 1, 1], base=2),
        "p of the pair": np.mean([0.5, 0.1]) / 4,
    }


@second_opinion("18-mend", lambda rng: (draw.numbers(rng, draw.size(rng, 2), 2),))
def of_each_pair(Y):
    return squareform(1 / (1 + pdist(Y) ** 2))


def pairs_and_map(rng):
    n = draw.size(rng, 3)
    P = squareform(draw.positive(rng, n * (n - 1) // 2))
    return P / P.sum(), rng.normal(size=(n, 2)) * rng.uniform(0.3, 5)


def downhill(P, Y):
    return -_kl_divergence(Y.ravel(), squareform(P), 1, len(Y), 2)[1].reshape(Y.shape)


gradient = second_opinion("18-forces", pairs_and_map)(downhill)


def points_widths_and_map(rng):
    n = draw.size(rng, 3)
    X = rng.normal(size=(n, draw.size(rng, 1, 4)))
    return X, rng.uniform(0.5, 3, n), rng.normal(size=(n, 2)), draw.size(rng, 1, 5)


def same_map(got, expected):
    return alike(got, {"embedding": expected.embedding})


@second_opinion("18-tsne", points_widths_and_map, same=same_map)
@traced
def heavy_ball(X, sigma, Y, moves):
    scores = -((cdist(X, X) / sigma) ** 2) / 2 - np.diag(np.full(len(X), np.inf))
    picks, earlier = softmax(scores, axis=0), Y
    P = (picks + picks.T) / (2 * picks.sum())
    for _ in range(moves):
        Y, earlier = Y + 0.8 * (Y - earlier) + len(X) * downhill(P, Y) / 4, Y
    yield Step("end", embedding=Y)
