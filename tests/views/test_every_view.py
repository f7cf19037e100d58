"""Every method in the table has a view of its own, which draws and captions every phase."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from reference_impl import breakdown, datasets
from reference_impl.player.frames import Frames
from reference_impl.views.canvas import Canvas
from reference_impl.views.turns import Place
from reference_impl.views.view import view_of
from tests.table import all_rows, for_each_method
from tests.turns import turn_at

NAMES = ["$x^$", "<b>", "=1+1"]  # read as mathematics, the first could not be drawn at all
FIRST_VARIANTS = {row.method: row.variant for row in reversed(all_rows())}


def telling_steps(run):
    """The first and the last step of each phase."""
    last = {phase: number for number, phase in enumerate(run.phases)}
    return sorted({*last.values(), *(run.phases.index(phase) for phase in last)})


def assert_every_phase_draws(run):
    """Return the axes' labels."""
    assert view_of(run.method) is not None
    frames, numbers, labels = Frames([run]), telling_steps(run), set()
    drawn, scenes = {}, set()
    for number in [*numbers, numbers[0]]:
        frame = frames.frame(number, scenes)
        assert "error" not in frame, frame["error"]
        scenes |= frame.pop("scenes").keys()
        (picture,), (caption,) = frame["pictures"], frame["captions"]
        text = json.dumps([picture["scene"], picture["marks"]], allow_nan=False)
        assert drawn.setdefault(number, text) == text, "a step left marks behind"
        assert len(caption) > 30
        assert not re.search(r"\b(nan|inf|None|undefined)\b|np\.", caption), caption
        axes = frames.canvases[0].first_panel(run[number]).figure.axes
        labels |= {label for ax in axes for label in (ax.get_xlabel(), ax.get_ylabel())}
        if number and isinstance(turn := turn_at(run, number), Place):
            assert axes[turn.panel].transData.is_affine, "a marker needs linear axes"
    assert len(set(drawn.values())) >= len(set(run.phases))
    return labels


@for_each_method()
def test_every_phase_draws_on_a_file_whose_awkward_names_stay_text(row, tmp_path):
    X = np.asarray(row.data(2, 0), dtype=float)
    columns = [f"{NAMES[j % 3]} {j}" for j in range(X.shape[1])]
    table = pd.DataFrame(X, columns=columns)
    table.insert(0, "who", [f"{NAMES[i % 3]} row {i}" for i in range(len(X))])
    table.to_csv(tmp_path / "own.csv", index=False)
    data = datasets.read_table(tmp_path / "own.csv", columns=columns, names="who", quiet=True)
    labels = assert_every_phase_draws(run := row.run(data))
    if X.shape[1] <= 2 and "y" not in run.arguments:  # the others draw a projection or a fit
        assert labels >= set(columns[:1] if row.method is breakdown else columns)


@for_each_method()
@pytest.mark.parametrize("d", [1, 5])
def test_every_phase_draws_on_one_column_and_on_five(row, d):
    assert_every_phase_draws(row.run(row.data(d, 0)))


@for_each_method(where=lambda row: row.variant == FIRST_VARIANTS[row.method])
def test_it_draws_in_half_the_width_as_beside_another_run(row):
    run = row.run()
    assert np.asarray(Canvas(view_of(run.method)(run), columns=2).image(run[-1])).std() > 0


def test_runs_side_by_side_are_drawn_alike():
    run = all_rows()[0].run()
    page = np.asarray(Frames([run, run]).image(len(run) - 1))[30:]
    assert np.array_equal(*np.split(page, 2, axis=1))


@for_each_method("max_iter", where=lambda row: row.takes("max_iter"))
def test_the_last_caption_admits_a_run_that_was_cut_short(row):
    run = row.run(max_iter=1)
    assert ("without having converged" in Frames([run]).captions(len(run) - 1)[0]) != run.converged
