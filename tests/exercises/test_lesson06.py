import warnings

import numpy as np
from sklearn.cluster import SpectralClustering
from sklearn.linear_model import orthogonal_mp
from sklearn.preprocessing import normalize

from reference_impl import Step, datasets, traced
from reference_impl.exercises.catalogue import exercise
from reference_impl.player.frames import Frames
from reference_impl.views.subspace import WavesView
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike
from tests.oracles import same_partition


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


def near_axes(rng):
    k = draw.size(rng, 2, 3)
    X = np.repeat(np.eye(k, 5), 3, axis=0) + rng.normal(0, 0.03, (3 * k, 5))
    return X * draw.reals(rng, 3 * k, 1), k, draw.size(rng, 1, 2)


def same_end(got, expected):
    matrices = [alike(got[-1].get(f), expected[-1].get(f)) for f in ("coefficients", "affinities")]
    return all(matrices) and same_partition(got.labels, expected.labels)


@second_opinion("06-subspaces", near_axes, same=same_end)
@traced
def with_scikit_learn(X, k, s):
    X = normalize(X)
    rows = [orthogonal_mp(np.delete(X, i, 0).T, x, n_nonzero_coefs=s) for i, x in enumerate(X)]
    V = np.array([np.insert(row, i, 0) for i, row in enumerate(rows)])
    W = abs(V) + abs(V.T)
    with warnings.catch_warnings(action="ignore"):  # that the graph is in pieces
        model = SpectralClustering(k, affinity="precomputed", assign_labels="cluster_qr").fit(W)
    yield Step("end", coefficients=V, affinities=W, labels=model.labels_)


def test_a_learners_run_is_drawn_as_waves():
    run = exercise("06-subspaces").answer(datasets.load("piano").take(slice(20)), 2, 3)
    frames = Frames([run], like=WavesView)
    assert not frames.remarks
    assert "Scrap 4 is rebuilt from 3 helpers" in frames.captions(5)[0]
    assert "sounds" in frames.facts()[0]
