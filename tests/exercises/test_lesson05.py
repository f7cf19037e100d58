import numpy as np
from scipy.linalg import block_diag, eigh
from scipy.sparse.csgraph import laplacian
from sklearn.cluster import AgglomerativeClustering
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize

from reference_impl import Step, cut_weight, datasets, normalized_cut, ratio_cut, spectral, traced
from reference_impl.exercises.catalogue import exercise
from reference_impl.player.frames import Frames
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike
from tests.oracles import same_partition


@second_opinion("05-prices")
def prices_by_hand():
    W = np.zeros((6, 6))
    W[[0, 0, 1, 2, 3, 3, 4], [1, 2, 2, 3, 4, 5, 5]] = [2, 3, 3, 2, 3, 3, 2]
    prices = {"cut": cut_weight, "ratio cut": ratio_cut, "normalised cut": normalized_cut}
    return {name: price(W + W.T, [0, 0, 1, 1, 1, 1]) for name, price in prices.items()}


@second_opinion("05-chain")
def chain_by_hand():
    L = laplacian(np.array([[0, 2, 0], [2, 0, 2], [0, 2, 0]]))
    f, g = np.array([[-1, 0, 1], [1, -2, 1]])
    return {
        "middle row of L": L[1],
        "eigenvalue of f": f @ L @ f / (f @ f),
        "eigenvalue of g": g @ L @ g / (g @ g),
    }


def connected(rng):
    n = draw.size(rng, 2, 6)
    edges = np.triu(rng.random((n, n)) < 0.5, 1) | np.eye(n, k=1, dtype=bool)
    upper = edges * draw.positive(rng, n, n)
    return upper + upper.T


def parallel(got, expected):
    cosine = np.dot(got, expected) / np.linalg.norm(got) / np.linalg.norm(expected)
    return np.shape(got) == expected.shape and abs(cosine) > 1 - 1e-10


@second_opinion("05-fiedler", lambda rng: (connected(rng),), same=parallel)
def fiedler(W):
    return -3 * eigh(laplacian(W), subset_by_index=[1, 1])[1][:, 0]


def graph_and_k(rng):
    """A graph in at most k pieces, whose first k eigenvalues stand clear of the next."""
    pieces = draw.size(rng, 1, 3)
    W = block_diag(*(connected(rng) for _ in range(pieces)))
    gaps = np.diff(eigh(laplacian(W, normed=True))[0], append=9)
    return W, int(rng.choice(np.flatnonzero(gaps > 1e-3)[:3])) + 1


def congruent(got, expected):
    return got.shape == expected.shape and alike(got @ got.T, expected @ expected.T)


@second_opinion("05-mend", graph_and_k, same=congruent)
def embed(W, k):
    return normalize(eigh(laplacian(W), np.diag(W.sum(axis=1)))[1][:, :k])[:, ::-1]


def test_the_embedding_is_the_one_that_spectral_uses():
    assert exercise("05-mend").judge(lambda W, k: spectral(W, k, affinity="precomputed").embedding)


def points_and_m(rng):
    n = draw.size(rng, 2)
    return draw.points(rng, n, draw.reals), draw.size(rng, 1, n - 1)


@second_opinion("05-mutual", points_and_m)
def mutual(X, m):
    G = kneighbors_graph(X, m).toarray() > 0
    return G & G.T


def graph_and_split(rng):
    W = connected(rng)
    return W, draw.labels(rng, len(W), draw.size(rng, 1, len(W)))


@second_opinion("05-normalised", graph_and_split)
def by_quadratic_forms(W, labels):
    H = np.eye(labels.max() + 1)[labels]
    return np.sum(np.diag(H.T @ laplacian(W) @ H) / (W.sum(axis=0) @ H))


def cliques(rng):
    k = draw.size(rng, 2, 4)
    W = block_diag(*(rng.uniform(1, 3, (draw.size(rng, 2, 4),) * 2) for _ in range(k)))
    upper = np.triu(W + rng.uniform(0, 0.05, W.shape), 1)
    return upper + upper.T, k


def same_end(got, expected):
    k = expected.embedding.shape[1]
    return (
        alike(got.eigenvalues[:k], expected.eigenvalues[:k])
        and congruent(got.embedding, expected.embedding)
        and same_partition(got.labels, expected.labels)
    )


@second_opinion("05-spectral", cliques, same=same_end)
@traced
def by_the_generalised_problem(W, k):
    values, vectors = eigh(laplacian(W), np.diag(W.sum(axis=1)))
    rows = normalize(vectors[:, :k])
    labels = AgglomerativeClustering(k).fit_predict(rows)
    yield Step("end", eigenvalues=values, embedding=rows, labels=labels)


def test_a_learners_run_is_drawn_as_ours_is():
    run = exercise("05-spectral").answer(datasets.load("football").X, 11)
    frames = Frames([run], like=spectral)
    assert not frames.remarks
    assert "11 clusters" in frames.captions(len(run) - 1)[0]
