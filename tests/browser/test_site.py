"""Part of the course as a site: its pages read, step and ask with no kernel or network."""

import functools
import shutil
import threading
from contextlib import closing
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import bs4
import pytest
from playwright.sync_api import expect

from reference_impl.course.cli import main
from reference_impl.course.lessons import lessons_folder, read_notebook
from reference_impl.course.site.pages import entry_for, write_lesson
from tests.browser.lab import Tab
from tests.browser.player import OnScreen

EVERY_LESSON = sorted(lessons_folder().glob("*.ipynb"))
LESSONS = [EVERY_LESSON[0], EVERY_LESSON[2]]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "any path"
    assert main(["site", str(folder), "--lessons", "00,02"]) == 0
    return folder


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


def test_served_under_a_path_the_text_does_not_wait_for_the_players(site, tab):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page, held = tab.page, []
            page.route("**/player-*.js", lambda route: held.append(route))
            page.goto(f"http://127.0.0.1:{server.server_port}/any path/")
            expect(page.locator(".contents a")).to_have_count(len(LESSONS))
            with page.expect_request("**/02_kmeans/player-*.js"):
                page.locator(".contents a[href^='02_']").click()
                expect(page.get_by_role("heading", level=1)).to_contain_text("means")
                page.locator(".recorded > img").first.scroll_into_view_if_needed()
            page.unroute("**/player-*.js")
            step_through(page.locator(".recorded:has(> img, .clustering-player)").first)
            assert tab.outside_requests == []
        finally:
            server.shutdown()


def test_questions_drills_and_turns_take_answers(site, tab):
    page = tab.page
    page.goto((site / "02_kmeans.html").as_uri())

    def below(code):
        place = page.locator(".cell", has_text=code).locator(".recorded")
        place.scroll_into_view_if_needed()
        return place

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
