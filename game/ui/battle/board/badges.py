"""The forecast over the figures: sparks on the doomed, fangs, crossed blades, and the ties that matter."""

from collections.abc import Iterable, Sequence

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.rules.aiming import can_use
from game.rules.components import COURSE, NOBODY, TILE
from game.rules.events import Bit
from game.rules.state import BODIES, FIXTURES, State
from game.rules.traits.objects import Glows, Opens
from game.rules.traits.pivots import Turns
from game.ui.battle import steering
from game.ui.battle.board import workings
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.outlook import Outlook
from game.ui.battle.rivers import River, Step, is_busy, rivers_of
from game.ui.battle.workings import channel_kinds, kinds_with
from game.ui.board import craft
from game.ui.kit import theme
from game.ui.kit.canvas import glyph
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import art, enlarge, sprite
from game.ui.kit.theme import BLUEPRINT, BLUEPRINT_LINE, INK


def badges(brush: Brush, outlook: Outlook) -> list[Stamp]:
    if not brush.is_close:
        return _skulls(brush, outlook)
    stamps = _reminders(brush, outlook) + workings.notes(brush, outlook)
    stamps += workings.prices(brush, outlook)
    for friend in outlook.menaced:
        if not outlook.damage[friend] and brush.sees(tile := outlook.state.entities.tile[friend]):
            image = tag("!", brush.zoom * 0.9, theme.AMBER, theme.AMBER, INK, size=14)
            stamps.append((image, image.get_rect(midright=brush.square(tile, -1).midright)))
    if not outlook.is_crowded and not is_busy(outlook):
        stamps += ties(brush, outlook, rivers_of(outlook))
    return stamps + _sparks(brush, outlook.state, outlook.deaths, is_preview=False)


def ties(brush: Brush, outlook: Outlook, rivers: Sequence[River]) -> list[Stamp]:
    return _ties(brush, _forks(outlook, rivers), is_preview=False)


def supposed(brush: Brush, preview: Outlook, changed: Sequence[River]) -> list[Stamp]:
    """Those that a command would add, for the rivers that it would change."""
    real = preview.real
    forks = _forks(preview, changed) - _forks(real, rivers_of(real)) if changed and not is_busy(real) else ()
    return _ties(brush, forks, is_preview=True) + _sparks(
        brush, real.state, preview.deaths.keys() - real.deaths, is_preview=True
    )


def _forks(outlook: Outlook, rivers: Sequence[River]) -> set[Step]:
    return {fork for river in rivers for fork in steering.forks(outlook, river)}


