import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import laplacian

from reference_impl import min_cut, spectral
from tests.table import Row, assert_never_rises, three_blobs


def weights(step):
    return step.affinities.toarray() if sparse.issparse(step.affinities) else step.affinities


def stoer_wagner(run):
    W = weights(run)
    L = np.diag(W.sum(axis=1)) - W
    assert run.phases.count("candidate") == len(W) - 1
    assert_never_rises(run.series("cut")[1])
    for step in run:
        if step.phase == "candidate":
            side = step.groups == step.order[-1]
            assert np.isclose(step.candidate, side @ L @ side)
            assert np.isclose(step.cut, step.labels @ L @ step.labels)
    assert run.cut <= W.sum(axis=1).min() * (1 + 1e-9)
    assert set(run.labels) == {0, 1}


def eigenpairs(run):
    W, U, k = weights(run), run.eigenvectors, run.arguments["k"]
    assert np.array_equal(W, W.T) and W.min() >= 0 and not W.diagonal().any()
    linked = W.any(axis=1)
    L = laplacian(W[linked][:, linked], normed=run.arguments["laplacian"] == "normalized")
    assert np.allclose(run.eigenvalues, np.linalg.eigvalsh(L)[: len(run.eigenvalues)])
    assert np.allclose(L @ U[linked], U[linked] * run.eigenvalues[:k])
    assert np.allclose(U.T @ U, np.eye(k))
    assert np.allclose(np.linalg.norm(run.embedding, axis=1), linked)
    assert np.array_equal(run.labels >= 0, linked)


ORIGIN = {"offset": "the origin matters to an inner product"}
SPECTRAL = ("labels", "eigenvalues", "eigenvectors", "embedding")

ROWS = [
    Row(
        min_cut,
        settings=lambda X, unit: {"affinity": "gaussian", "gamma": 0.1 / unit**2},
        invariants=stoer_wagner,
        fields=("labels", "cut"),
        out_of_range=({"gamma": 0}, {"affinity": "rbf"}),
        data=lambda d, seed: three_blobs(d, seed)[::5],
    ),
    *(
        Row(
            spectral,
            settings=lambda X, unit, settings=settings: settings,
            invariants=eigenpairs,
            fields=SPECTRAL,
            out_of_range=(
                {"gamma": -1},
                {"n_neighbors": 1},
                {"n_neighbors": 46},
                {"laplacian": "sym"},
                {"assign": "zero", "k": 3},
            ),
            exempt=ORIGIN if variant == "linear" else {},
            variant=variant,
        )
        for variant, settings in {
            "default": {"k": 3},
            "neighbors": {"k": 3, "affinity": "neighbors", "assign": "cluster_qr"},
            "linear": {"k": 2, "affinity": "linear", "assign": "zero"},
            "plain": {"k": 2, "laplacian": "plain", "affinity": "neighbors", "n_neighbors": 20}
            | {"assign": "median"},
        }.items()
    ),
]
