"""The pointer: where it is, which buttons are held, and which widget and canvas item its events go to."""

from __future__ import annotations

from .bindings import Bindings
from .desk import desk
from .display import Event, dispatch, display
from .keyboard import bindings_of
from .node import Node

_BUTTON_STATES = {"1": 0x100, "2": 0x200, "3": 0x400}


class Pointer:
    def __init__(self) -> None:
        self.place = (0, 0)
        self.held: frozenset[str] = frozenset()
        #: The game has asked where the pointer is, with `winfo_pointerxy` or the like.
        self.is_polled = False
        #: The widget under the pointer, and the bindings of its item there. As in Tk, both stay while a button is held.
        self._node: Node | None = None
        self._item: list[Bindings] = []

    def move(self, x: float, y: float) -> None:
        place = (round(x), round(y))
        if self._node and place == self.place:
            return
        self.place = place
        self._pick()
        self._send("Motion", "")

    def button(self, number: str, down: bool) -> None:
        # Things may have moved since the pointer did.
        self._pick()
        self.held = self.held | {number} if down else self.held - {number}
        self._send("ButtonPress" if down else "ButtonRelease", number)

    def _pick(self) -> None:
        # A press that closes its window may never be followed by its release.
        if self._node and self._node.is_destroyed:
            self.held = frozenset()
        if self.held:
            return
        node = desk.node_at(*self.place)
        # Turtle's window takes a click anywhere, since a game may use more room than the window shows.
        if not node and desk.field is desk.turtle_canvas:
            node = desk.field
        if node is not self._node:
            self._send("Leave", "")
            self._node, self._item = node, []
            self._send("Enter", "")
        if node and node.drawing and not node.is_destroyed:
            before, self._item = self._item, node.drawing.pick(*self._within(node))
            if list(map(id, before)) != list(map(id, self._item)):
                self._send("Leave", "", before)
                self._send("Enter", "", self._item)

    def _within(self, node: Node) -> tuple[int, int]:
        box = desk.box_of(node)
        return self.place[0] - box.x, self.place[1] - box.y

    def _send(self, kind: str, button: str, targets: list[Bindings] | None = None) -> None:
        node = self._node
        if not node or node.is_destroyed or not display.windows:
            return
        (x, y), (x_root, y_root) = self._within(node), self.place
        state = sum(_BUTTON_STATES[held] for held in self.held)
        event = Event(type=kind, num=int(button or 0), widget=node.widget, state=state)
        event.x, event.y, event.x_root, event.y_root = x, y, x_root, y_root
        dispatch(event, button, [*self._item, *bindings_of(node)] if targets is None else targets, self.held)


pointer = Pointer()
