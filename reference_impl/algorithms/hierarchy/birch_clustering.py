"""BIRCH: read the rows once into a few summaries, and cluster those."""

import numpy as np

from reference_impl.algorithms.geometry import nearest_center, squared_distances
from reference_impl.algorithms.hierarchy.summaries import Summaries, Summary, merged, radius
from reference_impl.algorithms.hierarchy.validation import (
    CountForStream,
    PointsOrChunks,
    SummaryCount,
)
from reference_impl.inputs import Array, NonNegative
from reference_impl.trace import Step, Steps, traced


@traced(summary=("labels", "centers", "threshold"))
def birch(
    X: PointsOrChunks,
    k: CountForStream,
    *,
    threshold: NonNegative = 0,
    max_summaries: SummaryCount = 200,
) -> Steps:
    """Put each row into the nearest summary that can take it, then merge the summaries into k.

    Parameters
        X              n x d points, or an iterator of such tables, which is read once. For a large
                       file, pass `pd.read_csv(path, chunksize=10_000)`.
        k              The number of clusters.
        threshold      The largest radius of a summary, at first. It rises whenever there are too
                       many summaries, so 0 is a safe start.
        max_summaries  The most summaries to keep, up to 2,000. This fixes the memory.

    Result
        centers    k x d: the means of the merged summaries.
        labels     Each point's nearest centre. An iterator has gone by then, and gets none: read
                   it again, and give each chunk to `place_points`.
        sizes, means, radii  The summaries.
        threshold  The threshold at the end.

    The paper files its summaries in a tree, to find a near one quickly. Ours keeps one list, finds
    the nearest, and sets no outliers aside. The rule for raising the threshold is ours. A summary
    holds a mean and squared distances from it, and not the paper's raw sums, which lose digits.

    Phases: read (each of the first ten rows, then whenever a tenth more have been read), rebuild,
        cluster, and assign if X is a table.
    Cost: O(nmd) time and O(md + m²) memory, for m summaries. The rows' order affects the result.
    Reference: Zhang, Ramakrishnan and Livny (1996), BIRCH: an efficient data clustering method for
        very large databases; Lang and Schubert (2020), BETULA, for the form of the summaries.
    """
    is_table = isinstance(X, np.ndarray)
    summaries, next_shown = Summaries(), 1
    for seen, x in enumerate(X if is_table else (x for chunk in X for x in chunk), start=1):
        summaries.insert(Summary(1, x.copy(), 0), threshold)
        if seen == next_shown:
            next_shown += 1 + seen // 10
            yield Step("read", seen=seen, threshold=threshold, **summaries.fields())
        while len(summaries.items) > max_summaries:
            threshold = higher_threshold(summaries, threshold)
            summaries = rebuilt(summaries, threshold)
            yield Step("rebuild", seen=seen, threshold=threshold, **summaries.fields())
    if len(summaries.items) < k:
        raise ValueError(
            f"k = {k}, but the rows make only {len(summaries.items)} summaries at a threshold of "
            f"{threshold:.3g}: lower k or threshold, or raise max_summaries"
        )
    groups, centers = merge_down(summaries.items, k)
    yield Step("cluster", seen=seen, groups=groups, centers=centers, **summaries.fields())
    if is_table:
        yield Step("assign", labels=nearest_center(X, centers))


def higher_threshold(summaries: Summaries, threshold: float) -> float:
    """5% above the old threshold, or above what lets a quarter merge with their nearest."""
    d2 = squared_distances(summaries.means, summaries.means)
    np.fill_diagonal(d2, np.inf)
    nearest = [summaries.items[c] for c in d2.argmin(axis=1)]
    radii = [radius(merged(a, b)) for a, b in zip(summaries.items, nearest, strict=True)]
    return 1.05 * max(threshold, float(np.quantile(radii, 0.25)))


def rebuilt(old: Summaries, threshold: float) -> Summaries:
    """Insert the old summaries into an empty list, as if each were a row. No row is read again."""
    new = Summaries()
    for summary in old.items:
        new.insert(summary, threshold)
    return new


def merge_down(summaries: list[Summary], k: int) -> tuple[Array, Array]:
    """Ward's method: merge the pair with the least (n_a n_b / (n_a + n_b)) d², until k are left."""
    clusters, groups = list(summaries), np.arange(len(summaries))
    n, means = np.array([s.n for s in clusters], float), np.array([s.mean for s in clusters])
    costs = np.outer(n, n) / np.add.outer(n, n) * squared_distances(means, means)
    np.fill_diagonal(costs, np.inf)
    for _ in range(len(summaries) - k):
        a, b = divmod(costs.argmin(), len(costs))
        clusters[a] = merged(clusters[a], clusters[b])
        n[a], means[a], groups[groups == b] = clusters[a].n, clusters[a].mean, a
        to_a = n * n[a] / (n + n[a]) * squared_distances(means, means[[a]])[:, 0]
        is_other = (groups == np.arange(len(groups))) & (groups != a)
        costs[a] = costs[:, a] = np.where(is_other, to_a, np.inf)
        costs[b] = costs[:, b] = np.inf
    left, groups = np.unique(groups, return_inverse=True)
    return groups, means[left]
