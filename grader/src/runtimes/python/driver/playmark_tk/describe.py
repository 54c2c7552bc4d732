"""Canvas items and widgets as the scene's shapes and texts."""

from __future__ import annotations

from typing import NamedTuple

from playmark_driver.call_sites import Site, describe_site, source_of_site
from playmark_driver.wire import Json, box, clip, number, path

from .colors import to_hex
from .controls import BUTTON_KINDS
from .fonts import Face
from .items import Bounds, Item
from .node import Box, Node
from .options import anchor_of


class Placement(NamedTuple):
    """Takes the pixels of a canvas or of the main window to the game's own units."""

    dx: float
    dy: float
    xscale: float
    yscale: float
    layer: float

    def points(self, coords: list[float]) -> list[float]:
        points = coords[:]
        points[::2] = [(x + self.dx) / self.xscale for x in coords[::2]]
        points[1::2] = [-(y + self.dy) / self.yscale for y in coords[1::2]]
        return points

    def box(self, *bounds: float) -> Json:
        left, top, right, bottom = self.points(list(bounds))
        return box(left, right, bottom, top)


def _text(text: str, color: str, face: Face, where: Json, site: Site) -> Json | None:
    if not text.strip() or not color:
        return None
    font = {"family": clip(face.family, 200), "sizePx": number(face.size_px), "bold": face.bold}
    return {
        "kind": "text",
        "text": clip(text, 4000),
        "box": where,
        "color": color,
        "font": font,
        **source_of_site(site),
    }


def describe_item(item: Item, placement: Placement) -> Json | None:
    options, identity = item.options, {"id": item.id, "layer": placement.layer + item.layer}
    if item.kind == "text":
        text = _text(item.text(), to_hex(options["fill"]), item.face, placement.box(*item.bounds()), item.site)
        return text and {**text, **identity}
    fill, outline = to_hex(options.get("fill", "")), to_hex(options.get("outline", ""))
    shape: Json = {"kind": "shape", **identity, "color": fill, "outline": outline}
    coords, form, width = item.coords, item.kind, options.get("width", 1)
    if form == "image":
        if getattr(options.get("image"), "is_blank", True):
            return None
        coords, shape["name"] = list(item.bounds()), clip(options["image"].file_name, 200)
    elif not (fill or outline) or len(coords) < 4 or form == "window":
        return None
    elif form == "line" and len(coords) == 4 and coords[:2] == coords[2:]:
        # Turtle's dot is a wide line of no length, with round ends.
        x, y, radius = coords[0], coords[1], width / 2
        coords, form, width = [x - radius, y - radius, x + radius, y + radius], "oval", 0
    return {
        **shape,
        "form": "oval" if form == "arc" else form,
        "points": path(placement.points(coords)),
        "lineWidthPx": number(width),
        "retained": True,
        "followsObject": True,
        **describe_site(item.site),
    }


def _content_bounds(node: Node, place: Box, size: tuple[float, float]) -> Bounds:
    across, down = anchor_of(node.options.get("anchor", "center"))
    left, top = place.x + (place.width - size[0]) * across, place.y + (place.height - size[1]) * down
    return left, top, left + size[0], top + size[1]


def describe_widget(node: Node, place: Box, placement: Placement, is_backdrop: bool) -> list[Json | None]:
    """Its box, its image and its text. A backdrop's colour is the window's background, and needs no box."""
    options = node.options

    def shape(part: int, form: str, bounds: Bounds, color: str, outline: str) -> Json:
        return {
            "kind": "shape",
            "id": node.id + part,
            "layer": placement.layer + part,
            "form": form,
            "points": path(placement.points(list(bounds))),
            "color": color,
            "outline": outline,
            "lineWidthPx": 1,
            "retained": True,
            "followsObject": node.has_moved,
            **describe_site(node.site),
        }

    parts: list[Json | None] = [None, None, None]
    color = to_hex(options["bg"])
    has_edge = node.kind in BUTTON_KINDS[:1] or (options["relief"] != "flat" and node.px("bd") > 0)
    stands_out = node.window is node or (node.parent and color != to_hex(node.parent.options["bg"]))
    if not is_backdrop and (has_edge or stands_out):
        bounds = (place.x, place.y, place.x + place.width, place.y + place.height)
        parts[0] = shape(0, "rectangle", bounds, color, "#000000" if has_edge else "")
    image = options.get("image")
    if not getattr(image, "is_blank", True) and image:
        shown_size = (min(image.size[0], place.width), min(image.size[1], place.height))
        parts[1] = {
            **shape(1, "image", _content_bounds(node, place, shown_size), "", ""),
            "name": clip(image.file_name, 200),
        }
    if "fg" in options and not (image and options.get("compound", "none") == "none" and not node.is_sized_in_pixels):
        words = options["show"] * len(node.text()) if options.get("show") else node.text()
        where = placement.box(*_content_bounds(node, place, node.face.measure(words)))
        if text := _text(words, to_hex(options["fg"]), node.face, where, node.site):
            parts[2] = {**text, "id": node.id + 2, "layer": placement.layer + 2}
    return parts
