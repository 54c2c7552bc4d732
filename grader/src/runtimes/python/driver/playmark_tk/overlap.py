"""Whether a canvas item touches a rectangle, as `find_overlapping` decides it."""

from __future__ import annotations

from .items import ANCHORED, BOXED, Bounds, Item

Point = tuple[float, float]


def _grown(area: Bounds, by: float) -> Bounds:
    return area[0] - by, area[1] - by, area[2] + by, area[3] + by


def _cross(a: Bounds, b: Bounds) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def is_within(inner: Bounds, outer: Bounds) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def _reach(oval: Bounds, x: float, y: float) -> float:
    """1 on the oval's edge, and less inside it."""
    across, down = (oval[2] - oval[0]) / 2, (oval[3] - oval[1]) / 2
    if across <= 0 or down <= 0:
        return float("inf")
    return ((x - oval[0] - across) / across) ** 2 + ((y - oval[1] - down) / down) ** 2


def _touches_oval(oval: Bounds, half: float, is_filled: bool, area: Bounds) -> bool:
    x, y = (oval[0] + oval[2]) / 2, (oval[1] + oval[3]) / 2
    if _reach(_grown(oval, half), min(max(x, area[0]), area[2]), min(max(y, area[1]), area[3])) >= 1:
        return False
    corners = [(area[across], area[down]) for across in (0, 2) for down in (1, 3)]
    return is_filled or any(_reach(_grown(oval, -half), *corner) >= 1 for corner in corners)


def _touches_segment(start: Point, end: Point, area: Bounds) -> bool:
    """Clips the segment to the area, one axis after the other."""
    enters, leaves = 0.0, 1.0
    for axis in (0, 1):
        step = end[axis] - start[axis]
        if step:
            low, high = sorted((area[side] - start[axis]) / step for side in (axis, axis + 2))
            enters, leaves = max(enters, low), min(leaves, high)
        elif not area[axis] <= start[axis] <= area[axis + 2]:
            return False
    return enters <= leaves


def _is_inside(edges: list[tuple[Point, Point]], x: float, y: float) -> bool:
    crossings = ((a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in edges)
    return sum(crossings) % 2 == 1


def _is_far(item: Item, area: Bounds) -> bool:
    """A quick test that rules out most items. Games ask about each of their things in each frame."""
    coords = item.coords
    if len(coords) == 2:
        left, top = right, bottom = coords
    elif item.kind in BOXED:
        left, top, right, bottom = coords
    else:
        return False
    reach = item.size[0] + item.size[1] + float(item.options.get("width", 1)) + 2
    return left - reach > area[2] or right + reach < area[0] or top - reach > area[3] or bottom + reach < area[1]


def overlaps(item: Item, area: Bounds) -> bool:
    if _is_far(item, area) or item.is_hidden():
        return False
    if item.kind in ANCHORED:
        return _cross(item.bbox(), area)
    bounds, half = item.bounds(), item.stroke_width() / 2
    if not _cross(_grown(bounds, half + 1), area):
        return False
    is_filled = bool(item.options.get("fill")) or not half
    if item.kind == "rectangle":
        return _cross(_grown(bounds, half), area) and (is_filled or not is_within(area, _grown(bounds, -half)))
    if item.kind in ("oval", "arc"):
        return _touches_oval(bounds, half, is_filled, area)
    points = list(zip(item.coords[::2], item.coords[1::2], strict=True))
    edges = list(zip(points, points[1:] + (points[:1] if item.kind == "polygon" else []), strict=False))
    if any(_touches_segment(start, end, _grown(area, half)) for start, end in edges):
        return True
    return item.kind == "polygon" and _is_inside(edges, area[0], area[1])
