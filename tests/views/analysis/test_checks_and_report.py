from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from reference_impl import datasets, method_named, named, reference_test, stability
from reference_impl.views.analysis import Report
from reference_impl.views.places import Places
from reference_impl.views.view import view_of

X = np.random.default_rng(0).normal(np.repeat([0, 12, 24], 15)[:, None], 1, (45, 2))
DBSCAN = method_named("dbscan", eps=2, min_samples=4)


def view(run):
    return view_of(run.method)(run)


def test_the_reader_works_out_a_jaccard_index():
    eight = named([0, 1, 4, 5, 7, 8, 9, 10], rows="ABCDEFGH")
    run = stability(eight, k=2, resamples=1, seed=74)
    turn = view(run).turn(run[2], run[1])
    assert "was {A, B, D}" in turn.question
    assert turn.answer == pytest.approx(2 / 3)
    shown = view(run).details(run[2])["cluster, in this resample"]
    assert shown.tolist() == ["0", "0", "not drawn", "1", "1", "not drawn", "1", "1"]


def test_the_reader_works_out_the_p_value():
    run = reference_test(X, max_k=3, copies=3, seed=0)
    assert view(run).turn(run[4], run[3]).answer == 1 / 4


def test_a_method_that_takes_no_k_is_not_said_to_have_tried_several():
    run = reference_test(X, method=DBSCAN, copies=4, seed=0)
    assert view(run).caption(run[0]).startswith("In the data, the method finds 3 clusters")
    for step in (run[number] for number in range(1, 5)):
        found, caption = len(set(step.copy_labels) - {-1}), view(run).caption(step)
        assert (f"finds {found} cluster" if found else "finds only noise") in caption
        assert "k =" not in caption


def test_the_pointer_does_not_take_a_copys_points_for_rows_of_the_data():
    run = reference_test(X, max_k=2, copies=1, seed=0)
    for number, has_rows in (0, True), (1, False):
        axes = Figure().subplots(1, 2)
        view(run).setup(axes, run[number])
        view(run).draw(axes, run[number])
        assert bool(axes[0].findobj(Places)) == has_rows


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "three.csv"
    pd.DataFrame(X, columns=["a", "b"]).to_csv(path, index=False)
    return Report(
        question="Kinds?",
        data=datasets.read_table(path, quiet=True),
        fit=stability(X, 3, resamples=5, seed=0),
        tests=[reference_test(X, max_k=3, seed=0)],
    )


def test_clear_groups_are_reported_with_their_sizes_and_typical_rows(report):
    assert "45 rows used, the method put 45 into 3 clusters, of 15, 15 and 15" in report.verdict()
    assert "each cluster comes back" in report.verdict()
    assert "No more than 3 clusters were tried" in " ".join(report.cautions())
    groups = X.reshape(3, 15, 2)
    nearest = np.linalg.norm(groups - groups.mean(axis=1, keepdims=True), axis=2).argmin(axis=1)
    typical = sorted(map(int, report.table().loc["(row nearest the mean)"].iloc[:3]))
    assert typical == list(nearest + np.array([0, 15, 30]) + 2)  # the header is row 1


def test_the_verdict_claims_no_more_than_was_checked(report):
    too_many = replace(report, fit=stability(X, 9, resamples=5, seed=0))
    assert "do not rely on" in too_many.verdict()
    assert "for 3 clusters, not for these 9" in " ".join(too_many.cautions())
    hasty = replace(report, tests=[reference_test(X, max_k=3, copies=2, seed=0)])
    assert "Too few copies" in hasty.verdict()


def test_a_report_refuses_another_files_fit_and_never_replaces_a_table(report):
    with pytest.raises(ValueError, match="fit has 20 rows but the data has 45"):
        replace(report, fit=stability(X[:20], 2, resamples=1, seed=0))
    with pytest.raises(ValueError, match=r"end it with \.html"):
        report.save(report.data.path)
