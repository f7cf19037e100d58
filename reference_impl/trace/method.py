"""`@traced`: check the arguments, try the restarts, and record the best run."""

import copy
import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, overload

import numpy as np

from reference_impl.inputs import Arguments, number, whole
from reference_impl.inputs.arrays import data_of, points
from reference_impl.inputs.names import Names, names_of
from reference_impl.inputs.validation import Validator
from reference_impl.trace.line_log import LineLog
from reference_impl.trace.recording import Recording
from reference_impl.trace.run import Trace
from reference_impl.trace.step import Steps, checked_steps, drain

BUDGET_MB = 64
RESTARTS = 10
NEAR_TIE = 1e-9
MAX_STEPS = 100_000
ALGORITHMS = "reference_impl.algorithms."

Call = inspect.BoundArguments


@dataclass(frozen=True)
class Options:
    """What `@traced(...)` accepts."""

    minimize: str | None = None  # offer restarts=, and keep the start with this field lowest
    maximize: str | None = None  # the same, with this field highest
    max_points: int | Callable[[Arguments], int] | None = None  # refuse more rows than this
    check: Callable[[Arguments], None] | None = None  # a check on several arguments together
    summary: Sequence[str] | None = None  # the fields that the printed summary reports
    expected_steps: Callable[[Arguments], int] | None = None  # show a progress bar this long
    max_steps: int | None = MAX_STEPS  # stop a generator that seems never to end


class Method(Protocol):
    """What a traced function is, for type checkers: call it for a `Trace`, or use `steps`."""

    __name__: str
    steps: Callable[..., Steps]
    summary: Sequence[str] | None

    def __call__(self, *args: Any, **kwargs: Any) -> Trace: ...


@overload
def traced(generator: Callable[..., Steps], /) -> Method: ...
@overload
def traced(**options: Any) -> Callable[[Callable[..., Steps]], Method]: ...
def traced(generator: Callable[..., Steps] | None = None, /, **options: Any) -> Any:
    """Turn a generator of `Step`s into a function that runs it and returns a `Trace`.

        @traced
        def my_method(X, centers):
            yield Step("start", centers=centers)
            ...

    An argument named X arrives as a float64 table, checked. `my_method.steps` is the bare
    generator. The call also takes `budget_mb=`, the memory for recorded arrays. Return True if
    the run has converged, and False if it has run out of iterations. A run is stopped after
    100,000 steps. `Options` lists what `@traced(...)` accepts.
    """
    if generator is None:
        return functools.partial(traced, **options)
    if not inspect.isgeneratorfunction(generator):
        raise ValueError(
            f"{generator.__name__} never yields, so it has no steps to trace: "
            'add yield Step("phase", labels=labels, ...) wherever something has changed'
        )
    settings, validator = Options(**options), Validator(generator, fallback={"X": points})
    # The course's own methods always end, have no side effects, and say so if they were cut short.
    is_ours = str(generator.__module__).startswith(ALGORITHMS)
    limit = None if is_ours else settings.max_steps
    extras: Arguments = {"restarts": None} if settings.minimize or settings.maximize else {}
    extras["budget_mb"] = BUDGET_MB

    @functools.wraps(generator)
    def method(*args: Any, **kwargs: Any) -> Trace:
        extra = {name: kwargs.pop(name, default) for name, default in extras.items()}
        budget = number(at_least=0)("budget_mb", extra["budget_mb"], {}) * 1e6
        call = validator.bind(args, kwargs)
        names = names_of(data_of(call.arguments)) if call.arguments else Names()
        _admit(call, validator, settings)
        starts = _restart_count(call, extra["restarts"]) if "restarts" in extra else 1
        scores = _choose_start(generator, call, settings, starts, limit) if starts > 1 else []
        total = settings.expected_steps and settings.expected_steps(call.arguments)
        start = _starter(generator, call)
        recording = Recording(start, budget, total, limit=limit, repeatable=is_ours)
        if not recording.headers:
            raise ValueError(
                f"{validator.name} ended before its first step: yield at least one Step"
            )
        said = isinstance(recording.result, bool | np.bool_)
        converged = bool(recording.result) if said else is_ours or None
        run = Trace(method, _frozen(call.arguments), names, recording, np.array(scores), converged)
        if starts == 1 and (field := settings.minimize or settings.maximize):
            run.restarts = np.array([getattr(run, field)])
        return run

    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
        for name, default in extras.items()
    ]
    parameters = sorted([*validator.signature.parameters.values(), *added], key=lambda p: p.kind)
    vars(method).update(
        steps=generator, summary=settings.summary, __signature__=inspect.Signature(parameters)
    )
    return method


def _admit(call: Call, validator: Validator, settings: Options) -> None:
    if settings.max_points:
        limit = settings.max_points
        limit = limit(call.arguments) if callable(limit) else limit
        data = data_of(call.arguments)
        data = getattr(data, "X", data)
        rows = len(data) if isinstance(data, list | tuple) else (*np.shape(data), 0)[0]
        if rows > limit:
            raise ValueError(
                f"{validator.name} takes at most {limit:,} points, as its cost grows quickly with "
                f"their number, and there are {rows:,}: run it on a random sample of the rows"
            )
    validator.check(call)
    if settings.check:
        settings.check(call.arguments)


def _restart_count(call: Call, restarts: Any) -> int:
    if restarts is None:
        return RESTARTS if isinstance(call.arguments.get("init"), str | None) else 1
    return whole(at_least=1)("restarts", restarts, {})


def _choose_start(
    generator: Callable, call: Call, settings: Options, starts: int, limit: int | None
) -> list[float]:
    """Try the starts unrecorded, leave the best one's seed in `call`, and return their scores."""
    rng = np.random.default_rng(call.arguments.get("seed"))
    seeds, scores = [], []
    for _ in range(starts):
        seeds.append(copy.deepcopy(rng))
        final = drain(checked_steps(_begin(generator, call, seed=rng), limit))
        scores.append(float(getattr(final, settings.minimize or settings.maximize or "")))
    costs = np.nan_to_num(np.array(scores) * (-1 if settings.maximize else 1), nan=np.inf)
    best = np.argmax(np.isclose(costs, costs.min(), rtol=NEAR_TIE, atol=0))
    if "seed" in call.arguments:
        call.arguments["seed"] = seeds[best]
    return scores


def _starter(generator: Callable, call: Call) -> Callable[[LineLog | None], Steps]:
    """A function that begins the same run each time. The first run uses up the caller's seed."""
    chances = {n: v for n, v in call.arguments.items() if isinstance(v, np.random.Generator)}
    queue = [copy.deepcopy(chances), chances]
    return lambda log: _begin(log.follow(generator) if log else generator, call, **queue.pop())


def _begin(generator: Callable, call: Call, **replaced: Any) -> Steps:
    """Start the generator on copies of its arrays and lists, which it may then overwrite."""
    arguments = {
        name: replaced[name] if name in replaced else _private(value)
        for name, value in call.arguments.items()
    }
    own = Call(call.signature, arguments)  # type: ignore[arg-type]
    return generator(*own.args, **own.kwargs)


def _private(value: Any) -> Any:
    return copy.deepcopy(value) if isinstance(value, np.ndarray | list) else value


def _frozen(arguments: Arguments) -> Arguments:
    frozen = {name: _private(value) for name, value in arguments.items()}
    for value in frozen.values():
        if isinstance(value, np.ndarray):
            value.flags.writeable = False
    return frozen
