"""MDE's turn, against numbers by hand."""

import pytest

from reference_impl import mde
from reference_impl.views.view import view_of


# About 0, the points -1 and 1 have variance 1 under any bell, so the new σ is √2.
@pytest.mark.parametrize(("sigma", "right"), [(1.2, "Widen"), (2, "Narrow"), (2**0.5, None)])
def test_the_bell_goes_towards_twice_the_weighted_variance(sigma, right):
    run = mde([-1, 1], init=0, scale=sigma, min_weight=0)
    turn = view_of(mde)(run).turn(run[3], run[2])
    assert (turn and turn.right) == right
