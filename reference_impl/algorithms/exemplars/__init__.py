"""Lesson 21: clusters that are each represented by one of their own points."""

from reference_impl.algorithms.exemplars.propagation import affinity_propagation

__all__ = ["affinity_propagation"]
