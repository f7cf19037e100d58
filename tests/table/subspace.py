import numpy as np

from reference_impl import datasets, sparse_subspace
from tests.table import Row
from tests.table.cuts import ORIGIN


def self_expression(run):
    X, lengths = run.directions, {}
    assert np.allclose(X * np.linalg.norm(run.X, axis=1, keepdims=True), run.X)
    for step in run[1:]:
        assert not step.coefficients.diagonal().any()
        if step.phase == "pick":
            i, length = step.point, np.linalg.norm(step.residual)
            assert np.allclose(step.residual, X[i] - step.coefficients[i] @ X)
            assert np.allclose(X[step.helpers] @ step.residual, 0)
            assert length <= lengths.get(i, 1)
            lengths[i] = length
    assert np.allclose(run.affinities, abs(run.coefficients) + abs(run.coefficients.T))


def two_subspaces(d, seed):
    return datasets.subspaces(2, max(1, d // 2), d, sizes=12, seed=seed).X.copy()


ROWS = [
    *(
        Row(
            sparse_subspace,
            # One column has room for only one line.
            settings=lambda X, unit, solver=solver: {
                "k": 1 if X.shape[1:] == (1,) else 2,
                "solver": solver,
                "max_iter": 60,
            },
            invariants=self_expression,
            fields=("labels", "coefficients", "affinities", "eigenvalues"),
            out_of_range=({"alpha": 1}, {"n_helpers": 0}, {"solver": "lasso"}, {"tol": -1}),
            data=two_subspaces,
            exempt={**ORIGIN, "max_iter": "after one iteration no point has a helper yet"},
            variant=solver,
        )
        for solver in ("l1", "omp")
    ),
]
