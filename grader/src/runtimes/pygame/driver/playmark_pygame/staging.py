"""Moves a thing by changing the game's own record of where it is. The next frame shows whether that worked."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any

from playmark_driver.places import is_students

from .draw_calls import DrawCall
from .float_rect import FRect
from .library import Rect, pygame

#: A game may have moved a thing on by a step since it drew it.
_REACH_PX = 25
_MAX_OBJECTS = 5000
_MAX_DEPTH = 6
_RECTS = (Rect, FRect)
_PLACES = (*_RECTS, pygame.Vector2)


def can_change(handle: object) -> bool:
    return isinstance(handle, _PLACES) or (isinstance(handle, list) and len(handle) in (2, 4))


def _namespaces_on_stack() -> list[Any]:
    found = []
    frame: Any = sys._getframe(1)
    while frame:
        if is_students(frame.f_code.co_filename):
            found += [frame.f_globals, frame.f_locals]
        frame = frame.f_back
    return found


def _is_students_object(value: object) -> bool:
    owner = value if isinstance(value, type(sys)) else sys.modules.get(type(value).__module__)
    return hasattr(value, "__dict__") and is_students(getattr(owner, "__file__", None) or "")


def _reachable() -> Iterator[Any]:
    """The game's namespaces, and the Rects, vectors, lists and groups in them, nearest to its running code first."""
    seen: dict[int, Any] = {}
    level = _namespaces_on_stack()
    for _ in range(_MAX_DEPTH):
        below: list[Any] = []
        for holder in level:
            if id(holder) in seen or len(seen) >= _MAX_OBJECTS:
                continue
            seen[id(holder)] = holder
            yield holder
            if isinstance(holder, _PLACES):
                continue
            names = list(holder.keys()) if hasattr(holder, "keys") else range(len(holder))
            for value in [holder[name] for name in names[:_MAX_OBJECTS] if name != "__builtins__"]:
                if isinstance(value, _PLACES) or type(value) in (list, dict):
                    below.append(value)
                # A game's own subclass of Group may never have called `Group.__init__`, and keep a list instead.
                if isinstance(value, pygame.sprite.AbstractGroup):
                    below.append(list(vars(value).get("spritedict", ())))
                if _is_students_object(value):
                    below.append(vars(value))
        level = below


def _places_in(holder: Any) -> list[tuple[Any, Any]]:
    """The pairs of keys under which it may hold an x and a y: 0 and 1, or names such as `ball_x` and `ball_y`."""
    if not hasattr(holder, "keys"):
        return [(0, 1)] if can_change(holder) else []
    names = [name for name in list(holder.keys()) if isinstance(name, str)]
    twins = [
        (name, name[:at] + {"x": "y", "X": "Y"}[letter] + name[at + 1 :])
        for name in names
        for at, letter in enumerate(name)
        if letter in "xX"
    ]
    return [(x_name, y_name) for x_name, y_name in twins if y_name in holder]


def _cells_in(holder: Any) -> Iterator[tuple[Any, Any, Any, Any]]:
    """What holds an x and under which key, and the same for its y. A game may keep a list of each, side by side."""
    for x_key, y_key in _places_in(holder):
        xs, ys = holder[x_key], holder[y_key]
        if isinstance(xs, list) and isinstance(ys, list) and len(xs) == len(ys):
            yield from ((xs, index, ys, index) for index in range(len(xs)))
        else:
            yield holder, x_key, holder, y_key


def _may_hold(rect: Any, draw_call: DrawCall) -> bool:
    """A circle is often drawn around the middle of a Rect of another size."""
    width, height = draw_call.box[2:]
    is_its_core = draw_call.form == "circle" and rect.w == rect.h and width / 2 <= rect.w <= width * 2
    return bool(is_its_core or rect.size == (width, height))


def move(draw_call: DrawCall, dx: int, dy: int) -> bool:
    """Shifts the Rect that a thing was drawn from, and every other x and y of the game's that lies on the thing."""
    left, top, width, height = draw_call.box
    found = [(draw_call.handle, 0, draw_call.handle, 1)] if can_change(draw_call.handle) else []
    for holder in _reachable():
        if holder is draw_call.handle or (isinstance(holder, _RECTS) and not _may_hold(holder, draw_call)):
            continue
        for xs, x_key, ys, y_key in _cells_in(holder):
            x, y = xs[x_key], ys[y_key]
            is_place = all(type(each) is int or isinstance(each, float) for each in (x, y))
            if is_place and -_REACH_PX <= x - left <= width + _REACH_PX and -_REACH_PX <= y - top <= height + _REACH_PX:
                found.append((xs, x_key, ys, y_key))
    for xs, x_key, ys, y_key in found:
        xs[x_key], ys[y_key] = xs[x_key] + dx, ys[y_key] + dy
    return bool(found)
