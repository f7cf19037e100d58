"""A run that says it has converged is near to where a far longer run ends."""

import numpy as np
import pytest

from reference_impl import datasets, fuzzy_cmeans, least_biased, m_estimate, m_regression, mde
from reference_impl.algorithms.stopping import little_is_left


@pytest.mark.parametrize(
    ("last", "earlier", "expected"),
    [
        (0.4, 0.8, True),  # 0.4 + 0.2 + 0.1 + ... = 0.8
        (0.4, 0.6, False),  # 0.4 / (1 - 2/3) = 1.2
        (0.01, 0.01, False),
        (1e-9, 1e-12, False),
        (1e-9, 0, False),  # the first change
        (0, 0, True),
        (1e-16, 1e-16, True),
    ],
)
def test_the_changes_to_come_are_a_geometric_series(last, earlier, expected):
    assert little_is_left(last, earlier, small=1) == expected


@pytest.mark.parametrize(("m", "tol"), [(2, 3e-3), (6, 3e-3), (10, 3e-3), (20, 1e-6)])
def test_a_centre_that_is_slow_to_leave_its_starting_point_has_not_converged(m, tol):
    touching = datasets.three_groups(separation=0.4)
    loose, tight = (
        fuzzy_cmeans(touching, 3, m=m, tol=each, restarts=1, seed=0, max_iter=2000)
        for each in (tol, 1e-9)
    )
    assert loose.converged
    assert np.abs(loose.centers - tight.centers).max() < 0.05


def test_a_start_beside_a_ridge_slides_off_it():
    x = np.repeat([-3.0, 3], 20)  # by symmetry nothing moves from 0, but it is no optimum
    settings = {"loss": "cauchy", "c": 1, "scale": 1, "tol": 1e-3}
    end = np.sqrt(8)  # where the slope of Σ log(1 + (x - μ)²) is 0
    assert m_estimate(x, init=1e-4, **settings).center == pytest.approx(end, abs=0.01)
    line = m_regression(np.arange(40) % 20, x, init=[1e-4, 0], **settings)
    assert line.intercept == pytest.approx(end, abs=0.01)
    assert len(least_biased([*x, 1e-5], beta=3, tol=1e-3).ends) == 3


def test_mde_ends_within_its_tolerance():
    X = datasets.add_noise(datasets.blobs([(0, 0)], sizes=100, spreads=0.6), 1200, -6, 12)
    loose, tight = (mde(X, init=[0, 0], scale=1, tol=tol) for tol in (1e-2, 1e-9))
    assert loose.scale == pytest.approx(tight.scale, rel=1e-2)
