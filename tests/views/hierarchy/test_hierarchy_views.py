from itertools import combinations

import numpy as np
import pytest

from reference_impl import agglomerative, datasets, divisive
from reference_impl.player.frames import Frames
from reference_impl.views.canvas import Canvas
from reference_impl.views.hierarchy.merging import MergingView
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
