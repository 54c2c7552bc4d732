"""Values as the protocol takes them."""

from __future__ import annotations

from typing import Any

Json = dict[str, Any]

_FAR = 1e9
_MAX_POINTS = 1000


def number(value: float) -> float:
    """Short, finite and never -0."""
    if -_FAR < value < _FAR:
        return round(value * 1e6) / 1e6
    return -_FAR if value < 0 else _FAR


def clip(text: str, length: int) -> str:
    """The host counts UTF-16 units, of which a character may take two."""
    return text[: length if text.isascii() else length // 2]


def box(left: float, right: float, bottom: float, top: float) -> Json:
    if left > right:
        left, right = right, left
    if bottom > top:
        bottom, top = top, bottom
    return {"left": number(left), "right": number(right), "bottom": number(bottom), "top": number(top)}


def path(flat: list[float]) -> list[float]:
    """Flat x, y pairs, thinned out where there are too many."""
    step = 2 * (1 + (len(flat) - 1) // (2 * _MAX_POINTS))
    if step > 2:
        flat = [value for at in range(0, len(flat) - 1, step) for value in flat[at : at + 2]]
    hundredths = [round(value * 100) if -_FAR < value < _FAR else round(number(value) * 100) for value in flat]
    # Whole numbers are much quicker to write and to read.
    return [value / 100 if value % 100 else value // 100 for value in hundredths]
