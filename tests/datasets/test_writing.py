import csv
from datetime import date, datetime, time
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pandas as pd
import pytest

from reference_impl import datasets

TEXT = "Survey\n=name;mass;zip\n=1+1;-1,50;01234\nZoë;;90210\n\n@home;3;10001\n"


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "survey.csv"
    path.write_text(TEXT, encoding="utf-8")
    return datasets.read_table(path)


def test_labels_line_up_with_the_saved_rows_and_formulas_stay_text(data, tmp_path):
    path = datasets.write_labels(data, [1, -1], tmp_path / "out.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file, delimiter=";")) == [
            ["Survey", "", "", ""],
            ["'=name", "mass", "zip", "cluster"],
            ["'=1+1", "-1,50", "01234", "1"],
            ["Zoë", "", "90210", ""],
            ["", "", "", ""],
            ["'@home", "3", "10001", "-1"],
        ]


def test_a_workbook_gets_numbers_as_numbers_and_no_formulas(data, tmp_path):
    path = datasets.write_labels(data, SimpleNamespace(labels=[0, 1]), tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(path).active
    assert list(sheet.values)[2:4] == [("=1+1", -1.5, "01234", 0), ("Zoë", None, "90210", None)]
    assert all(cell.data_type != "f" for row in sheet for cell in row)
    again = datasets.read_table(path, label="cluster")
    assert (again.X.tolist(), again.labels.tolist()) == ([[-1.5], [3]], [0, 1])


def test_a_workbooks_cells_keep_their_places_and_its_dates_gain_no_time(tmp_path):
    rows = [
        (None, "Visits", None, None, None),
        (None,) * 5,
        (None, "day", "seen", "mass", "mass"),
        (None, date(2024, 1, 31), datetime(2024, 1, 31, 9, 30), 4, 0.5),
        (None,) * 5,
        (None, date(2024, 2, 1), time(14, 5), 7, 1.25),
        (None, "Total", None, 11, 1.75),
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "visits.xlsx")
    data = datasets.read_table(tmp_path / "visits.xlsx")
    before = openpyxl.load_workbook(data.path).active
    after = openpyxl.load_workbook(datasets.write_labels(data, [1, 0], tmp_path / "o.xlsx")).active
    assert [row[:-1] for row in after.values] == list(before.values)
    assert [row[-1] for row in after.values] == [None, None, "cluster", 1, None, 0, None]
    assert after["B4"].number_format == "yyyy-mm-dd"
    lines = datasets.write_labels(data, [1, 0], tmp_path / "o.csv").read_text("utf-8").splitlines()
    assert lines[3] == ",2024-01-31,2024-01-31 09:30:00,4,0.5,1"


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_write_that_fails_half_way_leaves_the_earlier_file(data, tmp_path, monkeypatch, name):
    def fill_the_disk(self, path, **options):
        Path(path).write_text("half")
        raise OSError(28, "No space left on device")

    earlier = datasets.write_labels(data, [0, 1], tmp_path / name).read_bytes()
    monkeypatch.setattr(openpyxl.Workbook, "save", fill_the_disk)
    monkeypatch.setattr(pd.DataFrame, "to_csv", fill_the_disk)
    with pytest.raises(ValueError, match="No space left"):
        datasets.write_labels(data, [1, 0], tmp_path / name, overwrite=True)
    assert (tmp_path / name).read_bytes() == earlier
    assert {path.name for path in tmp_path.iterdir()} == {name, "survey.csv"}


def test_a_shipped_table_can_be_written_too(tmp_path):
    penguins = datasets.load("penguins")
    path = datasets.write_labels(penguins, penguins.codes, tmp_path / "out.tsv")
    written = pd.read_csv(path, sep="\t")
    pd.testing.assert_frame_equal(written, penguins.table.assign(cluster=penguins.codes))


def test_nothing_is_lost(data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="never written over"):
        datasets.write_labels(data, [0, 1], "survey.csv", overwrite=True)
    assert data.path.read_text(encoding="utf-8") == TEXT
    datasets.write_labels(data, [0, 1], "out.csv")
    with pytest.raises(ValueError, match="overwrite=True"):
        datasets.write_labels(data, [1, 0], "out.csv")
    datasets.write_labels(data, [1, 0], "out.csv", overwrite=True)
    assert pd.read_csv("out.csv", sep=";", header=1)["cluster"].dropna().tolist() == [1, 0]


@pytest.mark.parametrize(
    "labels, name, options, message",
    [
        ([0, 1, 2], "out.csv", {}, "has 2 rows"),
        ([0, 1], "out.doc", {}, r"\.csv, \.tsv or \.xlsx"),
        ([0, 1], "absent/out.csv", {}, "no folder"),
        ([0, 1], "out.csv", {"column": "zip"}, "already has a column"),
    ],
)
def test_refusals(data, tmp_path, labels, name, options, message):
    with pytest.raises(ValueError, match=message):
        datasets.write_labels(data, labels, tmp_path / name, **options)
    assert not (tmp_path / name).exists()
