"""Whole sittings at the real command, each in a process of its own: memory, frames, and whether numba was loaded.

`python -m tests.benchmarks.sessions [NAME...]`. It needs Linux.
Each runs with an empty cache, and again if it put anything there.
"""

import json
import multiprocessing
import os
import pickle
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame

from game.cli import main
from game.content.assets import catalog
from game.content.campaign import GENTLE
from game.session.run.active import ActiveRun
from game.ui.run.recap import RecapScreen
from game.ui.shell import window as opening
from game.ui.shell.app import App
from game.ui.title import TitleScreen
from tests.benchmarks.harness import print_table
from tests.session.run.runs import bot_run, party
from tests.ui.driver import Driver
from tests.ui.footprint import peak_megabytes
from tests.ui.run.between import to_next_floor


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


def run(window):
    """A whole run that the planner has won, with each command pointed at and each round shown."""
    plan = pickle.load(sys.stdin.buffer)
    window.app.profile.meet(catalog().kinds)
    active = ActiveRun.begin(plan.terms, party())
    active.save()
    active.close()
    window.show(TitleScreen(window.app))
    window.press("C")
    for visit in plan.visits:
        to_next_floor(window)
        battle = window.screen
        window.press("H")
        for command in (command for played in visit.rounds for command in played.commands):
            play_until(window, lambda: False, 0.2)
            assert battle.do(command)
            while battle.view.playback:
                window.app.frame(0.1)
        window.wait(1)
        window.press("Enter")
    assert isinstance(window.screen, RecapScreen)


def horde(window):
    play_until(window, lambda: False, 12)


SESSIONS = {
    "run": ("", run),
    "lab": ("lab", lab),
    "large-sweep": ("lab", lambda window: lab(window, 200)),
    "horde": ("play --creatures 10000 --seed 1", horde),
    "large-horde": ("play --creatures 100000 --seed 1", horde),
}


def _largest_child():
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10


def sit(name):
    command, script = SESSIONS[name]
    shown, flip = [], pygame.Window.flip

    class Watched(pygame.Window):
        def flip(self):
            shown.append((time.perf_counter(), time.thread_time()))
            flip(self)

    def scripted(app):
        window = Driver.__new__(Driver)
        window.app, window.events_sent = app, 0
        window.settle()
        early = _largest_child()  # opening the display forks, and that brief copy of us is no memory of its own
        script(window)
        assert not app.has_crashed and not multiprocessing.active_children()
        gaps = 1e3 * np.diff(shown, axis=0)
        megabytes = peak_megabytes() + (_largest_child() if _largest_child() > early else 0)
        frames = ("{:.0f} ({:.0f})".format(*np.percentile(gaps, share, axis=0)) for share in (50, 99, 100))
        print(json.dumps([megabytes, "yes" if "numba" in sys.modules else "no", *frames]))
        app.quit()

    opening._window = partial(Watched, *opening._window.args, **opening._window.keywords)
    App.run, sys.argv[1:] = scripted, command.split()
    main()


def won_run():
    run = next(run for seed in range(40) if (run := bot_run(seed, difficulty=GENTLE)).result == "won")
    return pickle.dumps(SimpleNamespace(terms=run.terms, visits=run.visits))


def rows(names):
    for name in names:
        given = won_run() if name == "run" else b""
        with tempfile.TemporaryDirectory() as cache:
            for state in "empty", "filled":
                with tempfile.TemporaryDirectory() as home:
                    env = os.environ | {"NUMBA_CACHE_DIR": cache, "WATERSHED_HOME": home}
                    words = [sys.executable, "-m", __spec__.name, "--sit", name]
                    output = subprocess.run(words, input=given, env=env, check=True, stdout=subprocess.PIPE).stdout
                yield name, state, *json.loads(output.splitlines()[-1])
                if not any(Path(cache).iterdir()):
                    break


if __name__ == "__main__" and sys.argv[1:2] == ["--sit"]:
    sit(sys.argv[2])
elif __name__ == "__main__":
    header = "Session", "Cache", "Peak MB", "numba", "Between frames: median ms (CPU)", "99%", "Longest"
    print_table(header, rows(sys.argv[1:] or SESSIONS))
