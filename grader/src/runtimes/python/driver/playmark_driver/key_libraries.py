"""Stand-ins for `keyboard`, `pynput.keyboard` and Windows' `msvcrt`. The real ones read the machine's own keyboard."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from .changes import changes
from .global_keys import global_keys, plain_name
from .key_codes import SCAN_CODES
from .pacing import pacing
from .patching import Inert, ignore, patch, stand_in

PASSES_ON_ERRORS = True

_Callback = Callable[..., object]
#: A Windows console gives an arrow key as two characters.
_CONSOLE_CODES = dict(up="\xe0H", down="\xe0P", left="\xe0K", right="\xe0M", enter="\r", esc="\x1b", space=" ")


def _uncovered(module: ModuleType) -> Callable[[str], object]:
    def missing(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        changes.gap(f"The program uses {module.__name__}.{name}, which Playmark's stand-in does not cover.")
        return Inert()

    return missing


def _keys_of(hotkey: object) -> list[str]:
    if isinstance(hotkey, int):
        return [plain_name(hotkey)]
    text = str(hotkey)
    return [plain_name(part.strip() or part) for part in (text.split("+") if len(text) > 1 else [text])]


def _event(name: str, down: bool) -> SimpleNamespace:
    code = next((code for code, key in SCAN_CODES.items() if key == name), 0)
    return SimpleNamespace(name=name, event_type="down" if down else "up", scan_code=code, time=time.time())


def _hook(callback: _Callback, key: object = None, only_down: bool | None = None) -> object:
    def listener(name: str, down: bool) -> None:
        if only_down in (None, down) and (key is None or name == plain_name(key)):
            callback(_event(name, down))

    global_keys.listen(listener)
    return listener


def _add_hotkey(hotkey: object, callback: _Callback, args: Any = (), **options: Any) -> object:
    *modifiers, key = _keys_of(hotkey)
    on_press = not options.get("trigger_on_release")
    return _hook(lambda _: all(map(global_keys.is_pressed, modifiers)) and callback(*args), key, on_press)


def _wait(hotkey: object = None, *_args: object, **_options: object) -> None:
    global_keys.wait_for(lambda name, down: down and hotkey is not None and name == _keys_of(hotkey)[-1])


def _read_event(suppress: bool = False) -> SimpleNamespace:
    return _event(*global_keys.wait_for(lambda _name, _down: True))


def _fill_keyboard(module: ModuleType) -> None:
    global_keys.attach()
    patch(
        module,
        KEY_DOWN="down",
        KEY_UP="up",
        KeyboardEvent=SimpleNamespace,
        is_pressed=lambda hotkey: all(map(global_keys.is_pressed, _keys_of(hotkey))),
        hook=lambda callback, *_, **__: _hook(callback),
        hook_key=lambda key, callback, *_, **__: _hook(callback, key),
        on_press=lambda callback, *_, **__: _hook(callback, None, True),
        on_release=lambda callback, *_, **__: _hook(callback, None, False),
        on_press_key=lambda key, callback, *_, **__: _hook(callback, key, True),
        on_release_key=lambda key, callback, *_, **__: _hook(callback, key, False),
        add_hotkey=_add_hotkey,
        wait=_wait,
        read_event=_read_event,
        read_key=lambda suppress=False: _read_event().name,
        __getattr__=_uncovered(module),
    )
    patch(module, **dict.fromkeys(("unhook", "unhook_key", "remove_hotkey"), global_keys.stop_listening))
    patch(
        module, **dict.fromkeys(("unhook_all", "unhook_all_hotkeys", "clear_all_hotkeys"), global_keys.listeners.clear)
    )


class _Key:
    """`pynput.keyboard.Key.up`. Unlike a key that types, it has no `char`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __eq__(self, other: object) -> bool:
        return repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"Key.{self.name}"


class _Keys(type):
    def __getattr__(cls, name: str) -> _Key:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Key(name)

    def __instancecheck__(cls, value: object) -> bool:
        return type(value) is _Key


class _KeyCode(_Key):
    def __init__(self, char: str) -> None:
        self.char = char

    @classmethod
    def from_char(cls, char: str) -> _KeyCode:
        return cls(char)

    def __repr__(self) -> str:
        return repr(self.char)


class _Listener:
    def __init__(self, on_press: _Callback | None = None, on_release: _Callback | None = None, **_more: object) -> None:
        self._callbacks = {True: on_press or ignore, False: on_release or ignore}
        self.running = False

    def _hear(self, name: str, down: bool) -> None:
        if self._callbacks[down](_KeyCode(name) if len(name) == 1 else _Key(name)) is False:
            self.stop()

    def start(self) -> _Listener:
        self.running = True
        global_keys.listen(self._hear)
        return self

    def stop(self, *_error: object) -> None:
        self.running = False
        global_keys.stop_listening(self._hear)

    def join(self) -> None:
        global_keys.wait_until(lambda: not self.running)

    __enter__, __exit__, wait = start, stop, ignore


def _fill_pynput_keyboard(module: ModuleType) -> None:
    global_keys.attach()
    patch(module, Key=_Keys("Key", (), {}), KeyCode=_KeyCode, Listener=_Listener, __getattr__=_uncovered(module))


def _fill_pynput(module: ModuleType) -> None:
    patch(module, __getattr__=_uncovered(module))
    __import__("pynput.keyboard")


def _fill_msvcrt(module: ModuleType) -> None:
    global_keys.attach()
    typed: deque[str] = deque()

    def hear(name: str, down: bool) -> None:
        if down and (name in _CONSOLE_CODES or len(name) == 1):
            typed.extend(_CONSOLE_CODES.get(name, name))

    def has_key() -> bool:
        pacing.refresh()
        return bool(typed)

    def read() -> str:
        global_keys.wait_until(lambda: typed)
        return typed.popleft()

    global_keys.listen(hear)
    patch(module, kbhit=has_key, getwch=read, getwche=read, __getattr__=_uncovered(module))
    patch(module, **dict.fromkeys(("getch", "getche"), lambda: read().encode("latin-1", "replace")))


#: The standard library takes it for a sign of Windows if `msvcrt` imports, so this is only for the game's own imports.
FOR_GAMES_ONLY = {"msvcrt": _fill_msvcrt}


def install() -> None:
    stand_in("keyboard", _fill_keyboard)
    stand_in("pynput", _fill_pynput)
    stand_in("pynput.keyboard", _fill_pynput_keyboard)
