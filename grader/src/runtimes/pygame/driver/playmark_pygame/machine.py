"""Where pygame touches the machine that it runs on: the desktop's window, numpy, and its own version."""

from __future__ import annotations

import ast
import contextlib
from importlib import import_module
from typing import Any

from playmark_driver import paths, sound, sources
from playmark_driver.changes import changes
from playmark_driver.desktop import SCREEN_SIZE, WINDOW_HANDLE
from playmark_driver.patching import after_import, ignore, patch, stand_in

from .draw_calls import to_hex
from .library import Rect, pygame
from .surfaces import Surface, adopt

PASSES_ON_ERRORS = True

_NEED_NUMPY = ("surfarray", "sndarray")
_PLACES = frozenset(("x", "y", "left", "right", "top", "bottom", "centerx", "centery"))


def _import_on_demand(name: str) -> Any:
    if name not in _NEED_NUMPY:
        raise AttributeError(f"module 'pygame' has no attribute '{name}'", name=name, obj=pygame)
    return import_module(f"pygame.{name}")


def _change_surfarray(module: Any) -> None:
    real_blit, real_make = module.blit_array, module.make_surface

    def blit_array(surface: Any, array: Any) -> None:
        real_blit(surface, array)
        if isinstance(surface, Surface):
            surface.wipe(to_hex(surface.get_at(surface.get_rect().center)))

    patch(module, blit_array=blit_array, make_surface=lambda array: adopt(real_make(array)))


def install() -> None:
    after_import("pygame.surfarray", _change_surfarray)
    for name in _NEED_NUMPY:
        vars(pygame).pop(name, None)
    for name in ("pygame.sndarray", "pygame.midi"):
        stand_in(name, sound.fill_silently)
    patch(pygame, __getattr__=_import_on_demand)
    real_save = pygame.image.save
    patch(pygame.image, save=lambda surface, file, *hint: real_save(surface, paths.find(file, creating=True), *hint))
    patch(pygame.display, get_wm_info=lambda: {"window": WINDOW_HANDLE}, list_modes=lambda *_, **__: [SCREEN_SIZE])
    patch(pygame.display, iconify=ignore)
    patch(pygame.scrap, init=ignore, put=ignore, get=ignore)


def _drops_fractions() -> bool:
    """Whether this pygame is one that cuts `rect.x = 0.9` to 0. The current one rounds it."""
    rect = Rect(0, 0, 1, 1)
    rect.x = 0.9
    return bool(rect.x == 0)


def _may_place_at_fractions() -> bool:
    nodes = list(sources.syntax_nodes())
    places = any(
        isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and node.attr in _PLACES for node in nodes
    )
    fractions = any(isinstance(node, ast.Constant) and isinstance(node.value, float) for node in nodes)
    return places and (fractions or not sources.names.isdisjoint(("cos", "uniform", "normalize")))


def prepare() -> None:
    for name in sources.names.intersection(_NEED_NUMPY):
        with contextlib.suppress(ImportError):
            _import_on_demand(name)
    if not sources.names.isdisjoint(("Rect", "get_rect")) and _drops_fractions() and _may_place_at_fractions():
        changes.gap(
            f"pygame {pygame.version.ver} drops the fraction of a place that is given to a Rect, where the current "
            "pygame rounds it. The program may count on that."
        )
