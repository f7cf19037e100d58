"""A cut that the reader draws, and values that the reader drags, each with its price."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.cuts.by_hand import price_cut, price_values
from reference_impl.trace.run import RecordedStep
from reference_impl.views.cuts.network import CUT, EDGE, SIGNED, GraphView
from reference_impl.views.details import Details
from reference_impl.views.places import locate
from reference_impl.views.style import INK, MUTED, add_key, color, marker
from reference_impl.views.view import Panel
from reference_impl.views.words import count, num


class CutView(GraphView):
    methods = (price_cut,)
    shows = "The graph with the marked vertices cut off, beside the three prices of that cut"
    height = 4.4

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(2.4), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.network.setup(axes[0])
        axes[1].set(xlim=(0, 1), ylim=(0, 1))
        axes[1].set_axis_off()
        sides = {"marked": 1, "not marked": 0}
        key: dict[str, Any] = {
            name: {"marker": marker(c), "color": color(c), "ms": 8} for name, c in sides.items()
        }
        add_key(axes[0], key | {"edge": EDGE, "edge that is cut": CUT})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        self.network.edges(axes[0], step.labels)
        self.network.vertices(axes[0], step.labels)
        self.network.name_some(axes[0], np.flatnonzero(step.labels))
        axes[0].set_title(f"{count(step.labels.sum(), 'vertex', 'vertices')} marked")
        for row, (name, working) in enumerate(self._prices(step).items()):
            axes[1].text(0.05, 0.86 - 0.3 * row, name, weight="bold", size=11)
            axes[1].text(0.05, 0.76 - 0.3 * row, working, size=11)

    def _prices(self, step: RecordedStep) -> dict[str, str]:
        prices = {"cut": num(step.cut)}
        if step.phase == "cut":
            return prices
        for name, (a, b) in ("ratio cut", step.sizes), ("normalised cut", step.volumes):
            terms = f"{num(step.cut)}/{num(a)} + {num(step.cut)}/{num(b)}"
            prices[name] = f"{terms} = {step.cut / a + step.cut / b:.2f}" if a and b else "none"
        return prices

    def caption(self, step: RecordedStep) -> str:
        if not np.ptp(step.labels):
            return "All the vertices are on one side, so nothing is cut. Click one to move it."
        edges = int((step.labels[self.network.i] != step.labels[self.network.j]).sum())
        prices = self._prices(step)
        told = f"This split cuts {count(edges, 'edge')}, of total weight {prices['cut']}."
        if step.phase == "cut":
            return told
        return (
            f"{told} Divided by "
            f"the sides' sizes, that is a ratio cut of {prices['ratio cut']}. Divided by their "
            f"volumes, it is a normalised cut of {prices['normalised cut']}."
        )

    def details(self, step: RecordedStep) -> Details:
        W, inside = step.affinities, step.labels == 1
        return {"weight to the marked side": W @ inside, "weight to the other side": W @ ~inside}

    def ending(self) -> str:
        return ""


class ValuesView(GraphView):
    methods = (price_values,)
    shows = "Each vertex at its value, on a track of its own, beside the graph with those values"

    def is_clickable(self) -> bool:
        return True

    def panels(self, step: RecordedStep) -> Sequence[Panel]:
        return Panel(1.15), Panel(1)

    def setup(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        f, n = self.run.X[:, 0], self.network.n
        room = 0.25 * np.ptp(f)
        axes[0].hlines(range(n), 0, 1, MUTED, ":", lw=0.6, transform=axes[0].get_yaxis_transform())
        axes[0].set(xlim=(f.min() - room, f.max() + room), ylim=(n - 0.4, -0.6), yticks=[])
        axes[0].set(xlabel="value f", ylabel="one track for each vertex")
        self.network.setup(axes[1])
        add_key(axes[0], {"edge, thicker if heavier": EDGE, "mean": {"ls": "--", "lw": 0.8}})

    def draw(self, axes: Sequence[Axes], step: RecordedStep) -> None:
        network, f = self.network, self.run.X[:, 0]
        xy = np.column_stack([f, np.arange(network.n)])
        for i, j, w in zip(network.i, network.j, network.w, strict=True):
            along = np.linspace(0, 1, 20)[:, None]
            bow = np.sin(np.pi * along) * [0.05 * np.ptp(f) * (j - i - 1), 0]  # round those between
            path = xy[i] + along * (xy[j] - xy[i]) + bow * np.sign(f[i] + f[j] - 2 * f.mean())
            axes[0].plot(*path.T, color=MUTED, lw=0.6 + 2.4 * w / network.w.max())
        axes[0].axvline(f.mean(), color=INK, ls="--", lw=0.8)
        locate(axes[0], xy)
        centered = f - f.mean()
        for i, face in enumerate(SIGNED(0.5 + 0.35 * centered / np.abs(centered).max())):
            network.vertex(axes[0], i, "s" if centered[i] > 0 else "o", face, INK, xy[i])
        title = f"T = {num(step.disagreement)}"
        if step.phase == "price":
            title = f"J = {num(step.disagreement)} / {num(step.spread)} = {step.objective:.2f}"
        axes[0].set_title(title)
        network.edges(axes[1])
        network.values(axes[1], centered)
        network.notes(axes[1], dict(enumerate(num(value, 2) for value in f)))
        axes[1].set_title("The same values, on the graph")

    def caption(self, step: RecordedStep) -> str:
        network, f = self.network, self.run.X[:, 0]
        told = f"The disagreement is T = {num(step.disagreement)}."
        if step.phase == "price":
            told += f" The spread is S = {num(step.spread)}, so J = {step.objective:.2f}."
        if not step.disagreement:
            return told
        costs = network.w * (f[network.i] - f[network.j]) ** 2
        i, j, w = (values[costs.argmax()] for values in (network.i, network.j, network.w))
        return (
            f"{told} The dearest edge joins {network.name(i)} and {network.name(j)}: it costs "
            f"{num(w)} × {num(abs(f[i] - f[j]))}² = {num(costs.max())}."
        )

    def details(self, step: RecordedStep) -> Details:
        return {"pull": step.pulls}

    def ending(self) -> str:
        return ""
