"""Deep embedded clustering."""

import numpy as np

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.algorithms.neural.autoencoder import autoencoder_kmeans
from reference_impl.algorithms.neural.descent import Adam, deal, stop_if_diverged
from reference_impl.algorithms.neural.feeding import distorted
from reference_impl.algorithms.neural.network import Network
from reference_impl.algorithms.neural.validation import Distortion, Rate
from reference_impl.inputs import Array, ClusterCount, Count, Points, Seed
from reference_impl.trace import Step, Steps, traced


@traced(
    summary=("labels", "objective"),
    expected_steps=lambda given: given["epochs"] + given["refine_epochs"] + 3,
)
def dec(
    X: Points,
    k: ClusterCount,
    *,
    code_size: Count = 10,
    hidden: Count = 128,
    epochs: Count = 60,
    batches: Count = 15,
    rate: Rate = 0.003,
    refine_epochs: Count = 30,
    refine_rate: Rate = 0.001,
    distort: Distortion = None,
    seed: Seed = None,
) -> Steps:
    """Start from `autoencoder_kmeans`, then train the encoder to be surer of its own clusters.

    Parameters
        X, k, code_size, hidden, epochs, batches, rate, seed  As for `autoencoder_kmeans`.
        refine_epochs  How many further passes to make. There is no test of convergence.
        refine_rate    Their learning rate. Training that diverges raises ValueError.
        distort        As for `autoencoder_kmeans`. In refining, a distorted point is trained
                       towards the target of the point itself.

    Result
        labels        Each point's cluster of largest membership. A cluster may end up empty.
        memberships   n x k. They measure the training's effect, and are not probabilities.
        codes         n x code_size. New points get run.encoder.output(run.scaling.apply(new)).
        code_centers  k x code_size.
        objective     J, the mean Kullback-Leibler divergence from the last epoch's targets. It may
                      rise, since the targets move.

    Phases: start, train and cluster, as in `autoencoder_kmeans`; then soften, refine (one epoch).
    Cost: O(n (hidden (d + code_size) + k code_size)) for each epoch.
    Reference: Xie, Girshick and Farhadi (2016), Unsupervised deep embedding for clustering
    analysis. For distort, Guo and others (2018), Deep embedded clustering with data augmentation.
    """
    rng = np.random.default_rng(seed)
    design = {"code_size": code_size, "hidden": hidden, "epochs": epochs, "batches": batches}
    encoder, scaling, centers = yield from autoencoder_kmeans.steps(
        X, k, **design, rate=rate, distort=distort, seed=rng
    )
    clean, adam = scaling.apply(X), Adam([*encoder, centers], refine_rate)
    first_codes = encoder.output(clean)
    u = soft_assign(first_codes, centers)
    yield Step("soften", rule=soft_assign, memberships=u)
    for _ in range(refine_epochs):
        p = sharpen(u)
        shown = scaling.apply(distorted(X, distort, rng))
        for batch in deal(len(X), batches, rng):
            adam.step(divergence_slopes(encoder, centers, shown[batch], p[batch]))
        codes = encoder.output(clean)
        stop_if_exploded(codes, first_codes, refine_rate)
        u = soft_assign(codes, centers)
        moved = {"encoder": encoder, "codes": codes, "code_centers": centers, "memberships": u}
        yield Step("refine", rule=sharpen, **moved, labels=u.argmax(1), objective=divergence(p, u))


def closeness(codes: Array, centers: Array) -> Array:
    """t_ic = 1 / (1 + d²_ic): 1 on a centre, and falling slowly with distance from it."""
    return 1 / (1 + squared_distances(codes, centers))


def soft_assign(codes: Array, centers: Array) -> Array:
    """u_ic = t_ic / Σ_e t_ie: a point is shared among the clusters by its closeness to them."""
    t = closeness(codes, centers)
    return t / t.sum(axis=1, keepdims=True)


def sharpen(u: Array) -> Array:
    """p_ic = (u²_ic / n_c) / Σ_e (u²_ie / n_e), where n_c = Σ_i u_ic is a cluster's size."""
    sizes = u.sum(axis=0)
    scores = u**2 / sizes
    return scores / scores.sum(axis=1, keepdims=True)


def divergence(p: Array, u: Array) -> float:
    """J = (1/n) Σ_i Σ_c p_ic log(p_ic / u_ic): 0 if the memberships equal their targets."""
    return max(float(np.sum(p * np.log(p / u))) / len(p), 0.0)  # rounding may go just below 0


def divergence_slopes(encoder: Network, centers: Array, shown: Array, p: Array) -> list[Array]:
    """∂J/∂z_i = (2/n) Σ_c t_ic (p_ic − u_ic)(z_i − μ_c), carried back to the encoder's weights.

    The slope at a centre adds the same terms over the points, with the opposite sign.
    """
    hidden, codes = encoder.forward(shown)
    t, u = closeness(codes, centers), soft_assign(codes, centers)
    strengths = 2 / len(p) * t * (p - u)  # n x k
    terms = strengths[:, :, None] * (codes[:, None] - centers)  # n x k x code_size
    at_codes, at_centers = terms.sum(axis=1), -terms.sum(axis=0)
    at_encoder, _ = encoder.backward(shown, hidden, at_codes)
    return [*at_encoder, at_centers]


def stop_if_exploded(codes: Array, first_codes: Array, rate: float) -> None:
    """J stays small however far the codes fly, so it is their size that shows a runaway."""
    now, at_first = (float(np.abs(z).max()) for z in (codes, first_codes))
    stop_if_diverged("the largest code", now, max(at_first, 1), "refine_rate", rate)
