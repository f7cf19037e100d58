"""Pictures of the checks on a clustering, of clusters in their own units, and the report."""

from reference_impl.views.analysis.report import Report
from reference_impl.views.analysis.stills import show_columns

__all__ = ["Report", "show_columns"]
