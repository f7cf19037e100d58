from itertools import combinations

import numpy as np
import pytest
from scipy import special
from scipy.optimize import linprog

from reference_impl import (
    datasets,
    l1_regression,
    lms_regression,
    ls_regression,
    lts_regression,
    m_regression,
)
from reference_impl.algorithms.robust.subsets import choose_subsets, smallest
from tests.oracles import assert_agrees, cases

METHODS = [ls_regression, l1_regression, lms_regression, lts_regression, m_regression]


def split(case):
    return case["X"][:, :-1], case["X"][:, -1]


def coefficients(run):
    return np.append(run.intercept, run.slopes)


def test_least_squares_agrees_with_numpy():
    data = datasets.load("phones")
    run = ls_regression(data.X, data.y)
    theirs, [sum_of_squares], *_ = np.polyfit(data.X[:, 0], data.y, 1, full=True)
    assert coefficients(run)[::-1] == pytest.approx(theirs)
    assert run.objective == pytest.approx(sum_of_squares)


def test_l1_reweighs_by_one_over_each_residual():
    x, y = np.arange(5), np.array([1, 0, 5, 2, 13])  # least squares gives 2.6 x - 1
    _, reweigh, refit = l1_regression(x, y)[:3]
    assert reweigh.weights == pytest.approx(1 / np.array([2, 1.6, 0.8, 4.8, 3.6]))
    theirs = np.polyfit(x, y, 1, w=np.sqrt(reweigh.weights))
    assert coefficients(refit)[::-1] == pytest.approx(theirs)


@pytest.mark.parametrize("case", cases("l1_regression"))
def test_l1_agrees_with_r(case):
    run = l1_regression(*split(case))
    assert_agrees(case, objective=run.objective, coefficients=coefficients(run))
    assert run.converged


@pytest.mark.parametrize("seed", range(12))
def test_l1_agrees_with_a_linear_programme(seed):
    rng, n, d = np.random.default_rng(seed), 30, 1 + seed % 3
    X, y = rng.normal(0, 2, (n, d)), rng.standard_cauchy(n)
    if seed % 2:  # ties put more than d + 1 points on the best line
        X, y = X.round(), y.round()
    A = np.column_stack([np.ones(n), X, np.eye(n), -np.eye(n)])
    bounds = [(None, None)] * (d + 1) + [(0, None)] * (2 * n)
    best = linprog(np.repeat([0, 1], [d + 1, 2 * n]), A_eq=A, b_eq=y, bounds=bounds)
    for tol in (1e-3, 1e9):  # the second lands from wherever the first refit ends
        assert l1_regression(X, y, tol=tol).objective == pytest.approx(best.fun, rel=1e-8)


@pytest.mark.parametrize("case", cases("lms_lts"))
def test_lms_and_lts_do_at_least_as_well_as_r(case):
    (X, y), h, is_lms = split(case), case["params"]["h"], case["params"]["estimator"] == "lms"
    run = (lms_regression if is_lms else lts_regression)(X, y, h=h, seed=0)
    squares = np.sort((y - run.intercept - X @ run.slopes) ** 2)[:h]
    assert_agrees(case, objective=squares[-1] if is_lms else squares.sum())


def test_lms_by_hand():
    # The thinnest band around four of the five lies along y = x, from 0 to 1 above it.
    run = lms_regression([0, 1, 2, 3, 4], [0, 2, 3, 3, 40])
    assert coefficients(run) == pytest.approx([0.5, 1])
    assert run.objective == pytest.approx(0.5**2)
    assert run.inliers.tolist() == [True] * 4 + [False]


def test_lts_finds_the_best_of_all_subsets():
    x, y = np.random.default_rng(1).standard_t(2, (2, 11))
    sums = [
        np.polyfit(x[list(s)], y[list(s)], 1, full=True)[1][0] for s in combinations(range(11), 7)
    ]
    assert lts_regression(x, y, seed=0).objective == pytest.approx(min(sums))


@pytest.mark.parametrize("case", cases("m_regression"))
def test_m_regression_agrees_with_r(case):
    loss = case["params"]["loss"].replace("bisquare", "tukey")
    run = m_regression(*split(case), loss=loss, init="least-squares", rescale=True)
    assert_agrees(case, coefficients=coefficients(run), scale=run.scale, weights=run.weights)


def test_each_refit_is_rescaled_by_its_own_residuals():
    data = datasets.load("phones")
    for step in m_regression(data.X, data.y, init="least-squares", rescale=True, max_iter=3):
        assert step.scale == pytest.approx(1.4826 * np.median(np.abs(step.residuals)))
        huber = special.huber(1.345, step.residuals / step.scale)
        assert step.objective == pytest.approx(huber.sum())


