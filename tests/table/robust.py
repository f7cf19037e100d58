import numpy as np
from scipy import stats
from scipy.spatial.distance import cdist

from reference_impl import (
    breakdown,
    classical_ellipsoid,
    geometric_median,
    gmve,
    kmedoids,
    l1_regression,
    lms_regression,
    ls_regression,
    lts_regression,
    m_estimate,
    m_regression,
    mde,
    mde_clustering,
    mve,
    trimmed_kmeans,
)
from tests.table import Row, assert_never_rises


def lengths(X, center):
    return np.linalg.norm(X - center, axis=1)


def mahalanobis(X, center, covariance):
    return cdist(X, [center], "mahalanobis", VI=np.linalg.inv(covariance))[:, 0] ** 2


def placed(run, point):
    """Where a point lies in the data's box, whatever the origin and the unit."""
    return (point - run.X.min(axis=0)) / np.ptp(run.X, axis=0)


def median_holds_below_half(run):
    for step in run:
        assert (step.values != run.X).any(axis=1).sum() == step.corrupted
        within = (run.X.min(axis=0) <= step.median) & (step.median <= run.X.max(axis=0))
        assert within.all() == (step.corrupted < len(run.X) / 2)


def weiszfeld(run):
    assert_never_rises(run.history("objective"))
    for step in run:
        assert np.isclose(step.objective, lengths(run.X, step.center).sum())
    assert run.objective <= cdist(run.X, run.X).sum(axis=1).min() * (1 + 1e-6)


def reweighted_mean(run):
    assert_never_rises(run.history("objective"))
    for step in run:
        if step.phase == "move":
            assert np.allclose(step.center, np.average(run.X, axis=0, weights=step.weights))


def response(X, unit):
    """A plane with noise, and every ninth point far above it."""
    noise = np.random.default_rng(0).normal(0, 0.3, len(X)) + 20 * (np.arange(len(X)) % 9 == 8)
    return {"y": X.sum(axis=1) + unit * noise}


def line_row(method, objective, *, variant="", out_of_range=(), slack=0.0, **settings):
    def invariants(run):
        values = run.history("objective")
        assert_never_rises(values - slack * np.arange(len(values)))
        for step in run:
            if "objective" in step.changed:
                r = run.arguments["y"] - step.intercept - run.X @ step.slopes
                assert np.allclose(step.residuals, r)
                assert np.isclose(step.objective, objective(r, step))

    return Row(
        method,
        settings=lambda X, unit: response(X, unit) | settings,
        invariants=invariants,
        fields=("intercept", "slopes", "objective"),
        out_of_range=({"y": [1, 2, 3]}, *out_of_range),
        answer=lambda run: run.slopes,
        variant=variant,
    )


def half(step):
    return (len(step.residuals) + len(step.slopes) + 2) // 2


def trimmed_squares(r, step):
    assert step.inliers.sum() == half(step)
    return np.sum((np.sort(r**2)[: half(step)]) if step.phase == "trim" else r[step.inliers] ** 2)


def pam(run):
    D = cdist(run.X, run.X)
    assert np.all(np.diff(run.series("objective")[1]) < 0)
    for step in run:
        assert np.isclose(step.objective, D[step.medoids].min(axis=0).sum())
        assert np.allclose(D[step.medoids[step.labels], range(len(D))], D[step.medoids].min(axis=0))
    for c in range(len(run.medoids)):
        others = D[np.delete(run.medoids, c)].min(axis=0)
        assert np.allclose(run.gains[c], run.objective - np.minimum(D, others).sum(axis=1))
    assert run.gains.max() < 1e-9


def trimming(run):
    assert_never_rises(run.history("objective"))
    for step in run:
        if step.phase == "trim":
            d2 = cdist(run.X, step.centers, "sqeuclidean")
            assert np.sum(step.labels == -1) == 4
            assert np.isclose(step.objective, np.sort(d2.min(axis=1))[:-4].sum())


def flags_by_the_cut(run):
    d2 = mahalanobis(run.X, run.center, run.covariance)
    assert np.allclose(run.d2, d2)
    assert np.array_equal(run.inliers, d2 <= stats.chi2.ppf(0.975, run.X.shape[1]))


