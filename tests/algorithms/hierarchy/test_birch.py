import weakref

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import AgglomerativeClustering, Birch
from sklearn.metrics import adjusted_rand_score

from reference_impl import birch
from tests.table import three_blobs

X = np.random.default_rng(0).permutation(three_blobs(2))


@pytest.mark.parametrize("threshold", [0.2, 0.5, 1])
def test_it_agrees_with_scikit_learn_while_its_tree_is_one_leaf(threshold):
    fit, run = Birch(threshold=threshold, n_clusters=3).fit(X), birch(X, 3, threshold=threshold)
    assert np.allclose(run.means, fit.subcluster_centers_)
    assert adjusted_rand_score(run.labels, fit.labels_) == 1


def test_with_a_summary_for_each_point_it_is_wards_method_and_copies_count():
    points = np.random.default_rng(1).normal(size=(30, 3))
    copies = np.repeat(points, repeats := np.arange(30) % 7 + 1, axis=0)
    ward = AgglomerativeClustering(5).fit_predict(copies)
    assert adjusted_rand_score(np.repeat(birch(copies, 5).groups, repeats), ward) == 1


@pytest.mark.parametrize("budget_mb", [0, 64])
def test_a_file_read_in_chunks_gives_the_tables_centres_and_no_labels(tmp_path, budget_mb):
    pd.DataFrame(X).to_csv(tmp_path / "rows.csv", index=False)
    with pd.read_csv(tmp_path / "rows.csv", chunksize=7) as chunks:
        run = birch(chunks, 3, max_summaries=8, budget_mb=budget_mb)
    assert np.allclose(run.centers, birch(X, 3, max_summaries=8).centers)
    assert "rebuild" in run.phases
    assert "labels" not in run[-1].fields


def test_a_stream_leaves_no_chunk_behind_and_few_steps():
    earlier = []

    def chunks():
        for seed in range(40):
            assert sum(ref() is not None for ref in earlier) <= 2
            earlier.append(weakref.ref(chunk := three_blobs(2, seed)))
            yield chunk

    run = birch(chunks(), 3, max_summaries=10)
    assert run.sizes.sum() == 1800
    assert len(run) < 90
    assert np.allclose(run.centers, [[0, 0], [6, 1], [12, 7]], atol=0.2)


def test_each_of_the_first_ten_rows_is_shown_and_then_every_tenth_more():
    run = birch(np.arange(24.0), 2, max_summaries=30)
    assert [step.seen for step in run if step.phase == "read"] == [
        *range(1, 11),
        *range(12, 21, 2),
        23,
    ]


def test_the_threshold_rises_only_when_there_is_one_summary_too_many():
    assert birch([0, 10, 30, 70], 2, max_summaries=4).threshold == 0
    assert birch([0, 10, 30, 70, 150], 2, max_summaries=4).threshold > 0


def test_a_chunk_with_no_rows_is_passed_over():
    assert birch(iter([X[:0], X]), 3).seen == len(X)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (iter([]), "no rows.*only once"),
        (iter([X, X[:, :1]]), "chunk 1 of X has 1 columns"),
        (iter([X, [[0, 0], [np.nan, 1]]]), "chunk 1 of X has missing values in row 1"),
        (iter(X), "chunk 0 of X is flat"),
        (iter([[[2], [2], [7]]]), "only 2 summaries"),
        ([X, X], r"pass iter\(X\)"),
    ],
)
def test_a_bad_stream_is_refused_with_the_cure(given, message):
    with pytest.raises(ValueError, match=message):
        birch(given, 3)


def test_a_threshold_that_leaves_too_few_summaries_is_refused():
    with pytest.raises(ValueError, match="lower k or threshold"):
        birch(X, 3, threshold=100)
