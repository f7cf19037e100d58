import inspect
import tracemalloc

import numpy as np
import pytest

from reference_impl import Step, dbscan, drain, kmeans, traced


@traced
def doubling(X, times=2):
    total = X[:, 0]
    yield Step("start", total=total, base=np.arange(3), stack=[1])
    for turn in range(times):
        total *= 2
        yield Step("double", total=total, turn=turn)
    return times < 3


def test_a_step_holds_the_whole_state_as_it_was():
    X = np.array([[1.0], [2.0]])
    run = doubling(X)
    X[0] = 99
    assert run.history("total").tolist() == [[1, 2], [2, 4], [4, 8]]
    assert run.X.tolist() == [[1], [2]]
    assert run.history("turn").tolist() == [0, 1]
    assert [step.phase for step in run[1:]] == ["double", "double"]
    assert run[0].base is run[-1].base
    assert X[1] == 2


def test_the_caller_cannot_change_a_recorded_step():
    run = doubling([1, 2])
    run.stack.append(2)
    run[0].stack.append(2)
    with pytest.raises(ValueError, match="read-only"):
        run.total[0] = 0
    with pytest.raises(ValueError, match="WRITEABLE"):
        run.total.flags.writeable = True
    assert run.stack == run[0].stack == [1]


def test_what_the_generator_returns_is_whether_it_converged():
    assert doubling([1]).converged
    assert not doubling([1], times=3).converged
    silent = traced(lambda: (yield Step("only")))()
    assert silent.converged is None
    assert "converge" not in repr(silent)


@pytest.mark.parametrize("options", [{}, {"minimize": "turn"}])
def test_a_generator_that_never_ends_is_stopped(options):
    def endless(X, seed=None):
        while True:
            yield Step("again", turn=1)

    with pytest.raises(ValueError, match=r"after 50 steps.*'again'.*max_steps=500"):
        traced(max_steps=50, **options)(endless)([0])
    if not options:
        with pytest.raises(ValueError, match="after 100,000 steps"):
            traced(endless)([0])


def test_a_misspelt_field_or_step_lists_the_real_ones():
    run = kmeans([0, 1, 5], 2, seed=0)
    with pytest.raises(
        AttributeError, match=r"has: centers, labels, objective\. Did you mean 'centers'"
    ):
        _ = run.centres
    with pytest.raises(AttributeError, match=r"step 0 \(start\) has no field 'labels'"):
        _ = run[0].labels
    with pytest.raises(AttributeError, match="objective"):
        run.history("inertia")
    with pytest.raises(IndexError, match="steps 0 to"):
        run[99]


def test_a_generator_that_cannot_be_traced_is_told_why():
    with pytest.raises(ValueError, match="never yields"):
        traced(lambda X: X)
    with pytest.raises(ValueError, match="yielded a tuple"):
        traced(lambda: (yield 1, 2))()
    with pytest.raises(ValueError, match="before its first step"):
        traced(lambda: (yield from ()))()
    with pytest.raises(ValueError, match="cannot be called 'lines'"):
        traced(lambda: (yield Step("a", lines=1)))()


def test_the_bare_generator_takes_the_same_steps():
    X = np.random.default_rng(0).normal(size=(30, 2))
    run = kmeans(X, 3, seed=4, restarts=1)
    assert tuple(step.phase for step in kmeans.steps(X, 3, seed=4)) == run.phases
    assert drain(kmeans.steps(X, 3, seed=4)).objective == run.objective


def test_help_shows_the_real_signature():
    assert str(inspect.signature(kmeans)).startswith("(X, k, *, init='k-means++', max_iter=300")
    with pytest.raises(TypeError, match=r"n_init.*call it as kmeans\(X, k"):
        kmeans([1, 2], 2, n_init=3)


@traced
def visiting(n, in_place=True):
    """Step i + 1 has labelled points 0 to i. Phase "rare" ends early, and the others alternate."""
    labels = np.zeros(n, dtype=np.int64)
    yield Step("start", labels=labels)
    for i in range(n):
        labels = labels if in_place else labels.copy()
        labels[i] = 1
        yield Step("rare" if i in (3, 7, 11, 40) else ("even", "odd")[i % 2], labels=labels, i=i)


