from __future__ import annotations

import os
import sys
import warnings
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from playmark_driver import packages, patching, sound, sources, supervisor
from playmark_driver.changes import changes
from playmark_driver.patching import Inert, patch, stand_in
from playmark_driver.timeline import timeline

_TK_MODULES = ("tkinter", "_tkinter", "customtkinter", "PIL.ImageTk")


def _import_pygame() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    # pygame would import these if it could, and each takes longer than a game.
    modules: dict[str, Any] = sys.modules
    modules.update(numpy=None, pkg_resources=None)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import_module("pygame")
    del modules["numpy"], modules["pkg_resources"]


def _fill_turtle(module: ModuleType) -> None:
    """Editors add stray imports from turtle."""

    def missing(name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name[0].isupper():
            changes.gap(f"The program uses turtle.{name}, which Playmark does not cover in a pygame game.")
        return Inert

    patch(module, __getattr__=missing)


@cache
def _add_tk() -> None:
    """Few pygame games use Tk, and its stand-in would add a sixth to the time that the driver takes to start."""
    from playmark_tk import modules
    from playmark_tk.beside import BesideTk

    modules.install()
    timeline.toolkit = BesideTk(timeline.toolkit)


def main() -> None:
    stand_in("pygame.mixer", sound.fill_mixer)
    stand_in("pygame.mixer_music", sound.fill_silently)
    stand_in("turtle", _fill_turtle)
    for name in _TK_MODULES:
        patching.before_import(name, _add_tk)
    packages.install()
    patching.install()
    _import_pygame()

    from . import community, display, drawing, events, fonts, images, keys, machine, menus, surfaces, zero
    from .library import pygame
    from .toolkit import PygameToolkit

    for part in (display, surfaces, images, drawing, fonts, events, community, machine, menus):
        part.install()

    def prepare() -> None:
        for part in (community, machine, menus, zero):
            part.prepare()
        # Its result is cached, so no playthrough has to search the game's code again.
        keys.describe_controls()
        if not sources.names.isdisjoint(_TK_MODULES):
            _add_tk()

    supervisor.serve(PygameToolkit(), f"pygame {pygame.version.ver}", prepare)
