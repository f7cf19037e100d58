"""What an analysis of a file found, in sentences for someone who has not taken the course."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from reference_impl.algorithms.analysis.clusterers import name_of, takes_k
from reference_impl.algorithms.analysis.references import LEVEL, count_as_good
from reference_impl.algorithms.analysis.resampling import STABLE
from reference_impl.datasets.tables.reading import FileDataset
from reference_impl.inputs import Array
from reference_impl.trace import Trace
from reference_impl.views.analysis.resampling import DOUBTFUL, FEW, FEW_SHARE
from reference_impl.views.words import count, listed

CLOUDS = {"gaussian": "one bell-shaped cloud", "box": "an evenly filled box"}
FEW_VALUES = 5


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Findings:
    """The parts of one analysis, from which each sentence is worked out."""

    data: FileDataset
    fit: Trace
    tests: Sequence[Trace]
    logged: Sequence[str] = ()
    agreement: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.tests:
            raise ValueError("tests is empty: give at least one run of reference_test")
        if len(self.fit.labels) != len(self.data):
            raise ValueError(
                f"fit has {len(self.fit.labels):,} rows but the data has {len(self.data):,}: "
                "run every step of the analysis again on this file"
            )

    @property
    def sizes(self) -> Array:
        return np.bincount(self.fit.labels[self.fit.labels >= 0])

    def verdict(self) -> str:
        """As strong a claim as the checks support, and no stronger."""
        k, weak = len(self.sizes), np.flatnonzero(self.fit.scores < STABLE)
        found = (
            f"Of the {len(self.data):,} rows used, the method put {self.sizes.sum():,} into "
            f"{count(k, 'cluster')}, of {listed((f'{size:,}' for size in self.sizes), 12)}."
        )
        if k == 1:
            return f"{found} It found no division."
        if any(test.p_value > LEVEL for test in self.tests):
            if not any(count_as_good(test.rivals, test.score) for test in self.tests):
                return f"{found} Too few copies were drawn to say whether the groups are distinct."
            return (
                f"{found} There is no good evidence that these are distinct groups, because data "
                "with no groups can be divided as cleanly. They may be slices of one cloud."
            )
        found += " The rows can be divided more cleanly than comparable data with no groups"
        if len(weak):
            names = f"cluster{'s' * (len(weak) > 1)} {listed(weak, 12)}"
            return f"{found}, but do not rely on {names}: other rows gave other answers."
        return f"{found}, and each cluster comes back when some of the rows are left out."

    def procedure(self) -> list[str]:
        method, ks = self.fit.arguments["method"], self.tests[0].ks
        logs = f"Logarithms were taken of {listed(self.logged, 12)}. " if self.logged else ""
        choice = f" Each number of clusters from 2 to {ks[-1]} was tried." * takes_k(method)
        return [
            f"{self.data.title}.",
            *self.data.notes,
            f"Rows were compared on {listed(self.data.columns, 15)}.",
            f"{logs}Each column was standardised, so that its unit does not matter.",
            f"The method was {name_of(method)}.{choice}",
        ]

    def evidence(self) -> list[str]:
        first = self.tests[0]
        lines = [
            "The silhouette measures how far apart clusters stand, from −1 to 1. With "
            f"{count(first.best_k, 'cluster')}, {len(first.X):,} rows score {first.score:.2f}."
        ]
        lines += [
            f"{count(len(test.rivals), 'made-up table')} with no groups, drawn from "
            f"{CLOUDS[test.arguments['reference']]}, scored at most {test.rivals.max():.2f} "
            f"(p = {test.p_value:.2f})."
            for test in self.tests
        ]
        lines.append(
            f"The rows were resampled {self.fit.arguments['resamples']} times. Stability is 1 for "
            f"a cluster that always returns whole, and {STABLE} counts as stable. The lowest here "
            f"is {self.fit.scores.min():.2f}."
        )
        if self.agreement:
            scores = "; ".join(f"{name}, {ari:.2f}" for name, ari in self.agreement.items())
            lines.append(f"Agreement with other groupings (1 is perfect, 0 is chance): {scores}.")
        return lines

    def cautions(self) -> list[str]:
        return [
            *self._about_rows(),
            *self._about_columns(),
            *self._about_k(),
            "The silhouette favours round clusters, and can miss long or curved ones.",
            "Clusters describe these rows on these columns. They do not say why the rows differ.",
        ]

    def _about_rows(self) -> list[str]:
        n, lines = len(self.data), []
        if noise := n - self.sizes.sum():
            lines.append(
                f"{count(noise, 'row is', 'rows are')} in no cluster ({noise / n:.0%}). The "
                "silhouette leaves such rows out, which flatters it."
            )
        if len(doubtful := self.data.rows[self.fit.doubts >= DOUBTFUL]):
            lines.append(f"Rows of the file that often change cluster: {listed(doubtful, 10)}.")
        if len(tiny := np.flatnonzero(self.sizes < min(FEW, FEW_SHARE * n))):
            lines.append(
                f"Clusters of under {FEW} rows may be outliers or errors, and can raise the "
                f"silhouette by themselves: check cluster{'s' * (len(tiny) > 1)} {listed(tiny)}."
            )
        if len(self.tests[0].X) < n:
            lines.append(f"The silhouettes are from a sample of {len(self.tests[0].X):,} rows.")
        return lines

    def _about_columns(self) -> list[str]:
        measured = self.data.table[self.data.columns].astype(float)
        kinds = {
            "a long tail": (measured.skew().abs() > 1) & ~measured.columns.isin(self.logged),
            "only a few different values": measured.nunique().between(2, FEW_VALUES),
        }
        return [
            f"A column with {what} can pass these checks without any groups: see "
            f"{listed(measured.columns[has])}."
            for what, has in kinds.items()
            if has.any()
        ]

    def _about_k(self) -> list[str]:
        test, k = self.tests[0], len(self.sizes)
        if test.best_k != k:
            return [f"The silhouettes are for {count(test.best_k, 'cluster')}, not for these {k}."]
        if len(test.ks) > 1 and k == test.ks[-1]:
            return [f"No more than {k} clusters were tried, and more might score higher."]
        return []
