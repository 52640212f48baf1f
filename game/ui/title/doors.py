"""Where the title screen leads. Each screen is imported as it is opened."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.files import Document
from game.ui.app import App
from game.ui.preparation import BATTLE_KERNELS
from game.ui.screen import Screen


class Door(NamedTuple):
    label: str
    key: str
    icon: str
    about: str
    build: Callable[[App], Screen]
    kernels: str = BATTLE_KERNELS


def _floor(layout: str) -> Callable[[App], Screen]:
    def build(app: App) -> Screen:
        from game.content.floors import HALL, MAZE, generate_floor
        from game.rng import fresh_seed
        from game.ui.battle import BattleScreen

        return BattleScreen(app, generate_floor(fresh_seed(), HALL if layout == "hall" else MAZE))

    return build


def _levels(app: App) -> Screen:
    from game.ui.title.levels import LevelList

    return LevelList(app)


def dropped_file(path: Path, app: App) -> Screen:
    from game.content.boards import level_in
    from game.rng import fresh_seed
    from game.ui.battle import BattleScreen

    return BattleScreen(app, level_in(Document.read(path), fresh_seed()))


DOORS = (
    Door(
        "Battle",
        "B",
        "husk",
        "A new hall of rooms and pillars. Open two seals, and get out before it floods.",
        _floor("hall"),
    ),
    Door(
        "New maze", "N", "seal", "A battle in a perfect maze, carved just now. You dig the shortcuts.", _floor("maze")
    ),
    Door("Levels", "L", "stairs", "Designed battles, from a first lesson upward. Start here if you are new.", _levels),
)
