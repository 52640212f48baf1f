"""The bosses' floors, from `assets/arenas/`."""

from msgspec.structs import replace

from game.content.files.level_file import read_level
from game.content.generation.acts import Difficulty
from game.content.level import Level, characters, drawing
from game.files import Document
from game.resources import ASSETS
from game.rules.state import Wave

MIRRORS = 4
_SWARMS = "rat", "rattle", "tick"
_HORDE = 100  # creatures. So many are what their boss is beaten with, and fewer would be no kindness


def arena(boss: str, mirror: int, peril: Difficulty) -> Level:
    level = read_level(Document.read(ASSETS / "arenas" / f"{boss}.toml"))
    share = 1 if (level.max_alive or 0) >= _HORDE else peril.boss_waves
    waves = tuple(_scaled(wave, share) for wave in level.waves)
    return _mirrored(replace(level, waves=waves, rounds=level.rounds and level.rounds + peril.rounds), mirror)


def _scaled(wave: Wave, share: float) -> Wave:
    """Only its swarm grows or shrinks, since a boss may need the others to be beaten."""
    swarm = [key for key in wave.creatures if key in _SWARMS]
    creatures, change = list(wave.creatures), round(len(swarm) * share) - len(swarm)
    for key in swarm[: max(0, -change)]:
        creatures.remove(key)
    return replace(wave, creatures=(*creatures, *swarm[:1] * change))


def _mirrored(level: Level, way: int) -> Level:
    """One of four reflections. Creatures prefer north and east, so each plays differently."""
    grid, across, down = characters(level.map), way & 1, way >> 1
    height, width = grid.shape
    waves = [
        replace(wave, nest=(abs(across * (width - 1) - wave.nest[0]), abs(down * (height - 1) - wave.nest[1])))
        for wave in level.waves
    ]
    return replace(level, map=drawing(grid[:: 1 - 2 * down, :: 1 - 2 * across]), waves=tuple(waves))
