"""Centres and labels stay legible however they crowd, and an axis shows whole values."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.text import Text

import reference_impl as ri
from reference_impl import datasets
from reference_impl.views.canvas import Canvas
from reference_impl.views.style import course_style
from reference_impl.views.view import view_of

GROUPS = datasets.three_groups()
STREWN = datasets.add_noise(GROUPS, 100, low=-6, high=12)
FAR = np.vstack([GROUPS.X, [[900, 900]]])
COPIES = ri.named([(0, 0), (0, 0), (0.1, 0), (6, 0), (6, 0.1), (3, 9)], ["x", "y"], "ABCDEF")


def drawn(run, number=-1):
    """Each panel's texts with their boxes, and whatever stands in its axes' corners."""
    with course_style():
        stage = Canvas(view_of(run.method)(run)).stage(run[number])
        with stage.showing(run[number]):
            stage.agg.draw()
            texts = [
                [(text.get_text(), Text.get_window_extent(text).padded(-1.5)) for text in ax.texts]
                for ax in stage.shown
            ]
            axes = [axis for ax in stage.shown for axis in (ax.xaxis, ax.yaxis)]
            return texts, [axis.get_major_formatter().get_offset() for axis in axes]


CROWDS = {
    "pcm": lambda: ri.pcm(GROUPS, 3, scale=6, tol=1e-3, restarts=1, seed=0),
    "mountain": lambda: ri.mountain(STREWN, alpha=10),
    "kmeans": lambda: ri.kmeans(FAR, 4, seed=0),
    "gmm": lambda: ri.gmm(datasets.uneven(240), 4, restarts=1, seed=0),
    "gmm on a line": lambda: ri.gmm(GROUPS.X[:, 0], 3, init=[3, 3.01, 3.02], max_iter=1),
    "gmm at its peak": lambda: ri.gmm(GROUPS, 3, init=GROUPS.labels),
    "mde": lambda: ri.mde_clustering(datasets.blobs(sizes=60), n_starts=20, seed=0),
    "mde with one end": lambda: ri.mde_clustering(datasets.uniform(240), n_starts=5, seed=0),
    "spectral": lambda: ri.spectral(datasets.uneven(240), 4, affinity="neighbors", seed=0),
    "dbscan": lambda: ri.dbscan(COPIES, 1, 2),
    "agglomerative": lambda: ri.agglomerative(COPIES, 2),
    "davies_bouldin": lambda: ri.davies_bouldin(FAR, np.r_[GROUPS.labels, 3]),
}


@pytest.mark.parametrize("name", CROWDS)
def test_no_text_is_printed_over_another_and_no_axis_has_an_offset(name):
    panels, corners = drawn(CROWDS[name]())
    assert any(panels)
    for texts in panels:
        assert not [(a, b) for (a, A), (b, B) in combinations(texts, 2) if A.overlaps(B)]
    assert not any(corners)


@pytest.mark.parametrize("name", ["pcm", "mountain", "kmeans", "gmm on a line"])
def test_crowded_centres_all_keep_their_numbers(name):
    run = CROWDS[name]()
    (texts, _), _ = drawn(run)
    assert sorted(int(text) for text, _ in texts) == list(range(len(run.centers)))


def test_coinciding_centres_are_told_as_one_cluster():
    run = CROWDS["pcm"]()
    caption = view_of(ri.pcm)(run).caption(run[-1])
    assert "sizes are 150, 0 and 0. Centres 0, 1 and 2 coincide" in caption


def test_three_branches_born_together_stand_side_by_side():
    run = ri.hdbscan([0, 1, 2, 7, 8, 9, 14, 15, 16], 3, min_samples=1)
    view = view_of(ri.hdbscan)(run)
    assert "#1, #2 and #3, of 3, 3 and 3" in view.caption(run[run.phases.index("condense")])
    assert (np.diff(view.icicles.middles[1:]) > 3).all()


@pytest.mark.parametrize(("width", "is_aside"), [(0.02, True), (3, False)])
def test_a_disc_stands_aside_from_a_cluster_that_it_would_hide(width, is_aside):
    rng = np.random.default_rng(0)
    X = np.vstack([rng.normal(0, width, (30, 2)), rng.normal(20, 3, (30, 2))])
    run = ri.kmeans(X, 2, init=[[0, 0], [20, 20]])
    stage = Canvas(view_of(run.method)(run)).stage(run[-1])
    with stage.showing(run[-1]):
        (place,) = (text.get_position() for text in stage.axes[0].texts if text.get_text() == "0")
    assert (np.linalg.norm(place - run.centers[0]) > 1) == is_aside
