import base64
import gzip
import json

import bs4
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from reference_impl import Step, play, traced
from reference_impl.course.cli import main
from reference_impl.course.errors import CourseError
from reference_impl.course.site.folder import publish
from reference_impl.course.site.pages import Entry, write_lesson
from reference_impl.course.site.prose import plain_html
from reference_impl.course.site.recorder import record
from reference_impl.exercises.catalogue import exercises_of

COURSE = [Entry("00_a", "A < B"), Entry("01_b", "B"), Entry("02_c", "C")]


@pytest.fixture
def page(tmp_path):
    def page(*cells):
        cells = [new_markdown_cell(c) if isinstance(c, str) else c for c in cells]
        write_lesson(tmp_path, new_notebook(cells=cells), COURSE[1], COURSE)
        html = (tmp_path / "01_b.html").read_text(encoding="utf-8")
        return bs4.BeautifulSoup(html, "html.parser")

    return page


@pytest.mark.parametrize(
    ("markdown", "formulas"),
    [
        ("$a_i * b_i$ and $c_i * d$", [r"\(a_i * b_i\)", r"\(c_i * d\)"]),
        ("| a | b |\n|---|---|\n| $|x|$ | 2 |", [r"\(|x|\)"]),
        (
            "<details><summary>Is $a<b$?</summary>\n\n$\\{1\\}$\n</details>",
            [r"\(a<b\)", r"\(\{1\}\)"],
        ),
        ("$$\na &= 1 \\\\\n- b\n$$", [r"\[ a &= 1 \\ - b \]"]),
        ("\\begin{align}a\\end{align}", [r"\[\begin{align}a\end{align}\]"]),
        ("`$HOME` or `$PATH`, \\$5 or \\$6\n\n```\n$a$\n```", []),
    ],
)
def test_formulas_reach_mathjax_untouched(page, markdown, formulas):
    assert [span.text for span in page(markdown).select(".formula")] == formulas


def test_links_lead_to_pages(page):
    soup = page("[a](00_a.ipynb#Part) [c](./02_c.ipynb) [far](https://example.org/00_a.ipynb)")
    targets = ["00_a.html#Part", "02_c.html", "https://example.org/00_a.ipynb"]
    assert [link["href"] for link in soup.select("main a")] == targets
    assert [link["href"] for link in soup.select("nav a")] == ["00_a.html", "02_c.html"]
    assert soup.select_one("[rel=prev]").text == "← A < B"


def test_printed_text_stays_text(page):
    soup = page(new_code_cell("f()", outputs=[new_output("stream", text="<b>bold</b>")]))
    assert soup.select_one(".output").text == "<b>bold</b>"


@pytest.mark.parametrize("call", ['check("{}", f)', 'verdict = check("{}", f)'])
def test_an_exercise_folds_its_help_and_says_that_its_check_needs_a_kernel(page, call):
    name, exercise = next(iter(exercises_of("02").items()))
    printed = [new_output("stream", text="not attempted yet")]
    soup = page(new_code_cell(call.format(name), outputs=printed, metadata={"tags": ["exercise"]}))
    assert soup.select_one(".needs-kernel a")["href"] == "index.html#Run-it-yourself"
    *hints, solution = soup.select("details:not([open])")
    assert [hint.p.text for hint in hints] == list(exercise.hints)
    assert solution.summary.text == "Solution"
    assert "not attempted" not in soup.text


def test_a_long_run_is_sampled_to_fit_and_says_so():
    @traced
    def drift(X):
        for step in range(60):
            yield Step("move", centers=X[:1] + step / 60)

    def outline(text):
        return json.loads(gzip.decompress(base64.b64decode(text)))["outline"]

    player = play(drift([[0, 0], [1, 1], [0, 1]]))
    whole = record(player, allowance=10**9)
    assert outline(whole)["numbers"] == list(range(60))
    assert {41, 43} <= set(outline(record(player, 1, keep=[41, 43, 99]))["numbers"])
    half = record(player, allowance=len(whole) // 2)
    assert len(half) <= len(whole) // 2
    assert (outline(half)["numbers"][0], outline(half)["numbers"][-1]) == (0, 59)
    assert "of the run's 60 steps" in outline(half)["note"]["text"]


def files(folder):
    return {p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file()}


def test_a_new_build_removes_only_what_the_last_one_wrote(tmp_path):
    for name in "one/old/picture.png", "one/index.html", "two/index.html", "site/.git/HEAD":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name, encoding="utf-8")
    site = tmp_path / "site"
    publish(tmp_path / "one", site)
    (site / "CNAME").touch()
    publish(tmp_path / "two", site)
    assert files(site) == {".clustering-site.json", ".git/HEAD", "CNAME", "index.html"}
    assert (site / "index.html").read_bytes() == b"two/index.html"
    assert not (site / "old").exists()
    with pytest.raises(CourseError, match="give a new or empty folder"):
        publish(site, tmp_path / "two")


@pytest.mark.parametrize("target", ["mine", "mine/index.html"])
def test_what_belongs_to_someone_else_is_refused(course, tmp_path, capsys, target):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.html").write_bytes(b"mine")
    assert main(["site", str(tmp_path / target)]) == 1
    assert "give a new or empty folder" in capsys.readouterr().err
    assert [path.read_bytes() for path in (tmp_path / "mine").iterdir()] == [b"mine"]


def test_a_failing_lesson_stops_the_build_and_is_named(course, tmp_path, write_notebook, capsys):
    write_notebook(course / "00_first.ipynb", "1", "undefined")
    assert main(["site", str(tmp_path / "site")]) == 1
    assert "00_first.ipynb failed in cell 2: NameError" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_hint_stays_text_but_for_its_code_and_formulas():
    html = plain_html("a*b*c < `x<y` if $z$")
    assert html.startswith('a*b*c &lt; <code>x&lt;y</code> if <span class="formula">')


def test_live_says_what_to_install_and_writes_nothing(tmp_path, capsys):
    assert main(["site", str(tmp_path / "site"), "--live", "--pyodide", str(tmp_path)]) == 1
    assert "--live needs" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
