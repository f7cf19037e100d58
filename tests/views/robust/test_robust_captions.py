"""What the robust captions say, against numbers worked by hand."""

import numpy as np

from reference_impl import (
    Step,
    lts_regression,
    traced,
    trimmed_kmeans,
)
from reference_impl.algorithms.robust.lines import given_line
from reference_impl.player.frames import Frames


def test_a_trim_that_keeps_the_wrong_points_is_not_called_nearest():
    @traced
    def lowest_two(X, y):
        line = given_line(X, y, np.zeros(2))
        yield Step("start", **line.fields)
        yield Step("trim", inliers=line.residuals < 0, objective=82.0)

    run = lowest_two(np.arange(4.0)[:, None], np.array([-9, -1, 2, 3.0]))
    (caption,) = Frames([run], like=lts_regression).captions(1)
    assert "one of them is 9 off, while a trimmed one is only 2 off" in caption


def test_points_that_are_won_back_are_counted():
    # From 0 the point at 6 is the farthest. From the next mean, 2.75, the point at -1 is.
    run = trimmed_kmeans([-1, 3, 4, 5, 6], 1, trim=0.2, init=[[0]])
    second_trim = [n for n, phase in enumerate(run.phases) if phase == "trim"][1]
    assert "The rings mark 1 that" in Frames([run]).captions(second_trim)[0]
