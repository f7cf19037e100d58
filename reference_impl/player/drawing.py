"""A stage as the browser gets it: a scene that holds still, and each step's marks and places."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.transforms import Bbox

from reference_impl.trace.run import RecordedStep
from reference_impl.views.display_list import DisplayList
from reference_impl.views.places import Places
from reference_impl.views.stage import Stage
from reference_impl.views.style import course_style

SAMPLE_WIDTH = 2.5  # of the mark before a key's words, in units of their size


class Drawing:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.recorder = stage, DisplayList(stage.agg.get_renderer())
        self.places = self._places(mark for ax in stage.shown for mark in ax.get_children())

    @course_style()
    def scene(self) -> dict[str, Any]:
        figure = self.stage.figure
        return {
            "size": np.round(figure.bbox.size).tolist(),
            "operations": self.recorder.of(figure),
            "places": self.places,
            "panels": [
                {"box": self._box(ax.bbox), "units": self._units(ax)} for ax in self.stage.shown
            ],
            "pieces": self._pieces(),
        }

    @course_style()
    def step(self, step: RecordedStep) -> dict[str, Any]:
        with self.stage.showing(step) as marks:
            return {"marks": self._marks(marks), "places": self._places(marks, self.places)}

    @course_style()
    def first_panel(self, step: RecordedStep) -> list[dict[str, Any]]:
        """All that the first panel holds at a step, but for its ticks and labels."""
        ax = self.stage.shown[0]
        lasting = [a for a in ax.get_children() if not isinstance(a, Axis) and a is not ax.patch]
        operations = [
            op for a in sorted(lasting, key=Artist.get_zorder) for op in self.recorder.of(a)
        ]
        with self.stage.showing(step) as marks:
            return operations + [op for a in marks if a.axes is ax for op in self.recorder.of(a)]

    def _marks(self, artists: list[Artist]) -> list[dict[str, Any]]:
        """Each artist's operations. One with a gid gets a key, which finds it in the next step."""
        marks: list[dict[str, Any]] = []
        seen = Counter[str]()
        for artist in artists:
            if operations := self.recorder.of(artist):
                marks.append({"operations": operations})
            if operations and artist.get_gid():
                first = operations[0]
                look = [first["stroke"], bool(first["pen"]["dash"])] if "codes" in first else []
                key = str([artist.get_gid(), self._panel(artist), first["type"], *look])
                seen[key] += 1
                marks[-1]["key"] = f"{key} {seen[key]}"
        return marks

    def _places(self, artists: Iterable[Artist], known: Any = ()) -> list[dict[str, Any]]:
        """Where rows stand, leaving out what is `known` already."""
        standing = {
            (p["panel"], row): xy for p in known for row, xy in _pairs(p) if "ends" not in p
        }
        found = []
        for mark in artists:
            if isinstance(mark, Places):
                xy = mark.on_page(mark.xy).round(1)
                kept = np.isfinite(xy).all(axis=1)
                places = {"panel": self._panel(mark), "rows": mark.rows[kept].tolist()}
                places["xy"] = xy[kept].ravel().tolist()
                if mark.ends is not None:
                    ends = np.nan_to_num(mark.on_page(mark.ends)[kept])
                    places["ends"] = ends.round(1).ravel().tolist()
                if any(standing.get((places["panel"], row)) != at for row, at in _pairs(places)):
                    found.append(places)
        return found

    def _panel(self, artist: Any) -> int:
        return self.stage.shown.index(artist.axes) if artist.axes in self.stage.shown else -1

    def _box(self, box: Bbox) -> list[float]:
        """Left, top, width and height."""
        top = self.stage.figure.bbox.height - box.y1
        return np.round([box.x0, top, box.width, box.height], 1).tolist()

    def _units(self, ax: Any) -> list[float] | None:
        """The data at a panel's left, right, top and bottom, if it is spread evenly between."""
        is_plain = ax.name == "rectilinear" and ax.transData.is_affine
        return [float(end) for end in (*ax.get_xlim(), *ax.get_ylim()[::-1])] if is_plain else None

    def _pieces(self) -> list[list[float]]:
        """The parts that a narrow screen puts one under another: panels, then the key's entries."""
        figure, shown = self.stage.figure, self.stage.shown
        if len(shown) < 2 or shown[1].bbox.x0 < shown[0].bbox.x1:
            return []
        floor = max((key.get_window_extent(self.recorder).y1 for key in figure.legends), default=0)
        lefts = [ax.get_tightbbox(self.recorder).x0 - 2 for ax in shown[1:]]  # type: ignore[union-attr]
        edges = zip([0, *lefts], [*lefts, figure.bbox.width], strict=True)
        pieces = [
            Bbox.from_extents(left, floor, right, figure.bbox.height) for left, right in edges
        ]
        for words in (text for key in figure.legends for text in key.get_texts()):
            box = words.get_window_extent(self.recorder).padded(3)
            sample = SAMPLE_WIDTH * self.recorder.points_to_pixels(words.get_fontsize())
            pieces.append(Bbox.from_extents(box.x0 - sample, box.y0 - 2, box.x1, box.y1))
        return [self._box(piece) for piece in pieces]


def _pairs(places: dict[str, Any]) -> Iterable[tuple[int, tuple[float, float]]]:
    return zip(places["rows"], zip(places["xy"][::2], places["xy"][1::2], strict=True), strict=True)
