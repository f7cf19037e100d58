"""Run a lesson, and move each player's frames to a file that its page loads when it is near."""

from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from reference_impl.course.errors import CourseError
from reference_impl.course.execution import execute
from reference_impl.course.save_hook import PLAYER_MARK, is_ours
from reference_impl.course.site import recorder

BYTES_FOR_PLAYERS = 1_800_000  # on one page


def run_and_record(notebook: NotebookNode, stem: str, work: Path, site: Path) -> int:
    """Fill in a lesson's outputs, write its recordings to the site, and return their number."""
    expected = sum(PLAYER_MARK in output.metadata for _, output in _players(notebook))
    env = {recorder.ALLOWANCE: str(BYTES_FOR_PLAYERS // max(expected, 1))}
    execute(notebook, f"{stem}.ipynb", work, env, extension=recorder.__name__)
    players = list(_players(notebook))
    for number, (cell, output) in enumerate(players, start=1):
        recording = output.data.pop(recorder.RECORDING, {"error": "its player was not recorded"})
        if "error" in recording:
            raise CourseError(f"{stem}.ipynb failed in cell {cell}: {recording['error']}")
        file = f"{stem}/player-{number}.js"
        (site / stem).mkdir(exist_ok=True)
        # A script, since a page opened from disk may not fetch JSON.
        script = f'document.currentScript.recording = "{recording["frames"]}";\n'
        (site / file).write_text(script, encoding="utf-8")
        output.metadata["recording"] = {"file": file, "has_controls": recording["has_controls"]}
    return len(players)


def _players(notebook: NotebookNode) -> Iterator[tuple[int, NotebookNode]]:
    for number, cell in enumerate(notebook.cells, start=1):
        for output in cell.get("outputs", []):
            if is_ours(output):
                yield number, output
