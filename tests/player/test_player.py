"""The player from Python's side. tests/browser has the reader's side."""

import gc
import warnings
import weakref
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from reference_impl import (
    Step,
    compare,
    datasets,
    kmeans,
    play,
    traced,
)
from reference_impl.views import show_clusters, style
from reference_impl.views.generic import GenericView
from reference_impl.views.plane import Plane
from reference_impl.views.style import color
from tests.pictures import share_of
from tests.player.runs import LINE, SIX, START, mine


def test_captions_give_each_steps_numbers():
    player = play(kmeans(SIX, 2, init=START), names="ABCDEF")
    player.step = 2
    assert "by 3.75 to (7, 4.25). J falls from 83 to 24.75" in player.caption
    player.step = 3
    assert "C is at distance 3 from centre 0 but 3.75 from centre 1" in player.caption
    player.step = -1
    assert player.step == 5
    assert "converged" in player.caption
    with pytest.raises(ValueError, match="from 0 to 5"):
        player.step = 6


def test_a_refill_is_drawn_and_explained():
    player = play(kmeans(LINE, 2, init=[1, 99]), step=2)
    assert "Cluster 1 has no points" in player.caption
    assert "point 3, which was the worst served, 11 from" in player.caption
    assert "error" not in player.outline["opening"]


def test_a_thinned_run_keeps_its_numbers_and_admits_the_gaps():
    run = kmeans(np.arange(300) ** 2, 4, init=[0, 1, 4, 9], budget_mb=0.01)
    player = play(run, step=-1)
    assert player.step == len(run) - 1 > len(run.kept)
    captions = [player.frames.captions(number)[0] for number in run.kept]
    gaps = np.diff(run.kept, prepend=-1) > 1
    assert ["not kept" in caption for caption in captions] == gaps.tolist()


def test_the_picture_puts_each_place_in_its_nearest_centres_cell():
    player = play(kmeans(SIX, 2, init=START), step=-1)
    image = player.frames.image(5)
    for place, cluster in [((4.5, 1), 0), ((6.5, 1), 1), ((3, 6), 0), ((5, 6), 1)]:
        u, v = share_of(player, place)
        red, _, blue = image.getpixel((u * image.width, v * image.height))
        assert (blue > red) == (color(cluster) == "#0072B2")


def test_wide_data_is_projected_and_large_data_sampled_and_the_axes_say_so():
    X = np.random.default_rng(0).normal(size=(2500, 3)) * [1, 9, 3]
    ax = play(run := kmeans(X, 2, restarts=1, seed=0)).frames.canvases[0].first_panel(run[0])
    assert ax.get_xlabel() == "principal component 1 (89%) (2,000 of 2,500 points drawn)"
    assert np.allclose(Plane(X).basis, [[0, 0], [1, 0], [0, 1]], atol=0.03)


def test_a_distance_matrix_is_laid_out_with_its_distances():
    D = np.linalg.norm(SIX[:, None] - SIX, axis=2)
    xy = Plane(D, distances=True).xy
    assert np.allclose(np.linalg.norm(xy[:, None] - xy, axis=2), D)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"memberships": np.full((6, 2), 0.5), "weights": np.arange(6)}, "memberships is set"),
        ({"center": [4, 4], "loss": 2.5}, "loss is 2.5"),
        ({"centers": np.full((2, 2), np.nan)}, "undefined or infinite in 4 places"),
        ({"labels": [0, 1]}, "one entry for each of the 6 points"),
        ({"note": "hello", "seen": {1, 2}}, "note is hello"),
    ],
)
def test_a_learners_run_is_drawn_from_the_fields_that_it_has(fields, said):
    player = play(traced(lambda X: (yield Step("mine", **fields)))(SIX))
    assert "error" not in player.outline["opening"]
    assert said in player.caption


def test_a_borrowed_picture_that_lacks_a_field_names_it_and_draws_what_there_is():
    @traced
    def no_objective(X):
        yield Step("start", centers=np.array(START))
        yield from mine.steps(X, START)

    player = play(no_objective(SIX), like=kmeans, step=-1)
    assert "the picture of kmeans needs a field 'objective'" in repr(player)
    assert "error" not in player.outline["opening"]
    assert "no point changes cluster" in player.caption


