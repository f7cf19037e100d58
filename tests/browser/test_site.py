"""Part of the course as a site: its pages read, step and ask with no kernel or network."""

import shutil
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote, urlsplit

import bs4
import pytest
from playwright.sync_api import expect

from reference_impl.course.lessons import lessons_folder, read_notebook
from reference_impl.course.site.pages import entry_for, write_lesson
from tests.browser.lab import Tab
from tests.browser.player import OnScreen

pytestmark = pytest.mark.xdist_group("site")
AXE = Path(sys.prefix, "lib/node_modules/axe-core/axe.min.js")
EVERY_LESSON = sorted(lessons_folder().glob("*.ipynb"))
LESSONS = [EVERY_LESSON[0], EVERY_LESSON[2]]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def step_through(place):
    """Step a recorded player forwards, to its end and back, and see it change."""
    place.scroll_into_view_if_needed()
    player = OnScreen(place)
    player.key("Home")
    first, start = (player.pixels(), player.status.inner_text()), player.number("step")
    player.press("Next step")
    assert player.number("step") > start
    player.key("End")
    assert player.number("step") == player.number("last")
    assert player.pixels() != first[0]
    assert player.status.inner_text() != first[1]
    assert player.highlighted()
    player.press("Previous step")
    assert player.number("step") < player.number("last")


@each_lesson
def test_a_page_works_from_disk_on_a_phone(browser, site, lesson):
    outputs = [output for cell in read_notebook(lesson).cells for output in cell.get("outputs", [])]
    players = sum("clustering_player" in output.get("metadata", {}) for output in outputs)
    with closing(Tab(browser, width=375, height=740)) as tab:
        page, failed = tab.page, []
        page.on("requestfailed", lambda request: failed.append(request.url))
        page.goto((site / f"{lesson.stem}.html").as_uri())
        assert page.locator(".prose details[open]").count() == 0

        for place in page.locator(".recorded").all():
            place.scroll_into_view_if_needed()
            expect(place.locator(".clustering-player, .clustering-question")).to_have_count(1)
        expect(page.locator(".clustering-player")).to_have_count(players)
        for place in page.locator(".recorded:has(.clustering-player)").all():
            step_through(place)
        page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert (tab.outside_requests, tab.page_errors) == ([], [])
        assert [url for url in failed if url.startswith("file:")] == []


@pytest.mark.parametrize("stem", ["index", "glossary", *(lesson.stem for lesson in LESSONS)])
def test_a_page_is_light_and_its_links_lead_somewhere(site, stem):
    page = site / f"{stem}.html"
    assert page.stat().st_size < 500_000
    assert sum(file.stat().st_size for file in [page, *site.glob(f"{stem}/*")]) < 3_000_000
    soup = bs4.BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
    targets = [urlsplit(tag.get("href") or tag["src"]) for tag in soup.select("[href], [src]")]
    local = {unquote(target.path) for target in targets if not target.scheme}
    assert {path for path in local if not (site / path).exists()} == set()


def test_served_under_a_path_the_text_does_not_wait_for_the_players(served, tab):
    page, held = tab.page, []
    page.route("**/02_kmeans/player-*.js", lambda route: held.append(route))
    page.goto(served)
    expect(page.locator(".contents li a")).to_have_count(len(LESSONS))
    with page.expect_request("**/02_kmeans/player-*.js"):
        page.locator(".contents a[href^='02_']").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("means")
        page.locator(".still > img").first.scroll_into_view_if_needed()
    page.unroute("**/02_kmeans/player-*.js")
    step_through(page.locator(".recorded:has(img)").first)
    assert tab.outside_requests == []


def test_the_first_page_plays_by_itself(browser, site):
    with closing(Tab(browser, reduced_motion="no-preference")) as tab:
        tab.page.goto((site / "index.html").as_uri())
        expect(tab.page.locator(".clustering-player")).to_have_attribute("data-step", "2")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("mini-batches", "02 · k-means"),
        ("Dendrograms", "Glossary: Dendrogram"),
        ("<u>zebu:", "No places for “<u>zebu:”"),
    ],
)
def test_search_works_from_disk(site, tab, query, found):
    tab.page.goto((site / "glossary.html").as_uri())
    tab.page.get_by_role("searchbox").fill(query)
    tab.page.get_by_role("searchbox").press("Enter")
    expect(tab.page.locator("main")).to_contain_text(found)
    assert tab.page_errors == []


def test_a_printed_lesson_has_open_folds_and_stored_pictures(site, tab):
    page = tab.page
    page.goto((site / "02_kmeans.html").as_uri())
    place = page.locator(".recorded:has(img)").first
    place.scroll_into_view_if_needed()
    expect(place.locator(".clustering-player")).to_be_visible()
    expect(place.locator(".still")).to_be_hidden()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(place.locator(".still img")).to_be_visible()
    expect(place.locator(".clustering-player")).to_be_hidden()
    assert page.locator(".prose details[open]").count() > 0
    assert page.locator(".prose details:not([open]):visible").count() == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(need, browser, site, scheme):
    need(AXE.is_file(), "axe-core is missing: npm install --global --prefix .venv axe-core")
    with closing(Tab(browser, color_scheme=scheme)) as tab:
        for name in "index.html", "search.html?q=centre", "02_kmeans.html":
            tab.page.goto(f"{site.as_uri()}/{name}")
            for place in tab.page.locator(".recorded").all()[:8]:
                place.scroll_into_view_if_needed()
                expect(place.locator(".clustering-player, .clustering-question")).to_have_count(1)
            tab.page.evaluate("new Promise(done => MathJax.Hub.Queue(done))")
            assert tab.page.locator(".formula [tabindex='0']").count() == 0
            tab.page.add_script_tag(path=AXE)
            found = tab.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


def test_questions_drills_and_turns_take_answers(site, tab):
    page = tab.page
    page.goto((site / "02_kmeans.html").as_uri())

    def below(code):
        place = page.locator(".cell", has_text=code).locator(".recorded")
        place.scroll_into_view_if_needed()
        return place.locator("> :not(.still)")

    question = below('ask("02-recall-silhouette")')
    question.get_by_role("textbox").fill("3/4")
    question.get_by_role("textbox").press("Enter")
    expect(question).to_contain_text("Right")
    drill = below('drill("kmeans")')
    expect(drill.get_by_role("button", name="Check")).to_be_visible()
    before = drill.get_by_role("table").inner_text()
    drill.get_by_role("button", name="Another problem").click()
    assert drill.get_by_role("table").inner_text() != before
    player = OnScreen(below('names="ABCDEF"'))
    player.click_picture(0.1, 0.1)
    player.press("Check")
    expect(player.turn).to_contain_text("Not quite")


def test_every_lessons_formulas_are_typeset(site, tab):
    """The pages are written from the stored outputs, so that no lesson is run again."""
    folder = site.with_name("stored")
    shutil.copytree(site / "assets", folder / "assets")
    for path in EVERY_LESSON:
        entry = entry_for(path.stem, notebook := read_notebook(path))
        write_lesson(folder, notebook, entry, [entry])
        tab.page.goto((folder / f"{path.stem}.html").as_uri())
        tab.page.evaluate("new Promise(done => MathJax.Hub.Queue(done))")
        faulty = ".formula:not(:has(.MathJax)), .merror, .MathJax_Error"
        assert tab.page.locator(faulty).all_text_contents() == [], path.name
