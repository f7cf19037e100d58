"""Pictures for lesson 09."""

from reference_impl.views.neural.galleries import show_map, show_placed, show_rows

__all__ = ["show_map", "show_placed", "show_rows"]
