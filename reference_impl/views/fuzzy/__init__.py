"""Pictures for lessons 12 to 14."""

from reference_impl.views.fuzzy.scan import on_the_scan, show_slices
from reference_impl.views.fuzzy.stills import show_hills, show_maps, show_masks, show_weights

__all__ = ["on_the_scan", "show_hills", "show_maps", "show_masks", "show_slices", "show_weights"]
