"""What the site's search looks through: each section of a page, and each term of the glossary."""

import json
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup


def write_search_documents(site: Path, stems: list[str]) -> None:
    """As a script, since a page opened from disk may not fetch JSON."""
    documents = [each for stem in stems for each in _documents(site / f"{stem}.html")]
    script = f"window.searchDocuments = {json.dumps(documents, ensure_ascii=False)};\n"
    (site / "assets" / "search-documents.js").write_text(script, encoding="utf-8")


def _documents(path: Path) -> Iterator[dict[str, str]]:
    soup = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    for unread in soup.select(".anchor-link, .exercise-help"):
        unread.decompose()
    for formula in soup.select(".formula"):
        symbol = formula.get_text()[2:-2]
        formula.replace_with(symbol if symbol.isalnum() else "…")
    page = "".join(heading.get_text() for heading in soup.select("h1")[:1])
    section = {"url": path.name, "page": page, "title": page, "text": ""}
    for block in soup.select(".prose > *"):
        if block.name in ("h2", "h3"):
            yield section
            place = f"{path.name}#{block['id']}"
            section = {"url": place, "page": page, "title": block.get_text(), "text": ""}
        elif block.name == "table" and path.stem == "glossary":
            for row in block.select("tbody tr"):
                term, meaning = (cell.get_text() for cell in row.select("td")[:2])
                yield {
                    "url": f"{path.name}#:~:text={term}",
                    "page": page,
                    "title": term,
                    "text": meaning,
                }
        elif block.name != "h1":
            section["text"] += " ".join(block.get_text().split()) + " "
    yield section
