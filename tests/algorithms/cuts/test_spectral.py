import numpy as np
import pytest
from scipy import linalg, sparse
from sklearn.cluster import SpectralClustering

from reference_impl import datasets, eigengap, gaussian_kernel, neighbor_graph, spectral
from tests.oracles import same_partition

BLOCKS = np.kron(np.eye(3), np.ones((3, 3)))
ASSIGNS = ("kmeans", "zero", "median", "cluster_qr")


def of_graph(W, k, **settings):
    return spectral(W, k, affinity="precomputed", **{"seed": 0, **settings})


def test_a_path_has_the_known_cosine_spectrum():
    W, j = np.eye(8, k=1) + np.eye(8, k=-1), np.arange(8)
    plain = of_graph(W, 2, laplacian="plain", assign="zero")
    assert np.allclose(plain.eigenvalues, 2 - 2 * np.cos(np.pi * j / 8))
    assert np.allclose(plain.eigenvectors[:, 1], -np.cos(np.pi * (j + 0.5) / 8) / 2)
    shown = [step.eigenvector for step in plain if step.phase == "eigenvector"]
    assert np.array_equal(np.column_stack(shown), plain.eigenvectors)
    assert plain.labels.tolist() == [0] * 4 + [1] * 4
    assert np.allclose(of_graph(W, 2).eigenvalues, 1 - np.cos(np.pi * j / 7))


@pytest.mark.parametrize("assign", ["kmeans", "cluster_qr"])
@pytest.mark.parametrize(
    ("data", "k", "ours", "theirs"),
    [
        (datasets.moons(), 2, {"gamma": 50}, {"gamma": 50}),
        (datasets.blobs(spreads=0.8), 4, {"gamma": 0.5}, {"gamma": 0.5}),
        (
            datasets.moons(400, 0.08),
            2,
            {"affinity": "neighbors", "n_neighbors": 15},
            {"affinity": "nearest_neighbors", "n_neighbors": 15},
        ),
    ],
)
def test_it_agrees_with_scikit_learn(data, k, ours, theirs, assign):
    fit = SpectralClustering(k, assign_labels=assign, random_state=0, **theirs).fit(data.X)
    assert same_partition(spectral(data, k, assign=assign, seed=0, **ours).labels, fit.labels_)


def test_cluster_qr_agrees_with_scikit_learn_where_clusters_overlap():
    from sklearn.cluster._spectral import cluster_qr

    run = spectral(datasets.uniform(150), 5, assign="cluster_qr")
    assert same_partition(run.labels, cluster_qr(np.array(run.eigenvectors)))


def test_k_means_works_on_unit_rows():
    run = spectral(datasets.uneven(120), 5, gamma=0.3, seed=0)
    means = np.array([run.embedding[run.labels == c].mean(axis=0) for c in range(5)])
    assert np.array_equal(((run.embedding[:, None] - means) ** 2).sum(axis=2).argmin(1), run.labels)


@pytest.mark.parametrize("laplacian", ["normalized", "plain"])
@pytest.mark.parametrize("data", [datasets.uniform(400), datasets.moons(400)], ids=["one", "two"])
def test_the_sparse_solver_agrees_with_the_dense_one(data, laplacian):
    W = neighbor_graph(data) * 1e-12
    thin, full = (of_graph(form, 4, laplacian=laplacian) for form in (W, W.toarray()))
    assert sparse.issparse(thin.affinities)
    np.testing.assert_allclose(thin.eigenvalues, full.eigenvalues, rtol=1e-6)
    assert np.allclose(thin.eigenvectors, full.eigenvectors, atol=1e-6)


@pytest.mark.parametrize("data", [datasets.moons(), datasets.rings()], ids=["moons", "rings"])
def test_the_defaults_follow_curved_clusters(data):
    assert np.array_equal(spectral(datasets.standardize(data.X), 2, seed=0).labels, data.labels)


