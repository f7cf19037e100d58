"""Everything that `from reference_impl import ...` offers. Each family lists its own methods."""

# ruff: noqa: F401, F403
from reference_impl import datasets
from reference_impl.algorithms.analysis import *
from reference_impl.algorithms.community import *
from reference_impl.algorithms.cuts import *
from reference_impl.algorithms.density import *
from reference_impl.algorithms.embedding import *
from reference_impl.algorithms.evaluation import *
from reference_impl.algorithms.exemplars import *
from reference_impl.algorithms.fuzzy import *
from reference_impl.algorithms.hierarchy import *
from reference_impl.algorithms.kmeans import *
from reference_impl.algorithms.mixture import *
from reference_impl.algorithms.neural import *
from reference_impl.algorithms.robust import *
from reference_impl.algorithms.subspace import *
from reference_impl.exercises import check, hint, solution
from reference_impl.inputs.names import named
from reference_impl.learner.asking import ask, drill
from reference_impl.learner.report import my_progress
from reference_impl.player import Choice, Slider, compare, explore, play
from reference_impl.trace import Step, Trace, drain, traced
