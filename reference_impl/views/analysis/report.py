"""An analysis of a file as one page, which can be handed to someone else."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path

import numpy as np
import pandas as pd

from reference_impl.datasets.describing import describe_clusters, separation
from reference_impl.views.analysis.findings import Findings
from reference_impl.views.analysis.stills import show_columns

MOST_LINES = 25
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; display: block; overflow-x: auto }
th, td { padding: 0.1rem 0.7rem; text-align: right; border-bottom: 1px solid #ddd }
img { max-width: 100% }
"""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Report(Findings):
    """What was found in a file, how far to believe it, and what was done. `save` writes the page.

    question   its title
    meaning    what the clusters mean, in your own words; it may be left out
    data       what `read_table` returned
    fit        a run of `stability` on all its rows, standardised
    tests      runs of `reference_test`, with the same method
    logged     the columns of which logarithms were taken
    agreement  the ARI with each other grouping, by name
    """

    question: str
    meaning: str = ""

    def table(self) -> pd.DataFrame:
        """Each cluster's size, stability and most typical row, and then its medians."""
        described, X = describe_clusters(self.data, self.fit), self.fit.X
        checks = {}
        for c, score in enumerate(self.fit.scores):
            members = np.flatnonzero(self.fit.labels == c)
            typical = members[((X[members] - X[members].mean(axis=0)) ** 2).sum(axis=1).argmin()]
            checks[f"cluster {c}"] = [f"{score:.2f}", str(self.data.rows[typical])]
        added = pd.DataFrame(checks, index=["(stability)", "(row nearest the mean)"])
        return pd.concat([described.iloc[:1], added, described.iloc[1:]]).fillna("")

    def save(self, path: str | os.PathLike) -> Path:
        """Write one .html file, with its picture inside it. A file of that name is replaced."""
        target = Path(path).expanduser()
        if target.suffix.lower() != ".html":
            raise ValueError(f"path is {str(target)!r}: end it with .html")
        page = (
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(self.question)}</title>\n<style>{STYLE}</style>\n"
            f"{self._body(1, self._picture())}\n</html>\n"
        )
        try:
            target.write_text(page, encoding="utf-8")
        except OSError as error:
            raise ValueError(
                f"{target} cannot be written ({error.strerror}): choose another folder"
            ) from None
        return target

    def _picture(self) -> str:
        telling = separation(self.data, self.fit).index[:4]
        shown = show_columns(self.data.table[telling], self.fit)
        png = shown._repr_mimebundle_()[0]["image/png"]
        return (
            f'<img alt="{escape(shown.shows)}" src="data:image/png;base64,{png}">\n'
            "<p>Each dot is a row of the file, and each bar is a cluster's median.</p>"
        )

    def _body(self, level: int, picture: str = "") -> str:
        def heading(text: str, below: int = 1) -> str:
            return f"<h{level + below}>{escape(text)}</h{level + below}>"

        parts = [
            heading(self.question, 0),
            f"<p><strong>{escape(self.verdict())}</strong></p>",
            f"<p>{escape(self.meaning.strip())}</p>" if self.meaning.strip() else "",
            heading("The clusters"),
            "<p>Measurements are medians, in the file's own units, and those that separate the "
            "clusters most come first. Rows are numbered as in a spreadsheet.</p>",
            self.table().to_html(border=0, max_rows=MOST_LINES),
            picture,
            heading("The evidence"),
            _bullets(self.evidence()),
            heading("Cautions"),
            _bullets(self.cautions()),
            heading("What was done"),
            _bullets(self.procedure()),
        ]
        return "\n".join(filter(None, parts))

    def __repr__(self) -> str:
        return f"Report: {self.question}\n{self.verdict()}"

    def _repr_html_(self) -> str:
        """The classes keep a notebook from typesetting a $ in the user's own text."""
        return f'<div class="tex2jax_ignore mathjax_ignore">{self._body(4)}</div>'


def _bullets(lines: Iterable[str]) -> str:
    return "<ul>\n" + "".join(f"<li>{escape(line)}</li>\n" for line in lines) + "</ul>"
