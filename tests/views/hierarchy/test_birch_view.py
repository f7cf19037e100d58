"""BIRCH's turns, by hand, and its picture of a stream."""

import pytest

from reference_impl import birch
from tests.table import three_blobs
from tests.turns import turn_at
from tests.views.test_every_view import assert_every_phase_draws


def test_a_row_joins_if_the_radius_allows_and_a_tie_is_right_either_way():
    run = birch([0, 1, 9, 11], 2, threshold=1)  # the radii would be 0.5, 4.03 and 1
    assert turn_at(run, 1).right == "It joins that summary"
    assert turn_at(run, 2).right == "It starts a new summary"
    assert len(turn_at(run, 3).right) == 2


@pytest.mark.parametrize("d", [1, 2, 5])
def test_a_stream_is_drawn_from_its_summaries(d):
    assert_every_phase_draws(birch(iter([three_blobs(d)]), 3, max_summaries=8))
