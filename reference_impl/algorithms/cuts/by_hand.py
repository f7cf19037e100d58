"""The price of a cut, or of values on the vertices, that the reader has chosen."""

from typing import Any

import numpy as np

from reference_impl.algorithms.cuts.graphs import degrees, dense, without_loops
from reference_impl.algorithms.cuts.validation import marks_fit, values_fit
from reference_impl.inputs import Affinities, Points
from reference_impl.trace import Step, Steps, traced


@traced(max_points=1_000, check=marks_fit, summary=("labels", "cut"))
def price_cut(W: Affinities, *, marked: Any = None) -> Steps:
    """The three prices of cutting off the marked vertices. In `explore`, a click marks one."""
    W = dense(without_loops(W))
    inside = np.zeros(len(W), bool) if marked is None else np.asarray(marked, bool)
    cut = W[inside][:, ~inside].sum()
    yield Step("cut", affinities=W, labels=inside * 1, cut=cut)
    sizes = np.array([inside.sum(), (~inside).sum()])
    volumes = np.array([degrees(W)[inside].sum(), degrees(W)[~inside].sum()])
    yield Step("price", sizes=sizes, volumes=volumes)


@traced(max_points=40, check=values_fit, summary=("objective",))
def price_values(f: Points, *, W: Affinities) -> Steps:
    """J = T / S, for one value on each vertex. In `explore`, the values can be dragged."""
    f, W = f[:, 0], dense(without_loops(W))
    differences = f[:, None] - f  # f_i - f_j
    T = (W * differences**2).sum() / 2  # the table holds each edge twice
    pulls = (W * differences).sum(axis=1)
    yield Step("disagree", affinities=W, disagreement=T, pulls=pulls)
    S = ((f - f.mean()) ** 2).sum()
    yield Step("price", spread=S, objective=T / S)
