"""A network with one hidden layer, and the chain rule that gives its slopes."""

from typing import NamedTuple

import numpy as np

from reference_impl.inputs import Array


class Network(NamedTuple):
    """The function x -> max(x W1 + b1, 0) W2 + b2, applied to each row of a table."""

    W1: Array
    b1: Array
    W2: Array
    b2: Array

    def forward(self, inputs: Array) -> tuple[Array, Array]:
        """f(x) = max(x W1 + b1, 0) W2 + b2, after the hidden layer's values."""
        hidden = np.maximum(inputs @ self.W1 + self.b1, 0)
        return hidden, hidden @ self.W2 + self.b2

    def output(self, inputs: Array) -> Array:
        return self.forward(inputs)[1]

    def backward(self, inputs: Array, hidden: Array, at_output: Array) -> tuple[list[Array], Array]:
        """From a loss's slopes at the outputs, its slopes at the weights and at the inputs."""
        at_W2, at_b2 = hidden.T @ at_output, at_output.sum(axis=0)
        at_hidden = at_output @ self.W2.T
        at_sums = at_hidden * (hidden > 0)  # a neuron that is off passes nothing back
        at_W1, at_b1 = inputs.T @ at_sums, at_sums.sum(axis=0)
        return [at_W1, at_b1, at_W2, at_b2], at_sums @ self.W1.T


def random_network(inputs: int, hidden: int, outputs: int, rng: np.random.Generator) -> Network:
    """Weights of variance 1 / (the number of terms they are summed over), so sums stay near 1."""
    W1 = rng.normal(0, inputs**-0.5, (inputs, hidden))
    W2 = rng.normal(0, hidden**-0.5, (hidden, outputs))
    return Network(W1, np.zeros(hidden), W2, np.zeros(outputs))
