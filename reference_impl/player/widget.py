"""The player: it sends the browser one frame at a time, as the browser asks for them."""

import base64
import html
import operator
from bisect import bisect_right
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import traitlets

from reference_impl.player import export
from reference_impl.player.asking import turns_in
from reference_impl.player.difference import Difference, first_difference
from reference_impl.player.frames import Frames
from reference_impl.player.live import LiveWidget
from reference_impl.player.recording import recording
from reference_impl.trace import Trace
from reference_impl.views.plane import Framing
from reference_impl.views.words import listed


class Player(LiveWidget):
    """Steps through a run. `step` is the step on show, and can be set; `caption` describes it."""

    kind = traitlets.Unicode("player").tag(sync=True)
    step = traitlets.CInt(0).tag(sync=True)
    outline = traitlets.Dict().tag(sync=True)
    controls = traitlets.Dict().tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        self.frames: Frames | None = None
        self.difference: Difference | None = None
        self._still: tuple[Any, str] = None, ""
        super().__init__()

    def load(
        self,
        film: Frames,
        step: int = 0,
        note: dict[str, Any] | None = None,
        ask: bool | int | Sequence[int] = False,
    ) -> None:
        """Show new runs. Only the opening frame is drawn now."""
        frames, number = film, _stop(film, step)
        note = note or {}
        note = {**note, "text": " ".join(filter(None, [note.get("text"), *frames.remarks]))}
        turns = turns_in(frames.views[0], ask, number) if ask else {}
        self.frames = frames
        with self.hold_sync():
            self.step = number
            self.outline = {
                **frames.outline(),
                "edition": self.outline.get("edition", 0) + 1,
                "note": note,
                "turns": turns,
                "opening": frames.frame(number),
            }

    @traitlets.validate("step")
    def _snap(self, proposal: Any) -> int:
        return _stop(self.frames, proposal.value) if self.frames else proposal.value

    def set_state(self, state: dict[str, Any]) -> None:
        """Take the browser's step, unless it belongs to a longer run that has been replaced."""
        if self.frames and state.get("step", 0) <= self.frames.numbers[-1]:
            super().set_state(state)

    @property
    def runs(self) -> list[Trace]:
        return self._loaded().runs

    @property
    def run(self) -> Trace:
        """The run on show, or the first of several."""
        return self.runs[0]

    @property
    def caption(self) -> str:
        return "\n".join(self.frames.captions(self.step)) if self.frames else self.message

    def save(self, path: str | PathLike, *, code: bool = False) -> Path:
        """Write the run as .gif or .html, or the step on show as .png or .svg.

        The HTML file steps by itself, with no kernel and no network. With `code`, a GIF shows the
        source under its captions.
        """
        return export.save(self._loaded(), Path(path).expanduser(), self.step, self.outline, code)

    def recording(self, max_frames: int | None = None, keep: Sequence[int] = ()) -> dict[str, Any]:
        """The frames as JSON data, for the front end's `mount` to play without a kernel.

        A run that is sampled down to about `max_frames` still has the steps in `keep`.
        """
        return recording(self._loaded(), self.step, self.outline, max_frames, keep)

    def _loaded(self) -> Frames:
        if self.frames is None:
            raise ValueError(f"this player has no run to show. {self.message}")
        return self.frames

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        if self.frames is None or request["edition"] != self.outline["edition"]:
            return {}
        if request["type"] == "facts":
            return {"facts": self.frames.facts()}
        return {"frame": self.frames.frame(request["number"], request["scenes"])}

    def stored(self) -> dict[str, str]:
        if self.frames is None or "error" in self.outline["opening"]:
            return {}
        if self._still[0] != (shown := (self.outline["edition"], self.step)):
            turn = self.outline["turns"].get(str(self.step + 1))
            png = export.still(self.frames, self.step, turn and f"Your turn: {turn['question']}")
            self._still = shown, base64.b64encode(png).decode("ascii")
        return {"image/png": self._still[1]}

    def stand_in(self) -> str:
        if not (png := self.stored().get("image/png")):
            return f"<pre>{html.escape(repr(self))}</pre>"
        return f'<img src="data:image/png;base64,{png}" alt="{html.escape(self.caption)}">'

    def close(self) -> None:
        super().close()
        self.frames, self.outline, self.message = None, {}, "Its cell has been run again."
        self._still = None, ""

    def __repr__(self) -> str:
        if self.frames is None:
            return self.message
        lines = [repr(run) for run in self.frames.runs]
        if len(lines) > 1:
            lines = [f"[{t}] {line}" for t, line in zip(self.frames.titles, lines, strict=True)]
        lines += [self.outline["note"]["text"], self.outline["opening"].get("error"), self.message]
        if turns := self.outline["turns"]:
            lines.append(f"Your turn: step{'s' * (len(turns) > 1)} {listed(turns)}.")
        return "\n".join(filter(None, lines))


def _stop(frames: Frames, step: int) -> int:
    """The slider's stop for a step number, which counts from the end if it is negative."""
    last = frames.numbers[-1]
    if not -last - 1 <= operator.index(step) <= last:
        raise ValueError(f"there is no step {step}: choose one from 0 to {last}")
    return frames.numbers[bisect_right(frames.numbers, step % (last + 1)) - 1]


def play(
    run: Trace,
    *,
    step: int = 0,
    ask: bool | int | Sequence[int] = False,
    like: Any = None,
    axes: Sequence[str] | None = None,
    names: Sequence[str] | None = None,
    limits: Sequence[Sequence[float]] | None = None,
) -> Player:
    """Step through a run: its picture, a caption, and the source with this step's lines marked.

    step    The step to open on; -1 is the last.
    ask     True lets you perform a handful of the steps before they are shown. A number asks for
            that many, and a list for those steps.
    like    For a generator of your own, a method whose picture to borrow, as in `like=kmeans`.
            Your steps then need that method's phases and fields.
    axes    A title for each column. A loaded data set or a DataFrame brings its own.
    names   A name for each point.
    limits  ((x0, x1), (y0, y1)): show at least this much of the plane.
    """
    frames = Frames([run], None, Framing(axes, names, limits), like)
    player = Player()
    player.load(frames, step, ask=ask)
    return player


def compare(
    *runs: Trace,
    titles: Sequence[str] | None = None,
    step: Any = 0,
    panels: int | None = None,
    difference: bool = True,
    like: Any = None,
    **framing: Any,
) -> Player:
    """Step through runs side by side, and name the first step at which they part.

    Steps are matched by phase and occurrence, and the fields that both have are compared. The
    finding is shown above the picture and kept as the player's `difference`; `difference=False`
    skips it, and `step="difference"` opens on it. `panels=1` draws only each run's main panel. The
    rest is as for `play`.
    """
    if len(runs) < 2:
        raise ValueError("compare needs two runs or more, as in compare(a, b): for one, use play")
    frames = Frames(runs, titles, Framing(**framing), like, panels)
    player, note = Player(), None
    if difference:
        rivals = zip(runs[1:], frames.titles[1:], strict=True)
        found = [first_difference(runs[0], run, (frames.titles[0], title)) for run, title in rivals]
        player.difference = first = min(found, key=lambda d: d.steps or (len(runs[0]), 0))
        number = first.steps and _stop(frames, first.steps[0] + frames.delays[0])
        note = {"text": first.text, "number": number}
    if step == "difference":
        step = -1 if note is None or note["number"] is None else note["number"]
    player.load(frames, step, note)
    return player
