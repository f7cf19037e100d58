"""The gallery and the error curves show the numbers that they are given."""

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from reference_impl import datasets, dbscan, kmeans
from reference_impl.comparison import Results
from reference_impl.views.comparison import (
    show_errors,
    show_gallery,
    show_row,
    show_scores,
    show_under_bells,
)


def test_each_panel_of_the_gallery_carries_its_own_score():
    shapes = {"moons": datasets.moons(), "none": datasets.uniform(20, high=100)}
    runs = {
        "k-means": {name: kmeans(data, 2, seed=0) for name, data in shapes.items()},
        "DBSCAN": {name: dbscan(data, 0.25) for name, data in shapes.items()},
    }
    score = adjusted_rand_score(shapes["moons"].labels, runs["k-means"]["moons"].labels)
    (ax,) = show_gallery(runs, shapes).axes
    labels = sorted(ax.texts, key=lambda text: (-text.get_position()[1], text.get_position()[0]))
    texts = [label.get_text() for label in labels]
    assert texts == [f"ARI {score:.2f}", "2 clusters", "ARI 1.00", "0 clusters"]
    assert [label.get_fontweight() == "bold" for label in labels] == [False, False, True, True]


def test_every_seed_is_drawn_even_one_that_found_nothing():
    errors = np.array([[0.1, 0.2, 0.9], [2, np.inf, np.inf]])
    (ax,) = show_errors(Results([1, 50], {"ours": errors}), "noise", limit=0.6).axes
    seeds, medians, _ = (list(line.get_ydata()) for line in ax.lines)
    assert seeds == [0.1, 0.2, 0.9, 2, 10, 10]
    assert medians == [0.2, 10]
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["1", "50"]


def test_a_row_puts_each_method_over_its_own_score():
    moons = datasets.moons()
    runs = {"k-means": kmeans(moons, 2, seed=0), "DBSCAN": dbscan(moons, 0.25)}
    score = adjusted_rand_score(moons.labels, runs["k-means"].labels)
    (ax,) = show_row(runs, moons).axes
    assert [tick.get_text() for tick in ax.get_xticklabels()] == list(runs)
    assert [text.get_text() for text in ax.texts] == [f"ARI {score:.2f}", "ARI 1.00"]


def test_the_best_score_of_each_column_is_bold():
    (ax,) = show_scores(pd.DataFrame({"x": [0.9, 0.8], "y": [-0.1, 0.3]}, index=["A", "B"])).axes
    assert [t.get_text() for t in ax.texts if t.get_fontweight() == "bold"] == ["0.90", "0.30"]


def test_a_bell_as_wide_as_a_gaussian_cluster_halves_its_variance():
    (ax,) = show_under_bells(np.random.default_rng(0).normal(0, 0.1, 20_000), [0.1]).axes
    assert ax.get_title().endswith(f"{0.1 / np.sqrt(2):.2f}")
