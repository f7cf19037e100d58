"""Pictures of many methods at once."""

from reference_impl.views.comparison.asteroids import show_families
from reference_impl.views.comparison.bells import show_under_bells
from reference_impl.views.comparison.errors import show_errors
from reference_impl.views.comparison.gallery import show_gallery, show_row
from reference_impl.views.comparison.scores import show_scores

__all__ = [
    "show_errors",
    "show_families",
    "show_gallery",
    "show_row",
    "show_scores",
    "show_under_bells",
]
