import numpy as np
from scipy.special import logsumexp, softmax
from scipy.stats import norm
from sklearn.mixture import GaussianMixture

from reference_impl import Step, gmm, traced
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


def mixture(rng):
    k = draw.size(rng, 1, 4)
    x, means = rng.normal(0, 3, draw.size(rng)), rng.normal(0, 3, k)
    return x, draw.memberships(rng, 1, k)[0], means, rng.uniform(0.5, 9, k)


@second_opinion("07-e-step", mixture)
def e_step(x, weights, means, variances):
    return softmax(np.log(weights) + norm.logpdf(x[:, None], means, np.sqrt(variances)), axis=1)


@second_opinion("07-likelihood", mixture)
def log_likelihood(x, weights, means, variances):
    return logsumexp(norm.logpdf(x[:, None], means, np.sqrt(variances)), b=weights, axis=1).sum()


def groups_and_start(rng):
    k = draw.size(rng, 1, 3)
    x = np.concatenate([rng.normal(9 * c, 1, draw.size(rng, 5, 12)) for c in range(k)])
    means = 9 * np.arange(k) + rng.uniform(-2, 2, k)
    return x[:, None], rng.dirichlet(np.full(k, 20)), means, rng.uniform(4, 12, k)


def same_end(got, expected):
    return alike(got, dict(expected[-1].fields), atol=0.01)


@second_opinion("07-em", groups_and_start, same=same_end)
@traced
def in_one_step(X, weights, means, variances):
    start = {"weights_init": weights, "means_init": means[:, None]}
    settings = {"tol": 1e-10, "max_iter": 500, "reg_covar": 0, "init_params": "random"}
    fit = GaussianMixture(
        len(means), precisions_init=1 / variances[:, None, None], **start, **settings
    ).fit(X)
    yield Step(
        "end",
        weights=fit.weights_,
        means=fit.means_.ravel(),
        variances=fit.covariances_.ravel(),
        memberships=fit.predict_proba(X),
        log_likelihood=fit.score_samples(X).sum(),
    )


def shared_points(rng):
    n = draw.size(rng, 2)
    return draw.reals(rng, n), draw.memberships(rng, n, draw.size(rng, 1, 4))


@second_opinion("07-mend", shared_points)
def m_step(x, u):
    means = np.array([np.average(x, weights=w) for w in u.T])
    return u.mean(axis=0), means, np.array([np.cov(x, aweights=w, bias=True) for w in u.T])


@second_opinion("07-by-hand")
def iteration_by_hand():
    x = np.array([0, 2, 6])
    u = e_step.answer(x, [0.75, 0.25], [0, 4], 1)[:, 0]
    return {"u at 2": u[1], "new weight": u.mean(), "new centre": np.average(x, weights=u)}


def test_the_two_steps_are_those_of_gmm():
    x = np.array([0.0, 1, 3, 4, 6])
    run = gmm(x, 2, init=[2, 4])
    model = run[4].weights, run[4].centers.ravel(), run[4].covariances.ravel()
    assert np.allclose(m_step.answer(x, run[3].memberships), model)
    assert np.allclose(e_step.answer(x, *model), run[5].memberships)


def logs_of_heights(rng):
    n, k = draw.size(rng, 1, 5), draw.size(rng, 1, 5)
    far = rng.random((n, k)) < 0.4
    return (rng.normal(size=(n, k)) - far * 10 ** rng.uniform(1, 6, (n, 1)),)


@second_opinion("07-logs", logs_of_heights)
def shares(logs):
    return softmax(logs, axis=1)


@second_opinion("07-bic")
def choice_by_bic():
    X, answer, bic = np.random.default_rng(0).normal(size=(30, 3)), {}, {}
    for kind, log_likelihood in ("full", -1000), ("spherical", -1030):
        q = gmm(X, 3, covariance=kind, max_iter=1, restarts=1, seed=0).n_parameters
        answer[f"q {kind}"], bic[kind] = q, -2 * log_likelihood + q * np.log(400)
    return {**answer, "BIC prefers": min(bic, key=bic.get)}
