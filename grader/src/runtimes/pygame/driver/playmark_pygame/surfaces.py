"""`pygame.Surface`, which also keeps a list of what has been drawn on it."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from playmark_driver import paths, sources
from playmark_driver.patching import patch

from .library import RealSurface, Rect, pygame
from .marks import Mark, call_site, to_hex, uncovered

PASSES_ON_ERRORS = True

#: Only a game that names one of these can tell that the window's pixels were never painted.
_READS_PIXELS = frozenset(("get_at", "surfarray", "PixelArray", "from_threshold", "get_buffer", "get_view"))
#: A surface with this share of another's area is a layer of it, whose marks count one by one. Less is one sprite.
_LAYER_SHARE = 0.25
_MAX_MARKS = 5000
_SAMPLES = 6
_KEPT_IMAGES = 8


class Surface(RealSurface):  # type: ignore[misc]
    # pygame makes copies without calling __init__, so the defaults stand here.
    is_window = False
    #: What it was last filled with from edge to edge.
    background = ""
    file_name = ""
    _look: tuple[str, str] | None = None
    _marks: deque[Mark] | None = None
    _older: tuple[Mark, ...] = ()

    def add(self, mark: Mark) -> None:
        if self._marks is None:
            self._marks = deque(maxlen=_MAX_MARKS)
        self._marks.append(mark)
        self._look = None

    def shown_marks(self) -> list[Mark]:
        """Back to front. Games that never clear the window rub things out by painting over them."""
        newer = list(self._marks or ())
        if newer and self._older:
            redrawn = {(mark.form, mark.box, mark.line_width, mark.detail) for mark in newer}
            older = [mark for mark in self._older if (mark.form, mark.box, mark.line_width, mark.detail) not in redrawn]
            newer = uncovered(older, newer) + newer
        if newer:
            self._older, self._marks = tuple(newer[-_MAX_MARKS:]), None
        return list(self._older)

    def wipe(self, background: str) -> None:
        self.background, self.file_name = background, ""
        self._marks, self._older, self._look = None, (), None

    def needs_pixels(self) -> bool:
        return not self.is_window or not _READS_PIXELS.isdisjoint(sources.names)

    def fill(self, color: Any, rect: Any = None, special_flags: int = 0) -> Any:
        whole = self.get_rect()
        area = whole if rect is None else Rect(rect)
        RealSurface.fill(self, color, area if self.needs_pixels() else (0, 0, 1, 1), special_flags)
        is_clear = not isinstance(color, (str, int)) and len(color) == 4 and color[3] < 128 and self.get_masks()[3]
        if special_flags:
            self._look = None
        elif area.contains(whole):
            self.wipe("" if is_clear else to_hex(color))
        elif not is_clear:
            self.add(Mark("square", tuple(area), to_hex(color), call_site(), 0, None, rect))
        return area.clip(whole)

    def blit(self, source: Any, dest: Any = (0, 0), area: Any = None, special_flags: int = 0) -> Any:
        RealSurface.blit(self, source, dest, area if self.needs_pixels() else (0, 0, 0, 0), special_flags)
        x, y = map(int, dest[0] if hasattr(dest[0], "__len__") else (dest[0], dest[1]))
        part = source.get_rect() if area is None else Rect(area).clip(source.get_rect())
        placed = Rect(x, y, part.w, part.h)
        if part.w and part.h and source.get_alpha() != 0:
            self._take_marks(adopt(source), part, placed, dest)
        return placed.clip(self.get_rect())

    def blits(self, blit_sequence: Any, doreturn: object = True) -> Any:
        rects = [self.blit(*item) for item in blit_sequence]
        return rects if doreturn else None

    fblits = blits

    def _take_marks(self, source: Surface, part: Any, placed: Any, dest: Any) -> None:
        marks = source.shown_marks()
        if part.size != source.get_size():
            marks = [mark for mark in marks if part.colliderect(mark.box)]
        x, y = placed.x - part.x, placed.y - part.y
        is_text = bool(marks) and all(mark.form == "text" for mark in marks) and not source.background
        is_layer = part.w * part.h >= _LAYER_SHARE * self.get_width() * self.get_height()
        is_opaque = source.get_alpha() in (None, 255) and not source.get_colorkey()
        is_opaque = is_opaque and bool(source.background or source.file_name or not source.get_masks()[3])
        if is_opaque and not is_text and placed.contains(self.get_rect()):
            self.wipe(source.background or source.look()[1])
            if source.file_name:
                self.add(Mark("image", tuple(placed), self.background, call_site(), 0, source.file_name))
        elif not is_text and (is_opaque or source.file_name or not is_layer):
            form, color = ("square", source.background) if is_layer and source.background else source.look()
            if color:
                self.add(Mark(form, tuple(placed), color, call_site(), 0, source.file_name or None, dest))
        for mark in marks:
            if is_layer or mark.form == "text":
                self.add(mark.placed(x, y) if x or y else mark)

    def look(self) -> tuple[str, str]:
        """Its form and colour, taken as one sprite."""
        if self._look is None:
            marks = [mark for mark in self.shown_marks() if mark.form not in ("text", "line")]
            main = max(marks, key=lambda mark: mark.box[2] * mark.box[3], default=None)
            if self.file_name or not (main or self.background):
                self._look = ("image" if self.file_name else "square", self._mean_color())
            elif main and 2 * main.box[2] * main.box[3] >= self.get_width() * self.get_height():
                self._look = ("circle" if main.form == "circle" else "square", main.color)
            else:
                self._look = ("square", self._mean_color())
        return self._look

    def _mean_color(self) -> str:
        (width, height), key = self.get_size(), self.get_colorkey()
        steps = [(step + 0.5) / _SAMPLES for step in range(_SAMPLES)] if width and height else []
        pixels = [self.get_at((int(x * width), int(y * height))) for x in steps for y in steps]
        painted = [tuple(pixel) for pixel in pixels if pixel.a > 127 and pixel != key]
        if not painted:
            return "#808080" if self.get_bounding_rect().w else ""
        return to_hex(tuple(sum(part) // len(painted) for part in zip(*painted, strict=True)))

    def copy(self) -> Surface:
        return derived(self, RealSurface.copy(self))

    def __deepcopy__(self, _memo: object) -> Surface:
        """As in pygame-ce."""
        return self.copy()

    def convert(self, *args: Any) -> Surface:
        return derived(self, RealSurface.convert(self, *args))

    def convert_alpha(self, *args: Any) -> Surface:
        return derived(self, RealSurface.convert_alpha(self, *args))

    def subsurface(self, *args: Any) -> Surface:
        part = adopt(RealSurface.subsurface(self, *args))
        part.file_name, part.background = self.file_name, self.background
        return part


def adopt(surface: Any) -> Surface:
    """The same pixels in a surface of ours."""
    if isinstance(surface, Surface):
        return surface
    own = Surface(surface.get_size(), pygame.SRCALPHA if surface.get_masks()[3] else 0, 32)
    key = surface.get_colorkey()
    if key:
        RealSurface.fill(own, key)
        own.set_colorkey(key)
    RealSurface.blit(own, surface, (0, 0))
    return own


def derived(source: Any, result: Any) -> Surface:
    """`result` was made from `source`, and holds the same things."""
    own = adopt(result)
    if isinstance(source, Surface) and own is not source:
        own.wipe(source.background)
        own.file_name = source.file_name
        xscale, yscale = (new / max(old, 1) for new, old in zip(own.get_size(), source.get_size(), strict=True))
        for mark in source.shown_marks():
            own.add(mark.placed(0, 0, xscale, yscale))
    return own


def _deriving(real: Callable[..., Any]) -> Callable[..., Surface]:
    return lambda surface, *args, **options: derived(surface, real(surface, *args, **options))


def install() -> None:
    real_load = pygame.image.load

    @lru_cache(maxsize=_KEPT_IMAGES)
    def decode(path: str, _changed_ns: int) -> Surface:
        return adopt(real_load(path))

    def load(file: Any, *hint: str) -> Surface:
        found = paths.find(file)
        if isinstance(found, str) and not hint and os.path.isfile(found):
            # Some games load their pictures anew in each frame.
            image = decode(os.path.abspath(found), os.stat(found).st_mtime_ns).copy()
        else:
            image = adopt(real_load(found, *hint))
        image.file_name = os.path.basename(str(getattr(file, "name", file)).replace("\\", "/"))
        return image

    patch(pygame, Surface=Surface, SurfaceType=Surface)
    patch(pygame.surface, Surface=Surface)
    patch(pygame.image, load=load)
    for name in ("scale", "smoothscale", "scale2x", "scale_by", "smoothscale_by", "rotate", "rotozoom", "flip"):
        if hasattr(pygame.transform, name):
            patch(pygame.transform, **{name: _deriving(getattr(pygame.transform, name))})
