"""pygame's key codes under Tk's names, and which of them a game listens for."""

from __future__ import annotations

from functools import cache

from playmark_driver import sources
from playmark_driver.key_names import NAME_OF_CHARACTER, character_of
from playmark_driver.wire import Json

from .library import pygame

_CONSTANTS = {
    **{name: name.upper() for name in ("Up", "Down", "Left", "Right", "Home", "End", "Insert", "Delete", "Pause")},
    **{f"F{count}": f"F{count}" for count in range(1, 13)},
    **{f"KP_{digit}": f"KP{digit}" for digit in range(10)},
    "Prior": "PAGEUP",
    "Next": "PAGEDOWN",
    "KP_Enter": "KP_ENTER",
    "KP_Add": "KP_PLUS",
    "KP_Subtract": "KP_MINUS",
    "Shift_L": "LSHIFT",
    "Shift_R": "RSHIFT",
    "Control_L": "LCTRL",
    "Control_R": "RCTRL",
    "Alt_L": "LALT",
    "Alt_R": "RALT",
}
_CODES: dict[str, int] = {name: getattr(pygame, f"K_{constant}") for name, constant in _CONSTANTS.items()}
_NAMES = {code: name for name, code in _CODES.items()}
_OLD_ARROWS = {"Up": 273, "Down": 274, "Right": 275, "Left": 276}
_MOVING_KEYS = frozenset(("Up", "Down", "Left", "Right", "w", "s", "a", "d"))


@cache
def _old_arrows() -> dict[str, int]:
    """The arrows that the game knows by their numbers in pygame 1.9, and not by name."""
    return {
        name: code
        for name, code in _OLD_ARROWS.items()
        if f"K_{name.upper()}" not in sources.names and _compares_key_with(code)
    }


def code_of(key: str) -> int:
    character = character_of(key)
    return ord(character.lower()[0]) if character else _old_arrows().get(key) or _CODES.get(key, 0)


def scancode_of(key: str) -> int:
    return getattr(pygame, f"KSCAN_{_CONSTANTS.get(key, key.upper())}", 0)


def _name_of(code: int) -> str | None:
    if code in _NAMES or not 0 < code < 127:
        return _NAMES.get(code)
    return NAME_OF_CHARACTER.get(chr(code), chr(code))


def reads_pointer() -> bool:
    return not sources.names.isdisjoint(("MOUSEMOTION", "get_pos", "get_rel"))


def _compares_key_with(code: int) -> bool:
    return str(code) in sources.names and sources.mentions(rf"(key\w*\s*==|(keys?|pressed)\w*\[)\s*{code}\b")


@cache
def describe_controls() -> Json:
    """A pygame game binds nothing, so this goes by what its code names."""
    names = sources.names
    codes = {getattr(pygame, name, 0) for name in names if name.startswith("K_")}
    # The codes of keys that type nothing are so large that no other number is mistaken for one.
    by_number = {code for code in _NAMES if str(code) in names and code > 127}
    if by_number := by_number | {_CODES[name] for name in _old_arrows()}:
        codes |= by_number | {ord(letter) for letter in "wsad" if str(ord(letter)) in names}
    if not names.isdisjoint(("ord", "unicode", "key_code")):
        codes.update(ord(name[1].lower()) for name in names if len(name) == 3 and name[0] == "'" and name[1].isalnum())
    keys = [name for code in sorted(codes) if (name := _name_of(code))]
    reads_presses = not names.isdisjoint(("KEYDOWN", "TEXTINPUT", "get_pressed"))
    # A game that reads keys and names none to move with may take any, or know them by number or by `key.name`.
    names_its_keys = not _MOVING_KEYS.isdisjoint(keys) or ("space" in keys and "name" not in names)
    if not names_its_keys and not names.isdisjoint(("KEYDOWN", "KEYUP", "TEXTINPUT")):
        keys.append("*")
    elif "space" not in keys and _compares_key_with(pygame.K_SPACE):
        keys.append("space")
    return {
        "pressKeys": keys if reads_presses or "KEYUP" not in names else [],
        "releaseKeys": keys if "KEYUP" in names else [],
        "clicks": not names.isdisjoint(("MOUSEBUTTONDOWN", "MOUSEBUTTONUP", "mouse")),
        "pointer": reads_pointer(),
        "focused": True,
    }
