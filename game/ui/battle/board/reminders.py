"""Small signs for what the figures alone would not tell: the fixture that one hides, and whom a stalker has marked."""

import numpy as np
import pygame

from game.rules.aiming import can_use
from game.rules.components import COURSE, NOBODY, TILE
from game.rules.state import BODIES, FIXTURES
from game.ui.battle.board.brush import Brush, Stamp
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import glyph
from game.ui.kit.sprites import sprite


def reminders(brush: Brush, outlook: Outlook) -> list[Stamp]:
    state, stamps = outlook.planned, list[Stamp]()
    covered = (state.occupants[BODIES] != NOBODY) | (outlook.forecast.after.occupants[BODIES] != NOBODY)
    for tile in filter(brush.sees, np.flatnonzero(covered & (state.occupants[FIXTURES] != NOBODY)).tolist()):
        fixture = state.fixture_at[tile]
        if fixture not in outlook.deaths and (state.key(fixture) != "nest" or can_use(state, fixture)):  # as a goal
            icon = sprite(state.key(fixture), brush.zoom / 2)
            plate = pygame.Surface(icon.size)
            plate.fill(theme.STONE2)
            plate.blit(icon)
            stamps.append((plate, plate.get_rect(bottomleft=brush.square(tile, -1).bottomleft)))
    for number, course in enumerate(state.courses):
        if course.quarry in state.explorers():
            mark, table = glyph(course.quarry, brush.px(2.5)), state.entities.table
            stalkers = table[TILE, : state.entities.count][table[COURSE, : state.entities.count] == number]
            corners = (brush.square(tile, 3).topright for tile in filter(brush.sees, stalkers.tolist()))
            stamps += [(mark, mark.get_rect(center=corner)) for corner in corners]
    return stamps
