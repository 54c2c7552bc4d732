"""The game's terminal: what it prints is kept for the scenes, and what it reads comes from the host."""

from __future__ import annotations

import builtins
import io
import sys

from . import faults
from .changes import changes
from .pacing import pacing
from .patching import patch
from .timeline import timeline
from .wire import clip

#: Printing this much with no stepping point is a runaway loop, whatever the limit on kept output.
_ENDLESS_WRITES = 100_000
_ENDLESS_CHARACTERS = 4_000_000


class _Terminal(io.TextIOBase):
    encoding = "utf-8"
    errors = "strict"

    def reconfigure(self, **_options: object) -> None:
        """Games written on Windows ask for UTF-8 this way."""

    def isatty(self) -> bool:
        return True

    def close(self) -> None:
        """`exit()` closes the standard input."""


class _Output(_Terminal):
    def __init__(self, kept_characters: int) -> None:
        self._room = kept_characters
        self._progress = self._writes = self._characters = 0
        self.last_line = ""
        self.buffer = _Bytes(self)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self._room > 0 and text:
            changes.output.append(text[: self._room])
            self._room -= len(text)
        self.last_line = (self.last_line + text).rpartition("\n")[2][-1000:]
        if self._progress != timeline.progress:
            self._progress, self._writes, self._characters = timeline.progress, 0, 0
        self._writes += 1
        self._characters += len(text)
        if self._writes > _ENDLESS_WRITES or self._characters > _ENDLESS_CHARACTERS:
            faults.stop("output", "The program printed without end.", sys._getframe())
        return len(text)


class _Bytes(io.RawIOBase):
    def __init__(self, output: _Output) -> None:
        self._output = output

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._output.write(bytes(data).decode(errors="replace"))
        return len(data)


class _Input(_Terminal):
    def __init__(self, output: _Output) -> None:
        self._output = output
        self._rest = ""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        if not self._rest:
            self._rest = self._ask(self._output.last_line) + "\n"
        size = len(self._rest) if size is None or size < 0 else size
        text, self._rest = self._rest[:size], self._rest[size:]
        return text

    def read(self, size: int | None = -1) -> str:
        return self.readline(size)

    def input(self, prompt: object = "", /) -> str:
        self._output.write(str(prompt))
        return self._ask(str(prompt) or self._output.last_line)

    def _ask(self, prompt: str) -> str:
        program = {"state": "waiting", "for": "line", "prompt": clip(prompt, 2000)}
        line = timeline.ask(program, timeline.toolkit.handle_events) or ""
        pacing.waited()
        self._output.last_line = ""
        # Decoded as a terminal's line is, so that `key is "w"` does what it does there.
        return line.encode(errors="replace").decode()


def install(kept_characters: int) -> None:
    output = _Output(kept_characters)
    keyboard = _Input(output)
    patch(sys, stdout=output, stderr=output, stdin=keyboard, __stdout__=output, __stderr__=output, __stdin__=keyboard)
    patch(builtins, input=keyboard.input)
