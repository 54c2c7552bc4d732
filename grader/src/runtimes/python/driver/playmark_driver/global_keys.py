"""Keys as a program hears them from the whole desktop, with no window: what `keyboard` and `pynput` are built on."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any

from . import faults, sources
from .changes import changes
from .key_codes import SCAN_CODES, USES_KEY_CODES
from .key_names import NAME_OF_CHARACTER, character_of
from .pacing import pacing
from .patching import patch
from .timeline import FRAME_MS, timeline
from .wire import Json

PASSES_ON_ERRORS = True

#: What those libraries call the keys that type nothing, and Tk's name for each.
_NAMED_KEYS = {
    **{name.lower(): name for name in ("Up", "Down", "Left", "Right", "Tab", "BackSpace", "Delete", "space")},
    **{f"f{count}": f"F{count}" for count in range(1, 13)},
    "enter": "Return",
    "esc": "Escape",
    "shift": "Shift_L",
    "ctrl": "Control_L",
    "alt": "Alt_L",
}
_NAME_OF_KEY = {key: name for name, key in _NAMED_KEYS.items()}
_OTHER_SPELLINGS = {"return": "enter", "escape": "esc", "spacebar": "space", "control": "ctrl", " ": "space"}
_USUAL_KEYS = ("up", "down", "left", "right", "w", "a", "s", "d", "space", "enter")
_MAX_QUEUED = 1000


def plain_name(spelling: object) -> str:
    """`Left Arrow` is `left`, and so is its scan code."""
    if isinstance(spelling, int):
        return SCAN_CODES.get(spelling, "")
    name = re.sub(r"^arrow ?| ?arrow$", "", str(spelling).lower().replace("_", " "))
    return _OTHER_SPELLINGS.get(name, name)


@cache
def keys_in_code() -> set[str]:
    """A game that hears all keys tells them apart only as it runs, so this goes by the words that its code holds."""
    names = {plain_name(word) for word in sources.short_strings() | (sources.names & _NAMED_KEYS.keys())}
    if sources.mentions(USES_KEY_CODES):
        names.update(_USUAL_KEYS)
    characters = {NAME_OF_CHARACTER.get(name, name) for name in names if len(name) == 1 and name.isalnum()}
    return characters | {_NAMED_KEYS[name] for name in names if name in _NAMED_KEYS}


class GlobalKeys:
    def __init__(self) -> None:
        #: Each is called with a key's plain name and whether it went down.
        self.listeners: list[Callable[[str, bool], object]] = []
        self._events: deque[tuple[str, bool]] = deque(maxlen=_MAX_QUEUED)
        self._held: set[str] = set()
        #: The frame in which each key last went down. A game that polls must find it so for that frame.
        self._pressed_in: dict[str, int] = {}
        self._is_attached = self._is_delivering = False

    def attach(self) -> None:
        """From now on, keys come here as well as to the window, and the scene's controls say so."""
        if self._is_attached:
            return
        self._is_attached = True
        window_key, set_state, keys = timeline.toolkit.key, changes.state, keys_in_code()

        def key(key: str, down: bool) -> None:
            window_key(key, down)
            self._take(_NAME_OF_KEY.get(key) or character_of(key).lower() or key.lower(), down)

        def state(name: str, value: Json) -> None:
            if name == "controls":
                value = {**value, "pressKeys": sorted({*value["pressKeys"], *keys}), "focused": True}
            set_state(name, value)

        patch(timeline.toolkit, key=key)
        patch(changes, state=state)
        state("controls", {"pressKeys": [], "releaseKeys": [], "clicks": False})

    def _take(self, name: str, down: bool) -> None:
        if down:
            self._held.add(name)
            self._pressed_in[name] = timeline.frames
        else:
            self._held.discard(name)
        self._events.append((name, down))

    def is_pressed(self, name: str) -> bool:
        # As with pygame's events, a loop that only polls still takes time.
        pacing.refresh()
        return name in self._held or self._pressed_in.get(name) == timeline.frames

    def listen(self, listener: Callable[[str, bool], object]) -> None:
        """As in the real libraries, listeners are called on a thread of their own."""
        self.listeners.append(listener)
        if not self._is_delivering:
            import threading

            self._is_delivering = True
            self._events.clear()
            threading.Thread(target=self._deliver, daemon=True).start()

    def stop_listening(self, listener: Any) -> None:
        if listener in self.listeners:
            self.listeners.remove(listener)

    def _deliver(self) -> None:
        while True:
            while self._events:
                event = self._events.popleft()
                for listener in list(self.listeners):
                    try:
                        listener(*event)
                    except Exception as error:
                        faults.survive(error)
            pacing.pause(FRAME_MS / 2)

    def wait_until(self, is_done: Callable[[], object]) -> None:
        timeline.toolkit.repaint()
        while not is_done():
            pacing.pause(FRAME_MS)

    def wait_for(self, is_wanted: Callable[[str, bool], bool]) -> tuple[str, bool]:
        heard: list[tuple[str, bool]] = []

        def hear(name: str, down: bool) -> None:
            if is_wanted(name, down):
                heard.append((name, down))

        self.listen(hear)
        self.wait_until(lambda: heard)
        self.stop_listening(hear)
        return heard[0]


global_keys = GlobalKeys()
