"""One fixed flat view of the codes, for a whole run."""

import numpy as np
from matplotlib.axes import Axes
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import pdist

from reference_impl.algorithms.geometry import cluster_means
from reference_impl.inputs import Array
from reference_impl.views.labels import room_among
from reference_impl.views.plane import MOST_NAMED, Framing, Plane
from reference_impl.views.style import INK, color

CROSS: dict = {"marker": "+", "ls": "", "ms": 7, "mew": 1.3, "color": INK}


class CodeSpace:
    """Codes of one or two numbers are drawn as they are, and longer ones by one linear map.

    Principal components would pile many clusters on top of each other. So for more than three, the
    map is the one that best spreads the final clusters round a circle.
    """

    def __init__(self, versions: list[Array], labels: Array) -> None:
        """Choose the map that suits all these versions of the codes together."""
        codes, groups = np.vstack(versions), np.unique(labels, return_inverse=True)[1]
        m, groups = codes.shape[1], np.tile(groups, len(versions))
        self.origin, self.basis = np.zeros(m), np.eye(m)
        self.titles = [f"code number {j + 1}" for j in range(m)]
        if m > 2:
            flat = Plane(codes)
            self.origin, self.basis = flat.origin, flat.basis
            self.titles = [f"fixed mix {j} of the {m} code numbers" for j in (1, 2)]
            if groups.max() >= 3:
                places = _round_a_circle(cluster_means(codes, groups, groups.max() + 1))
                self.basis = np.linalg.lstsq(codes - self.origin, places[groups], 1e-3)[0]

    def flatten(self, codes: Array) -> Array:
        return (codes - self.origin) @ self.basis

    def plane(self, codes: Array) -> Plane:
        return Plane(self.flatten(codes), Framing(self.titles))

    def mark_centers(self, ax: Axes, centers: Array) -> None:
        """Small crosses, numbered to one side. A disc would hide a cluster that has drawn tight."""
        flat = np.pad(self.flatten(centers), ((0, 0), (0, 1)))[:, :2]
        ax.plot(*flat.T, **CROSS, zorder=6, gid="centres")
        room = room_among(ax, flat, 4)
        for c, xy in enumerate(flat[:MOST_NAMED]):
            outwards = (xy - flat.mean(axis=0)) / (np.ptp(flat) or 1)
            box = {"boxstyle": "circle,pad=0.15", "fc": "white", "ec": color(c), "lw": 1.5}
            room.write(str(c), xy, 15, outwards, size=8, weight="bold", bbox=box, gid=f"centre {c}")

    def setup(self, ax: Axes, versions: list[Array]) -> None:
        """Fit the axes round every version of the codes."""
        flat = np.vstack([self.flatten(codes) for codes in versions])
        self.plane(versions[-1]).setup(ax, np.quantile(flat, [0, 1], axis=0))


def _round_a_circle(means: Array) -> Array:
    """Evenly spaced places, with similar clusters next to each other."""
    ranks = leaves_list(linkage(pdist(means), "average", optimal_ordering=True)).argsort()
    angles = 2 * np.pi * ranks / len(means)
    return np.column_stack([np.cos(angles), np.sin(angles)])
