"""A learner's folder that the release made opens whole, and its notebooks still run.

`learner-folder.tar.xz` came from the release's `clustering-course start DIR --no-launch`. Then, as
a learner might, we cleared all outputs, answered one exercise of lesson 02 and added a note.
"""

import ast
import json
import shutil
from pathlib import Path

import pytest
from IPython.display import display

from reference_impl.course.cli import main
from reference_impl.course.learner_folder import fingerprint
from reference_impl.course.lessons import course_files, lessons_folder
from tests.lessons import solved


@pytest.fixture
def folder(tmp_path):
    shutil.unpack_archive(
        Path(__file__).with_name("learner-folder.tar.xz"), tmp_path, filter="data"
    )
    return tmp_path / "my-course"


def contents(folder):
    return {name: (folder / name).read_bytes() for name in course_files(folder)}


def test_starting_keeps_every_file_and_knows_which_was_edited(folder, capsys):
    before, shipped = contents(folder), course_files(lessons_folder())
    given = json.loads((folder / ".clustering-course.json").read_text(encoding="utf-8"))["files"]
    assert main(["start", str(folder), "--no-launch"]) == 0
    said = capsys.readouterr().out
    assert before.items() <= contents(folder).items()
    assert set(shipped) <= set(contents(folder))
    for name, version in given.items():
        edited = name == "02_kmeans.ipynb"
        assert (fingerprint(folder / name) != version) == edited
        offer = f"{name} (you have {'' if edited else 'not '}edited yours)"
        assert (offer in said) == (fingerprint(lessons_folder() / name) != version)


def test_updating_loses_nothing(folder):
    before = contents(folder)
    assert main(["start", str(folder), "--no-launch", "--update"]) == 0
    assert main(["start", str(folder), "--no-launch", "--update", "02"]) == 0
    assert set(before.values()) <= set(contents(folder).values())
    assert (folder / "earlier-versions/02_kmeans-1.ipynb").read_bytes() == before["02_kmeans.ipynb"]


@pytest.mark.lesson
@pytest.mark.parametrize("number", range(17))
def test_a_released_notebook_runs_with_its_exercises_solved(folder, number, monkeypatch, capsys):
    (path,) = folder.glob(f"{number:02}_*.ipynb")
    monkeypatch.chdir(folder)
    names = {"__name__": "__main__", "display": display}
    for cell in solved(path):
        if cell.cell_type == "code":
            run_cell(cell.source, names, folder / f"cell-{cell.id}.py")
    printed = capsys.readouterr().out
    assert "✓" in printed
    assert "✗" not in printed
    assert "could not be drawn" not in printed


def run_cell(source, names, file):
    """Run a cell as IPython does: with its source at hand, and its last value shown."""
    file.write_text(source, encoding="utf-8")
    tree = ast.parse(source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), names)
    if last:
        print(eval(compile(ast.Expression(last.value), file, "eval"), names))
