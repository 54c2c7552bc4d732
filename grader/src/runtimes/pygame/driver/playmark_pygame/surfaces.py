"""`pygame.Surface`, which also keeps a list of what has been drawn on it."""

from __future__ import annotations

import sys
from collections import deque
from functools import cache
from typing import Any

from playmark_driver import sources
from playmark_driver.call_sites import Site
from playmark_driver.patching import patch
from playmark_driver.pictures import Pictures, cut
from playmark_driver.places import is_students

from . import artwork
from .blits import record_blit
from .draw_calls import DrawCall, calls, to_hex, uncovered, without_spent_erasers
from .enlarged_pixels import read_cells
from .gradients import join_gradients
from .library import RealSurface, Rect, pygame
from .pictures import Look, read_look
from .sprites import LastDrawCall, repeat_draw_call

PASSES_ON_ERRORS = True

#: Only a game that names one of these can tell that the window's pixels were never painted.
_READS_PIXELS = frozenset(("get_at", "surfarray", "PixelArray", "from_threshold", "get_buffer", "get_view"))
_WRITES_PIXELS = frozenset(("set_at", "scroll", "set_palette", "set_palette_at", "threshold", "gfxdraw"))
_MAX_DRAW_CALLS = 5000
_SHAKE_PX = 30
_KEPT_BLITS = 256
_NOTHING = (0, 0, 0, 0)
_NUMBERS = (int, float)


@cache
def _reads_pixels() -> bool:
    return not _READS_PIXELS.isdisjoint(sources.names)


@cache
def _writes_pixels() -> bool:
    return _reads_pixels() or not _WRITES_PIXELS.isdisjoint(sources.names)


