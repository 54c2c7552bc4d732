"""What games commonly use of pygame-ce, the fork that installs under the same name. Anything else of it asks for review."""

from __future__ import annotations

import gc
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

from playmark_driver import sources
from playmark_driver.patching import ignore, patch, stand_in
from playmark_driver.places import HOME_FOLDER

from .events import events
from .float_rect import FRect
from .fonts import Font
from .library import Rect, pygame
from .surfaces import Surface

PASSES_ON_ERRORS = True

_TYPE_NAMES = ("RectLike", "SequenceLike", "FileLike", "ColorLike", "Point", "IntPoint")
#: Scenes have no pixels, so an effect that keeps a picture's size may as well keep the picture.
_EFFECTS = ("box_blur", "gaussian_blur", "invert", "hsl", "solid_overlay", "pixelate")


def _get_frect(surface: Any, **places: Any) -> FRect:
    rect: FRect = FRect((0, 0), surface.get_size()).move_to(**places)
    return rect


def _move_to(rect: Any, **places: Any) -> Any:
    moved = rect.copy()
    for name, place in places.items():
        setattr(moved, name, place)
    return moved


def _inverse_lerp(a: float, b: float, value: float) -> float:
    return (value - a) / (b - a)


def _remap(i_min: float, i_max: float, o_min: float, o_max: float, value: float) -> float:
    return o_min + (o_max - o_min) * _inverse_lerp(i_min, i_max, value)


def _smoothstep(a: float, b: float, weight: float) -> float:
    weight = min(max(weight, 0), 1)
    return a + (b - a) * weight * weight * (3 - 2 * weight)


class _Color(pygame.Color):  # type: ignore[misc]
    """Has the `from_hsva` and the like."""


def _from_model(model: str) -> Any:
    def make(*parts: Any) -> Any:
        color = _Color(0)
        values = tuple(parts[0]) if len(parts) == 1 else parts
        setattr(color, model, values if model == "cmy" or len(values) == 4 else (*values, 100))
        return color

    return staticmethod(make)


class _Measure:
    """Like a property, but a game's own subclass of `Surface` may set an attribute of the same name."""

    def __init__(self, read: Callable[[Any], object]) -> None:
        self._read = read

    def __get__(self, surface: Any, _kind: object = None) -> object:
        return self if surface is None else self._read(surface)


class _Window:
    def __init__(self, title: str = "pygame window", size: Any = (640, 480), *_more: object, **_named: object) -> None:
        self.title, self.size = title, size
        pygame.display.set_caption(title)
        pygame.display.set_mode(size)
        self.get_surface, self.flip = pygame.display.get_surface, pygame.display.flip
        self.destroy, self.set_icon = pygame.display.quit, ignore


class _Codes(frozenset[int]):
    def __getitem__(self, code: int) -> bool:
        return code in self


def _watch_presses() -> None:
    """`get_just_pressed` and `get_just_released` tell what the last pump of the events brought."""
    real_pump = events.pump
    pumped: list[Any] = []

    def pump() -> None:
        waiting = [event for _, event in events.coming]
        real_pump()
        pumped[:] = waiting[: len(waiting) - len(events.coming)]

    def keys(kind: int) -> Callable[[], _Codes]:
        return lambda: _Codes(event.key for event in pumped if event.type == kind)

    def buttons(kind: int) -> Callable[[], tuple[bool, ...]]:
        return lambda: tuple(any(event.type == kind and event.button == at for event in pumped) for at in range(1, 6))

    patch(events, pump=pump)
    patch(pygame.event, pump=pump)
    patch(pygame.key, get_just_pressed=keys(pygame.KEYDOWN), get_just_released=keys(pygame.KEYUP))
    patch(
        pygame.mouse, get_just_pressed=buttons(pygame.MOUSEBUTTONDOWN), get_just_released=buttons(pygame.MOUSEBUTTONUP)
    )


def _extend_fonts() -> None:
    real_init = Font.__init__

    def start(self: Font, name: Any = None, size: float = 20, filename: Any = None, **_unused: object) -> None:
        real_init(self, filename or name, int(size))
        patch(self, point_size=int(size), name=self.family, align=0)

    patch(Font, __init__=start, get_point_size=lambda self: self.point_size, set_linesize=ignore)


def _fill_typing(module: ModuleType) -> None:
    # `tuple` can be subscripted and joined with `|`, as an annotation needs.
    patch(module, **dict.fromkeys(_TYPE_NAMES, tuple))


def _fill_system(module: ModuleType) -> None:
    patch(module, get_pref_path=lambda *_, **__: f"{HOME_FOLDER}/AppData/Roaming/")


def install() -> None:
    alignments = {"FONT_LEFT": 0, "FONT_CENTER": 1, "FONT_RIGHT": 2}
    patch(pygame, FRect=FRect, Window=_Window, Sound=pygame.mixer.Sound, Channel=pygame.mixer.Channel, **alignments)
    patch(pygame, Joystick=pygame.joystick.Joystick)
    patch(pygame.sprite.AbstractGroup, __class_getitem__=classmethod(lambda kind, _sprites: kind))
    patch(pygame.rect, FRect=FRect, FRectType=FRect)
    constants = import_module("pygame.locals")
    patch(constants, FRect=FRect, **alignments)
    vars(constants).get("__all__", []).extend(["FRect", *alignments])
    sizes = {"width": Surface.get_width, "height": Surface.get_height, "size": Surface.get_size}
    patch(Surface, get_frect=_get_frect, **{name: _Measure(read) for name, read in sizes.items()})
    patch(pygame.math, invlerp=_inverse_lerp, remap=_remap, smoothstep=_smoothstep)
    patch(pygame.draw, aacircle=pygame.draw.circle)
    patch(pygame.transform, **dict.fromkeys(_EFFECTS, lambda surface, *_, **__: surface.copy()))
    patch(pygame.display, is_fullscreen=lambda: False, is_vsync=lambda: False, get_current_refresh_rate=lambda: 60)
    patch(pygame.display, get_window_position=lambda: (0, 0), set_window_position=ignore)
    patch(pygame.display, get_desktop_refresh_rates=lambda: [60])
    patch(pygame.mouse, get_relative_mode=lambda: False, set_relative_mode=ignore)
    _extend_fonts()
    stand_in("pygame.typing", _fill_typing)
    stand_in("pygame.system", _fill_system)


def prepare() -> None:
    """What would cost, or change, a game that doesn't name it."""
    names = sources.names
    if not names.isdisjoint(("get_just_pressed", "get_just_released")):
        _watch_presses()
        names.add("get_pressed")
    if not names.isdisjoint(("from_hsva", "from_hsla", "from_cmy", "from_hex")):
        patch(
            _Color, from_hex=staticmethod(_Color), **{f"from_{it}": _from_model(it) for it in ("hsva", "hsla", "cmy")}
        )
        patch(pygame, Color=_Color)
    if "move_to" in names:
        # A type that is written in C takes no new attribute, except through the dictionary behind its `__dict__`.
        gc.get_referents(Rect.__dict__)[0]["move_to"] = _move_to
    if "IS_CE" in names:
        patch(pygame, IS_CE=1)
    for module in names & {"typing", "system"}:
        import_module(f"pygame.{module}")
