import json
import re
import shlex

import nbformat
import pytest

from reference_impl.course.cli import main

RECORD = ".clustering-course.json"


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "my cöurse"


@pytest.fixture
def start(course, mine, capsys):
    def start(*arguments, status=0):
        assert main(["start", str(mine), "--no-launch", *arguments]) == status
        return "".join(capsys.readouterr())

    return start


def source(path):
    return nbformat.read(path, as_version=4).cells[0].source


def test_lessons_and_their_files_are_copied_but_not_checkpoints(start, course, mine):
    for name in "data/table.csv", ".ipynb_checkpoints/00_first-checkpoint.ipynb":
        (course / name).parent.mkdir()
        (course / name).write_bytes(b"a,b\r\n")
    start()
    assert {p.name for p in mine.iterdir()} == {RECORD, "00_first.ipynb", "01_second.ipynb", "data"}
    assert (mine / "data/table.csv").read_bytes() == b"a,b\r\n"


def test_starting_again_keeps_edits_and_adds_what_is_missing(start, mine, write_notebook):
    start()
    edited = write_notebook(mine / "00_first.ipynb", "my work").read_bytes()
    (mine / "01_second.ipynb").unlink()
    said = start()
    assert (mine / "00_first.ipynb").read_bytes() == edited
    assert source(mine / "01_second.ipynb") == "2 + 2"
    assert "added 01_second.ipynb" in said
    assert "newer" not in said


def test_newer_lessons_are_named_and_running_is_not_editing(start, course, mine, write_notebook):
    start()
    write_notebook(mine / "00_first.ipynb", "my work")
    output = nbformat.v4.new_output("stream", text="4")
    ran = nbformat.v4.new_code_cell("2 + 2", execution_count=7, outputs=[output])
    write_notebook(mine / "01_second.ipynb", ran, "")
    before = {path: path.read_bytes() for path in mine.iterdir()}
    for lesson in course.iterdir():
        write_notebook(lesson, "improved")
    said = start()
    assert "00_first.ipynb (you have edited yours)" in said
    assert "01_second.ipynb (you have not edited yours)" in said
    assert {path: path.read_bytes() for path in mine.iterdir()} == before


def test_the_offered_command_updates_and_keeps_every_old_copy(start, course, mine, write_notebook):
    start()
    write_notebook(mine / "01_second.ipynb", "not out of date")
    for release in "12":
        write_notebook(mine / "00_first.ipynb", f"work {release}")
        write_notebook(course / "00_first.ipynb", f"release {release}")
        offer = next(line for line in start().splitlines() if "--update" in line)
        assert main([word.strip('"') for word in shlex.split(offer, posix=False)[1:]]) == 0
        assert source(mine / "00_first.ipynb") == f"release {release}"
    kept = sorted((mine / "earlier-versions").iterdir())
    assert [source(path) for path in kept] == ["work 1", "work 2"]
    assert source(mine / "01_second.ipynb") == "not out of date"
    assert "newer" not in start()


@pytest.mark.parametrize("name", ["1", "01", "01_second", "01_second.ipynb"])
def test_a_named_lesson_is_restored_even_when_broken(start, mine, name):
    start()
    (mine / "01_second.ipynb").write_bytes(b"{ broken \xff")
    start("--update", name)
    assert source(mine / "01_second.ipynb") == "2 + 2"
    assert (mine / "earlier-versions/01_second-1.ipynb").read_bytes() == b"{ broken \xff"


@pytest.mark.parametrize("record", [b"", b"[]", b'{"version": 1}', b"\xff"])
def test_a_damaged_record_loses_no_work(start, mine, write_notebook, record):
    start()
    write_notebook(mine / "00_first.ipynb", "my work")
    (mine / RECORD).write_bytes(record)
    said = start()
    assert "00_first.ipynb (yours differs" in said
    assert "01_second" not in said
    assert source(mine / "00_first.ipynb") == "my work"


def test_a_record_of_version_1_is_still_understood(start, course, mine, write_notebook):
    mine.mkdir()
    write_notebook(mine / "00_first.ipynb", "old")
    # The SHA-256 of the text [["code", "old"]]
    digest = "e3b6c1e945b52f8a7f9e288104b4846ef66815c004999fefec80c8851b57a408"
    record = {"version": 1, "files": {"00_first.ipynb": digest}}
    (mine / RECORD).write_text(json.dumps(record), encoding="utf-8")
    assert "00_first.ipynb (you have not edited yours)" in start()


def test_a_record_from_a_later_release_is_left_alone(start, mine):
    mine.mkdir()
    (mine / RECORD).write_bytes(b'{"version": 2}')
    assert "later release" in start(status=1)
    assert [path.read_bytes() for path in mine.iterdir()] == [b'{"version": 2}']


def test_mistakes_are_named_before_anything_is_written(start, mine):
    assert "choose from 00_first.ipynb, 01_second.ipynb" in start("--update", "9", status=1)
    assert "--updat would go to JupyterLab" in start("--updat", status=1)
    assert not mine.exists()
    mine.write_bytes(b"a file")
    assert "choose a folder that you can write to" in start(status=1)


def test_part_of_the_course_has_no_dead_link_and_names_what_it_lacks(tmp_path, capsys):
    assert main(["start", str(tmp_path), "--no-launch", "--lessons", "0, 2-3"]) == 0
    assert "Lesson 02 builds on 01" in capsys.readouterr().out
    assert sorted(path.name[:2] for path in tmp_path.glob("*.ipynb")) == ["00", "02", "03"]
    for path in [*tmp_path.glob("*.ipynb"), *tmp_path.glob("*.md")]:
        targets = re.findall(r"\]\((\w+\.(?:ipynb|md))", path.read_text(encoding="utf-8"))
        assert [name for name in targets if not (tmp_path / name).exists()] == []
    assert "[lesson 00](00_start_here.ipynb) and lesson 01" in source(tmp_path / "02_kmeans.ipynb")
    assert main(["start", str(tmp_path), "--no-launch", "--lessons", "0, 2-3"]) == 0
    assert "newer" not in capsys.readouterr().out


@pytest.mark.parametrize("choice", ["", "01-00", "07", "00-", "a", "00;01", "00-01-01"])
def test_a_bad_choice_of_lessons_is_explained_and_copies_nothing(start, mine, choice):
    assert "as in 00-03,07" in start("--lessons", choice, status=1)
    assert not mine.exists()
