"""Builds turtle's window once for all playthroughs. Nothing shows it until the game first asks for its screen."""

from __future__ import annotations

import turtle as turtle_module
from typing import Any

from playmark_driver import sources
from playmark_driver.call_sites import call_site
from playmark_driver.patching import patch
from playmark_tk.display import display

PASSES_ON_ERRORS = True

_real: Any = turtle_module
#: A game that names one of these may make windows of its own, or look at turtle's before it is open.
_NEAR_TK = frozenset("tkinter customtkinter TK RawTurtle RawPen TurtleScreen ScrolledCanvas _Screen _CFG".split())


def build() -> None:
    if not _NEAR_TK.isdisjoint(sources.names):
        return
    get_screen = _real.Screen
    screen = get_screen()
    hidden = [display.windows.pop()]
    _real.Turtle._screen = None

    def show_screen() -> Any:
        if hidden:
            display.windows.append(hidden.pop())
            _real.Turtle._screen = screen
            site = call_site()
            for part in (*display.windows[-1].walk(), *screen.recorded_items.values()):
                part.site = site
            display.refresh()
        return get_screen()

    patch(_real, Screen=show_screen)
