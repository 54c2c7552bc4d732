"""One thing on a canvas. Its coordinates are Tk's: pixels, with y down."""

from __future__ import annotations

import itertools
from typing import Any

from playmark_driver.call_sites import NO_SITE, call_site

from . import colors, fonts
from .errors import TclError
from .images import find_photo
from .options import anchor_of, distance, expand, nearest

#: Items and turtles take their ids in the scene from one sequence, which also orders them from back to front.
ids = itertools.count(1)

Bounds = tuple[float, float, float, float]
#: These have one point and an anchor.
ANCHORED = ("text", "image", "window")
BOXED = ("rectangle", "oval", "arc")
_OPTIONS = frozenset("anchor fill font height image justify outline state tags text width window".split())
_DEFAULTS: dict[str, dict[str, Any]] = {
    **{kind: {"fill": "black"} for kind in ("line", "polygon", "text")},
    **{kind: {"outline": "black"} for kind in BOXED},
}


def flatten(values: Any) -> list[float]:
    flat = []
    for value in values:
        if isinstance(value, (tuple, list)):
            flat += flatten(value)
        else:
            flat.append(float(value) if isinstance(value, (int, float)) else distance(value))
    return flat


class Item:
    __slots__ = ("coords", "face", "id", "kind", "layer", "number", "options", "site", "size", "tags")

    def __init__(self, kind: str, coords: list[float], options: dict[str, Any]) -> None:
        self.kind = kind
        self.put(coords)
        self.id = next(ids)
        self.layer: float = self.id
        #: What the game knows it by. Each canvas counts from 1.
        self.number = 0
        self.options = dict(_DEFAULTS.get(kind, ()))
        self.tags: list[str] = []
        self.face = fonts.DEFAULT_FACE
        self.size = (0.0, 0.0)
        # Turtles make lines all the time, and few of those are more than a trail.
        self.site = NO_SITE if kind == "line" and not options else call_site()
        if options:
            self.configure(options)

    def put(self, coords: list[float]) -> None:
        wanted = 4 if self.kind in BOXED else 2 if self.kind in ANCHORED else 0
        if len(coords) < 2 or len(coords) % 2 or wanted not in (0, len(coords)):
            raise TclError(f"wrong # coordinates: expected {wanted or 'an even number'}, got {len(coords)}")
        if wanted == 4:
            x1, y1, x2, y2 = coords
            coords = [min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)]
        self.coords = coords

    def configure(self, options: dict[str, Any]) -> None:
        for given, value in options.items():
            if value is None:
                continue
            name = given if given in _OPTIONS else expand(given, _OPTIONS)
            if name in ("fill", "outline"):
                colors.to_hex(value)
            elif name == "font":
                self.face = fonts.parse(value)
            elif name in ("width", "height"):
                value = distance(value)
            elif name == "tags":
                self.tags = [str(tag) for tag in value] if isinstance(value, (tuple, list)) else str(value).split()
            elif name == "anchor":
                anchor_of(value)
            elif name == "image":
                value = find_photo(value) or ""
            self.options[name] = value
        if self.kind == "text":
            self.size = self.face.measure(self.text())
        elif self.kind == "image":
            self.size = getattr(self.options.get("image"), "size", (0, 0))

    def text(self) -> str:
        value = self.options.get("text", "")
        text = " ".join(map(str, value)) if isinstance(value, (tuple, list)) else str(value)
        return self.face.wrap(text, self.options.get("width", 0))

    def is_hidden(self) -> bool:
        return self.options.get("state") == "hidden"

    def stroke_width(self) -> float:
        """0 where it has no line or outline."""
        has_stroke = self.kind == "line" or (self.kind not in ANCHORED and self.options.get("outline"))
        return max(1.0, float(self.options.get("width", 1))) if has_stroke else 0.0

    def bounds(self) -> Bounds:
        """Left, top, right, bottom."""
        if self.kind in ANCHORED:
            across, down = anchor_of(self.options.get("anchor", "center"))
            left, top = self.coords[0] - self.size[0] * across, self.coords[1] - self.size[1] * down
            return left, top, left + self.size[0], top + self.size[1]
        xs, ys = self.coords[::2] or [0], self.coords[1::2] or [0]
        return min(xs), min(ys), max(xs), max(ys)

    def bbox(self) -> tuple[int, int, int, int]:
        """Whole pixels, with the margin that Tk adds for each kind. Games test for collisions with it."""
        left, top, right, bottom = self.bounds()
        stroke = self.stroke_width()
        if self.kind in ANCHORED:
            across, down = anchor_of(self.options.get("anchor", "center"))
            width, height = round(self.size[0]), round(self.size[1])
            x, y = nearest(self.coords[0]) - int(width * across), nearest(self.coords[1]) - int(height * down)
            margin = int(self.kind == "text")
            return x - margin, y, x + width + margin, y + height
        if self.kind in BOXED:
            margin = int(stroke + 1) // 2 if stroke else 0
            right, bottom = max(right, left + 1), max(bottom, top + 1)
        else:
            margin = 1 + (int(stroke + 0.5) if self.kind == "line" else int(stroke + 1) // 2 if stroke else 0)
        return nearest(left) - margin, nearest(top) - margin, nearest(right) + margin, nearest(bottom) + margin
