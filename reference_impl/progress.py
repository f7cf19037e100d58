"""A progress bar for anything that takes more than a few seconds."""

import html
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

tqdm.monitor_interval = 0  # its monitor is a thread, and a browser has none


class NotebookLine:
    """A line of a cell's output that tqdm can rewrite.

    It is HTML alone. A widget would reopen as "model not found", and plain text would be compared
    by nbval, although it holds times.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import display

        self.handle = display({"text/html": ""}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        shown = f"<pre>{html.escape(text.strip())}</pre>" if text.strip() else ""
        self.handle.update({"text/html": shown}, raw=True)

    def flush(self) -> None:
        pass


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Go through `items` under a bar, which vanishes at the end."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        where = {"file": NotebookLine(), "ncols": 80, "position": 0, "mininterval": 0.25}
    else:
        where = {"disable": None}  # shown on a terminal only
    yield from tqdm(items, desc=description, total=total, leave=False, **where)
