"""What each step of spectral clustering says."""

from typing import Any

import numpy as np

from reference_impl.algorithms.cuts import eigengap, normalized_cut, ratio_cut
from reference_impl.algorithms.cuts.graphs import components, degrees
from reference_impl.algorithms.cuts.kernels import default_gamma
from reference_impl.algorithms.cuts.laplacians import GAPS
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.cuts.network import GraphView
from reference_impl.views.words import count, listed, num

GROUPED = {
    "kmeans": "k-means on the rows",
    "zero": "Splitting eigenvector 2 at zero",
    "median": "Splitting the rows at their median",
    "cluster_qr": "Giving each row to the nearest of k picked directions",
}


def settings_of(view: GraphView) -> dict[str, Any]:
    """A run's arguments. A learner's own version takes only a graph and k."""
    usual = {"affinity": "precomputed", "laplacian": "normalized", "assign": "kmeans"}
    return {**usual, "n_neighbors": None, **view.run.arguments}


def spectrum_of(view: GraphView) -> Array:
    return view.run.eigenvalues[: max(view.run.arguments["k"], GAPS) + 1]


def eigenvectors_of(view: GraphView) -> Array:
    """U, before its rows were scaled."""
    return view.versions("embedding")[0]


def caption(view: GraphView, step: RecordedStep) -> str:
    return TELLERS[step.phase](view, step)


def _graph(view: GraphView, step: RecordedStep) -> str:
    settings, n, pieces = settings_of(view), view.network.n, components(step.affinities)
    if settings["affinity"] == "gaussian":
        gamma = settings["gamma"] or default_gamma(view.run.X)
        half = num(np.sqrt(np.log(2) / gamma), 2)
        rule = f"With γ = {num(gamma)}, two points {half} apart are joined by a weight of ½."
    else:
        neighbors = min(settings["n_neighbors"] or 10, n) - 1
        rule = {
            "linear": "Two points are joined by their dot product, where that is positive.",
            "neighbors": f"Each point is joined to the {neighbors} others nearest to it.",
            "precomputed": "The weights were given, so there is no kernel to apply.",
        }[settings["affinity"]]
    parts = "one piece" if pieces.max() == 0 else f"{pieces.max() + 1:,} separate pieces"
    alone = f", and {count(int((pieces < 0).sum()), 'vertex', 'vertices')} with no edge"
    return (
        f"{rule} The graph has {n:,} vertices and {count(len(view.network.w), 'edge')}, "
        f"in {parts}{alone if pieces.min() < 0 else ''}."
    )


def _laplacian(view: GraphView, step: RecordedStep) -> str:
    d = degrees(step.affinities)
    then = "so each of its rows adds up to 0"
    if settings_of(view)["laplacian"] == "normalized":
        then = "and normalising divides entry ij by √(dᵢdⱼ), so that crowded places count no more"
    return (
        f"The degrees, which are the row sums of W, run from {num(d.min())} to {num(d.max())}. "
        f"The Laplacian has them on its diagonal and minus the weights elsewhere, {then}."
    )


def _eigenvalues(view: GraphView) -> list[str]:
    values = spectrum_of(view)
    return [num(v, 2) if v == 0 or v > 1e-12 * values.max() else "almost 0" for v in values]


def _spectrum(view: GraphView, step: RecordedStep) -> str:
    k, values = settings_of(view)["k"], _eigenvalues(view)
    gap = f"The widest gap follows number {eigengap(spectrum_of(view))}"
    if not step.eigenvalues.any():
        gap = "There is a zero for each piece, and no gap in sight"
    return (
        f"The smallest eigenvalues are {listed(values[: min(k + 2, 6)])}. A small one belongs to "
        f"a vector that changes little along the edges. {gap}; for k = {k} we keep the first {k}."
    )


def _eigenvector(view: GraphView, step: RecordedStep) -> str:
    network, f = view.network, step.eigenvector.round(12)
    opening = f"Eigenvector {step.column + 1} has λ = {_eigenvalues(view)[step.column]}."
    if step.column == 0:
        form = f"It is {num(f.max(), 2)} at every vertex that has an edge"
        if settings_of(view)["laplacian"] == "normalized":
            form = "It is the square root of each degree, rescaled, and never negative"
        return f"{opening} {form}: it stands for cutting nothing, and alone tells no groups apart."
    across = network.w[f[network.i] * f[network.j] < 0].sum()
    return (
        f"{opening} It is negative at {count(int((f < 0).sum()), 'vertex', 'vertices')} and "
        f"positive at {(f > 0).sum():,}. The edges along which it changes sign weigh "
        f"{num(across, 2)}, out of {num(network.w.sum())} in all."
    )


def _embed(view: GraphView, step: RecordedStep) -> str:
    U = step.embedding
    row = ", ".join(num(value, 2) for value in U[0, :4].round(9)) + ", …" * (U.shape[1] > 4)
    partly = f" Only 2 of the {U.shape[1]} coordinates can be drawn." * (U.shape[1] > 2)
    return (
        f"The eigenvectors are the columns of U, {len(U):,} x {U.shape[1]}, and each vertex moves "
        f"to its own row: the first goes to ({row}). The arrows follow a few. Vertices that are "
        f"well linked get similar rows.{partly}"
    )


def _normalize(view: GraphView, step: RecordedStep) -> str:
    lengths = np.linalg.norm(eigenvectors_of(view), axis=1)
    return (
        f"The rows had lengths from {num(lengths[lengths > 0].min(), 2)} to "
        f"{num(lengths.max(), 2)}. Each now moves straight out from the origin to length 1, "
        "because it is a row's direction that tells its cluster."
    )


def cluster_sizes(labels: Array) -> str:
    sizes = np.bincount(labels[labels >= 0])
    if len(sizes) <= 6:
        return f"clusters of {listed(sizes)}"
    return f"{len(sizes)} clusters, with sizes from {sizes.min()} to {sizes.max()}"


def _group(view: GraphView, step: RecordedStep) -> str:
    settings, W, labels = settings_of(view), step.affinities, step.labels
    is_plain = settings["laplacian"] == "plain"
    name, price = ("ratio", ratio_cut) if is_plain else ("normalised", normalized_cut)
    noise = f" With no edge, {(labels < 0).sum():,} more count as noise." * int(labels.min() < 0)
    return (
        f"{GROUPED[settings['assign']]} gives {cluster_sizes(labels)}.{noise} The weights outside "
        f"the framed blocks are cut, at a {name} cut of {num(price(W, labels), 2)}."
    )


TELLERS = {
    "graph": _graph,
    "laplacian": _laplacian,
    "spectrum": _spectrum,
    "eigenvector": _eigenvector,
    "embed": _embed,
    "normalize": _normalize,
    "group": _group,
}
