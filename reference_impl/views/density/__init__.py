"""Pictures for lessons 03, 04 and 20."""

from reference_impl.views.density.hills import show_hills
from reference_impl.views.density.icicle import show_condensed_trees
from reference_impl.views.density.landscape import show_landscapes
from reference_impl.views.density.quakes import largest_clusters, show_quakes

__all__ = [
    "largest_clusters",
    "show_condensed_trees",
    "show_hills",
    "show_landscapes",
    "show_quakes",
]
