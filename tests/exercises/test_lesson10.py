"""Lesson 10's answers, against SciPy, scikit-learn and the library's own methods."""

import numpy as np
import pytest
from scipy import optimize, stats
from scipy.spatial.distance import cdist
from sklearn.linear_model import QuantileRegressor

from reference_impl import Step, geometric_median, m_estimate, traced
from reference_impl.algorithms.robust.subsets import smallest
from reference_impl.exercises.catalogue import exercise
from tests.exercises import draw
from tests.exercises.opinions import second_opinion


@second_opinion("10-by-hand")
def step_by_hand():
    x = [3, 5, 6, 9, 36]
    run = m_estimate(x, c=1, scale=3)
    return {
        "median": run[0].center[0],
        "MAD": stats.median_abs_deviation(x),
        "weight of 36": run[1].weights[4],
        "next estimate": run[2].center[0],
    }


def points_and_center(rng):
    X = draw.points(rng, draw.size(rng, 2), draw.reals)
    return X[1:], X[0]


@second_opinion("10-weiszfeld", points_and_center)
def along_the_net_pull(X, center):
    lengths = cdist(X, [center])
    return center + ((X - center) / lengths).mean(axis=0) * stats.hmean(lengths)


def test_the_weiszfeld_step_is_the_librarys():
    X = np.random.default_rng(0).normal(size=(9, 2))
    step = exercise("10-weiszfeld").answer(X, X.mean(axis=0))
    assert step == pytest.approx(geometric_median(X)[2].center)


def residuals_and_h(rng):
    n = draw.size(rng)
    return draw.numbers(rng, n), draw.size(rng, 1, n)


def none_left_out_fits_better(rows, residuals, h):
    kept, others = abs(residuals[rows]), abs(np.delete(residuals, rows))
    is_h_rows = kept.shape == (h,) and len(others) == len(residuals) - h
    return is_h_rows and np.all(kept.max() <= others)


@second_opinion("10-mend", residuals_and_h, allows=none_left_out_fits_better)
def worst_first(residuals, h):
    return np.argsort(-abs(residuals))[-h:]


def test_a_mask_of_the_kept_rows_is_accepted():
    assert exercise("10-mend").judge(lambda r, h: smallest(abs(r), h))


@second_opinion("10-weight", lambda rng: (draw.numbers(rng, draw.size(rng)),))
def slope_over_t(t):
    t = np.where(t == 0, 1e-9, t)
    nudged = t + 1e-30j
    return (nudged**2 / (2 * (1 + nudged**2))).imag * 1e30 / t


def something_to_reweigh(rng):
    """With a convex loss or a wide one, so that there is one valley to find."""
    X = rng.normal(size=(draw.size(rng, 4), draw.size(rng, 1, 3))) * 3
    weight, scale = [(lambda t: (1 + t**2) ** -0.5, 1), (lambda t: np.exp(-t), 9)][rng.integers(2)]
    return X[1:], X[0], weight, scale * rng.uniform(0.7, 2)


def ends_nearby(got, expected):
    return np.shape(got.center) == expected.center.shape and np.allclose(
        got.center, expected.center, rtol=0, atol=1e-3
    )


@second_opinion("10-reweight", something_to_reweigh, same=ends_nearby)
@traced
def as_a_fixed_point(X, center, weight, scale):
    def mean_from(mu):
        return np.average(X, axis=0, weights=weight(cdist(X, [mu])[:, 0] / scale))

    yield Step("end", center=optimize.fixed_point(mean_from, center, method="iteration"))


def turns_the_l1_line(point):
    x, y = np.vstack([np.outer(range(1, 6), [1, 1]), point]).T
    return QuantileRegressor(alpha=0).fit(x[:, None], y).coef_[0] < 0


@second_opinion("10-lever", allows=turns_the_l1_line)
def far_to_the_left():
    return (-30, 50)


@pytest.mark.parametrize("point", [(20, 10), (6, -500)])
def test_a_point_that_does_not_turn_the_l1_line_fails(point):
    assert not turns_the_l1_line(point)
    assert not exercise("10-lever").judge(point)
