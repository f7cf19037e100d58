"""What the fuzzy pictures say, against numbers worked by hand."""

import pytest

from reference_impl import (
    fctp,
    fuzzy_cmeans,
    improved_pcm,
    named,
    noise_clustering,
    pcm,
    rcp,
    robust_fcm,
)
from reference_impl.player.frames import Frames
from reference_impl.views.fuzzy import show_maps, show_weights

FIVE = named([0, 2, 5, 8, 10], ["position"], "ABCDE")


@pytest.mark.parametrize(
    "method", [fuzzy_cmeans, noise_clustering, pcm, improved_pcm, rcp, fctp, robust_fcm]
)
@pytest.mark.parametrize("init", [[[1], [9]], "k-means++"])
def test_a_few_points_on_a_line_draw_in_every_phase(method, init):
    run = method(FIVE, 2, init=init, max_iter=3, seed=0)
    frames = Frames([run])
    firsts = {run.phases.index(phase) for phase in run.phases}
    assert len({frames.image(number).tobytes() for number in firsts}) == len(firsts)


def test_a_move_tells_how_much_pull_came_from_other_clusters():
    # D alone is nearer to centre 1 and pulls on centre 0: (1/17)² of a total of 2.139.
    (caption,) = Frames([fuzzy_cmeans(FIVE, 2, init=[[0], [10]])]).captions(2)
    assert "Centre 0 moves farthest, by 1.4 to 1.43" in caption
    assert "0.16% came from points that were nearer to another centre" in caption


def test_influence_is_weight_times_distance():
    weight, influence = show_weights({"ours": lambda d: 1 / (1 + d**2)}, reach=4).axes
    assert weight.lines[-1].get_ydata()[-1] == pytest.approx(1 / 17)
    assert influence.lines[-1].get_ydata().max() == pytest.approx(0.5)


def test_a_map_stars_the_places_that_it_is_given():
    run = fuzzy_cmeans([[0, 0], [0, 1], [5, 0], [5, 1]], 2, seed=0)
    (ax,) = show_maps({"map": run}, levels=[0.7], stars={"here": (2, 0.5)}).axes
    assert [line.get_xydata().tolist() for line in ax.lines if line.get_marker() == "*"] == [
        [[2, 0.5]]
    ]
