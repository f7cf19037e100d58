import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.metrics import adjusted_rand_score
from sklearn.neural_network import MLPRegressor

from reference_impl import autoencoder_kmeans, datasets, dec
from reference_impl.algorithms.neural.autoencoder import cluster_codes, error_slopes, round_trip
from reference_impl.algorithms.neural.descent import Adam, deal
from reference_impl.algorithms.neural.embedded import (
    divergence,
    divergence_slopes,
    sharpen,
    soft_assign,
)
from reference_impl.algorithms.neural.network import Network, random_network
from tests.table import three_blobs

QUICK = {"hidden": 16, "epochs": 10, "batches": 5, "rate": 0.01, "seed": 0}


def any_network(inputs, outputs, rng):
    shapes = (inputs, 5), 5, (5, outputs), outputs
    return Network(*(rng.normal(size=shape) for shape in shapes))


def assert_slopes_match_nudging(slopes, weights, loss):
    for slope, w in zip(slopes, weights, strict=True):
        for place in np.ndindex(w.shape):
            was, losses = w[place], []
            for nudge in (1e-6, -1e-6):
                w[place] = was + nudge
                losses.append(loss())
            w[place] = was
            assert slope[place] == pytest.approx((losses[0] - losses[1]) / 2e-6, rel=1e-5, abs=1e-7)


@pytest.mark.parametrize("seed", range(3))
def test_the_autoencoders_gradient_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    encoder, decoder = any_network(3, 2, rng), any_network(2, 3, rng)
    shown, wanted = rng.normal(size=(2, 7, 3))
    assert_slopes_match_nudging(
        error_slopes(encoder, decoder, shown, wanted),
        [*encoder, *decoder],
        lambda: np.mean((decoder.output(encoder.output(shown)) - wanted) ** 2),
    )


@pytest.mark.parametrize("seed", range(3))
def test_decs_gradient_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    encoder, centers = any_network(3, 2, rng), rng.normal(size=(4, 2))
    shown, p = rng.normal(size=(7, 3)), rng.dirichlet(np.ones(4), 7)
    assert_slopes_match_nudging(
        divergence_slopes(encoder, centers, shown, p),
        [*encoder, centers],
        lambda: entropy(p, soft_assign(encoder.output(shown), centers), axis=1).mean(),
    )


def test_a_network_trained_by_adam_follows_scikit_learns():
    X, Y = np.random.default_rng(0).normal(size=(2, 20, 3))
    theirs = MLPRegressor(hidden_layer_sizes=5, alpha=0, learning_rate_init=1e-30, random_state=0)
    theirs.partial_fit(X, Y)  # only to make its weights
    (W1, W2), (b1, b2) = theirs.coefs_, theirs.intercepts_
    ours = Network(W1.copy(), b1.copy(), W2.copy(), b2.copy())
    adam = Adam(ours, 0.05)
    theirs.set_params(learning_rate_init=0.05, warm_start=True, max_iter=10)
    with pytest.warns(Warning, match="Maximum iterations"):
        theirs.fit(X, Y)
    for _ in range(10):
        hidden, output = ours.forward(X)
        adam.step(ours.backward(X, hidden, (output - Y) / len(X))[0])
    assert np.allclose(ours.output(X), theirs.predict(X), atol=1e-4)


def test_random_weights_keep_the_sums_near_one():
    rng = np.random.default_rng(0)
    network = random_network(100, 400, 50, rng)
    assert np.var(rng.normal(size=(50, 100)) @ network.W1) == pytest.approx(1, rel=0.1)
    assert np.var(rng.normal(size=(50, 400)) @ network.W2) == pytest.approx(1, rel=0.1)


@pytest.mark.parametrize(("n", "sizes"), [(10, [3, 3, 2, 2]), (3, [1, 1, 1])])
def test_every_point_is_dealt_once_in_a_shuffled_order(n, sizes):
    batches = deal(n, 4, np.random.default_rng(0))
    assert [len(batch) for batch in batches] == sizes
    assert sorted(np.concatenate(batches)) == list(range(n)) != list(np.concatenate(batches))


def test_memberships_and_targets_by_hand():
    assert np.allclose(soft_assign(np.array([[0.0]]), np.array([[1.0], [-3]])), [[5 / 6, 1 / 6]])
    u = np.array([[0.8, 0.2], [0.7, 0.3]])  # sizes 1.5 and 0.5
    assert np.allclose(sharpen(u)[:, 0], [64 / (64 + 3 * 4), 49 / (49 + 3 * 9)])
    assert divergence(sharpen(u), u) == pytest.approx(entropy(sharpen(u), u, axis=1).mean())


