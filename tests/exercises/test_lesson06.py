import numpy as np
from sklearn.linear_model import orthogonal_mp

from tests.exercises import draw
from tests.exercises.opinions import second_opinion


@second_opinion("06-by-hand")
def pursuit_by_hand():
    six = np.array([[4, 3, 0], [5, 0, 0], [0, 5, 0], [3, 4, 0], [3, 0, 4], [-3, 0, -4]]) / 5
    G = np.array([0.28, 0.96, 0])
    one, two = (orthogonal_mp(six.T, G, n_nonzero_coefs=s) for s in (1, 2))
    return {
        "first helper": "ABCDEF"[one.argmax()],
        "residual": G - one @ six,
        "second helper": "ABCDEF"[(two - one).argmax()],
        "L1": np.abs(two).sum(),
    }


@second_opinion("06-shrink", lambda rng: (draw.points(rng, 3), draw.size(rng, 0, 6) / 2))
def shrink(A, t):
    return A - np.clip(A, -t, t)


def unit_points(rng):
    X = rng.normal(size=(draw.size(rng, 3), draw.size(rng, 2, 5)))
    x, *others = X / np.linalg.norm(X, axis=1, keepdims=True)
    return x, np.array(others)


def pursuit(rng):
    x, others = unit_points(rng)
    return x, others, draw.size(rng, 1, min(others.shape))


@second_opinion("06-mend", pursuit)
def pursue(x, others, s):
    return orthogonal_mp(others.T, x, n_nonzero_coefs=s)


def rebuilt_point(rng):
    X = unit_points(rng)[1]
    v, labels = rng.normal(size=len(X)), draw.labels(rng, len(X), draw.size(rng, 2, len(X)))
    return v @ X + rng.normal(0, 0.05, X.shape[1]), X, labels, v


@second_opinion("06-place", rebuilt_point)
def place(x, X, labels, v):
    rebuilt = (np.eye(labels.max() + 1)[labels].T * v) @ X
    return np.argmax(2 * rebuilt @ x - np.diag(rebuilt @ rebuilt.T))
