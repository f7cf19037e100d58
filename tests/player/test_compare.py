"""`compare` finds where two runs part, and says what it did not compare."""

import numpy as np
import pytest
from scipy import sparse

from reference_impl import Step, compare, kmeans, traced
from reference_impl.player.difference import first_difference
from tests.player.runs import SIX, START, mine


@pytest.mark.parametrize(
    ("theirs", "steps", "said"),
    [
        (mine(SIX, START), None, "agree in labels and centers at all 5 matching steps"),
        (mine(SIX, START, fault=1e-9), None, "Not compared: objective, which only kmeans has"),
        (kmeans(SIX, 2, init=START), None, "The runs agree at all 6 matching steps."),
        (mine(SIX, START, fault=0.01), (4, 3), "(update), in centers: 4 entries differ"),
        (mine(SIX, START, turns=1), (3, 2), "kmeans takes 2 more steps"),
        (mine(SIX, [[1, 1], [9, 5]]), (1, 0), "The starts differ"),
        (kmeans(SIX, 2, init=SIX[:2]), (0, 0), "The starts differ"),
        (mine(SIX * 2, START), None, "different data"),
        (traced(lambda X: (yield Step("other", x=1)))(SIX), None, "No step has a phase"),
    ],
)
def test_compare_names_where_two_runs_part(theirs, steps, said):
    player = compare(kmeans(SIX, 2, init=START), theirs, panels=1)
    assert player.difference.steps == steps
    assert said in repr(player)


def test_compared_runs_are_lined_up_at_their_first_common_step():
    frames = compare(mine(SIX, START), kmeans(SIX, 2, init=START)).frames
    assert [[step.phase for step in frames.steps(n)] for n in (1, 2)] == [
        ["assign"] * 2,
        ["update"] * 2,
    ]


def said(a, b):
    return first_difference(a, b, ("ours", "yours")).text


def yielding(*steps):
    return traced(lambda X: (yield from steps))(SIX)


def test_a_misspelt_field_or_phase_is_named_and_nothing_is_said_to_agree():
    ours = yielding(Step("assign", labels=[0, 1]), Step("update", centers=[1.0]))
    field = said(ours, yielding(Step("assign", labels=[0, 1]), Step("update", centres=[9.0])))
    phase = said(ours, yielding(Step("assign", labels=[0, 1]), Step("updat", centers=[9.0])))
    assert "Did you mean 'centers'?" in field
    assert "Did you mean 'update'?" in phase
    assert "agree" not in field + phase


def test_steps_with_no_match_are_admitted():
    ours = yielding(Step("a", x=1), Step("refill", x=5), Step("b", x=2))
    assert "1 step of ours with no match (refill)" in said(
        ours, yielding(Step("a", x=1), Step("b", x=2))
    )


def test_steps_that_were_not_kept_are_admitted():
    X = np.arange(300) ** 2
    whole, thinned = (kmeans(X, 4, init=[0, 1, 4, 9], budget_mb=mb) for mb in (64, 0))
    assert "that yours did not keep" in said(whole, thinned)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({1, 2}, {1, 3}),
        ({"a": 1}, {"a": 2}),
        ({"a": 1}, {"b": 1}),
        ([[1], [2, 3]], [[1], [2, 4]]),
        ([np.ones(1), np.ones(2)], [np.ones(1), np.ones(3)]),
        (["a", "b"], ["a", "c"]),
        ([{1}, {2}], [{1}, {2, 3}]),
        ("1", 1),
        (None, np.nan),
        (sparse.eye_array(3), 2 * sparse.eye_array(3)),
    ],
)
def test_values_of_any_kind_part_or_agree(one, other):
    a, again, b = (yielding(Step("only", value=value)) for value in (one, one, other))
    assert said(a, again).startswith("The runs agree at")
    assert said(a, b).startswith("The runs part at step 0")


def test_a_start_of_several_steps_is_matched_by_where_it_ends():
    @traced
    def from_centers(X, centers):
        yield Step("start", centers=centers)
        yield from mine.steps(X, centers)

    ours = kmeans(SIX, 2, init="k-means++", restarts=1, seed=0)
    assert said(ours, from_centers(SIX, ours[1].centers)).startswith("The runs agree")
    assert said(ours, from_centers(SIX, ours[1].centers + 1)).startswith("The starts differ")
