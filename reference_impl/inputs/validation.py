"""Read a function's annotations as checks, and apply them to a call."""

import functools
import inspect
import sys
import warnings
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

Arguments = dict[str, Any]
Check = Callable[[str, Any, Arguments], Any]
Result = TypeVar("Result")

OURS = ("reference_impl", "tqdm")  # a progress bar stands between a run and its generator


class Validator:
    """The checks of one function. `fallback` gives checks, by name, to arguments that have none."""

    def __init__(self, function: Callable, fallback: dict[str, Check] | None = None) -> None:
        annotated = inspect.signature(function, eval_str=True).parameters.values()
        self.checks = {p.name: checks_in(p.annotation) for p in annotated}
        for name, check in (fallback or {}).items():
            if self.checks.get(name) == []:
                self.checks[name] = [check]
        self.name = function.__name__
        # Without annotations, this is the signature that help() shows.
        self.signature = inspect.Signature([p.replace(annotation=p.empty) for p in annotated])

    def bind(self, args: tuple, kwargs: Arguments) -> inspect.BoundArguments:
        try:
            call = self.signature.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{error}: call it as {self.name}{self.signature}") from None
        call.apply_defaults()
        return call

    def check(self, call: inspect.BoundArguments) -> inspect.BoundArguments:
        for name, checks in self.checks.items():
            for check in checks:
                call.arguments[name] = check(name, call.arguments[name], call.arguments)
        return call


def checked(function: Callable[..., Result]) -> Callable[..., Result]:
    """Check the arguments of an ordinary function, as `@traced` does for a generator."""
    validator = Validator(function)

    @functools.wraps(function)
    def checked_function(*args: Any, **kwargs: Any) -> Result:
        call = validator.check(validator.bind(args, kwargs))
        return function(*call.args, **call.kwargs)

    checked_function.__signature__ = validator.signature  # type: ignore[attr-defined]
    return checked_function


def checks_in(annotation: Any) -> list[Check]:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return checks_in(parts[0]) + [part for part in parts[1:] if callable(part)]
    if origin is Literal:
        return [one_of(*parts)]
    if origin in (Union, UnionType) and len(parts) == 2 and parts[1] is NoneType:
        return [unless_none(check) for check in checks_in(parts[0])]
    return []


def unless_none(check: Check) -> Check:
    return lambda name, value, others: None if value is None else check(name, value, others)


def one_of(*choices: Any) -> Check:
    def check(name: str, value: Any, others: Arguments) -> Any:
        if not any(isinstance(value, type(choice)) and value == choice for choice in choices):
            listed = ", ".join(repr(choice) for choice in choices)
            raise ValueError(f"{name} cannot be {value!r}: choose one of {listed}")
        return value

    return check


def warn(message: str) -> None:
    """Warn, pointing at the caller's own line and not at one inside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] in OURS:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UserWarning, stacklevel=level)
