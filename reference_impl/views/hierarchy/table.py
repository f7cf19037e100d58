"""The distances between clusters at any stage, rebuilt from the points and drawn as a table."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle
from scipy.spatial.distance import cdist

from reference_impl.algorithms.geometry import distances_from
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.views.hierarchy.dendrogram import Dendrogram
from reference_impl.views.places import locate
from reference_impl.views.style import HEAT, INK, TINTS
from reference_impl.views.words import num

MOST_WRITTEN = 8  # a larger table is shown by colour alone
POOLING: dict[str, np.ufunc] = {"single": np.minimum, "complete": np.maximum, "average": np.add}


class DistancePanel:
    """Rows and columns follow the tree's leaves, so that a merge fuses two that are neighbours."""

    def __init__(self, run: Trace, tree: Dendrogram) -> None:
        self.tree, self.linkage, self.X = tree, run.arguments["linkage"], run.X[tree.order]
        D = distances_from(run.X, metric=run.arguments["metric"])
        self.D = D[np.ix_(tree.order, tree.order)]
        self.scale = Normalize(0, max(D.max(), tree.heights.max()) or 1)

    def between(self, clusters: Array) -> Array:
        """The linkage distance between each two of these clusters, by its definition."""
        firsts, sizes = self.tree.firsts[clusters], self.tree.sizes[clusters]
        if self.linkage in POOLING:
            pool = POOLING[self.linkage].reduceat
            table = pool(pool(self.D, firsts, axis=0), firsts, axis=1)
            return table / np.outer(sizes, sizes) if self.linkage == "average" else table
        means = np.add.reduceat(self.X, firsts) / sizes[:, None]
        ward = np.sqrt(2 * np.outer(sizes, sizes) / np.add.outer(sizes, sizes))
        return cdist(means, means) * (ward if self.linkage == "ward" else 1)

    def written(self, distance: float) -> str:
        """A distance, in as many digits as a cell has room for."""
        return num(distance, 3 if self.tree.n <= 6 else 2)

    def setup(self, ax: Axes, names: Any) -> None:
        n = self.tree.n
        texts = self.tree.name_leaves(ax, names, 2.2)
        ax.set_yticks(range(len(texts)), texts, size=min(9.0, 145 / n))
        ax.tick_params(length=0)
        ax.set(xlim=(-0.5, n - 0.5), ylim=(n - 0.5, -0.5), title="Distances between clusters")
        starts = np.column_stack([np.full(n, -0.5), np.arange(n)])
        locate(ax, starts, self.tree.order, ends=starts + np.array([n, 0]))
        ax.spines[:].set_visible(False)
        if n > MOST_WRITTEN:
            ax.figure.colorbar(ScalarMappable(self.scale, HEAT), ax=ax, fraction=0.05, aspect=30)

    def draw(self, ax: Axes, made: int) -> None:
        tree, clusters = self.tree, self.tree.clusters_after(made)
        table = np.ma.array(self.between(clusters), mask=np.eye(len(clusters), dtype=bool))
        edges = np.append(tree.firsts[clusters], tree.n) - 0.5
        lines = {"edgecolors": "white", "lw": 1} if tree.n <= MOST_WRITTEN else {}
        ax.pcolormesh(edges, edges, table, norm=self.scale, cmap=HEAT, gid=TINTS, **lines)  # type: ignore[arg-type]
        if tree.n <= MOST_WRITTEN:
            middles = (edges[1:] + edges[:-1]) / 2
            for (i, j), value in np.ma.ndenumerate(table):
                ink = "white" if self.scale(value) > 0.6 else INK
                look: dict[str, Any] = {"ha": "center", "va": "center", "size": 8.5, "color": ink}
                ax.text(middles[j], middles[i], self.written(value), **look)
        if made == tree.n - 1:
            middle = (tree.n - 1) / 2
            ax.text(middle, middle, "one cluster:\nno distances left", ha="center", va="center")
        elif made:
            node = tree.n + made - 1
            new_row = Rectangle((-0.5, tree.firsts[node] - 0.5), tree.n, tree.sizes[node])
            new_row.set(fill=False, ec=INK, lw=1.6, clip_on=False)
            ax.add_artist(new_row)
