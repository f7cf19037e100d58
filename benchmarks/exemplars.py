"""Affinity propagation with its trace, against scikit-learn."""

from hierarchy import chunks
from measure import against_scikit_learn
from sklearn.cluster import AffinityPropagation

from reference_impl import affinity_propagation

X = next(chunks(1))[:500]
SETTINGS = {"preference": -200, "damping": 0.8}

if __name__ == "__main__":
    against_scikit_learn(
        "Affinity propagation, 500 points",
        lambda: affinity_propagation(X, **SETTINGS),
        lambda: AffinityPropagation(**SETTINGS, convergence_iter=38, random_state=0).fit(X),
    )
