"""Which rows and columns are data. Each guess is tried on what it is for, and on its victims."""

import ast
import re

import numpy as np
import pandas as pd
import pytest

from reference_impl import datasets

TOWNS = "town,x,y\nAyr,3,41\nRye,8,57\nEly,4,62\nUsk,9,53\n"
X = [[3, 41], [8, 57], [4, 62], [9, 53]]
ARRESTS = pd.read_csv(datasets.FILES / "usarrests.csv", index_col=0)


def said(data):
    return " ".join(data.notes)


def cure(message, argument="skip_rows"):
    """The value that a message gives for an argument."""
    return {argument: ast.literal_eval(re.findall(rf"{argument}=(\[.*?\])", str(message))[-1])}


@pytest.mark.parametrize(
    "footer",
    [
        "Total,24,213\nSource: our survey,,\n",
        "Total,24,213\nSource:,our survey,\n",
        "Mean,6,53.25\nSD,2.94,8.96\n",
        "Mittel,6.0,53.3\nStreuung,2.5,7.8\n",
        ",24,213\n",
        "合計,24,213\n",
        "All,24,53.25\n",
        "Total,,213\n",
        "Total,25,215\n",
        "Average,6,53\n",
        "Summe,24,213\nSchnitt,6,53.25\nn,4,4\n",
        "least,3,41\nmost,9,62\nmiddle,6,53.25\n",
        "\nSource: our survey\nAll rights reserved\n",
    ],
)
def test_a_footer_is_left_out_whatever_it_is_called(read, footer):
    data = read(TOWNS + footer, missing="refuse")
    assert data.X.tolist() == X
    assert "Left out row" in said(data)


def test_footers_of_a_table_that_is_all_numbers(read):
    numbers = re.sub(r"(?m)^\w+,", "", TOWNS)
    for footer in "24,213\n", "Total,213\n", "Source: our survey,\n":
        assert read(numbers + footer).X.tolist() == X


@pytest.mark.parametrize("places", [1, 3, 17])
def test_what_pandas_describes_is_left_out(read, places):
    data = read(pd.concat([ARRESTS, ARRESTS.describe().round(places)]).to_csv())
    np.testing.assert_array_equal(data.X, ARRESTS)


def test_subtotals_and_a_total_on_top_are_left_out(read):
    parts = [ARRESTS[:7], ARRESTS[7:10], ARRESTS[10:]]
    rows = [piece for part in parts for piece in (part, part.sum().to_frame("region").T)]
    whole = ARRESTS.sum().to_frame("USA").T
    for pieces in [*rows, whole], [whole, ARRESTS]:
        np.testing.assert_array_equal(read(pd.concat(pieces).round(1).to_csv()).X, ARRESTS)


@pytest.mark.parametrize(
    "text",
    [
        "rating,x,y\nGood,3,41\nPoor,8,57\nBad,4,62\nAverage,9,53\n",
        "rating,x,y\nGood,1,2\nPoor,2,1\nBad,1,1\nFair,2,2\nAverage,30,40\n",
        "who,rating,x\nAnn,Good,5\nBo,Poor,1\nCy,Average,3\n",
        "rating,x,y\nGood,1,10\nPoor,2,20\nAverage,3,30\n",
        "x,y\n" + "".join(f"{i},{10 * i}\n" for i in range(1, 7)),
        "x,y\n" + "".join(f"{i},{2 * i}\n" for i in range(8)),
        "x,y\n1,1\n2,2\n3,1\n1,2\n2,1\n3,2\n11,11\n12,12\n13,11\n11,12\n12,9\n",
        "firm,a\nShell,5\nBP,7\nTotal,3\n",
        "a,b,c,d\n1,10,100,2\n2,20,200,4\n3,30,300,6\n",
        "q1,q2\n2,4\n4,2\n3,3\n3,3\n3,3\n",
        "a,b,c,d,e,f,g\n" + ".1,.2,.3,.4,.1,.2,.3\n.3,.1,.2,.2,.4,.3,.1\n" * 2 + "0,0,0,0,0,0,0\n",
        "a,b\n1e308,1\n1e308,7\n3,1e-320\n",
        TOWNS + ",7,44\n,5,60\n",
        TOWNS + "London,900,8000\n",
        "town,sales,sales\nAyr,2023,2024\nRye,1990,2110\nEly,2050,1970\nUsk,2200,2040\n",
    ],
)
def test_data_that_only_resembles_a_summary_or_a_heading_is_kept(read, text):
    assert len(read(text)) == text.count("\n") - 1


def test_a_doubtful_row_is_pointed_out_with_a_cure_that_keeps_the_other_guesses(read):
    text = TOWNS + "Total,5,50\n\nSource: our survey\n"
    data = read(text)
    assert len(data) == 5 and "Kept row 6" in said(data)
    assert read(text, **cure(said(data))).X.tolist() == X
    assert "Kept row 6" in said(read(TOWNS + "Total,24,213\n", skip_rows=[]))


