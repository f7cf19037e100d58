"""What every widget of the course stands on.

anywidget delivers the front end, but stops listening to the kernel for good if its script takes
over two seconds to load, as it may on a busy laptop. So the state and the messages belong to a
plain ipywidgets box, which has no such limit. It holds the front end, and a still stand-in that
shows until the front end is up.
"""

import re
import uuid
import weakref
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
FRONT_END = files(__package__) / "front_end"
IMPORT = re.compile(r'^import [^;]*? from "\./([\w.]+)";\n', re.MULTILINE)


def joined(entry: str) -> str:
    """A script and all that it imports as one module, since a widget can load only one."""
    texts: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in texts:
            text = (FRONT_END / name).read_text(encoding="utf-8")
            for needed in IMPORT.findall(text):
                add(needed)
            texts[name] = IMPORT.sub("", text)

    add(entry)
    return "\n".join(texts.values())


STYLE = (FRONT_END / "style.css").read_text(encoding="utf-8")


class FrontEnd(anywidget.AnyWidget):
    _esm = joined("notebook.js")
    _css = STYLE
    owner = traitlets.Unicode().tag(sync=True)


class LiveWidget(ipywidgets.VBox):
    """It meets the browser only when it is first shown, and so with its whole state.

    Until then ipywidgets does not hold it, and it is freed like any object.
    """

    kind = traitlets.Unicode().tag(sync=True)  # which of the front end's widgets shows it

    def __init__(self) -> None:
        self._is_closed = False
        super().__init__(model_id=uuid.uuid4().hex, _dom_classes=["clustering-live"])
        self.on_msg(self._receive)
        _replace_earlier_widgets(self)

    def open(self) -> None:
        """ipywidgets calls this at once. `model_id` does the work, when someone needs it."""

    @property
    def model_id(self) -> str:
        if self.comm is None and not self._is_closed:
            note = "<p>Starting… If this stays, run the cell again, or reload the page.</p>"
            self.children = FrontEnd(owner=self._model_id), ipywidgets.HTML(self.stand_in() + note)
            super().open()
        return self._model_id

    def stand_in(self) -> str:
        """HTML to show while the front end starts, or if it cannot."""
        raise NotImplementedError

    def stored(self) -> dict[str, str]:
        """What a saved notebook shows in its place, by MIME type."""
        raise NotImplementedError

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        """Reply to the front end."""
        raise NotImplementedError

    def _receive(self, _: Any, request: dict[str, Any], buffers: Any) -> None:
        self.send({"ticket": request["ticket"], **self.reply(request)})

    def close(self) -> None:
        if self.comm is not None:
            for part in self, *self.children:
                part.layout.close()
            self.children[1].style.close()
            for child in self.children:
                child.close()
        self._is_closed = True
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict, dict]:
        """The live widget, its stored form for when it is gone, and a summary for nbval."""
        data: dict[str, Any] = {"text/plain": repr(self), **self.stored()}
        about = {f"clustering_{self.kind}": True}
        if not self._is_closed and hasattr(get_ipython(), "kernel"):
            data[WIDGET_VIEW] = {"version_major": 2, "version_minor": 1, "model_id": self.model_id}
            _, more = self.children[0]._repr_mimebundle_()  # type: ignore[misc]
            about |= more  # which Colab needs
        return data, about


# For each cell: the request that last ran it, and the widgets that this made.
_made: dict[str, tuple[str, weakref.WeakSet]] = {}


def _replace_earlier_widgets(widget: LiveWidget) -> None:
    """Close a cell's old widgets when it runs again, so that the kernel does not hoard them."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = (kernel and kernel.get_parent()) or {}
    if "code" not in request.get("content", {}):
        return
    cell = request["metadata"].get("cellId") or request["content"]["code"]
    execution, widgets = _made.get(cell, ("", weakref.WeakSet()))
    if execution != request["header"]["msg_id"]:
        while widgets:
            widgets.pop().close()
    widgets.add(widget)
    _made[cell] = request["header"]["msg_id"], widgets
