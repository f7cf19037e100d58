"""A whole algorithm is judged by where it ends, and a wrong one is shown beside ours."""

import numpy as np
import pytest

from reference_impl import Step, traced
from reference_impl.exercises.catalogue import exercise
from reference_impl.exercises.lesson02 import assign, update

judge = exercise("02-kmeans").judge


def silent(X, centers):
    """Right, with steps of its own, and without @traced."""
    for _ in range(60):
        centers = update(X, assign(X, centers), len(centers))
    yield Step("done", labels=list(assign(X, centers)), centers=centers)


@traced
def medians(X, centers):
    yield Step("start", centers=centers)
    for _ in range(20):
        labels = assign(X, centers)
        yield Step("assign", labels=labels)
        centers = np.array([np.median(X[labels == c], axis=0) for c in range(len(centers))])
        yield Step("update", centers=centers)


def endless(X, centers):
    while True:
        yield Step("assign", labels=assign(X, centers))


def unwritten(X, centers):
    raise NotImplementedError


def test_any_right_version_passes():
    assert judge(silent)


def test_a_wrong_run_opens_beside_ours_where_they_part():
    verdict = judge(medians)
    assert "centers = [[0.], [5.]]" in verdict.text, "the smallest input that fails"
    player = verdict.evidence()
    assert player.step == 2
    assert "part at step 2 (update), in centers" in repr(player)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (endless, "check that its loop can end"),
        (lambda X, centers: centers, "It never yields"),
        (lambda X, centers: (yield Step("end", labels=[0] * len(X))), "No step yields centers"),
        (lambda X, centers: (yield unwritten(X, centers)), "It calls unwritten, which is not"),
    ],
)
def test_the_usual_ways_to_go_astray_are_named(answer, said):
    verdict = judge(answer)
    assert (verdict.attempted, verdict.passed) == (True, False)
    assert said in verdict.text
