"""The fuzzy family: against scikit-fuzzy on 100,000 points, and against the time to draw."""

from functools import partial

import numpy as np
from measure import best_seconds, peak_megabytes, report

from reference_impl import datasets
from reference_impl.algorithms import fuzzy

X = datasets.blobs(np.random.default_rng(0).uniform(-10, 10, (8, 2)), sizes=12_500).X
START, MOVES = X[:8] + 0.01, 30
NOISY = datasets.add_noise(datasets.three_groups(), 100, -6, 12).X


def ours():
    return fuzzy.fuzzy_cmeans(X, 8, init=START, max_iter=MOVES, tol=0)


def against_scikit_fuzzy():
    from skfuzzy import cmeans

    run = ours()
    theirs = partial(cmeans, X.T, 8, 2, error=0, maxiter=MOVES, init=run[1].memberships.T)
    assert np.allclose(theirs()[0], run.centers, atol=1e-6)
    our_time, their_time = best_seconds(ours, theirs, rounds=3)
    report("fuzzy c-means, time over scikit-fuzzy's", our_time / their_time, 1)
    report("fuzzy c-means, peak memory", peak_megabytes(ours), 350, " MB")


def against_drawing():
    from reference_impl.player.frames import Frames

    for name in sorted(set(fuzzy.__all__) - {"weigh_and_move"}):
        method = getattr(fuzzy, name)
        settings = {"k": 3, "seed": 0} if "k" in method.__signature__.parameters else {}
        rerun = partial(method, NOISY, **settings)
        frames = Frames([rerun()])
        rerunning, drawing = best_seconds(rerun, partial(frames.frame, 3), rounds=3)
        report(f"{name}, one run over one frame", rerunning / drawing, 5)


def cost_of_medians():
    methods = fuzzy.fuzzy_cmeans, fuzzy.pcm, fuzzy.improved_pcm, fuzzy.rcp
    runs = [partial(method, X[::5], 8, init=START, max_iter=MOVES, tol=0) for method in methods]
    times = best_seconds(*runs, rounds=2)
    for method, seconds in zip(methods[1:], times[1:], strict=True):
        print(f"{method.__name__ + ', time over fuzzy c-means':<64}{seconds / times[0]:8.2f}")


if __name__ == "__main__":
    against_scikit_fuzzy()
    against_drawing()
    cost_of_medians()
