"""A search of subsets holds about d² numbers for each, so it must not hold them all at once."""

import tracemalloc

import numpy as np
import pytest

from reference_impl import gmve, lms_regression, lts_regression, m_regression, mve


def call(method, n, d, **settings):
    X = np.random.default_rng(0).normal(size=(n, d + 1))
    data = [X[:, 1:], X[:, 0]] if method.__name__.endswith("regression") else [X[:, 1:]]
    return method(*data, seed=0, **settings)


@pytest.mark.parametrize("method", [mve, gmve, lms_regression])
def test_the_subsets_are_never_all_in_memory(method):
    tracemalloc.start()
    call(method, 100, 40, n_subsets=1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1000 * 41 * 40 * 8


@pytest.mark.parametrize("method", [mve, gmve, lms_regression, lts_regression, m_regression])
def test_a_search_that_would_take_minutes_is_refused(method):
    with pytest.raises(ValueError, match=r"330 columns, too many.*keep fewer columns"):
        call(method, 400, 330)


def test_the_limit_counts_only_the_subsets_that_are_tried():
    assert call(mve, 12, 2, n_subsets=10**12).tried <= 220
    assert call(m_regression, 400, 330, init="least-squares", max_iter=1).slopes.shape == (330,)
