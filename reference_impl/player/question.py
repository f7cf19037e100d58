"""The widget that takes an answer: to a question in the text, or to a drill."""

from collections.abc import Callable
from typing import Any

import mistune
import traitlets

from reference_impl.player.live import LiveWidget

Described = dict[str, Any]  # as `front_end/question.js` reads it

_render = mistune.create_markdown(escape=True, plugins=["table"])


def as_html(markdown: str, inline: bool = False) -> str:
    text = str(_render(markdown)).strip()
    return text.removeprefix("<p>").removesuffix("</p>") if inline else text


def choice_part(label: str, options: dict[str, str], right: str) -> Described:
    """`options` holds what to say to whoever takes each."""
    listed = [
        {
            "text": text,
            "html": as_html(text, True),
            "right": text == right,
            "why": as_html(why, True),
        }
        for text, why in options.items()
    ]
    return {"label": label, "options": listed}


def number_part(label: str, answer: float, within: float, slips: dict[float, str]) -> Described:
    usual = [{"value": value, "why": as_html(why, True)} for value, why in slips.items()]
    return {"label": label, "answer": float(answer), "within": within, "slips": usual}


class AnswerBox(LiveWidget):
    """`attempted(passed, given)` hears of each answer that is given before the explanation."""

    kind = traitlets.Unicode("question").tag(sync=True)
    described = traitlets.Dict().tag(sync=True)

    def __init__(self, summary: str, markdown: str, attempted: Callable[[bool, str], None]) -> None:
        self._summary, self._markdown, self._attempted = summary, markdown, attempted
        super().__init__()

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        self._attempted(request["passed"], request["given"])
        return {}

    def recording(self, max_frames: int | None = None) -> dict[str, Any]:
        return {"kind": self.kind, "described": self.described}

    def stored(self) -> dict[str, str]:
        return {"text/markdown": self._markdown}

    def stand_in(self) -> str:
        return as_html(self._markdown)

    def __repr__(self) -> str:
        return self._summary
