"""Pictures for lesson 08."""

from reference_impl.views.hierarchy.branches import show_branches
from reference_impl.views.hierarchy.stills import show_trees

__all__ = ["show_branches", "show_trees"]
