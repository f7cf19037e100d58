import numpy as np
import pytest

from reference_impl import davies_bouldin, silhouette
from reference_impl.views.view import view_of


def view(run):
    return view_of(run.method)(run)


def turn(run, number):
    return view(run).turn(run[number], run[number - 1])


def test_the_reader_works_out_a_then_b_then_s():
    run = silhouette([1, 3, 8, 10, 12, 20, 22], [0, 0, 0, 1, 1, 2, 2])
    a, b, s = (turn(run, number) for number in (7, 8, 9))
    assert (a.answer, b.answer, s.answer) == ((7 + 5) / 2, (2 + 4) / 2, (3 - 6) / 6)
    assert "at 8, in the cluster {1, 3, 8}" in a.question
    assert "{10, 12} and {20, 22}" in b.question


def test_distances_that_cannot_be_read_off_are_not_asked_for():
    run = silhouette([[0, 0], [3, 4], [0, 10], [0, 30]], [0, 0, 1, 1])
    assert turn(run, 1) is None and turn(run, 2) is None
    assert turn(run, 3).answer == pytest.approx((20 - 5) / 20)


def test_a_lone_point_asks_nothing():
    run = silhouette([0, 5, 6], [0, 1, 1])
    assert [turn(run, number) for number in (1, 2, 3)] == [None] * 3


def test_the_worst_rival_need_not_be_the_nearest_and_ties_are_right():
    labels = [0, 0, 1, 1, 2, 2]
    wide = turn(davies_bouldin([0, 2, 4, 6, 6, 18], labels), 1)  # 2/4 against 7/11
    assert wide.right == ["Cluster 2"]
    assert "(1 + 1) / 4 = 0.5" in wide.options["Cluster 1"]
    assert turn(davies_bouldin([0, 2, 4, 6, 8, 10], labels), 2).right == ["Cluster 0", "Cluster 2"]


def test_the_pointer_shows_the_distances_that_are_being_averaged():
    run = silhouette([1, 2, 6, 8], [0, 0, 1, 1])
    details = view(run).details(run[4])
    assert details["distance from point 1"].tolist() == [1, 0, 4, 6]
    assert details["silhouette s"][0] == pytest.approx(5 / 6)
    assert np.isnan(details["silhouette s"][1:]).all()
