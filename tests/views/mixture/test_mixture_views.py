import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist
from scipy.stats import norm

from reference_impl import datasets, gmm
from reference_impl.exercises.lesson07 import my_em
from reference_impl.player.frames import Frames
from reference_impl.views.mixture import crab_shapes
from reference_impl.views.mixture.em import MixtureView
from reference_impl.views.mixture.stills import climb_one_center
from reference_impl.views.plane import Framing, Plane

FIVE = [0, 1, 3, 4, 6]


def test_the_bound_touches_the_likelihood_and_peaks_at_the_m_step():
    run = gmm(datasets.load("faithful").X[:, 1], 2, init=[45, 60])
    grid = np.r_[79, run.centers[0], np.arange(40, 90, 0.1)]
    log_likelihood, bound, peak = climb_one_center(run, 0, 79, grid)
    assert np.isclose(bound[0], log_likelihood[0])
    assert np.isclose(log_likelihood[1], run.log_likelihood)
    assert (bound <= log_likelihood + 1e-9).all()
    assert abs(grid[bound.argmax()] - peak) < 0.1


@pytest.mark.parametrize(
    ("X", "settings", "number", "words"),
    [
        (FIVE, {"init": [2, 4]}, 1, "the point at 3, gets 0.50 and 0.50"),
        (FIVE, {"init": [2, 4]}, -1, "No membership gains as much as 0.01"),
        (FIVE, {"init": [2, 4]}, 2, "add up to 2.65"),
        (FIVE, {"init": [3, 7], "floor": 0}, -1, "Component 1 holds 1 point"),
        (FIVE, {"init": [3, 7]}, -1, "Only the floor keeps component 1"),
        (FIVE, {"init": [3, 500]}, 2, "Component 1 is so far from the data"),
        (FIVE, {"init": [0, 0, 0, 0, 1], "floor": 0}, -1, "Component 1 holds 1 point"),
        (np.c_[FIVE, [0, 2, 0, 5, 6]], {"init": [0, 0, 0, 1, 1], "floor": 0}, -1, "holds 2 points"),
    ],
)
def test_the_caption_names_what_happened(X, settings, number, words):
    frames = Frames([gmm(X, 2, **settings)])
    frame = frames.frame(frames.numbers[number])
    assert "error" not in frame
    assert words in frame["captions"][0]


def test_the_turns_ask_for_the_share_and_the_mean_that_are_worked_by_hand():
    run = gmm(FIVE, 2, init=[2, 4])
    view = MixtureView(run)
    share, mean = view.turn(run[1], run[0]), view.turn(run[2], run[1])
    assert list(share.about) == [3]
    assert share.answer == pytest.approx(0.368 / 1.368, abs=1e-3)
    assert "heights 0.104 and 0.282 at the point at 4" in share.question
    assert mean.answer[0] == pytest.approx((0.881 + 1.5 + 1.076 + 0.285) / 2.65, abs=1e-3)
    assert view.turn(run[-2], run[-3]) is None  # too small a move to judge


def test_the_pointer_shows_the_weighted_heights():
    run = gmm(FIVE, 2, init=[2, 4])
    heights = MixtureView(run).details(run[1])["weighted height of bell 1"]
    assert np.allclose(heights, 0.5 * norm.pdf(FIVE, 4, np.sqrt(2)))


def test_an_ellipse_on_a_map_is_that_of_the_points_as_they_are_drawn():
    logs = np.log(datasets.load("crabs").X)
    plane, ax = Plane(logs, Framing(drawn_on=crab_shapes(logs))), Figure().subplots()
    plane.ellipse(ax, logs.mean(axis=0), np.cov(logs.T), 2)
    precision = np.linalg.inv(np.cov(plane.xy.T))
    radii = cdist(ax.patches[0].get_xy(), [plane.xy.mean(axis=0)], "mahalanobis", VI=precision)
    assert np.allclose(radii, 2)


def test_a_run_with_means_and_variances_borrows_the_picture():
    run = my_em(FIVE, np.array([0.5, 0.5]), np.array([2.0, 4]), np.array([2.0, 2]))
    frames = Frames([run], like=gmm)
    assert not frames.remarks
    assert "to 1.41, with variance 2.31" in frames.captions(2)[0]
