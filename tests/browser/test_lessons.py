"""Each lesson, with its exercises solved, in real JupyterLab. Strict nbval runs it untouched."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.player import OnScreen
from tests.lessons import LESSONS, solved

SLOW_START = "[anywidget] Failed to initialize model"  # harmless: see player/live.py


def assert_it_steps(player):
    expect(player.alert).not_to_contain_text("could not be drawn")
    player.key("Home")
    first = player.pixels(), player.status.inner_text()
    assert player.highlighted()
    player.press("Next step")
    assert player.number("step") > 0
    assert player.status.inner_text() != first[1]
    assert player.pixels() != first[0]
    player.press("Previous step")
    assert (player.pixels(), player.status.inner_text()) == first
    player.key("End")
    assert player.number("step") == player.number("last")
    assert player.pixels() != first[0]
    expect(player.alert).not_to_contain_text("could not be drawn")


def assert_its_controls_work(player):
    for control in player.controls():
        before = player.pixels()
        with closing(player.other_settings(control)) as settings:
            for _ in settings:
                expect(player.alert).not_to_contain_text("Error")
                if player.pixels() != before:
                    break
            else:
                pytest.fail(f"{control.get_attribute('aria-label')} changes nothing")
    hint, edition = player.root.locator(".cp-clicks").inner_text(), player.number("edition")
    if "to add points" in hint:
        player.press("Add a point")
        expect(player.root).to_contain_text("1 added")
    elif "starting centres" in hint:
        player.root.locator(".cp-start").first.press("Shift+ArrowLeft")
        expect(player.root).to_contain_text("from your centres")
    elif "to mark it" in hint:
        player.key("ArrowDown")
        player.key("Enter")
    else:
        return
    expect(player.root).to_have_attribute("data-edition", str(edition + 1))


@pytest.mark.lesson
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_player_steps_and_every_control_moves(lab, path):
    cells = solved(path)
    lab.open(cells)
    lab.run_all()
    assert lab.errors() == []
    assert lab.page.locator(".katex-error, mjx-merror").count() == 0
    shown = "".join(lab.page.locator(".jp-OutputArea-output").all_text_contents())
    assert "not attempted yet" not in shown
    assert "✗" not in shown
    questions = sum(
        len(re.findall(r"^(?:ask|drill)\(", c.source, re.M)) for c in cells if c.cell_type == "code"
    )
    expect(lab.page.locator(".clustering-question")).to_have_count(questions)
    lab.save()
    stored = [output for cell in lab.saved().cells for output in cell.get("outputs", [])]
    players = sum("clustering_player" in output.get("metadata", {}) for output in stored)
    outputs = lab.page.locator(".jp-OutputArea-output:has(.clustering-player)")
    expect(outputs).to_have_count(players)
    assert players >= 2
    for output in outputs.all():
        player = OnScreen(output)
        assert_it_steps(player)
        assert_its_controls_work(player)
    assert [error for error in lab.page_errors if SLOW_START not in error] == []
    assert lab.outside_requests == []
