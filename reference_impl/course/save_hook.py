"""A Jupyter server extension that stores each player as its picture and summary.

A widget lives only as long as its kernel, so a stored reference to one reopens as "model not
found". The player on the screen is not affected: only the copy that goes to disk is changed.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
PLAYER_MARK, QUESTION_MARK = "clustering_player", "clustering_question"


def is_ours(output: dict[str, Any]) -> bool:
    """Whether an output is that of a player, a question or a drill."""
    return not {PLAYER_MARK, QUESTION_MARK}.isdisjoint(output.get("metadata", {}))


def strip_player_views(model: dict[str, Any], **_: Any) -> None:
    """Remove the widget reference from every player's output in a notebook about to be saved."""
    if model.get("type") != "notebook":
        return
    for cell in model.get("content", {}).get("cells", []):
        for output in cell.get("outputs", []):
            if is_ours(output):
                output["data"].pop(WIDGET_VIEW, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(strip_player_views)
