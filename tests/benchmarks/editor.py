"""Frame times and memory in the editor at 1080p: python -m tests.benchmarks.editor [WxH ...], in cells of maze"""

import os
import resource
import sys
import time

import numpy as np
import pygame

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

from game.content.generation.floors import maze_floor
from game.files import parse_size
from game.session.editor.workbench import Workbench
from game.ui.editor.screen import EditorScreen
from tests.ui.driver import Driver

SIZES = "9x6", "30x20", "95x65", "256x256", "500x500", "1023x1023"
STROKES, MOVES, PAUSE = 8, 30, 10


def paint(window, editor):
    """Time by the clock and by this thread, for each frame of some strokes across the map and of the pauses."""
    seconds, area = [], editor.view.camera.area

    def frame(kind=None, **details):
        if kind:
            pygame.event.post(pygame.Event(kind, **details))
        started = np.array([time.perf_counter(), time.thread_time()])
        window.app.frame(1 / 60)
        seconds.append([time.perf_counter(), time.thread_time()] - started)
        time.sleep(max(0, 1 / 60 - seconds[-1][0]))

    for stroke in range(STROKES):
        window.press("EB"[stroke % 2])
        ends = np.array([[-0.25, stroke / 20 - 0.2], [0.25, stroke / 30]]) * area.h + area.center
        first, *rest = np.linspace(*ends, MOVES).astype(int).tolist()
        frame(pygame.MOUSEMOTION, pos=first)
        frame(pygame.MOUSEBUTTONDOWN, pos=first, button=pygame.BUTTON_LEFT)
        for position in rest:
            frame(pygame.MOUSEMOTION, pos=position)
        frame(pygame.MOUSEBUTTONUP, pos=position, button=pygame.BUTTON_LEFT)
        for _ in range(PAUSE):
            frame()
    return 1000 * np.array(seconds)


def measure(window, cells):
    editor = window.show(EditorScreen(window.app, Workbench(maze_floor(*cells, seed=1))))
    for view, keys in ("whole map", ""), ("zoomed in", "+" * 12):
        window.press(*keys)
        (median, _), (slow, busy) = np.percentile(paint(window, editor), [50, 99], axis=0)
        size, memory = "{}x{}".format(*editor.bench.size), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{size}, {view}: median {median:.1f}, 99% {slow:.1f} ms ({busy:.1f} busy); peak {memory:.0f} MB")
    editor.bench.abandon()
    window.app.pop()


if __name__ == "__main__":
    driver = Driver((1920, 1080))
    for size in sys.argv[1:] or SIZES:
        measure(driver, parse_size(size))
