"""`explore`: a player that runs the method again whenever a control or a point moves."""

import copy
import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from reference_impl.inputs import Array
from reference_impl.player.edits import ADDED, Edits, with_row
from reference_impl.player.errors import explain
from reference_impl.player.frames import Frames
from reference_impl.player.knobs import Choice, as_knob
from reference_impl.player.widget import Player
from reference_impl.views.details import centers_in
from reference_impl.views.plane import Framing
from reference_impl.views.stage import Held

CLICKS = {
    "centers": "places a starting centre",
    "points": "adds a point",
    "mark": "marks a point",
    "drag": "chooses a point",
}


class Explorer(Player):
    """A player with controls. Its methods do from code what the reader does in the picture."""

    def __init__(
        self, method: Callable, X: Any, settings: dict[str, Any], click: Any, **look: Any
    ) -> None:
        self.method, self.look = method, look
        parameters = inspect.signature(method).parameters
        defaults = {name: parameter.default for name, parameter in parameters.items()}
        # One seed for every run, so that a control is the only thing that changes.
        self.fixed = {"data": X, **({"seed": 0} if "seed" in defaults else {}), **settings}
        wanted = {name: as_knob(value, defaults.get(name)) for name, value in settings.items()}
        self.knobs = {"data": Choice(X)} if isinstance(X, Mapping) else {}
        self.knobs |= {name: copy.copy(knob) for name, knob in wanted.items() if knob}  # type: ignore[misc]
        has_centers = "y" not in settings and "n_components" not in defaults  # a line has none
        self.has_start = "init" in defaults and has_centers
        modes = ["mark"] if "marked" in defaults else ["centers"] * self.has_start + ["points"]
        if click not in (None, False, "drag", *modes):
            raise ValueError(
                f"click cannot be {click!r} for this method: choose from {modes} or False"
            )
        self.modes = [] if click is False else [click] if click else modes
        self.mode = next(iter(self.modes), None)
        self.history: list[Edits] = []
        self.held: list[Held] = []
        super().__init__()

    @property
    def settings(self) -> dict[str, Any]:
        """The data and the arguments of the next run, before the reader's edits."""
        return self.fixed | {name: knob.value for name, knob in self.knobs.items()}

    def turn(self, **values: Any) -> None:
        """Set controls by name, and run again."""
        if unknown := values.keys() - self.knobs.keys():
            raise ValueError(
                f"there is no control {unknown.pop()!r}: choose from {list(self.knobs)}"
            )
        self._set({name: self.knobs[name].index_of(value) for name, value in values.items()})

    def click(self, x: float, y: float = 0.0) -> None:
        """Click this place in the data: add a point there, or one of the starting centres."""
        if self.mode != "centers":
            self._commit(self._edits((x, y)).adding((x, y)))
            return
        edits = self._edits((x, y))
        placed = (*edits.placed, (x, y))
        if len(placed) < self._centers_needed():
            self.history.append(replace(edits, placed=placed))
            self._describe()
            return
        self._commit(replace(edits, placed=(), start=np.array(placed)[:, : self.run.X.shape[1]]), 0)

    def drag(self, to: Any, *, point: int | None = None, center: int | None = None) -> None:
        """Move a point, or a starting centre, to a place in the data."""
        self._commit(self._dragged(np.append(to, 0.0), point, center))

    def remove(self, point: int) -> None:
        self._commit(self._edits().removing(point))

    def mark(self, point: int) -> None:
        """Mark a point, or take its mark away. The method gets the marks as its `marked`."""
        edits = self.history[-1] if self.history else Edits.none(self.settings)
        marked = edits.applied(self.settings).get("marked")
        marked = np.zeros(len(edits.rows), bool) if marked is None else np.array(marked, bool)
        marked[point] ^= True
        self._commit(replace(edits, marked=marked))

    def undo(self) -> None:
        """Take back the last change to the picture."""
        del self.history[-1:]
        self.rerun()

    def clear(self) -> None:
        """Take back every change to the picture."""
        self.history = []
        self.rerun()

    def rerun(self, step: int | None = None) -> None:
        """Run the method. Whatever goes wrong is shown in the widget, over the last good run."""
        self.held = self.held if self.history else []
        with warnings.catch_warnings(record=True) as caught, self.hold_sync():
            warnings.simplefilter("always", UserWarning)
            try:
                frames = self._frames(self.history[-1] if self.history else None)
                self.load(frames, self._same_moment(frames) if step is None else step)
                self.message = " ".join(dict.fromkeys(f"Warning: {w.message}" for w in caught))
                self._describe()
            except Exception as error:
                self.message = explain(error)
                self._describe(failed=True)

    def _frames(self, edits: Edits | None) -> Frames:
        settings, framing = self.settings, self.look["framing"]
        if edits:
            settings = edits.applied(settings)
            framing = replace(framing, names=edits.row_names(framing.names))
        result = self.method(settings.pop("data"), **settings)
        titles = list(result) if isinstance(result, Mapping) else None
        runs = list(result.values()) if titles else result
        runs = runs if isinstance(runs, list | tuple) else [runs]
        return Frames(runs, titles, **{**self.look, "framing": framing}, held=self.held)

    def _same_moment(self, frames: Frames) -> int:
        """The stop of a new run that is most like the one on show. A start leads to the end."""
        if self.frames is None or self.step in (0, self.frames.numbers[-1]):
            return frames.numbers[-1]
        phase = self.frames.phases()[self.frames.numbers.index(self.step)]
        old, new = (
            [n for n, p in zip(each.numbers, each.phases(), strict=True) if p == phase]
            for each in (self.frames, frames)
        )
        if not new or phase == "start":
            return frames.numbers[-1]
        return new[-1] if self.step == old[-1] else new[min(old.index(self.step), len(new) - 1)]

    def _edits(self, place: Any = None) -> Edits:
        """The edits so far. From here on the axes hold still, unless `place` lies outside them."""
        if not self._can_edit():
            raise ValueError("this picture takes no clicks: they need data of one or two columns")
        self.held = self._loaded().held(self.step)
        left, right = sorted(self.held[0].settings["xlim"])
        bottom, top = sorted(self.held[0].settings["ylim"])
        if place is not None and not (left <= place[0] <= right and bottom <= place[1] <= top):
            self.held = []
        return self.history[-1] if self.history else Edits.none(self.settings)

    def _dragged(self, to: Any, point: int | None, center: int | None) -> Edits:
        edits, start = self._edits(to), self._start()
        if point is not None:
            return edits.moving(point, to)
        if center is None or start is None:
            raise ValueError("name a point= to drag, or a center= if the method takes init=")
        return replace(edits, start=with_row(start, center, to), placed=())

    def _commit(self, edits: Edits, step: int | None = None) -> None:
        self.history.append(edits)
        self.rerun(step)

    def _set(self, indices: dict[str, int]) -> None:
        for name, index in indices.items():
            self.knobs[name].index = index
        if "data" in indices:
            self.history = []
        if indices.keys() & {"k", "init", "seed"}:
            moved = [e for e in self.history if e.points is not e.given or e.marked is not None]
            self.history = [replace(edits, start=None, placed=()) for edits in moved]
        self.rerun()

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        actions: dict[str, Callable] = {
            "set": self._set,
            "mode": self._set_mode,
            "click": self.click,
            "add": lambda x, y: self._commit(self._edits().adding((x, y))),
            "drag": self.drag,
            "preview": self._preview,
            "remove": self.remove,
            "mark": self.mark,
            "undo": self.undo,
            "clear": self.clear,
        }
        if request["type"] not in actions:
            return super().reply(request)
        try:
            return actions[request["type"]](**request["with"]) or {}
        except Exception as error:
            return {"error": explain(error)}

    def _preview(self, to: Any, point: int | None = None, center: int | None = None) -> dict:
        with warnings.catch_warnings(action="ignore"):  # they are given when the drag ends
            frames = self._frames(self._dragged(to, point, center))
            return {"preview": frames.preview(self._same_moment(frames))}

    def _set_mode(self, mode: str) -> None:
        self.mode = mode
        self._describe()

    def _can_edit(self) -> bool:
        drawn = self.frames is not None and "error" not in self.outline["opening"]
        return bool(self.mode and drawn and self._loaded().views[0].is_clickable())

    def _start(self) -> Array | None:
        """The centres from which the run on show set out, if the reader may choose them."""
        run = self.run
        last = max((n for n, phase in enumerate(run.phases) if phase == "start"), default=None)
        return centers_in(run, run[last]) if self.has_start and last is not None else None

    def _centers_needed(self) -> int:
        return self.settings.get("k") or len(self.run[-1].get("centers", [0]))

    def _hint(self, edits: Edits | None) -> str:
        if self.mode == "mark":
            return "Click a point to mark it, or to take its mark away."
        if self.mode == "drag":
            return "Drag a point, or choose it and press Shift with an arrow."
        if self.mode == "points":
            added = int((edits.rows == ADDED).sum()) if edits else 0
            return f"Drag a point, or click the picture to add points: {added} added."
        if edits and edits.start is not None and not edits.placed:
            return "The run starts from your centres. Drag one, or click to place new ones."
        so_far = f"{len(edits.placed) if edits else 0} of {self._centers_needed()}"
        return f"Drag a start (dashed) or a point, or click to place starting centres: {so_far}."

    def _describe(self, failed: bool = False) -> None:
        edits = self.history[-1] if self.history else None
        is_open = self.mode == "mark" or self._can_edit()
        start = self._start() if is_open and "centers" in self.modes else None
        self.controls = {
            "knobs": [knob.described(name) for name, knob in self.knobs.items()],
            "modes": {mode: CLICKS[mode] for mode in self.modes} if is_open else {},
            "mode": self.mode if is_open else None,
            "hint": self._hint(edits) if is_open else "",
            "start": [] if start is None else np.nan_to_num(start).tolist(),
            "marks": list(edits.placed) if edits else [],
            "clicked": bool(self.history),
            "failed": failed,
        }


