"""Pictures for lesson 07."""

from reference_impl.views.mixture.crabs import crab_shapes
from reference_impl.views.mixture.stills import (
    show_histogram,
    show_lower_bound,
    show_mixtures,
    show_offsets,
)

__all__ = ["crab_shapes", "show_histogram", "show_lower_bound", "show_mixtures", "show_offsets"]
