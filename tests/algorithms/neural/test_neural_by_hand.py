import numpy as np
import pytest

from reference_impl.algorithms.neural.by_hand import Untrained, square_shares


def test_a_codes_pull_is_minus_the_slope_of_its_divergence():
    code, centers = np.array([1.0, 0.5]), np.array([[0, 0], [4, 0], [1, 3]])
    run = square_shares([code], centers)

    def cost(z):
        t = 1 / (1 + ((z - centers) ** 2).sum(axis=1))
        return -run.targets[0] @ np.log(t / t.sum())

    slope = [(cost(code + nudge) - cost(code - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(2)]
    assert np.allclose(run.pulls[0], -np.array(slope))


def test_an_untrained_networks_gradient_agrees_with_nudging_and_its_loss_with_its_copies():
    rng = np.random.default_rng(0)
    X = rng.normal(3, 2, size=(20, 5))  # so few that a batch holds them all
    network = Untrained(X, seed=0)
    weights, nudge = network.weights, 1e-7 * rng.normal(size=network.weights.shape)
    change = network.loss(weights + nudge) - network.loss(weights - nudge)
    assert network.gradient(weights) @ nudge == pytest.approx(change / 2, rel=1e-5)
    lost = ((network.copies(weights) - X) ** 2).sum() / ((X - X.mean(axis=0)) ** 2).sum()
    assert network.loss(weights) == pytest.approx(lost)
