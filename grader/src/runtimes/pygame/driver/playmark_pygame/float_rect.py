"""pygame-ce's `FRect`: a `Rect` that keeps fractions. pygame takes it wherever it takes four numbers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

PASSES_ON_ERRORS = True

_Box = tuple[float, float, float, float]


def _box(*args: Any) -> _Box:
    """From four numbers, two pairs, a rectangle, or an object with a `rect`."""
    if len(args) == 1:
        if type(args[0]) is FRect:
            x, y, w, h = args[0]._box
            return x, y, w, h
        rect = getattr(args[0], "rect", args[0])
        return _box(*(rect() if callable(rect) else rect))
    if len(args) == 2:
        args = (*args[0], *args[1])
    if len(args) != 4:
        raise TypeError("Argument must be rect style object")
    x, y, w, h = map(float, args)
    return x, y, w, h


def _pair(args: tuple[Any, ...]) -> tuple[float, float]:
    x, y = args[0] if len(args) == 1 else args
    return x, y


def _along(axis: int, share: float) -> property:
    """The place that lies `share` of the way across the rectangle."""

    def place(self: FRect, value: float) -> None:
        self._box[axis] = float(value) - share * self._box[axis + 2]

    return property(lambda self: self._box[axis] + share * self._box[axis + 2], place)


def _length(axis: int) -> property:
    return property(lambda self: self._box[axis + 2], lambda self, value: self.__setitem__(axis + 2, value))


def _both(first: property, second: property) -> property:
    def place(self: FRect, value: Any) -> None:
        one, other = value
        first.__set__(self, one)
        second.__set__(self, other)

    return property(lambda self: (first.__get__(self), second.__get__(self)), place)


def _on_a_copy(change: Any) -> Any:
    def changed(self: FRect, *args: Any, **named: Any) -> FRect:
        copy = self.copy()
        change(copy, *args, **named)
        return copy

    return changed


class FRect:
    x = left = _along(0, 0)
    y = top = _along(1, 0)
    centerx, right = _along(0, 0.5), _along(0, 1)
    centery, bottom = _along(1, 0.5), _along(1, 1)
    w = width = _length(0)
    h = height = _length(1)
    topleft, midtop, topright = _both(left, top), _both(centerx, top), _both(right, top)
    midleft, center, midright = _both(left, centery), _both(centerx, centery), _both(right, centery)
    bottomleft, midbottom, bottomright = _both(left, bottom), _both(centerx, bottom), _both(right, bottom)
    size = _both(w, h)

    def __init__(self, *args: Any) -> None:
        self._box = list(_box(*args)) if args else [0.0] * 4

    def __len__(self) -> int:
        return 4

    def __iter__(self) -> Iterator[float]:
        return iter(self._box)

    def __getitem__(self, index: Any) -> Any:
        return self._box[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._box[index] = list(map(float, value)) if isinstance(index, slice) else float(value)

    def __eq__(self, other: object) -> bool:
        try:
            return tuple(self._box) == _box(other)
        except (TypeError, ValueError):
            return False

    def __bool__(self) -> bool:
        return bool(self.w and self.h)

    def __repr__(self) -> str:
        return f"FRect{tuple(self._box)}"

    def copy(self) -> FRect:
        copy = object.__new__(type(self))
        copy._box = self._box[:]
        return copy

    def update(self, *args: Any) -> None:
        self._box = list(_box(*args))

    def move_ip(self, *offset: Any) -> None:
        x, y = _pair(offset)
        self.topleft = self.x + x, self.y + y

    def _place(self, **places: Any) -> None:
        for name, value in places.items():
            setattr(self, name, value)

    def inflate_ip(self, *growth: Any) -> None:
        x, y = _pair(growth)
        self._place(size=(self.w + x, self.h + y), center=self.center)

    def scale_by_ip(self, *factors: Any) -> None:
        x, y = factors * 2 if len(factors) == 1 and not hasattr(factors[0], "__len__") else _pair(factors)
        self._place(size=(self.w * abs(x), self.h * abs(y)), center=self.center)

    def clamp_ip(self, *args: Any) -> None:
        bounds = _box(*args)
        for axis in (0, 1):
            room = bounds[axis + 2] - self._box[axis + 2]
            inside = min(max(self._box[axis], bounds[axis]), bounds[axis] + room)
            self._box[axis] = bounds[axis] + room / 2 if room < 0 else inside

    def union_ip(self, *args: Any) -> None:
        other = FRect(*args)
        left, top = min(self.x, other.x), min(self.y, other.y)
        self.update(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)

    def unionall_ip(self, rects: Any) -> None:
        for rect in rects:
            self.union_ip(rect)

    def normalize(self) -> None:
        self.update(min(self.x, self.right), min(self.y, self.bottom), abs(self.w), abs(self.h))

    __copy__ = copy
    move, move_to, inflate = _on_a_copy(move_ip), _on_a_copy(_place), _on_a_copy(inflate_ip)
    scale_by, clamp = _on_a_copy(scale_by_ip), _on_a_copy(clamp_ip)
    union, unionall = _on_a_copy(union_ip), _on_a_copy(unionall_ip)

    def clip(self, *args: Any) -> FRect:
        other = FRect(*args)
        if not self.colliderect(other):
            return FRect(self.x, self.y, 0, 0)
        left, top = max(self.x, other.x), max(self.y, other.y)
        return FRect(left, top, min(self.right, other.right) - left, min(self.bottom, other.bottom) - top)

    def contains(self, *args: Any) -> bool:
        x, y, w, h = _box(*args)
        return self.collidepoint(x, y) and bool(x + w <= self.right and y + h <= self.bottom)

    def collidepoint(self, *point: Any) -> bool:
        x, y = _pair(point)
        return bool(self.x <= x < self.right and self.y <= y < self.bottom)

    def colliderect(self, *args: Any) -> bool:
        x, y, w, h = _box(*args)
        left, top, width, height = self._box
        overlaps = left < x + w and x < left + width and top < y + h and y < top + height
        return overlaps and bool(w and h and width and height)

    def collidelistall(self, rects: Any) -> list[int]:
        return [index for index, rect in enumerate(rects) if self.colliderect(rect)]

    def collidelist(self, rects: Any) -> int:
        return next(iter(self.collidelistall(rects)), -1)

    def collideobjectsall(self, objects: Any, key: Any = None) -> list[Any]:
        return [each for each in objects if self.colliderect(key(each) if key else each)]

    def collideobjects(self, objects: Any, key: Any = None) -> Any:
        return next(iter(self.collideobjectsall(objects, key)), None)