def test_zero_finds_unequal_groups_and_the_median_forces_halves():
    data = datasets.blobs([(0, 0), (7, 0)], [80, 20])
    assert np.array_equal(spectral(data, 2, gamma=0.5, assign="zero").labels, data.labels)
    W = gaussian_kernel(data, 0.5)
    D = np.diag(W.sum(axis=1))
    f = linalg.eigh(D - W, D)[1][:, 1]
    assert same_partition(of_graph(W, 2, assign="median").labels, f > np.median(f))


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix])
def test_components_become_clusters(form):
    run = of_graph(form(BLOCKS), 3)
    assert run.labels.tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    assert np.allclose(run.eigenvalues, [0] * 3 + [1.5] * 6)
    assert eigengap(run.eigenvalues) == 3


@pytest.mark.parametrize("seed", range(4))
def test_more_components_than_k_get_a_warning_and_one_answer(seed):
    with pytest.warns(UserWarning, match="3 components"):
        assert of_graph(BLOCKS, 2, seed=seed).labels.tolist() == [0] * 3 + [1] * 6


def test_the_largest_component_stands_alone_among_many():
    W = linalg.block_diag(*[np.ones((2, 2))] * 20, np.ones((5, 5)))
    with pytest.warns(UserWarning, match="21 components"):
        assert of_graph(W, 2).labels.tolist() == [0] * 40 + [1] * 5


@pytest.mark.parametrize("assign", ASSIGNS)
@pytest.mark.parametrize("link", [0, 1e-30])
def test_two_pieces_are_split_however_faint_their_link(assign, link):
    assert of_graph(BLOCKS[:6, :6] + link, 2, assign=assign).labels.tolist() == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("laplacian", ["normalized", "plain"])
def test_a_point_out_of_the_kernels_reach_is_noise(laplacian):
    with pytest.warns(UserWarning, match=r"no edge at 1 .* row 2.* lower gamma"):
        run = spectral([0, 1, 14, 4, 5], 2, gamma=1, laplacian=laplacian, seed=0)
    assert run.labels.tolist() == [0, 0, -1, 1, 1]


def test_a_graph_without_edges_is_refused():
    with pytest.raises(ValueError, match="only 0 of the graph's 3 vertices"):
        of_graph(np.eye(3), 2)


@pytest.mark.parametrize("affinity", ["gaussian", "neighbors"])
def test_copies_of_a_point_stay_together(affinity):
    run = spectral([2] * 15 + [7] * 15, 2, affinity=affinity, seed=0)
    assert run.labels.tolist() == [0] * 15 + [1] * 15


@pytest.mark.parametrize("unit", [1, 0.1], ids=["exactly", "but for rounding"])
def test_neighbours_that_tie_all_count(unit):
    W = neighbor_graph(unit * np.arange(6), 2)
    assert np.array_equal(W.toarray(), np.eye(6, k=1) + np.eye(6, k=-1))


def test_a_pile_too_large_to_link_is_refused():
    with pytest.raises(ValueError, match=r"has 3,200 nearest.*drop the repeated rows"):
        neighbor_graph(np.zeros(3200))


def test_one_cluster_and_a_cluster_for_each_point():
    assert spectral([0, 1, 3], 1).labels.tolist() == [0, 0, 0]
    assert spectral([0, 1, 3], 3).labels.tolist() == [0, 1, 2]


def test_too_many_points_are_sent_to_the_neighbour_graph():
    with pytest.raises(ValueError, match="at most 4,000: use a neighbour graph"):
        spectral(np.arange(4001), 2)
    with pytest.raises(ValueError, match="at most 4,000"):
        of_graph(np.broadcast_to(1.0, (4001, 4001)), 2)


def test_the_eigengap_counts_the_eigenvalues_below_it():
    assert eigengap([0.9, 0, 0.1, 1]) == 2
    assert eigengap(spectral(datasets.blobs(), 2, gamma=0.5, seed=0).eigenvalues) == 4
    with pytest.raises(ValueError, match="two or more"):
        eigengap([0])
