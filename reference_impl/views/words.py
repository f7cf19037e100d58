"""Numbers and lists as a caption writes them."""

import math
from collections.abc import Iterable


def num(value: float, digits: int = 3) -> str:
    """A number to so many significant digits, without an exponent unless it is extreme."""
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if 1e7 <= abs(value) < 1e12:
        return f"{num(value / 1e6, digits)} million"
    if 10**digits - 0.5 <= abs(value) < 1e7:
        return f"{value:,.0f}".replace("-", "−")
    return f"{value + 0.0:.{digits}g}".replace("-", "−")


def apart(a: float, b: float, digits: int = 3) -> tuple[str, str]:
    """Two numbers, with enough digits (eight at most) to show that they differ."""
    while digits < 8 and a != b and num(a, digits) == num(b, digits):
        digits += 1
    return num(a, digits), num(b, digits)


def change(before: float, after: float, digits: int = 4) -> str:
    """ "falls from 143.2 to 96.7", "rises from 1 to 2" or "stays at 96.7"."""
    old, new = apart(before, after, digits)
    if old == new:
        return f"stays at {num(after, digits)}"
    return f"{'falls' if after < before else 'rises'} from {old} to {new}"


def count(n: int, one: str, many: str | None = None) -> str:
    """ "1 point", "12 points"; or, given both forms, "1 point moves", "12 points move"."""
    return f"{n:,} {one if n == 1 else many or one + 's'}"


def listed(items: Iterable, most: int = 6) -> str:
    """ "a, b and c". A long list is cut short, and says by how many."""
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts = [*texts[: most - 1], f"{len(texts) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def place(point: Iterable[float]) -> str:
    """A point's coordinates: "(1.5, 2)"."""
    numbers = [num(x) for x in point]
    return numbers[0] if len(numbers) == 1 else f"({', '.join(numbers)})"


def sentence(text: str) -> str:
    """Text that may begin with "point 3", with a capital."""
    return text[:1].upper() + text[1:]
