"""Carries out the host's steps, from inside the game's own calls. It holds the game's time and counts its frames."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable
from typing import NoReturn

from . import randomness
from .changes import changes
from .channel import PROGRESS, Channel
from .key_names import NAME_OF_CHARACTER
from .toolkit import Toolkit
from .wire import Json

FRAME_MS = 1000 / 60
RUNNING: Json = {"state": "running"}
_IDLE: Json = {"state": "waiting", "for": "events", "prompt": ""}
#: Sums of sixtieths are not exact.
SLACK_MS = 1e-6
_OWN_STACK_FRAMES = 100
_set_recursion_limit = sys.setrecursionlimit


class Timeline:
    toolkit: Toolkit

    def __init__(self) -> None:
        self.now_ms = 0.0
        self.frames = 0
        #: Rises at every stepping point. A game that leaves it standing has stalled.
        self.progress = 0
        #: True while the driver, and not the game, is using the processor.
        self.serving = False
        #: Runs other threads up to a time, where the game has any.
        self.run_threads: Callable[[float], None] | None = None
        #: In this run the host looks at nothing but the actors.
        self.actors_only = False
        #: The player has pressed, clicked or answered something.
        self.has_had_input = False
        self._steps: deque[Json] = deque()
        self._runs: list[list[Json]] = []
        self._end_ms = 0.0
        self._last_frame: float = 0
        self._each_frame = self._until_waiting = self._asking = False
        self._answers: list[str | None] = []

    def begin(self, channel: Channel, hand_back: int) -> None:
        """Answers `start`, and returns when the host first lets the game run."""
        self._channel, self._hand_back = channel, hand_back
        self._process = os.getpid()
        self._next_run()

    def advance(self, ms: float, interrupted: Callable[[], object] | None = None) -> None:
        """Lets game time pass. `interrupted` is asked after each turn that the host had meanwhile."""
        until_ms = self.now_ms + ms
        self.note_progress()
        while until_ms > self._end_ms + SLACK_MS:
            self._move_to(self._end_ms)
            self._end_run(RUNNING)
            if interrupted and interrupted():
                return
        self._move_to(until_ms)

    def frame(self, program: Json = RUNNING) -> None:
        self.frames += 1
        self.note_progress()
        if self.frames >= self._last_frame or self.now_ms >= self._end_ms - SLACK_MS:
            self._end_run(program)
        elif self._each_frame:
            self._record(program)

    def idle(self) -> None:
        """One moment of a program that only the player can move on."""
        if self._until_waiting:
            self._end_run(_IDLE)
        elif self.now_ms + FRAME_MS > self._end_ms + SLACK_MS:
            self._move_to(self._end_ms)
            self._end_run(_IDLE)
        else:
            self._move_to(self.now_ms + FRAME_MS)
            self.frame(_IDLE)

    def ask(self, program: Json, meanwhile: Callable[[], None]) -> str | None:
        """Waits for a line or for the answer to a dialog."""
        while not self._answers:
            self.toolkit.repaint()
            self._asking = True
            self._end_run(program)
            self._asking = False
            if not self._answers:
                meanwhile()
        return self._answers.pop()

    def finish(self, program: Json) -> NoReturn:
        """Tells the host how the program ended, as often as it asks."""
        self.serving = True
        if program["state"] != "stopped":
            self.toolkit.close()
        while True:
            self._end_run(program)

    def _move_to(self, time_ms: float) -> None:
        if self.run_threads:
            self.run_threads(time_ms)
        self.now_ms = max(self.now_ms, time_ms)

    def note_progress(self) -> None:
        self.progress += 1
        self._channel.shared[PROGRESS] = self.progress

    def _record(self, program: Json) -> None:
        self.toolkit.describe()
        changes.state("program", program)
        self._runs[-1].append(changes.take(self.now_ms, self.frames))

    def _end_run(self, program: Json) -> None:
        if os.getpid() != self._process:
            os._exit(0)  # A copy that the game forked has no host to answer.
        # A game that loops by recursion may be one call short of its limit.
        limit = sys.getrecursionlimit()
        _set_recursion_limit(limit + _OWN_STACK_FRAMES)
        was_serving, self.serving = self.serving, True
        self._record(program)
        self._next_run()
        self.note_progress()
        self.serving = was_serving
        _set_recursion_limit(limit)

    def _next_run(self) -> None:
        while True:
            while not self._steps:
                self._exchange()
            step = self._steps.popleft()
            action = step["do"]
            if action == "run":
                self._end_ms = self.now_ms + step["ms"]
                self._last_frame = self.frames + step.get("frames", float("inf"))
                self._each_frame = step.get("eachFrame", False)
                self._until_waiting = step.get("untilWaiting", False)
                self.actors_only = step.get("actorsOnly", False)
                self._runs.append([])
                return
            self.has_had_input |= action != "random"
            if action == "answer":
                if self._asking and not self._answers:
                    self._answers.append(step["text"])
            else:
                self._give_input(step)

    def _give_input(self, step: Json) -> None:
        action = step["do"]
        if action == "key":
            self.toolkit.key(step["key"], step["down"])
        elif action == "type":
            for character in step["text"].replace("\n", "\r"):
                for down in (True, False):
                    self.toolkit.key(NAME_OF_CHARACTER.get(character, character), down)
        elif action == "pointer":
            self.toolkit.pointer(step["x"], step["y"])
        elif action == "button":
            self.toolkit.button(step["button"], step["down"])
        elif action == "click":
            self.toolkit.pointer(step["x"], step["y"])
            for down in (True, False):
                self.toolkit.button("left", down)
        elif action == "stage":
            self.toolkit.stage(step)
        elif action == "random":
            randomness.script(step["values"])
        elif action == "reseed":
            randomness.script([])
            randomness.seed(step["seed"])

    def _exchange(self) -> None:
        self._channel.send(changes.with_gaps({"type": "played", "runs": self._runs}))
        self._runs = []
        changes.begin_reply()
        request = self._channel.receive()
        if request and request["op"] == "play":
            self._steps.extend(request["steps"])
            return
        if request:
            self._channel.put_back(request)
        self._channel.hand_over(self._hand_back)
        os._exit(0)


timeline = Timeline()
