"""Where the title screen leads. Each screen is imported as it is opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from game.files import Document
from game.session.run.header import is_replay
from game.ui.preparation import BATTLE_KERNELS
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

Build = Callable[[App], Screen]


class Item(NamedTuple):
    label: str
    key: str
    icon: str
    about: str
    build: Build | None  # None quits
    kernels: str | None = BATTLE_KERNELS


def _named(name: str, **options: object) -> Build:
    def build(app: App) -> Screen:
        screen: Screen = resolve_name(f"game.ui.{name}")(app, **options)
        return screen

    return build


def _floor(layout: str, app: App) -> Screen:
    from game.content.generation.floors import HALL, MAZE, generate_floor
    from game.rng import fresh_seed
    from game.ui.battle import BattleScreen

    return BattleScreen(app, generate_floor(fresh_seed(), HALL if layout == "hall" else MAZE))


def tutorial_then(then: Callable[[], None]) -> Build:
    return _named("teaching:open_tutorial", then=then)


def dropped_file(path: Path, app: App) -> Screen:
    from game.content.files.boards import level_in
    from game.rng import fresh_seed
    from game.ui.battle import BattleScreen
    from game.ui.run import open_replay

    document = Document.read(path)
    return open_replay(app, document) if is_replay(document) else BattleScreen(app, level_in(document, fresh_seed()))


_MODES, _LAB, _MOUSE = "game.ui.modes.warmup", "game.ui.lab.warmup", "game.mouse.warmup"

CONTINUE = Item("Continue", "C", "candle", "Go on from where you left.", _named("run:continue_run"))
NEW_RUN = Item(
    "New run",
    "R",
    "stairs",
    "Choose three explorers and go down: three acts, or a quick three floors.",
    _named("run:SetupScreen"),
)
TUTORIAL = Item(
    "Tutorial", "T", "eye", "Learn to steer the horde, in about five minutes.", _named("teaching:open_tutorial")
)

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
                _named("run:SetupScreen", length="Daily"),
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
                partial(_floor, "hall"),
            ),
            Item(
                "Maze battle",
                "N",
                "seal",
                "A battle in a perfect maze, carved just now. You dig the shortcuts.",
                partial(_floor, "maze"),
            ),
        ),
        (
            Item(
                "Maze mode",
                "M",
                "bricks",
                "Go down through ever larger mazes, for a score.",
                _named("modes:open_maze_mode"),
                _MODES,
            ),
            Item(
                "Horde",
                "H",
                "rat",
                "Thousands of creatures at once, all running downhill.",
                _named("modes:open_horde"),
                _MODES,
            ),
        ),
        (
            Item(
                "Levels and puzzles",
                "L",
                "idol",
                "Designed battles, puzzles with a known solution, and your own levels.",
                _named("title.levels:LevelList"),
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
                _named("lab:open_lab"),
                _LAB,
            ),
            Item(
                "Micromouse",
                "U",
                "mouse",
                "Race a mouse, ours or your own program, through contest mazes.",
                _named("mouse:open_mouse"),
                _MOUSE,
            ),
        ),
        (
            Item(
                "Level editor",
                "E",
                "hammer",
                "Draw a level, have the planner test it, and play it.",
                _named("editor:open_editor"),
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
                _named("run:HistoryScreen"),
            ),
            Item(
                "Bestiary",
                "I",
                "skull",
                "The creatures that you have met, and how each one moves.",
                _named("teaching:open_bestiary"),
            ),
        ),
        (
            Item(
                "Settings",
                "S",
                "menu",
                "Sound, motion, the display and the keys.",
                _named("common.settings:SettingsScreen"),
                None,
            ),
            Item("Quit", "Q", "door", "A run under way is already saved.", None),
        ),
    ),
}
