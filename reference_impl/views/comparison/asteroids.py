"""Clusterings of the asteroids, beside the published centres of their families."""

from collections.abc import Mapping
from typing import Any

from matplotlib.patheffects import withStroke

from reference_impl.datasets.case_studies import FAMILIES
from reference_impl.views.charts import show_clusters
from reference_impl.views.picture import Picture
from reference_impl.views.style import INK

LABEL_OFFSETS = {"Koronis": (-4, 26), "Eos": (-34, 26), "Themis": (20, 26)}  # in points


def show_families(panels: Mapping[str, Any], columns: int | None = None) -> Picture:
    """As `show_clusters`, with each family's name pointing to its published centre."""
    shown = show_clusters(panels, columns)
    look = {"color": INK, "size": 9, "ha": "center", "weight": "bold", "zorder": 9}
    look["path_effects"] = [withStroke(linewidth=3, foreground="white")]
    for ax in shown.axes[: len(panels)]:
        for name, center in FAMILIES.items():
            arrow = {"arrowstyle": "->", "color": INK, "shrinkB": 6}
            place = {"xytext": LABEL_OFFSETS[name], "textcoords": "offset points"}
            ax.annotate(name, center, arrowprops=arrow, **place, **look)
    return shown
