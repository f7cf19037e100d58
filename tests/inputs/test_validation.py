import gc
from typing import Annotated, Literal

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from reference_impl import datasets, kmeans, named
from reference_impl.inputs import (
    Affinities,
    Labels,
    Points,
    PointsOrDistances,
    Positive,
    checked,
    names,
    number,
)


@checked
def labelled(X: Points, labels: Labels):
    return labels.tolist()


@checked
def graph(W: Affinities):
    return W


@checked
def measured(X: PointsOrDistances, metric="precomputed"):
    return X


@checked
def tuned(
    m: Annotated[float, number(above=1, at_most=5)] = 2,
    eps: Positive | None = None,
    way: Literal["a", "b"] = "a",
):
    return m, eps, way


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([0, 1, np.nan, np.nan], r"missing values in 2 rows \(the first is row 2\): drop them"),
        ([0, None, 2], "missing values in row 1"),
        (
            pd.DataFrame({"a": pd.array([1, None], "Int64"), "b": [1.0, 2]}),
            "missing values in row 1",
        ),
        (np.ma.array([1, 2, 3], mask=[0, 0, 1]), "missing values in row 2"),
        (["1", "12 kg"], "holds '12 kg' in row 1"),
        (np.zeros((2, 2, 3)), "3 dimensions"),
        ("faithful", "0 dimensions"),
        (np.zeros((4, 0)), "empty"),
        ([1j, 2], "complex"),
        (np.array(["2020-01-01"], "datetime64[D]"), "dates"),
        (sparse.eye_array(3), "toarray"),
        ([1e200, 0], "change its units"),
    ],
)
def test_bad_points_are_refused_with_the_cause(X, message):
    with pytest.raises(ValueError, match=message):
        kmeans(X, 1)


@pytest.mark.parametrize(
    ("given", "codes"),
    [
        (["b", "a", "b"], [1, 0, 1]),
        (pd.Series(["b", "a", "b"], dtype="category"), [1, 0, 1]),
        ([10, -1, 9], [1, -1, 0]),
        (np.array([2.0, -1.0, 2.0]), [0, -1, 0]),
        (["b", -1, "a"], [1, -1, 0]),
        ([True, False, True], [1, 0, 1]),
    ],
)
def test_labels_become_integers_and_noise_stays(given, codes):
    assert labelled([1, 2, 3], given) == codes


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([0, 1], "2 entries but X has 3"),
        (["a", None, "b"], "missing labels in row 1"),
        ([], "flat"),
    ],
)
def test_bad_labels_are_refused(given, message):
    with pytest.raises(ValueError, match=message):
        labelled([1, 2, 3], given)


@pytest.mark.parametrize("function", [graph, measured, lambda M: graph(sparse.csr_array(M))])
@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[0, 1, 2], [1, 0, 2]], "must be square"),
        ([[0, -1], [-1, 0]], r"\[0, 1\] is -1"),
        ([[0, 1], [2, 0]], r"not symmetric \(\[0, 1\] is 1 but \[1, 0\] is 2"),
    ],
)
def test_a_bad_matrix_is_refused(function, matrix, message):
    with pytest.raises(ValueError, match=message):
        function(np.array(matrix))


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("root", [False, True])
def test_rounding_in_a_matrix_is_accepted_and_cleaned_away(dtype, root):
    U = np.random.default_rng(0).normal(size=(40, 300)).astype(dtype)
    U = np.tile(U / np.linalg.norm(U, axis=1, keepdims=True), (2, 1))
    given = np.sqrt(np.abs(2 - 2 * U @ U.T)) if root else 1 - U @ U.T
    assert given.diagonal().any() and (root or given.min() < 0)
    D = measured(given)
    assert D.min() == 0 and not D.diagonal().any() and np.array_equal(D, D.T)
    np.testing.assert_allclose(D, given, atol=2e-3 if root else 1e-6)
    with pytest.warns(UserWarning, match="distance matrix"):
        measured(given, metric="euclidean")


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_an_affinity_that_rounds_below_zero_is_no_edge(form):
    W = graph(form([[0, 1, -2e-16], [1, 0, 1], [-2e-16, 1, 0]]))
    assert (W[0, 2], W[0, 1]) == (0, 1)


def test_a_minus_one_among_large_distances_is_not_taken_for_rounding():
    with pytest.raises(ValueError, match=r"\[0, 2\] is -1"):
        measured([[0, 4e6, -1], [4e6, 0, 3e6], [-1, 3e6, 0]])


def test_similarities_are_not_taken_for_distances():
    with pytest.raises(ValueError, match="diagonal"):
        measured([[1, 0.5], [0.5, 1]])


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(UserWarning, match="distance matrix") as caught:
        kmeans([[0, 1, 3], [1, 0, 2], [3, 2, 0]], 2)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"m": 1}, "m cannot be 1: choose a finite number that is above 1 and at most 5"),
        ({"m": np.nan}, "m cannot be nan"),
        ({"m": "2"}, "m cannot be '2'"),
        ({"eps": np.float64(-1)}, "eps cannot be -1.0"),
        ({"way": "c"}, "choose one of 'a', 'b'"),
    ],
)
def test_a_bad_setting_gets_its_range(settings, message):
    assert tuned(np.int32(5)) == (5.0, None, "a")
    with pytest.raises(ValueError, match=message):
        tuned(**settings)


def test_starting_labels_must_make_k_groups():
    with pytest.raises(ValueError, match="2 different labels, but k = 3"):
        kmeans([1, 2, 3, 4], 3, init=[0, 0, 1, 1])


def test_names_follow_their_own_array_and_die_with_it():
    geyser = datasets.load("faithful")
    assert "(min)" in kmeans(geyser.X, 1).given_names.columns[0]
    assert kmeans(geyser.X * 60, 1).given_names.columns is None
    assert kmeans(geyser.table, 1).given_names.columns == ("eruptions", "waiting")
    key = id(named(np.zeros((2, 1)), ["a"]))
    gc.collect()
    assert key not in names._noted
