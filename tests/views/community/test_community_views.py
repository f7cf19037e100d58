"""The turns and captions of Louvain and Leiden, against sums done by hand."""

import numpy as np
import pandas as pd
import pytest

from reference_impl import leiden, louvain, named
from reference_impl.exercises.lesson19 import SIX, graph_of, my_louvain
from reference_impl.player.frames import Frames
from reference_impl.views.community import show_markers
from reference_impl.views.community.levels import CommunityView

WINGS = graph_of(
    *[(0, 1, 2), (1, 2, 4), (2, 3, 4), (3, 4, 2), (2, 5, 5), (2, 6, 5), (2, 7, 5)],
    *[(5, 6, 5), (6, 7, 5), (7, 8, 1), (8, 9, 8)],
)


def test_the_turns_on_six_vertices():
    run = louvain(named(SIX, rows="ABCDEF"), seed=2)
    move, collapse, merge = (CommunityView(run).turn(run[n], run[n - 1]) for n in (3, 6, 7))
    assert (list(move.about), list(move.right)) == ([0], [1])
    assert move.remark(2) == "The pull of {C, D} is 2 − 6 × 12 / 40 = 0.2."
    assert collapse.answer == 2 + 2
    assert (list(merge.about), list(merge.right)) == ([2, 3], [0, 1])
    assert "2 − 12 × 16 / 40 = −2.8" in merge.remark(4)


def test_a_tie_is_right_either_way():
    run = louvain(np.ones((3, 3)) - np.eye(3), seed=0)
    turn = CommunityView(run).turn(run[1], run[0])
    assert sorted([*turn.about, *turn.right]) == [0, 1, 2]


def test_the_last_caption_admits_a_community_in_pieces():
    broken, whole = (CommunityView(method(WINGS, seed=10)) for method in (louvain, leiden))
    assert "community of 4 is in 2 pieces" in broken.caption(broken.run[-1])
    assert "8 − 23 × 16 / 92 = 4" in broken.caption(broken.run[9])
    assert "Every community is connected" in whole.caption(whole.run[-1])


def test_a_collapse_changes_no_colour():
    view = CommunityView(run := leiden(WINGS, seed=10))
    number = run.phases.index("collapse")
    assert np.array_equal(view.shades[number], view.shades[number - 1])


def test_the_learner_s_run_borrows_the_picture():
    frames = Frames([run := my_louvain(SIX)], like=louvain)
    assert not frames.remarks
    assert all("error" not in frames.frame(number, set()) for number in range(len(run)))


def test_the_markers_are_each_community_s_means():
    table = pd.DataFrame({"gene": [1.0, 5, 3]})
    assert [text.get_text() for text in show_markers([0, 1, 0], table).axes[0].texts] == [
        "2.0",
        "5.0",
    ]
    with pytest.raises(ValueError, match="one for each of 2"):
        show_markers([0, 1, 0], table, ["a"])