def _skulls(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """From further out there is room only to mark where creatures will die."""
    skull, after = sprite("skull", max(1, brush.zoom * 1.5)), outlook.forecast.after
    tiles = {death.tile for entity, death in outlook.deaths.items() if after.kind(entity).side != "fixture"}
    return [brush.centred(skull, tile) for tile in tiles if brush.sees(tile)]


def _sparks(brush: Brush, state: State, dying: Iterable[int], *, is_preview: bool) -> list[Stamp]:
    image, known = _spark(is_preview, brush.zoom), [entity for entity in dying if entity < state.entities.count]
    tiles = state.entities.table[TILE, known]
    doomed = [tiles.item(at) for at in brush.among_seen(tiles) if tiles[at] and state.kind(known[at]).is_creature]
    return [(image, image.get_rect(center=brush.square(tile, 5).topright)) for tile in doomed]


@screen_cache(4)
def _spark(is_preview: bool, zoom: float) -> Surface:
    image = craft.blank(11, 11)
    pygame.draw.circle(image, BLUEPRINT_LINE if is_preview else INK, (5.5, 5.5), 5)
    pygame.draw.circle(image, BLUEPRINT if is_preview else INK, (5.5, 5.5), 4)
    craft.put(image, art("spark", look="flash" if is_preview else "plain"), center=(5, 5))
    return enlarge(image, zoom)


def bites(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """For the floor. A head that points at its victim needs no fangs, and a fight only one pair of blades."""
    after, stamps, fights = outlook.forecast.after, list[Stamp](), list[Vector2]()
    heads = {river.head for river in rivers_of(outlook)}
    coming = outlook.coming(Bit)
    for bite in map(coming.__getitem__, brush.among_seen([bite.target for bite in coming])):
        start, target = Vector2(brush.middle(bite.start)), Vector2(brush.middle(bite.target))
        way = (target - start).normalize()
        if after.kind(bite.victim).is_creature:
            image, place = sprite("clash", brush.zoom), start.lerp(target, 0.5)
            if all(place.distance_to(other) > 3 * brush.camera.size for other in fights[-8:]):
                fights.append(place)
                stamps.append((image, image.get_rect(center=place)))
        elif Step(bite.start, bite.target) not in heads:
            image = pygame.transform.rotate(sprite("bite", brush.zoom), round(way.angle_to((1, 0)) / 90) * 90)
            stamps.append((image, image.get_rect(center=target - way * 15 * brush.zoom)))
    return stamps


def _ties(brush: Brush, forks: Iterable[Step], *, is_preview: bool) -> list[Stamp]:
    """An equals sign at the mouth of each way that a river could as well have taken."""
    image = _equals(is_preview, brush.zoom)
    mouths = (Vector2(brush.middle(start)).lerp(brush.middle(end), 0.5) for start, end in forks if brush.sees(start))
    return [(image, image.get_rect(center=mouth)) for mouth in mouths]


@screen_cache(4)
def _equals(is_preview: bool, zoom: float) -> Surface:
    image, (fill, ink) = craft.blank(10, 9), (BLUEPRINT, BLUEPRINT_LINE) if is_preview else (theme.WHITE, INK)
    pygame.draw.rect(image, fill, image.get_rect(), border_radius=2)
    for y in 2, 5:
        image.fill(ink, (2, y, 6, 2))
    return enlarge(craft.outlined(image, ink), zoom)


def _reminders(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """What the figures alone would not tell: a fixture that one hides, when a trapdoor opens, a stalker's mark."""
    state, stamps = outlook.state, list[Stamp]()
    plain = {"nest", *channel_kinds(state), *kinds_with(state, Glows)}
    pivots = kinds_with(state, Turns)  # whose arms show
    covered = (state.occupants[BODIES] != NOBODY) & (state.occupants[FIXTURES] != NOBODY)
    for tile in filter(brush.sees, np.flatnonzero(covered).tolist()):
        fixture = state.fixture_at[tile]
        if state.key(fixture) not in pivots and (state.key(fixture) not in plain or can_use(state, fixture)):
            icon = sprite(state.key(fixture), brush.zoom / 2)
            plate = pygame.Surface(icon.size)
            plate.fill(theme.STONE2)
            plate.blit(icon)
            stamps.append((plate, plate.get_rect(bottomleft=brush.square(tile, -1).bottomleft)))
    doors = [key for key, kind in state.catalog.kinds.items() if any(isinstance(one, Opens) for one in kind.traits)]
    for door in (entity for key in doors for entity in state.find(key)):
        if brush.sees(tile := state.entities.tile[door]) and state.body_at[tile] == NOBODY:
            left = state.entities.hp[door]
            image = tag(f"pit in {left}" if left > 1 else "opens", brush.zoom * 0.9, INK, INK, theme.BONE, size=13)
            stamps.append((image, image.get_rect(midtop=brush.square(tile).midtop)))
    for number, course in enumerate(state.courses):
        if course.quarry in state.explorers():
            mark, table = glyph(course.quarry, brush.px(2.5)), state.entities.table
            stalkers = table[TILE, : state.entities.count][table[COURSE, : state.entities.count] == number]
            corners = (brush.square(tile, 3).topleft for tile in filter(brush.sees, stalkers.tolist()))
            stamps += [(mark, mark.get_rect(center=corner)) for corner in corners]
    return stamps
