"""Mutual information: how much one labelling tells about another, and how much of that is luck."""

import numpy as np
from scipy.special import gammaln

from reference_impl.algorithms.evaluation.overlaps import Overlaps, overlaps
from reference_impl.inputs import Array, Count, Labels, Seed, checked
from reference_impl.trace import Step, Steps, traced


@traced(summary=("information", "expected", "score"))
def mutual_information(a: Labels, b: Labels, *, shuffles: Count = 20, seed: Seed = None) -> Steps:
    """Add up the information cell by cell, see what shuffled labels get, and adjust for that.

    Parameters
        a, b      Two labellings of the same points, such as their classes and their clusters.
                  Noise (-1) counts as one more group.
        shuffles  How many times to shuffle b. This illustrates chance; the score is exact.
        seed      An integer or a NumPy generator, for the shuffles.

    Result
        information  MI, in nats.
        expected     E, the mean MI over all possible shuffles.
        score        AMI, as `adjusted_mutual_info_score` gives it.

    Phases: count; cell for each cell that holds points; shuffle; adjust.
    Cost: O(n log n) for each table.
    Reference: Vinh, Epps and Bailey (2010), Information theoretic measures for clusterings
        comparison.
    """
    rng = np.random.default_rng(seed)
    table = overlaps(a, b)
    information = 0.0
    yield Step("count", table=table, information=information)
    for cell, term in enumerate(information_terms(table)):
        information += term
        yield Step("cell", cell=cell, term=term, information=information)
    for _ in range(shuffles):
        shuffled = overlaps(a, rng.permutation(b))
        yield Step("shuffle", shuffled=shuffled, by_chance=information_terms(shuffled).sum())
    expected, ceiling = expected_information(table), mean_entropy(table)
    yield Step("adjust", expected=expected, ceiling=ceiling, score=adjusted(table))


def information_terms(table: Overlaps) -> Array:
    """(n_gc / n) log(n_gc / (n_g n_c / n)) for each cell that holds points. MI is their sum."""
    n, n_gc = table.counts.sum(), table.counts
    n_g, n_c = table.a_sizes[table.rows], table.b_sizes[table.columns]  # row and column totals
    expected_counts = n_g / n * n_c
    return n_gc / n * np.log(n_gc / expected_counts)


def entropy(sizes: Array) -> float:
    """H = Σ p log(1/p), where p is each group's share of the points."""
    shares = sizes / sizes.sum()
    return float(np.sum(shares * np.log(1 / shares)))


def mean_entropy(table: Overlaps) -> float:
    """The ceiling for MI: the mean of the two labellings' entropies."""
    return (entropy(table.a_sizes) + entropy(table.b_sizes)) / 2


def expected_information(table: Overlaps) -> float:
    """E, the mean MI over all shuffles: each count m that a cell could hold, by its probability."""
    n, total = table.counts.sum(), 0.0
    # Cells with the same row and column totals contribute alike, so each kind is worked out once.
    row_kinds = np.column_stack(np.unique(table.a_sizes, return_counts=True))
    column_kinds = np.column_stack(np.unique(table.b_sizes, return_counts=True))
    for r, rows in row_kinds:
        for s, columns in column_kinds:
            m = np.arange(max(1, r + s - n), min(r, s) + 1)
            chance = np.exp(log_choose(r, m) + log_choose(n - r, s - m) - log_choose(n, s))
            total += rows * columns * np.sum(chance * m / n * np.log(m / r * n / s))
    return float(total)


def log_choose(n: int, m: Array | int) -> Array:
    """The logarithm of the number of ways to choose m things from n."""
    return gammaln(n + 1) - gammaln(m + 1) - gammaln(n - m + 1)


def adjusted(table: Overlaps) -> float:
    """AMI = (MI − E) / (ceiling − E), where E is what shuffled labels get on average."""
    if table.same_partition:
        return 1.0
    if {len(table.a_sizes), len(table.b_sizes)} & {1, table.counts.sum()}:
        return 0.0  # with all points together, or all apart, every shuffle gives the same MI
    expected = expected_information(table)
    return float((information_terms(table).sum() - expected) / (mean_entropy(table) - expected))


@checked
def mutual_info_score(a: Labels, b: Labels) -> float:
    """MI in nats, from 0 upwards. It rises with the number of groups, even for random labels.

    Parameters
        a, b  Two labellings of the same points: numbers or names. Noise (-1) is one more group.

    Cost: O(n log n).
    Reference: Vinh, Epps and Bailey (2010), Information theoretic measures for clusterings
        comparison.
    """
    return max(0.0, float(information_terms(overlaps(a, b)).sum()))


@checked
def adjusted_mutual_info_score(a: Labels, b: Labels) -> float:
    """AMI: 1 if two labellings are the same partition, and about 0 if they are unrelated.

    The ceiling is the mean of the two entropies, as in scikit-learn.

    Parameters
        a, b  Two labellings of the same points: numbers or names. Noise (-1) is one more group.

    Cost: O(n log n) for the table, and O(nk) for the expected MI of k groups.
    Reference: Vinh, Epps and Bailey (2010), Information theoretic measures for clusterings
        comparison.
    """
    return adjusted(overlaps(a, b))
