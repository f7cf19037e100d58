"""Pictures for lesson 02."""

from reference_impl.views.kmeans.palette import repainting

__all__ = ["repainting"]
