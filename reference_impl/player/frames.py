"""One or more runs as a row of frames: a picture, captions and marked source for each position."""

from bisect import bisect_right
from collections.abc import Collection, Hashable, Sequence
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from reference_impl.player.difference import matched_steps
from reference_impl.player.drawing import Drawing
from reference_impl.player.errors import explain
from reference_impl.player.listings import key_of, listings_of
from reference_impl.player.points import details_of, facts_of
from reference_impl.trace import Trace
from reference_impl.trace.run import RecordedStep
from reference_impl.trace.step import MissingFieldError
from reference_impl.views.canvas import Canvas
from reference_impl.views.generic import GenericView
from reference_impl.views.plane import Framing
from reference_impl.views.stage import Held, Stage
from reference_impl.views.style import DPI, INK, font_file
from reference_impl.views.view import View, view_of

HEADING = 24  # pixels above each of several runs, for its title


class Frames:
    """Runs on one slider. `numbers` are the slider's stops: for a single run, its kept steps.

    Several runs are lined up at their first matching step, and one that has ended waits there.
    """

    def __init__(
        self,
        runs: Sequence[Trace],
        titles: Sequence[str] | None = None,
        framing: Framing | None = None,
        like: Any = None,
        panels: int | None = None,
        held: Sequence[Held] = (),
    ) -> None:
        for run in runs:
            if not isinstance(run, Trace):
                raise ValueError(
                    f"the player needs a run, and got a {type(run).__name__}: call a method, as in "
                    "play(kmeans(X, 3)). A generator of your own needs @traced above it"
                )
        self.runs, self.titles = list(runs), _titles(runs, titles)
        self.remarks: list[str] = []
        holds = held if len(held) == len(runs) else [None] * len(runs)
        self.canvases = [
            self._canvas(run, title, like, framing, len(runs), panels, hold)
            for run, title, hold in zip(runs, self.titles, holds, strict=True)
        ]
        self.views = [canvas.view for canvas in self.canvases]
        self._scenes: dict[tuple[int, Hashable], str] = {}
        leads = [next((j - i for i, j in matched_steps(runs[0], run)), 0) for run in runs[1:]]
        self.delays = [max([0, *leads]) - lead for lead in [0, *leads]]
        stops = zip(runs, self.delays, strict=True)
        self.numbers = sorted({number + delay for run, delay in stops for number in run.kept})

    def _canvas(self, run: Trace, title: str, like: Any, framing: Any, *layout: Any) -> Canvas:
        """A run's own picture, or the one that it borrows if it has what that needs."""
        own, borrowed = view_of(run.method), _borrowed(like)
        if borrowed and (borrowed is like or not own):
            canvas = Canvas(borrowed(run, framing), *layout)
            if (own and issubclass(borrowed, own)) or not (lack := _lack(canvas)):
                return canvas
            lender = getattr(like, "__name__", like)
            self.remarks.append(f"{title} is drawn plainly, as the picture of {lender} {lack}.")
        return Canvas((own or GenericView)(run, framing), *layout)

    def steps(self, number: int) -> list[RecordedStep]:
        """Each run's step at a stop of the slider."""
        pairs = zip(self.runs, self.delays, strict=True)
        return [run[run.kept[max(bisect_right(run.kept, number - d) - 1, 0)]] for run, d in pairs]

    def captions(self, number: int) -> list[str]:
        told = [view.told(step) for view, step in zip(self.views, self.steps(number), strict=True)]
        if len(told) == 1:
            return told
        return [f"{title}: {text}" for title, text in zip(self.titles, told, strict=True)]

    def image(self, number: int, scale: float = 1) -> Image.Image:
        parts = [
            c.image(step, scale) for c, step in zip(self.canvases, self.steps(number), strict=True)
        ]
        if len(parts) == 1:
            return parts[0]
        page = Image.new("RGB", [round(side * scale) for side in self.size], "white")  # type: ignore[arg-type]
        font = ImageFont.truetype(font_file(weight="bold"), round(15 * scale))
        for i, (part, title) in enumerate(zip(parts, self.titles, strict=True)):
            page.paste(part, (i * part.width, round(HEADING * scale)))
            middle = ((i + 0.55) * part.width, 14 * scale)
            ImageDraw.Draw(page).text(middle, title, INK, font, anchor="mm")
        return page

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height in pixels."""
        widths, heights = zip(*(canvas.size for canvas in self.canvases), strict=True)
        return round(sum(widths) * DPI), round(max(heights) * DPI) + HEADING * (len(self.runs) > 1)

    def held(self, number: int) -> list[Held]:
        """Each run's first panel, as it stands at a stop."""
        pairs = zip(self.canvases, self.steps(number), strict=True)
        return [Held.of(canvas.first_panel(step)) for canvas, step in pairs]

    def phases(self) -> list[str]:
        """The phase at each stop, by the run that ends last."""
        longest = max(range(len(self.runs)), key=lambda i: len(self.runs[i]) + self.delays[i])
        phases, delay = self.runs[longest].phases, self.delays[longest]
        return [phases[max(number - delay, 0)] for number in self.numbers]

    def outline(self) -> dict[str, Any]:
        """What the front end needs to know before it has any frame."""
        return {
            "numbers": self.numbers,
            "phases": self.phases(),
            "titles": self.titles if len(self.runs) > 1 else [""],
            "listings": [listings_of(run) for run in self.runs],
        }

    def facts(self) -> list[dict[str, Any]]:
        return [facts_of(view) for view in self.views]

    def frame(self, number: int, known_scenes: Collection[str] = ()) -> dict[str, Any]:
        """All that is shown at one stop. A failure to draw it becomes its "error"."""
        steps = self.steps(number)
        code = [
            [[key_of(p.definition), p.highlighted, p.is_helper] for p in s.sources] for s in steps
        ]
        frame: dict[str, Any] = {"number": number, "captions": [], "code": code}
        frame |= {"pictures": [], "scenes": {}}
        try:
            frame["captions"] = self.captions(number)
            for column, (canvas, step) in enumerate(zip(self.canvases, steps, strict=True)):
                view, drawing = canvas.view, Drawing(canvas.stage(step))
                scene = self._scenes.setdefault((column, view.scene(step)), str(len(self._scenes)))
                if scene not in known_scenes:
                    frame["scenes"][scene] = drawing.scene()
                alt = f"{view.shows}. Step {number} of {self.numbers[-1]}."
                about = {"scene": scene, "alt": alt, "details": details_of(view, step)}
                frame["pictures"].append(drawing.step(step) | about)
        except Exception as error:
            frame |= {
                "error": f"Step {number} could not be drawn. {explain(error)}",
                "pictures": [],
            }
        return frame

    def preview(self, number: int) -> dict[str, Any]:
        """Only the held first panels and the captions, which are quick enough to follow a drag."""
        panels = []
        for canvas, step in zip(self.canvases, self.steps(number), strict=True):
            stage = Stage(canvas.view, step, canvas.layout._replace(quick=True))
            panels.append(Drawing(stage).first_panel(step) if stage.is_held else None)
        return {"number": number, "panels": panels, "captions": self.captions(number)}


