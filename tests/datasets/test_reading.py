import csv
import io
import re
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest

from reference_impl import datasets
from reference_impl.datasets.shipped import FILES
from reference_impl.inputs.names import names_of

PENGUINS = (FILES / "penguins.csv").read_text(encoding="utf-8")
HEADER, BODY = PENGUINS.split("\n", 1)
MEASURED = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


def quoted(text):
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


EUROPEAN = PENGUINS.replace(",", ";").replace(".", ",")
SAVED_AS = {
    "clean": PENGUINS,
    "semicolons and decimal commas": EUROPEAN,
    "thousands points": re.sub(r";(\d)(\d{3});", r";\1.\2;", EUROPEAN),
    "thousands commas": re.sub(r",(\d)(\d{3}),", r',"\1,\2",', PENGUINS),
    "tabs": PENGUINS.replace(",", "\t"),
    "byte-order mark": "\ufeff" + PENGUINS,
    "Windows line ends": PENGUINS.replace("\n", "\r\n"),
    "blank rows": "\n" + PENGUINS.replace("2008\n", "2008\n\n,,,,,,,\n"),
    "other names": HEADER.upper().replace("_", " ").replace(",", " , ") + "\n" + BODY,
    "title": "Manchots d'été, Palmer\nExported,2009\n\n" + PENGUINS,
    "footer": PENGUINS + "Total,,1,2,3,4,,\n\nSource: Palmer Station\n",
    "header twice": PENGUINS.replace("2009\n", f"2009\n{HEADER}\n", 1),
    "quoted": quoted(PENGUINS),
    "NA": re.sub(r"(?<=,)(?=,)", "NA", PENGUINS),
    "trailing separators": PENGUINS.replace("\n", ",\n"),
}


def assert_penguins(data):
    clean = pd.read_csv(FILES / "penguins.csv").dropna(subset=MEASURED)
    np.testing.assert_array_equal(data.X, clean[MEASURED])
    np.testing.assert_array_equal(data.labels, clean["species"])
    assert data.table.iloc[:, 6].fillna("").tolist() == clean["sex"].fillna("").tolist()


@pytest.mark.parametrize("way", SAVED_AS)
def test_the_penguins_read_the_same_however_they_are_saved(read, way):
    assert_penguins(read(SAVED_AS[way], "species", MEASURED))


def test_a_workbook_with_a_title_a_margin_and_a_cover_sheet(tmp_path):
    path = tmp_path / "penguins.XLSX"
    with pd.ExcelWriter(path, engine="openpyxl") as book:
        pd.DataFrame({"About": ["Field notes"]}).to_excel(book, sheet_name="Cover", index=False)
        table = pd.read_csv(FILES / "penguins.csv")
        table.to_excel(book, sheet_name="Birds", index=False, startrow=3, startcol=1)
        book.sheets["Birds"]["B2"] = "Palmer penguins"
    data = datasets.read_table(path, "species", MEASURED, sheet="Birds")
    assert_penguins(data)
    assert data.rows[:4].tolist() == [5, 6, 7, 9]
    with pytest.raises(ValueError, match=r"\(Birds\), name it with sheet="):
        datasets.read_table(path)
    with pytest.raises(ValueError, match="choose from Cover, Birds"):
        datasets.read_table(path, sheet="Fish")


def test_it_says_what_it_left_out(read, capsys):
    data = read(PENGUINS, "species")
    said = capsys.readouterr().out
    assert data.columns == [*MEASURED, "year"]
    for fact in "342 of 344 rows", "rows 5, 273", "'island': it holds text", "'sex': it holds text":
        assert fact in said
    read(PENGUINS, quiet=True)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(read, encoding):
    text = "espèce;durée\nété;1,5\nhiver;2\n"
    with pytest.raises(ValueError, match="encoding="):
        read(text, saved_as=encoding)
    data = read(text, "ESPÈCE", saved_as=encoding, encoding=encoding)
    assert (data.columns, data.labels[0], data.X[0, 0]) == (["durée"], "été", 1.5)


