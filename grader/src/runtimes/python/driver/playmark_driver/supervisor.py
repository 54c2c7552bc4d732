"""The driver's first process. It never runs the student's code, so it outlives whatever that does."""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import site
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from . import (
    backslashes,
    clock,
    commands,
    console,
    desktop,
    event_loop,
    faults,
    file_system,
    key_libraries,
    launch,
    missing_modules,
    old_names,
    packages,
    patching,
    randomness,
    sound,
    sources,
    stalls,
    versions,
    windows_only,
)
from .changes import changes
from .channel import BUSY, Channel
from .children import Child, kill_all_but, processes
from .files import Files
from .places import GAME_FOLDER
from .timeline import timeline
from .toolkit import Toolkit
from .wire import Json

_SANDBOX_USER = 65534
_SANDBOX_HOST = "playmark"


def _change_threading(module: Any) -> None:
    from .threads import change_threading

    change_threading(module)


class Supervisor:
    def __init__(self, channel: Channel, on_load: Callable[[], None]) -> None:
        self._channel = channel
        self._on_load = on_load
        is_sandboxed = os.getuid() == _SANDBOX_USER and os.uname().nodename == _SANDBOX_HOST
        if not is_sandboxed:
            raise SystemExit("The driver empties /tmp and kills stray processes, so it runs only inside a sandbox.")
        self._spared = processes()
        self._last: Child | None = None
        self._next: Child | None = None
        self._death: Json = {"type": "died"}

    def serve(self) -> None:
        while request := self._channel.receive():
            if request["op"] == "load":
                self._channel.send(self._load(request))
            elif request["op"] == "store":
                self._files.store(request["files"])
                self._channel.send(changes.with_gaps({"type": "stored"}))
            elif request["op"] == "start":
                self._play(request)
            else:
                self._channel.send(self._death)

    def _load(self, request: Json) -> Json:
        self._dismiss_next()
        self._limits = request["limits"]
        changes.in_pixels = request.get("inPixels", False)
        self._files = Files(request["files"])
        self._entry = os.path.join(GAME_FOLDER, request["entry"])
        errors = []
        try:
            packages.preload(sources.prepare(self._entry, self._files.paths))
            old_names.restore()
            windows_only.prepare()
            backslashes.prepare()
            self._on_load()
        except (SyntaxError, ValueError, RecursionError, MemoryError, OSError) as error:
            errors.append(faults.describe_load_error(error))
        console.install(self._limits["outputBytes"])
        # The collector would otherwise touch, and so copy, every page in every child.
        gc.freeze()
        return changes.with_gaps({"type": "loaded", "errors": errors, "libraries": packages.describe()})

    def _play(self, request: Json) -> None:
        if not request["keepFiles"]:
            self._files.restore()
        if self._next and not self._next.is_waiting():
            self._dismiss_next()
        child = self._next or Child(self._channel, self._be_child)
        self._channel.put_back(request)
        child.begin()

        # Neither the last process's end nor the next one's fork then keeps the host waiting.
        if self._last:
            self._last.bury()
        self._last = self._next = None
        with contextlib.suppress(OSError):
            self._next = Child(self._channel, self._be_child)

        outcome = child.watch(self._limits["stallCpuMs"])
        child.kill()
        kill_all_but(self._spared | {own.process for own in (child, self._next) if own})
        if outcome == "done":
            self._last = child
        else:
            self._report_death(child.bury(), outcome)

    def _report_death(self, code: int, outcome: str) -> None:
        self._death = {"type": "died", **({"exitCode": code} if code >= 0 else {"signal": _signal_name(-code)})}
        if outcome == "stalled":
            self._death["cause"] = outcome
        if self._channel.shared[BUSY]:
            self._channel.send(self._death)

    def _dismiss_next(self) -> None:
        if self._next:
            self._next.bury()
        self._next = None

    def _be_child(self, hand_back: int) -> NoReturn:
        try:
            request = self._channel.receive() or {}
            os.register_at_fork(after_in_child=self._channel.close)
            stalls.watch(self._channel, self._limits["stallCpuMs"])
            timeline.begin(self._channel, hand_back)
            launch.run(self._entry, request["seed"], own_tests=request.get("ownTests", False))
        except BaseException as error:
            os.write(2, f"The driver failed: {error!r}\n".encode())
        finally:
            os._exit(1)


def _signal_name(number: int) -> str:
    return signal.Signals(number).name if number in set(signal.Signals) else str(number)


def serve(toolkit: Toolkit, library: str = "", on_load: Callable[[], None] = patching.ignore) -> NoReturn:
    """`library` is its name and version, if it isn't part of Python. `on_load` is called once the game is compiled."""
    channel = Channel()
    timeline.toolkit = toolkit
    sys.path[:] = [folder for folder in sys.path if folder]
    site.setquit()
    site.sethelper()
    for part in (
        clock,
        commands,
        desktop,
        event_loop,
        file_system,
        key_libraries,
        missing_modules,
        randomness,
        sound,
        sources,
        versions,
    ):
        part.install()
    patching.after_import("threading", _change_threading)
    # A thread pool's workers wait on this queue. The one that is written in C would wait for real.
    patching.after_import("queue", lambda queue: patching.patch(queue, SimpleQueue=queue._PySimpleQueue))
    # Turtles keep every move for `undo`, and the default would have the collector walk them all again and again.
    gc.set_threshold(50_000, 20, 100)
    gc.freeze()
    gc.enable()
    channel.send({"type": "ready", "version": ", ".join(filter(None, (sys.version.split()[0], library)))})
    Supervisor(channel, on_load).serve()
    os._exit(0)
