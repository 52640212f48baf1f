"""Whole sittings at the real command, each in a process of its own: memory, frames, and whether numba was loaded.

`python -m tests.benchmarks.sessions [NAME...]`. It needs Linux.
Each runs with an empty cache, and again if it put anything there.
"""

import json
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import pygame

from game.cli import main
from game.ui.shell.app import App
from tests.benchmarks.harness import print_table
from tests.ui.driver import Driver
from tests.ui.footprint import peak_megabytes


def play_until(window, finished, most=120):
    """At the real pace, with the pointer sweeping over the window."""
    clock, deadline, (width, height) = pygame.Clock(), time.monotonic() + most, window.app.window.size
    for frame in range(10**9):
        if finished() or time.monotonic() > deadline:
            return
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(frame * 23 % width, frame * 7 % height)))
        window.app.pace(clock)


def lab(window, largest=None):
    """A search, then a sweep and its chart."""
    window.press("2")
    play_until(window, lambda: False, 2)
    window.press("3")
    tab = window.screen.comparing
    tab.largest = largest or tab.largest
    window.press("N")
    play_until(window, lambda: not tab.sweeping and tab.chart.picture and not tab.chart.worker.busy)
    assert tab.chart.picture


def horde(window):
    play_until(window, lambda: False, 12)


SESSIONS = {
    "lab": ("lab", lab),
    "large-sweep": ("lab", lambda window: lab(window, 200)),
    "horde": ("play --creatures 10000 --seed 1", horde),
    "large-horde": ("play --creatures 100000 --seed 1", horde),
}


def sit(name):
    command, script = SESSIONS[name]
    shown, flip = [], pygame.Window.flip

    class Watched(pygame.Window):
        def flip(self):
            shown.append(time.perf_counter())
            flip(self)

    def run(app):
        window = Driver.__new__(Driver)
        window.app, window.events_sent = app, 0
        window.settle()
        script(window)
        assert not app.has_crashed and not multiprocessing.active_children()
        gaps = [1e3 * (after - before) for before, after in pairwise(shown)]
        megabytes = peak_megabytes() + (resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)
        frames = (f"{np.percentile(gaps, share):.0f}" for share in (50, 99, 100))
        print(json.dumps([megabytes, "yes" if "numba" in sys.modules else "no", *frames]))
        app.quit()

    pygame.Window, App.run, sys.argv[1:] = Watched, run, command.split()
    main()


def rows(names):
    for name in names:
        with tempfile.TemporaryDirectory() as cache:
            for state in "empty", "filled":
                with tempfile.TemporaryDirectory() as home:
                    env = os.environ | {"NUMBA_CACHE_DIR": cache, "WATERSHED_HOME": home}
                    words = [sys.executable, "-m", __spec__.name, "--sit", name]
                    output = subprocess.run(words, env=env, check=True, stdout=subprocess.PIPE).stdout
                yield name, state, *json.loads(output.splitlines()[-1])
                if not any(Path(cache).iterdir()):
                    break


if __name__ == "__main__" and sys.argv[1:2] == ["--sit"]:
    sit(sys.argv[2])
elif __name__ == "__main__":
    header = "Session", "Cache", "Peak MB", "numba", "Between frames: median, ms", "99%", "Longest"
    print_table(header, rows(sys.argv[1:] or SESSIONS))
