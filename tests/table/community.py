import networkx as nx
import numpy as np

from reference_impl import leiden, louvain
from tests.table import Row, assert_never_rises, three_blobs


def climbs(run):
    G, r = nx.from_scipy_sparse_array(run.affinities), run.arguments["resolution"]
    assert_never_rises(-run.series("modularity")[1])
    for step in run:
        communities = nx.utils.groups(dict(enumerate(step.labels))).values()
        assert np.isclose(step.modularity, nx.community.modularity(G, communities, resolution=r))
        assert len(set(zip(step.groups, step.labels, strict=True))) == step.groups.max() + 1
    if run.method is leiden:
        assert all(nx.is_connected(G.subgraph(members)) for members in communities)


ROWS = [
    Row(
        method,
        settings=lambda X, unit: {"affinity": "neighbors", "n_neighbors": min(len(X), 5)},
        invariants=climbs,
        fields=("labels", "modularity"),
        out_of_range=({"resolution": 0}, {"n_neighbors": 24}, {"affinity": "gaussian"}),
        data=lambda d, seed: three_blobs(d, seed)[::2],
    )
    for method in (louvain, leiden)
]