def _borrowed(like: Any) -> type[View] | None:
    if like is None or (isinstance(like, type) and issubclass(like, View)):
        return like
    if view_of(like) is None:
        raise ValueError(
            f"like is {like!r}, which has no picture: name a method, as in like=kmeans"
        )
    return view_of(like)


def _lack(canvas: Canvas) -> str:
    """Why a borrowed picture cannot show a run, found by trying each phase. Empty if it can."""
    view, run = canvas.view, canvas.view.run
    if type(view).__module__.split(".")[0] != "reference_impl":
        return ""  # the reader's own view, whose errors they need to see
    try:
        for number in [
            *(run.phases.index(phase) for phase in dict.fromkeys(run.phases)),
            len(run) - 1,
        ]:
            view.told(run[number])
            canvas.image(run[number])
    except MissingFieldError as error:
        return f"needs a field {error.name!r} by step {number}: add it to your steps"
    except Exception as error:
        if isinstance(error, KeyError) and error.args[0] not in run.arguments:
            return f"needs an argument or a phase {error}, which it lacks"
        return f"cannot show its steps ({explain(error)})"
    return ""


def _titles(runs: Sequence[Trace], given: Sequence[str] | None) -> list[str]:
    if given is not None and (isinstance(given, str) or len(given) != len(runs)):
        raise ValueError(f"there are {len(runs)} runs, so titles must be a list of {len(runs)}")
    titles = [run.method.__name__ for run in runs] if given is None else [str(t) for t in given]
    return [f"{t} ({i + 1})" if titles.count(t) > 1 else t for i, t in enumerate(titles)]