def smallest_ellipsoid(run):
    flags_by_the_cut(run)
    assert_never_rises(run.history("log_volume"))
    for step in run:
        if step.phase == "keep":
            d2 = np.sort(mahalanobis(run.X, step.center, step.covariance))
            assert np.isclose(d2[(sum(run.X.shape) + 1) // 2 - 1], 1)


def peeling(run):
    left, q = np.ones(len(run.X), bool), stats.chi2.ppf(0.975, run.X.shape[1])
    for c, (center, covariance) in enumerate(zip(run.centers, run.covariances, strict=True)):
        inside = left & (mahalanobis(run.X, center, covariance) <= q)
        assert np.array_equal(inside, run.labels == c) and inside.sum() >= 10
        left &= ~inside
    assert np.array_equal(left, run.labels == -1)
    assert all(s.candidate.p >= 0.05 for s in run if s.phase == "remove")


def climbing(run):
    assert_never_rises(-run.history("objective"))
    for step in run:
        if step.phase == "reweigh":
            w = np.exp(-(lengths(run.X, step.center) ** 2) / (2 * step.scale**2))
            assert np.allclose(step.weights, w)
            assert np.isclose(step.objective, w.sum() / step.scale ** (run.X.shape[1] / 2))


def separate_circles(run):
    reach = np.sqrt(stats.chi2.ppf(0.975, run.X.shape[1]))
    apart = cdist(run.centers, run.centers) > reach * np.maximum.outer(run.scales, run.scales)
    assert np.array_equal(apart, ~np.eye(len(run.centers), dtype=bool))
    inside = cdist(run.X, run.centers) <= reach * run.scales
    assert np.array_equal(run.labels >= 0, inside.any(axis=1))


ELLIPSOID = {"fields": ("center", "covariance", "inliers"), "answer": lambda run: run.d2}

ROWS = [
    Row(
        breakdown,
        settings=lambda X, unit: {},
        invariants=median_holds_below_half,
        fields=("mean", "median", "std", "madn"),
        out_of_range=({"far": np.inf},),
        answer=lambda run: placed(run, run.mean),
    ),
    Row(
        geometric_median,
        settings=lambda X, unit: {},
        invariants=weiszfeld,
        fields=("center", "weights", "objective"),
        out_of_range=({"tol": -1}, {"max_iter": 0}),
        answer=lambda run: placed(run, run.center),
    ),
    *(
        Row(
            m_estimate,
            settings=lambda X, unit, loss=loss: {"loss": loss},
            invariants=reweighted_mean,
            fields=("center", "weights", "scale"),
            out_of_range=({"loss": "l2"}, {"c": 0}, {"scale": 0}, {"init": [1]}, {"rescale": 2}),
            answer=lambda run: run.weights,
            variant=loss,
        )
        for loss in ("huber", "tukey", "cauchy")
    ),
    line_row(ls_regression, lambda r, step: np.sum(r**2)),
    # The cap on the weights lets the sum rise by up to n ε / 2, with ε under 2e-5 here.
    line_row(l1_regression, lambda r, step: np.abs(r).sum(), slack=45 * 1e-5),
    line_row(
        lms_regression,
        lambda r, step: np.sort(r**2)[half(step) - 1],
        out_of_range=({"h": 3}, {"h": 46}, {"n_subsets": 0}),
        n_subsets=200,
    ),
    line_row(lts_regression, trimmed_squares, out_of_range=({"init": [1, 2]},), n_subsets=15),
    line_row(
        m_regression,
        lambda r, step: np.sum(2.385**2 / 2 * np.log(1 + (r / step.scale / 2.385) ** 2)),
        out_of_range=({"init": "median"}, {"c": -1}),
        loss="cauchy",
        init="least-squares",
    ),
    Row(
        kmedoids,
        settings=lambda X, unit: {"k": 3},
        invariants=pam,
        fields=("labels", "medoids", "objective"),
        out_of_range=({"metric": "taxi"}, {"init": "forgy"}),
    ),
    Row(
        trimmed_kmeans,
        settings=lambda X, unit: {"k": 3},
        invariants=trimming,
        fields=("labels", "centers", "objective"),
        out_of_range=({"trim": -0.1}, {"trim": 1}, {"trim": 10}, {"trim": 0.99}),
    ),
    Row(classical_ellipsoid, lambda X, unit: {}, flags_by_the_cut, **ELLIPSOID),
    Row(
        mve,
        lambda X, unit: {"n_subsets": 200},
        smallest_ellipsoid,
        out_of_range=({"n_subsets": 0},),
        **ELLIPSOID,
    ),
    Row(
        gmve,
        settings=lambda X, unit: {"min_size": 10, "min_density": 1, "n_subsets": 300},
        invariants=peeling,
        fields=("labels", "centers", "covariances"),
        out_of_range=({"min_size": 2}, {"min_p": 5}, {"min_density": -1}),
    ),
    Row(
        mde,
        settings=lambda X, unit: {"min_weight": 2, "restarts": 3},
        invariants=climbing,
        fields=("center", "scale", "weights"),
        out_of_range=({"scale": 0}, {"init": [1, 2, 3]}, {"min_weight": -1}),
        answer=lambda run: run.weights,
    ),
    Row(
        mde_clustering,
        settings=lambda X, unit: {"min_weight": 2, "n_starts": 8},
        invariants=separate_circles,
        fields=("labels", "centers", "scales"),
        out_of_range=({"n_starts": 0},),
    ),
]
