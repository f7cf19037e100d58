"""Islands forming, under t-SNE's forces or along UMAP's graph."""

from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reference_impl.algorithms.embedding.neighbor_layout import STRANGERS, umap
from reference_impl.algorithms.embedding.stochastic_neighbors import tsne
from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import Details
from reference_impl.views.embedding.maps import MapView, width_of
from reference_impl.views.plane import Plane
from reference_impl.views.style import FAINT
from reference_impl.views.turns import Choose, Turn
from reference_impl.views.words import change, count, num

MOST_EDGES = 1500


class TsneView(MapView):
    methods = (tsne,)
    shows = "The t-SNE map at this step, beside its objective"
    objective = "divergence J"

    def title(self, step: RecordedStep) -> str:
        if step.phase == "start":
            return "The start"
        return f"After {count(step.moves, 'move')}" + ", exaggerated" * (step.phase == "exaggerate")

    def caption(self, step: RecordedStep) -> str:
        if (before := self.previous(step)) is None:
            return (
                f"For a perplexity of {num(self.run.arguments['perplexity'])}, the points get "
                f"widths σ from {num(step.widths.min())} to {num(step.widths.max())}. They start "
                f"on a map {num(width_of(step.embedding))} across, where J = {num(step.objective)}."
            )
        rule = "Pairs with p above q pull together, and the rest push apart."
        if step.phase == "exaggerate":
            rule = f"Every p counts {num(self.run.arguments['exaggeration'])} times over for now."
        elif before.phase == "exaggerate":
            rule = "The exaggeration is over, and every p is back to its true value."
        width = change(width_of(before.embedding), width_of(step.embedding), 3)
        return f"{rule} The map's width {width}, and J {change(before.objective, step.objective)}."

    def details(self, step: RecordedStep) -> Details:
        return super().details(step) | {"width σ, in the data": step.widths}

    def turn(self, step: RecordedStep, before: RecordedStep) -> Turn | None:
        if (before.phase, step.phase) != ("exaggerate", "move"):
            return None
        old, new = width_of(before.embedding), width_of(step.embedding)
        outcomes = {"It grows": new > 1.05 * old, "It shrinks": new < old / 1.05}
        return Choose(
            question="The exaggeration ends here. What happens to the map in the next step?",
            options={
                "It grows": "The pulls lose their boost, while the pushes are as strong as before.",
                "It shrinks": "For that, the pulls would have to gain on the pushes.",
                "It keeps its size": "For that, the new pulls would have to balance the pushes.",
            },
            right=[words for words, is_so in outcomes.items() if is_so] or "It keeps its size",
            why=f"Its width {change(old, new, 3)}.",
        )

    def ending(self) -> str:
        return "All the moves are made. t-SNE has no test of whether the map has settled."


class UmapView(MapView):
    methods = (umap,)
    shows = "The UMAP map with the strongest edges of its graph, beside its cross-entropy"
    objective = "cross-entropy J"

    @cached_property
    def edges(self) -> tuple[Array, Array]:
        W = np.triu(self.run.affinities)
        i, j = np.nonzero(W >= 0.5)
        strongest = np.argsort(-W[i, j], kind="stable")[:MOST_EDGES]
        return i[strongest], j[strongest]

    def key(self) -> dict[str, Any]:
        return {"a strong edge": {"ls": "-", "color": FAINT}}

    def underlay(self, ax: Axes, page: Plane, step: RecordedStep) -> None:
        i, j = self.edges
        page.segments(ax, page.xy[i], page.xy[j], colors=FAINT, lw=0.7, gid="edges")

    def title(self, step: RecordedStep) -> str:
        return f"After {count(step.epochs, 'epoch')}" if step.number else "The graph, at the start"

    def caption(self, step: RecordedStep) -> str:
        if (before := self.previous(step)) is None:
            W, others = np.triu(step.affinities), self.run.arguments["n_neighbors"] - 1
            return (
                f"Joining each point to its {count(others, 'nearest neighbour')} gives "
                f"{count(int(np.count_nonzero(W)), 'edge')}. The {len(self.edges[0]):,} "
                "strongest are shown, all with a weight of 0.5 or more."
            )
        return (
            f"The last epoch made {count(step.drawn, 'pull')} along edges and "
            f"{STRANGERS * step.drawn:,} pushes from random points, at a rate of "
            f"{num(step.rate, 2)}. J {change(before.objective, step.objective)}."
        )

    def details(self, step: RecordedStep) -> Details:
        return super().details(step) | {"edges": np.count_nonzero(step.affinities, axis=1)}

    def ending(self) -> str:
        return "That was the last epoch, so the run ends."
