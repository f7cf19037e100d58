"""Lesson 05: cutting a graph."""

from reference_impl.algorithms.cuts.cut_values import cut_weight, normalized_cut, ratio_cut
from reference_impl.algorithms.cuts.kernels import gaussian_kernel, linear_kernel, neighbor_graph
from reference_impl.algorithms.cuts.laplacians import eigengap
from reference_impl.algorithms.cuts.spectral_clustering import spectral
from reference_impl.algorithms.cuts.stoer_wagner import min_cut

__all__ = [
    "cut_weight",
    "eigengap",
    "gaussian_kernel",
    "linear_kernel",
    "min_cut",
    "neighbor_graph",
    "normalized_cut",
    "ratio_cut",
    "spectral",
]