def test_the_defaults_find_the_three_wines_before_refining_and_after():
    wine = datasets.load("wine", standardize=True)
    run = dec(wine, 3, seed=0)
    for step in run[run.phases.index("cluster")], run[-1]:
        assert adjusted_rand_score(wine.labels, step.labels) > 0.75


def test_a_code_of_one_number_follows_a_curve_that_no_line_can():
    angles = np.linspace(0, np.pi, 100)
    X = np.column_stack([np.cos(angles), np.sin(angles)])
    best_line = np.linalg.eigvalsh(np.cov(X.T))[0] / np.trace(np.cov(X.T))
    run = autoencoder_kmeans(X, 2, code_size=1, epochs=20, seed=0)
    assert run.error < best_line / 10
    assert run.error == round_trip(run.encoder, run.decoder, run.scaling.apply(X))[1]


def test_dec_goes_on_from_the_autoencoder_and_chases_fresh_targets():
    X = three_blobs(5)
    start, run = autoencoder_kmeans(X, 3, **QUICK), dec(X, 3, refine_epochs=8, **QUICK)
    assert np.array_equal(run[len(start) - 1].codes, start.codes)
    assert np.array_equal(run[len(start)].code_centers, start.code_centers)
    assert not np.allclose(run.code_centers, start.code_centers)
    u = run.history("memberships")
    assert np.all(np.diff(u.max(axis=2).mean(axis=1)) > 0)
    assert run.objective == pytest.approx(entropy(sharpen(u[-2]), u[-1], axis=1).mean())


def test_a_distortion_teaches_the_encoder_to_ignore_a_column():
    rng = np.random.default_rng(0)
    truth = np.arange(200) % 2
    X = np.column_stack([truth + rng.normal(0, 0.05, 200), rng.normal(0, 2, 200)])

    def redraw(X, rng):
        X[:, 1] = rng.normal(0, 2, len(X))
        return X

    settings = {"code_size": 1, "epochs": 20, "refine_epochs": 5, "seed": 0}
    plain, told = (dec(X, 2, distort=f, **settings) for f in (None, redraw))
    assert adjusted_rand_score(truth, plain.labels) < 0.1
    assert adjusted_rand_score(truth, told.labels) > 0.9
    assert np.array_equal(told.X, X)
    assert np.allclose(told.codes, told.encoder.output(told.scaling.apply(X)))


def test_refining_shows_the_encoder_the_distorted_points():
    calls = []

    def only_in_refining(X, rng):
        calls.append(1)
        return X + (len(calls) > QUICK["epochs"])

    plain, told = (dec(three_blobs(2), 3, distort=f, **QUICK) for f in (None, only_in_refining))
    assert np.array_equal(plain[11].codes, told[11].codes)
    assert not np.allclose(plain.codes, told.codes)


@pytest.mark.parametrize(
    ("distort", "message"),
    [(lambda X, rng: X[:3], r"shape \(3, 2\)"), (lambda X, rng: X * np.nan, "missing or infinite")],
)
def test_a_faulty_distortion_is_named(distort, message):
    with pytest.raises(ValueError, match=f"distort returned .*{message}"):
        autoencoder_kmeans(three_blobs(2), 3, distort=distort)


@pytest.mark.parametrize("setting", ["rate", "refine_rate"])
@pytest.mark.parametrize("rate", [10, 1000])
def test_training_that_diverges_says_which_rate_to_lower(setting, rate):
    with pytest.raises(ValueError, match=f"training diverged.* {setting} = {rate} overshoot"):
        dec(three_blobs(2), 3, **{**QUICK, setting: rate})


def test_codes_that_have_collapsed_are_not_blamed_on_the_data():
    with pytest.raises(ValueError, match=r"training collapsed.*different codes is 1"):
        cluster_codes(np.ones((9, 2)), 3, np.random.default_rng(0))


@pytest.mark.parametrize("X", [[5], [0.1] * 7, [1, 2, 9]])
def test_one_cluster_takes_every_point_with_certainty(X):
    run = dec(X, 1, refine_epochs=2, **QUICK)
    assert not run.labels.any()
    assert np.all(run.memberships == 1)
