"""`tkinter.Menu`. The commands that may lead into play are shown as buttons, in a small window beside the game's."""

from __future__ import annotations

import re
from typing import Any

from playmark_driver.patching import ignore

from .controls import Button
from .misc import Widget
from .windows import Toplevel

#: Other commands only restart, quit or tell about the game, and hide nothing that is graded.
_LEADS_INTO_PLAY = re.compile(
    r"\b(start|begin|play|new|nouv|nuev|nov|neu|jou|jug|jog|inici|commenc|d[ée]marr|lanc|нов|нач)", re.IGNORECASE
)


class Menu(Widget):
    def __init__(self, master: Any = None, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        Widget.__init__(self, master, cnf, **options)
        self._tk_window: Toplevel | None = None
        self._tk_hidden: list[tuple[object, object]] = []
        #: It hangs under a label such as "New game", so each of its commands is a way to begin.
        self._tk_shows_all = False

    def add_command(self, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        options = {**(cnf or {}), **options}
        self._tk_offer(options.get("label", ""), options.get("command"))

    def add_radiobutton(self, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        options = {**(cnf or {}), **options}

        def choose() -> None:
            if "variable" in options:
                options["variable"].set(options.get("value", options.get("label")))
            (options.get("command") or ignore)()

        self._tk_offer(options.get("label", ""), choose)

    def add_cascade(self, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        options = {**(cnf or {}), **options}
        inner, label = options.get("menu"), options.get("label", "")
        if not isinstance(inner, Menu):
            self._tk_offer(label, options.get("command"))
        elif _LEADS_INTO_PLAY.search(str(label)):
            inner._tk_shows_all, hidden, inner._tk_hidden = True, inner._tk_hidden, []
            for entry in hidden:
                inner._tk_offer(*entry)

    def add(self, itemType: str, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        getattr(Menu, f"add_{itemType}")(self, cnf, **options)

    def _tk_offer(self, label: object, command: object) -> None:
        if callable(command) and (self._tk_shows_all or _LEADS_INTO_PLAY.search(str(label))):
            self._tk_window = self._tk_window or Toplevel(self)
            Button(self._tk_window, text=label, command=command).pack()
        else:
            self._tk_hidden.append((label, command))

    add_checkbutton = add_separator = ignore
    delete = entryconfig = entryconfigure = post = tk_popup = ignore