def explore(
    method: Callable,
    X: Any,
    /,
    *,
    click: str | bool | None = None,
    step: int = 0,
    panels: int | None = None,
    like: Any = None,
    axes: Sequence[str] | None = None,
    names: Sequence[str] | None = None,
    limits: Sequence[Sequence[float]] | None = None,
    **knobs: Any,
) -> Explorer:
    """Play `method(X, ...)`, with controls that run it again, and points and starts to drag.

        explore(kmeans, {"blobs": A, "moons": B}, k=(1, 6), init=["forgy", "k-means++"], restarts=1)

    method  Any function that returns a run, or a dict of titled runs to show side by side.
    X       The data, or a dict of data to choose from.
    knobs   Its arguments: (low, high) or (low, high, step) makes a slider, and a list or a dict
            makes a menu. `Slider` and `Choice` give more say. Anything else is passed as it is.
    click   What a click on the picture does: place starting "centers", add "points", or nothing
            (False), which also stops drags. Unless this is given, the reader chooses. For a method
            with an argument `marked`, a click marks a point, and the method gets the mask. With
            "drag", points can be moved, but not added or removed.
    step    The step to open on. A new run stays on that kind of step, or from a start goes to
            its end.

    The rest is as for `play` and `compare`.
    """
    if not callable(method):
        raise ValueError(
            "explore needs the method itself, not a run: write explore(kmeans, X, k=(1, 6))"
        )
    framing = Framing(axes, names, limits)
    explorer = Explorer(method, X, knobs, click, framing=framing, like=like, panels=panels)
    explorer.rerun(step)
    return explorer
