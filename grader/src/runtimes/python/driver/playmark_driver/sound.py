"""Silent stand-ins for the ways that games play sound."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

from .changes import changes
from .clock import FrameClock, elapsed_ms
from .pacing import pacing
from .patching import Inert, ignore, patch, stand_in

PASSES_ON_ERRORS = True


class _SilentKind(type):
    """A method may be called on its class, as in `Sound.play(beep)`."""

    def __getattr__(cls, name: str) -> Any:
        return Silent().__getattr__(name)


class Silent(Inert, metaclass=_SilentKind):
    """A sound, a channel or a player that is never busy."""

    def __getattr__(self, name: str) -> Any:
        if name in ("get_busy", "is_playing", "is_alive", "get_num_channels", "get_pos"):
            return lambda *_: False
        if name in ("get_volume", "get_length"):
            return lambda *_: 1.0
        if name.startswith("__"):
            raise AttributeError(name)
        return Silent()


def fill_silently(module: ModuleType) -> None:
    patch(module, __getattr__=Silent().__getattr__)


def fill_mixer(module: ModuleType) -> None:
    fill_silently(module)
    patch(module, Sound=Silent, Channel=Silent, music=Silent(), init=ignore, get_init=lambda: (44100, -16, 2))


def fill_pygame(module: ModuleType) -> None:
    """For a game in another library, which has pygame for its mixer and its clock."""

    def missing(name: str) -> Any:
        if name == "mixer":
            return import_module("pygame.mixer")
        if name.startswith("__"):
            raise AttributeError(name)
        changes.gap(f"The program uses pygame.{name}. Beside turtle, Playmark covers only pygame's sound and clock.")
        return Inert()

    timing = SimpleNamespace(
        Clock=FrameClock, wait=pacing.pause, delay=pacing.pause, get_ticks=lambda: int(elapsed_ms())
    )
    patch(module, init=lambda: (5, 0), quit=ignore, error=RuntimeError, time=timing, __getattr__=missing)


def _fill_winsound(module: ModuleType) -> None:
    flags = [f"SND_{name}" for name in "ASYNC NODEFAULT MEMORY LOOP NOSTOP PURGE NOWAIT ALIAS FILENAME SYNC".split()]
    flags += [f"MB_{name}" for name in "OK ICONHAND ICONQUESTION ICONASTERISK ICONEXCLAMATION".split()]
    patch(module, PlaySound=ignore, Beep=ignore, MessageBeep=ignore, **dict.fromkeys(flags, 0))


def install() -> None:
    stand_in("winsound", _fill_winsound)
    for name in ("playsound", "playsound3"):
        stand_in(name, lambda module: patch(module, playsound=Silent(), PlaysoundException=OSError))
    for name in ("simpleaudio", "pydub", "pydub.playback", "vlc", "sounddevice", "soundfile", "beepy", "audioplayer"):
        stand_in(name, fill_silently)
