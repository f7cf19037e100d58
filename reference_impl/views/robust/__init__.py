"""Pictures for lessons 10 and 11, and for the maximal density estimator."""

from reference_impl.views.robust.outlines import OutlineView, show_outlines
from reference_impl.views.robust.pulls import MeanAndMedian
from reference_impl.views.robust.stills import show_lines, show_losses

__all__ = ["MeanAndMedian", "OutlineView", "show_lines", "show_losses", "show_outlines"]