class Surface(RealSurface):  # type: ignore[misc]
    # pygame makes copies without calling __init__, so the defaults stand here.
    is_window = False
    #: What it was last filled with from edge to edge.
    background = ""
    file_name = ""
    made_on_line = 0
    #: The picture files that lie under its draw calls.
    own_pictures: Pictures = ()
    #: It was filled from edge to edge with a colour that lets most of what lies under it show.
    _is_tinted = False
    #: A translucent layer has been laid over all of it since it was last wiped.
    _is_veiled = False
    _blitted: dict[object, Pictures] | None = None
    _look: Look | None = None
    last_draw_call: LastDrawCall | None = None
    _draw_calls: deque[DrawCall] | None = None
    _older: tuple[DrawCall, ...] = ()
    #: Of a subsurface: the surface that shows what is drawn on it too, and where.
    _whole: tuple[Surface, Any] | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        caller = sys._getframe(1)
        if is_students(caller.f_code.co_filename):
            self.made_on_line = caller.f_lineno

    def add(self, draw_call: DrawCall) -> None:
        if self._whole:
            self._whole[0].add(draw_call.placed(*self._whole[1].topleft))
        if self._draw_calls is None:
            self._draw_calls = deque(maxlen=_MAX_DRAW_CALLS)
        self._draw_calls.append(draw_call)
        self._look = self._blitted = self.last_draw_call = None

    def shown_draw_calls(self) -> list[DrawCall]:
        """Back to front. Games that never clear the window rub things out by painting over them."""
        newer = join_gradients(list(self._draw_calls or ()))
        if newer and self._older:
            redrawn = {(draw_call.form, draw_call.box, draw_call.line_width, draw_call.detail) for draw_call in newer}
            older = [
                draw_call
                for draw_call in self._older
                if (draw_call.form, draw_call.box, draw_call.line_width, draw_call.detail) not in redrawn
            ]
            newer = without_spent_erasers(uncovered(older, newer, self.get_rect()), self.background) + newer
        if newer:
            self._older, self._draw_calls = tuple(newer[-_MAX_DRAW_CALLS:]), None
        return list(self._older)

    def wipe(self, background: str) -> None:
        if self._whole and background:
            self._whole[0].fill(background, self._whole[1])
        self.background, self.file_name = background, ""
        self._draw_calls, self._older, self._look = None, (), None
        self.own_pictures, self._blitted, self.last_draw_call = (), None, None
        self._is_tinted = self._is_veiled = False

    def all_pictures(self) -> Pictures:
        if not self._older and not self._draw_calls:
            return self.own_pictures
        drawn = artwork.of_draw_calls([*self._older, *(self._draw_calls or ())], self.get_size())
        return (self.own_pictures + drawn)[-artwork.MAX_PICTURES :]

    def pictures_in(self, part: Any, *, is_layer: bool) -> Pictures:
        """What a blit of a part of it shows. A layer's draw calls are passed on one by one, each with its own pictures."""
        if self._blitted is None or len(self._blitted) > _KEPT_BLITS:
            self._blitted = {}
        blit = (*part, is_layer, self.get_alpha(), self.get_colorkey())
        if blit not in self._blitted:
            pictures = self.own_pictures if is_layer else self.all_pictures()
            self._blitted[blit] = artwork.as_blitted(pictures, self, tuple(part))
        return self._blitted[blit]

    def add_pictures(self, pictures: Pictures) -> None:
        self.own_pictures = (self.own_pictures + pictures)[-artwork.MAX_PICTURES :]
        self._blitted = self.last_draw_call = None

    def is_drawn_frame(self) -> bool:
        """Whether its background and its draw calls tell all that it shows, so that a copy of it needs no pixels."""
        return (
            bool(self.background and not self.file_name and (self._draw_calls or self._older)) and not _reads_pixels()
        )

    def is_bare_picture(self) -> bool:
        """Whether it shows only a picture file, and can't be changed without its look being read anew."""
        return bool(self.file_name) and not (self._draw_calls or self._older or self.get_parent() or _writes_pixels())

    def needs_pixels(self) -> bool:
        return not self.is_window or _reads_pixels()

    def fill(self, color: Any, rect: Any = None, special_flags: int = 0) -> Any:
        whole = self.get_rect()
        area = whole if rect is None else Rect(rect)
        RealSurface.fill(self, color, area if self.needs_pixels() else (0, 0, 1, 1), special_flags)
        is_clear = not isinstance(color, (str, int)) and len(color) == 4 and color[3] < 128 and self.get_masks()[3]
        if special_flags:
            self._look = self.last_draw_call = None
        elif area.contains(whole):
            self._fill_whole("" if is_clear else to_hex(color))
            self._is_tinted = bool(is_clear and color[3])
        elif not is_clear:
            self.add(DrawCall("square", tuple(area), to_hex(color), calls.site(), 0, None, rect, calls.is_same))
        return area.clip(whole)

    def _fill_whole(self, color: str) -> None:
        """Many sprites are filled with the same colour in each frame, and keep what is known of them."""
        is_bare = not (self._draw_calls or self._older or self.file_name or self.own_pictures)
        is_tinted = self._look is not None and self._look.color != color
        if self._whole or is_tinted or not (is_bare and color and color == self.background):
            self.wipe(color)

    def blit(self, source: Any, dest: Any = (0, 0), area: Any = None, special_flags: int = 0) -> Any:
        RealSurface.blit(self, source, dest, area if self.needs_pixels() else _NOTHING, special_flags)
        corner = dest if type(dest[0]) in _NUMBERS or not hasattr(dest[0], "__len__") else dest[0]
        x, y = int(corner[0]), int(corner[1])
        is_known = self.is_window and area is None and corner is dest and getattr(source, "last_draw_call", None)
        if is_known and (draw_call := repeat_draw_call(source, dest, self.get_size(), calls.site())):
            self.add(draw_call)
            return source.get_rect().move(x, y).clip(self.get_rect())
        if special_flags:
            self._look = None
        part = source.get_rect() if area is None else Rect(area).clip(source.get_rect())
        if self.is_window and max(abs(x), abs(y)) <= _SHAKE_PX and _is_new_frame(source, self):
            x = y = 0
        placed = Rect(x, y, part.w, part.h)
        if part.w and part.h and source.get_alpha() != 0:
            record_blit(self, adopt(source), part, placed, dest)
        return placed.clip(self.get_rect())

    def blits(self, blit_sequence: Any, doreturn: object = True) -> Any:
        """A group draws all its sprites from one call, which is looked up only for the first two."""
        size, whole, is_bare = self.get_size(), self.get_rect(), not self.needs_pixels()
        site: Site | None = None
        rects: list[Any] = []
        for item in blit_sequence:
            if is_bare and len(rects) >= 1 and len(item) == 2 and type(item[1]) is Rect:
                source, dest = item
                site = site or calls.site()
                if draw_call := repeat_draw_call(source, dest, size, site):
                    self.add(draw_call)
                    rects.append(whole.clip(dest.topleft, source.get_size()))
                    continue
            rects.append(self.blit(*item))
        return rects if doreturn else None

    fblits = blits

    def is_veil(self) -> bool:
        is_plain = bool(self.background or not self.get_masks()[3]) and not self.get_colorkey()
        return self._is_tinted or (is_plain and (self.get_alpha() or 255) < 255)

    def fade(self) -> None:
        """One veil only dims the picture. Veil upon veil, with no wipe between, makes the earlier frames fade away."""
        if self._is_veiled:
            self._older = ()
        self._is_veiled = True

    def look(self) -> Look:
        if self._look is None:
            self._look = read_look(self, self.shown_draw_calls())
        return self._look

    def copy(self) -> Surface:
        copy = derived(self, RealSurface.copy(self))
        copy._look = self._look
        return copy

    def set_colorkey(self, *args: Any) -> None:
        before = self.get_colorkey()
        RealSurface.set_colorkey(self, *args)
        if self.get_colorkey() != before:
            self._look = None

    def __deepcopy__(self, _memo: object) -> Surface:
        """As in pygame-ce."""
        return self.copy()

    def convert(self, *args: Any) -> Surface:
        return derived(self, RealSurface.convert(self, *args))

    def convert_alpha(self, *args: Any) -> Surface:
        converted = derived(self, RealSurface.convert_alpha(self, *args))
        if self.get_masks()[3] and not self.get_colorkey():
            converted._look = self._look
        return converted

    def subsurface(self, *args: Any) -> Surface:
        real = RealSurface.subsurface(self, *args)
        part = adopt(real)
        part._whole = (self, Rect(real.get_offset(), real.get_size()))
        part.file_name, part.background = self.file_name, self.background
        part.own_pictures = cut(self.all_pictures(), (*real.get_offset(), *part.get_size()), self.get_size())
        return part


