"""Lessons 08 and 21: hierarchical clustering."""

from reference_impl.algorithms.hierarchy.birch_clustering import birch
from reference_impl.algorithms.hierarchy.cuts import cut_by_count, cut_by_depth, cut_by_height
from reference_impl.algorithms.hierarchy.merging import agglomerative
from reference_impl.algorithms.hierarchy.splitting import divisive

__all__ = ["agglomerative", "birch", "cut_by_count", "cut_by_depth", "cut_by_height", "divisive"]
