import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from reference_impl.course.cli import main

STREAMS = "print('a', flush=True)\nprint('é', flush=True)"


def test_a_lesson_is_stored_the_same_however_it_was_written(tmp_path, write_notebook, capsys):
    sources = [STREAMS, "import ipywidgets\nipywidgets.Button()", "1", "1"]
    cells = [new_code_cell(source, id=f"cell-{i}") for i, source in enumerate(sources)]
    one = write_notebook(tmp_path / "one.ipynb", *cells, jupytext={"formats": "py"})
    two = write_notebook(tmp_path / "two.ipynb", *cells)
    assert main(["refresh", str(one), str(two)]) == 0
    assert one.read_bytes() == two.read_bytes()
    assert capsys.readouterr().out.count("MB  stored") == 2

    stored = nbformat.read(one, as_version=4)
    assert [output.text for output in stored.cells[0].outputs] == ["a\né\n"]
    assert list(stored.cells[1].outputs[0].data) == ["text/plain"]
    assert [cell.id for cell in stored.cells] == [cell.id for cell in cells]
    assert all(cell.metadata == {} for cell in stored.cells)
    assert set(stored.metadata) == {"kernelspec", "language_info"}
    assert "version" not in stored.metadata.language_info


@pytest.mark.parametrize(("asked", "given"), [(None, "1"), ("3", "3")])
def test_a_kernel_has_one_thread_unless_more_are_asked_for(
    tmp_path, write_notebook, monkeypatch, asked, given
):
    name = "OPENBLAS_NUM_THREADS"
    monkeypatch.setenv(name, asked) if asked else monkeypatch.delenv(name, raising=False)
    lesson = write_notebook(tmp_path / "one.ipynb", f"import os\nprint(os.environ['{name}'])")
    main(["refresh", str(lesson)])
    assert nbformat.read(lesson, as_version=4).cells[0].outputs[0].text == f"{given}\n"


def test_a_new_timing_alone_writes_nothing(course, write_notebook, capsys):
    timing = new_code_cell("import time\ntime.time()", metadata={"tags": ["nbval-ignore-output"]})
    lesson = write_notebook(course / "00_first.ipynb", timing)
    (course / "01_second.ipynb").unlink()
    main(["refresh"])
    written = lesson.stat().st_mtime_ns
    main(["refresh"])
    assert lesson.stat().st_mtime_ns == written
    assert [line.split()[-1] for line in capsys.readouterr().out.splitlines()] == [
        "stored",
        "unchanged",
    ]


def test_a_failing_cell_is_named_and_the_file_left_alone(tmp_path, write_notebook, capsys):
    lesson = write_notebook(tmp_path / "bad.ipynb", new_markdown_cell("# Bad"), "1", "1 / 0")
    before = lesson.read_bytes()
    assert main(["refresh", str(lesson)]) == 1
    assert "bad.ipynb failed in cell 3: ZeroDivisionError" in capsys.readouterr().err
    assert lesson.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"print(1)", b"[]", b"{}", b"\xff\xfe", None])
def test_what_is_not_a_notebook_gets_a_message(tmp_path, capsys, content):
    path = tmp_path / "odd.ipynb"
    if content is not None:
        path.write_bytes(content)
    assert main(["refresh", str(path)]) == 1
    assert ("cannot read" if content is None else "is not a notebook") in capsys.readouterr().err


def test_only_start_takes_further_arguments(capsys):
    with pytest.raises(SystemExit):
        main(["refresh", "--port=1"])
    assert "unrecognized arguments: --port=1" in capsys.readouterr().err
