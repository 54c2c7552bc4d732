"""Fonts whose rendered surfaces remember their words. Every system font is pygame's own, as machines differ in theirs."""

from __future__ import annotations

import os
import re
import sys
from importlib import import_module
from typing import Any

from playmark_driver import paths
from playmark_driver.call_sites import call_site
from playmark_driver.patching import patch
from playmark_driver.timeline import timeline

from .draw_calls import DrawCall, calls, to_hex
from .library import RealSurface, Rect, pygame
from .surfaces import Surface, adopt

PASSES_ON_ERRORS = True

_RealFont: Any = pygame.font.Font
_OWN_FONT = os.path.join(os.path.dirname(pygame.__file__), pygame.font.get_default_font())
#: pygame shrinks its default font by this much.
_DEFAULT_SCALE = 0.6875
_SYSTEM_FOLDER = re.compile(r"(?i)([a-z]:/+windows|(/system|/users/[^/]+)?/library|/usr(/local)?/share)/+fonts/")
_MAX_KEPT = 32
#: A game may pick a font by its place in the list, or look in it for a name. Windows has about this many.
_SYSTEM_FONTS = ["arial", "calibri", "comicsansms", "consolas", "couriernew", "timesnewroman", "verdana"] * 30

#: The font that each call last opened, and the frame in which it did.
_opened: dict[tuple[object, ...], tuple[int, Any]] = {}


class _Module:
    """The driver starts the real font module for all playthroughs. A game must still start it for itself."""

    is_started = False

    def start(self) -> None:
        self.is_started = True

    def require(self) -> None:
        """Pygame Zero starts it for its games."""
        if not self.is_started and "pgzero" not in sys.modules:
            raise pygame.error("font not initialized")


module = _Module()


class _Reopening(type):
    def __call__(cls, *args: Any, **options: Any) -> Any:
        """Many games open their fonts anew in each frame, which takes longer than all the rest of it."""
        module.require()
        if cls is not Font or options or not all(arg is None or isinstance(arg, (str, int)) for arg in args):
            return super().__call__(*args, **options)
        key = (args, call_site())
        frame, font = _opened.get(key, (0, None))
        # Fonts that one line opens while a game is set up may be meant for different styles.
        if font is None or frame == timeline.frames == 0:
            font = super().__call__(*args)
        if len(_opened) < _MAX_KEPT or key in _opened:
            _opened[key] = (timeline.frames, font)
        return font


class Font(_RealFont, metaclass=_Reopening):  # type: ignore[misc]
    def __init__(self, name: Any = None, size: int = 20) -> None:
        is_installed = name == "freesansbold.ttf" or _SYSTEM_FOLDER.match(str(name).replace("\\", "/"))
        super().__init__(_OWN_FONT if is_installed else paths.find(name), size)
        self.family = os.path.basename(str(name or "freesansbold")).removesuffix(".ttf")
        self.size_px = size if name else size * _DEFAULT_SCALE
        self._rendered: dict[tuple[object, ...], Surface] = {}

    def render(
        self, text: Any, antialias: object, color: Any, background: Any = None, *rest: Any, **named: Any
    ) -> Surface:
        background = background or named.get("bgcolor")
        key = (text, repr((antialias, color, background)), self.get_bold(), self.get_italic(), self.get_underline())
        pixels = self._rendered.get(key) if isinstance(text, str) else None
        if pixels is None:
            pixels = adopt(super().render(text, antialias, color, *([background] if background else [])))
            if len(self._rendered) >= _MAX_KEPT:
                self._rendered.clear()
            self._rendered[key] = pixels
        surface: Surface = RealSurface.copy(pixels)
        words = text.decode("latin-1") if isinstance(text, bytes) else text or ""
        font = (self.family, self.size_px, bool(self.get_bold()))
        box = tuple(surface.get_rect())
        surface.add(
            DrawCall("text", box, to_hex(color), calls.site(), detail=(words, font), is_opaque=bool(background))
        )
        return surface


def _system_font(name: Any = None, size: int = 20, bold: object = False, italic: object = False, **_rest: Any) -> Font:
    font = Font(_OWN_FONT if name else None, int(size))
    font.family = str(name or font.family)
    font.set_bold(bool(bold))
    return font


class _FreeTypeFont:
    """`pygame.freetype.Font`, over the plain kind."""

    fgcolor: Any = (0, 0, 0)

    def __init__(self, file: Any = None, size: float = 0, *_style: object, **_named: object) -> None:
        self.size = size

    def render(self, text: str, fgcolor: Any = None, bgcolor: Any = None, *_style: int, **named: Any) -> Any:
        font = Font(_OWN_FONT, int(named.get("size") or self.size or 12))
        surface = font.render(text, True, fgcolor or self.fgcolor, bgcolor)
        return surface, surface.get_rect()

    def render_to(self, surf: Any, dest: Any, text: str, *args: Any, **named: Any) -> Any:
        return surf.blit(self.render(text, *args, **named)[0], dest)

    def get_rect(self, text: str, *_style: int, **named: Any) -> Any:
        return Rect(self.render(text, **named)[1])


def install() -> None:
    pygame.font.init()
    lookups = {"SysFont": _system_font, "match_font": lambda *_, **__: _OWN_FONT, "get_fonts": _SYSTEM_FONTS.copy}
    patch(pygame, Font=Font)
    patch(pygame.sysfont, **lookups)
    patch(pygame.font, Font=Font, FontType=Font, init=module.start, quit=lambda: None, **lookups)
    patch(pygame.font, get_init=lambda: module.is_started)
    patch(import_module("pygame.freetype"), Font=_FreeTypeFont, SysFont=_FreeTypeFont, init=module.start)
