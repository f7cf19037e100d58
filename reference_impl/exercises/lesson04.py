"""Exercises and questions on HDBSCAN."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from reference_impl.algorithms.density.hdbscan_clustering import condensed_tree, hdbscan
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close, same_partition
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced

Cases = Iterator[dict[str, Any]]


def reachability(D: Array, min_samples: int) -> Array:
    core = np.sort(D, axis=1)[:, min_samples - 1]
    return np.maximum(D, np.maximum(core[:, None], core[None, :]))


def _distance_tables() -> Cases:
    for points, min_samples in ([0, 1, 4], 1), ([0, 1, 4], 2), ([0, 1, 4], 3), ([2, 2, 3, 9], 2):
        x = np.array(points, dtype=float)
        yield {"D": abs(x - x[:, None]), "min_samples": min_samples}
    X = np.random.default_rng(4).normal(size=(12, 2))
    yield {"D": cdist(X, X), "min_samples": 4}


def _with_core(combine: Callable) -> Callable:
    return lambda D, min_samples: combine(D, np.sort(D, axis=1)[:, min_samples - 1])


def prim(R: Array) -> list[tuple[int, int, float]]:
    inside, edges = [0], []
    while len(inside) < len(R):
        leaving = R[inside].copy()  # a row for each point of the tree
        leaving[:, inside] = np.inf  # an edge must end outside it
        row, j = np.unravel_index(leaving.argmin(), leaving.shape)
        edges.append((inside[row], int(j), leaving[row, j]))
        inside.append(int(j))
    return edges


def _length_tables() -> Cases:
    for points, m in (
        ([0, 3], 1),
        ([0, 1, 3], 1),
        ([0, 2, -3], 1),
        ([2, 2, 3, 9], 1),
        ([0, 1, 4], 2),
    ):
        x = np.array(points, dtype=float)
        yield {"R": reachability(abs(x - x[:, None]), m)}


def _is_a_shortest_tree(got: Any, R: Array) -> bool:
    if np.shape(got) != (len(R) - 1, 3):
        return False
    i, j, lengths = np.asarray(got, dtype=float).T
    ends, joined = (i.astype(int), j.astype(int)), np.zeros(R.shape, dtype=bool)
    joined[ends] = True
    is_tree = connected_components(joined, directed=False)[0] == 1 and min(*i, *j) >= 0
    least = sum(length for _, _, length in prim(R))
    return is_tree and close(lengths, R[ends]) and close(lengths.sum(), least)


def _from_the_newest(R: Array) -> list[tuple[int, int, float]]:
    path = [0]
    while rest := [j for j in range(len(R)) if j not in path]:
        path.append(rest[R[path[-1], rest].argmin()])
    return [(i, j, R[i, j]) for i, j in pairwise(path)]


def best_total(parents: Array, stability: Array) -> float:
    best = np.zeros(len(parents))
    for b in range(len(parents) - 1, 0, -1):
        best[b] = max(stability[b], best[parents == b].sum())
    return best[parents == 0].sum()


def _short_sighted(parents: Array, stability: Array) -> float:
    best = np.zeros(len(parents))
    for b in range(len(parents) - 1, 0, -1):
        best[b] = max(stability[b], stability[parents == b].sum())
    return best[parents == 0].sum()


def _stabilities() -> Cases:
    for parents, stability in [
        ([-1], [5]),
        ([-1, 0, 0], [9, 2, 3]),
        ([-1, 0, 0, 1, 1], [1, 7, 3, 2, 4]),
        ([-1, 0, 0, 1, 1], [1, 5, 3, 2, 4]),
        ([-1, 0, 0, 1, 1, 3, 3], [1, 6, 1, 1, 3, 2, 2]),
        ([-1, 0, 0, 2, 2, 4, 4, 6, 6], [2, 1, 9, 1, 7, 2, 1, 4, 5]),
    ]:
        yield {"parents": np.array(parents), "stability": np.array(stability, dtype=float)}


def _any_tree(rng: Generator, n: int) -> Array:
    """The parents in a tree whose splits are mostly in two, and come in any order."""
    parents = [-1]
    while len(parents) < n:
        leaves = [b for b in range(len(parents)) if b not in parents]
        parents += [rng.choice(leaves)] * rng.choice([2, 2, 2, 3])
    return np.array(parents)


def _any_stabilities(rng: Generator, n: int) -> tuple:
    parents = _any_tree(rng, n)
    return parents, untidy.positive(rng, len(parents))


@traced
def my_hdbscan(X: Array, min_cluster_size: int, min_samples: int) -> Steps:
    edges = prim(reachability(cdist(X, X), min_samples))
    parents, stability, homes = condensed_tree(edges, min_cluster_size)
    T = np.zeros(len(parents))
    for b in reversed(range(len(parents))):  # up: the best total within each branch
        T[b] = max(stability[b], T[parents == b].sum())
    cluster = np.full(len(parents), -1)
    yield Step("start", labels=cluster[homes])
    for b in range(1, len(parents)):  # down: select, or take the parent's cluster
        if cluster[parents[b]] != -1:
            cluster[b] = cluster[parents[b]]
        elif stability[b] >= T[parents == b].sum():
            cluster[b] = cluster.max() + 1
        yield Step("branch", labels=cluster[homes])
    return True


def _data_sets() -> Cases:
    for points, size, m in [
        ([0, 1, 4], 2, 1),  # the root never splits
        ([0, 1, 5, 6, 20], 2, 1),
        ([0, 4, 9, 13, 33, 35], 2, 1),  # a parent wins
        ([0, 1, 4, 5, 15, 17], 2, 1),  # its children do
        ([0, 2, 4, 5, 7, 8, 10, 12, 16, 17], 2, 1),  # they tie
        ([0, 1, 4, 5, 8.25, 9.25, 12.25, 13.25, 40, 42], 2, 1),  # its grandchildren win
    ]:
        yield {"X": np.array(points, float)[:, None], "min_cluster_size": size, "min_samples": m}


def _any_data_set(rng: Generator, n: int) -> tuple:
    return rng.normal(size=(4 * n, 2 + n % 2)).round(3), 2 + n // 6, 1 + n % 4


def _same_clusters(got: Trace, expected: Trace) -> bool:
    return same_partition(got.labels, expected.labels)


def _ending_with(change: Callable[[Trace], Array]) -> Method:
    """A run that ends with labels made from our result."""

    def steps(X: Array, size: int, m: int) -> Steps:
        yield Step("end", labels=change(hdbscan(X, size, min_samples=m)))

    return traced(steps)


def leaf_labels(parents: Array, homes: Array) -> Array:
    labels = np.full(len(homes), -1)
    leaves = [b for b in range(1, len(parents)) if b not in parents]
    for c, leaf in enumerate(leaves):
        labels[homes == leaf] = c
    return labels


def _homes() -> Cases:
    for parents, homes in [
        ([-1, 0, 0], [1, 1, 2, 2]),
        ([-1, 0, 0], [1, 0, 2, 2, 1]),
        ([-1], [0, 0, 0]),
        ([-1, 0, 0, 1, 1], [3, 3, 1, 4, 4, 2, 2, 0]),
        ([-1, 0, 0, 2, 2, 3, 3], [6, 1, 5, 4, 3, 2, 1, 4, 5, 6]),
    ]:
        yield {"parents": np.array(parents), "homes": np.array(homes)}


def _any_homes(rng: Generator, n: int) -> tuple:
    parents = _any_tree(rng, n)
    return parents, untidy.labels(rng, len(parents) + n, len(parents))


EXERCISES = [
    Code(
        name="04-reachability",
        answer=reachability,
        cases=_distance_tables,
        drawn=lambda rng, n: (untidy.distances(rng, n), int(rng.integers(1, n + 1))),
        hints=[
            "Sort each row of D. Its first entry is the point's distance to itself.",
            "np.maximum compares two arrays entry by entry. core[:, None] is a column, which "
            "gives row i the value core[i]; core[None, :] does the same for columns.",
        ],
        mistakes=[
            Mistake(
                lambda D, min_samples: reachability(D, min_samples + 1),
                "The point itself is the first, so the core distance has index min_samples - 1.",
            ),
            Mistake(
                _with_core(lambda D, core: np.maximum(D, core)),
                "Both points must be core, and this uses only the column's core distance.",
            ),
            Mistake(
                _with_core(lambda D, core: np.maximum(D, core[:, None])),
                "Both points must be core, and this uses only the row's core distance.",
            ),
            Mistake(
                lambda D, min_samples: reachability(D, min_samples) * (1 - np.eye(len(D))),
                "Let the diagonal follow the formula too, so that it holds the core distances.",
            ),
        ],
        explanation="""
            Three things must hold at once: i is core, j is core, and they are neighbours. Each
            holds from some ε upwards, so all three hold from the largest of those. With
            `min_samples=1` every core distance is 0, and D comes back as it was. This table takes
            n² numbers, which is why `hdbscan` works out only one row of it at a time.
        """,
    ),
    Code(
        name="04-prim",
        answer=prim,
        cases=_length_tables,
        drawn=lambda rng, n: (reachability(untidy.distances(rng, n), 1 + n % 3),),
        accepts=_is_a_shortest_tree,
        hints=[
            "Keep a list of the points in the tree. It starts as [0], and grows by one each round.",
            "R[inside] has the edges from the tree. In a copy, set inside's columns to np.inf.",
            "np.unravel_index(A.argmin(), A.shape) gives the row and column of A's least entry.",
        ],
        mistakes=[
            Mistake(
                _from_the_newest,
                "Each of your edges starts at the newest point. It may start anywhere in the tree.",
            ),
            Mistake(
                lambda R: [(i, j) for i, j, _ in prim(R)],
                "Each edge needs three numbers: its two points, and then its length.",
            ),
        ],
        explanation="""
            Each round looks at every edge from the tree to a point outside it, and takes the
            shortest. That is up to n² entries in each of n − 1 rounds. The version in the player
            remembers each outside point's shortest edge so far. Only the newest point of the tree
            can improve on that, so a round needs just one row of the table.
        """,
    ),
    ByHand(
        name="04-by-hand",
        answer={"S(0, 4, 9, 13)": 0.6, "S(0, 4)": 0.1, "S(33, 35)": 0.9, "clusters": 2},
        hints=[
            "The gaps are 4, 5, 4, 20 and 2. A gap breaks at λ = 1 / gap, the widest first.",
            "The four points on the left are born at λ = 1/20 and split at λ = 1/5. Each adds the "
            "difference to their stability.",
        ],
        mistakes=[
            Mistake({"S(0, 4, 9, 13)": 0.8}, "Measure from the branch's birth, not from λ = 0."),
            Mistake({"S(0, 4, 9, 13)": 0.15}, "That is one point's part. Add up all four."),
            Mistake({"S(0, 4, 9, 13)": 60}, "Those are differences of distance. Use λ = 1 / ε."),
            Mistake({"clusters": 3}, "Do the two pairs together beat their parent?"),
        ],
        explanation="""
            The root splits at λ = 1/20 = 0.05. The four on the left stay together until the gap of
            5 breaks at λ = 0.2, so S = 4 × 0.15 = 0.6. Each of their pairs lasts from 0.2 to 0.25,
            so S = 2 × 0.05 = 0.1. The pair on the right lasts from 0.05 to 0.5, so S = 0.9.

            The two left pairs total 0.2, which loses to their parent's 0.6, so there are two
            clusters. In the lesson's example the pairs won, as the gap between them was twice the
            gap within them. Here it is only a quarter wider.
        """,
    ),
    Code(
        name="04-mend",
        answer=best_total,
        starter=_short_sighted,
        cases=_stabilities,
        drawn=_any_stabilities,
        hints=[
            "Draw a tree in which a weak branch has two strong children, and a parent above it.",
            "When a parent is judged, what is the most that each child's subtree can offer?",
        ],
        mistakes=[
            Mistake(_short_sighted, "A parent is still meeting its children, and not their best."),
            Mistake(
                lambda parents, stability: max(stability[0], best_total(parents, stability)),
                "The root may not be selected.",
            ),
        ],
        explanation="""
            The faulty line held a branch against its children's *own* stabilities. But a child may
            already have lost to its children, and then they are the real rivals. With
            `best[parents == b]`, each subtree hands up the most that it can offer, however deep
            that lies. The fault can show only in a tree with three levels below the root.
        """,
    ),
    WholeAlgorithm(
        name="04-hdbscan",
        answer=my_hdbscan,
        fields=("labels",),
        cases=_data_sets,
        drawn=_any_data_set,
        same=_same_clusters,
        mistakes=[
            Mistake(
                _ending_with(lambda run: np.where(run.selected[run.homes], run.labels, -1)),
                "Points that fall out below a selected branch belong to it too. Pass its cluster "
                "down to its descendants.",
            ),
            Mistake(
                _ending_with(lambda run: leaf_labels(run.branches["parent"], run.homes)),
                "You select only leaves. A parent is kept if its stability is at least the total "
                "of T over its children.",
            ),
            Mistake(
                _ending_with(lambda run: 0 * run.labels),
                "The root may not be selected. Begin the way down at branch 1.",
            ),
        ],
        hints=[
            "The first half is three calls in a row: reachability, prim and condensed_tree.",
            "Work out T for every branch as in exercise 4. Then give each branch a cluster, at "
            "first -1, and go through the branches from number 1 onwards.",
            "If the parent has a cluster, copy it. If not, and stability[b] is at least the total "
            "of T over b's children, begin a new one. The labels are cluster[homes].",
        ],
        explanation="""
            The way up finds what each branch could offer. The way down takes the first branch, on
            each path from the root, that is as good as all that lies below it. A point's home may
            be far below the selected branch, which is why the cluster is handed down. A point
            whose home is above every selected branch keeps −1, and is noise.
        """,
    ),
    Judgement(
        name="04-segments",
        hints=[
            "What did HDBSCAN do with a single round cloud?",
            "What is a strength measured against, and what would a convincing tree look like?",
        ],
        points=[
            "that HDBSCAN cannot answer with one cluster, so it may split a single cloud?",
            "that every cluster has points of strength 1, so strengths cannot vouch for it?",
            "that the 70% of noise belongs in the report?",
            "a check: the condensed tree, other settings, or resampled data?",
        ],
        answer="""
            Two small clusters amid 70% noise is just what one round cloud gives, because the root
            may not be selected and any chance dip in its middle then wins. The strengths are no
            evidence. Each is relative to its own cluster's end, so the most short-lived cluster
            has members of strength 1, and usually little else.

            I would look at the condensed tree: are the two branches deep, or stubs under a large
            root? I would change `min_samples`, and run again on random halves of the cells, to
            see whether the same two groups return. Whatever the outcome, the report must say that
            they describe only 30% of the cells.
        """,
    ),
    Code(
        name="04-leaves",
        answer=leaf_labels,
        cases=_homes,
        drawn=_any_homes,
        same=same_partition,
        hints=[
            "A leaf is a branch whose number appears nowhere in parents.",
            "A point belongs to a leaf only if that leaf is its home. All the others are noise.",
        ],
        mistakes=[
            Mistake(
                lambda parents, homes: np.where(homes == 0, -1, homes),
                "A point that fell out of a branch with children is in no leaf, so it is noise.",
            ),
            Mistake(
                lambda parents, homes: np.where(np.isin(homes, parents), -1, homes),
                "If the root never splits, it still may not be a cluster.",
            ),
        ],
        explanation="""
            Leaves are the densest peaks, so this rule finds finer clusters, and pays with more
            noise: every point that fell out higher up is lost. It never uses the stabilities, so
            `min_cluster_size` alone keeps chance clumps out. In scikit-learn it is
            `cluster_selection_method="leaf"`.
        """,
    ),
]

QUESTIONS = [
    Question(
        name="04-recall-k-distance",
        text="""
            A point's distances to the other points are 2, 3, 5, 8 and 9. With min_samples = 4,
            what is the least eps at which it is a core point?
        """,
        answer=5,
        wrong={
            8: "The point counts itself, so it needs only three of the others.",
            3: "Within 3 there are three points: itself and two others. It needs four.",
        },
        explanation="""
            Its distances, with the 0 to itself, run 0, 2, 3, 5. The fourth is its k-distance, which
            this lesson will use for every point.
        """,
    ),
    Question(
        name="04-recall-raise",
        text="""
            With eps = 5, DBSCAN finds 3 clusters among 20 points, and every point is core. We raise
            eps to 8, and keep min_samples as it is. What is the greatest number of clusters that it
            might now find?
        """,
        answer=3,
        wrong={
            1: "They may all join, but they need not. The gaps between them could be wider than 8.",
            2: "Nothing says that any two of them are within 8 of each other.",
            4: "A fourth would have to split off from one of the three. Can a larger eps remove "
            "an edge, or a core point?",
        },
        explanation="""
            Every core point stays core, and every edge stays an edge. So as eps rises, groups of
            core points can join, but never part. That is what lets one tree hold them all.
        """,
    ),
    Question(
        name="04-cut",
        text="""
            Cut the finished tree of the eight points with a horizontal line at height 4.5. How
            many pieces are there?
        """,
        answer=3,
        wrong={
            5: "Five joins lie below the cut. Each leaves one piece fewer than before, from eight.",
            2: "Two bars lie above the cut. Count the upright lines it crosses: H has one too.",
            4: "G joins E and F at height 4, which is below the cut.",
        },
        explanation="""
            The cut crosses three upright lines, under which hang ABCD, EFG and H. These are the
            components of the threshold graph with θ = 4.5.
        """,
    ),
    Question(
        name="04-three-groups",
        text="""
            Step on, and watch the three groups. At what ε, in km, does Aguanga join Idyllwild? The
            picture's title gives ε.
        """,
        answer=7.58,
        wrong={
            7: "At 7 km they are still two pieces, as they were in lesson 03. Step on.",
            8: "They are one piece by then. Find the step at which two large pieces join.",
            20: "That is the distance between their middles. Their nearest core points are much "
            "closer.",
        },
        explanation="""
            They join at step 173, where ε is 7.58 km. Look at the string at that step: it is still
            in two pieces, with events round them that are not yet core.
        """,
        within=0.035,
        veils=1,
    ),
    Question(
        name="04-prim-plain",
        text="""
            Start Prim's algorithm from G (9, 6), with plain distances. It adds F (9, 2), and then E
            (7, 2). The others are A (0, 0), B (0, 1), C (2, 1), D (2, 2) and H (2, 8). How long is
            the next edge?
        """,
        answer=5,
        wrong={
            1: "That is the shortest edge anywhere. The next edge must have one end in the tree.",
            4.47: "That edge joins E to G, which are both in the tree already.",
            7.28: "That is the edge from G to H. The edge may leave from any point of the tree, "
            "and not only from the first.",
        },
        explanation="""
            The shortest edge out is from E to D. The three edges so far have the lengths 4, 2 and
            5: Prim's algorithm finds the same edges as the rising threshold, but in another order.
        """,
    ),
    Question(
        name="04-branches",
        text="""
            Go through the other five breaks in the same way. How many branches are there in all,
            counting the root?
        """,
        answer=5,
        wrong={
            6: "When G leaves EFG, there is only one large side. So EF is not a new branch: it is "
            "#2, carrying on.",
            3: "Look at the break of ABCD. Each of its sides has 2 points, which is enough to be "
            "large.",
            4: "The root counts too, and a split always makes at least two children.",
            7: "A new branch is born only at a break with two large sides. Only two of the breaks "
            "have them.",
        },
        explanation="""
            Only one more break has two large sides. It ends #1, and gives birth to #3 (AB) and #4
            (CD).
        """,
        veils=1,
    ),
    Question(
        name="04-lambda",
        text="""
            One group holds together while ε falls from 2 km to 1 km, and another while it falls
            from 11 km to 10 km. Work out how far λ rises for each. How many times as large is the
            first rise as the second?
        """,
        answer=55,
        wrong={
            1: "The two falls in ε are equal. Turn each radius into λ = 1 / ε before you subtract.",
            10: "That compares λ at the ends of the two lives. We want the rise during each life.",
            0.5: "That is the first rise alone. Divide it by the second, which is 1/10 − 1/11.",
        },
        explanation="""
            The first rise is 1 − 1/2 = 0.5. The second is 1/10 − 1/11 = 1/110. So in λ, the first
            group lasts 55 times as long.
        """,
        within=0.6,
    ),
    Question(
        name="04-area",
        text="""
            Branch #1 is born at λ = 0.2 with four points, and splits in two at λ = 0.5. What is its
            stability?
        """,
        answer=1.2,
        wrong={
            0.3: "That is the stay of one point. Add up the stays of all four.",
            2: "A stay is counted from the branch's birth at 0.2, and not from 0.",
            3.2: "The points last until λ = 1, but after 0.5 their stay counts for the children.",
            12: "That measures the stays in ε, from 5 to 2. Use λ.",
        },
        explanation="""
            Its icicle is a rectangle, 4 wide and 0.3 long. Step the player on to 19, to see its two
            children.
        """,
        veils=1,
    ),
    Question(
        name="04-select",
        text="""
            Choose among branches #1 to #4 in the table above. What is the greatest total stability
            that the rules allow?
        """,
        answer=2.65,
        wrong={
            1.85: "That is #1 with #2. Branch #1 is the largest single branch, but what do its "
            "two children make together?",
            3.85: "That takes all four. The points A to D would then be in two clusters each.",
            2: "That is right for the points A to D. Branch #2 shares no point with them, so it "
            "can be added.",
            2.85: "Branch #1 cannot be selected together with either of its children.",
        },
        explanation="""
            For A to D we can have either #1, with 1.2, or both #3 and #4, with 2. Nothing competes
            with #2. So the best total is 2 + 0.65.
        """,
        veils=1,
    ),
    Question(
        name="04-early-leaver",
        text="""
            G fell out of branch #2 at λ = 0.25, long before that branch ended. H fell out of the
            root. We have selected #2, #3 and #4. Which of G and H would you expect to be noise?
        """,
        answer="H alone",
        wrong={
            "Both": "Falling out ends a point's share of the area. But G was in branch #2 when it "
            "was born, and that is the group that was selected.",
            "G alone": "G was in a selected branch for a while. Was H ever in one?",
            "Neither": "H left before any selected branch was born, so it was never in one. "
            "HDBSCAN does not hand such points to the nearest cluster.",
        },
        explanation="""
            G was in a selected branch when that branch was born, and so it keeps the label. H was
            never in one.
        """,
        veils=1,
    ),
    Question(
        name="04-rivals",
        text="""
            A branch with stability 1.5 splits into two leaves: a tight swarm with stability 100,
            and a thin group with stability 2. It is a child of the root. What is selected?
        """,
        answer="Both of the leaves",
        wrong={
            "The swarm alone": "The thin group has far less area, but the two share no point. "
            "Nothing is gained by leaving it out.",
            "The parent alone": "The parent's 1.5 is held against its children's total, which is "
            "102.",
            "The swarm and the parent": "A branch cannot be selected together with its own "
            "descendant.",
        },
        explanation="""
            A branch competes only with its own descendants, and with the branches from which it
            descends. A thin group never has to beat a swarm somewhere else.
        """,
    ),
    Question(
        name="04-too-large",
        text="""
            At 50, two clusters are left: the 50 events off Kodiak, and central Alaska, which has
            over 200. Central Alaska has no break with two sides of 55 or more. How many clusters
            will there be with min_cluster_size = 55?
        """,
        answer=0,
        wrong={
            1: "Kodiak's events now merely fall out, so central Alaska is never born as a child. "
            "Which branch is it, and may that be selected?",
            2: "Kodiak has only 50 events, so it is no longer large enough to be a branch.",
            3: "A larger min_cluster_size can only remove splits from the tree.",
        },
        explanation="""
            Kodiak is too small to be a branch, so the root never splits, and the root may not be
            selected. Move the slider to see it.
        """,
        veils=1,
    ),
]
