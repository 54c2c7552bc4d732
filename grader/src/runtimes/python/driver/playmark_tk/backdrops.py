"""Some games never delete anything, and begin each frame by laying their background over the last one."""

from __future__ import annotations

from .drawing import Drawing
from .items import Item

_SMALLEST_SIDE_PX = 200


class Backdrops:
    def __init__(self) -> None:
        self._latest: dict[tuple[Drawing, object], Item] = {}

    def find_covered(self, drawing: Drawing, item: Item) -> list[Item]:
        """Where `item` repeats a large picture or box, the last copy of that and what was drawn on it."""
        look = item.options.get({"image": "image", "rectangle": "fill"}.get(item.kind, ""))
        if not look or item.options.get("stipple"):
            return []
        left, top, right, bottom = bounds = item.bounds()
        if min(right - left, bottom - top) < _SMALLEST_SIDE_PX:
            return []
        look = getattr(look, "file_name", look)
        last = self._latest.get((drawing, look))
        self._latest[drawing, look] = item
        if not last or last.number not in drawing.items or last.bounds() != bounds:
            return []

        def is_under(other: Item) -> bool:
            x1, y1, x2, y2 = other.bounds()
            return other.layer < item.layer and x1 < right and x2 > left and y1 < bottom and y2 > top

        between = (drawing.items.get(number) for number in range(last.number, item.number))
        return [other for other in between if other and is_under(other)]
