"""Pictures for lessons 03 and 04."""

from reference_impl.views.density.icicle import show_condensed_trees
from reference_impl.views.density.landscape import show_landscapes
from reference_impl.views.density.quakes import largest_clusters, show_quakes

__all__ = ["largest_clusters", "show_condensed_trees", "show_landscapes", "show_quakes"]
