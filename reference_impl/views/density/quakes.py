"""The earthquakes on maps, and their clusters by name."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from scipy.spatial.distance import pdist

from reference_impl.datasets.dataset import Dataset
from reference_impl.datasets.regions import REGIONS, in_region
from reference_impl.inputs import Array
from reference_impl.inputs.names import names_of
from reference_impl.views.picture import Picture, picture
from reference_impl.views.plane import Framing, Plane
from reference_impl.views.style import ALERT, INK, MUTED, WIDTH, add_key

LARGE = 4.5  # the magnitude from which an event is ringed
MOST_NAMES = 4  # on one map


def largest_clusters(quakes: Dataset, labels: Array, most: int = 6) -> pd.DataFrame:
    """A row for each of the largest clusters. Its width is between its two farthest events."""
    rows, (clusters, sizes) = {}, np.unique(labels[labels >= 0], return_counts=True)
    for c in clusters[np.argsort(-sizes, kind="stable")[:most]]:
        part = quakes.take(labels == c)
        rows[c] = {
            "commonest place": part.table["place"].str.split(" of ").str[-1].mode()[0],
            "events": len(part),
            "width (km)": round(pdist(part.X).max(initial=0)),
            "top magnitude": round(part.table["magnitude"].max(), 1),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def show_quakes(
    quakes: Dataset,
    labels: Array | None = None,
    regions: Sequence[str] = ("World",),
    title: str = "",
) -> Picture:
    """A map of each region. With `labels`, its largest clusters are named, with their sizes."""
    shows = f"{title or 'Earthquakes'}: {'; '.join(regions)}"
    with picture(shows, 1, len(regions), width=WIDTH, height=4.3) as shown:
        engine: Any = shown.figure.get_layout_engine()
        engine.set(wspace=0.07, rect=(0.01, 0, 0.98, 1))  # room round the names and axis labels
        key: dict[str, dict[str, Any]] = {}
        for ax, region in zip(shown.axes, regions, strict=True):
            inside = in_region(quakes, region)
            key |= _map(ax, quakes.take(inside), None if labels is None else labels[inside], region)
            ax.set_title(f"{region}, {title}" if title else f"{region}: {inside.sum():,} events")
        add_key(shown.axes[0], key)
    return shown


def _map(ax: Axes, quakes: Dataset, labels: Array | None, region: str) -> dict[str, dict[str, Any]]:
    plane, (longitudes, latitudes) = (
        Plane(quakes.X, Framing().over(names_of(quakes))),
        REGIONS[region],
    )
    coasts = plane.map.outlines if plane.map else []
    ax.add_collection(LineCollection(coasts, colors=MUTED, lw=0.6, zorder=0.8))
    ax.set(xlim=longitudes, ylim=latitudes, xlabel=plane.titles[0], ylabel=plane.titles[1])
    ax.set_aspect(1 / np.cos(np.radians(np.mean(latitudes))))  # so that a km is as long each way
    ax.locator_params(nbins=6)
    key: dict[str, dict[str, Any]] = {}
    if labels is None:
        plane.points(ax, color=INK, alpha=0.45, ms=4)
        key["an event"] = {"marker": "o", "ms": 4, "alpha": 0.45, "mew": 0}
    else:
        plane.points(ax, labels, labels == -1, ms=3.5, mew=0.7)
        plane.points(ax, labels, labels != -1, ms=5, mew=0.2)
        key["in a cluster: a colour and shape for each"] = {"marker": "o", "ms": 5}
        if (labels == -1).any():
            key["noise"] = {"marker": "x", "color": MUTED}
        _name_clusters(ax, quakes, labels, plane.xy, region)
    if region == "World" and labels is None:
        ring = {"mec": ALERT, "mew": 0.8, "ms": 8}
        plane.ring(ax, np.array(quakes.table["magnitude"] >= LARGE), **ring)
        key[f"magnitude {LARGE} or more"] = {"marker": "o", "mfc": "none", **ring}
    return key


def _name_clusters(ax: Axes, quakes: Dataset, labels: Array, xy: Array, region: str) -> None:
    """Names stand in the margin, from south to north. On the world map, one stands in the ocean."""
    table = largest_clusters(quakes, labels, 1 if region == "World" else MOST_NAMES)
    middles = {c: np.median(xy[labels == c], axis=0) for c in table.index}
    (south, north), height = ax.get_ylim(), 0.0
    tie = {"arrowstyle": "-", "color": INK, "lw": 0.6, "shrinkB": 3, "relpos": (0, 0.5)}
    for c in sorted(middles, key=lambda c: middles[c][1]):
        text = f"{table['commonest place'][c].split(',')[0]}\n({table['events'][c]:,})"
        height = max(height + 0.12, (middles[c][1] - south) / (north - south))
        place = (0.09, 0.42) if region == "World" else (1.02, height)
        look: dict[str, Any] = {"arrowprops": tie, "size": 8.5, "va": "center", "zorder": 8}
        ax.annotate(text, tuple(middles[c]), place, textcoords="axes fraction", **look)
