"""pygame's event queue, keyboard and clock."""

from __future__ import annotations

from collections import deque
from typing import Any

from playmark_driver import sources
from playmark_driver.clock import FrameClock, elapsed_ms
from playmark_driver.key_names import character_of
from playmark_driver.pacing import pacing
from playmark_driver.patching import ignore, patch
from playmark_driver.timeline import FRAME_MS, SLACK_MS, timeline

from .display import require_video
from .keys import code_of, scancode_of
from .library import pygame
from .mouse import EVENT_TYPES as MOUSE_EVENTS
from .mouse import mouse

PASSES_ON_ERRORS = True

_Event: Any = pygame.event.Event
_MAX_QUEUED = 10_000
_KEY_CODES = 512


class _Held:
    def __init__(self, codes: set[int]) -> None:
        self._codes = frozenset(codes)

    def __getitem__(self, code: int) -> bool:
        return code in self._codes

    def __len__(self) -> int:
        return _KEY_CODES

    def __iter__(self) -> Any:
        return (at < len(self._codes) for at in range(_KEY_CODES))


def _types_of(given: Any) -> set[int]:
    return {given} if isinstance(given, int) else set(given)


class Events:
    def __init__(self) -> None:
        #: From the host, and not yet pumped, each with the frame that it was sent in.
        self.coming: deque[tuple[int, Any]] = deque()
        # A real window announces itself, and many games count on their first loop over the events having run.
        opening = (_Event(pygame.VIDEOEXPOSE), _Event(pygame.ACTIVEEVENT, gain=1, state=1))
        self._queue: deque[Any] = deque(opening, _MAX_QUEUED)
        self._held: set[int] = set()
        #: By type of event: when it is next due, its period, the event, and how many are left.
        self._timers: dict[int, tuple[float, int, Any, float]] = {}

    def queue(self, event: Any) -> None:
        if event is not None:
            self.coming.append((timeline.frames, event))

    def queue_key(self, key: str, down: bool) -> None:
        text = character_of(key)
        fields = {"key": code_of(key), "unicode": text, "scancode": scancode_of(key)}
        fields |= {"mod": pygame.KMOD_LSHIFT if text.isupper() else 0, "window": None}
        self.queue(_Event(pygame.KEYDOWN if down else pygame.KEYUP, fields))
        # A game that looks only at a frame's last event was written for a pygame that sent none of these.
        if down and text and text.isprintable() and "TEXTINPUT" in sources.names:
            self.queue(_Event(pygame.TEXTINPUT, text=text, window=None))

    def pump(self) -> None:
        require_video()
        pacing.refresh()
        pressed_in: dict[int, int] = {}
        while self.coming:
            frame, event = self.coming[0]
            # A loop with two pauses pumps in every other frame, and must still find a key down that was held for one.
            if event.type == pygame.KEYUP and pressed_in.get(event.key, frame) < frame:
                break
            if event.type in MOUSE_EVENTS and mouse.must_wait(event):
                break
            self.coming.popleft()
            if event.type == pygame.KEYDOWN:
                self._held.add(event.key)
                pressed_in[event.key] = frame
            elif event.type == pygame.KEYUP:
                self._held.discard(event.key)
            elif event.type in MOUSE_EVENTS:
                mouse.take(event)
            self._queue.append(event)
        for kind, (due_ms, period_ms, event, left) in list(self._timers.items()):
            while left and due_ms <= timeline.now_ms + SLACK_MS:
                self._queue.append(event)
                due_ms, left = due_ms + period_ms, left - 1
            self._timers[kind] = (due_ms, period_ms, event, left)

    def _split(self, types: Any, exclude: Any = None) -> tuple[list[Any], list[Any]]:
        """The queued events that are asked for, and the others."""
        wanted = _types_of(types) if types is not None else {event.type for event in self._queue}
        wanted -= _types_of(exclude or ())
        taken = [event for event in self._queue if event.type in wanted]
        left = [event for event in self._queue if event.type not in wanted] if taken else list(self._queue)
        return taken, left

    def get(self, eventtype: Any = None, pump: bool = True, exclude: Any = None) -> list[Any]:
        if pump:
            self.pump()
        if not self._queue:
            return []
        taken, left = self._split(eventtype, exclude)
        self._queue = deque(left, _MAX_QUEUED)
        return taken

    def peek(self, eventtype: Any = None, pump: bool = True) -> bool:
        if pump:
            self.pump()
        return bool(self._split(eventtype)[0])

    def poll(self) -> Any:
        # A loop that polls until the queue is empty is no frame of its own.
        if not self._queue:
            self.pump()
        return self._queue.popleft() if self._queue else _Event(pygame.NOEVENT)

    def wait(self, timeout: int = 0) -> Any:
        until_ms = timeline.now_ms + timeout if timeout > 0 else float("inf")
        while (event := self.poll()).type == pygame.NOEVENT and timeline.now_ms < until_ms:
            due_ms = min([until_ms, *(timer[0] for timer in self._timers.values() if timer[3])])
            if due_ms == float("inf") and not self.coming:
                pacing.settle()
                timeline.idle()
                pacing.waited()
            elif self.coming:
                pacing.pause(FRAME_MS)
                pacing.settle()
            else:
                pacing.pause(due_ms - timeline.now_ms, lambda: self.coming)
        return event

    def post(self, event: Any) -> bool:
        self._queue.append(event)
        return True

    def set_timer(self, event: Any, millis: int, loops: int = 0) -> None:
        event = _Event(event) if isinstance(event, int) else event
        self._timers.pop(event.type, None)
        if millis >= 1:
            self._timers[event.type] = (timeline.now_ms + int(millis), int(millis), event, loops or float("inf"))

    def install(self) -> None:
        patch(pygame.event, get=self.get, clear=self.get, peek=self.peek, poll=self.poll, wait=self.wait)
        patch(pygame.event, pump=self.pump, post=self.post, set_grab=ignore)
        patch(pygame.key, get_pressed=lambda: _Held(self._held), get_focused=lambda: True)
        mouse.install()
        patch(pygame.time, Clock=FrameClock, get_ticks=lambda: int(elapsed_ms()), set_timer=self.set_timer)
        patch(pygame, Clock=FrameClock, Event=_Event)
        patch(pygame.time, wait=_pause, delay=_pause)


def _pause(milliseconds: int) -> int:
    pacing.pause(milliseconds)
    return milliseconds


events = Events()
install = events.install
