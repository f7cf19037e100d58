"""Lessons 02 and 21: k-means and its variants."""

from reference_impl.algorithms.kmeans.lloyd import kmeans, place_points
from reference_impl.algorithms.kmeans.minibatch import minibatch_kmeans
from reference_impl.algorithms.kmeans.spherical import spherical_kmeans

__all__ = ["kmeans", "minibatch_kmeans", "place_points", "spherical_kmeans"]
