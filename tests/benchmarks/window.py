"""Start-up, frame times and memory of the real window. It needs Linux, and a display such as xvfb-run gives."""

import json
import os
import subprocess
import sys
import tempfile
import time

from tests.benchmarks.harness import print_table, spell_times

# Runs the real command, and stops it at the first frame.
LAUNCH = """
import json, sys, time
from game.ui.shell.app import App
from tests.ui.footprint import peak_megabytes
frame = App.frame
def watched(app, seconds):
    frame(app, seconds)
    assert not app.has_crashed
    print(json.dumps([time.time(), time.process_time(), peak_megabytes(), "numba" in sys.modules]))
    sys.exit()
App.frame = watched
from game.cli import main
main()
"""


def launch(label, *arguments, repeats=5):
    """Each time with an empty cache."""
    runs = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as empty:
            env, started = os.environ | {"NUMBA_CACHE_DIR": empty, "WATERSHED_HOME": empty}, time.time()
            done = subprocess.run([sys.executable, "-c", LAUNCH, *arguments], capture_output=True, check=True, env=env)
        shown, *rest = json.loads(done.stdout.splitlines()[-1])
        runs.append((shown - started, *rest))
    *times, megabytes, compiler = sorted(runs)[repeats // 2]
    return [label, spell_times(times), megabytes, "yes" if compiler else "no"]


def frame_rows():
    import numpy as np
    import pygame

    from game.content.generation.floors import HALL, generate_floor
    from game.ui.battle import BattleScreen
    from tests.ui.driver import Driver

    window = Driver((1920, 1080))

    def row(label, before_frame):
        drawing, whole = [], []
        for number in range(600):
            before_frame(number)
            started = time.thread_time()
            for event in pygame.event.get():
                window.app.inputs._dispatch(event)
            window.screen.update(1 / 60)
            window.app.draw()
            drawing.append(time.thread_time() - started)
            window.app.window.flip()
            whole.append(time.thread_time() - started)
        return [
            label,
            *(f"{1e3 * np.percentile(times, share):.1f}" for times in (drawing, whole) for share in (50, 99)),
        ]

    def hover(number):
        x, y = battle.state.board.point(battle.state.entities.tile[0])
        position = battle.view.camera.middle((x + number % 5 - 2, y + number // 5 % 5 - 2))
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=position))

    def play(number):
        if not battle.view.playback:
            battle.battle.rewinds = 1
            battle.rewind() if battle.battle.can_rewind else battle.end_turn()

    battle = window.show(BattleScreen(window.app, generate_floor(3, HALL), overlay=True))
    yield row("Overlay on", lambda number: None)
    yield row("Overlay on, a new tile hovered every frame", hover)
    window.press("F3")
    yield row("A new tile hovered every frame", hover)
    yield row("Rounds being animated", play)


if __name__ == "__main__":
    rows = [launch("Title"), launch("Battle", "play"), launch("Lab", "lab"), launch("Micromouse", "mouse")]
    print_table(["Launch to", "Seconds (CPU)", "Peak MB", "numba"], rows)
    print()
    print_table(["Frame at 1920x1080", "Median, CPU ms", "99%, ms", "With display: median", "99%"], list(frame_rows()))
