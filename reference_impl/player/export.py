"""A run as a file: an animation, one step, or a page that needs no kernel."""

import html
import textwrap
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from reference_impl.player.frames import HEADING, Frames
from reference_impl.player.recording import page, recording, sample
from reference_impl.views.canvas import png, with_palette
from reference_impl.views.style import DPI, INK, font_file

MOST_GIF_FRAMES, MOST_PAGE_FRAMES = 120, 400
MARGIN, CAPTION_LINE, CODE_LINE, CODE_LINES = 16, 20, 17, 16


def save(frames: Frames, path: Path, step: int, outline: dict[str, Any], code: bool) -> Path:
    writers = {
        ".png": lambda: frames.image(step, 2).save(path, "PNG"),
        ".svg": lambda: path.write_text(_svg(frames, step), encoding="utf-8"),
        ".gif": lambda: _gif(frames, path, code),
        ".html": lambda: path.write_text(_page(frames, step, outline), encoding="utf-8"),
    }
    if path.suffix.lower() not in writers:
        raise ValueError(f"cannot save {path.name!r}: end its name in one of {', '.join(writers)}")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {str(path.parent)!r}: make it, or choose another")
    writers[path.suffix.lower()]()
    return path


def still(frames: Frames, step: int, more: str | None = None) -> bytes:
    """The picture with its caption, which stands in for the player in a stored notebook."""
    return png(_slides(frames, [step], code=False, more=more)[0], small=True)


def _page(frames: Frames, step: int, outline: dict[str, Any]) -> str:
    return page(", ".join(frames.titles), recording(frames, step, outline, MOST_PAGE_FRAMES))


def _svg(frames: Frames, step: int) -> str:
    parts = [c.svg(s) for c, s in zip(frames.canvases, frames.steps(step), strict=True)]
    if len(parts) == 1:
        return parts[0]
    # matplotlib measures in points, of which a browser draws 72 in 96 pixels.
    width, height, top = (side * 96 / DPI for side in (*frames.size, HEADING))
    column, placed = width / len(parts), []
    for i, (part, title) in enumerate(zip(parts, frames.titles, strict=True)):
        font = 'font-family="sans-serif" font-weight="bold" text-anchor="middle"'
        placed.append(f'<text x="{(i + 0.55) * column}" y="17" {font}>{html.escape(title)}</text>')
        placed.append(
            f'<g transform="translate({i * column} {top})">{part[part.index("<svg") :]}</g>'
        )
    size = f'width="{width}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(placed)}</svg>'


def _gif(frames: Frames, path: Path, code: bool) -> None:
    first, *rest = map(with_palette, _slides(frames, sample(frames, MOST_GIF_FRAMES), code))
    pace = int(np.clip(30_000 / (len(rest) + 1), 250, 1800))
    first.save(
        path, "GIF", save_all=True, append_images=rest, duration=[pace] * len(rest) + [3500], loop=0
    )


def _slides(
    frames: Frames, numbers: list[int], code: bool, more: str | None = None
) -> list[Image.Image]:
    """Pictures of one size, each over its caption and, if asked, the first run's source."""
    width, height = frames.size
    captions = [_wrapped(frames, number, more) for number in numbers]
    below = height + 6 + CAPTION_LINE * max(map(len, captions))
    prose = ImageFont.truetype(font_file(), 14)
    slides = []
    for number, lines in zip(numbers, captions, strict=True):
        slide = Image.new("RGB", (width, below + 6 + code * (CODE_LINE * CODE_LINES + 12)), "white")
        slide.paste(frames.image(number))
        pen = ImageDraw.Draw(slide)
        for row, line in enumerate(lines):
            pen.text((MARGIN, height + 6 + row * CAPTION_LINE), line, INK, prose)
        if code:
            _draw_source(pen, frames.steps(number)[0].sources[0], below + 10, width)
        slides.append(slide)
    return slides


def _wrapped(frames: Frames, number: int, more: str | None) -> list[str]:
    first, *others = frames.captions(number)
    captions = [f"Step {number} of {frames.numbers[-1]}: {first}", *others, more or ""]
    return [line for text in captions for line in textwrap.wrap(text, int(frames.size[0] / 7.9))]


def _draw_source(pen: ImageDraw.ImageDraw, excerpt: Any, top: int, width: int) -> None:
    font = ImageFont.truetype(font_file("DejaVu Sans Mono"), 13)
    first = max(0, min(len(excerpt.lines) - CODE_LINES, min(excerpt.highlighted, default=0) - 1))
    for row, line in enumerate(excerpt.lines[first : first + CODE_LINES]):
        y, marked = top + row * CODE_LINE, first + row in excerpt.highlighted
        pen.rectangle(
            (MARGIN, y, width - MARGIN, y + CODE_LINE), "#FFE9A8" if marked else "#EAEDEF"
        )
        pen.text((MARGIN + 6, y + 1), ("▸ " if marked else "  ") + line, INK, font)
