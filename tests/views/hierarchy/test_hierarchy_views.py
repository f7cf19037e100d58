from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from reference_impl import agglomerative, datasets, divisive
from reference_impl.player.frames import Frames
from reference_impl.views.canvas import Canvas
from reference_impl.views.hierarchy import show_branches
from reference_impl.views.hierarchy.merging import MergingView
from reference_impl.views.hierarchy.splitting import SplittingView
from tests.table.hierarchy import DEFINITIONS

X = datasets.blobs(sizes=4).X


@pytest.mark.parametrize("linkage", DEFINITIONS)
def test_the_least_entry_of_the_drawn_table_is_the_next_merge(linkage):
    view = MergingView(agglomerative(X, 2, linkage=linkage))
    for made, height in enumerate(view.run.merges[:, 2]):
        table = view.table.between(view.tree.clusters_after(made))
        assert np.isclose(table[np.triu_indices(len(table), 1)].min(), height)


def test_clusters_differ_in_look_and_end_in_that_of_their_labels():
    view = MergingView(agglomerative(X, 4))
    for made in range(len(X)):
        clusters = view.tree.clusters_after(made)
        shades = view.tree.shades[clusters[clusters >= len(X)]]
        assert len(set(shades)) == len(shades)
    assert np.array_equal(view.tree.shade_of_rows(view.tree.clusters_at_cut()), view.run.labels)


@pytest.mark.parametrize("method", [agglomerative, divisive])
@pytest.mark.parametrize(
    ("data", "cut", "words"),
    [
        ([5], {"k": 1}, "nothing is cut"),
        ([2, 2, 2], {"k": 2}, "No level line"),
        ([0, 1, 10, 14], {"k": 4}, "between heights 0 and 1"),
        ([0, 1, 10, 14], {"height": 2}, "undoes 2 merges"),
        ([0, 1, 10, 14], {"depth": 1}, "top 1 level"),
    ],
)
def test_every_kind_of_cut_is_drawn_and_told(method, data, cut, words):
    frames = Frames([method(data, **cut)])
    frames = [frames.frame(number) for number in frames.numbers[-2:]]
    assert not any("error" in frame for frame in frames)
    assert words in frames[-1]["captions"][0]


def test_an_inversion_is_pointed_out():
    frames = Frames([agglomerative([[0, 0], [2, 0], [1, 1.8]], 2, linkage="centroid")])
    assert ["inversion" in frames.captions(number)[0] for number in (1, 2)] == [False, True]


def test_a_tree_too_deep_for_recursion_is_drawn():
    frames = Frames([agglomerative(np.arange(1200) ** 2, 2, linkage="single")])
    assert "error" not in frames.frame(frames.numbers[-2])


def test_the_tree_is_magnified_until_a_merge_crosses_a_gap():
    view = MergingView(agglomerative(datasets.blobs([(0, 0), (30, 0)], sizes=10), 2))
    steps = [view.run[number] for number in range(len(view.run))]
    assert all(view.ceiling(step) >= step.height for step in steps[1:19])
    assert [view.ceiling(step) for step in steps[19:]] == [0, 0]
    assert [step.number for step in steps if "whole tree" in view.caption(step)] == [19]


def test_names_on_a_crowded_map_do_not_overlap():
    run = agglomerative(datasets.load("eurodist"), 4, linkage="average", metric="precomputed")
    stage = Canvas(MergingView(run)).stage(run[-1])
    with stage.showing(run[-1]):
        boxes = {text.get_text(): text.get_window_extent() for text in stage.axes[0].texts}
    assert {"Athens", "Lisbon", "Stockholm"} <= boxes.keys()
    assert not any(a.padded(-2).overlaps(b) for a, b in combinations(boxes.values(), 2))


def pairs_asked_for(x, linkage, number):
    run = agglomerative(x, 1, linkage=linkage)
    turn = MergingView(run).turn(run[number], run[number - 1])
    groups = [np.isin(turn.groups, turn.groups[list(pair)]) for pair in turn.right]
    return [np.array(x)[group].tolist() for group in groups], turn.why


def test_the_turn_asks_for_the_pair_that_is_worked_by_hand():
    five = [0, 3, 7, 12, 18]
    pairs, why = pairs_asked_for(five, "complete", 3)
    assert pairs == [[7, 12, 18]]
    assert "was 11. Next came 12" in why
    assert pairs_asked_for(five, "single", 3)[0] == [[0, 3, 7, 12]]


def test_either_of_two_tied_pairs_is_right():
    assert pairs_asked_for([0, 1, 5, 6], "average", 1)[0] == [[0, 1], [5, 6]]


def test_the_pointer_shows_the_cluster_that_a_point_is_in_so_far():
    up, down = agglomerative([0, 10, 1, 14], 1), divisive([0, 10, 1, 14], 1)
    assert MergingView(up).details(up[1])["points in its cluster"].tolist() == [2, 1, 2, 1]
    assert np.allclose(SplittingView(down).details(down[1])["its cluster's height"], [1, 4, 1, 4])


def test_each_branch_stands_beside_its_own_means():
    run, table = agglomerative([0, 30, 1, 5], 3), pd.DataFrame({"gene": [1, 9, 2, 4]})
    grid = show_branches(run, table, ["low", "high", "middle"]).axes[1]
    names = [label.get_text() for label in grid.get_yticklabels()]
    assert names == ["low (2)", "middle (1)", "high (1)"]
    assert grid.images[0].get_array().ravel().tolist() == [1.5, 4, 9]
    with pytest.raises(ValueError, match="one for each of the 3 clusters"):
        show_branches(run, table, ["low"])
