import numpy as np

from reference_impl import kmeans, minibatch_kmeans, spherical_kmeans
from tests.table import Row, assert_never_rises, three_blobs


def assert_assigned_to_nearest(X, step):
    d2 = ((X[:, None] - step.centers) ** 2).sum(axis=2)
    assert np.allclose(d2[np.arange(len(X)), step.labels], d2.min(axis=1))
    assert np.isclose(step.objective, d2.min(axis=1).sum())


def lloyd(run):
    assert_never_rises(run.history("objective"))
    for step in run:
        if step.phase == "assign":
            assert_assigned_to_nearest(run.X, step)
        if step.phase == "update" or (run.converged and step.number == len(run) - 1):
            means = [run.X[step.labels == c].mean(axis=0) for c in range(len(step.centers))]
            assert np.allclose(step.centers, means)
            assert np.isclose(step.objective, ((run.X - step.centers[step.labels]) ** 2).sum())


def minibatch(run):
    rows, labels = np.empty(0, int), np.empty(0, int)
    for step in run:
        if step.phase == "update":
            rows, labels = np.append(rows, step.batch), np.append(labels, step.batch_labels)
            for c in np.unique(labels):
                assert np.allclose(step.centers[c], run.X[rows[labels == c]].mean(axis=0))
    assert_assigned_to_nearest(run.X, run[-1])


def spherical(run):
    assert_never_rises(run.history("objective"))
    U = run.X / np.linalg.norm(run.X, axis=1)[:, None]
    for step in run:
        assert np.allclose(np.linalg.norm(step.centers, axis=1), 1)
        if step.phase == "assign":  # between unit vectors, d² = 2 (1 − cosine)
            d2 = ((U[:, None] - step.centers) ** 2).sum(axis=2)
            assert np.allclose(d2[np.arange(len(U)), step.labels], d2.min(axis=1))
            assert np.isclose(2 * step.objective, d2.min(axis=1).sum())


FIELDS = ("labels", "centers", "objective")

ROWS = [
    *(
        Row(
            kmeans,
            settings=lambda X, unit, init=init: {"k": 3, "init": init},
            invariants=lloyd,
            fields=FIELDS,
            out_of_range=({"max_iter": 0}, {"restarts": 0}, {"init": "best"}, {"seed": -1}),
            variant=init,
        )
        for init in ("k-means++", "greedy-k-means++", "forgy", "random-partition")
    ),
    Row(
        minibatch_kmeans,
        settings=lambda X, unit: {"k": 3, "batch_size": 8, "max_iter": 15},
        invariants=minibatch,
        fields=FIELDS,
        out_of_range=({"batch_size": 0}, {"tol": -1}),
    ),
    Row(
        spherical_kmeans,
        settings=lambda X, unit: {"k": 2, "restarts": 2},
        invariants=spherical,
        fields=FIELDS,
        out_of_range=({"max_iter": 0}, {"init": "random-partition"}),
        data=lambda d, seed: three_blobs(d, seed) - 4,
        exempt={"offset": "directions are measured from the origin"},
    ),
]
