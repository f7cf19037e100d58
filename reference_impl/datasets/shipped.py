"""The data sets that come with the course. Their credits and terms are in files/README.md."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from PIL import Image

from reference_impl.datasets import scaling
from reference_impl.datasets.case_studies import CASE_STUDIES
from reference_impl.datasets.dataset import Dataset
from reference_impl.datasets.folder import FILES, read_csv
from reference_impl.inputs.names import named


@dataclass(frozen=True)
class _Entry:
    """How to read one table: `axes` maps each column of X to its title in a picture."""

    title: str
    axes: dict[str, str]
    label: tuple[str, ...] = ()
    name: str | None = None
    response: tuple[str, str] | None = None


def _titled(columns: str, unit: str = "") -> dict[str, str]:
    suffix = f" ({unit})" if unit else ""
    return {column: column.replace("_", " ").capitalize() + suffix for column in columns.split()}


_TABLES = {
    "animals": _Entry(
        "Body and brain masses of 28 land animals",
        {"body_kg": "Body mass (kg)", "brain_g": "Brain mass (g)"},
        name="animal",
    ),
    "crabs": _Entry(
        "Rock crabs of two colours and both sexes, measured in millimetres",
        _titled("frontal_lobe rear_width carapace_length carapace_width body_depth", "mm"),
        label=("colour", "sex"),
    ),
    "digits": _Entry(
        "Handwritten digits: each row is an 8 x 8 picture, with ink from 0 to 16",
        {f"p{r}{c}": f"Pixel {r}, {c} (0 to 16)" for r in range(8) for c in range(8)},
        label=("digit",),
    ),
    "faithful": _Entry(
        "Eruptions of the Old Faithful geyser, timed in minutes",
        {"eruptions": "Eruption length (min)", "waiting": "Wait to the next (min)"},
    ),
    "hbk": _Entry(
        "Hawkins, Bradu and Kass's artificial data, with 14 planted outliers",
        {"x1": "x1", "x2": "x2", "x3": "x3"},
        label=("group",),
        response=("y", "y"),
    ),
    "iris": _Entry(
        "Iris flowers of three species, measured in centimetres",
        _titled("sepal_length sepal_width petal_length petal_width", "cm"),
        label=("species",),
    ),
    "penguins": _Entry(
        "Penguins of the Palmer Archipelago, Antarctica",
        {
            "bill_length_mm": "Bill length (mm)",
            "bill_depth_mm": "Bill depth (mm)",
            "flipper_length_mm": "Flipper length (mm)",
            "body_mass_g": "Body mass (g)",
        },
        label=("species",),
    ),
    "phones": _Entry(
        "Telephone calls in Belgium, in millions, from 1950 to 1973",
        {"year": "Year (since 1900)"},
        response=("calls", "Calls (millions)"),
    ),
    "ruspini": _Entry("Ruspini's artificial points in four groups", {"x": "x", "y": "y"}),
    "stars_cyg": _Entry(
        "Stars of the cluster CYG OB1",
        {"log_temperature": "Log surface temperature", "log_light": "Log light intensity"},
    ),
    "usarrests": _Entry(
        "Arrests per 100,000 residents in the US states, 1973",
        {
            "murder": "Murder arrests (per 100,000)",
            "assault": "Assault arrests (per 100,000)",
            "urban_pop": "Urban population (%)",
            "rape": "Rape arrests (per 100,000)",
        },
        name="state",
    ),
    "wine": _Entry(
        "Chemical analyses of Italian wines from three cultivars",
        _titled("alcohol malic_acid ash alcalinity_of_ash magnesium total_phenols flavanoids")
        | _titled("nonflavanoid_phenols proanthocyanins")
        | {"color_intensity": "Colour intensity", "hue": "Hue"}
        | {"od280_od315": "OD280 / OD315", "proline": "Proline"},
        label=("cultivar",),
    ),
}


def _measurements(name: str) -> Dataset:
    entry, whole = _TABLES[name], read_csv(name)
    columns = list(entry.axes)
    table = whole.dropna(subset=columns).reset_index(drop=True)
    names = table[entry.name].to_numpy(dtype=str) if entry.name else None
    labels = y = None
    if entry.label:
        classes = table[list(entry.label)].to_numpy().tolist()
        labels = np.array([" ".join(row) if len(row) > 1 else row[0] for row in classes])
    if entry.response:
        y = named(table[entry.response[0]].to_numpy(float, copy=True), columns=entry.response[1:])
    left_out = f"Holds the {len(table)} measured rows of {len(whole)}: the rest have no numbers."
    X = np.array(table[columns], float, order="C")
    about = {"Picture": X.reshape(-1, 8, 8) * 255 / 16} if name == "digits" else None
    return Dataset(
        title=entry.title,
        X=named(X, entry.axes.values(), names, about),
        columns=columns,
        table=table,
        labels=labels,
        y=y,
        names=names,
        notes=(left_out,) if len(table) < len(whole) else (),
    )


def _karate() -> Dataset:
    members, edges = read_csv("karate_nodes"), read_csv("karate_edges")
    W = np.zeros((len(members), len(members)))
    W[edges["source"], edges["target"]] = edges["weight"]
    names = members["node"].to_numpy().astype(str)
    return Dataset(
        title="Zachary's karate club, and the side that each member took when it split",
        X=named(W + W.T, rows=names),
        columns=names.tolist(),
        table=members,
        labels=members["faction"].to_numpy(dtype=str),
        names=names,
        notes=("X is an affinity matrix: the number of settings in which two members met.",),
    )


def _eurodist() -> Dataset:
    table = read_csv("eurodist")
    cities = table["city"].to_numpy(dtype=str)
    return Dataset(
        title="Road distances between European cities, in kilometres",
        X=named(np.array(table[cities], float, order="C"), rows=cities),
        columns=cities.tolist(),
        table=table,
        names=cities,
        notes=('X is a distance matrix: pass it with metric="precomputed".',),
    )


def _coffee() -> Dataset:
    with Image.open(FILES / "coffee.png") as photograph:
        picture = np.array(photograph.convert("RGB"), dtype=float)
    axes = _titled("red green blue", "0 to 255")
    pixels = picture.reshape(-1, 3)
    return Dataset(
        title="A photograph of a cup of coffee, one row a pixel",
        X=named(pixels, axes.values()),
        columns=list(axes),
        table=pd.DataFrame(pixels.astype(int), columns=list(axes)),
        image_shape=picture.shape,
        notes=(f"X.reshape{picture.shape} gives the picture, with colours from 0 to 255.",),
    )


_OTHERS = {"coffee": _coffee, "eurodist": _eurodist, "karate": _karate, **CASE_STUDIES}
_MATRICES = ("eurodist", "football", "karate")
NAMES = tuple(sorted([*_TABLES, *_OTHERS]))


def load(name: str, standardize: bool = False) -> Dataset:
    """One of the course's data sets. `datasets.NAMES` lists them, and printing one describes it.

    With `standardize=True` every column of X has mean 0 and standard deviation 1, while `table`
    keeps the original units.
    """
    if name not in NAMES:
        raise ValueError(
            f"there is no data set named {name!r}: choose one of {', '.join(NAMES)}, "
            "or read a file of your own with datasets.read_table(path)"
        )
    if standardize and name in _MATRICES:
        raise ValueError(
            f"{name} is a matrix that compares pairs, and has no columns of measurements to "
            "standardise: leave out standardize=True"
        )
    data = _OTHERS[name]() if name in _OTHERS else _measurements(name)
    if not standardize:
        return data
    return replace(data, X=scaling.standardize(data.X), notes=(*data.notes, scaling.NOTE))
