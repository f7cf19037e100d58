"""A seeded part of `python -m tests.grading.mutation`, and proof that it can find a weak test."""

import copy

import pytest

from tests.grading.marking import NAMES, cells_of
from tests.grading.mutation import survey


@pytest.mark.parametrize("name", NAMES)
def test_no_mutant_in_a_sample_is_wrong_and_earns_full_marks(name):
    found = list(survey(name, n_inputs=20, n_mutants=8, questions="1234"))
    assert [mutant for verdict, mutant in found if verdict == "missed"] == []
    assert "failed" in dict(found)


def test_the_visible_test_alone_is_found_to_pass_a_slip_with_negative_coordinates():
    cells = copy.deepcopy(cells_of("kmeans"))
    cells["q1_hidden"].source = ""
    found = survey("kmeans", n_inputs=20, questions="1", cells=cells)
    assert any(verdict == "missed" and "np.abs(X)" in mutant for verdict, mutant in found)
