"""Replaces parts of modules, at once or when the game first imports them."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec, PathFinder
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from .places import is_students

_stand_ins: dict[str, Callable[[ModuleType], None]] = {}
_changes: dict[str, list[Callable[[Any], None]]] = {}
_preparations: dict[str, Callable[[], None]] = {}


def patch(target: object, **attributes: object) -> None:
    for name, value in attributes.items():
        # A class may hold a built-in function, as logging's does `time.localtime`, and must not get a method instead.
        was_built_in = isinstance(target, ModuleType) and isinstance(vars(target).get(name), BuiltinFunctionType)
        setattr(target, name, staticmethod(value) if was_built_in and isinstance(value, FunctionType) else value)


def stand_in(name: str, fill: Callable[[ModuleType], None]) -> None:
    """Importing `name` gives a module that `fill` has filled."""
    _stand_ins[name] = fill


def before_import(name: str, prepare: Callable[[], None]) -> None:
    """Calls `prepare` when `name` is first imported, in time for it to supply a stand-in."""
    _preparations[name] = prepare


def after_import(name: str, change: Callable[[Any], None]) -> None:
    """Changes a real module, without paying for its import in games that never use it."""
    if name in sys.modules:
        change(sys.modules[name])
    else:
        _changes.setdefault(name, []).append(change)


class _Loader:
    def __init__(self, *steps: Callable[[ModuleType], None]) -> None:
        self._steps = steps

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for step in self._steps:
            step(module)


def stand_in_spec(name: str, fill: Callable[[ModuleType], None]) -> ModuleSpec:
    loader: Any = _Loader(fill)
    return ModuleSpec(name, loader, is_package=True)


def _is_own_module(name: str) -> bool:
    """A student's `keyboard.py` is theirs. One named like the game's library is left over from a mistake."""
    if "." in name or name in ("turtle", "pygame", "tkinter", "playsound", "pgzrun"):
        return False
    return any(is_students(folder + "/") and os.path.isfile(f"{folder}/{name}.py") for folder in sys.path[:1])


class _Finder:
    def find_spec(self, name: str, path: Any = None, _target: object = None) -> ModuleSpec | None:
        _preparations.pop(name, ignore)()
        if name in _stand_ins and not _is_own_module(name):
            return stand_in_spec(name, _stand_ins[name])
        if name not in _changes:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.loader and not is_students(str(spec.origin)):
            loader: Any = _Loader(spec.loader.exec_module, *_changes[name])
            spec.loader = loader
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class Inert:
    """Takes any call or attribute and does nothing, so that a game plays on past what has no effect here."""

    def __init__(self, *_args: object, **_options: object) -> None:
        pass

    def __call__(self, *_args: object, **_options: object) -> Inert:
        return self

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return Inert()

    __getitem__ = __enter__ = __call__

    def __setitem__(self, _key: object, _value: object) -> None:
        pass

    def __exit__(self, *_error: object) -> None:
        pass

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __add__(self, other: object) -> object:
        """What a missing package would have made, such as a banner, adds nothing to a text."""
        return other

    __radd__ = __add__


def ignore(*_args: object, **_options: object) -> None:
    """For a call that has no effect on what a player sees."""