@pytest.mark.parametrize(
    "text, options, X, note",
    [
        (",a\n0,5\n1,3\n2,3\n3,0\n", {}, [[5], [3], [3], [0]], "row number"),
        ("rating,a\nAverage,5\nAverage,3\n", {}, [[5], [3]], "2 of 2"),
        ("CustomerID,a\n17,5\n12,3\n", {}, [[5], [3]], "identifier"),
        ("n,a\n1,5\n2,3\n3,3\n4,0\n", {}, [[1, 5], [2, 3], [3, 3], [4, 0]], "rises by 1"),
        ("zip,a\n01234,5\n90210,3\n", {}, [[5], [3]], "leading zeros"),
        ("a,b\n5,\n3,\n4,1\n", {}, [[5], [3], [4]], "only 1 of 3"),
        ("a,b\n5,1 kg\n3,2 kg\n", {}, [[5], [3]], "carry a unit"),
        ("a,a\n5,1\n3,2\n", {}, [[5, 1], [3, 2]], "Two columns are named 'a'"),
        ('a,b\n"$1,200.50",12%\n-$3,50%\n', {}, [[1200.5, 0.12], [-3, 0.5]], "as fractions"),
        ("a;b\n1,234;2\n", {"decimal": ","}, [[1.234, 2]], "commas as decimal"),
        ("a;b\n1,234;2\n", {"decimal": "."}, [[1234, 2]], "as 1234"),
        ("a,b\n1.234,2\n", {}, [[1.234, 2]], "1 of 1"),
        ("a\n1,5\n2,5\n", {"sep": ";"}, [[1.5], [2.5]], "2 of 2"),
        ("Title\na\n5\n3\n", {"header_row": 2}, [[5], [3]], "row 1: above"),
        ("5,1\n3,2\n", {"header_row": 0}, [[5, 1], [3, 2]], "column 1, column 2"),
        ("a,b\ncm,kg\n5,1\n", {"skip_rows": [2]}, [[5, 1]], "row 2: in skip_rows"),
        ("firm,a\nShell,5\nTotal,3\n", {"skip_rows": []}, [[5], [3]], "2 of 2"),
        ("a,b\n-999.0,1\n3,2\n", {"missing_values": [-999]}, [[3, 2]], "'-999.0' as missing"),
        ("a,b\n(45.0),7-\n(3),–2\n", {}, [[-45, -7], [-3, -2]], "'(45.0)' as -45"),
        ('a,b\n"(₹1,200.5)",(5%)\n₹ (3),8%\n', {}, [[-1200.5, -0.05], [-3, 0.08]], "as -3"),
        ("a\n12 345\n14 360\n", {}, [[12345], [14360]], "'12 345' as 12345"),
        ("x y\n12 345\n14 360\n", {"sep": " "}, [[12, 345], [14, 360]], "(x, y)"),
        ("net pay\n12 345\n14 360\n", {"sep": ";"}, [[12345], [14360]], "(net pay)"),
        ("net pay\n5\n3\n", {}, [[5], [3]], "(net pay)"),
        ("  x    y\n1.5   20 \n12.5   3\n", {}, [[1.5, 20], [12.5, 3]], "(x, y)"),
        ("1e0 2e1\n3e0 4e1\n", {"header_row": 0}, [[1, 20], [3, 40]], "2 of 2"),
        ('"x" "y"\n"1" 12 345\n"4" 14 360\n', {}, [[12, 345], [14, 360]], "(x, y)"),
        ('"x","y"\n"1",12,345\n"4",14,360\n', {}, [[12, 345], [14, 360]], "(x, y)"),
        ("x\ty\nAyr\t12\t345\nRye\t14\t360\n", {}, [[12, 345], [14, 360]], "(x, y)"),
        ("x\ty\n12\t345\t\n14\t360\t\n", {}, [[12, 345], [14, 360]], "(x, y)"),
        ("a,b\n5,1\n3,1\n", {"standardize": True}, [[1, 0], [-1, 0]], "standardised"),
    ],
)
def test_each_decision_is_reported(read, text, options, X, note):
    data = read(text, **options)
    np.testing.assert_allclose(data.X, X)
    assert note in " ".join(repr(data).split())


