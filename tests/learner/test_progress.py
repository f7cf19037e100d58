"""The progress file: written only in a learner's folder, after an attempt, and losing nothing."""

import json
import multiprocessing
import os

import pytest

from reference_impl import ask, check, drill, my_progress
from reference_impl.learner import record

RIGHT = {"first J": 171, "final centres": [2, 14], "final J": 22}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(record, "unsaved", [])
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".clustering-course.json").write_text('{"version": 1, "files": {}}', "utf-8")
    return tmp_path


def stored(folder):
    return json.loads((folder / "my-progress.json").read_text(encoding="utf-8"))


def answer(box, passed, given):
    box.reply({"type": "attempt", "passed": passed, "given": given})


def test_attempts_are_counted_and_the_table_says_what_is_next(folder):
    check("02-by-hand", {"first J": ...})
    my_progress()
    assert os.listdir(folder) == [".clustering-course.json"]
    check("02-by-hand", RIGHT | {"final J": 1})
    check("02-by-hand", RIGHT)
    for passed, given in (False, "6"), (False, "6"), (True, "0.75"):
        answer(ask("02-recall-silhouette"), passed, given)
    answer(drill("kmeans"), True, "1; 2; 3")
    assert stored(folder) == {
        "version": 1,
        "items": {
            "02-by-hand": {"attempts": 2, "passes": 1, "wrong": {}},
            "02-recall-silhouette": {"attempts": 3, "passes": 1, "wrong": {"6": 2}},
            "drill kmeans": {"attempts": 1, "passes": 1, "wrong": {}},
        },
    }
    assert sorted(os.listdir(folder)) == [".clustering-course.json", "my-progress.json"]
    (row,) = [row for row in my_progress().rows if row.is_begun]
    assert [sum(part.values()) for part in row.parts] == [1, 1, 1]
    assert 'lesson 02 · k-means, with ask("02-recall-units")' in repr(my_progress())


def test_the_plain_text_is_the_same_for_everyone():
    before = my_progress()._repr_mimebundle_()
    check("02-by-hand", RIGHT)
    after = my_progress()._repr_mimebundle_()
    assert after["text/plain"] == before["text/plain"]
    assert after["text/html"] != before["text/html"]


def test_outside_a_learners_folder_nothing_is_written(folder):
    (folder / ".clustering-course.json").unlink()
    check("02-by-hand", RIGHT)
    assert os.listdir(folder) == []
    assert "1 of" in repr(my_progress())


def test_a_notebook_in_a_subfolder_shares_the_record(folder, monkeypatch):
    (folder / "earlier-versions").mkdir()
    monkeypatch.chdir("earlier-versions")
    check("02-by-hand", RIGHT)
    assert "02-by-hand" in stored(folder)["items"]


def test_notebooks_that_are_open_at_once_lose_nothing(folder):
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        pool.starmap(record.note_attempt, [("02-assign", True)] * 200, chunksize=5)
    assert stored(folder)["items"]["02-assign"]["attempts"] == 200


@pytest.mark.parametrize(
    "damage", [b"", b"{", b"[]", b"\xff", b'{"version": 1, "items": {"a": 1}}']
)
def test_a_damaged_file_is_kept_aside(folder, damage):
    (folder / "my-progress.json").write_bytes(damage)
    assert "begin lesson 00" in repr(my_progress())
    assert check("02-by-hand", RIGHT)
    assert (folder / "my-progress-damaged-1.json").read_bytes() == damage
    assert list(stored(folder)["items"]) == ["02-by-hand"]


def test_a_later_releases_file_is_left_alone(folder):
    (folder / "my-progress.json").write_text('{"version": 2}', encoding="utf-8")
    assert check("02-by-hand", RIGHT)
    assert stored(folder) == {"version": 2}


def test_a_file_that_cannot_be_written_costs_only_the_record(folder):
    (obstacle := folder / ".my-progress.json.new").mkdir()
    assert check("02-by-hand", RIGHT)
    assert "could not be saved" in repr(my_progress())
    obstacle.rmdir()
    check("02-by-hand", RIGHT)
    assert stored(folder)["items"]["02-by-hand"]["passes"] == 2


def test_a_lock_that_a_killed_kernel_left_is_broken(folder, monkeypatch):
    monkeypatch.setattr(record, "PATIENCE", 0.05)
    (folder / ".my-progress.json.lock").touch()
    check("02-by-hand", RIGHT)
    assert "02-by-hand" in stored(folder)["items"]
