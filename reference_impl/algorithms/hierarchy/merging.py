"""Agglomerative clustering: the tree from the bottom up."""

from reference_impl.algorithms.geometry import distances_from
from reference_impl.algorithms.hierarchy.cuts import Depth, cut
from reference_impl.algorithms.hierarchy.distance_table import DistanceTable
from reference_impl.algorithms.hierarchy.linkages import LINKAGES, Linkage
from reference_impl.algorithms.hierarchy.tree import Tree
from reference_impl.algorithms.hierarchy.validation import require_sound_settings
from reference_impl.inputs import (
    GroupCount,
    Metric,
    NonNegative,
    PointsOrDistances,
)
from reference_impl.trace import Step, Steps, traced


@traced(max_points=10_000, check=require_sound_settings)
def agglomerative(
    X: PointsOrDistances,
    k: GroupCount | None = None,
    *,
    linkage: Linkage = "ward",
    metric: Metric = "euclidean",
    height: NonNegative | None = None,
    depth: Depth | None = None,
) -> Steps:
    """Start with every point alone, and merge the two nearest clusters until one is left.

    Parameters
        X        n x d points, or n x n distances. At most 10,000 rows. Pictures name the leaves
                 after a loaded table's rows, a DataFrame's index or `named(X, rows=...)`.
        k        The number of clusters to cut the finished tree into.
        linkage  The distance between clusters: "single", "complete", "average", "ward" or
                 "centroid". The last two need the Euclidean metric.
        metric   "euclidean", "manhattan", "cosine" or "precomputed".
        height   In place of k: cut the tree at this height.
        depth    In place of k: cut it this many forks below the root.

    Result
        labels  Each point's cluster, from 0, after the cut.
        merges  The whole tree, as SciPy's linkage matrix: row t makes node n + t, and holds its
                two children, its height and its size. `cut_by_count`, `cut_by_height` and
                `cut_by_depth` cut it again. Of tied pairs, the one with the first point goes first.

    Phases: start, n − 1 of merge, then cut.
    Cost: O(n²) memory, and close to O(n²) time once the distances are known.
    Reference: Lance and Williams (1967), A general theory of classificatory sorting strategies;
        Müllner (2011), Modern hierarchical, agglomerative clustering algorithms.
    """
    D = DistanceTable(distances_from(X, metric=metric))
    tree, link = Tree(len(X)), LINKAGES[linkage]
    yield Step("start", merges=tree.merges)
    for _ in range(len(X) - 1):
        P, Q, h = D.closest_pair()
        new_row = link(D[P], D[Q], h, tree.sizes[P], tree.sizes[Q], tree.sizes)
        D.replace_pair(P, Q, new_row)
        tree.join(P, Q, h)
        yield Step("merge", rule=link, merges=tree.merges, height=h)
    yield Step("cut", labels=cut(tree.merges, k, height, depth))
