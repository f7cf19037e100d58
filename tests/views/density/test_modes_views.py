"""The turns and landscapes of lesson 20, against its examples by hand."""

import numpy as np
import pytest

from reference_impl import local_outlier_factor, mean_shift, named, optics
from reference_impl.player.frames import Frames
from reference_impl.views.density.hills import heights, show_hills
from reference_impl.views.view import view_of
from tests.turns import turn_at

EIGHT = named([[0, 0], [0, 1], [2, 1], [2, 2], [7, 2], [9, 2], [9, 6], [2, 8]], rows="ABCDEFGH")


def test_the_climber_with_the_longest_way_is_dragged_while_its_moves_can_be_seen():
    run = mean_shift([1, 2, 3, 5, 10, 11], 2)
    assert turn_at(run, 1).start[0] == pytest.approx([5, 2.122], abs=0.001)
    assert turn_at(run, 1).answer[0, 0] == pytest.approx(8.166 / 2.122, abs=0.002)
    assert turn_at(run, 8) is None


def test_flat_weights_climb_parabolic_hills():
    assert heights(np.array([[0], [1], [5]]), np.array([[0]]), 2, "flat") == [1 + 0.75]


def test_hills_are_shown_for_one_column_only():
    with pytest.raises(ValueError, match="give one"):
        show_hills(EIGHT, [1])


def test_an_offer_is_set_by_the_core_distance_by_the_distance_or_by_an_earlier_visit():
    run = optics(EIGHT, 3)
    assert [turn_at(run, n).answer for n in (3, 4, 5)] == pytest.approx([2, np.hypot(7, 4), 6])
    details = view_of(optics)(run).details(run[4])
    assert (details["reachability r"][3], details["best offer so far"][7]) == (2, 6)


def test_a_spacing_and_a_score_are_asked_before_the_pointer_shows_them():
    run = local_outlier_factor([0, 1, 2, 6, 20, 26, 32], 2)
    assert [turn_at(run, n).answer for n in (2, 4, 11, 12)] == [2, 4.5, (3 + 2.25) / 2, 0.875]
    assert np.isnan(view_of(run.method)(run).details(run[10])["outlier factor"][3])


def test_the_height_of_the_cut_shows_before_the_walk_is_over():
    low, high = (Frames([optics(EIGHT, 3, eps)]).frame(3, set())["pictures"][0] for eps in (3, 4))
    assert low["marks"] != high["marks"]
