import numpy as np
from scipy.spatial.distance import pdist, squareform

from reference_impl import mds, pca, tsne, umap
from tests.table import Row, assert_never_rises


def projecting(run):
    Z, earlier = run.X - run.X.mean(axis=0), 0
    for step in run:
        assert np.isclose(np.linalg.norm(step.direction), 1)
        assert np.isclose(step.variance, np.var(Z @ step.direction))
        assert step.phase == "start" or step.variance >= earlier - 1e-9
        earlier = step.variance
    assert np.allclose(run.components @ run.components.T, np.eye(len(run.components)))
    assert np.allclose(run.embedding, Z @ run.components.T)


def scaling(run):
    for step in run:
        assert np.isclose(step.objective, ((pdist(step.embedding) - pdist(run.X)) ** 2).sum())
        assert np.allclose(step.embedding.mean(axis=0), 0, atol=1e-5)
    assert_never_rises(run.history("objective"))


def matching(run):
    p = squareform(run.affinities)
    assert np.isclose(p.sum(), 0.5)
    for step in run:
        t = 1 / (1 + pdist(step.embedding) ** 2)
        ratios = (2 * p * t.sum() / t)[p > 1e-300]
        assert np.isclose(step.objective, 2 * p[p > 1e-300] @ np.log(ratios))


def laying_out(run):
    W = run.affinities
    assert np.array_equal(W, W.T)
    assert W.min() == W.diagonal().max() == 0
    assert np.allclose(W.max(axis=1), 1), "every point is fully joined to its nearest"
    assert all(np.isfinite(step.embedding).all() and step.objective > 0 for step in run)


BAD_STARTS = tuple({"init": init} for init in ("spiral", np.ones((45, 2)), np.eye(3)))

ROWS = [
    Row(
        pca,
        settings=lambda X, unit: {"n_components": min(2, X.shape[1])},
        invariants=projecting,
        fields=("embedding", "components", "variances"),
        out_of_range=(
            *({"n_components": count} for count in (0, 3, 1.5)),
            *({"init": init} for init in ([0, 0], [1, 2, 3])),
            {"tol": 0},
        ),
        answer=lambda run: run.components,
    ),
    Row(
        mds,
        settings=lambda X, unit: {"init": "random", "max_iter": 12},
        invariants=scaling,
        fields=("embedding", "objective"),
        out_of_range=({"n_components": 0}, {"tol": -1}, {"metric": "taxi"}, *BAD_STARTS),
        answer=lambda run: run.embedding / run.embedding.std(),
    ),
    # These two can be chaotic, so their answer is what they make of the data before any move.
    Row(
        tsne,
        settings=lambda X, unit: {"perplexity": 8, "moves": 50},
        invariants=matching,
        fields=("embedding", "objective", "affinities", "widths"),
        out_of_range=(
            *({"perplexity": perplexity} for perplexity in (0.5, 45)),
            *({name: 0} for name in ("exaggeration", "moves")),
            *BAD_STARTS,
        ),
        answer=lambda run: run.affinities * len(run.X),
    ),
    Row(
        umap,
        settings=lambda X, unit: {"n_neighbors": 6, "epochs": 20},
        invariants=laying_out,
        fields=("embedding", "objective", "affinities"),
        out_of_range=(
            *({"n_neighbors": count} for count in (1, 45, 2.5)),
            *({name: -1} for name in ("min_dist", "epochs")),
            *BAD_STARTS,
        ),
        answer=lambda run: run.affinities,
    ),
]
