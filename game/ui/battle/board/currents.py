"""A crowd's forecast. Paths that share a stretch are drawn once, so the cost is bounded by the view."""

from functools import partial

import numpy as np
import pygame
from pygame import Vector2

from game.kernels import Bools, Ints
from game.nav import Board
from game.nav.board import DIRECTIONS
from game.rules.events import Flowed
from game.ui.battle.board.brush import Brush
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import INK, SLOTS

_LINES_FROM = 20  # pixels a tile; further out, the glow of the riverbed is the forecast


def riverbed(board: Board, flow: Flowed) -> Bools:
    """[y, x] the tiles that a creature will step on."""
    trodden = np.zeros(board.cells.size, np.bool_)
    trodden[flow.trails[:, 1 : flow.steps.max(initial=0) + 1]] = True  # unused steps are tile 0, in the outer wall
    return board.unpad(trodden)


def draw_currents(brush: Brush, flow: Flowed, slots: Ints) -> None:
    """A line for each step that anyone takes, and an arrowhead where each walk ends."""
    if brush.camera.size < _LINES_FROM:
        return
    board = brush.board
    walker, step = np.nonzero(np.arange(flow.trails.shape[1] - 1) < flow.steps[:, None])
    starts, ends = flow.trails[walker, step], flow.trails[walker, step + 1]
    ways, last = ((ends - starts)[:, None] == board.steps).argmax(axis=1), step + 1 == flow.steps[walker]
    _, shown = np.unique((last * board.cells.size + starts) * 4 + ways, return_index=True)  # arrowheads go on top
    edges = board.points(starts[shown]) + np.array(DIRECTIONS)[ways[shown]] / 2
    image_of = partial(_stretch, zoom=brush.zoom)
    brush.surface.fblits(brush.many(image_of, brush.middles(edges), slots[walker[shown]], ways[shown], last[shown]))


@screen_cache(64)
def _stretch(slot: int, way: int, last: bool, zoom: float) -> pygame.Surface:
    """From the middle of one tile to the middle of the next."""
    width, colour = max(2, round(1.5 * zoom)), SLOTS[slot].main
    image = pygame.Surface((round(9 * zoom) if last else width, round(ART * zoom) + width), pygame.SRCALPHA)
    neck = round(7 * zoom) if last else 0
    image.fill(colour, ((image.width - width) // 2, neck, width, image.height))
    if last:
        head = [Vector2((image.width - 1) / 2, 0), Vector2(0, neck), Vector2(image.width - 1, neck)]
        pygame.draw.polygon(image, colour, head)
        pygame.draw.aalines(image, INK, False, [head[1], head[0], head[2]])
    return pygame.transform.rotate(image, -90 * way)
