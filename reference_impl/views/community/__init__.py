"""Pictures for lesson 19."""

from reference_impl.views.community.stills import show_markers

__all__ = ["show_markers"]
