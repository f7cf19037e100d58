"""The hunt for three asteroid families, which lessons 11 to 15 share."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from inspect import signature

import numpy as np
import pandas as pd

from reference_impl import datasets
from reference_impl.algorithms.fuzzy import (
    fctp,
    fuzzy_cmeans,
    improved_pcm,
    least_biased,
    mountain,
    noise_clustering,
    pcm,
    rcp,
    robust_fcm,
)
from reference_impl.algorithms.geometry import distances_between
from reference_impl.algorithms.kmeans import kmeans
from reference_impl.algorithms.robust import gmve, kmedoids, mde_clustering, trimmed_kmeans
from reference_impl.comparison.scores import leading_centers
from reference_impl.datasets.case_studies import FAMILIES
from reference_impl.datasets.dataset import Dataset
from reference_impl.inputs.names import named
from reference_impl.trace import Trace

NEAR = 0.015  # a family is found if a centre lies this near to its published one
AXES = ["Eccentricity of the orbit", "Tilt of the orbit (sine)"]
Entries = Mapping[str, partial[Trace]]

# What each lesson enters. The scoreboard prints every setting that stands here.
ENTRIES: dict[int, Entries] = {
    11: {
        "k-means": partial(kmeans, k=3, restarts=10),
        "k-medoids": partial(kmedoids, k=3),
        "trimmed k-means": partial(trimmed_kmeans, k=3, restarts=10),
        "trimmed, told the share": partial(trimmed_kmeans, k=3, trim=0.5, restarts=30),
        "GMVE": partial(gmve),
    },
    12: {
        "fuzzy c-means": partial(fuzzy_cmeans, k=3),
        "noise cluster": partial(noise_clustering, k=3),
        "noise, told the scale": partial(noise_clustering, k=3, delta=0.02, restarts=30),
    },
    13: {
        "PCM": partial(pcm, k=3),
        "improved PCM": partial(improved_pcm, k=3),
        "least biased": partial(least_biased),
        "mountain": partial(mountain),
    },
    14: {
        "RCP": partial(rcp, k=3, max_iter=20),  # it never settles on these points
        "FCTP": partial(fctp, k=3),
        "robust FCM": partial(robust_fcm, k=3),
    },
    15: {"MDE": partial(mde_clustering)},
}


def families_found(run: Trace) -> list[str]:
    """The families that lie near one of the run's three leading centres."""
    d = distances_between(np.array(list(FAMILIES.values())), leading_centers(run, len(FAMILIES)))
    return [name for name, row in zip(FAMILIES, d, strict=True) if (row <= NEAR).any()]


def faint_asteroids() -> Dataset:
    """The rest of the catalogue, on which no lesson chooses a setting."""
    bright = datasets.load("asteroids")
    table = pd.read_csv(datasets.FILES / "asteroids.csv")
    table = table[table["magnitude"] > bright.table["magnitude"].max()].reset_index(drop=True)
    X = named(table[["e", "sin_i"]].to_numpy(), AXES)
    return replace(bright, title="Faint asteroids of the outer main belt", X=X, table=table)


def hunt(entries: Entries, seeds: int = 3, *, faint: bool = False) -> pd.DataFrame:
    """In how many runs each entry finds each family. A method without chance is run once."""
    return pd.DataFrame({name: _scores(entry, seeds, faint) for name, entry in entries.items()}).T


def scoreboard_after(lesson: int, also: Entries | None = None) -> pd.DataFrame:
    """The entries of the lessons up to this one, and any others, with seeds 0, 1 and 2."""
    so_far = {name: e for at in ENTRIES if at <= lesson for name, e in ENTRIES[at].items()}
    return hunt({**so_far, **(also or {})})


@cache
def _scores(entry: Callable[..., Trace], seeds: int, faint: bool) -> dict[str, str]:
    X = (faint_asteroids() if faint else datasets.load("asteroids")).X
    has_chance = "seed" in signature(entry).parameters
    runs = [entry(X, seed=seed) for seed in range(seeds)] if has_chance else [entry(X)]
    found = [families_found(run) for run in runs]
    told = ", ".join(f"{name}={value}" for name, value in getattr(entry, "keywords", {}).items())
    scores = {name: f"{sum(name in each for each in found)} of {len(runs)}" for name in FAMILIES}
    return {"told": told or "nothing", **scores}


def colour_check(labels: np.ndarray) -> pd.DataFrame:
    """Each cluster's colour a*, which no method sees: its median, and its interquartile range."""
    colour = datasets.load("asteroids").table["colour_a"]
    groups = {f"cluster {c}": colour[labels == c] for c in np.unique(labels[labels >= 0])}
    if (labels < 0).any():
        groups["background"] = colour[labels < 0]
    rows = {
        name: (len(a), a.median(), a.quantile(0.75) - a.quantile(0.25))
        for name, a in groups.items()
    }
    columns = ["asteroids", "median colour", "range of the middle half"]
    return pd.DataFrame(rows.values(), index=list(rows), columns=columns).round(2)
