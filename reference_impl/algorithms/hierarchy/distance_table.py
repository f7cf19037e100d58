"""The table of distances between clusters, which shrinks by a row at each merge."""

import numpy as np

from reference_impl.inputs import Array


class DistanceTable:
    """The distances between the current clusters. Those of a cluster that has gone are infinite.

    Searching the whole table for every merge would cost n³ in all. So each row keeps a bound that
    none of its entries is below, and only the row with the lowest bound is searched.
    """

    def __init__(self, distances: Array) -> None:
        self._table = distances if distances.flags.owndata else distances.copy()
        np.fill_diagonal(self._table, np.inf)
        self._bounds = self._table.min(axis=1)

    def __getitem__(self, cluster: int) -> Array:
        return self._table[cluster]

    def closest_pair(self) -> tuple[int, int, float]:
        """The two nearest clusters, the lower number first, and their distance."""
        while True:
            a = int(self._bounds.argmin())
            b = int(self._table[a].argmin())
            if self._table[a, b] == self._bounds[a]:
                return a, b, float(self._table[a, b])
            self._bounds[a] = self._table[a, b]  # its nearest cluster has since been merged

    def replace_pair(self, a: int, b: int, to_union: Array) -> None:
        """Put the union of a and b in a's row and column, and strike out b's."""
        to_union[a] = to_union[b] = np.inf
        self._table[a] = self._table[:, a] = to_union
        self._table[b] = self._table[:, b] = np.inf
        np.minimum(self._bounds, to_union, out=self._bounds)
        self._bounds[a], self._bounds[b] = to_union.min(), np.inf
