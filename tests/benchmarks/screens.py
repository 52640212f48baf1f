"""Frame times on every screen, with the pointer sweeping over it, and the memory after them all. It needs a display."""

import os
import tempfile
import time

import numpy as np
import pygame

from tests.benchmarks.harness import print_table
from tests.ui.driver import Driver
from tests.ui.monkey import resident_megabytes
from tests.ui.scenes import SCENES, stage


def row(window, name):
    stage(window, name)
    times, (width, height) = [], window.app.window.size
    for frame in range(300):
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(frame * 11 % width, frame * height // 300)))
        started = time.perf_counter()
        window.app.frame(1 / 60)
        times.append(time.perf_counter() - started)
    return name, *(f"{np.percentile(times, share) * 1e3:.1f}" for share in (50, 99)), resident_megabytes()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WATERSHED_HOME"] = home
        window = Driver((1920, 1080))
        print_table(("Screen", "Median, ms", "99%, ms", "Resident MB so far"), [row(window, name) for name in SCENES])
        window.close()
