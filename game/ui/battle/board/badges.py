"""The forecast over the figures: fangs, damage, deaths and arrivals."""

from collections import Counter

import numpy as np
import pygame
from pygame import Rect, Vector2

from game.rules.aiming import can_use
from game.rules.components import COURSE, NOBODY, TILE
from game.rules.events import Appeared, Bit
from game.rules.state import BODIES, FIXTURES
from game.rules.terrain import FLOOR
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.board.marks import destinations
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import glyph
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import enlarge, sprite
from game.ui.kit.theme import INK, WHITE


def badges(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """Fangs between biter and bitten, and tags beside each victim; these go over the figures."""
    if not brush.is_close:
        return _skulls(brush, outlook)
    after = outlook.forecast.after
    stamps = [_fang(brush, bite) for bite in outlook.coming(Bit) if brush.sees(bite.target)]
    fallen = {
        entity: death
        for entity, death in outlook.deaths.items()
        if brush.sees(death.tile) and (outlook.damage[entity] or after.kind(entity).is_creature)
    }
    kills = Counter(death.tile for entity, death in fallen.items() if after.kind(entity).is_creature)
    labels = [
        (tile, tag(f"×{count}" if count > 1 else "", brush.zoom, INK, WHITE, WHITE, "skull"))
        for tile, count in kills.items()
    ]
    for entity, lost in outlook.damage.items():
        is_friend = after.kind(entity).is_friend
        fill = theme.DANGER_DARK if is_friend else theme.STONE2
        if entity in fallen and is_friend:
            labels.append((fallen[entity].tile, tag("Falls", brush.zoom, fill, WHITE, WHITE, "skull", 13)))
        elif entity in fallen and not after.kind(entity).is_creature:
            labels.append((fallen[entity].tile, tag("Breaks", brush.zoom, fill, WHITE, WHITE, size=13)))
        elif (tile := after.entities.tile[entity]) and brush.sees(tile):
            amount, size = (f"−{lost}", 16) if lost else ("Blocks", 13)
            labels.append(
                (tile, tag(amount, brush.zoom, fill, WHITE, WHITE, "heart" if is_friend and lost else "", size))
            )
    taken = {tile for tile, _ in labels}
    taken |= {outlook.state.entities.tile[sign] + brush.board.steps[0] for sign in destinations(outlook.state)}
    stamps += [stamp for tile, image in labels for stamp in _beside(brush, outlook, tile, image, taken)]
    return _reminders(brush, outlook) + stamps + _arrivals(brush, outlook)


def _skulls(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """From further out there is room only to mark where creatures will die."""
    skull, after = sprite("skull", max(1, brush.zoom * 1.5)), outlook.forecast.after
    tiles = {death.tile for entity, death in outlook.deaths.items() if after.kind(entity).side != "fixture"}
    return [brush.centred(skull, tile) for tile in tiles if brush.sees(tile)]


def _fang(brush: Brush, bite: Bit) -> Stamp:
    start, target = Vector2(brush.middle(bite.start)), Vector2(brush.middle(bite.target))
    way = (target - start).normalize()
    image = pygame.transform.rotate(sprite("bite", brush.zoom), round(way.angle_to((1, 0)) / 90) * 90)
    return image, image.get_rect(center=target - way * 13 * brush.zoom)


def _beside(brush: Brush, outlook: Outlook, tile: int, image: pygame.Surface, taken: set[int]) -> list[Stamp]:
    """On the emptiest side of the tile, with a tail that points at it."""
    state, after, (north, east, south, west) = outlook.state, outlook.forecast.after, brush.board.steps
    sides = {
        east: ("midleft", "midright"),
        west: ("midright", "midleft"),
        north: ("midbottom", "midtop"),
        south: ("midtop", "midbottom"),
    }

    def place_on(step: int) -> Rect:
        own_edge, tile_edge = sides[step]
        return image.get_rect(**{own_edge: getattr(brush.square(tile, -1), tile_edge)})

    def clutter(step: int) -> int:
        other = tile + step
        bodies = [known for known in (state, outlook.planned, after) if known.body_at[other] != NOBODY]
        fixture, floor = state.fixture_at[other] != NOBODY, state.terrain.at[other] == FLOOR
        is_blocked = other in taken or not brush.camera.area.collidepoint(getattr(place_on(step), sides[step][1]))
        return int(9 * is_blocked + 4 * min(len(bodies), 2) + 2 * fixture + floor)

    step = min(sides, key=clutter)
    taken.add(tile + step)
    place = place_on(step).clamp(brush.camera.area)
    tail = _tail(brush.board.steps.index(step), brush.zoom)
    return [(image, place), (tail, tail.get_rect(center=getattr(place, sides[step][0])))]


@screen_cache(8)
def _tail(way: int, zoom: float) -> pygame.Surface:
    """For a badge that is north, east, south or west of its tile."""
    image = pygame.Surface((10, 10), pygame.SRCALPHA)
    for row in range(5):
        image.fill(INK, (row, 4 + row, 10 - 2 * row, 1))
        image.fill(WHITE, (row + 1, 3 + row, 8 - 2 * row, 1))
    return enlarge(pygame.transform.rotate(image, -90 * way), zoom)


def _arrivals(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """A plus on each tile where a creature will come out."""
    plus = tag("+", brush.zoom, INK, theme.GREEN, theme.GREEN, size=13)
    tiles = [event.tile for event in outlook.coming(Appeared) if brush.sees(event.tile)]
    return [(plus, plus.get_rect(topright=brush.square(tile, -1).topright)) for tile in tiles]


def _reminders(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """What the figures alone would not tell: the fixture that one hides, and whom a stalker has marked."""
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
