"""Imports the real `turtle` module in a fraction of its usual time.

As it is imported, turtle writes and compiles some 300 functions that only pass a call on: `forward(10)` to the default
turtle, and the methods of its scrolled canvas to the canvas inside. Here those are closures, which need no compiling.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from importlib.machinery import PathFinder
from types import FunctionType, ModuleType
from typing import Any

from playmark_driver.patching import Inert

PASSES_ON_ERRORS = True

#: turtle needs the first only to write those functions, and the second only to save a drawing as PostScript.
_SPARED_IMPORTS = ("inspect", "pathlib")


def _passing_to_part(part: str, name: str) -> Callable[..., object]:
    return lambda self, *args, **options: getattr(getattr(self, part), name)(*args, **options)


def _forward_methods(outer: type, inner: type, part: str) -> None:
    for name in set(dir(inner)) - set(dir(outer)):
        if isinstance(getattr(inner, name), FunctionType) and name == name.strip("_"):
            setattr(outer, name, _passing_to_part(part, name))


def _passing_to_default(turtle: Any, slot: str, maker: str, name: str) -> Callable[..., object]:
    """`slot` is the attribute of the class `Turtle` that holds the default turtle or screen, once there is one."""

    def stop_if_closed() -> None:
        if not turtle.TurtleScreen._RUNNING:
            turtle.TurtleScreen._RUNNING = True
            raise turtle.Terminator

    def function(*args: object, **options: object) -> object:
        if getattr(turtle.Turtle, slot) is None:
            stop_if_closed()
            setattr(turtle.Turtle, slot, getattr(turtle, maker)())
        try:
            return getattr(getattr(turtle.Turtle, slot), name)(*args, **options)
        except turtle.TK.TclError:
            stop_if_closed()
            raise

    function.__name__ = function.__qualname__ = name
    return function


class _TopLevel:
    """The names of turtle's top-level code, in which ours take the place of its two writers of functions."""

    def __init__(self, turtle: ModuleType) -> None:
        self._turtle = turtle
        self._ours = {"__forwardmethods": _forward_methods, "_make_global_funcs": self._add_functions}

    def __getitem__(self, name: str) -> object:
        return self._ours[name] if name in self._ours else vars(self._turtle)[name]

    def __setitem__(self, name: str, value: object) -> None:
        setattr(self._turtle, name, value)

    def __delitem__(self, name: str) -> None:
        delattr(self._turtle, name)

    def _add_functions(self, names: Iterable[str], _kind: type, default: str, making: str, _revise: object) -> None:
        """`default` and `making` are code, such as `Turtle._screen` and `Screen()`."""
        slot, maker = default.removeprefix("Turtle."), making.removesuffix("()")
        for name in names:
            self[name] = _passing_to_default(self._turtle, slot, maker, name)


def import_turtle() -> None:
    spec: Any = PathFinder.find_spec("turtle")
    turtle = ModuleType("turtle")
    turtle.__spec__, turtle.__file__, turtle.__loader__ = spec, spec.origin, spec.loader
    modules: dict[str, Any] = sys.modules
    spared = [name for name in _SPARED_IMPORTS if name not in modules]
    modules.update(dict.fromkeys(spared, Inert()), turtle=turtle)
    top_level: Any = _TopLevel(turtle)
    exec(spec.loader.get_code("turtle"), vars(turtle), top_level)
    for name in spared:
        del modules[name]
