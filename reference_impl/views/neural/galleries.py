"""Still pictures of rows that are square images, which are given flat, one a row."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.views.neural.tiles import draw_tiles, fit_grid, fit_tiles, shades_of
from reference_impl.views.picture import Picture, picture

CELLS = 18  # along the longer side of a plane that is covered with images


def show_rows(rows: Mapping[str, Any]) -> Picture:
    """A row of images for each title, in its own range of shades."""
    tables = [_flat_images(images) for images in rows.values()]
    longest = max(len(table) for table in tables)
    height = min(0.62, 7 / longest) * len(rows) + 0.2
    with picture("Rows of images: " + "; ".join(rows), len(rows), height=height) as shown:
        shown.figure.get_layout_engine().set(h_pad=0.01, hspace=0)  # type: ignore[call-arg, union-attr]
        for ax, title, table in zip(shown.axes, rows, tables, strict=True):
            fit_tiles(ax, 1, longest)
            draw_tiles(ax, table, (1, longest), shades_of(table))
            ax.set_yticks([0], [title], size=10)
    return shown


def show_map(run: Trace, images: Any) -> Picture:
    """A finished map, with each unit shown by the image of its most central point."""
    images, shape = _flat_images(images, len(run.X)), run.arguments["shape"]
    title = "Each unit's most central picture"
    with picture(title, width=5.6, height=5.6) as shown:
        (ax,) = shown.axes
        fit_grid(ax, *shape)
        tiles = most_central(images, run.X, run.labels, run.centers)
        draw_tiles(ax, tiles, shape, shades_of(images))
        ax.set_title(title)
    return shown


def show_placed(codes: Any, images: Any) -> Picture:
    """A plane of codes, cut into squares. Each shows one of the images whose codes fall in it."""
    codes = np.asarray(codes, dtype=float)
    if codes.shape[1:] != (2,):
        raise ValueError(f"codes has shape {codes.shape}: give two numbers for each image")
    images, low = _flat_images(images, len(codes)), codes.min(axis=0)
    side = np.ptp(codes, axis=0).max() / (CELLS - 1) or 1
    across, up = np.round((codes - low) / side).astype(int).T
    rows, columns = up.max() + 1, across.max() + 1
    middles = low + side * np.array([(c, r) for r in reversed(range(rows)) for c in range(columns)])
    tiles = most_central(images, codes, (rows - 1 - up) * columns + across, middles)
    title = "Pictures placed at their codes"
    with picture(title, width=7, height=5.6) as shown:
        (ax,) = shown.axes
        draw_tiles(ax, tiles, (rows, columns), shades_of(images))
        (left, bottom), (right, top) = low - side / 2, middles.max(axis=0) + side / 2
        ax.images[0].set_extent((left, right, bottom, top))
        ax.set(title=title, xlabel="code number 1", ylabel="code number 2")
    return shown


def most_central(images: Array, X: Array, labels: Array, centers: Array) -> Array:
    """For each centre, the image of the nearest of its own points. It is blank if it has none."""
    is_own = labels[:, None] == np.arange(len(centers))
    nearest = np.where(is_own, squared_distances(X, centers), np.inf).argmin(axis=0)
    return np.where(is_own.any(axis=0)[:, None], images[nearest], np.nan)


def _flat_images(images: Any, n: int | None = None) -> Array:
    table = np.asarray(images, dtype=float)
    table = table.reshape(len(table), -1)
    if math.isqrt(table.shape[1]) ** 2 != table.shape[1]:
        raise ValueError(f"a row of {table.shape[1]} numbers is not a square image: give pixels")
    if n is not None and len(table) != n:
        raise ValueError(f"there are {len(table)} images for {n} points: give one for each")
    return table
