"""Lesson 02 in real JupyterLab, as a learner takes it."""

import json

import pytest
from playwright.sync_api import expect

from reference_impl import drill, kmeans, play
from reference_impl.course.cli import main
from reference_impl.exercises.catalogue import exercise, question
from tests.browser.player import OnScreen
from tests.lessons import cells_of
from tests.pictures import share_of
from tests.player.runs import SIX, START


@pytest.mark.lesson
def test_wrong_then_right_and_the_record_outlives_the_kernel(lab):
    assert main(["start", str(lab.folder), "--no-launch"]) == 0
    lesson = lab.folder / "02_kmeans.ipynb"
    sources = [cell.source for cell in cells_of(lesson)]
    lab.open(cells_of(lesson))
    lab.run_all()
    assert not (lab.folder / "my-progress.json").exists()

    def cell(words):
        return next(i for i, source in enumerate(sources) if words in source)

    def answer(box, given):
        if box.get_by_role("radio").count():
            box.get_by_label(given).check()
        else:
            box.get_by_role("textbox").first.fill(given)
        lab.page.keyboard.press("Enter")

    asked, box = question("02-stuck"), lab.output(cell('ask("02-stuck")'))
    next_cell = lab.cell(cell('ask("02-stuck")') + 1)
    expect(next_cell).not_to_have_css("filter", "none")
    box.get_by_role("button", name="Check").click()
    expect(box).to_contain_text("Choose an answer first")
    wrong, why = next(iter(asked.wrong.items()))
    answer(box, wrong)
    expect(box).to_contain_text(f"Not quite. {why}")
    expect(box).not_to_contain_text("Answer:")
    expect(next_cell).to_have_css("filter", "none")
    answer(box, asked.answer)
    expect(box).to_contain_text("Only another start can")

    box = lab.output(cell('ask("02-recall-silhouette")'))
    for typed, said in ("six", "is not a number"), ("6", "That is the gap"), ("0,75", "Right"):
        answer(box, typed)
        expect(box).to_contain_text(said)

    player = OnScreen(lab.output(cell('names="ABCDEF"')))
    player.click_picture(*share_of(play(kmeans(SIX, 2, init=START)), (7, 4.25)))
    player.press("Check")
    expect(player.turn).to_contain_text("Right")

    lab.set_source(cell('drill("kmeans")'), 'drill("kmeans", seed=3)')
    lab.run_cell(cell('drill("kmeans")'))
    box = lab.output(cell('drill("kmeans")'))
    for label, value in drill("kmeans", seed=3).answer.items():
        box.get_by_label(label).fill(f"{value:g}")
    box.get_by_role("button", name="Check").click()
    expect(box).to_contain_text("Each point takes the smaller number")
    box.get_by_role("button", name="Another problem").click()
    expect(box.get_by_role("textbox").first).to_have_value("")

    def write(name, change=lambda code: code):
        code = exercise(name).explained().split("```")[1].removeprefix("python")
        place = cell(f'check("{name}"')
        lab.set_source(place, change(code) + sources[place].splitlines()[-1])
        lab.run_cell(place)
        return lab.output(place)

    for name in "02-assign", "02-mend":
        expect(write(name)).to_contain_text("✓")
    output = write("02-kmeans", lambda code: code.replace("(labels, previous)", "(labels, labels)"))
    expect(output).to_contain_text("stops after one round")
    expect(OnScreen(output).root).to_contain_text("ours takes")
    expect(write("02-kmeans")).to_contain_text("✓")
    lab.run_cell(cell("if verdict.passed"))
    own = OnScreen(lab.output(cell("if verdict.passed")))
    own.press("Next step")
    assert "return d2.argmin(axis=1)" in own.highlighted()

    lab.restart_kernel()
    lab.run_cell(cell("my_progress()"))
    row = lab.output(cell("my_progress()")).get_by_role("row", name="02 · k-means")
    expect(row.get_by_role("cell")).to_contain_text(["k-means", "2 of", "3 of", "1 of"])
    items = json.loads((lab.folder / "my-progress.json").read_text(encoding="utf-8"))["items"]
    assert items["02-stuck"] == {"attempts": 2, "passes": 1, "wrong": {wrong: 1}}
    assert lab.errors() == []
