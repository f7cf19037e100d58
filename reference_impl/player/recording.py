"""A player's frames as data that the front end plays with no kernel, and a page that holds them."""

import base64
import gzip
import html
import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl.player.frames import Frames
from reference_impl.player.live import STYLE, joined

SCRIPT = joined("recorded.js")

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>:root {{ color-scheme: light dark; }}
body {{ margin: 1rem auto; padding: 0 0.5rem; max-width: 1500px; }}</style>
<main id="player"></main>
<script type="module">
const bytes = await fetch("data:;base64,{packed}");
const stream = bytes.body.pipeThrough(new DecompressionStream("gzip"));
const {{ script, style, recording }} = await new Response(stream).json();
document.head.appendChild(document.createElement("style")).textContent = style;
const module = new Blob([script], {{ type: "text/javascript" }});
const {{ mount }} = await import(URL.createObjectURL(module));
mount(document.getElementById("player"), recording);
</script>
</html>
"""


def recording(
    frames: Frames, step: int, outline: dict[str, Any], most: int | None, keep: Sequence[int] = ()
) -> dict[str, Any]:
    """A frame names its marks, places and details by their positions in the shared `parts`."""
    note = dict(outline["note"])
    asked = [int(number) - back for number in outline["turns"] for back in (0, 1)]
    numbers = sample(
        frames, most, step, note.get("number") or 0, *asked, *set(keep) & {*frames.numbers}
    )
    drawn: dict[int, Any] = {}
    scenes: dict[str, Any] = {}
    parts: dict[str, int] = {}
    for number in numbers:
        drawn[number] = frame = frames.frame(number, scenes)
        if "error" in frame:
            raise ValueError(frame["error"])
        scenes |= frame.pop("scenes")
        for picture in frame["pictures"]:
            for kind in "marks", "places", "details":
                picture[kind] = [parts.setdefault(json.dumps(p), len(parts)) for p in picture[kind]]
    if len(numbers) < len(frames.numbers):
        kept = f"This copy holds {len(numbers)} of the run's {frames.numbers[-1] + 1:,} steps."
        note["text"] = f"{note['text']} {kept}".strip()
    phases = dict(zip(frames.numbers, outline["phases"], strict=True))
    shortened = {"numbers": numbers, "phases": [phases[n] for n in numbers], "note": note}
    return {
        "kind": "player",
        "step": step,
        "outline": {**outline, **shortened, "opening": None},
        "frames": drawn,
        "scenes": scenes,
        "parts": [json.loads(part) for part in parts],
        "facts": frames.facts(),
    }


def sample(frames: Frames, most: int | None, *needed: int) -> list[int]:
    """About `most` stops: the first third in a row, then each phase evenly and to its end."""
    if most is None or len(frames.numbers) <= most:
        return frames.numbers
    numbers, phases = np.array(frames.numbers), np.array(frames.phases())
    chosen = {*needed, *frames.numbers[: most // 3]}
    for phase in set(phases):
        own = numbers[phases == phase]
        share = max(2, (most - most // 3) * len(own) // len(numbers))
        chosen.update(own[np.linspace(0, len(own) - 1, share).round().astype(int)].tolist())
    return sorted(chosen)


def packed(data: Any) -> str:
    """JSON, compressed, as text that is safe in a page."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode("utf-8"), mtime=0)).decode("ascii")


def page(title: str, recorded: dict[str, Any]) -> str:
    whole = packed({"script": SCRIPT, "style": STYLE, "recording": recorded})
    return PAGE.format(title=html.escape(title), packed=whole)
