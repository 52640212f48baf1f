"""Start-up, frame times and memory of the real window. It needs Linux, and a display such as xvfb-run gives."""

import json
import os
import subprocess
import sys
import tempfile
import time

from tests.benchmarks.harness import print_table

# Runs the real command, and stops it at the first frame of the wanted screen.
LAUNCH = """
import json, resource, sys, time
from game.ui.shell.app import App
wanted, frame, gaps = sys.argv.pop(1), App.frame, [time.time()]
def watched(app, seconds):
    frame(app, seconds)
    gaps.append(time.time())
    if type(app.screen).__name__ == wanted:
        peaks = [resource.getrusage(who).ru_maxrss / 1024 for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
        own = [int(line.split()[1]) / 1024 for line in open("/proc/self/status") if line.startswith("VmHWM")]
        print(json.dumps([gaps[1:], own[0], peaks[1]]))
        app.quit()
App.frame = watched
from game.cli import main
main()
"""


def launch(label, screen, *arguments, repeats=7, env=None):
    runs = []
    for _ in range(repeats):
        started = time.time()
        command = [sys.executable, "-c", LAUNCH, screen, *arguments]
        frames, own, child = json.loads(subprocess.run(command, capture_output=True, check=True, env=env).stdout)
        stall = max((b - a for a, b in zip(frames, frames[1:], strict=False)), default=0)  # noqa: RUF007
        runs.append((frames[-1] - started, stall, own, child))
    seconds, stall, own, child = sorted(runs)[repeats // 2]
    return [label, f"{seconds:.2f}", f"{stall * 1e3:.0f}", f"{own:.0f}", f"{child:.0f}"]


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
            started = time.perf_counter()
            for event in pygame.event.get():
                window.app.inputs._dispatch(event)
            window.screen.update(1 / 60)
            window.app.draw()
            drawing.append(time.perf_counter() - started)
            window.app.window.flip()
            whole.append(time.perf_counter() - started)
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
    rows = [launch("Title", "TitleScreen"), launch("Battle", "BattleScreen", "play")]
    for name, screen, command in ("Battle", "BattleScreen", "play"), ("Lab", "LabScreen", "lab"):
        with tempfile.TemporaryDirectory() as empty:
            cold = os.environ | {"NUMBA_CACHE_DIR": empty}
            rows.append(launch(f"{name}, first run", screen, command, repeats=1, env=cold))
    print_table(["Launch to", "Seconds", "Longest frame, ms", "Peak MB", "Compiler's peak MB"], rows)
    print()
    print_table(["Frame at 1920x1080", "Median, ms", "99%, ms", "With display: median", "99%"], list(frame_rows()))
