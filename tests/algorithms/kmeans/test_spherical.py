from itertools import permutations

import numpy as np
import pytest

from reference_impl import spherical_kmeans


def test_a_run_by_hand():
    run = spherical_kmeans([[1, 0], [12, 5], [6, 8], [0, 2]], 2, init=[[1, 0], [12, 5]])
    assert run[1].labels.tolist() == [0, 1, 1, 1]
    assert run[1].objective == pytest.approx((1 - 56 / 65) + (1 - 5 / 13))
    assert run.labels.tolist() == [0, 0, 1, 1]
    assert np.allclose(run.centers, [[5, 1] / np.sqrt(26), [1, 3] / np.sqrt(10)])
    assert run.objective == pytest.approx(4 - 10 / np.sqrt(26) - 6 / np.sqrt(10))


def test_the_lengths_of_the_rows_change_nothing():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, 4))
    a, b = (spherical_kmeans(Y, 3, seed=0) for Y in (X, X * 10 ** rng.uniform(-9, 9, (40, 1))))
    assert np.array_equal(a.labels, b.labels)
    assert np.allclose(a.centers, b.centers)


def test_a_tie_goes_to_the_first_centre_however_it_is_rounded():
    """A row of ones is at the same angle to the same counts in any order."""
    for a, b in permutations(permutations([1, 2, 7]), 2):
        assert spherical_kmeans([[1, 1, 1], a, b], 2, init=[a, b])[1].labels[0] == 0


def test_rows_that_cancel_leave_the_centre_where_it_is():
    run = spherical_kmeans([[1, 0], [-3, 0]], 1, init=[[0, 2]])
    assert (run.centers.tolist(), run.objective) == ([[0, 1]], 2)


def test_a_centre_that_wins_no_row_is_given_one():
    run = spherical_kmeans([[1, 0], [9, 1], [0, 1]], 2, init=[[1, 0], [-1, -1]])
    assert "refill" in run.phases
    assert run.labels.tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("X", "settings", "message"),
    [
        ([[1, 2], [0, 0], [2, 1]], {}, "X has only zeros in row 1: .*drop"),
        ([[1, 2], [2, 1]], {"init": [[1, 0], [0, 0]]}, "init has only zeros in row 1"),
        ([[1, 2], [2, 1], [3, 1]], {"init": [0, 1, 1]}, "init cannot be labels"),
        ([[0.1, 0.3], [1, 3], [7, 21]], {}, "distinct directions in the data is only 1"),
    ],
)
def test_what_has_too_few_directions_is_refused(X, settings, message):
    with pytest.raises(ValueError, match=message):
        spherical_kmeans(X, 2, **settings)
