"""The turns and pointer details of the methods that weigh or trim, against numbers by hand."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from reference_impl import Step, fctp, named, rcp, robust_fcm, traced
from reference_impl.views.fuzzy.errors import show_errors, show_medians
from reference_impl.views.fuzzy.savings import Savings, savings
from reference_impl.views.view import view_of

SIX, START = [0, 2, 5, 8, 10, 30], [[1], [9]]


def first_turn(run, phase):
    number = run.phases.index(phase)
    return view_of(run.method)(run).turn(run[number], run[number - 1])


def test_the_largest_errors_are_the_ones_to_trim():
    # The errors are 0.99, 0.98, 8, 0.98, 0.99 and 289.
    turn = first_turn(fctp(SIX, 2, keep=4, init=START), "trim")
    assert (list(turn.right), list(turn.either)) == ([2, 5], [])


def test_errors_that_tie_at_the_cut_may_go_either_way():
    turn = first_turn(fctp(SIX, 2, keep=3, init=START), "trim")
    assert (list(turn.right), list(turn.either)) == ([2, 5], [0, 4])


def test_the_cut_moves_to_the_last_plausible_error():
    # The six kept errors have median 4. In one column the limit is 14.58 times that, which is 58.
    turn = first_turn(fctp([-3, -2, -1, 1, 2, 3, 7, 40], 1, init=[[0]]), "recount")
    assert (turn.start[0], turn.answer[0], turn.panel) == (6, 7, 1)
    assert 10 ** turn.answer[1] == pytest.approx(4 * 6.635 / 0.4549, rel=1e-3)


def test_the_cut_is_moved_on_a_panel_that_can_hold_a_marker():
    ax = Figure().subplots()
    view_of(fctp)(fctp(SIX, 2, keep=5, init=START)).setup_side(ax)
    assert ax.transData.is_affine


def test_the_pointer_shows_a_points_error_and_its_rank():
    run = fctp(SIX, 2, keep=5, init=START)
    details = view_of(fctp)(run).details(run[1])
    assert (details["error H"][2], details["its rank"][2]) == (pytest.approx(8), 5)


def test_cauchys_weight_is_asked_of_a_point_that_has_lost_most_of_it():
    turn = first_turn(robust_fcm(SIX, 2, scale=2, init=START), "reweigh")
    assert (turn.about, turn.answer) == ([2], pytest.approx(1 / (1 + 8 / 4)))


def test_the_points_with_two_weights_are_those_inside_both_cutoffs():
    x = np.arange(12.0)
    run = rcp(x, 2, init=[[2.5], [8.5]])
    # Each cluster's d² are 0.25, 2.25 and 6.25, twice: T = 2.25 and B = 4 × 1.4826 × 2.
    inside_both = np.maximum((x - 2.5) ** 2, (x - 8.5) ** 2) < 2.25 + 11.86
    assert list(first_turn(run, "reweigh").right) == list(np.flatnonzero(inside_both)) == [5, 6]


def test_a_new_centre_saves_the_fall_in_each_points_loss():
    # With a centre at 0 the errors are 1 and 9. One more at 3 makes them 1 / (1 + 1/4) and 0.
    saved = savings(np.array([[1.0], [3]]), np.array([[0.0]]), np.array([[3.0]]), s=2)
    assert saved[:, 0] == pytest.approx([np.log2(5 / 4.8), np.log2(13 / 4)])


@traced
def one_more(X, held, init, s):
    yield Step("start", centers=init)
    yield Step("save", saved=savings(X, held, init, s)[:, 0])
    yield Step("search", best=X[savings(X, held, X, s).sum(axis=0).argmax()])


def test_the_captions_total_the_halvings_at_your_place_and_at_the_best():
    # A centre on (4, 3) takes 1 + H from 26 to 1 for five points: 5 × 4.7. One on (4, 0) leaves
    # them H = 1 / (1/25 + 1/9) = 6.6, which saves 5 × 1.77.
    X = np.repeat([[0.0, 0], [4, 3]], 5, axis=0)
    run = one_more(X, np.array([[0.0, 0]]), np.array([[4.0, 0]]), 1)
    view = Savings(run)
    assert "saves 9. It is the nearest centre for 5 points" in view.told(run[1])
    assert "is (4, 3), which saves 24. Your centre saves 9." in view.told(run[2])


def test_each_bar_is_as_tall_as_its_points_error():
    (ax,) = show_errors(named([1, 2, 6], ["position"], "ABC"), [0, 4]).axes
    assert [bar.get_height() for bar in ax.containers[0]] == pytest.approx([0.9, 2, 3.6])


def test_each_strip_is_marked_with_its_median():
    (ax,) = show_medians({"few": np.array([1, 2, 90]), "more": np.array([3, 4, 6, 7])}, "√H").axes
    assert [text.get_text() for text in ax.texts] == ["median 2.000", "median 5.000"]
