"""The captions and turns of Louvain and Leiden, worked out from the original graph."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from reference_impl.algorithms.community.collapsing import collapse
from reference_impl.algorithms.community.modularity_score import modularity_of
from reference_impl.algorithms.cuts.graphs import components, degrees
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.trace.run import RecordedStep
from reference_impl.views.cuts.network import Network
from reference_impl.views.turns import Number, PickOne, Turn
from reference_impl.views.words import change, count, listed, num


class Move(NamedTuple):
    """A vertex's choice. The arrays of pulls have an entry for each community's number."""

    rows: Array  # true for the original vertices that move
    others: Array  # the community of each original vertex, or -1 for those that move
    degree: float
    weights: Array
    volumes: Array
    pulls: Array


class Story:
    def __init__(self, run: Trace, network: Network) -> None:
        self.run, self.network = run, network
        self.W = sparse.csr_array(run.affinities)
        self.d, self.r = degrees(self.W), run.arguments.get("resolution", 1)
        self.first_Q = modularity_of(self.W, np.arange(network.n), self.r)

    def move(self, step: RecordedStep) -> Move:
        rows, k = step.groups == step.vertex, max(step.labels.max(), step.left) + 1
        weights = np.bincount(step.labels, (self.W @ rows) * ~rows, k)
        volumes, degree = np.bincount(step.labels, self.d * ~rows, k), self.d[rows].sum()
        pulls = weights - self.r * degree * volumes / self.d.sum()
        return Move(rows, np.where(rows, -1, step.labels), degree, weights, volumes, pulls)

    def called(self, rows: Array) -> str:
        names = [self.network.name(int(i)) for i in np.flatnonzero(rows)]
        if len(names) == 1:
            return f"vertex {names[0]}" if names[0].isdigit() else names[0]
        return f"{{{', '.join(names)}}}" if self.network.is_small else f"a group of {len(names)}"

    def worked(self, move: Move, c: int) -> str:
        r = "" if self.r == 1 else f"{num(self.r)} × "
        weight, degree, volume = (
            num(x, 4) for x in (move.weights[c], move.degree, move.volumes[c])
        )
        expected = f"{r}{degree} × {volume} / {num(self.d.sum(), 4)}"
        return f"{weight} − {expected} = {num(move.pulls[c], 4)}"

    def pieces(self, labels: Array) -> Array:
        """How many connected pieces each community is in."""
        edges = self.W.tocoo()
        edges.data = edges.data * (labels[edges.row] == labels[edges.col])
        found = components(edges.tocsr())
        found = np.where(found < 0, -1 - np.arange(len(found)), found)
        return np.bincount(labels[np.unique(found, return_index=True)[1]])

    def caption(self, step: RecordedStep) -> str:
        return getattr(self, f"_{step.phase}")(step)

    def _change(self, step: RecordedStep) -> str:
        numbers, values = self.run.series("modularity")
        before = [self.first_Q, *values[numbers < step.number]][-1]
        return f"Q {change(before, step.modularity, 3)}"

    def _graph(self, step: RecordedStep) -> str:
        return (
            f"The graph has {count(self.network.n, 'vertex', 'vertices')} and "
            f"{count(len(self.network.w), 'edge')}, and its degrees add up to 2m = "
            f"{num(self.d.sum(), 4)}. Each vertex starts as a community of its own, which gives "
            f"Q = {num(self.first_Q)}."
        )

    def _move(self, step: RecordedStep) -> str:
        move = self.move(step)
        new, mover = step.labels[move.rows][0], self.called(move.rows)
        old = "Staying alone has a pull of 0"
        if (behind := move.others == step.left).any():
            old = f"Staying with {self.called(behind)} has a pull of {self.worked(move, step.left)}"
        goes = "leaves to stand alone, which has a pull of 0"
        if (joined := move.others == new).any():
            goes = f"joins {self.called(joined)}, whose pull is {self.worked(move, new)}"
        return f"In its turn, {mover} {goes}. {old}. {self._change(step)}."

    def _sweep(self, step: RecordedStep) -> str:
        n, k = step.groups.max() + 1, len(np.unique(step.labels))
        ended = f"A sweep through the {count(n, 'vertex', 'vertices')} has ended"
        left = count(k, "community", "communities")
        if (moves := step.get("moves")) is None:
            return f"{ended}, and leaves {left}. {self._change(step)}."
        if not moves:
            return f"{ended} with no move. With {left}, no single vertex can raise Q by moving."
        Q = "" if self.run.phases[step.number - 1] == "move" else f" {self._change(step)}."
        return (
            f"{ended}: {moves:,} moved, which leaves {left}.{Q} A move changes the pulls on "
            "other vertices, so another sweep follows."
        )

    def _refine(self, step: RecordedStep) -> str:
        k, parts = len(np.unique(step.labels)), step.parts.max() + 1
        return (
            "Each community is built again from lone vertices, which join up only along its own "
            f"edges. That makes {count(parts, 'connected part')} out of "
            f"{count(k, 'community', 'communities')}. No vertex changes its community."
        )

    def _collapse(self, step: RecordedStep) -> str:
        is_refined, n = "parts" in step.fields, step.groups.max() + 1
        starts = "in the community that it came from" if is_refined else "alone"
        return (
            f"Each {'part' if is_refined else 'community'} collapses into one vertex, which leaves "
            f"{n:,}. The edges between two of them add up to one edge, and those inside one "
            f"become its loop, so Q is still {num(step.modularity)}. Each starts {starts}."
        )

    def _finish(self, step: RecordedStep) -> str:
        sizes, pieces = np.bincount(step.labels), self.pieces(step.labels)
        connected = "Every community is connected."
        if pieces.max() > 1:
            connected = (
                f"But a community of {sizes[pieces.argmax()]} is in {pieces.max()} pieces, "
                "with no edge between them."
            )
        return (
            f"Back on the original graph, we have {count(len(sizes), 'community', 'communities')}, "
            f"of size {listed(sizes, 12)}, and Q = {num(step.modularity)}. {connected}"
        )

    def move_turn(self, step: RecordedStep) -> Turn | None:
        """Asked only where the weights are written on the edges."""
        move = self.move(step)
        new = step.labels[move.rows][0]
        if not move.weights[new] or np.count_nonzero(move.weights) < 2:
            return None
        best = np.flatnonzero(move.pulls >= move.pulls[new] - 1e-9 * move.degree)

        def remark(row: int) -> str:
            if move.rows[row]:
                return "That is the vertex which is choosing."
            c = move.others[row]
            return f"The pull of {self.called(move.others == c)} is {self.worked(move, c)}."

        return PickOne(
            question=f"It is the turn of {self.called(move.rows)}, whose degree is "
            f"{num(move.degree)}. Click a vertex of the community that pulls it most.",
            about=np.flatnonzero(move.rows),
            right=np.flatnonzero(np.isin(move.others, best)),
            remark=remark,
            why="A pull is the weight into a community, less the weight expected there.",
        )

    def collapse_turn(self, step: RecordedStep) -> Turn | None:
        between = sparse.triu(collapse(self.W, step.groups), 1).tocoo()
        if not between.nnz:
            return None
        heaviest = between.data.argmax()
        a, b = (step.groups == end[heaviest] for end in (between.row, between.col))
        i, j = self.network.i, self.network.j
        weights = self.network.w[(a[i] & b[j]) | (b[i] & a[j])]
        return Number(
            question=f"After the collapse, one edge will join {self.called(a)} to "
            f"{self.called(b)}. What will it weigh?",
            answer=weights.sum(),
            within=0.01 * weights.sum(),
            why=f"It stands for all the edges between them: {' + '.join(map(num, weights))}.",
        )