def _is_new_frame(source: Any, window: Surface) -> bool:
    """A game shakes the screen by drawing each frame on another surface, and showing that a little out of place."""
    return source.get_size() == window.get_size() and isinstance(source, Surface) and bool(source._draw_calls)


def adopt(surface: Any) -> Surface:
    """The same pixels in a surface of ours."""
    if isinstance(surface, Surface):
        return surface
    own = Surface(surface.get_size(), pygame.SRCALPHA if surface.get_masks()[3] else 0, 32)
    key = surface.get_colorkey()
    if key:
        RealSurface.fill(own, key)
        own.set_colorkey(key)
    # With blending switched off the pixels are copied, which is several times as quick.
    is_plain_copy = surface.get_masks()[3] and not key and surface.get_alpha() == 255
    if is_plain_copy:
        surface.set_alpha(None)
    RealSurface.blit(own, surface, (0, 0))
    if is_plain_copy:
        surface.set_alpha(255)
    return own


def derived(source: Any, result: Any, turned: Pictures | None = None) -> Surface:
    """`result` was made from `source`, and holds the same things. `turned` is all its pictures, if they lie otherwise."""
    own = adopt(result)
    if isinstance(source, Surface) and own is not source:
        own.wipe(source.background)
        own.file_name, own.made_on_line = source.file_name, source.made_on_line
        own.own_pictures = source.own_pictures if turned is None else turned
        xscale, yscale = (new / max(old, 1) for new, old in zip(own.get_size(), source.get_size(), strict=True))
        draw_calls = source.shown_draw_calls()
        if not (draw_calls or source.file_name) and (board := read_cells(source, xscale, yscale)):
            own.background, cells = board
            for cell in cells:
                own.add(cell)
        for draw_call in draw_calls:
            scaled = draw_call.placed(0, 0, xscale, yscale)
            own.add(scaled if turned is None else scaled._replace(pictures=()))
    return own


def install() -> None:
    patch(pygame, Surface=Surface, SurfaceType=Surface)
    patch(pygame.surface, Surface=Surface)
