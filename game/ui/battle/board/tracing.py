"""For the thing under the cursor: one creature's own walk and its river's order, or where a nest's wave comes out."""

import pygame

from game.rules.components import NOBODY
from game.rules.events import Appeared
from game.ui.battle.board import badges, bands, paths
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.outlook import Outlook
from game.ui.battle.rivers import is_busy, rivers_of
from game.ui.kit import theme
from game.ui.kit.theme import INK, WHITE


def draw_trace(brush: Brush, outlook: Outlook, tile: int) -> list[Stamp]:
    """Returns what goes over the figures."""
    state, creature = outlook.state, outlook.state.body_at[tile]
    if not brush.is_close or not brush.sees(tile):
        return []
    if creature == NOBODY and state.fixture_at[tile] != NOBODY and state.key(state.fixture_at[tile]) == "nest":
        plus = tag("+", brush.zoom, INK, theme.GREEN, theme.GREEN, size=13)
        return [brush.centred(plus, event.tile) for event in outlook.coming(Appeared) if brush.sees(event.tile)]
    river = next((river for river in rivers_of(outlook) if creature in river.paths), None)
    if river is None:
        return []
    path, stamps = river.paths[creature], list[Stamp]()
    brush.surface.fblits(paths.course(brush, outlook, river, bands.dye_of(river.slot)))
    if is_busy(outlook):
        stamps += badges.ties(brush, outlook, [river])
    brush.surface.fblits(paths.dots(brush, path, WHITE, INK))
    for colour, width in (INK, 4), (WHITE, 2):
        pygame.draw.circle(brush.surface, colour, brush.middle(path[-1]), brush.px(11 + width / 2), brush.px(width))
    for place, (other, its_path) in enumerate(outlook.paths.items(), 1):
        if brush.sees(its_path[0]) and river.tiles.intersection(its_path):
            fill, ink = (WHITE, INK) if other == creature else (INK, WHITE)
            number = tag(str(place), brush.zoom * 0.85, fill, fill, ink, size=14)
            stamps.append((number, number.get_rect(center=brush.square(its_path[0], 4).topleft)))
    stop = tag("dies" if creature in outlook.deaths else "stops", brush.zoom * 0.85, WHITE, WHITE, INK, size=14)
    return [*stamps, (stop, stop.get_rect(center=brush.square(path[-1], 1).midtop))]
