"""A stand-in for `pygame_menu`, which neither Debian nor conda-forge has. It serves unless an operator installed that.

A menu is a plain column of words, whatever its theme. Its buttons answer a click, or the arrows and Return. Every other
widget keeps the value that it starts with.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from playmark_driver import course_packages, sources
from playmark_driver.changes import changes
from playmark_driver.patching import Inert, patch

from .library import pygame

PASSES_ON_ERRORS = True

_EVENTS = {"EXIT": "exit", "PYGAME_QUIT": "exit", "BACK": "back", "RESET": "back", "CLOSE": "close", "NONE": None}
_LOOKS = ("baseimage", "controls", "font", "locals", "sound", "themes", "utils", "widgets")
_ROW_PX = 40
_FRAMES_A_SECOND = 30


def _give_inert(name: str) -> Inert:
    if name.startswith("__"):
        raise AttributeError(name)
    return Inert()


class Widget(Inert):
    def __init__(self, title: object, value: object = None, name: str = "") -> None:
        self.title, self.value, self.name = str(title), value, name
        #: A button's function, menu or event, and the arguments for a function.
        self.action: Any = None
        self.arguments: tuple[Any, ...] = ()
        self.box = pygame.Rect(0, 0, 0, 0)

    def get_value(self) -> object:
        return self.value

    def set_title(self, title: object) -> Widget:
        self.title = str(title)
        return self


class _Adder:
    """`menu.add`."""

    def __init__(self, widgets: list[Widget]) -> None:
        self._widgets = widgets

    def _add(self, widget: Widget) -> Widget:
        self._widgets.append(widget)
        return widget

    def button(self, title: object, action: object = None, *arguments: object, **_looks: object) -> Widget:
        widget = Widget(title)
        widget.action, widget.arguments = action, arguments
        return self._add(widget)

    def label(self, title: object, *_more: object, **_looks: object) -> Widget:
        return self._add(Widget(title))

    def text_input(self, title: object, default: object = "", *_more: object, **options: Any) -> Widget:
        return self._add(Widget(title, default, options.get("textinput_id", "")))

    def selector(self, title: object, items: list[Any], default: int | None = 0, **options: Any) -> Widget:
        name = options.get("selector_id") or options.get("dropselect_id", "")
        return self._add(Widget(title, (items[default or 0], default or 0), name))

    dropselect = selector

    def __getattr__(self, name: str) -> Inert:
        if name not in ("vertical_margin", "vertical_fill", "image"):
            changes.gap(f"The program adds a {name} to a pygame_menu, which Playmark leaves out.")
        return Inert()


class Menu(Inert):
    def __init__(self, *_title_and_size: object, enabled: bool = True, **_looks: object) -> None:
        self._widgets: list[Widget] = []
        self._enabled, self._selected = enabled, 0
        #: This menu, and each that was opened from the one before.
        self._open_menus = [self]
        self.add = _Adder(self._widgets)

    def __getattr__(self, name: str) -> Any:
        """Before version 4, `menu.add.button` was `menu.add_button`."""
        return getattr(self.add, name.removeprefix("add_")) if name.startswith("add_") else _give_inert(name)

    def enable(self) -> None:
        self._enabled = True

    def disable(self) -> None:
        self._enabled = False

    close = disable

    def toggle(self) -> None:
        self._enabled = not self._enabled

    def is_enabled(self) -> bool:
        return self._enabled

    def get_current(self) -> Menu:
        return self._open_menus[-1]

    def _open(self, menu: Menu) -> None:
        self._open_menus.append(menu)

    def get_widget(self, widget_id: str, *_more: object, **_options: object) -> Widget | Inert:
        return next((widget for widget in self._widgets if widget.name == widget_id), Inert())

    def get_input_data(self, *_more: object, **_options: object) -> dict[str, object]:
        return {widget.name: widget.value for widget in self._widgets if widget.value is not None}

    def _press(self, button: Widget) -> None:
        if isinstance(button.action, Menu):
            self._open(button.action)
        elif button.action == "exit":
            sys.exit()
        elif button.action == "close":
            self.disable()
        elif button.action == "back":
            self._open_menus = self._open_menus[:-1] or [self]
        else:
            button.action(*button.arguments)

    def update(self, events: list[Any]) -> bool:
        for event in events:
            menu = self.get_current()
            buttons = [widget for widget in menu._widgets if widget.action is not None]
            pressed = []
            if event.type == pygame.MOUSEBUTTONUP:
                pressed = [button for button in buttons if button.box.collidepoint(event.pos)]
            elif event.type == pygame.KEYDOWN and buttons:
                step = {pygame.K_DOWN: 1, pygame.K_UP: -1}.get(event.key, 0)
                menu._selected = (menu._selected + step) % len(buttons)
                pressed = [buttons[menu._selected]] if event.key == pygame.K_RETURN else []
            for button in pressed:
                self._press(button)
        return bool(events)

    def draw(self, surface: Any = None, *_more: object, **_options: object) -> None:
        surface = surface or pygame.display.get_surface()
        surface.fill("gray20")
        widgets, font = self.get_current()._widgets, pygame.font.Font(None, 30)
        x, y = surface.get_rect().center
        for row, widget in enumerate(widgets):
            words = font.render(widget.title, True, "white")
            widget.box = words.get_rect(center=(x, y + (row - len(widgets) // 2) * _ROW_PX))
            surface.blit(words, widget.box)

    def mainloop(self, surface: Any = None, bgfun: Callable[[], object] | None = None, **options: object) -> None:
        clock = pygame.time.Clock()
        while self._enabled:
            self.draw(surface)
            pygame.display.flip()
            self.update(pygame.event.get())
            if options.get("disable_loop"):
                return
            clock.tick(_FRAMES_A_SECOND)


def _fill_looks(module: ModuleType) -> None:
    patch(module, __getattr__=_give_inert)


def _fill_package(module: ModuleType) -> None:
    patch(module, Menu=Menu, events=SimpleNamespace(**_EVENTS), __getattr__=_give_inert)


def install() -> None:
    course_packages.STAND_INS.update(
        {
            "pygame_menu": _fill_package,
            "pygame_menu.events": lambda module: patch(module, **_EVENTS),
            "pygame_menu.menu": lambda module: patch(module, Menu=Menu),
            **{f"pygame_menu.{name}": _fill_looks for name in _LOOKS},
        }
    )


def prepare() -> None:
    """A scene's controls go by the names in the game's code, and a menu's are in the library."""
    if "pygame_menu" in sources.names:
        sources.names.update(("KEYDOWN", "K_RETURN", "MOUSEBUTTONUP"))
