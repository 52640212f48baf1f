"""The real program in a real window, under Xvfb, driven by xdotool through every screen."""

import os
import queue
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from game.content.assets import catalog
from game.session import lore

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")

# The command as it is, except that it says which screen is on top whenever that changes.
WATCHED = """
from game.cli import main
from game.ui.app import App
draw, shown = App.draw, [None]
def watched(app):
    draw(app)
    if app.screen is not shown[0]:
        shown[0] = app.screen
        print(type(app.screen).__name__, flush=True)
App.draw = watched
main()
"""
PATIENCE = 150  # seconds; the first screens compile their kernels

# Keys, or a click as "x,y", and the screen that must follow.
TOUR = """
F1 Help, Escape TitleScreen
s SettingsScreen, Escape TitleScreen
t Tutorial, Escape Menu, k SetupScreen, Escape TitleScreen
b BattleScreen, 1230,22 Menu, Escape BattleScreen, F3 space F1 Help, Escape BattleScreen, Escape Menu, q TitleScreen
l LevelList, Return Puzzle, Escape Menu, q LevelList, Escape TitleScreen
i Bestiary, Escape TitleScreen
a LabScreen, 2 3 F1 Help, Escape LabScreen, Escape TitleScreen
u MouseScreen, Escape TitleScreen
e EditorScreen, ctrl+o Browser, Escape EditorScreen, Escape TitleScreen
m MazeSetup, Escape TitleScreen
h HordeSetup, Escape TitleScreen
r SetupScreen, space DoorsScreen, 1 RunBattle, i PartyView, Escape RunBattle, Escape Menu, q TitleScreen
c RunBattle, Escape Menu, q TitleScreen
y HistoryScreen, Escape TitleScreen
"""


@pytest.fixture
def display():
    read, write = os.pipe()
    server = subprocess.Popen(["Xvfb", "-displayfd", str(write), "-screen", "0", "1280x720x24"], pass_fds=[write])
    os.close(write)
    with os.fdopen(read) as answer:
        yield f":{answer.readline().strip()}"
    server.terminate()
    server.wait()


def test_every_screen_opens_and_goes_back(display):
    env = {key: value for key, value in os.environ.items() if key != "SDL_VIDEODRIVER"} | {"DISPLAY": display}
    lore.meet(catalog().kinds)  # or cards would open between the steps
    root, screens = Path(__file__).parents[2], queue.Queue()
    game = subprocess.Popen([sys.executable, "-c", WATCHED], cwd=root, env=env, stdout=subprocess.PIPE, text=True)
    threading.Thread(target=lambda: [screens.put(line.strip()) for line in game.stdout], daemon=True).start()

    def xdotool(*arguments):
        subprocess.run(["xdotool", *arguments], env=env, check=True)

    def next_screen():
        while (name := screens.get(timeout=PATIENCE)) == "Loading":
            pass
        return name

    try:
        assert next_screen() == "TitleScreen"
        xdotool("mousemove", "900", "20")
        for step in TOUR.strip().replace("\n", ", ").split(", "):
            *inputs, expected = step.split()
            for one in inputs:
                xdotool(*(("mousemove", *one.split(","), "click", "1") if "," in one else ("key", one)))
            print(step)  # shown if it fails
            assert next_screen() == expected
        xdotool("key", "q")
        assert game.wait(PATIENCE) == 0
    finally:
        game.kill()
        game.wait()
