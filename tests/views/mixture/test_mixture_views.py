import numpy as np
import pytest

from reference_impl import datasets, gmm
from reference_impl.player.frames import Frames
from reference_impl.views.mixture.stills import climb_one_center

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
