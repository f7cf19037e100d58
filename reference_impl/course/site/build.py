"""Run every lesson and write the site."""

import shutil
import tempfile
from pathlib import Path

from tqdm import tqdm

from reference_impl.course.errors import CourseError
from reference_impl.course.lessons import lessons_in, read_notebook
from reference_impl.course.live.lite import build_live
from reference_impl.course.site.assets import write_assets
from reference_impl.course.site.folder import publish, written_earlier
from reference_impl.course.site.pages import (
    entry_for,
    write_contents,
    write_lesson,
    write_search_page,
    write_text_page,
)
from reference_impl.course.site.players import record_opener, run_and_record
from reference_impl.course.site.search import write_search_documents


def build_site(lessons: Path, folder: Path, live: bool = False, pyodide: str | None = None) -> None:
    """Build the site aside and then move it to `folder`, which a failure leaves as it was."""
    written_earlier(folder)
    notebooks = {path.stem: read_notebook(path) for path in lessons_in(lessons)}
    course = [entry_for(stem, notebook) for stem, notebook in notebooks.items()]
    with tempfile.TemporaryDirectory() as scratch:
        site, work = Path(scratch, "site"), Path(scratch, "work")
        shutil.copytree(lessons, work)  # a lesson may write files beside itself
        write_assets(site / "assets")
        if live:
            build_live(lessons, site / "live", pyodide)
        write_contents(site, course, record_opener(site))
        write_search_page(site, course)
        texts = sorted(lessons.glob("*.md"))
        for path in texts:
            write_text_page(site, path, course)
        with tqdm(course, unit="lesson") as progress:
            for entry in progress:
                progress.set_description(entry.stem)
                notebook = notebooks.pop(entry.stem)
                players = run_and_record(notebook, entry.stem, work, site)
                write_lesson(site, notebook, entry, course)
                size = page_size(site, entry.stem) / 1e6
                tqdm.write(f"{entry.stem + '.html':<40} {size:5.1f} MB, players: {players}")
        write_search_documents(site, [e.stem for e in course] + [path.stem for path in texts])
        try:
            publish(site, folder)
        except OSError as error:
            raise CourseError(
                f"cannot write the site to {folder} ({error.strerror}): choose another folder"
            ) from error


def page_size(site: Path, stem: str) -> int:
    """The bytes of a page with all its own pictures and players."""
    return sum(path.stat().st_size for path in [site / f"{stem}.html", *site.glob(f"{stem}/*")])
