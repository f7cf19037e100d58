"""The one table of robust methods, to which each of lessons 10 to 15 adds its rows."""

import pandas as pd

COLUMNS = ["who gets what weight", "who sets the scale"]

# fmt: off
ROWS: dict[int, dict[str, tuple[str, str]]] = {
    10: {
        "mean, least squares": ("Every point gets 1", "There is none"),
        "median, L1": ("1 / distance", "There is none"),
        "Huber": ("1 when near, then falling as 1 / distance", "The MADN of the residuals"),
        "Cauchy": ("Falling as 1 / distance², never 0", "The MADN of the residuals"),
        "Tukey": ("Falling to 0 at a cutoff", "The MADN of the residuals"),
        "LTS": ("1 for the h nearest, else 0", "You, by the share kept"),
        "LMS": ("No weights: a search for the thinnest band", "You, by the share covered"),
    },
    11: {
        "k-means": ("1 at the nearest centre, else 0", "There is none"),
        "k-medoids": ("No weights: a search among the points", "There is none"),
        "trimmed k-means": ("As k-means, but 0 for the farthest", "You, by the share trimmed"),
        "MVE": ("A search for the smallest ellipse, then 1 inside, else 0", "Half of the points"),
        "GMVE": ("As MVE, one cluster at a time", "Many shares are tried and tested"),
    },
    12: {
        "fuzzy c-means": ("uᵐ, and a point's u add up to 1", "There is none"),
        "noise cluster": ("uᵐ, and noise takes a far point's share", "You or a first fit: one δ"),
    },
    13: {
        "PCM": ("uᵐ, and u falls with one distance alone", "A first fit: one for each cluster"),
        "improved PCM": ("As PCM, but 0 past a cutoff", "A cluster's median and MADN, each round"),
        "least biased": ("exp(−β · distance)", "You or the spread: one β"),
        "mountain": ("No mean: the highest peak is taken", "You or the spread: one α"),
    },
    14: {
        "RCP": ("uᵐ times a weight for each cluster", "A cluster's median and MADN, each round"),
        "FCTP": ("uᵐ for the points that fit best, else 0", "You or the errors: the share kept"),
        "robust FCM": ("uᵐ times one weight for the point", "You or a first fit: one scale"),
    },
    15: {
        "MDE": ("A bell curve of the distance", "Each cluster learns it with its centre"),
    },
}
# fmt: on


class WideTable(pd.DataFrame):
    """A table that shows each cell's whole text, as does any part of it."""

    @property
    def _constructor(self) -> type["WideTable"]:
        return WideTable

    def __repr__(self) -> str:
        return self.to_string()

    def _repr_html_(self) -> str:
        return self.to_html()


def table_of_methods(lesson: int) -> pd.DataFrame:
    """The methods of lessons 10 to this one."""
    rows = {name: (*row, at) for at in ROWS if at <= lesson for name, row in ROWS[at].items()}
    return WideTable(rows.values(), index=list(rows), columns=[*COLUMNS, "lesson"])
