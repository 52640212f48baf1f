"""Where the title screen leads."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.content.files.boards import level_in
from game.content.generation.floors import HALL, MAZE, generate_floor
from game.files import Document
from game.rng import fresh_seed
from game.session.run.header import is_replay
from game.ui.battle import BattleScreen
from game.ui.common.settings import SettingsScreen
from game.ui.editor import open_editor
from game.ui.lab import open_lab
from game.ui.modes.horde import HordeSetup
from game.ui.modes.maze_setup import MazeSetup
from game.ui.mouse import open_mouse
from game.ui.run import continue_run, open_history, open_replay, open_setup
from game.ui.shell.app import App
from game.ui.shell.screen import Screen
from game.ui.teaching import open_bestiary, open_tutorial
from game.ui.title.levels import LevelList

Build = Callable[[App], Screen]


class Item(NamedTuple):
    label: str
    key: str
    icon: str
    about: str
    build: Build | None  # None quits


def _hall_battle(app: App) -> Screen:
    return BattleScreen(app, generate_floor(fresh_seed(), HALL))


def _maze_battle(app: App) -> Screen:
    return BattleScreen(app, generate_floor(fresh_seed(), MAZE))


def dropped_file(path: Path, wall: str | None, app: App) -> Screen:
    document = Document.read(path, wall)
    return open_replay(app, document) if is_replay(document) else BattleScreen(app, level_in(document, fresh_seed()))


CONTINUE = Item("Continue", "C", "candle", "Go on from where you left.", continue_run)
NEW_RUN = Item(
    "New run",
    "R",
    "stairs",
    "Choose three explorers and go down: three acts, or a quick three floors.",
    open_setup,
)
TUTORIAL = Item("Tutorial", "T", "eye", "Learn to steer the horde, in about five minutes.", open_tutorial)

# Each group is its rows of items.
GROUPS: dict[str, tuple[tuple[Item, ...], ...]] = {
    "The run": (
        (CONTINUE, NEW_RUN),
        (
            Item(
                "Daily run",
                "D",
                "moon",
                "Today's seed and party, the same for everyone. Retry it freely.",
                partial(open_setup, length="Daily"),
            ),
            TUTORIAL,
        ),
    ),
    "More to play": (
        (
            Item(
                "Hall battle",
                "B",
                "husk",
                "A new hall of rooms and pillars. Open two seals, and get out before it floods.",
                _hall_battle,
            ),
            Item(
                "Maze battle",
                "N",
                "seal",
                "A battle in a perfect maze, carved just now. You dig the shortcuts.",
                _maze_battle,
            ),
        ),
        (
            Item(
                "Maze mode",
                "M",
                "bricks",
                "Go down through ever larger mazes, for a score.",
                MazeSetup,
            ),
            Item(
                "Horde",
                "H",
                "rat",
                "Thousands of creatures at once, all running downhill.",
                HordeSetup,
            ),
        ),
        (
            Item(
                "Levels and puzzles",
                "L",
                "idol",
                "Designed battles, puzzles with a known solution, and your own levels.",
                LevelList,
            ),
        ),
    ),
    "Workshop": (
        (
            Item(
                "Maze lab",
                "A",
                "spade",
                "Watch mazes being carved and solved, and compare the solvers.",
                open_lab,
            ),
            Item(
                "Micromouse",
                "U",
                "mouse",
                "Race a mouse, ours or your own program, through contest mazes.",
                open_mouse,
            ),
        ),
        (
            Item(
                "Level editor",
                "E",
                "hammer",
                "Draw a level, have the planner test it, and play it.",
                open_editor,
            ),
        ),
    ),
    "": (
        (
            Item(
                "History",
                "Y",
                "rewind",
                "Your past runs, each with its recap and its replay.",
                open_history,
            ),
            Item(
                "Bestiary",
                "I",
                "skull",
                "The creatures that you have met, and how each one moves.",
                open_bestiary,
            ),
        ),
        (
            Item(
                "Settings",
                "S",
                "menu",
                "Sound, motion, the display and the keys.",
                SettingsScreen,
            ),
            Item("Quit", "Q", "door", "A run under way is already saved.", None),
        ),
    ),
}
