"""Lessons 17 and 18: maps of data that has too many columns to draw."""

from reference_impl.algorithms.embedding.neighbor_layout import umap
from reference_impl.algorithms.embedding.power_iteration import pca
from reference_impl.algorithms.embedding.quality import neighbors_kept
from reference_impl.algorithms.embedding.smacof import mds
from reference_impl.algorithms.embedding.stochastic_neighbors import tsne

__all__ = ["mds", "neighbors_kept", "pca", "tsne", "umap"]
