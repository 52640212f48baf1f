"""The real program in a real window, under Xvfb, driven by xdotool through every screen."""

import importlib
import itertools
import json
import os
import pkgutil
import queue
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import game.ui
from game.content.assets import catalog
from game.session.modes.mode import Mode
from game.session.profile import Profile
from game.ui.shell.stack import Layer
from tests.ui.scenes import save_run

PATIENCE = 150  # seconds; the first screens compile their kernels

# Each step is some inputs, then the screen that must follow. An input is a key, or @ and a control to click.
# With "...", the inputs are repeated until that screen comes.
NEWCOMER = """
t Tutorial, Escape Menu, k SetupScreen, k KitDialog, Escape SetupScreen, space SceneScreen, space MapScreen
1 space ... Card, Escape RunFloor
F1 Help, Escape RunFloor, @menu Menu, q TitleScreen
t Tutorial, h space Return ... TutorialEnding, Return FirstFloor, k TitleScreen
"""
VETERAN = """
F1 Help, Escape TitleScreen
s SettingsScreen, @Help Help, Escape SettingsScreen, Escape TitleScreen
b BattleScreen, F3 space F1 Help, Escape BattleScreen, space ... Ending, q TitleScreen
l LevelList, Return Puzzle, Escape Menu, q LevelList, Escape TitleScreen
i Bestiary, Escape TitleScreen
a LabScreen, @Export ExportDialog, Escape LabScreen, 2 3 F1 Help, Escape LabScreen
5 4 v CharactersDialog, Escape LabScreen, Escape TitleScreen
u MouseScreen, o MazeDialog, Escape MouseScreen, m MotionDialog, Escape MouseScreen
t TrialDialog, Escape MouseScreen, d DrawingScreen, Escape MouseScreen, c CompareScreen, Escape MouseScreen
@Mouse_0 MiceDialog, a Return x Escape MiceDialog, Escape MouseScreen, Escape TitleScreen
e EditorScreen, @Open Browser, Escape EditorScreen, @New NewLevel, Escape EditorScreen
t Playtest, Escape Menu, q EditorScreen, Escape TitleScreen
m MazeSetup, space Carving, space MazeFloor, Escape Menu, q MazeSetup, Escape TitleScreen
h HordeSetup, space Horde, space Escape Menu, q HordeSetup, Escape TitleScreen
c ForgeScreen, i PartyView, Escape ForgeScreen, space MapScreen, 1 ... RunFloor
space e ... Ending, Escape RunFloor, Escape Menu, @Abandon_the_run Menu, @Abandon RecapScreen
w Viewer, Escape RecapScreen, Escape TitleScreen
y HistoryScreen, Escape TitleScreen
F12 CrashScreen, Escape TitleScreen
"""


def steps(tour):
    return [step.split() for step in tour.strip().replace("\n", ", ").split(", ")]


def test_the_tours_name_every_screen():
    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        importlib.import_module(module.name)

    def leaves(kind):
        below = [child for child in kind.__subclasses__() if child.__module__.startswith("game.")]
        return set().union(*map(leaves, below)) if below else {kind.__name__}

    assert (leaves(Layer) | leaves(Mode)) - {step[-1] for step in steps(NEWCOMER + VETERAN.lstrip())} == set()


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    read, write = os.pipe()
    server = subprocess.Popen(["Xvfb", "-displayfd", str(write), "-screen", "0", "1280x720x24"], pass_fds=[write])
    os.close(write)
    with os.fdopen(read) as answer:
        yield f":{answer.readline().strip()}"
    server.terminate()
    server.wait()


class Game:
    def __init__(self, display, command):
        self.env = {key: value for key, value in os.environ.items() if key != "SDL_VIDEODRIVER"} | {"DISPLAY": display}
        root = Path(__file__).parents[2]
        self.process = subprocess.Popen(command, cwd=root, env=self.env, stdout=subprocess.PIPE, text=True)
        self.reports, self.sent = queue.Queue(), 0
        self.taken, self.screen, self.controls = 0, "", {}
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for line in self.process.stdout:
            if line.startswith("["):
                self.reports.put(json.loads(line))
        self.reports.put(None)

    def wait_until(self, reached):
        while not reached():
            report = self.reports.get(timeout=PATIENCE)
            assert report, "the game has ended"
            self.taken, self.screen, self.controls = report

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True)

    def send(self, given):
        if given.startswith("@"):
            self.xdotool("mousemove", *self.controls[given[1:].replace("_", " ")], "click", 1)
        else:
            self.xdotool("key", given)
        self.sent += 1
        self.wait_until(lambda: self.taken >= self.sent)

    def take(self, *step):
        *inputs, expected = step
        if inputs[-1] == "...":
            repeated = itertools.islice(itertools.cycle(inputs[:-1]), 600)
            inputs = itertools.takewhile(lambda _: self.screen != expected, repeated)
        for given in inputs:
            self.send(given)
        assert self.screen == expected, step


@pytest.mark.parametrize(("tour", "status"), [(NEWCOMER, 0), (VETERAN, 1)], ids=["newcomer", "veteran"])
def test_every_screen_opens_and_goes_back(display, tour, status):
    take_tour(display, [sys.executable, "-m", "tests.ui.watched"], tour, status)


def take_tour(display, command, tour, status):
    if tour == VETERAN:
        Profile().meet(catalog().kinds)  # or cards would open between the steps
        save_run(lambda run: run.phase == "forge")
    game = Game(display, command)
    try:
        game.wait_until(lambda: game.screen == "TitleScreen")
        game.xdotool("mousemove", 900, 20)
        for step in steps(tour):
            game.take(*step)
        game.xdotool("key", "q")
        assert game.process.wait(PATIENCE) == status  # 1 after a crash
    finally:
        game.process.kill()
        game.process.wait()
