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
    """It opens a screen, or a list of `items`; with neither, it quits."""

    id: str
    label: str
    key: str  # it works from anywhere in the menu
    icon: str
    about: str
    build: Build | None = None
    items: tuple["Item", ...] = ()


def _battle(layout: str, app: App) -> Screen:
    return BattleScreen(app, generate_floor(fresh_seed(), layout))


def dropped_file(path: Path, wall: str | None, app: App) -> Screen:
    document = Document.read(path, wall)
    return open_replay(app, document) if is_replay(document) else BattleScreen(app, level_in(document, fresh_seed()))


CONTINUE = Item("continue", "Continue", "C", "candle", "Go on from where you left.", continue_run)
NEW_RUN = Item("new run", "New run", "R", "stairs", "Choose three explorers, and go down.", open_setup)
_DAILY = Item(
    "daily",
    "Daily run",
    "D",
    "moon",
    "Today's seed and party, the same for everyone.",
    partial(open_setup, length="Daily"),
)
PLAY = Item(
    "play", "Play", "P", "flare", "Take three lights to the bottom of the ruin.", items=(CONTINUE, NEW_RUN, _DAILY)
)
TUTORIAL = Item("tutorial", "Tutorial", "T", "eye", "Learn to steer the horde, in about five minutes.", open_tutorial)

_BATTLES = (
    Item(
        "hall", "Hall battle", "B", "shrine", "One floor, in a new hall of rooms and pillars.", partial(_battle, HALL)
    ),
    Item("maze", "Maze battle", "N", "seal", "One floor, in a perfect maze carved just now.", partial(_battle, MAZE)),
    Item("maze mode", "Maze mode", "M", "bricks", "Go down through ever larger mazes, for a score.", MazeSetup),
    Item("horde", "Horde", "H", "rat", "Thousands of creatures at once, all running downhill.", HordeSetup),
)
_WORKSHOP = (
    Item("lab", "Maze lab", "A", "spade", "Watch mazes being carved and solved, and compare the solvers.", open_lab),
    Item(
        "mouse",
        "Micromouse",
        "U",
        "mouse",
        "Race a mouse, ours or your own program, through contest mazes.",
        open_mouse,
    ),
    Item("editor", "Level editor", "E", "hammer", "Draw a level, have the planner test it, and play it.", open_editor),
)
_RECORDS = (
    Item("history", "History", "Y", "rewind", "Your best scores, and every run's recap and replay.", open_history),
    Item(
        "bestiary", "Bestiary", "I", "skull", "The creatures that you have met, and how each one moves.", open_bestiary
    ),
)
ENTRIES = (
    PLAY,
    TUTORIAL,
    Item(
        "battles",
        "Battles and mazes",
        "F",
        "rat",
        "A single floor, a descent through mazes, or a horde.",
        items=_BATTLES,
    ),
    Item("levels", "Levels and puzzles", "L", "idol", "Designed battles, puzzles, and your own levels.", LevelList),
    Item("workshop", "Workshop", "W", "hammer", "The maze lab, the micromouse and the level editor.", items=_WORKSHOP),
    Item("records", "Records", "O", "hourglass", "Best scores, past runs and the bestiary.", items=_RECORDS),
    Item("settings", "Settings", "S", "menu", "Sound, motion, the display and the keys.", SettingsScreen),
    Item("quit", "Quit", "Q", "door", "A run under way is already saved."),
)
ITEMS = tuple(item for entry in ENTRIES for item in (entry, *entry.items))