def test_a_borrowed_picture_claims_no_convergence_that_the_run_did_not():
    @traced
    def cut_short(X):
        yield from islice(kmeans.steps(X, 2, init=np.array(START, float)), 3)

    player = play(cut_short(SIX), like=kmeans, step=-1)
    assert "J falls from 83 to 24.75" in player.caption
    assert player.caption.endswith("does not say whether it has converged.")


def test_an_error_in_a_learners_own_view_is_shown():
    class Faulty(GenericView):
        def draw(self, axes, step):
            raise KeyError("oops")

    assert "could not be drawn. KeyError: 'oops'" in repr(play(mine(SIX, START), like=Faulty))


def test_what_is_not_a_run_is_refused():
    with pytest.raises(ValueError, match="needs @traced"):
        play(mine.steps(SIX, START))
    with pytest.raises(ValueError, match="two runs"):
        compare(mine(SIX, START))


def test_saving(tmp_path):
    hostile = pd.DataFrame(SIX, columns=["$x^$", "</script><b>"], index=list("ABCDEF"))
    run = kmeans(hostile, 2, init=START)
    for player in play(run), compare(run, run, titles=["</script>", "a & b"]):
        assert Image.open(player.save(tmp_path / "a.gif", code=True)).n_frames == 6
        assert Image.open(player.save(tmp_path / "a.png")).width == 1800
        assert ElementTree.parse(player.save(tmp_path / "a.svg")).getroot().tag.endswith("svg")
        page = player.save(str(tmp_path / "a.html")).read_text(encoding="utf-8")
        assert page.count("</script>") == 1
    with pytest.raises(ValueError, match=r"\.gif"):
        player.save(tmp_path / "a.mp4")
    with pytest.raises(ValueError, match="no folder"):
        player.save(tmp_path / "nowhere" / "a.png")


def test_a_shortened_recording_keeps_both_ends_of_every_phase():
    run = kmeans(datasets.uniform(), 8, init="forgy", restarts=1, seed=0)
    outline = play(run).recording(max_frames=4)["outline"]
    assert outline["numbers"] == [0, 1, 2, len(run) - 2, len(run) - 1]
    assert f"5 of the run's {len(run)} steps" in outline["note"]["text"]


def test_a_closed_player_lets_go_of_its_figure():
    player = play(run := kmeans(SIX, 2, init=START))
    figure = weakref.ref(player.frames.canvases[0].first_panel(run[0]).figure)
    player.close()
    gc.collect()
    assert figure() is None


def test_a_player_that_nobody_holds_is_freed():
    player = weakref.ref(play(kmeans(SIX, 2, init=START)))
    gc.collect()
    assert player() is None


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    play(kmeans(SIX, 2, init=START)).save("~/run.svg")
    show_clusters({"six": SIX}).save("~/six.png")
    assert {path.name for path in tmp_path.iterdir()} >= {"run.svg", "six.png"}


def test_letters_that_the_font_lacks_get_one_remark():
    style._remark_on_missing_letters.cache_clear()
    table = pd.DataFrame(SIX, columns=["身長", "体重"])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in range(2):
            play(kmeans(table, 2, init=START))._repr_mimebundle_()
            show_clusters({"表": table})._repr_mimebundle_()
    assert ["lacks some letters" in str(warning.message) for warning in caught] == [True]


def test_the_pointer_gets_original_units_and_this_steps_numbers():
    geyser = datasets.load("faithful", standardize=True)
    (facts,) = play(kmeans(geyser, 2, seed=0)).frames.facts()
    first = {title: values[0] for title, values in facts["columns"]}
    assert first == {"Eruption length (min)": "3.6", "Wait to the next (min)": "79"}
    (picture,) = play(kmeans(SIX, 2, init=START), step=3).outline["opening"]["pictures"]
    of_c = {title: values[2] for title, values in picture["details"]}
    assert of_c == {"cluster": "0", "distance to centre 0": "3", "distance to centre 1": "3.75"}
