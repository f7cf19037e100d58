"""Pieces of the networks, for the reader to drag and to train."""

import numpy as np

from reference_impl.algorithms.embedding.validation import require_two_columns
from reference_impl.algorithms.neural.autoencoder import error_slopes, round_trip
from reference_impl.algorithms.neural.embedded import closeness, soft_assign
from reference_impl.algorithms.neural.feeding import Scaling
from reference_impl.algorithms.neural.network import Network, random_network
from reference_impl.inputs import Array, Centers, Points, Seed
from reference_impl.trace import Step, Steps, Trace, traced

STOPS = 6
HIDDEN, BATCH = 128, 64


@traced(check=require_two_columns, summary=())
def walk_codes(ends: Points, trained: Trace) -> Steps:
    """Walk from the first code to the last, and let a trained decoder draw each stop."""
    for code in np.linspace(ends[0], ends[-1], STOPS):
        rebuilt = trained.scaling.undo(trained.decoder.output(code))
        yield Step("decode", code=code, rebuilt=rebuilt)


@traced(check=require_two_columns, summary=())
def square_shares(codes: Points, centers: Centers) -> Steps:
    """What DEC asks of some codes, if its clusters are of equal size."""
    u = soft_assign(codes, centers)
    yield Step("share", shares=u)
    p = u**2 / (u**2).sum(axis=1, keepdims=True)
    t, towards = closeness(codes, centers), centers - codes[:, None]
    pulls = 2 * ((t * (p - u))[:, :, None] * towards).sum(axis=1)
    yield Step("square", targets=p, pulls=pulls)


class Untrained:
    """An autoencoder with codes of two numbers, whose weights are kept in one long row."""

    def __init__(self, X: Array, seed: Seed = None) -> None:
        X = np.asarray(X, dtype=float)
        self.rng, self.scaling, d = np.random.default_rng(seed), Scaling.of(X), X.shape[1]
        self.points = self.scaling.apply(X)
        parts = [*random_network(d, HIDDEN, 2, self.rng), *random_network(2, HIDDEN, d, self.rng)]
        self.shapes = [part.shape for part in parts]
        self.ends = np.cumsum([part.size for part in parts])[:-1]
        self.weights = np.concatenate(parts, axis=None)

    def networks(self, weights: Array) -> tuple[Network, Network]:
        """The encoder and the decoder that have these weights."""
        parts = list(map(np.reshape, np.split(weights, self.ends), self.shapes))
        return Network(*parts[:4]), Network(*parts[4:])

    def gradient(self, weights: Array) -> Array:
        """The slope of L at each weight, judged from one random batch of the points."""
        batch = self.points[self.rng.permutation(len(self.points))[:BATCH]]
        return np.concatenate(error_slopes(*self.networks(weights), batch, batch), axis=None)

    def loss(self, weights: Array) -> float:
        return round_trip(*self.networks(weights), self.points)[1]

    def copies(self, weights: Array) -> Array:
        encoder, decoder = self.networks(weights)
        return self.scaling.undo(decoder.output(encoder.output(self.points)))
