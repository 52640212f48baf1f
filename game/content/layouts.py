"""The bare walls of a generated floor."""

from collections.abc import Callable

import numpy as np

from game.content.level import points_where
from game.kernels import Bools
from game.mazes import generate
from game.nav import Board
from game.rng import Rng

SIZES = (17, 11), (17, 13), (19, 11), (19, 13)
_ROOM = 4  # the least a room measures, counting one of its walls


def maze(rng: Rng) -> Board:
    width, height = rng.choice(SIZES)
    return generate(width // 2, height // 2, seed=rng.below(2**32))


def warren(rng: Rng) -> Board:
    """A maze with a few loops."""
    width, height = rng.choice(SIZES)
    return generate(width // 2, height // 2, seed=rng.below(2**32), algorithm="kruskal", braid=0.5)


def hall(rng: Rng) -> Board:
    """Rooms from a binary partition, with doors in every dividing wall and a few pillars."""
    import tcod.bsp  # 0.1 s, which a maze need not wait for
    import tcod.random

    width, height = rng.choice(SIZES)
    passable = np.zeros((height, width), np.bool_)
    root = tcod.bsp.BSP(0, 0, width - 1, height - 1)
    root.split_recursive(3, _ROOM, _ROOM, 1.5, 1.5, tcod.random.Random(seed=rng.below(2**31)))
    for node in root.post_order():
        if not node.children:
            passable[node.y + 1 : node.y + node.height, node.x + 1 : node.x + node.width] = True
        elif node.horizontal:
            _cut_doors(passable[node.position - 1 : node.position + 2, node.x + 1 : node.x + node.width], rng)
        else:
            _cut_doors(passable[node.y + 1 : node.y + node.height, node.position - 1 : node.position + 2].T, rng)
    for x, y in rng.shuffled(points_where(passable))[: width * height // 6]:
        if passable[y - 1 : y + 2, x - 1 : x + 2].all():
            passable[y, x] = False
    return Board(passable)


def _cut_doors(strip: Bools, rng: Rng) -> None:
    """`strip` is a dividing wall with the row on each side of it. A long wall gets a door in each half."""
    places = np.flatnonzero(strip[0] & strip[2]).tolist()
    middle = len(places) // 2
    for stretch in (places[: middle - 1], places[middle + 1 :]) if len(places) > 6 else (places,):
        door = rng.choice(stretch)
        strip[1, [place for place in (door, door + rng.below(2)) if place in stretch]] = True


LAYOUTS: dict[str, Callable[[Rng], Board]] = {"hall": hall, "warren": warren, "maze": maze}
