"""The bare walls of a generated floor."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bools
from game.mazes import generate
from game.nav import Board
from game.rng import Rng

CELLS = 7, 5  # 15x11 tiles, which one screen shows at a size to read


def _kruskal(braid: float) -> Callable[[Rng], Board]:
    """Kruskal's mazes branch a lot, so a river has other ways to be led."""
    return lambda rng: generate(*CELLS, seed=rng.below(2**32), algorithm="kruskal", braid=braid)


def _rooms(rng: Rng, width: int, height: int, splits: int, least: int) -> Bools:
    import tcod.bsp  # 0.1 s, which a maze need not wait for
    import tcod.random

    passable = np.zeros((height, width), np.bool_)
    root = tcod.bsp.BSP(0, 0, width - 1, height - 1)
    root.split_recursive(splits, least, least, 1.5, 1.5, tcod.random.Random(seed=rng.below(2**31)))
    for node in root.post_order():
        if not node.children:
            passable[node.y + 1 : node.y + node.height, node.x + 1 : node.x + node.width] = True
        elif node.horizontal:
            _cut_doors(passable[node.position - 1 : node.position + 2, node.x + 1 : node.x + node.width], rng)
        else:
            _cut_doors(passable[node.y + 1 : node.y + node.height, node.position - 1 : node.position + 2].T, rng)
    return passable


def _cut_doors(strip: Bools, rng: Rng) -> None:
    """`strip` is a dividing wall with the row on each side of it. A long wall gets a door in each half."""
    places = np.flatnonzero(strip[0] & strip[2]).tolist()
    middle = len(places) // 2
    for stretch in (places[: middle - 1], places[middle + 1 :]) if len(places) > 6 else (places,):
        door = rng.choice(stretch)
        strip[1, [place for place in (door, door + rng.below(2)) if place in stretch]] = True


def noise(rng: Rng, shape: tuple[int, ...], scale: float) -> NDArray[np.float32]:
    """[y, x] smooth values from -1 to 1, with features about `scale` tiles across."""
    import tcod.noise

    source = tcod.noise.Noise(2, implementation=tcod.noise.Implementation.FBM, octaves=2, seed=rng.below(2**31))
    return source.sample_ogrid([np.arange(side) / (2 * scale) for side in shape])


def cave(rng: Rng, width: int, height: int) -> Board:
    """Winding tunnels where one noise is near zero, and caverns where another is high."""
    shape = height - 2, width - 2
    return Board(np.pad((abs(noise(rng, shape, 13)) < 0.24) | (noise(rng, shape, 17) > 0.25), 1))


def great_hall(rng: Rng, width: int, height: int) -> Board:
    """Pillared rooms, with breaches between them wide enough for a crowd."""
    passable = _rooms(rng, width, height, 30, 11)
    pillars = np.zeros_like(passable)
    pillars[2::4, 2::4] = True
    for shift in np.ndindex(3, 3):
        pillars &= np.roll(passable, np.subtract(shift, 1), (0, 1))
    passable[1:-1, 1:-1] |= noise(rng, (height - 2, width - 2), 5) > 0.35
    return Board(passable & ~pillars)


def great_maze(rng: Rng, width: int, height: int) -> Board:
    """With loops, so that a river has more than one way to go."""
    return generate(width // 2, height // 2, seed=rng.below(2**32), algorithm="kruskal", braid=0.7)


WILDS: dict[str, Callable[[Rng, int, int], Board]] = {"cave": cave, "hall": great_hall, "maze": great_maze}
LAYOUTS: dict[str, Callable[[Rng], Board]] = {"hall": _kruskal(0.3), "warren": _kruskal(0.6), "maze": _kruskal(0)}
