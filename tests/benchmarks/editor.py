"""Frame times in the editor at 1080p, at rest and while painting: python -m tests.benchmarks.editor"""

import os
import time

import numpy as np

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

from game.content.floors import maze_floor
from game.session.editor.workbench import Workbench
from game.ui.editor.screen import EditorScreen
from tests.ui.driver import Driver


def milliseconds(step, count):
    seconds = []
    for index in range(count):
        started = time.perf_counter()
        step(index)
        seconds.append(time.perf_counter() - started)
    return 1000 * np.median(seconds)


def measure(window, cells):
    editor = window.show(EditorScreen(window.app, Workbench(maze_floor(*cells, seed=1))))
    width, height = editor.bench.size
    window.press("E")  # the eraser changes every wall that it meets

    def stroke(index):
        editor.painter.drag((1 + index, height // 4 * 2))
        window.app.frame(0)

    def click(index):
        editor.painter.erase_tile((2 + 2 * index, 2))
        window.app.frame(0)

    resting = milliseconds(lambda _: window.app.frame(0), 30)
    editor.painter.press((1, height // 4 * 2))
    painting = milliseconds(stroke, 16)
    editor.painter.release()
    after = milliseconds(click, 7)
    print(f"{width}x{height}: at rest {resting:.1f}, mid-stroke {painting:.1f}, after a stroke {after:.1f} ms")
    editor.bench.abandon()
    window.app.pop()


if __name__ == "__main__":
    driver = Driver((1920, 1080))
    for size in (9, 6), (30, 20), (100, 100), (256, 256), (1023, 1023):
        measure(driver, size)
