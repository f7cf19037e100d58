"""A drill on affinity propagation."""

import numpy as np

from reference_impl.algorithms.exemplars import affinity_propagation
from reference_impl.drills.problem import (
    NAMES,
    Problem,
    has_tie,
    paragraphs,
    table,
    topic,
    written,
)


@topic("affinity-propagation", lesson="21")
def first_round(rng: np.random.Generator) -> Problem | None:
    """The first round of affinity propagation, for one candidate."""
    x, price = np.sort(rng.choice(10, 4, replace=False)), int(rng.integers(5, 21))
    c = int(rng.integers(1, 3))
    start, first, second = affinity_propagation(x, preference=-price, damping=0, max_iter=1)[:3]
    S, r, support = start.S.round(), first.R[:, c].round(), round(second.A[c, c])
    if has_tie(-S) or not support or not r[c] + support:
        return None
    name, rivals = NAMES[c], np.delete(S, c, axis=1).max(axis=1)
    return Problem(
        question=paragraphs(
            f"Four points lie on a line, and the preference is {written(-price)}. Carry out the "
            f"first round of affinity propagation for the candidate {name}, with no damping.",
            table(["point", *NAMES[:4]], ["position", *x]),
        ),
        answer={f"r({name}, {name})": r[c], f"a({name}, {name})": support},
        solution=paragraphs(
            "A similarity is minus a squared distance, and the diagonal holds the preference. The "
            f"availabilities start at 0, so r(i, {name}) is s(i, {name}) less the best other entry "
            "in row i.",
            table(
                ["i", *(f"s(i, {each})" for each in NAMES[:4]), "best other", f"r(i, {name})"],
                *([NAMES[i], *S[i], rivals[i], r[i]] for i in range(4)),
            ),
            f"So r({name}, {name}) = **{written(r[c])}**. The positive responsibilities from the "
            f"other points add up to a({name}, {name}) = **{written(support)}**. The two make "
            f"{written(r[c] + support)}, so {name} is {'' if r[c] + support > 0 else 'not '}an "
            "exemplar after this round.",
        ),
        given={"x": x, "price": price, "c": c},
    )
