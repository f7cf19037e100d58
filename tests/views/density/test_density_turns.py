"""The reader's turns and the pointer's details, against the lessons' examples by hand."""

import numpy as np
import pytest

from reference_impl import dbscan, hdbscan, merge_tree, named, threshold_graph
from reference_impl.views.view import view_of
from tests.turns import turn_at

GRID = named([[0, 0], [1, 0], [0, 1], [1, 1], [2, 2], [3, 2], [5, 0], [6, 0]], rows="ABCDEFGH")
TREE = named([[0, 0], [0, 1], [2, 1], [2, 2], [7, 2], [9, 2], [9, 6], [2, 8]], rows="ABCDEFGH")


def letters(rows):
    return "".join("ABCDEFGH"[row] for row in sorted(rows))


def test_a_search_asks_whom_a_visit_reaches_and_who_is_next():
    run = threshold_graph(GRID, 1.5)
    assert [letters(turn_at(run, number).right) for number in (1, 2, 3, 5)] == [
        "BCD",
        "D",
        "E",
        "C",
    ]
    assert turn_at(run, 2).remark(1) == "B is lower down the stack."


def test_dbscan_asks_for_a_role_that_the_pointer_does_not_give_away():
    run = dbscan(GRID, 1.5, 4)
    assert [turn_at(run, number).right[:4] for number in (2, 3, 4)] == ["Core", "Bord", "Core"]
    details = view_of(dbscan)(run).details
    assert [details(run[number])["role"][4] for number in (2, 3)] == [None, "border"]
    assert details(run[-1])["role"] == ["core"] * 4 + ["border"] + ["noise"] * 3


def test_joins_at_one_height_are_all_right():
    run = merge_tree(TREE)
    pairs = [[letters(pair) for pair in turn_at(run, number).right] for number in (1, 3, 5, 6)]
    assert pairs == [["AB", "CD"], ["BC", "EF"], ["FG"], ["DE"]]


def test_prim_accepts_every_point_that_ties_in_mutual_reachability():
    run = hdbscan(TREE, 2, min_samples=3)
    assert [letters(turn_at(run, number).right) for number in (2, 3, 4, 5)] == ["C", "D", "E", "FG"]
    assert turn_at(run, 4).remark(7) == "The best edge to H is from C: 7."


@pytest.mark.parametrize(
    ("X", "parent_wins"),
    [(TREE, False), ([0, 4, 9, 13, 33, 35], True)],
    ids=["1.2 < 2", "0.6 > 0.2"],
)
def test_only_a_branch_with_descendants_is_put_to_the_reader(X, parent_wins):
    run = hdbscan(X, 2, min_samples=1)
    (asked,) = filter(None, (turn_at(run, s.number) for s in run if s.phase == "select"))
    assert (" and " not in asked.right) == parent_wins


def test_a_point_is_located_where_it_falls_out_of_the_condensed_tree():
    icicles = view_of(hdbscan)(run := hdbscan(TREE, 2, min_samples=1)).icicles
    x, lam = icicles.exit_places().T
    np.testing.assert_allclose(lam, [1, 1, 1, 1, 0.5, 0.5, 0.25, 1 / 6])
    np.testing.assert_allclose(2 * (x - icicles.middles[run.homes]), [2, 2, 2, 2, 2, 2, 3, 8])
