"""How the tests and the lessons are shared between workers, and which of them are quick."""

import pytest

SLOW = ("browser", "lesson", "grading")
MARKS_BY_FOLDER = {"browser": "browser", "grading": "grading", "notebooks": "lesson"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no browser, lesson run or grading")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """A file stays in one worker, with its fixtures or its kernel. A whole lesson may go to any."""
    for item in items:
        is_placed = any(map(item.get_closest_marker, ("lesson", "xdist_group")))
        if mark := MARKS_BY_FOLDER.get(item.path.parent.name):
            item.add_marker(mark)
        if not is_placed and config.pluginmanager.hasplugin("xdist"):
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))
    if config.getoption("--quick"):
        slow = {item for item in items if any(map(item.get_closest_marker, SLOW))}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]
