"""The manual's links lead somewhere, its tables are whole, and its recipe for a method works."""

import inspect
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

import reference_impl
from reference_impl.course import contents
from reference_impl.course.signposts import SIGNPOSTS
from reference_impl.player.frames import Frames
from tests.algorithms import test_every_method
from tests.lessons import LESSONS, cells_of
from tests.table import Row, all_rows
from tests.views.test_every_view import assert_every_phase_draws

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *(
        page
        for folder in ("docs", "notebooks", "assignments")
        for page in sorted(ROOT.glob(f"{folder}/*.md"))
    ),
    *LESSONS,
]
METHODS = {name: getattr(reference_impl, name) for name in reference_impl.__all__}
METHODS = {name: method for name, method in METHODS.items() if hasattr(method, "steps")}


def prose_of(path):
    if path.suffix == ".ipynb":
        return "\n".join(cell.source for cell in cells_of(path) if cell.cell_type == "markdown")
    return path.read_text(encoding="utf-8")


def links_in(text):
    text = re.sub(r"```.*?```|\$\$.*?\$\$", "", text, flags=re.DOTALL)
    return [urlsplit(target) for target in re.findall(r"\]\(([^)\s]+)\)", text)]


def anchors_of(path):
    headings = re.findall(r"^#+ (.+)", prose_of(path), re.MULTILINE)
    if path.suffix == ".ipynb":  # JupyterLab keeps a heading's case and punctuation
        return {heading.replace(" ", "-") for heading in headings}
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(page):
    for link in links_in(prose_of(page)):
        if not link.scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists(), link.path
            assert not link.fragment or unquote(link.fragment) in anchors_of(target), link.fragment


def test_the_list_of_lessons_matches_the_notebooks_and_the_readme():
    assert [lesson.stem for lesson in contents.LESSONS] == [path.stem for path in LESSONS]
    rows = re.findall(
        r"^\| \[(.+?)\]\(notebooks/(\w+)\.ipynb\) \| (.+?) \|", prose_of(ROOT / "README.md"), re.M
    )
    assert rows == [(each.heading, each.stem, each.question) for each in contents.LESSONS]
    prepared = {lesson.assignment for lesson in contents.LESSONS} - {None}
    assert prepared == {path.parent.name for path in ROOT.glob("assignments/*/*.ipynb")}
    assert all(
        needed.number < each.number for each in contents.LESSONS for needed in each.prerequisites
    )


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lessons_title_map_and_next_link_come_from_the_list(path):
    cells, lesson = cells_of(path), contents.lesson_for(path.stem)
    assert (cells[0].metadata.get("tags"), cells[-1].metadata.get("tags")) == (
        ["title"],
        ["next-lesson"],
    )
    for cell in cells:
        for tag in SIGNPOSTS.keys() & cell.metadata.get("tags", []):
            assert cell.source == SIGNPOSTS[tag](lesson), "run clustering-course refresh"
    assert path.stat().st_size < 1_500_000


@pytest.mark.parametrize("name", METHODS)
def test_a_method_is_listed_with_its_own_source_and_a_lesson_that_uses_it(name):
    page = ROOT / "docs" / "methods.md"
    (row,) = [line for line in prose_of(page).splitlines() if f"[`{name}`](" in line]
    targets = [(page.parent / link.path).resolve() for link in links_in(row)]
    assert Path(inspect.getsourcefile(METHODS[name].steps)).resolve() in targets
    cells = [cell for path in targets if path.suffix == ".ipynb" for cell in cells_of(path)]
    assert any(re.search(rf"\b{name}\b", cell.source) for cell in cells)


def test_every_method_has_a_row_in_the_table_of_checks():
    assert set(METHODS) <= {row.method.__name__ for row in all_rows()}


def test_the_glossary_is_in_order():
    terms = re.findall(r"^\| \*\*(.+?)\*\*", prose_of(ROOT / "notebooks" / "glossary.md"), re.M)
    assert len(terms) > 50
    assert terms == sorted(set(terms), key=str.lower)


def test_the_recipe_for_adding_a_method_works():
    recipe = prose_of(ROOT / "docs" / "architecture.md").split("## Adding a method")[1]
    rows = []
    names = {"Row": lambda *args, **kwargs: rows.append(Row(*args, **kwargs))}
    exec("\n".join(re.findall(r"```python\n(.*?)```", recipe, re.DOTALL)), names)
    run = rows[0].run()
    rows[0].invariants(run)
    assert "Your turn: step 3" in repr(reference_impl.play(run, ask=True))
    assert Frames([run]).captions(0) == ["Centre 0 is drawn at random from the points."]
    assert_every_phase_draws(run)
    test_every_method.test_help_gives_the_parameters_fields_cost_and_reference(rows[0])
