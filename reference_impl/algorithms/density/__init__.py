"""Clusters as crowded regions."""

from reference_impl.algorithms.density.components import threshold_graph
from reference_impl.algorithms.density.dbscan_clustering import dbscan
from reference_impl.algorithms.density.hdbscan_clustering import hdbscan
from reference_impl.algorithms.density.mode_seeking import mean_shift
from reference_impl.algorithms.density.neighborhoods import k_distances
from reference_impl.algorithms.density.optics_ordering import optics
from reference_impl.algorithms.density.outlier_factor import local_outlier_factor
from reference_impl.algorithms.density.spanning_tree import merge_tree

__all__ = [
    "dbscan",
    "hdbscan",
    "k_distances",
    "local_outlier_factor",
    "mean_shift",
    "merge_tree",
    "optics",
    "threshold_graph",
]
