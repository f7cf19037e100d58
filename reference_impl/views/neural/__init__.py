"""Pictures for lesson 09."""

from reference_impl.views.neural.galleries import show_pages, show_rows

__all__ = ["show_pages", "show_rows"]
