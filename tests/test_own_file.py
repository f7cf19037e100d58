"""Lesson 16's analysis on files that the course does not ship, with only its settings changed."""

import ast
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import adjusted_rand_score

from reference_impl import datasets
from reference_impl.views.analysis import Report
from tests.lessons import LESSONS, cells_of

(CAPSTONE,) = [path for path in LESSONS if path.name.startswith("16")]


def analyse(method_typed="method_named('kmeans')", **settings):
    """Run the cells tagged "analysis" and draw what they show. Return their variables."""
    cells = [c.source for c in cells_of(CAPSTONE) if "analysis" in c.metadata.get("tags", [])]
    cells[0] = re.sub(r"(?m)^method = .*", f"method = {method_typed}", cells[0])
    for name, value in settings.items():
        cells[0], found = re.subn(rf"(?m)^{name} = .*", f"{name} = mine[{name!r}]", cells[0])
        assert found == 1, value
    names = {"mine": settings}
    for source in cells:
        *body, last = ast.parse(source).body
        shows = isinstance(last, ast.Expr)
        exec(ast.unparse(body if shows else [*body, last]), names)
        if shows and (shown := eval(ast.unparse(last), names)) is not None:
            assert display_formats(shown) & {"image/png", "text/html"}, shown
    return names


def display_formats(shown):
    return {"text/html"} if isinstance(shown, Report) else set(shown._repr_mimebundle_()[0])


def by_first_column(X, k):
    return X[:, 0].argsort().argsort() * k // len(X)


def test_a_workbook_with_a_title_and_known_classes(tmp_path):
    cancer = load_breast_cancer(as_frame=True)
    table = cancer.data.assign(diagnosis=cancer.target_names[cancer.target])[::4]
    with pd.ExcelWriter(tmp_path / "tumours.xlsx") as book:
        table.to_excel(book, startrow=2, index=False)
        book.sheets["Sheet1"]["A1"] = "Breast tumours, Wisconsin"
    names = analyse(path=tmp_path / "tumours.xlsx", label="Diagnosis")
    written = pd.read_excel(tmp_path / "tumours_clusters.xlsx", header=2, engine="openpyxl")
    assert names["X"].shape == (143, 30)
    assert np.allclose(written["mean area"], table["mean area"])
    assert adjusted_rand_score(written["diagnosis"], written["cluster of 2"]) > 0.6


def test_semicolons_decimal_commas_gaps_text_and_no_classes(tmp_path):
    rng, site = np.random.default_rng(0), np.repeat([0, 1, 2], 20)
    table = pd.DataFrame(
        {
            "<b>": np.array(["=1+1", "Küste", "Tal"])[site],
            "$x^$": rng.normal(np.array([-12, 3, 3])[site], 0.8).round(1),
            "Regen": np.exp(rng.normal(np.array([1, 1, 5])[site], 0.5)).round(2),
            "Höhe": 2.5,
        }
    )
    table.loc[[4, 31], "$x^$"] = np.nan
    path = tmp_path / "wetter.csv"
    table.to_csv(path, sep=";", decimal=",", index=False)
    before = path.read_bytes()
    names = analyse(path=path, label=None, question="Which <b>sites?")
    written = pd.read_csv(tmp_path / "wetter_clusters.csv", sep=";")["cluster of 3"]
    assert names["logged"] == ["Regen"]
    assert np.flatnonzero(written.isna()).tolist() == [4, 31]
    assert adjusted_rand_score(site[written.notna()], written.dropna()) == 1
    page = (tmp_path / "wetter_report.html").read_text(encoding="utf-8")
    assert "=1+1 (100%)" in page and "Küste" in page
    assert "&lt;b&gt;" in page and "<b>" not in page
    assert "58 of 60 rows used" in page and "Logarithms were taken of Regen" in page
    assert "wine" not in page.lower()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "method", ["method_named('gmm', k=2, restarts=1)", "method_named('dbscan', eps=0.6)"]
)
def test_any_method_can_be_typed_with_its_own_parameters(tmp_path, method):
    site = np.repeat([0, 1], 15)
    points = np.random.default_rng(0).normal(site[:, None] * 12, 1, (30, 2))
    pd.DataFrame(points, columns=["a", "b"]).to_csv(tmp_path / "two.csv", index=False)
    analyse(method, path=tmp_path / "two.csv", label=None)
    written = pd.read_csv(tmp_path / "two_clusters.csv")
    assert adjusted_rand_score(site, written["cluster of 2"]) == 1


def test_one_tiny_column_twice_over(tmp_path):
    (tmp_path / "times.tsv").write_text("minutes\n4\n5\n5\n31\n33\n")
    for _ in range(2):
        analyse(path=tmp_path / "times.tsv", label=None, columns=["Minutes"])
    written = pd.read_csv(tmp_path / "times_clusters.csv")
    assert adjusted_rand_score(written["cluster of 2"], [0, 0, 0, 1, 1]) == 1


def test_a_sampled_file_without_clusters_is_told_so(tmp_path, capsys):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(700, 2)), columns=["a", "b"])
    table.to_csv(tmp_path / "cloud.tsv", sep="\t", index=False)
    names = analyse(path=tmp_path / "cloud.tsv", label=None, method=by_first_column)
    assert len(names["sample"]) < len(names["fit"].labels) == 700
    assert "slices of one cloud" in capsys.readouterr().out
    assert "no good evidence" in names["report"].verdict()
    assert "from a sample of 600 rows" in " ".join(names["report"].cautions())


def test_a_method_that_does_not_suit_the_file_stops_before_anything_is_written(tmp_path):
    (tmp_path / "few.csv").write_text("a,b\n1,2\n5,3\n2,9\n8,8\n4,1\n7,6\n")
    with pytest.raises(ValueError, match=r"dbscan \(eps=0.01\) does not suit .* every row noise"):
        analyse("method_named('dbscan', eps=0.01)", path=tmp_path / "few.csv", label=None)
    assert [file.name for file in tmp_path.iterdir()] == ["few.csv"]


def test_a_file_with_nothing_to_split_is_told_so(tmp_path):
    (tmp_path / "flat.csv").write_text("a,b\n1,2\n1,2\n1,2\n")
    with pytest.raises(ValueError, match="at least 3 rows, not all the same"):
        analyse(path=tmp_path / "flat.csv", label=None)


def test_the_rehearsal_on_the_penguins_ends_as_the_lesson_says():
    sizes = datasets.load("penguins").columns
    names = analyse(path=datasets.FILES / "penguins.csv", label="species", columns=sizes)
    is_gentoo = names["data"].labels == "Gentoo"
    assert adjusted_rand_score(is_gentoo, names["fit"].labels) == 1
    assert (is_gentoo.sum(), (~is_gentoo).sum()) == (123, 219)
    assert names["fit"].scores.tolist() == [1, 1]
    assert [test.p_value for test in names["tests"]] == [0.05, 0.05]


def test_the_rehearsal_on_the_states_ends_as_the_lesson_says():
    names = analyse(path=datasets.FILES / "usarrests.csv", label=None)
    assert sorted(np.bincount(names["fit"].labels)) == [20, 30]
    assert names["fit"].scores.min() > 0.99
    assert names["tests"][0].p_value == 0.25
