"""A thin-walled maze as pixels: a colour for each tile, stretched so that walls are thin and cells are wide."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pygame
from pygame import Rect

from game.kernels import Bytes, Ints
from game.mazes.contest import Cell, ContestMaze
from game.mouse.marks import Layer
from game.mouse.wall_map import ALL_CHECKED, WallMap
from game.ui.kit import theme
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import INK, SLOTS, Colour, mix

Marks = dict[tuple[Layer, tuple[int, int]], str]
Meaning = Literal["goal", "start", "false wall", "breach", "crash"]

FLOOR, HIDDEN_WALL, SEEN_WALL, FALSE_WALL = theme.STONE1, theme.STONE4, theme.BONE, theme.DANGER
GOAL, START = mix(theme.GREEN_DARK, INK, 0.15), theme.WATER_DEEP
QUEUED = theme.WATER
_HUES = {"b": "2F5BE0", "a": "9A98A8", "c": "2CC4D0", "g": "45B53C", "o": "E8862A", "r": "D8362E", "y": "DCC832"}
_BRIGHT = {letter: theme.rgb(code) for letter, code in {**_HUES, "k": "000000", "w": "D8D8E0", "v": "9048E0"}.items()}
MMS_COLOURS = _BRIGHT | {letter.upper(): mix(colour, INK, 0.55) for letter, colour in _BRIGHT.items()}


def bare_tiles(maze: ContestMaze, wall: Colour = HIDDEN_WALL) -> Bytes:
    """RGB for each tile, with row 0 at the south."""
    tiles = np.where(maze.board.passable[::-1, :, None], np.array(FLOOR, np.uint8), np.array(wall, np.uint8))
    _fill_ends(tiles, maze)
    return tiles


def drawn_tiles(maze: ContestMaze) -> Bytes:
    """For drawing on: a faint line shows where each wall could go."""
    tiles = bare_tiles(maze, SEEN_WALL)
    for sides in tiles[::2, 1::2], tiles[1::2, ::2]:
        sides[(sides == FLOOR).all(axis=-1)] = theme.STONE2
    return tiles


def known_tiles(maze: ContestMaze, known: WallMap, slot: int, flood: Ints | None, marks: Marks) -> Bytes:
    """The floor is lit by the flood, if there is one, and brighter wherever the mouse has checked."""
    is_open = maze.board.passable[::-1]
    hopeful, certain = (board.reshape(is_open.shape) != 0 for board in (known.hopeful, known.certain))
    if flood is None:
        nearness = np.full(is_open.shape, 0.25)
    else:
        distances = flood.reshape(is_open.shape)
        nearness = np.where(distances < 0, 0, 1 - distances / max(1, distances.max()))
    explored = certain.copy()
    explored[1::2, 1::2] = known.cells >= ALL_CHECKED
    tiles = _ramps(slot)[explored.astype(np.intp), (nearness * 63).astype(np.intp)]
    _fill_ends(tiles, maze)
    tiles[~is_open] = HIDDEN_WALL
    seen = ~hopeful
    for (layer, (x, y)), value in marks.items():
        if layer == "colour":
            tiles[2 * y + 1, 2 * x + 1] = MMS_COLOURS[value]
        elif layer != "text":
            place = wall_place(layer, x, y)[::-1]
            seen[place] = not is_open[place]
            tiles[place] = FALSE_WALL  # painted over below if it is true
    seen[::2, ::2] = False
    ringed = np.pad(seen, 1)
    seen[::2, ::2] = ringed[:-2:2, 1::2] | ringed[2::2, 1::2] | ringed[1::2, :-2:2] | ringed[1::2, 2::2]
    tiles[seen] = SEEN_WALL
    return np.asarray(tiles)


def flood_over(tiles: Bytes, numbers: Ints, farthest: int, queued: Sequence[Cell]) -> None:
    """Water in the cells that have a number, and between them. It is brightest in those that wait in the queue."""
    wet = np.zeros(tiles.shape[:2], np.bool_)
    wet[1::2, 1::2] = numbers >= 0
    depth = np.zeros(wet.shape)
    depth[1::2, 1::2] = numbers / max(1, farthest)
    for axis in 0, 1:
        wet |= np.roll(wet, 1, axis) & np.roll(wet, -1, axis)
        depth = np.maximum(depth, np.minimum(np.roll(depth, 1, axis), np.roll(depth, -1, axis)))
    wet &= (tiles != SEEN_WALL).any(axis=-1) & (tiles != HIDDEN_WALL).any(axis=-1)
    shades = np.array([mix(theme.WATER_DEEP, INK, level / 100) for level in range(64)], np.uint8)
    tiles[wet] = shades[(depth[wet] * 63).astype(np.intp)]
    for x, y in queued:
        tiles[2 * y + 1, 2 * x + 1] = QUEUED


def wall_place(layer: Layer, x: int, y: int) -> tuple[int, int]:
    """In half steps."""
    return (2 * x + 1, 2 * y + 2) if layer == "north wall" else (2 * x + 2, 2 * y + 1)


@screen_cache(8)
def emblem(meaning: Meaning, side: int) -> pygame.Surface:
    """A shape to lay over a cell or a side, so that its colour is not all that says what it is."""
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    whole, line = image.get_rect(), max(1, side // 14)
    if meaning == "goal":
        wall = wall_width(side)  # which it must not cover
        edges = [wall - wall // 2 + round((side - wall) * quarter / 4) for quarter in range(5)]
        for row, column in np.ndindex(4, 4):
            square = Rect(edges[column], edges[row], edges[column + 1] - edges[column], edges[row + 1] - edges[row])
            image.fill((*INK, 150) if (row + column) % 2 else (*theme.WHITE, 45), square)
    elif meaning == "start":
        pygame.draw.rect(image, theme.BONE_MID, whole.scale_by(0.72), line, border_radius=side // 6)
    elif meaning == "breach":
        for colour, reach, width in (INK, line, 3 * line), (theme.DANGER, 0, line):
            pygame.draw.aacircle(image, colour, whole.center, max(2, side * 0.17) + reach, width)
    elif meaning == "crash":
        spikes = [pygame.Vector2(0, 0.16 if corner % 2 else 0.34).rotate(22.5 * corner) for corner in range(16)]
        for colour, scale in (INK, 1.3), (theme.DANGER, 1), (theme.WHITE, 0.42):
            pygame.draw.polygon(image, colour, [whole.center + spike * side * scale for spike in spikes])
    else:
        cross = whole.scale_by(0.3)
        for colour, width in (INK, 3 * line), (theme.WHITE, line):
            pygame.draw.line(image, colour, cross.topleft, cross.bottomright, width)
            pygame.draw.line(image, colour, cross.topright, cross.bottomleft, width)
    return image


def _fill_ends(tiles: Bytes, maze: ContestMaze) -> None:
    goal = np.zeros(tiles.shape[:2], np.bool_)
    for x, y in maze.goal_cells:
        goal[2 * y + 1, 2 * x + 1] = True
    goal[1:-1] |= goal[2:] & goal[:-2]
    goal[:, 1:-1] |= goal[:, 2:] & goal[:, :-2]
    tiles[goal & maze.board.passable[::-1]] = GOAL
    tiles[2 * maze.start_cell[1] + 1, 2 * maze.start_cell[0] + 1] = START


@screen_cache(4)
def _ramps(slot: int) -> Bytes:
    """[explored, nearness] RGB."""
    light = SLOTS[slot].dark
    ends = (INK, mix(FLOOR, light, 0.2)), (mix(FLOOR, light, 0.14), mix(FLOOR, light, 0.68))
    return np.array([[mix(far, near, (level / 63) ** 1.5) for level in range(64)] for far, near in ends], np.uint8)


def wall_width(cell: float) -> int:
    return max(1, round(cell * 0.11))


def stretch(tiles: Bytes, cell: float, corner: tuple[int, int], area: Rect) -> tuple[pygame.Surface, Rect]:
    """The part of the maze that falls in `area`, and where it goes. `corner` is its top-left post, all in pixels."""
    wall = wall_width(cell)
    spans = []
    for origin, count, low, high in (
        (corner[0], tiles.shape[1], area.left, area.right),
        (corner[1], tiles.shape[0], area.top, area.bottom),
    ):
        posts = origin + np.round(np.arange(count // 2 + 1) * cell).astype(np.intp) - wall // 2
        edges = np.clip(np.column_stack((posts, posts + wall)).ravel(), low, high)
        spans.append((int(edges[0]), np.diff(edges).clip(0)))
    (left, widths), (top, heights) = spans
    wide = tiles.astype(np.uint32)[::-1]
    packed = (wide[..., 0] << 16 | wide[..., 1] << 8 | wide[..., 2]).repeat(widths, axis=1).repeat(heights, axis=0)
    image = pygame.Surface(packed.shape[::-1], 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))
    if packed.size:
        pygame.surfarray.pixels2d(image).T[:] = packed
    return image, image.get_rect(topleft=(left, top))


def thumbnail(maze: ContestMaze, side: int) -> pygame.Surface:
    cell = max(2, (side - 2) // max(maze.width, maze.height))
    image, _ = stretch(bare_tiles(maze, theme.STONE5), cell, (cell, cell), Rect(0, 0, 2**14, 2**14))
    return image if max(image.size) <= side else pygame.transform.smoothscale_by(image, side / max(image.size))


@screen_cache(8)
def robot(slot: int, side: int, sensing: bool = False) -> pygame.Surface:
    """The mouse from above, nose up, in a square of `side` pixels that is one and a half cells wide."""
    unit = side * 4 / 150  # drawn four times too large, in hundredths of a cell from its middle
    image = pygame.Surface((side * 4, side * 4), pygame.SRCALPHA)
    image.fill((*INK, 0))

    def box(x: float, y: float, width: float, height: float) -> pygame.FRect:
        return pygame.FRect(0, 0, width * unit, height * unit).move_to(center=((75 + x) * unit, (75 + y) * unit))

    def part(colour: Colour, x: float, y: float, width: float, height: float, rim: float = 7) -> None:
        pygame.draw.ellipse(image, INK, box(x, y, width + rim, height + rim))
        pygame.draw.ellipse(image, colour, box(x, y, width, height))

    for beam in ((-47, -34), (-47, -8)), ((-14, -62), (14, -62)), ((47, -34), (47, -8)):
        if sensing:
            pygame.draw.polygon(image, (*theme.DANGER, 130), [box(x, y, 0, 0).center for x, y in ((0, -18), *beam)])
    main, dark = SLOTS[slot].main, SLOTS[slot].dark
    pygame.draw.ellipse(image, INK, box(0, 0, 88, 88))  # or its own light would hide it
    part(theme.BONE_MID, 0, 36, 5, 24, 5)
    for way in -1, 1:
        pygame.draw.rect(image, INK, box(25 * way, 14, 19, 36), border_radius=round(7 * unit))
        pygame.draw.rect(image, theme.STONE6, box(25 * way, 14, 11, 28), border_radius=round(4 * unit))
    part(main, 0, -15, 28, 46)
    part(main, 0, 9, 42, 48)
    pygame.draw.ellipse(image, main, box(0, -15, 28, 46))
    pygame.draw.rect(image, dark, box(0, 15, 17, 17), border_radius=round(2 * unit))
    for way in -1, 1:
        part(theme.WHITE, 17 * way, -11, 15, 15, 6)
        part(INK, 6 * way, -24, 5, 6, 0)
    part(theme.DANGER, 0, -37, 8, 8, 4)
    return pygame.transform.smoothscale(image, (side, side))
