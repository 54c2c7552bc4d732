"""`pygame.display`. SDL's own window is one pixel, opened once; the game gets a surface of ours."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from playmark_driver.pacing import pacing
from playmark_driver.patching import Inert, ignore, patch

from . import fonts
from .library import RealSurface, pygame
from .screen import screen
from .surfaces import Surface

PASSES_ON_ERRORS = True

_DESKTOP_SIZE = (1920, 1080)
_video = SimpleNamespace(has_quit=False)


def require_video() -> None:
    if _video.has_quit:
        raise pygame.error("video system not initialized")


def _init() -> tuple[int, int]:
    _video.has_quit = False
    return 5, 0


def _init_all() -> tuple[int, int]:
    fonts.module.start()
    return _init()


def _quit() -> None:
    _video.has_quit = True
    screen.close()


def _set_mode(size: Any = (0, 0), flags: int = 0, *_args: object, **_options: object) -> Surface:
    _init()
    was_open = screen.is_open
    size = (int(size[0]) or _DESKTOP_SIZE[0], int(size[1]) or _DESKTOP_SIZE[1])
    # Asked again, pygame hands out the same surface, even at a new size, so that names for the old one go on working.
    surface = screen.surface or Surface(size, 0, 32)
    if surface.get_size() != size:
        RealSurface.__init__(surface, size, 0, 32)
    surface.is_window = True
    surface.wipe("#000000")
    screen.open(surface)
    # It also pumps the events, which is all that a menu that opens its window in every frame may do.
    if was_open:
        pygame.event.pump()
    return surface


def _flip(*_areas: object, **_named: object) -> None:
    require_video()
    if not screen.is_open:
        raise pygame.error("Display mode not set")
    screen.flip()
    # The frame ends at the next pause, as more flips may follow.
    pacing.refresh()


def _size() -> tuple[int, int]:
    return screen.surface.get_size() if screen.surface else _DESKTOP_SIZE


def _set_caption(title: str, _icon_title: object = None) -> None:
    screen.title = str(title)


def install() -> None:
    pygame.display.init()
    pygame.display.set_mode((1, 1), 0, 32)
    patch(pygame, init=_init_all, quit=_quit, get_init=lambda: not _video.has_quit)
    patch(pygame.joystick, init=ignore, get_count=lambda: 0, Joystick=Inert)
    patch(
        pygame.display,
        init=_init,
        quit=_quit,
        set_mode=_set_mode,
        flip=_flip,
        update=_flip,
        get_surface=lambda: screen.surface if screen.is_open else None,
        get_window_size=_size,
        get_desktop_sizes=lambda: [_DESKTOP_SIZE],
        Info=lambda: SimpleNamespace(current_w=_size()[0], current_h=_size()[1], bitsize=32),
        set_caption=_set_caption,
        get_caption=lambda: (screen.title, screen.title),
        get_active=lambda: screen.is_open,
        set_icon=ignore,
        toggle_fullscreen=ignore,
    )
