"""Run a lesson, and move each player's frames to a file that its page loads when it is near."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from reference_impl import datasets, kmeans, play
from reference_impl.course.errors import CourseError
from reference_impl.course.execution import execute
from reference_impl.course.save_hook import PLAYER_MARK, is_ours
from reference_impl.course.site import recorder
from reference_impl.player.recording import packed

BYTES_FOR_PLAYERS = 1_800_000  # on one page
STEPS = re.compile(r"\b[Ss]teps? \d+(?:(?:,| and| to) \d+)*")


def run_and_record(notebook: NotebookNode, stem: str, work: Path, site: Path) -> int:
    """Fill in a lesson's outputs, write its recordings to the site, and return their number."""
    expected = sum(PLAYER_MARK in output.metadata for _, output in _players(notebook))
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    env = {
        recorder.ALLOWANCE: str(BYTES_FOR_PLAYERS // max(expected, 1)),
        recorder.NAMED_STEPS: " ".join(re.findall(r"\d+", " ".join(STEPS.findall(prose)))),
    }
    execute(notebook, f"{stem}.ipynb", work, env, extension=recorder.__name__)
    players = list(_players(notebook))
    for number, (cell, output) in enumerate(players, start=1):
        recording = output.data.pop(recorder.RECORDING, {"error": "its player was not recorded"})
        if "error" in recording:
            raise CourseError(f"{stem}.ipynb failed in cell {cell}: {recording['error']}")
        file = f"{stem}/player-{number}.js"
        _write_recording(site / file, recording["frames"])
        output.metadata["recording"] = {"file": file, "has_controls": recording["has_controls"]}
    return len(players)


def record_opener(site: Path) -> str:
    """Record the run that plays on the first page, and return its file's name."""
    geyser = datasets.load("faithful", standardize=True)
    player = play(kmeans(geyser, 2, init=[[-1.5, 1.5], [1.5, -0.5]]))
    _write_recording(site / "index" / "player.js", packed(player.recording()))
    return "index/player.js"


def _write_recording(path: Path, frames: str) -> None:
    """As a script, since a page opened from disk may not fetch JSON."""
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'document.currentScript.recording = "{frames}";\n', encoding="utf-8")


def _players(notebook: NotebookNode) -> Iterator[tuple[int, NotebookNode]]:
    for number, cell in enumerate(notebook.cells, start=1):
        for output in cell.get("outputs", []):
            if is_ours(output):
                yield number, output
