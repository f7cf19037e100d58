"""A matplotlib renderer that notes what is drawn, for the browser to paint.

The result is a list of operations, each a dict with a `type`: paths, markers, text or image. Places
are in pixels from the top left. A style is one value, or a list with one for each path or marker.
`player/front_end/paint.js` reads them. What it cannot paint is drawn by Agg and sent as an image.
"""

import base64
import io
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import weight_dict
from matplotlib.image import AxesImage
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from PIL import Image

from reference_impl.inputs import Array
from reference_impl.views.labels import HALO
from reference_impl.views.style import TINTS, TRUE_COLORS

Operation = dict[str, Any]

SHARPNESS = 3  # pixels of a fallback image for each pixel on the page
MOST_UNSAMPLED = 250_000  # a larger image is sent at the size that it is shown
CODES = (Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CURVE4, Path.CLOSEPOLY)
LETTERS = bytes.maketrans(bytes(CODES), b"MLQCZ")
STYLES = ("fill", "stroke", "width")


class DisplayList(RendererBase):
    """Records artists of a figure that `agg` has laid out, and measures text as it does."""

    def __init__(self, agg: RendererAgg) -> None:
        super().__init__()
        self.agg, self.width, self.height, self.dpi = agg, agg.width, agg.height, agg.dpi
        self.flip = Affine2D().scale(1, -1).translate(0, self.height)
        self.operations: list[Operation] = []
        self.whole = False
        self._measure = lru_cache(1024)(agg.get_text_width_height_descent)

    def of(self, artist: Artist) -> list[Operation]:
        """What an artist draws. One that has a name may glide, so none of it is cut away."""
        self.operations, self.whole = [], bool(artist.get_gid())
        for image in artist.findobj(AxesImage):
            _prepare(image)
        haloed = [text for text in artist.findobj(Text) if text.get_path_effects() == HALO]
        try:
            for text in haloed:  # or matplotlib would send the outline of every letter, twice
                text.set(path_effects=[], url="halo")
            artist.draw(self)
        finally:
            for text in haloed:
                text.set(path_effects=HALO, url=None)
        exact = {"exact": True} if artist.get_gid() == TRUE_COLORS else {}
        return [_compact(operation) | exact for operation in self.operations]

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        if gc.get_hatch():
            self._by_agg(gc, lambda agg, gc, up: agg.draw_path(gc, path, transform + up, rgbFace))
            return
        cut = rgbFace is None and not self.whole
        page = (-9, -9, self.width + 9, self.height + 9) if cut else None
        cleaned = path.cleaned(
            transform + self.flip,
            remove_nans=True,
            clip=page,
            simplify=cut and path.should_simplify,
            curves=True,
        )
        if len(cleaned) > 2:
            outline = cleaned.vertices[:-1], cleaned.codes[:-1]
            self._add_paths(gc, [outline], **self._style(gc, rgbFace))

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        xy = (trans + self.flip).transform(path.vertices)
        style = self._style(gc, rgbFace)
        self._add_markers(gc, marker_path, marker_trans, xy[np.isfinite(xy).all(axis=1)], **style)

    def draw_path_collection(
        self,
        gc: Any,
        master_transform: Any,
        paths: Any,
        all_transforms: Any,
        offsets: Any,
        offset_trans: Any,
        facecolors: Any,
        edgecolors: Any,
        linewidths: Any,
        linestyles: Any,
        *rest: Any,
        **options: Any,
    ) -> None:
        """A scatter plot, or many plain outlines, at one go. Anything else goes path by path."""
        shifts = offset_trans.transform(offsets) if len(offsets) else np.zeros((1, 2))
        scales = np.reshape(all_transforms, (-1, 3, 3))
        count = max(len(paths), len(offsets))

        def style(rows: Any) -> dict[str, list]:
            widths = np.resize(linewidths if len(linewidths) else 0, count)[rows]
            fill, stroke = (_colors(colors, count, rows) for colors in (facecolors, edgecolors))
            return {
                "fill": fill,
                "stroke": stroke,
                "width": _list(self.points_to_pixels(widths), 2),
            }

        if not gc.get_hatch() and len(paths) and all(dash is None for _, dash in linestyles):
            if len(paths) == 1 and _only_enlarge(scales):
                xy = self.flip.transform(shifts)
                rows = np.isfinite(xy).all(axis=1)
                sizes = np.resize(scales[:, 0, 0], count)[rows]
                largest = sizes.max(initial=0) or 1
                shape = Affine2D().scale(largest) + master_transform
                looks = {**style(rows), "size": _list(sizes / largest, 2)}
                self._add_markers(gc, paths[0], shape, xy[rows], **looks)
                return
            xy = (master_transform + self.flip).transform(np.vstack([p.vertices for p in paths]))
            if not len(scales) and not shifts.any() and (np.abs(xy) < 1e5).all():
                parts = np.split(xy, np.cumsum([len(path) for path in paths])[:-1])
                outlines = [(part, path.codes) for part, path in zip(parts, paths, strict=True)]
                self._add_paths(gc, outlines, **style(slice(len(paths))))
                return
        styles = facecolors, edgecolors, linewidths, linestyles
        placed = paths, all_transforms, offsets, offset_trans
        super().draw_path_collection(gc, master_transform, *placed, *styles, *rest, **options)

    def draw_quad_mesh(self, gc: Any, master_transform: Any, *rest: Any) -> None:  # type: ignore[override]
        self._by_agg(gc, lambda agg, gc, up: agg.draw_quad_mesh(gc, master_transform + up, *rest))

    def draw_gouraud_triangles(
        self, gc: Any, triangles_array: Any, colors_array: Any, transform: Any
    ) -> None:
        shaded = triangles_array, colors_array
        self._by_agg(
            gc, lambda agg, gc, up: agg.draw_gouraud_triangles(gc, *shaded, transform + up)
        )

    def draw_text(
        self,
        gc: Any,
        x: Any,
        y: Any,
        s: Any,
        prop: Any,
        angle: Any,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        weight = weight_dict.get(prop.get_weight(), prop.get_weight())
        size = self.points_to_pixels(prop.get_size_in_points())
        self._add(
            gc,
            type="text",
            text=s,
            xy=_list([x, self.height - y]),
            font=f"{prop.get_style()} {weight} {size:.2f}px",
            mono=any("mono" in family.lower() for family in prop.get_family()),
            length=round(self._measure(s, prop.copy(), False)[0], 1),
            angle=float(angle),
            halo=gc.get_url() == "halo",
            fill=_hex(gc.get_rgb()),
        )

    def draw_image(self, gc: Any, x: Any, y: Any, im: Any, transform: Any = None) -> None:
        """The rows of `im` run from the bottom. `transform` places the unit square."""
        rows, columns = im.shape[:2]
        smooth = transform is None
        if smooth:
            transform = Affine2D().scale(columns, rows).scale(1 / self.get_image_magnification())
        page = Affine2D().scale(1 / columns, 1 / rows) + transform + Affine2D().translate(x, y)
        self._add(
            gc,
            type="image",
            png=data_url(Image.fromarray(im)),
            matrix=_list((page + self.flip).get_matrix()[:2].T, 4),
            alpha=1 if smooth else gc.get_alpha(),
            smooth=smooth,
            exact=gc.get_gid() == TRUE_COLORS,
        )

    def _by_agg(self, gc: Any, draw: Callable[[RendererAgg, Any, Affine2D], None]) -> None:
        width, height = (int(side * SHARPNESS) for side in (self.width, self.height))
        agg = RendererAgg(width, height, self.dpi * SHARPNESS)
        unclipped = agg.new_gc()
        unclipped.copy_properties(gc)
        unclipped.set_clip_rectangle(None)
        unclipped.set_clip_path(None)
        draw(agg, unclipped, Affine2D().scale(SHARPNESS))
        image = Image.fromarray(np.asarray(agg.buffer_rgba()))
        if box := image.getbbox():
            matrix = _list(np.divide([1, 0, 0, 1, *box[:2]], SHARPNESS), 4)
            png = data_url(image.crop(box))
            self._add(gc, type="image", png=png, matrix=matrix, alpha=1, smooth=True)

    def _add_paths(self, gc: Any, outlines: Sequence[tuple[Array, Any]], **style: list) -> None:
        """Paths that follow each other with one pen share an operation."""
        pen = self._pen(gc)
        last = self.operations[-1] if self.operations else {}
        if last.get("type") != "paths" or last["pen"] != pen or last["clip"] != self._clip(gc):
            last = self._add(gc, type="paths", pen=pen, xy=[], codes=[], **{s: [] for s in STYLES})
        last["xy"] += _list(np.vstack([vertices for vertices, _ in outlines]))
        last["codes"] += [_letters(codes, len(vertices)) for vertices, codes in outlines]
        for name in STYLES:
            last[name] += style[name]

    def _add_markers(self, gc: Any, path: Path, transform: Any, xy: Array, **style: list) -> None:
        if len(xy):
            vertices = (transform + Affine2D().scale(1, -1)).transform(path.vertices)
            shape = {"xy": _list(vertices, 2), "codes": _letters(path.codes, len(path))}
            self._add(gc, type="markers", pen=self._pen(gc), shape=shape, xy=_list(xy), **style)

    def _add(self, gc: Any, **operation: Any) -> Operation:
        self.operations.append({**operation, "clip": self._clip(gc)})
        return self.operations[-1]

    def _clip(self, gc: Any) -> dict[str, Any] | None:
        path, transform = gc.get_clip_path()
        if path is not None:
            xy = (transform + self.flip).transform(path.vertices)
            return {"xy": _list(xy), "codes": _letters(path.codes, len(path))}
        if (box := gc.get_clip_rectangle()) is None:
            return None
        (x0, y0), (x1, y1) = self.flip.transform(box.get_points())
        return {"xy": _list([x0, y0, x1, y0, x1, y1, x0, y1]), "codes": "MLLL"}

    def _pen(self, gc: Any) -> dict[str, Any]:
        dashes = gc.get_dashes()[1]
        cap = gc.get_capstyle().replace("projecting", "square")
        dash = [] if dashes is None else _list(self.points_to_pixels(np.array(dashes)), 3)
        return {"cap": cap, "join": gc.get_joinstyle(), "dash": dash}

    def _style(self, gc: Any, face: Any) -> dict[str, list]:
        if face is not None and (gc.get_forced_alpha() or len(face) == 3):
            face = (*face[:3], gc.get_alpha())
        width = round(float(self.points_to_pixels(gc.get_linewidth())), 2)
        return {"fill": [_hex(face)], "stroke": [_hex(gc.get_rgb())], "width": [width]}

    def get_text_width_height_descent(self, s: Any, prop: Any, ismath: Any) -> Any:
        return self._measure(s, prop.copy(), ismath)

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def flipy(self) -> bool:
        return False

    def get_image_magnification(self) -> float:
        return 2.0

    def option_scale_image(self) -> bool:
        return True

    def option_image_nocomposite(self) -> bool:
        return True


def data_url(image: Image.Image, form: str = "png") -> str:
    data = io.BytesIO()
    image.save(data, form, compress_level=3)
    return f"data:image/{form};base64,{base64.b64encode(data.getvalue()).decode('ascii')}"


def _prepare(image: Any) -> None:
    """Send a small image pixel for pixel, and take one in colour or in grey for a photograph."""
    if image.get_interpolation() == "nearest" and np.prod(image.get_size()) <= MOST_UNSAMPLED:
        image.set_interpolation("none")
    is_photograph = image.get_array().ndim == 3 or image.get_cmap().is_gray()
    if is_photograph and image.get_gid() != TINTS:
        image.set_gid(TRUE_COLORS)


def _only_enlarge(matrices: Array) -> bool:
    sizes = matrices[:, 0, 0]
    scalings = np.eye(3) * np.column_stack([sizes, sizes, np.ones(len(sizes))])[:, None]
    return len(matrices) > 0 and np.array_equal(matrices, scalings)


def _compact(operation: Operation) -> Operation:
    """Give a style once if it is the same throughout."""
    for name in (*STYLES, "size"):
        if isinstance(values := operation.get(name), list) and len(set(values)) == 1:
            operation[name] = values[0]
    return operation


def _list(numbers: Any, places: int = 1) -> list[float]:
    return np.nan_to_num(np.round(np.asarray(numbers, dtype=float), places)).ravel().tolist()


def _letters(codes: Any, count: int) -> str:
    """A letter for each vertex, as in SVG. A curve takes two or three."""
    if codes is None:
        return ("M" + "L" * count)[:count]
    return np.asarray(codes, np.uint8).tobytes().translate(LETTERS).decode("ascii")


def _hex(rgba: Any) -> str | None:
    return None if rgba is None else _colors([rgba], 1, slice(1))[0]


def _colors(rgba: Any, count: int, rows: Any) -> list[str | None]:
    table = np.resize(rgba if len(rgba) else 0.0, (count, 4))[rows]
    levels = np.round(np.clip(table, 0, 1) * 255).astype(np.uint8)
    return [f"#{row.tobytes().hex()}" if row[3] else None for row in levels]