@pytest.mark.parametrize("in_place", [True, False])
def test_past_the_budget_each_phase_keeps_its_ends_and_every_nth_step(in_place):
    run = visiting(500, in_place, budget_mb=0.1)  # room for 25 arrays of 4 kB
    assert len(run) == 501
    assert run.history("i").tolist() == list(range(500))
    assert 12 < len(run.kept) <= 25
    for phase in set(run.phases):
        numbers = [n for n, p in enumerate(run.phases) if p == phase]
        assert {n for n in numbers if n in run.kept} == {*numbers[::32], numbers[-1]}
    for number in run.kept:
        assert run[number].labels.sum() == number
    with pytest.raises(AttributeError, match=r"not kept at step 20.*budget_mb"):
        _ = run[20].labels


def test_a_learners_generator_runs_once_however_small_the_budget():
    begun = []

    @traced
    def noisy():
        begun.append(True)
        yield from visiting.steps(50)

    assert noisy(budget_mb=0)[41].labels.sum() == 41
    assert begun == [True]


def test_our_own_methods_keep_the_ends_of_each_phase_too():
    X = [0, 1, 2, 10, 11, 12, 20, 21, 22, 50]
    whole, thinned = (dbscan(X, 1.5, 2, budget_mb=budget) for budget in (64, 0))
    assert thinned.kept == (0, 1, 4, 11, 12, 13)
    for number in thinned.kept:
        assert np.array_equal(thinned[number].labels, whole[number].labels)


def test_a_budget_of_nothing_keeps_only_the_ends_of_a_seeded_run():
    @traced
    def walk(seed):
        place = np.zeros(2)
        for turn in range(9):
            place += seed.normal(size=2)
            yield Step("early" if turn < 5 else "late", place=place)

    run = walk(np.random.default_rng(1), budget_mb=0)
    assert run.kept == (0, 4, 5, 8)
    steps = np.random.default_rng(1).normal(size=(9, 2)).cumsum(axis=0)
    assert np.allclose(run.history("place"), steps[[0, 4, 5, 8]])


def test_labels_are_not_copied_once_for_each_point():
    tracemalloc.start()
    visiting(10_000, budget_mb=2)  # 800 MB if every step were kept
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6e6


def lottery(**options):
    @traced(**options)
    def draw(X, init="random", seed=None):
        yield Step("draw", prize=seed.integers(3) + 1 + 1e-12 * seed.random(), ticket=seed.random())

    return draw


@pytest.mark.parametrize(("goal", "pick"), [("minimize", np.argmin), ("maximize", np.argmax)])
def test_the_best_restart_is_replayed_and_a_near_tie_goes_to_the_earliest(goal, pick):
    rng = np.random.default_rng(5)
    draws = np.array([(rng.integers(3) + 1, rng.random(), rng.random()) for _ in range(10)])
    run = lottery(**{goal: "prize"})([0], seed=np.random.default_rng(5))
    assert np.allclose(run.restarts, draws[:, 0])
    assert run.ticket == draws[pick(draws[:, 0]), 2]


def test_a_given_start_is_run_once():
    assert kmeans([0, 2, 10, 12], 2, init=[0, 2]).restarts.tolist() == [4]


def test_a_generator_given_as_the_seed_moves_on():
    rng, X = np.random.default_rng(0), np.arange(100)
    first, second = (kmeans(X, 3, seed=rng, restarts=1)[0].centers for _ in range(2))
    assert first != second


def test_the_summary_is_rounded():
    assert repr(kmeans([-1 / 3, 1 / 3 + 1e-13, 10, 12.00001], 2, init=[0, 11])).splitlines() == [
        "kmeans on 4 x 1: 4 steps, converged",
        "  cluster sizes: 2, 2",
        "  centers: [[0], [11]]",
        "  objective: 2.222",
    ]
