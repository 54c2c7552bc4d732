"""Plays a turtle game on real Tk with one key, or none, at each moment, and prints what the window held at each.

A moment is a call to `input`, the first `update` after a pause or a timer, or a main loop with nothing left to do.
Keys go through the X server. Nothing of the driver is used but its seeding.
"""

from __future__ import annotations

import json
import math
import os
import runpy
import subprocess
import sys
import time
import turtle
from importlib import import_module
from typing import Any

real: Any = turtle
entry, seed, *keys = sys.argv[1:]
moments: list[dict[str, Any]] = []
results = os.fdopen(os.dup(1), "w")
has_paused = False


def describe(screen: Any, actor: Any) -> dict[str, Any]:
    east, north = actor._orient
    described = {"x": actor.xcor(), "y": actor.ycor(), "heading": math.degrees(math.atan2(north, east)) % 360}
    if actor.isvisible() and actor.turtle._type == "polygon":
        xs = screen.cv.coords(actor.turtle._item)[::2]
        described["width"] = (max(xs) - min(xs)) / screen.xscale
    return described


def finish() -> None:
    print(json.dumps({"moments": moments}), file=results, flush=True)
    os._exit(0)


def next_key() -> str:
    screen = turtle.Screen()
    canvas: Any = screen.getcanvas()
    texts = [canvas.itemcget(item, "text") for item in canvas.find_all() if canvas.type(item) == "text"]
    moments.append({"actors": [describe(screen, actor) for actor in screen.turtles()], "texts": texts})
    if len(moments) > len(keys):
        finish()
    return keys[len(moments) - 1]


def press(canvas: Any) -> None:
    if key := next_key():
        subprocess.run(["xdotool", "key", "--delay", "0", key], check=True)
        # A round trip, after which the key's events are in Tk's queue.
        canvas.winfo_pointerxy()


def main() -> None:
    sleep, update, ontimer = time.sleep, real.TurtleScreenBase._update, real.TurtleScreenBase._ontimer

    def paused() -> None:
        global has_paused
        has_paused = True

    def sleep_and_note(seconds: float) -> None:
        sleep(seconds)
        paused()

    def update_at_moment(screen: Any) -> None:
        global has_paused
        if has_paused and sys._getframe(1).f_code.co_name == "update":
            has_paused = False
            press(screen.cv)
        update(screen)

    def mainloop(screen: Any) -> None:
        while True:
            if screen.cv.tk.call("after", "info"):
                screen.cv.tk.dooneevent()
            else:
                screen.cv.update()
                press(screen.cv)
                screen.cv.update()

    def set_timer(screen: Any, handler: Any, ms: int) -> None:
        def run() -> None:
            paused()
            handler()

        ontimer(screen, run, ms)

    patch = import_module("playmark_driver.patching").patch
    patch(time, sleep=sleep_and_note)
    patch(sys.modules["builtins"], input=lambda _prompt="": next_key())
    patch(real.TurtleScreenBase, _update=update_at_moment, mainloop=mainloop, _ontimer=set_timer)
    randomness = import_module("playmark_driver.randomness")
    randomness.install()
    randomness.seed(int(seed))
    os.dup2(2, 1)
    sys.path.insert(0, os.path.dirname(entry))
    try:
        runpy.run_path(entry, run_name="__main__")
    except SystemExit:
        pass
    finish()


if __name__ == "__main__":
    main()
