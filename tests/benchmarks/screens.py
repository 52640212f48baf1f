"""Every screen: its frames with the pointer sweeping over it, the memory, and the idle load.

`python -m tests.benchmarks.screens [WxH]`. It needs Linux and a display.
"""

import gc
import os
import sys
import tempfile
import time
from functools import partial

import numpy as np
import pygame

import game.cli  # noqa: F401  (the real program has it loaded)
from game.files import parse_size
from game.ui.lab.model import Recipe
from tests.benchmarks.harness import print_table
from tests.ui.driver import Driver
from tests.ui.footprint import peak_megabytes, resident_megabytes
from tests.ui.scenes import SCENES, lab_after, view

FRAMES = 200


def lab_playing(recipe, *keys):
    return lambda window: lab_after(window, recipe, *keys)


def lab_sweeping(window):
    lab_after(window, Recipe(14, 11, 12), "3")
    window.press("N")


def mouse_running(window):
    window.press("U")
    window.click("Race")


def planner_playing(window):
    window.press("B")
    window.screen.watch_planner()


def replay_playing(window):
    SCENES["run-ending"](window)
    window.press("W")


MOVING = {
    "planner-playing": planner_playing,
    "replay-playing": replay_playing,
    "lab-carving": lab_playing(Recipe(14, 11, 1)),
    "lab-solving": lab_playing(Recipe(14, 11, 1), "2"),
    "lab-sweeping": lab_sweeping,
    "lab-carving-140x110": lab_playing(Recipe(140, 110, 1)),
    "lab-solving-140x110": lab_playing(Recipe(140, 110, 1), "2"),
    "mouse-running": mouse_running,
}
DIALOGS = {
    name: lambda window, keys=keys: window.press(*keys.split())
    for name, keys in {
        "editor-new": "E Ctrl+N",
        "browser": "E Ctrl+O",
        "lab-characters": "A 4 V",
        "mouse-mazes": "U O",
        "mouse-mice": "U P",
        "mouse-motion": "U M",
        "mouse-trial": "U T",
        "pause": "B Esc",
    }.items()
}
LARGEST = {
    "lab-carving-1000x1000": lab_playing(Recipe(1000, 1000, 1)),
    "lab-solving-1000x1000": lab_playing(Recipe(1000, 1000, 1), "2"),
}


def timed(frame, times, seconds):
    started = time.thread_time()
    frame(seconds)
    times.append(time.thread_time() - started)


def row(window, name, scene):
    window.app.frame = partial(timed, window.app.frame, on_the_way := [])
    view(window, scene)
    del window.app.frame
    times, (width, height), clock = [], window.app.window.size, pygame.Clock()
    for frame in range(FRAMES):
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(frame * 11 % width, frame * height // FRAMES)))
        timed(window.app.frame, times, 1 / 60)
        clock.tick(60)
    shares = (f"{np.percentile(times, share) * 1e3:.1f}" for share in (50, 99))
    return name, round(max(on_the_way) * 1e3), *shares, resident_megabytes(), peak_megabytes()


def idle_load(window, name, *events):
    """The share of one core, over five seconds of the real loop after it has come to rest."""
    view(window, name)
    for kind in events:
        window.send(kind)
    window.wait(10, 0.5)
    started, used, clock = time.perf_counter(), time.process_time(), pygame.Clock()
    while time.perf_counter() - started < 5:
        window.app.pace(clock)
    return f"{(time.process_time() - used) / (time.perf_counter() - started):.1%}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WATERSHED_HOME"] = home
        window, header = (
            Driver(parse_size(sys.argv[1] if sys.argv[1:] else "1920x1080")),
            ("Screen", "Longest on the way, CPU ms", "Median, ms", "99%, ms", "Resident MB", "Peak MB so far"),
        )
        gc.freeze()  # as the command does
        print_table(header, (row(window, *scene) for scene in (SCENES | DIALOGS | MOVING).items()))
        loads = [(name, idle_load(window, name)) for name in ("title", "battle", "lab-solve", "horde")]
        print_table(("Left alone", "CPU"), [*loads, ("minimised", idle_load(window, "title", pygame.WINDOWMINIMIZED))])
        window.send(pygame.WINDOWRESTORED)
        print_table(header, [row(window, *scene) for scene in LARGEST.items()])
        window.close()
