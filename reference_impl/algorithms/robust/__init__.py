"""Lessons 10 and 11: robust statistics, medoids and ellipsoids. Lesson 15: maximal density."""

from reference_impl.algorithms.robust.breakdown_point import breakdown, sensitivity_curve
from reference_impl.algorithms.robust.classical import classical_ellipsoid
from reference_impl.algorithms.robust.gmve_clustering import gmve
from reference_impl.algorithms.robust.l1 import l1_regression
from reference_impl.algorithms.robust.lms import lms_regression
from reference_impl.algorithms.robust.ls import ls_regression
from reference_impl.algorithms.robust.lts import lts_regression
from reference_impl.algorithms.robust.m_location import m_estimate
from reference_impl.algorithms.robust.m_regression_estimator import m_regression
from reference_impl.algorithms.robust.mde_clusters import mde_clustering
from reference_impl.algorithms.robust.mde_estimator import mde
from reference_impl.algorithms.robust.mve_estimator import mve
from reference_impl.algorithms.robust.pam import kmedoids
from reference_impl.algorithms.robust.trimmed import trimmed_kmeans
from reference_impl.algorithms.robust.weiszfeld import geometric_median

__all__ = [
    "breakdown",
    "classical_ellipsoid",
    "geometric_median",
    "gmve",
    "kmedoids",
    "l1_regression",
    "lms_regression",
    "ls_regression",
    "lts_regression",
    "m_estimate",
    "m_regression",
    "mde",
    "mde_clustering",
    "mve",
    "sensitivity_curve",
    "trimmed_kmeans",
]
