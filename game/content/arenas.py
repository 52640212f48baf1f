"""The bosses' floors, from `assets/arenas/`."""

from msgspec.structs import replace

from game.content.files.level_file import read_level
from game.content.generation.acts import Difficulty
from game.content.level import Level, characters, drawing
from game.files import Document
from game.resources import ASSETS

MIRRORS = 4


def arena(boss: str, mirror: int, peril: Difficulty) -> Level:
    level = read_level(Document.read(ASSETS / "arenas" / f"{boss}.toml"))
    count = round(len(level.waves) * peril.boss_waves)
    waves = tuple(level.waves[number * len(level.waves) // count] for number in range(count))
    return _mirrored(replace(level, waves=waves, rounds=level.rounds and level.rounds + peril.rounds), mirror)


def _mirrored(level: Level, way: int) -> Level:
    """One of four reflections. Creatures prefer north and east, so each plays differently."""
    grid, across, down = characters(level.map), way & 1, way >> 1
    height, width = grid.shape
    waves = [
        replace(wave, nest=(abs(across * (width - 1) - wave.nest[0]), abs(down * (height - 1) - wave.nest[1])))
        for wave in level.waves
    ]
    return replace(level, map=drawing(grid[:: 1 - 2 * down, :: 1 - 2 * across]), waves=tuple(waves))
