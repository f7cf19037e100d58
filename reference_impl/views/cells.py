"""The regions nearest to each of some sites: their Voronoi cells, cut down to a box."""

import numpy as np

from reference_impl.inputs import Array


def voronoi_cells(box: Array, sites: Array) -> tuple[list[Array], list[list[int]]]:
    """Each cell's corners, and what lies beyond the edge after each: a site, or a side of the box.

    Cells with the same neighbours begin at the same corner, so that they can glide.
    """
    cells, neighbors = [], []
    for c in range(len(sites)):
        outline = _cell([(corner, -1 - side) for side, corner in enumerate(box)], sites, c)
        first = int(np.argmin([beyond for _, beyond in outline])) if outline else 0
        outline = outline[first:] + outline[:first]
        cells.append(np.reshape([corner for corner, _ in outline], (-1, 2)))
        neighbors.append([beyond for _, beyond in outline])
    return cells, neighbors


def _cell(outline: list[tuple[Array, int]], sites: Array, c: int) -> list[tuple[Array, int]]:
    """Cut an outline down to the part that is nearest to site c, one other site at a time."""
    for other, site in enumerate(sites):
        if np.array_equal(site, sites[c]):
            outline = [] if other < c else outline
            continue
        past = [(corner - (site + sites[c]) / 2) @ (site - sites[c]) for corner, _ in outline]
        kept = []
        for i, (corner, beyond) in enumerate(outline):
            j = (i + 1) % len(outline)
            if past[i] <= 0:
                kept.append((corner, beyond))
            if (past[i] > 0) != (past[j] > 0):
                crossing = corner + past[i] / (past[i] - past[j]) * (outline[j][0] - corner)
                kept.append((crossing, beyond if past[i] > 0 else other))
        outline = kept
    return outline
