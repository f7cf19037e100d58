"""Pictures of many methods at once."""

from reference_impl.views.comparison.asteroids import show_families
from reference_impl.views.comparison.errors import show_errors
from reference_impl.views.comparison.gallery import show_gallery

__all__ = ["show_errors", "show_families", "show_gallery"]
