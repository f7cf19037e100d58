"""The adjusted Rand index: agreement on which pairs of points belong together."""

from math import comb

from reference_impl.algorithms.evaluation.overlaps import overlaps
from reference_impl.inputs import Array, Labels, checked


@checked
def adjusted_rand_score(a: Labels, b: Labels) -> float:
    """ARI: 1 if two labellings are the same partition, and about 0 if they are unrelated.

    Parameters
        a, b  Two labellings of the same points: numbers or names. Noise (-1) is one more group.

    Cost: O(n log n). The pairs are counted from the table, never listed.
    Reference: Hubert and Arabie (1985), Comparing partitions.
    """
    table = overlaps(a, b)
    if table.same_partition:
        return 1.0
    T = pairs_within(table.counts)  # together in both labellings
    P, Q = pairs_within(table.a_sizes), pairs_within(table.b_sizes)
    N = comb(len(a), 2)
    # (T - PQ/N) / ((P + Q)/2 - PQ/N), in Python's integers, which neither round nor overflow.
    return 2 * (T * N - P * Q) / ((P + Q) * N - 2 * P * Q)


def pairs_within(sizes: Array) -> int:
    """How many pairs of points share a group."""
    return sum(comb(size, 2) for size in sizes.tolist())
