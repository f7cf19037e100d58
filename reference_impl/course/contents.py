"""The one list of lessons. The site's contents, the course map and the links between lessons come
from it, and the README's table is tested against it."""

from typing import NamedTuple

FIRST, CLASSIC, ROBUST, TODAY = (
    "First steps",
    "The classic methods",
    "Robust clustering",
    "Clustering today",
)


class Lesson(NamedTuple):
    stem: str  # of its notebook
    title: str
    part: str
    minutes: tuple[int, ...]  # an estimate for each sitting
    needs: str  # the numbers of the lessons that it builds on
    question: str
    assignment: str | None = None  # that it prepares

    @property
    def number(self) -> str:
        return self.stem[:2]

    @property
    def heading(self) -> str:
        return f"{self.number} · {self.title}"

    @property
    def prerequisites(self) -> list["Lesson"]:
        return [lesson for lesson in LESSONS if lesson.number in self.needs.split()]

    @property
    def duration(self) -> str:
        return f"{' + '.join(map(str, self.minutes))} minutes"


# fmt: off
LESSONS = (
    Lesson("00_start_here", "Start here", FIRST, (35,), "",
           "Are there kinds of eruption?"),
    Lesson("01_evaluation", "Is this clustering any good?", FIRST, (65, 65), "00",
           "Are these segments of a wholesaler's clients any good?"),
    Lesson("02_kmeans", "k-means", FIRST, (60, 50), "00 01",
           "When will the geyser next erupt?", "kmeans"),
    Lesson("03_graphs_and_dbscan", "Graphs and DBSCAN", CLASSIC, (55, 50), "01 02",
           "Where were this week's earthquake swarms?", "density"),
    Lesson("04_hdbscan", "HDBSCAN", CLASSIC, (55, 80), "03",
           "Can one run keep California's swarms and Alaska's?"),
    Lesson("05_cuts_and_spectral", "Cuts and spectral clustering", CLASSIC, (60, 80), "02 03",
           "Does a football schedule reveal the conferences?", "spectral"),
    Lesson("06_sparse_subspace", "Sparse subspaces", CLASSIC, (45, 45), "05",
           "Which scraps of sound are the same piano note?"),
    Lesson("07_gaussian_mixtures", "Gaussian mixtures", CLASSIC, (70, 70), "01 02",
           "How sure can we be of an eruption's kind, or a crab's?", "mixtures"),
    Lesson("08_hierarchical", "Hierarchies", CLASSIC, (65, 45), "02 03",
           "How are blood cells related?"),
    Lesson("09_neural_networks", "Neural networks", CLASSIC, (55, 80), "01 02",
           "Can a catalogue sort its own pictures?"),
    Lesson("10_robust_statistics", "Robust statistics", ROBUST, (60, 55), "02",
           "Which stars spoil the line?"),
    Lesson("11_medoids_and_ellipsoids", "Medoids and ellipsoids", ROBUST, (55, 70), "10",
           "Which asteroids are pieces of one collision?", "robust"),
    Lesson("12_fuzzy_and_noise", "Fuzzy and noise clustering", ROBUST, (60, 55), "10 11",
           "How much of each pixel is grey matter?", "fuzzy"),
    Lesson("13_possibilistic", "Possibilistic clustering", ROBUST, (55, 75), "12",
           "Is an asteroid a member of a family, or background?"),
    Lesson("14_robust_objectives", "Robust objectives", ROBUST, (50, 60), "11 13",
           "Why is the smallest family so easily missed?"),
    Lesson("15_comparison", "Comparison", ROBUST, (60, 75), "03 07 14",
           "Which method for which data?"),
    Lesson("16_capstone", "Capstone", ROBUST, (55, 75), "01 02",
           "What is in your own data, and can you trust the answer?"),
    Lesson("17_projections", "Projections", TODAY, (65, 50), "00",
           "What does a table of 13 columns look like?"),
    Lesson("18_tsne_and_umap", "t-SNE and UMAP", TODAY, (60, 50), "01 02 17",
           "Can we trust this picture of blood cells?"),
    Lesson("19_communities", "Communities", TODAY, (70, 55), "01 05 08",
           "Which kinds of cell are in this blood?", "topics"),
    Lesson("20_modes_and_outliers", "Modes and outliers", TODAY, (50, 65), "04 10",
           "Where are the peaks, and which events are odd?"),
    Lesson("21_text_at_scale", "Text at scale", TODAY, (55, 60), "01 02",
           "What do a bank's customers write about?"),
)
# fmt: on


def lesson_for(stem: str) -> Lesson | None:
    return next((lesson for lesson in LESSONS if lesson.stem == stem), None)
