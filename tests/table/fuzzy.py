import numpy as np

from reference_impl import (
    fctp,
    fuzzy_cmeans,
    improved_pcm,
    least_biased,
    mountain,
    noise_clustering,
    ohashi,
    pcm,
    rcp,
    robust_fcm,
    weigh_and_move,
)
from tests.table import Row, assert_never_rises


def d2_at(run, step):
    return ((run.X[:, None] - step.centers) ** 2).sum(axis=2)


def steps_of(run, phase):
    return [run[i] for i, name in enumerate(run.phases) if name == phase]


def alternation(run):
    """Every move goes to the mean weighted by w u^m, and labels follow the memberships."""
    for step in steps_of(run, "move"):
        u = step.memberships
        assert ((u >= 0) & (u <= 1)).all()
        pulls = np.reshape(step.get("weights", np.ones(len(u))), (len(u), -1)) * u**2
        for c in np.flatnonzero(pulls.any(axis=0)):
            assert np.allclose(step.centers[c], np.average(run.X, axis=0, weights=pulls[:, c]))
    kept = run.labels >= 0
    alone = kept & ~np.isin(run.labels, run.coinciding if run.method in (pcm, improved_pcm) else [])
    assert np.allclose(run.memberships[alone, run.labels[alone]], run.memberships[alone].max(1))
    assert np.isin(run.memberships[kept & ~alone].argmax(axis=1), run.coinciding).all()


def descent(run):
    alternation(run)
    assert_never_rises(run.series("objective")[1])


def shared(run):
    descent(run)
    for step in steps_of(run, "reweigh"):
        assert np.allclose(step.memberships.sum(axis=1) + step.get("noise", 0), 1)


def with_noise(run):
    shared(run)
    assert np.array_equal(run.labels == -1, d2_at(run, run).min(axis=1) > run.delta**2)


def finite_rejection(run):
    alternation(run)
    for step in steps_of(run, "reweigh"):
        say, excess = step.get("weights", step.memberships), d2_at(run, step) / step.cutoff**2
        assert not say[excess > 1 + 1e-9].any()
        assert say[excess < 1 - 1e-9].all()
    assert np.array_equal(run.labels == -1, ~say.any(axis=1))


def trimming(run):
    alternation(run)
    trims = steps_of(run, "trim")
    for step in trims:
        assert step.weights.sum() == step.keep
        assert np.isclose(step.objective, np.sort(step.errors)[: step.keep].sum())
    for P in {step.keep for step in trims}:
        assert_never_rises([step.objective for step in trims if step.keep == P])
    assert np.sum(run.labels >= 0) == run.keep


def unbiased(run):
    assert np.allclose(run.memberships.sum(axis=0), 1)
    assert set(run.labels) - {-1} == set(range(len(run.centers)))
    if run.converged:
        assert np.allclose(run.memberships.T @ run.X, run.centers, atol=1e-2)


def flattening(run):
    assert_never_rises(run.heights)
    for step in steps_of(run, "flatten"):
        assert step.potential[step.top] == 0
        assert np.array_equal(step.sites[step.top], step.centers[-1])


def nearest_only(d2):
    return d2 == d2.min(axis=1, keepdims=True), 1


def quick(X, unit):
    return {"k": 3, "restarts": 2, "tol": 1e-4, "max_iter": 30}


SOFT = ("labels", "centers", "memberships")
LOOP = ({"m": 1}, {"m": 0.7}, {"m": 1000}, {"max_iter": 0}, {"tol": -1}, {"init": "best"})


def looped(method, invariants, fields, refused=(), **given):
    return Row(
        method,
        settings=lambda X, unit: {**quick(X, unit), **given},
        invariants=invariants,
        fields=(*SOFT, "coinciding", *fields),
        out_of_range=(*LOOP, {"restarts": 0}, *refused),
        variant="-".join(given),
    )


ROWS = [
    looped(fuzzy_cmeans, shared, ["objective"]),
    looped(noise_clustering, with_noise, ["objective", "noise"], [{"delta": 0}, {"delta": 1e200}]),
    looped(ohashi, with_noise, ["objective", "noise"], [{"alpha": 0}, {"alpha": 1}]),
    looped(pcm, descent, ["objective", "scale"], [{"scale": 0}, {"scale": [1, 2]}]),
    looped(improved_pcm, finite_rejection, ["scale", "cutoff"]),
    looped(rcp, finite_rejection, ["weights", "scale", "cutoff"]),
    looped(fctp, trimming, ["weights", "objective", "keep"], [{"keep": 2}, {"keep": 46}]),
    looped(robust_fcm, shared, ["weights", "objective"], [{"scale": 0}, {"loss": "l1"}]),
    looped(robust_fcm, shared, ["weights", "objective"], loss="tukey"),
    Row(
        weigh_and_move,
        settings=lambda X, unit: {"k": 3, "rule": nearest_only},
        invariants=alternation,
        fields=(*SOFT, "weights"),
        out_of_range=(*LOOP, {"rule": 3}),
    ),
    Row(
        least_biased,
        settings=lambda X, unit: {},
        invariants=unbiased,
        fields=SOFT,
        out_of_range=({"beta": 0}, {"min_share": 1.5}),
    ),
    *(
        Row(
            mountain,
            settings=lambda X, unit, kind=kind: {"candidates": kind, "nodes": 8},
            invariants=flattening,
            fields=("labels", "centers", "heights"),
            out_of_range=({"alpha": 0}, {"candidates": "cells"}, {"nodes": 1}),
            variant=kind,
        )
        for kind in ("points", "grid")
    ),
]
