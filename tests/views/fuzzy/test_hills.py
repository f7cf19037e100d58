"""The hills of lesson 13, against heights worked by hand."""

import numpy as np
import pytest

from reference_impl.views.fuzzy import show_hills

FOUR = {"A": 0, "B": 2, "C": 4, "D": 20}


def at_the_points(line):
    return np.interp(list(FOUR.values()), *line.get_data())


def test_the_hills_add_up_to_the_potential():
    first, *_, potential, _ = show_hills(FOUR, scale=2).axes[0].lines
    assert at_the_points(first) == pytest.approx([1, 1 / 2, 1 / 16, 0], abs=0.001)
    assert at_the_points(potential) == pytest.approx([25 / 16, 2, 25 / 16, 1], abs=0.001)


def test_flattening_takes_away_a_wider_hill():
    _, _, left, _ = show_hills(FOUR, scale=2, flatten="B").axes[0].lines
    beside = 25 / 16 - 2 * 0.5 ** (1 / 2.25)
    assert at_the_points(left) == pytest.approx([beside, 0, beside, 1], abs=0.001)
