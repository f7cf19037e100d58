"""Small data, and a learner's k-means."""

import numpy as np

from reference_impl import Step, traced

LINE = [0, 2, 10, 12]
SIX = np.array([[1, 1], [1, 3], [4, 2], [7, 4], [8, 6], [9, 5]])
START = [[1, 1], [4, 2]]


@traced
def mine(X, centers, fault=0, turns=2):
    for turn in range(turns + 1):
        labels = ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
        yield Step("assign", labels=labels)
        if turn < turns:
            centers = np.array([X[labels == c].mean(axis=0) for c in range(2)]) + fault * turn
            yield Step("update", centers=centers)
