import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn import datasets as sklearn_data
from sklearn.metrics.pairwise import haversine_distances
from sklearn.preprocessing import StandardScaler

from reference_impl import datasets, kmeans, play
from reference_impl.datasets.shipped import FILES
from reference_impl.inputs.names import names_of

PUBLISHED = {  # rows, columns of X, classes
    "animals": (28, 2, 0),
    "asteroids": (831, 2, 0),
    "banking": (1500, 384, 15),
    "brain": (19649, 1, 3),
    "earthquakes": (1707, 3, 0),
    "fashion": (1000, 784, 10),
    "football": (115, 115, 12),
    "pbmc": (700, 50, 10),
    "piano": (300, 128, 5),
    "wholesale": (440, 6, 2),
    "coffee": (60000, 3, 0),
    "crabs": (200, 5, 4),
    "digits": (1797, 64, 10),
    "eurodist": (21, 21, 0),
    "faithful": (272, 2, 0),
    "hbk": (75, 3, 3),
    "iris": (150, 4, 3),
    "karate": (34, 34, 2),
    "penguins": (342, 4, 3),
    "phones": (24, 1, 0),
    "ruspini": (75, 2, 0),
    "stars_cyg": (47, 2, 0),
    "usarrests": (50, 4, 0),
    "wine": (178, 13, 3),
}


@pytest.mark.parametrize("name", datasets.NAMES)
def test_each_data_set_has_its_published_shape(name):
    data = datasets.load(name)
    n, d, k = PUBLISHED[name]
    assert data.X.shape == np.asarray(data).shape == (n, d)
    assert data.X.dtype == float and np.isfinite(data.X).all()
    assert len(data.columns) == d and len(data.table) == len(data) == n
    assert (0 if data.labels is None else len(data.classes)) == k
    assert f"{n:,} x {d}" in repr(data)


def test_every_file_is_credited():
    credits = (FILES / "README.md").read_text(encoding="utf-8")
    assert [f.name for f in FILES.iterdir() if f"`{f.name}`" not in credits] == ["README.md"]


@pytest.mark.parametrize("name", ["iris", "wine", "digits"])
def test_agrees_with_scikit_learns_copy(name):
    X, classes = getattr(sklearn_data, f"load_{name}")(return_X_y=True)
    data = datasets.load(name)
    np.testing.assert_allclose(data.X, X)
    np.testing.assert_array_equal(data.codes, classes)
    scaled = datasets.load(name, standardize=True)
    np.testing.assert_allclose(scaled.X, StandardScaler().fit_transform(X), atol=1e-10)
    assert scaled.table.equals(data.table)


def test_penguins_say_which_rows_they_hold_and_keep_their_categories():
    penguins = datasets.load("penguins")
    assert "342 measured rows of 344" in repr(penguins)
    assert penguins.table["sex"].isna().sum() == 9
    assert list(penguins.classes) == ["Adelie", "Chinstrap", "Gentoo"]
    np.testing.assert_array_equal(penguins.table[penguins.columns], penguins.X)


def test_the_matrices_are_symmetric():
    W, roads = datasets.load("karate").X, datasets.load("eurodist")
    assert (W == W.T).all() and np.count_nonzero(W) == 2 * 78 and W[0, 1] == 4
    assert (roads.X == roads.X.T).all()
    assert roads.X[0, roads.columns.index("Rome")] == 817


def test_responses_names_and_the_picture():
    assert datasets.load("phones").y[:2].tolist() == [4.4, 4.7]
    assert names_of(datasets.load("usarrests", standardize=True).X).rows[1] == "Alaska"
    assert datasets.load("coffee").image_shape == (200, 300, 3)


def test_axis_titles_lose_their_units_when_standardised():
    assert names_of(datasets.load("penguins")).columns[3] == "Body mass (g)"
    scaled = datasets.load("penguins", standardize=True)
    assert names_of(datasets.standardize(scaled)).columns[3] == "Body mass (standardised)"
    own = datasets.standardize(pd.DataFrame({"Weight (before)": [1, 2]}))
    assert names_of(own).columns == ("Weight (before) (standardised)",)


@pytest.mark.parametrize("unit, offset", [(1, 0), (1e-18, 0), (1e18, 0), (1, 1.8e9)])
def test_standardising_zeroes_a_constant_column_in_any_units(unit, offset):
    X = np.c_[np.arange(7.0), np.full(7, 0.1)] * unit + offset
    np.testing.assert_allclose(
        datasets.standardize(X), np.c_[np.arange(-3, 4) / 2, np.zeros(7)], atol=1e-12
    )


def test_refusals_name_the_cure():
    with pytest.raises(ValueError, match=r"'pengwins'.*faithful.*penguins"):
        datasets.load("pengwins")
    with pytest.raises(ValueError, match="leave out standardize"):
        datasets.load("eurodist", standardize=True)
    with pytest.raises(ValueError, match="missing"):
        datasets.standardize([0, 1, np.nan])
    with pytest.raises(ValueError, match="no known classes"):
        _ = datasets.load("faithful").codes


def test_earthquakes_lie_on_the_globe_and_are_drawn_where_they_happened():
    quakes = datasets.load("earthquakes")
    degrees = quakes.table[["longitude", "latitude"]].to_numpy()
    arcs = haversine_distances(np.radians(degrees[:50, ::-1]))
    np.testing.assert_allclose(
        cdist(quakes.X[:50], quakes.X[:50]), 2 * 6371 * np.sin(arcs / 2), atol=1e-6
    )
    world = names_of(quakes).drawn_on
    np.testing.assert_allclose(world.project(quakes.X), degrees, atol=1e-9)
    assert len(world.outlines) == 130


def test_taking_rows_keeps_all_that_is_known_of_them():
    quakes, teams = datasets.load("earthquakes"), datasets.load("football")
    large = quakes.take(quakes.table["magnitude"] >= 4.5)
    assert len(large) == 85
    assert list(names_of(large).about["Place"]) == list(large.table["place"])
    np.testing.assert_array_equal(names_of(large).drawn_on.xy[:, 1], large.table["latitude"])
    assert teams.X.sum() == 2 * 613
    two = teams.take([1, 0])
    assert two.X.tolist() == [[0, 1], [1, 0]]
    assert names_of(two).rows == ("Florida State", "Brigham Young")


def test_a_scrap_of_piano_is_repeated_at_its_own_pitch():
    piano = datasets.load("piano")
    hertz = {"C3": 130.81, "D#3": 155.56, "F#3": 185.0, "A3": 220.0, "C4": 261.63}
    (facts,) = play(kmeans(piano, 1)).frames.facts()
    cycles = np.array(facts["sounds"]["repeats"]) / 8000 * [hertz[note] for note in piano.labels]
    assert np.abs(cycles / cycles.round() - 1).max() < 0.02  # a semitone is 6%