def test_four_giants_reverse_the_slope_of_the_stars():
    x, y = datasets.load("stars_cyg").X.T
    assert ls_regression(x, y).slopes < 0 and l1_regression(x, y).slopes < 0
    run = lts_regression(x, y, seed=0)
    assert not run.inliers[[10, 19, 29, 33]].any()
    # The minimum, from least squares on every band of 25 stars at slopes 2, 2.005, ..., 6.
    assert (run.slopes[0], run.objective) == pytest.approx((4.219182, 0.836893))


def test_tukey_survives_leverage_only_from_a_robust_start_and_huber_from_neither():
    data = datasets.line("leverage")
    slopes = {
        (loss, init): m_regression(data.X, data.y, loss=loss, init=init, seed=0).slopes[0]
        for loss in ("huber", "tukey")
        for init in ("lts", "least-squares")
    }
    assert slopes.pop(("tukey", "lts")) == pytest.approx(2, abs=0.1)
    assert max(slopes.values()) < 0


@pytest.mark.parametrize("method", [lts_regression, m_regression])
def test_a_given_line_is_the_start(method):
    run = method([0, 1, 2, 3, 4], [1, 4, 4, 9, 8], init=[1, 2])
    assert coefficients(run[0]).tolist() == [1, 2]
    assert run[0].residuals.tolist() == [0, 1, -1, 2, -1]


def exact_but_for_six():
    x = np.arange(20) / 10
    return x, 0.3 + 0.7 * x + np.where(np.arange(20) % 3 == 2, 5 + x**2, 0)


@pytest.mark.parametrize("method", [l1_regression, lms_regression, lts_regression])
def test_an_exact_fit_of_most_points_is_found(method):
    run = method(*exact_but_for_six())
    assert coefficients(run) == pytest.approx([0.3, 0.7], abs=1e-5) and run.converged


def test_an_exact_fit_leaves_no_scale_and_m_regression_says_so():
    with pytest.warns(UserWarning, match="14 of the 20 points exactly"):
        m_regression(*exact_but_for_six(), seed=0)
    run = m_regression(*exact_but_for_six(), loss="tukey", scale=0.1, seed=0)
    assert coefficients(run) == pytest.approx([0.3, 0.7])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("slope", [0, 0.1])
def test_points_all_on_a_line_give_that_line(method, slope):
    run = method(np.arange(9), 3 + slope * np.arange(9))
    assert coefficients(run) == pytest.approx([3, slope]) and run.converged


@pytest.mark.parametrize("method", [lms_regression, lts_regression])
def test_it_does_not_matter_how_wild_one_point_is(method):
    X = np.random.default_rng(0).normal(size=(30, 2))
    y = X @ [1, 2]
    X[0] = 1e15
    assert method(X, y, seed=0).slopes == pytest.approx([1, 2])


def test_columns_in_very_different_units_are_both_fitted():
    X = np.random.default_rng(0).normal(size=(30, 2)) * [1e-12, 1e12]
    assert lts_regression(X, X @ [1e12, 1e-12], seed=0).slopes * [1e-12, 1e12] == pytest.approx(1)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("X", "message"),
    [
        (np.eye(5, 4), "5 x 4, and .* needs at least 6 rows"),
        (np.outer(range(5), [1e6, 3e6]) + np.array([0, 7]), "collinear"),
        (np.c_[range(5), np.full(5, 0.1)], "column 1 of X is constant"),
    ],
)
def test_predictors_that_fix_no_line_are_refused(method, X, message):
    with pytest.raises(ValueError, match=message):
        method(X, [1, 3, 2, 5, 4])


def test_a_search_that_meets_only_singular_subsets_says_so():
    with pytest.raises(ValueError, match=r"singular.*raise n_subsets"):
        lms_regression(np.arange(1000) == 0, np.arange(1000), n_subsets=3, seed=0)


def test_random_subsets_repeat_no_row_and_favour_none():
    subsets = choose_subsets(20, 5, 8000, np.random.default_rng(0))
    assert np.diff(np.sort(subsets), axis=1).min() > 0
    assert np.bincount(subsets.ravel()) == pytest.approx(2000, rel=0.07)


def test_ties_at_the_cut_go_to_the_lowest_rows():
    assert smallest(np.array([2, 9, 2, 1, 2]), 3).tolist() == [True, False, True, True, False]


def test_after_the_first_four_only_records_are_shown():
    x, y = np.random.default_rng(0).normal(size=(2, 9))
    pairs = choose_subsets(9, 2, 2000, np.random.default_rng(0))
    heights = [np.sort(y - x * (y[i] - y[j]) / (x[i] - x[j])) for i, j in pairs]
    widths = [min(each[5:] - each[:4]) for each in heights]
    records = [t + 1 for t in range(4, 36) if widths[t] < min(widths[:t])]
    run = lms_regression(x, y, seed=0)
    assert records and [s.tried for s in run if s.phase == "try"] == [1, 2, 3, 4, *records]
