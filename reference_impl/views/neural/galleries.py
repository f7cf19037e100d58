"""Still pictures of rows that are square images, which are given flat, one a row."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.views.neural.tiles import draw_tiles, fit_grid, fit_tiles, shades_of
from reference_impl.views.picture import Picture, picture
from reference_impl.views.style import WIDTH

CELLS = 13  # along the longer side of a plane that is covered with images


def show_rows(rows: Mapping[str, Any]) -> Picture:
    """A row of images for each title, in its own range of shades."""
    tables = [_flat_images(images) for images in rows.values()]
    longest = max(len(table) for table in tables)
    sheet = np.full((len(tables), longest, tables[0].shape[1]), np.nan)
    for row, table in zip(sheet, tables, strict=True):
        if table.shape[1] != row.shape[1]:
            raise ValueError("the rows' images differ in size: show each size by itself")
        row[: len(table)] = Normalize(*shades_of(table))(table)
    margin = min(0.3 + 0.08 * max(map(len, rows)), WIDTH / 2)  # inches, for the titles
    tile = min(0.62, (WIDTH - margin) / longest)
    size = {"width": margin + tile * longest, "height": tile * len(rows)}
    with picture("Rows of images: " + "; ".join(rows), **size) as shown:  # type: ignore[arg-type]
        (ax,) = shown.axes
        shown.figure.set_layout_engine("none")
        ax.set_position((margin / size["width"], 0, 1 - margin / size["width"], 1))
        fit_tiles(ax, len(rows), longest)
        draw_tiles(ax, np.vstack(list(sheet)), (len(rows), longest), (0, 1))
        ax.set_yticks(range(len(rows)), list(rows), size=10)
    return shown


def show_pages(runs: Mapping[str, Trace], images: Any, shape: tuple[int, int]) -> Picture:
    """A grid for each title, with each centre shown by the image of its most central point."""
    width = min(WIDTH, 5.6 * len(runs))
    with picture("; ".join(runs), 1, len(runs), width=width, height=width / len(runs)) as shown:
        for ax, (title, run) in zip(shown.axes, runs.items(), strict=True):
            if len(run.centers) != math.prod(shape):
                raise ValueError(f"{len(run.centers)} centres do not fill a grid of shape {shape}")
            table = _flat_images(images, len(run.X))
            fit_grid(ax, *shape)
            tiles = most_central(table, run.X, run.labels, run.centers)
            draw_tiles(ax, tiles, shape, shades_of(table))
            ax.set_title(title)
    return shown


def draw_placed(ax: Axes, codes: Array, images: Any) -> None:
    """A plane of codes, cut into squares. Each shows one of the images whose codes fall in it."""
    if codes.shape[1:] != (2,):
        raise ValueError(f"codes has shape {codes.shape}: give two numbers for each image")
    images, low = _flat_images(images, len(codes)), codes.min(axis=0)
    side = np.ptp(codes, axis=0).max() / (CELLS - 1) or 1
    across, up = np.round((codes - low) / side).astype(int).T
    rows, columns = up.max() + 1, across.max() + 1
    middles = low + side * np.array([(c, r) for r in reversed(range(rows)) for c in range(columns)])
    tiles = most_central(images, codes, (rows - 1 - up) * columns + across, middles)
    (left, bottom), (right, top) = low - side / 2, middles.max(axis=0) + side / 2
    draw_tiles(ax, tiles, (rows, columns), shades_of(images), (left, right, bottom, top))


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
