"""Genomes as rows of arrows, and a whole population as rows of colour."""

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Rect

from game.lab.genetics.breeding import ARRIVED
from game.lab.genetics.chronicle import Generation
from game.nav.board import DIRECTIONS
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour

WAYS = theme.rgb("#4A8FE0"), theme.GREEN, theme.rgb("#E8843C"), theme.VIOLET  # in the order of DIRECTIONS
CELL = 19
_FEWEST_COLUMNS, _BARS = 8, 84
_COLOURS = np.array([*WAYS, theme.INK], np.uint8)

Gene = tuple[int, Colour]  # the way that it turns, and the colour of its square


def gene(canvas: Canvas, cell: Rect, way: int, colour: Colour) -> None:
    (dx, dy), (x, y) = DIRECTIONS[way], cell.center
    ink = theme.INK if sum(colour) > 330 else theme.STONE6
    canvas.box(cell, colour, width=1)
    canvas.line([(x - 5 * dx, y - 5 * dy), (x, y)], ink, 2)
    canvas.polygon([(x + 5 * dx, y + 5 * dy), (x - 4 * dy, y + 4 * dx), (x + 4 * dy, y - 4 * dx)], ink)


def strand(canvas: Canvas, row: Rect, genes: Sequence[Gene], first: int) -> None:
    """The genes from `first`, which may be negative, for as far as they fit."""
    count = row.w // CELL
    for column, place in enumerate(range(first, first + count)):
        cell = Rect(row.left + column * CELL, row.top, CELL - 1, row.h)
        if (column == 0 and 0 < place < len(genes)) or (column == count - 1 and 0 <= place < len(genes) - 1):
            canvas.text("…", cell.center, theme.SMALL, theme.MUTED, "center")
        elif 0 <= place < len(genes):
            gene(canvas, cell, *genes[place])


def population(canvas: Canvas, room: Rect, generation: Generation, *, selecting: bool) -> None:
    """A row for each walker: its genes and then its fitness or, in selection, how many children it has."""
    rows, children = len(generation.fitness), generation.children if selecting else None
    pitch = min(14, room.h // rows)
    area = Rect(room.topleft, (room.w - _BARS - 8, pitch * rows))
    columns = generation.genomes.shape[1]
    canvas.fill(room, theme.INK)
    if columns:
        colours = _COLOURS[generation.genomes]
        if children is not None:
            colours[children == 0] = colours[children == 0] * 0.22 + np.array(theme.INK) * 0.78
        area.w = area.w * columns // max(columns, _FEWEST_COLUMNS)
        image = pygame.surfarray.make_surface(colours.swapaxes(0, 1))
        canvas.image(pygame.transform.scale(image, canvas.pixels(area).size), area.topleft, "topleft")
    for column in range(1, columns if area.w > 6 * columns else 0):
        canvas.fill(Rect(area.left + area.w * column // columns, area.top, 1, area.h), theme.INK)
    for place, fitness in enumerate(generation.fitness.tolist()):
        top = area.top + place * pitch
        canvas.fill(Rect(area.left, top + pitch - 1, area.w, 1), theme.INK)
        share, colour = fitness, theme.WHITE if fitness > ARRIVED else theme.STONE5
        if children is not None:
            share, colour = children[place] / max(1, children.max()), theme.AMBER
        canvas.fill(Rect(room.right - _BARS, top, np.ceil(_BARS * share), pitch - 1), colour)
