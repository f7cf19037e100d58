import numpy as np

from reference_impl import affinity_propagation
from tests.table import Row


def exemplars_are_nearest(run):
    for step in run[1:-1]:
        between = ~np.eye(len(step.A), dtype=bool)
        assert (step.A[between] <= 0).all()
        assert (step.A.diagonal() >= 0).all()
    d2 = ((run.X[:, None] - run.X[run.exemplars]) ** 2).sum(axis=2)
    assert np.allclose(d2[np.arange(len(d2)), run.labels], d2.min(axis=1))
    assert run.labels[run.exemplars].tolist() == list(range(len(run.exemplars)))


ROWS = [
    Row(
        affinity_propagation,
        settings=lambda X, unit: {},
        invariants=exemplars_are_nearest,
        fields=("labels", "exemplars"),
        out_of_range=({"damping": 1}, {"damping": -0.1}, {"preference": 2}, {"max_iter": 0}),
    )
]
