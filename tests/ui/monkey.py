"""Seeded random input, from the title onward: `python -m tests.ui.monkey 100000 [SEED]`. It needs Linux."""

import contextlib
import importlib
import json
import os
import pkgutil
import random
import secrets
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pygame
from msgspec.structs import replace

import game.lab.charts
import game.ui
from game.compiling import switch
from game.resources import ASSETS, LEVELS
from game.ui.kit.keys import NAMES
from game.ui.title import TitleScreen
from tests.ui.driver import Driver
from tests.ui.footprint import heap_megabytes, peak_megabytes, resident_megabytes

SIZES = (800, 450), (1024, 600), (1280, 720), (1366, 768), (900, 1000)
WORDS = "7", "42", "0", "-1", "999999999999", "Надежда", "é b", "$x^2$", "[b]"
KEYS = sorted(set(NAMES.values()) - {"F11"})
# These lead outside the scratch folder: to a file browser, or to a program of the monkey's spelling.
OFF_LIMITS = "Browser", "MazeDialog", "MiceDialog", "CompareScreen"


class Monkey:
    def __init__(self, seed, folder):
        self.rng, self.window, self.seen = random.Random(seed), Driver((1024, 600)), Counter()
        (folder / "noise.bin").write_bytes(self.rng.randbytes(300))
        (folder / "empty.txt").touch()
        samples = [*sorted(LEVELS.glob("*.toml"))[:4], *sorted((ASSETS / "mouse").rglob("*.txt"))[:2]]
        for sample in samples:
            (folder / sample.name).write_bytes(sample.read_bytes())
        self.files = [*sorted(folder.glob("*.*")), folder, folder / "missing"]

    def go_home(self):
        self.window.app.quit()
        self.window.app.window.size = SIZES[1]
        self.window.app.change_settings(replace(self.window.app.settings, interface_scale=1))  # a page of one size
        self.window.show(TitleScreen(self.window.app))

    def act(self):
        window, rng = self.window, self.rng
        if not window.app.screens or rng.random() < 0.008:
            self.go_home()
        name = type(window.screen).__name__
        self.seen[name] += 1
        if any(word in name for word in OFF_LIMITS):
            window.app.pop()
            return
        rng.choices(*zip(*self.actions().items(), strict=True))[0]()

    def actions(self):
        window, rng = self.window, self.rng
        controls = [control for control in window.screen.controls.shown if control.usable]

        def anywhere():
            return rng.uniform(-5, window.canvas.rect.w + 5), rng.uniform(-5, window.canvas.rect.h + 5)

        def resize():
            window.app.window.size = rng.choice(SIZES)
            window.settle()

        return {
            lambda: window.click(rng.choice(controls).rect.center if controls else anywhere()): 20,
            lambda: window.click(anywhere(), rng.choice((1, 1, 1, 2, 3))): 14,
            lambda: window.drag(anywhere(), anywhere(), rng.choice((1, 3))): 4,
            lambda: window.hover(anywhere()): 14,
            lambda: window.press(rng.choice(("", "", "", "Shift+", "Ctrl+")) + rng.choice(KEYS)): 14,
            lambda: window.press(rng.choice(("Up", "Down", "Left", "Right", "Enter", "Tab", "Space"))): 20,
            lambda: window.send(pygame.MOUSEWHEEL, y=rng.choice((-1, 1, 3))): 3,
            lambda: window.send(pygame.CONTROLLERBUTTONDOWN, button=rng.randrange(11)): 1,
            lambda: window.type(rng.choice(WORDS)): 3,
            lambda: window.wait(0.6, 0.2): 5,
            lambda: window.drop(rng.choice(self.files)): 0.5,
            resize: 0.3,
        }


def play(count, seed):
    """Ten rounds of events. After each it goes back to the title, and prints what the process still holds."""
    switch.has_compiler = False  # or its memory would look like growth, and hide any that is ours
    screens = [module.name for module in pkgutil.walk_packages(game.ui.__path__, "game.ui.")]
    for name in *screens, "tcod":  # these load on first use, which would look like growth
        importlib.import_module(name)
    secrets.randbelow = random.Random(seed).randrange  # new floors and mazes are seeded too
    monkey = Monkey(seed, Path.cwd())
    for tenth in range(1, 11):
        while monkey.window.events_sent < count * tenth // 10:
            monkey.act()
        monkey.go_home()
        monkey.window.wait(3, 0.5)  # for the last screen's music, of up to 3 MB, to give way to the title's
        held = {"heap MB": round(heap_megabytes(), 1), "resident MB": resident_megabytes(), "peak MB": peak_megabytes()}
        print(json.dumps({"events": monkey.window.events_sent, **held}), flush=True)
    monkey.window.close()
    print(json.dumps({"screens": monkey.seen}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ |= dict.fromkeys(("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"), "dummy")
        os.environ |= {"WATERSHED_HOME": scratch, "HOME": scratch}
        play(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
