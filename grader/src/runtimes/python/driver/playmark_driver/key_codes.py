"""The numbers by which Windows programs ask about keys, with the plain name of each key."""

from __future__ import annotations

from string import ascii_lowercase, digits

_ROWS = {2: "1234567890", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm"}

#: A key's place on a PC keyboard, which the `keyboard` package takes in place of its name.
SCAN_CODES = {
    **{first + at: name for first, row in _ROWS.items() for at, name in enumerate(row)},
    **{1: "esc", 28: "enter", 57: "space", 72: "up", 75: "left", 77: "right", 80: "down"},
}
#: What `GetAsyncKeyState` takes.
VIRTUAL_KEYS = {
    **{ord(name.upper()): name for name in ascii_lowercase + digits},
    **{0x0D: "enter", 0x1B: "esc", 0x20: "space", 0x25: "left", 0x26: "up", 0x27: "right", 0x28: "down"},
}
#: Code that matches this tells keys by their numbers, so its words don't show which keys it uses.
USES_KEY_CODES = r"scan_code|KeyState|(is_pressed|_key|hotkey)\(\s*\d"
