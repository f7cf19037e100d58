"""Lesson 16: whether a clustering can be trusted."""

from reference_impl.algorithms.analysis.catalogue import method_named
from reference_impl.algorithms.analysis.references import reference_test, structureless
from reference_impl.algorithms.analysis.resampling import stability
from reference_impl.algorithms.analysis.validation import check_suits

__all__ = ["check_suits", "method_named", "reference_test", "stability", "structureless"]
