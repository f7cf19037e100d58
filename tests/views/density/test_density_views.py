import re

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist

from reference_impl import datasets, dbscan, hdbscan, merge_tree, named, threshold_graph
from reference_impl.player.frames import Frames
from reference_impl.views.density import show_landscapes
from reference_impl.views.density.landscape import heights
from reference_impl.views.density.marks import clear_directions
from reference_impl.views.places import Places
from reference_impl.views.view import view_of

EIGHT = named([[0, 0], [1, 0], [0, 1], [1, 1], [2, 2], [3, 2], [5, 0], [6, 0]], rows="ABCDEFGH")
X = datasets.blobs(sizes=10).X


def caption(run, number):
    return Frames([run]).captions(number)[0]


def test_a_visit_counts_the_neighbours_and_concludes():
    run = dbscan(EIGHT, 1.5, 4)
    assert re.search(r"D has 5 points .* needs 4: it is core\. E joins cluster 0", caption(run, 2))
    assert re.search(r"E has 3 points .* border .* cannot pass the label on to F", caption(run, 3))
    assert "never reached F, G and H" in caption(run, 7)


def test_the_last_caption_names_a_border_point_that_two_clusters_reach():
    line = named([0, 1, 2, 3, 7, 11, 12, 13, 14], rows="ABCDEFGHI")
    run = dbscan(line, 4, 4)
    assert "E is within reach of clusters 0 and 1, and stays in 0" in caption(run, len(run) - 1)
    assert "within reach" not in caption(dbscan(EIGHT, 1.5, 4), 7)


def test_the_land_above_the_sea_is_the_core():
    run = dbscan(EIGHT, 1.5, 4)
    density, sea = heights(run)
    np.testing.assert_allclose(density * np.pi * 2.25, [4, 4, 4, 5, 3, 2, 2, 2])
    assert np.flatnonzero(density >= sea).tolist() == [0, 1, 2, 3]
    assert show_landscapes({"eight": run}).axes[0].get_title() == "eight: sea level 0.57"


def test_a_landscape_needs_discs():
    with pytest.raises(ValueError, match="two columns"):
        show_landscapes({"a line": dbscan([0, 1, 2], 1, 2)})


def test_a_name_is_written_away_from_its_points_edges():
    directions = clear_directions(np.array([[0, 0], [0, 1], [-1, 0]]), np.array([[0, 1], [0, 2]]))
    assert (directions[0] @ np.array([[0, 1], [-1, 0]]).T).max() < 1e-9


def test_an_icicles_area_is_its_stability():
    run = hdbscan(datasets.uneven(120), 6)
    areas = [
        abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
        for x, y in map(np.transpose, Frames([run]).views[0].icicles.outlines)
    ]
    np.testing.assert_allclose(areas, run.branches["stability"])


AWKWARD = {
    "one point": lambda: merge_tree([4]),
    "no edges": lambda: threshold_graph([0, 5], 1),
    "no core": lambda: dbscan([0, 1, 2], 1, 9),
    "no split": lambda: hdbscan([0, 1, 4, 9], 3),
    "one place": lambda: hdbscan([3] * 6, 2),
    "piles": lambda: hdbscan([0] * 5 + [5] * 5 + [6], 3),
    "cosine": lambda: threshold_graph(X, 0.01, metric="cosine"),
    "distances": lambda: dbscan(cdist(X, X), 1.5, metric="precomputed"),
    "manhattan": lambda: hdbscan(X, metric="manhattan"),
    "thinned search": lambda: dbscan(X, 1.5, budget_mb=0.003),
    "thinned tree": lambda: hdbscan(X, budget_mb=0.01),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_runs_draw_and_are_told(kind):
    frames = Frames([run := AWKWARD[kind]()])
    for number in {run.phases[number]: number for number in run.kept}.values():
        assert np.asarray(frames.image(number)).std() > 0
    for number in run.kept:
        assert not re.search(r"\b(nan|inf|undefined)\b|e\+1", frames.captions(number)[0])


@pytest.mark.parametrize(("number", "rows"), [(1, [0]), (2, [0, 2]), (-1, [0, 1, 2, 3])])
def test_the_pointer_finds_a_point_on_the_k_distance_plot_only_once_its_role_is_told(number, rows):
    run = dbscan(np.array([0, 1, 2, 9]), eps=2, min_samples=3)
    view, axes = view_of(dbscan)(run), Figure().subplots(1, 3)
    view.setup(axes, run[number])
    view.draw(axes, run[number])
    assert [row for places in axes[2].findobj(Places) for row in places.rows] == rows