@pytest.mark.parametrize("name", ["iris", "wine", "crabs", "faithful", "ruspini", "usarrests"])
def test_real_tables_lose_no_row_wherever_they_are_cut(read, name):
    lines = (datasets.FILES / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    for n in 4, 9, 25, len(lines) - 1:
        assert len(read("\n".join(lines[: n + 1]))) == n


@pytest.mark.parametrize(
    "header",
    [
        "town,sales,sales\n,2023,2024",
        "town,sales,\n,2023,2024",
        "town,sales,costs\n,2023,2023",
        ",sales,sales\ntown,2023,2024",
        "town,sales,sales\n,1,2",
        "town,sales,sales\n,Q1,Q2",
    ],
)
def test_a_second_header_row_is_no_point(read, header):
    data = read(TOWNS.replace("town,x,y", header))
    assert data.X.tolist() == X
    assert "row 2: more of the header" in said(data)


QUALTRICS = """StartDate,Duration (in seconds),ResponseId,Q1
Start Date,Duration (in seconds),Response ID,"How old are you, in years?"
"{""ImportId"":""startDate""}","{""ImportId"":""duration""}",_recordId,"{""ImportId"":""QID1""}"
2024-03-01 10:00:00,3,R_1,41
2024-03-01 11:00:00,8,R_2,57
2024-03-02 09:30:00,4,R_3,62
2024-03-02 16:10:00,9,R_4,53
"""


@pytest.mark.parametrize(
    "text",
    [
        QUALTRICS,
        TOWNS.replace("y\n", "y\n,cm,kg\n", 1) + "Total,24,213\n",
        TOWNS + "Wye,lost,44\nHay,5,<1\n",
        TOWNS + "Hay, Wye,5,44\nRoss, Wye,6,1\n",
    ],
)
def test_a_cure_is_the_whole_cure(read, text):
    with pytest.raises(ValueError) as refusal:
        read(text)
    assert read(text, **cure(refusal.value)).X.tolist() == X


def test_every_stray_entry_is_in_the_missing_values_suggested(read):
    text = TOWNS + "Wye,lost,44\nHay,5,<1\nOx,NA,3\n"
    with pytest.raises(ValueError) as refusal:
        read(text)
    assert read(text, **cure(refusal.value, "missing_values")).X.tolist() == X


def with_column(name, values):
    return f"{name},x\n" + "".join(f"{v},{(7 * i) % 5}.5\n" for i, v in enumerate(values))


@pytest.mark.parametrize(
    "name, values",
    [
        ("", [0, 2, 7, 9]),
        ('""', ['"31"', '"2"', '"2.1"']),
        ("", [0, 1, 0, 1]),
        ("Unnamed: 0", [5, 2, 7]),
        ("Customer number", [48213, 377, 9150]),
        ("orderNo", [17, 12, 40, 12, 8]),
        ("id", [1, 2, 2, 3]),
        ("subject_id", [1, 1, 1, 2, 2, 2]),
        ("ID Kunde", [17, 12, 40]),
        ("No.", [1, 2, 3, 4]),
        ("USERID", [105, 101, 108, 102, 110, 103, 109, 104, 107, 106]),
    ],
)
def test_an_identifier_is_left_out_unless_it_is_asked_for(read, name, values):
    data = read(with_column(name, values))
    assert data.columns == ["x"] and "identifier" in said(data)
    assert read(with_column(name, values), columns=data.table.columns).X.shape[1] == 2


@pytest.mark.parametrize(
    "name, values",
    [
        ("PAID", [100, 250, 300, 420]),
        ("ACID", [5, 7, 3, 8, 6]),
        ("NO", [31, 12, 58, 40]),
        ("Number of rooms", [3, 5, 2, 8]),
        ("Cylinder number", [4, 6, 4, 8, 6, 4]),
        ("Mach number", [0.8, 1.2, 2.1]),
        ("Pipe ID", [12.5, 19.1, 25.4]),
    ],
)
def test_a_measurement_with_such_a_name_is_kept(read, name, values):
    assert read(with_column(name, values)).X[:, 0].tolist() == values


@pytest.mark.parametrize(
    "name, values",
    [
        ("Kundennummer", [48213, 48377, 49150, 48001]),
        ("Kundennummer", range(3, 60, 5)),
        ("Customer number", [7, 7, 31, 7, 31, 12]),
    ],
)
def test_a_possible_identifier_is_pointed_out(read, name, values):
    data = read(with_column(name, values))
    assert len(data.columns) == 2 and f"{name!r} may be an identifier" in said(data)


def test_an_identifier_with_grouped_digits(read):
    assert read("id;x\n48.213;1,5\n377;4\n").columns == ["x"]
