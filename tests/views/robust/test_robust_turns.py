"""The reader's turns and the pointer's details in the robust pictures, against work by hand."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from reference_impl import (
    Step,
    kmedoids,
    lms_regression,
    lts_regression,
    m_estimate,
    mve,
    traced,
    trimmed_kmeans,
)
from reference_impl.exercises.catalogue import exercise
from reference_impl.player.frames import Frames
from reference_impl.views.robust import MeanAndMedian
from reference_impl.views.view import view_of
from tests.turns import turn_at


def test_the_point_that_loses_most_weight_is_not_the_farthest():
    # From 4, the weights (1 - d²/100)² are 0.71, 0.83, 0.92, 0.56 and 0, and their mean is 2.55.
    # That takes the 9 from 0.56 to 0.34, and leaves the 50 at 0.
    run = m_estimate([0, 1, 2, 9, 50], loss="tukey", c=10, scale=1, init=[4])
    assert turn_at(run, 1) is None
    assert list(turn_at(run, 3).right) == [3]
    assert "falls from 0.56 to 0.34" in turn_at(run, 3).why


def test_either_of_two_equal_swaps_is_right():
    # With medoids at 6 and 1, J is 14. Either 9 or 10 in place of 6 brings it to 8.
    run = kmedoids([0, 1, 2, 6, 9, 10, 11], 2)
    turn = turn_at(run, 2)
    assert list(turn.right) == [4, 5]
    assert "falls from 14 to 10" in turn.remark(6)
    assert turn_at(run, 4) is None
    distances = view_of(kmedoids)(run).details(run[1])["distance to it"]
    assert distances.tolist() == [1, 0, 1, 0, 3, 4, 5]


def test_the_points_to_trim_are_those_farthest_from_their_own_centres():
    x, start = [0, 1, 10, 19, 20, 24, 40], [[0], [20]]
    assert list(turn_at(trimmed_kmeans(x, 2, trim=0.3, init=start), 2).right) == [2, 6]
    tie = turn_at(trimmed_kmeans([-4, *x[:2], *x[3:]], 2, trim=0.3, init=start), 2)
    assert (list(tie.right), list(tie.either)) == ([6], [0, 5])


def test_a_refitted_line_takes_a_point_back():
    # From y = 0 the first four are kept. They give y = 0.95x + 0.2, which misses the second by
    # 0.35 and the fifth by 0.
    run = lts_regression(np.arange(6), [0, 1.5, 2, 3, 4, 30], h=4, init=[0, 0])
    assert list(turn_at(run, 3).right) == [4]


def area_to_cover(X, subset):
    S = np.cov(X[subset].T)
    D = cdist(X, [X[subset].mean(axis=0)], "mahalanobis", VI=np.linalg.inv(S))
    return np.sqrt(np.linalg.det(S)) * np.sort(D[:, 0])[6] ** 2


def band_to_cover(X, subset):
    heights = np.sort(X[:, 1] - np.polyfit(*X[subset].T, 1)[0] * X[:, 0])
    return min(heights[6:] - heights[:-6])


@pytest.mark.parametrize(
    ("method", "size"),
    [(mve, area_to_cover), (lambda X, seed: lms_regression(*X.T, seed=seed), band_to_cover)],
)
def test_a_subset_is_judged_against_the_best_before_it(method, size):
    X, answers = np.random.default_rng(0).normal(size=(12, 2)), set()
    for seed in range(3):
        run = method(X, seed=seed)
        tries = [step for step in run if step.phase == "try"]
        sizes = [size(X, step.subset) for step in tries]
        for j, step in enumerate(tries[1:], start=1):
            if turn := turn_at(run, step.number):
                assert j < 4, "a later try is shown only if it wins"
                assert turn.right == ("Smaller" if sizes[j] < min(sizes[:j]) else "Larger")
                answers.add(turn.right)
    assert answers == {"Smaller", "Larger"}


def test_the_pulls_on_the_mean_and_the_median_are_told():
    @traced
    def both(X):
        yield Step("mean", mean=X.mean())
        yield Step("median", median=np.median(X))

    run = both(np.array([[20.0], [23], [24], [26], [72]]))
    (caption,) = Frames([run], like=MeanAndMedian).captions(1)
    assert "The mean is 33" in caption and "each add up to 39" in caption
    assert "The median is 24, with 2 on its left and 2 on its right" in caption


def test_a_learners_own_reweighting_gets_the_librarys_picture():
    mine = exercise("10-reweight").answer
    run = mine(np.array([[0.0], [1], [5]]), np.zeros(1), lambda t: 1 / (1 + t**2), 1)
    (caption,) = Frames([run], like=m_estimate).captions(1)
    assert "t = 5 scales out, so it weighs 0.038" in caption
