"""The turns and pointer details of lessons 12 and 13, against numbers worked by hand."""

import numpy as np
import pytest

from reference_impl import (
    datasets,
    fuzzy_cmeans,
    least_biased,
    mountain,
    named,
    noise_clustering,
    pcm,
)
from reference_impl.player.frames import Frames
from reference_impl.views.fuzzy import on_the_scan, show_slices
from reference_impl.views.view import view_of
from tests.turns import turn_at

FIVE, START = named([0, 2, 5, 6, 10], ["position"], "ABCDE"), [[0], [10]]


def details_at(run, number):
    return view_of(run.method)(run).details(run[number])


def test_a_membership_is_asked_of_a_point_that_is_in_some_doubt():
    turn = turn_at(fuzzy_cmeans(FIVE, 2, init=START), 1)
    assert "D, which is 6 from centre 0 and 4 from centre 1" in turn.question
    assert turn.answer == pytest.approx(36 / 52)
    assert turn_at(fuzzy_cmeans(FIVE, 2, init=START, m=3), 1) is None


def test_the_centre_that_moves_farthest_is_dragged_to_its_weighted_mean():
    turn = turn_at(fuzzy_cmeans(FIVE, 2, init=START), 2)
    weights = np.array([0, 1 / 17, 1 / 2, 9 / 13, 1]) ** 2
    assert (turn.label, turn.start[0]) == ("1", 10)
    assert turn.answer[0] == pytest.approx(np.average([0, 2, 5, 6, 10], weights=weights))


def test_the_share_of_noise_is_asked_and_shown():
    run = noise_clustering(FIVE, 2, delta=2, init=START)
    share = (1 / 4) / (1 / 36 + 1 / 16 + 1 / 4)
    assert (turn_at(run, 1).about, turn_at(run, 1).answer) == ([3], pytest.approx(share))
    assert details_at(run, 1)["membership in noise"][3] == pytest.approx(share)


def test_a_typicality_is_asked_and_shown_by_that_name():
    run = pcm(FIVE, 2, scale=[1, 3], init=START)
    assert (turn_at(run, 2).about, turn_at(run, 2).answer) == ([3], pytest.approx(9 / 25))
    assert details_at(run, 2)["typicality in 1"][3] == pytest.approx(9 / 25)
    assert details_at(run, 2)["uᵐ for centre 1"][3] == pytest.approx(81 / 625)


def test_the_next_peak_is_not_the_second_highest_candidate():
    run = mountain([0, 1, 2, 10], alpha=np.log(2))
    assert turn_at(run, 2).answer.ravel()[0] == 10
    assert details_at(run, 2)["potential left"] == pytest.approx([0.09, 0, 0.09, 1], abs=0.005)
    assert turn_at(run, 4) is None


def test_no_peak_is_asked_for_when_two_tie():
    assert turn_at(mountain([-10, -1, 0, 1, 10], alpha=np.log(2)), 2) is None


def test_a_point_tells_how_far_its_centre_has_drifted():
    run = least_biased([0, 1, 2, 10], beta=np.log(2))
    assert details_at(run, 1)["its centre has drifted"][0] == pytest.approx(0.577, abs=0.001)
    assert details_at(run, -1)["centres that ended with it"].tolist() == [3, 3, 3, 1]


def test_the_scan_draws_in_every_phase_and_puts_each_pixel_in_its_place():
    brain = datasets.load("brain")
    run = fuzzy_cmeans(brain, 3, init=[[60], [120], [180]], max_iter=1)
    frames = Frames([run], like=on_the_scan(brain))
    assert not any("error" in frames.frame(number) for number in range(len(run)))
    image = show_slices(brain, {"rows": brain.table["row"]}, "row").axes[0].images[0].get_array()
    assert np.diff(image.mean(axis=1).compressed()).tolist() == [1] * (202 - 28)
    with pytest.raises(ValueError, match="one for each of the 19,649 pixels"):
        show_slices(brain, {"few": [1, 2]}, "share")
