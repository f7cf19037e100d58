"""Lesson 01: scores for a clustering."""

from reference_impl.algorithms.evaluation.davies_bouldin_index import (
    davies_bouldin,
    davies_bouldin_score,
)
from reference_impl.algorithms.evaluation.information import (
    adjusted_mutual_info_score,
    mutual_info_score,
)
from reference_impl.algorithms.evaluation.pairs import adjusted_rand_score
from reference_impl.algorithms.evaluation.silhouettes import (
    centroid_silhouette_score,
    silhouette,
    silhouette_score,
)

__all__ = [
    "adjusted_mutual_info_score",
    "adjusted_rand_score",
    "centroid_silhouette_score",
    "davies_bouldin",
    "davies_bouldin_score",
    "mutual_info_score",
    "silhouette",
    "silhouette_score",
]
