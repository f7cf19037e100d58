import json

import bs4

from reference_impl.course.cli import main

QUESTION = "02-recall-silhouette"


def hand_in(path, wrong, passes=1, encoding="utf-8"):
    items = {QUESTION: {"attempts": sum(wrong.values()) + passes, "passes": passes, "wrong": wrong}}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"version": 1, "items": items}), encoding=encoding)


def test_files_from_a_server_canvas_and_moodle_make_one_table(tmp_path, capsys):
    inbox = tmp_path / "inbox"
    hand_in(inbox / "ada/my-course/my-progress.json", {"6": 1, "<b>": 5}, passes=0)
    hand_in(inbox / "bo_17_99_my-progress.json", {"6": 1}, encoding="utf-8-sig")
    hand_in(inbox / "Cy &lt_5_assignsubmission_file/my-progress (1).json", {})
    (inbox / "di.json").write_text('{"version": 1, "ite', encoding="utf-8")
    assert main(["stuck", str(inbox), "--out", str(tmp_path / "class.html")]) == 0
    assert "di.json cannot be read" in capsys.readouterr().err
    soup = bs4.BeautifulSoup((tmp_path / "class.html").read_text("utf-8"), "html.parser")
    *students, missed = ([c.text for c in row.select("th, td")] for row in soup.select("tbody tr"))
    assert [(name, done[:4], stuck) for name, done, stuck in students] == [
        ("Cy &lt_5_assignsubmission_file", "1 of", ""),
        ("ada", "0 of", QUESTION),
        ("bo_17_99", "1 of", ""),
    ]
    assert missed[:5] == [QUESTION, "2", "3", "6", "2"]


def test_a_folder_with_no_progress_says_what_to_name(tmp_path, capsys):
    assert main(["stuck", str(tmp_path)]) == 1
    assert "name a folder that holds them" in capsys.readouterr().err
