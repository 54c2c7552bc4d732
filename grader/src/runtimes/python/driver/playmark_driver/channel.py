"""The line to the host, which the supervisor lends to each playthrough's process."""

from __future__ import annotations

import json
import mmap
import os

from .wire import Json

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

BUSY, PROGRESS, LAST_STALL = range(3)
_LENGTH_BYTES = 8


class Channel:
    def __init__(self) -> None:
        self._input, self._output = os.dup(0), os.dup(1)
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        os.close(nothing)
        self._unread = b""
        #: Numbers that both processes see: whether a reply is owed, and how far the game has got.
        self.shared = memoryview(mmap.mmap(-1, 24)).cast("q")

    def receive(self) -> Json | None:
        """The next request, or None once the host has gone."""
        chunks = [self._unread]
        while b"\n" not in chunks[-1]:
            chunks.append(os.read(self._input, 1 << 16))
            if not chunks[-1]:
                return None
        line, _, self._unread = b"".join(chunks).partition(b"\n")
        self.shared[BUSY] = 1
        request: Json = json.loads(line.decode())
        return request

    def put_back(self, request: Json) -> None:
        self._unread = _encode(request).encode() + b"\n" + self._unread

    def hand_over(self, pipe: int) -> None:
        """Gives what has been read, and not yet carried out, to the process that is to use the channel next."""
        unread, self._unread = self._unread, b""
        _write_all(pipe, len(unread).to_bytes(_LENGTH_BYTES, "big") + unread)

    def take_over(self, pipe: int) -> bool:
        """False if the other process died first."""
        header = os.read(pipe, _LENGTH_BYTES)
        left = int.from_bytes(header, "big")
        chunks = []
        while left > 0 and (chunk := os.read(pipe, min(left, 1 << 16))):
            chunks.append(chunk)
            left -= len(chunk)
        self._unread = b"" if left else b"".join(chunks)
        return bool(header) and not left

    def send(self, reply: Json) -> None:
        line = _encode(reply).encode() + b"\n"
        self.shared[BUSY] = 0
        _write_all(self._output, line)

    def close(self) -> None:
        if self._input >= 0:
            os.close(self._input)
            os.close(self._output)
            self._input = self._output = -1


def _write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]
