"""What a graph's communities are made of."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl.inputs import arrays
from reference_impl.views.means import draw_means
from reference_impl.views.picture import Picture, picture


def show_markers(labels: Any, table: Any, names: Sequence[str] | None = None) -> Picture:
    """Each community's mean of every column of a DataFrame. `names` has one for each community."""
    codes = arrays.labels("labels", labels, {"table": table})
    sizes = np.bincount(codes[codes >= 0])
    if names is not None and len(names) != len(sizes):
        raise ValueError(f"names has {len(names)}: give one for each of {len(sizes)} communities")
    names = names or [f"community {c}" for c in range(len(sizes))]
    means = np.array([np.asarray(table)[codes == c].mean(axis=0) for c in range(len(sizes))])
    titles = [f"{name} ({size})" for name, size in zip(names, sizes, strict=True)]
    with picture("Each community's means", width=7.5, height=0.9 + 0.32 * len(sizes)) as shown:
        draw_means(shown.axes[0], means, titles, table.columns)
        shown.axes[0].set_title("Each community's means (its size is in brackets)")
    return shown