@pytest.mark.parametrize(
    "text, options, message",
    [
        ("a,mass\n1,10\n2,12 kg\n3,9\n", {}, r"'mass' has '12 kg' in row 3.*skip_rows=\[3\]"),
        ("a,b\n1,inf\n2,3\n", {}, "'inf' in row 2"),
        ("a,b\n1,5%\n2,3\n3,4\n", {}, "'5%' in row 2.*unit"),
        ("a;b\n1,5;2\n2.5;3\n3,5;4\n", {}, "'2.5' in row 3.*decimal comma"),
        ("a;b\n1,234;2\n", {}, 'decimal="."'),
        ("a\tb\n1.234\t2\n", {}, 'decimal="."'),
        ('a,b\n1.234,"1,5"\n2.345,2\n', {}, 'decimal="."'),
        ("a,b\n1,2\n3,4,5\n6,7\n", {}, "row 3 has 3 cells"),
        ("x y\n12 345\n14 360\n", {}, "spaces in '12 345'.*sep=\" \""),
        ("x y\n1 12 345\n4 14 360\n", {}, "row names"),
        ('a,b\n1,"2\n3,4\n', {}, "quotation mark"),
        ("5,1\n3,2\n", {}, "header_row=0"),
        ("a,b\n1,\n3,4\n", {"missing": "refuse"}, r"1 of 2 rows \(row 2; in b\)"),
        ("a,b\n1,\n,4\n", {}, "fewer columns"),
        ("a,b\nx,y\n", {}, "no column of numbers"),
        ("a,b\nx,1\n", {"columns": ["a"]}, "'a' cannot go into X"),
        ("a,b\n1,2\n", {"label": "c"}, "not a column. Choose from 'a', 'b'"),
        ("ab,AB\n1,2\n", {"columns": "Ab"}, "several columns"),
        ("a,b\n1,2\n", {"header_row": 9}, "nothing is written"),
        ("a,b\n1,2\n", {"missing": "fill"}, '"drop" or "refuse"'),
        ("a,b\n", {}, "no rows"),
        ("", {}, "is empty"),
        (" \n\n", {}, "is empty"),
        (",,\n", {}, "is empty"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(read, text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


def test_what_is_not_a_table_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(26 * 10**6)
    for name in "text.xlsx", "old.xls":
        (tmp_path / name).write_text("a,b\n1,2\n", encoding="utf-8")
    refusals = {
        "absent.csv": "no file at",
        ".": "is a folder",
        "big.csv": "limit of 25 MB",
        "text.xlsx": "not a workbook",
        "old.xls": r"as \.csv or \.xlsx",
    }
    for name, message in refusals.items():
        with pytest.raises(ValueError, match=message):
            datasets.read_table(tmp_path / name)


def test_a_format_that_is_not_read_is_called_so(read, tmp_path):
    np.save(tmp_path / "a.npy", np.eye(3))
    (tmp_path / "a.arff").write_text(
        "@relation r\n@attribute x real\n@attribute y real\n@attribute c {a,b,c}\n@data\n1,2,a\n"
    )
    (tmp_path / "a.jsonl").write_text('{"x": 1, "y": 2}\n{"x": 3, "y": 4}\n')
    (tmp_path / "a.json").write_text('{"x": [1, 2, 3]}')
    pd.DataFrame({"x": [1.5, 2]}).to_stata(tmp_path / "a.dta")
    for path in tmp_path.iterdir():
        with pytest.raises(ValueError, match=rf"the \{path.suffix} format is not read"):
            datasets.read_table(path)
    assert read("a,b\n5,1\n3,2\n", name="results.out").X.tolist() == [[5, 1], [3, 2]]


STRICT = {
    "schemas.openxmlformats.org/spreadsheetml/2006": "purl.oclc.org/ooxml/spreadsheetml",
    "schemas.openxmlformats.org/officeDocument/2006": "purl.oclc.org/ooxml/officeDocument",
}


@pytest.mark.parametrize("edits", [{"</fills>": "<fill/></fills>"}, STRICT])
def test_workbooks_as_other_programs_save_them(tmp_path, edits):
    plain, path = io.BytesIO(), tmp_path / "penguins.xlsx"
    pd.read_csv(FILES / "penguins.csv").to_excel(plain, index=False, engine="openpyxl")
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(path, "w") as edited:
        parts = {name: source.read(name).decode() for name in source.namelist()}
        for old, new in edits.items():
            assert any(old in part for part in parts.values())
            parts = {name: part.replace(old, new) for name, part in parts.items()}
        for name, part in parts.items():
            edited.writestr(name, part)
    assert_penguins(datasets.read_table(path, "species", MEASURED))


def test_without_the_workbook_libraries_text_files_still_work(read, tmp_path, monkeypatch):
    for library in "python_calamine", "openpyxl":
        monkeypatch.setitem(sys.modules, library, None)
    data = read("a,b\n5,1\n3,2\n")
    assert datasets.write_labels(data, [0, 1], tmp_path / "out.csv").exists()
    with pytest.raises(ValueError, match="python-calamine"):
        read("PK", name="book.xlsx")
    with pytest.raises(ValueError, match="openpyxl"):
        datasets.write_labels(data, [0, 1], tmp_path / "out.xlsx")


def test_text_stays_text(read):
    text = "who,$x^$,<b>\n=1+1,1,NA\nBea,2,01\nCy,4,\n"
    data = read(text, "<b>", names="who", missing_values=[])
    assert names_of(data)[:2] == (("$x^$",), ("=1+1", "Bea", "Cy"))
    assert data.labels.tolist() == ["NA", "01", "(unknown)"]
    assert read("a,c\n5,2\n3,-1\n", "c").codes.tolist() == [0, -1]
    assert "letter case" in repr(read("a,c\n5,Cat\n3,cat\n", "c"))
