"""The data behind the lessons' real questions. Their credits and terms are in files/README.md."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from reference_impl.datasets.dataset import Dataset
from reference_impl.datasets.folder import FILES, read_csv
from reference_impl.inputs import Array
from reference_impl.inputs.names import Map, Sounds, named

EARTH_RADIUS = 6371  # km
FAMILIES = {"Koronis": (0.05, 0.04), "Eos": (0.07, 0.18), "Themis": (0.15, 0.02)}


def asteroids() -> Dataset:
    table = read_csv("asteroids").query("magnitude <= 12.5").reset_index(drop=True)
    titles = ["Eccentricity of the orbit", "Tilt of the orbit (sine)"]
    about = dict(zip(titles, (table["e"], table["sin_i"]), strict=True))
    about |= {"Size of the orbit (au)": table["a"], "Colour a*": table["colour_a"]}
    return Dataset(
        title="Bright asteroids of the outer main belt, by the shapes and tilts of their orbits",
        X=named(_numbers(table[["e", "sin_i"]]), titles, about=about),
        columns=["e", "sin_i"],
        table=table,
        centers=np.array(list(FAMILIES.values())),
        notes=(f"centers holds the published centres of the families {', '.join(FAMILIES)}.",),
    )


def banking() -> Dataset:
    table, X = read_csv("banking_queries"), _unit_rows(_arrays("banking_embeddings")["embedding"])
    return Dataset(
        title="Messages to a bank, each turned into 384 numbers by a language model",
        X=named(X, about={"Message": table["text"]}),
        columns=[f"e{j}" for j in range(X.shape[1])],
        table=table,
        labels=table["intent"].to_numpy(dtype=str),
        notes=('Each row of X has length 1. The messages are in table["text"].',),
        arrays={"map": _numbers(read_csv("banking_map"))},
    )


def brain() -> Dataset:
    scan = _arrays("brain_slice")
    inside, tissues = scan["tissue"] >= 0, ["fluid", "grey", "white"]
    rows, columns = np.nonzero(inside)
    table = pd.DataFrame({"t1": scan["t1"][inside].astype(int), "row": rows, "column": columns})
    return Dataset(
        title="A slice through an average of 152 brain scans, one row a pixel",
        X=named(_numbers(table[["t1"]]), ["Brightness in the scan"]),
        columns=["t1"],
        table=table.assign(**{tissue: scan[tissue][inside] / 255 for tissue in tissues}),
        labels=np.array(tissues)[scan["tissue"][inside]],
        image_shape=inside.shape,
        notes=(
            "table has each pixel's row and column in the image, and its share of each tissue.",
            "The shares and the labels are another algorithm's, made from the same scans.",
        ),
    )


def earthquakes() -> Dataset:
    table = read_csv("earthquakes")
    degrees = _numbers(table[["longitude", "latitude"]])
    east, north = np.radians(degrees).T
    directions = np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)
    coast = [_numbers(line.iloc[:, 1:]) for _, line in read_csv("coastline").groupby("line")]
    world = Map(degrees, ("Longitude (°)", "Latitude (°)"), _on_the_map, coast)
    about = {"Place": table["place"], "Magnitude": table["magnitude"], "Kind": table["kind"]}
    about |= {"Depth (km)": table["depth_km"], "Time (UTC)": table["time"]}
    X = EARTH_RADIUS * np.column_stack(directions)
    return Dataset(
        title="Earthquakes recorded from 31 January to 7 February 2018",
        X=named(X, ["x (km)", "y (km)", "z (km)"], about=about, drawn_on=world),
        columns=["x", "y", "z"],
        table=table,
        notes=("X holds places on the globe, in km from its centre. Pictures show them on a map.",),
    )


def _on_the_map(places: Array) -> Array:
    x, y, z = places.T
    return np.degrees(np.column_stack([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))]))


def fashion() -> Dataset:
    stored = _arrays("fashion")
    images, labels = stored["images"], stored["names"][stored["label"]]
    return Dataset(
        title="Pictures from a clothes catalogue: each row is 28 x 28 pixels, from 0 to 255",
        X=named(_numbers(images.reshape(len(images), -1)), about={"Picture": images}),
        columns=[f"p{row}_{column}" for row in range(28) for column in range(28)],
        table=pd.DataFrame({"category": labels}),
        labels=labels,
        arrays={
            name: named(_unit_rows(stored[name]), about={"Picture": images})
            for name in ("embedding", "embedding_mid")
        },
        notes=('arrays["embedding"] and arrays["embedding_mid"] come from a pretrained network.',),
    )


def football() -> Dataset:
    teams, games = read_csv("football_nodes"), read_csv("football_edges")
    W = np.zeros((len(teams), len(teams)))
    W[games["source"], games["target"]] = 1
    names = teams["team"].str.replace(r"(?<=[a-z])(?=[A-Z])", " ", regex=True).to_numpy(dtype=str)
    return Dataset(
        title="US college football teams in 2000, and who played whom",
        X=named(W + W.T, rows=names, about={"Games": (W + W.T).sum(axis=1)}),
        columns=names.tolist(),
        table=teams,
        labels=teams["conference"].to_numpy(dtype=str),
        names=names,
        notes=(
            "X is an affinity matrix: 1 where two teams played each other.",
            "The eight teams labelled Independent are in no conference, and are not a group.",
        ),
    )


def pbmc() -> Dataset:
    table, columns = read_csv("pbmc"), [f"pc{j}" for j in range(1, 51)]
    markers = table.loc[:, "CD3D":"IGJ"]
    genes, levels = markers.columns.to_numpy(), markers.to_numpy()
    tops = np.argsort(-levels, axis=1, kind="stable")[:, :3]
    strongest = [", ".join(genes[t[cell[t] > 0]]) for cell, t in zip(levels, tops, strict=True)]
    about = {"Strongest markers": strongest, "Genes seen": table["n_genes"]}
    return Dataset(
        title="Blood cells, by 50 principal components of the activity of their genes",
        X=named(_numbers(table[columns]), [f"Component {c[2:]}" for c in columns], about=about),
        columns=columns,
        table=table,
        labels=table["cell_type"].to_numpy(dtype=str),
        notes=("The labels are another algorithm's. table has 21 marker genes, and the lineage.",),
    )


def piano() -> Dataset:
    table, columns = read_csv("piano"), [f"s{j}" for j in range(128)]
    X = _numbers(table[columns])
    return Dataset(
        title="Scraps of five piano notes: each row is 16 milliseconds of the sound wave",
        X=named(
            X, about={"Sound": Sounds(X, 8000), "Seconds after the keystroke": table["start_s"]}
        ),
        columns=columns,
        table=table,
        labels=table["note"].to_numpy(dtype=str),
    )


def wholesale() -> Dataset:
    table = read_csv("wholesale")
    columns = list(table.columns[2:])
    titles = [column.replace("_", " and ").capitalize() for column in columns]
    return Dataset(
        title="A year's spending by the clients of a Portuguese wholesaler, on six kinds of goods",
        X=named(_numbers(table[columns]), titles),
        columns=columns,
        table=table,
        labels=table["channel"].to_numpy(dtype=str),
        notes=("horeca means a hotel, restaurant or café. The source does not name the currency.",),
    )


def _numbers(table: pd.DataFrame | Array) -> Array:
    return np.array(table, float, order="C")


def _unit_rows(stored: Array) -> Array:
    return stored / np.linalg.norm(stored.astype(float), axis=1, keepdims=True)


def _arrays(name: str) -> dict[str, Array]:
    with np.load(FILES / f"{name}.npz") as stored:
        return dict(stored)


CASE_STUDIES: dict[str, Callable[[], Dataset]] = {
    load.__name__: load
    for load in (asteroids, banking, brain, earthquakes, fashion, football, pbmc, piano, wholesale)
}
