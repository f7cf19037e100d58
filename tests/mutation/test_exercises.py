"""A seeded part of `python -m tests.mutation`, and proof that it can find a fault."""

from dataclasses import replace

import pytest

from reference_impl.exercises.catalogue import exercise
from reference_impl.exercises.kinds import Code
from reference_impl.trace import Step, traced
from tests.exercises.opinions import marked_exercises, second_opinion
from tests.mutation.survey import survey


@pytest.mark.parametrize("item", marked_exercises(), ids=lambda item: item.name)
def test_a_sample_of_mutants_fail_if_and_only_if_they_are_wrong(item):
    found = survey(item, n_inputs=30, n_mutants=30)
    assert not found.faults, f"for them all, run: python -m tests.mutation {item.name}"
    assert found.failed


def test_a_check_with_points_on_a_line_alone_is_found_to_pass_other_distances():
    item = exercise("02-assign")
    on_a_line = [case for case in item.cases() if case["X"].shape[1] == 1]
    weak = replace(item, cases=lambda: on_a_line, drawn=None)
    faults = survey(weak, n_inputs=30).faults
    assert any(f.startswith("passes") and "np.max(np.abs(offsets)" in f for f in faults)


def test_a_check_that_demands_our_way_with_ties_is_found_to_fail_right_answers():
    faults = survey(replace(exercise("02-assign"), accepts=None), n_inputs=30).faults
    assert faults
    assert all(fault.startswith("fails") for fault in faults)


@traced
def count_halvings(x):
    halvings = 0
    while x > 1:
        x, halvings = x / 2, halvings + 1
        yield Step("halve", halvings=halvings)
    return True


def test_an_answer_that_is_a_traced_generator_is_surveyed_too(monkeypatch):
    @second_opinion("00-halve", lambda rng: (int(rng.integers(2, 20)),))
    def opinion(x):
        return {"halvings": (x - 1).bit_length()}

    monkeypatch.setattr("tests.mutation.survey.opinion_on", lambda name: opinion)
    without_a_power_of_two = Code(
        name="00-halve",
        answer=count_halvings,
        cases=lambda: [{"x": 3}, {"x": 5}],
        same=lambda got, expected: got.halvings == expected.halvings,
        hints=[],
        explanation="",
    )
    faults = survey(without_a_power_of_two, n_inputs=30).faults
    assert any(fault.startswith("passes line 4: x > 1  ->  x >= 1") for fault in faults)
