"""Lesson 19: the communities of a graph."""

from reference_impl.algorithms.community.leiden_method import leiden
from reference_impl.algorithms.community.louvain_method import louvain
from reference_impl.algorithms.community.modularity_score import modularity

__all__ = ["leiden", "louvain", "modularity"]
