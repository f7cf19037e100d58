"""Affinity propagation's turns, by hand."""

import pytest

from reference_impl import affinity_propagation
from tests.turns import turn_at


def test_the_first_responsibility_and_support():
    run = affinity_propagation([0, 1, 3], preference=-5, damping=0)
    assert turn_at(run, 1).answer == pytest.approx(-4 + 5)
    assert turn_at(run, 2).answer == pytest.approx(4 + 1)
    assert turn_at(run, 3) is None
