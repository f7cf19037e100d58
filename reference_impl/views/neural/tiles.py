"""Points that are small square images, laid side by side."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from reference_impl.inputs import Array

SMALLEST_SIDE = 7


def are_images(X: Array) -> bool:
    """Whether each row is a square image: a pixel varies with the one below it, not a far one.

    The number of columns cannot tell, since an embedding often has 64 or 256.
    """
    side = math.isqrt(X.shape[1])
    if side < SMALLEST_SIDE or side**2 != X.shape[1]:
        return False
    offsets = (X[:500] - X[:500].mean(axis=0)).reshape(-1, side, side)
    same, below, far = (np.vdot(offsets, np.roll(offsets, by, axis=1)) for by in (0, 1, side // 2))
    return bool(below - far > 0.2 * same)


def fit_tiles(ax: Axes, rows: int, columns: int) -> None:
    """Make room for a grid of images, with the one in row r and column c centred on (c, r)."""
    ax.set(
        xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), aspect="equal", xticks=[], yticks=[]
    )
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)


def fit_grid(ax: Axes, rows: int, columns: int) -> None:
    """The same for a map's grid, whose rows and columns are numbered."""
    fit_tiles(ax, rows, columns)
    ax.set(xlabel="grid column", ylabel="grid row")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def shades_of(images: Array) -> tuple[float, float]:
    """The values to draw as white and as black. A few extreme pixels do not make the rest pale."""
    low, high = np.nanmin(images), np.nanquantile(images, 0.995)
    return low, high if high > low else np.nanmax(images)


def draw_tiles(
    ax: Axes,
    images: Array,
    shape: tuple[int, int],
    shades: tuple[float, float],
    extent: tuple[float, float, float, float] | None = None,
) -> None:
    """Fill the grid row by row with flat images. Missing values are left blank."""
    (rows, columns), side = shape, math.isqrt(images.shape[1])
    tiles = np.full((rows * columns, side, side), np.nan)
    tiles[: len(images)] = images.reshape(-1, side, side)
    tiles = np.pad(tiles, ((0, 0), (1, 1), (1, 1)), constant_values=np.nan)  # a white margin
    sheet = np.block([list(row) for row in np.split(tiles, rows)])
    extent = extent or (-0.5, columns - 0.5, rows - 0.5, -0.5)
    ax.imshow(sheet, cmap="Greys", vmin=shades[0], vmax=shades[1], extent=extent)


def frame_tile(ax: Axes, place: Array, **style: object) -> None:
    """Outline the tile at a (row, column)."""
    corners = np.array([[-1, -1], [-1, 1], [1, 1], [1, -1], [-1, -1]]) / 2
    ax.plot(*(place[::-1] + corners).T, lw=2, zorder=5, clip_on=False, **style)  # type: ignore[arg-type]
