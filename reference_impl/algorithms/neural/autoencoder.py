"""k-means on the codes of an autoencoder."""

import numpy as np

from reference_impl.algorithms.kmeans import kmeans
from reference_impl.algorithms.neural.descent import Adam, deal, stop_if_diverged
from reference_impl.algorithms.neural.feeding import Scaling, distorted
from reference_impl.algorithms.neural.network import Network, random_network
from reference_impl.algorithms.neural.validation import Distortion, Rate
from reference_impl.inputs import Array, ClusterCount, Count, Points, Seed
from reference_impl.trace import Step, Steps, traced


@traced(summary=("labels", "error"), expected_steps=lambda given: given["epochs"] + 2)
def autoencoder_kmeans(
    X: Points,
    k: ClusterCount,
    *,
    code_size: Count = 10,
    hidden: Count = 128,
    epochs: Count = 60,
    batches: Count = 15,
    rate: Rate = 0.003,
    distort: Distortion = None,
    seed: Seed = None,
) -> Steps:
    """Learn a short code from which each point can be rebuilt, then run k-means on the codes.

    Parameters
        X          n x d points.
        k          The number of clusters.
        code_size  How many numbers a code has.
        hidden     How many hidden neurons the encoder has, and the decoder too.
        epochs     How many passes to make over the data. There is no test of convergence.
        batches    How many batches, and so how many steps downhill, a pass has.
        rate       The learning rate. Training that diverges raises ValueError.
        distort    A function of (X, rng) that returns X with random changes that should not
                   matter. The network is shown those, and must rebuild X itself.
        seed       An integer or a NumPy generator, for the weights, the batches and k-means.

    Result
        labels        Each point's cluster, from 0.
        codes         n x code_size. New points get run.encoder.output(run.scaling.apply(new)).
        code_centers  k x code_size: the clusters' means, among the codes.
        error         The squared error of the rebuilt points, as a share of the data's variance.
        encoder, decoder, scaling  The two networks, and the units that they work in.

    Phases: start, train (one epoch), cluster.
    Cost: O(n hidden (d + code_size)) for each epoch.
    Reference: Hinton and Salakhutdinov (2006), Reducing the dimensionality of data with neural
    networks. For distort, Vincent and others (2008), Extracting and composing robust features.
    """
    rng, scaling = np.random.default_rng(seed), Scaling.of(X)
    clean = scaling.apply(X)
    encoder = random_network(X.shape[1], hidden, code_size, rng)
    decoder = random_network(code_size, hidden, X.shape[1], rng)
    adam = Adam([*encoder, *decoder], rate)
    codes, first = round_trip(encoder, decoder, clean)
    yield Step("start", encoder=encoder, decoder=decoder, codes=codes, error=first, scaling=scaling)
    for _ in range(epochs):
        shown = scaling.apply(distorted(X, distort, rng))
        for batch in deal(len(X), batches, rng):
            adam.step(error_slopes(encoder, decoder, shown[batch], clean[batch]))
        codes, error = round_trip(encoder, decoder, clean)
        stop_if_diverged("the error", error, max(first, 1), "rate", rate)
        yield Step(
            "train", rule=error_slopes, encoder=encoder, decoder=decoder, codes=codes, error=error
        )
    labels, centers = cluster_codes(codes, k, rng)
    yield Step("cluster", labels=labels, code_centers=centers)
    return encoder, scaling, centers


def round_trip(encoder: Network, decoder: Network, points: Array) -> tuple[Array, float]:
    """L = Σ_i ‖x̂_i − x_i‖² / Σ_i ‖x_i − x̄‖², after the codes z_i from which x̂_i is rebuilt.

    Scaled points have a mean square of 1, so the denominator is the number of entries.
    """
    codes = encoder.output(points)
    rebuilt = decoder.output(codes)
    return codes, float(np.mean((rebuilt - points) ** 2))


def error_slopes(encoder: Network, decoder: Network, shown: Array, wanted: Array) -> list[Array]:
    """The slope of L at every weight: forwards through both networks, and then back."""
    encoder_hidden, codes = encoder.forward(shown)
    decoder_hidden, rebuilt = decoder.forward(codes)
    at_rebuilt = 2 * (rebuilt - wanted) / wanted.size
    at_decoder, at_codes = decoder.backward(codes, decoder_hidden, at_rebuilt)
    at_encoder, _ = encoder.backward(shown, encoder_hidden, at_codes)
    return at_encoder + at_decoder


def cluster_codes(codes: Array, k: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """The labels and centres of the best of ten runs of k-means."""
    if (distinct := len(np.unique(codes, axis=0))) < k:
        raise ValueError(
            f"training collapsed: k = {k}, but the number of different codes is {distinct}, as the "
            "encoder's hidden neurons are switched off. Lower rate, or raise hidden"
        )
    best = kmeans(codes, k, seed=rng)
    return best.labels, best.centers.copy()
