"""The banks are read here as the platforms' importers read them, and marked by a hand's answers."""

import html
import re
import zipfile
from xml.etree import ElementTree

import bs4
import pytest

from reference_impl.course.cli import main
from reference_impl.course.errors import CourseError
from reference_impl.course.quizzes import drawing
from reference_impl.course.quizzes.drawing import Quiz, draw_quiz
from reference_impl.course.quizzes.formats import canvas_bank, moodle_bank
from reference_impl.drills.catalogue import topics
from reference_impl.drills.problem import Problem, Topic

AWKWARD = "a < b} ~ #1 & =c"
PROBLEM = Problem(
    question="Is 1 < 2?",
    solution="It is **so**.",
    answer={"x & y": -0.25, "which": AWKWARD},
    options={"which": ["no", AWKWARD]},
    given={},
)
TOPIC = Topic("one", "00", "One <topic>", lambda rng: PROBLEM)
SMALL = Quiz([TOPIC], [(PROBLEM,)], 7)


def text_of(markup):
    return bs4.BeautifulSoup(markup, "html.parser").get_text().strip()


def cloze_boxes(question):
    """Moodle ends a box at }, and an alternative at ~ or at a # that no & precedes."""
    boxes = re.findall(r"\{1:(\w+):([^}]*)\}", question.findtext("questiontext/text"))
    assert not any(re.search("(?<!&)#", inside) for _, inside in boxes)
    return [(kind, inside.split("~")) for kind, inside in boxes]


def canvas_items(tmp_path, quiz):
    (tmp_path / "bank.zip").write_bytes(canvas_bank(quiz, "A & B"))
    with zipfile.ZipFile(tmp_path / "bank.zip") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        root = ElementTree.fromstring(package.read(manifest.find(".//{*}file").get("href")))
    return root.findall(".//{*}item")


def test_every_student_has_their_own_numbers_and_only_the_key_has_answers_and_seed(
    tmp_path, capsys
):
    out = tmp_path / "exam.html"
    command = ["quiz", "kmeans", "distances", "kmeans", "--versions", "20", "--out", str(out)]
    assert main([*command, "--title", "<b>Mid</b>"]) == 0
    exam, key = (path.read_text("utf-8") for path in (out, tmp_path / "exam-key.html"))
    seed = re.search(r"The seed is (\d+)", key)[1]
    assert seed not in exam + capsys.readouterr().out
    assert "Update." in key
    assert "Update." not in exam
    soup = bs4.BeautifulSoup(exam, "html.parser")
    assert soup.h1.get_text() == "<b>Mid</b>, version 1"
    problems = ["".join(map(str, s.select("p, table"))) for s in soup.select("section")]
    assert len(set(problems)) == 60

    assert main(command) == 1, "the key of a quiz that was handed out would be lost"
    again = tmp_path / "again.html"
    assert main([*command[:-1], str(again), "--seed", seed, "--title", "<b>Mid</b>"]) == 0
    assert again.read_text("utf-8") == exam


def test_moodle_reads_the_answer_its_tolerance_and_awkward_choices():
    category, question = ElementTree.fromstring(moodle_bank(SMALL, "A/B"))
    assert category.findtext("category/text") == "$course$/top/A//B/1 one"
    number, (kind, choices) = cloze_boxes(question)
    assert number == ("NUMERICAL", ["=-0.25:0.011"])
    assert (kind, list(map(html.unescape, choices))) == ("MULTICHOICE", ["no", f"={AWKWARD}"])
    assert text_of(question.findtext("questiontext/text")).startswith("Is 1 < 2?")
    assert text_of(question.findtext("generalfeedback/text")) == "It is so."


def test_canvas_reads_the_range_and_the_right_choice(tmp_path):
    number, choice = canvas_items(tmp_path, SMALL)
    assert [number.findtext(f".//{{*}}{end}") for end in ("vargte", "varlte")] == [
        "-0.261",
        "-0.239",
    ]
    assert text_of(number.findtext(".//{*}mattext")) == "Is 1 < 2?\nGive: x & y"
    assert text_of(number.findtext("{*}itemfeedback//{*}mattext")) == "It is so."
    right = choice.find(f".//{{*}}response_label[@ident='{choice.findtext('.//{*}varequal')}']")
    assert text_of(right.findtext(".//{*}mattext")) == AWKWARD


def test_every_topic_keeps_all_its_parts_in_both_banks(tmp_path):
    quiz = draw_quiz(list(topics()), 3, seed=0)
    parts = sum(len(problem.answer) for version in quiz.versions for problem in version)
    assert len(quiz.topics) >= 25
    assert len(canvas_items(tmp_path, quiz)) == parts
    questions = ElementTree.fromstring(moodle_bank(quiz, "All")).findall("question[@type='cloze']")
    boxes = [box for question in questions for box in cloze_boxes(question)]
    assert [sum(each[0] == "=" for each in choices) for _, choices in boxes] == [1] * parts


def test_a_topic_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr(drawing, "topic_named", lambda name: TOPIC)
    with pytest.raises(CourseError, match=r"only about 1 different.*fewer versions"):
        draw_quiz(["one"], 2, seed=0)


def test_topics_are_listed_and_a_wrong_one_is_refused(capsys):
    assert main(["quiz"]) == 0
    assert "One round of k-means" in capsys.readouterr().out
    assert main(["quiz", "k-mean"]) == 1
    assert "choose from distances" in capsys.readouterr().err
