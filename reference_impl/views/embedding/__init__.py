"""Pictures for lessons 17 and 18."""

from reference_impl.views.embedding.maps import MapView, colored_by
from reference_impl.views.embedding.stills import show_maps, show_parts

__all__ = ["MapView", "colored_by", "show_maps", "show_parts"]
