"""The forecast on the floor: the rivers with their heads and later courses, and what a blast will cover."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import pygame
from pygame import Vector2

from game.rules.components import NOBODY
from game.rules.events import Appeared, Bit, Blasted, Flowed, Walked
from game.rules.terrain import WALL
from game.ui.battle import waves
from game.ui.battle.board import bands, currents
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.outlook import Outlook, last_tiles
from game.ui.battle.rivers import NO_LIGHT, River, Step, rivers_of
from game.ui.kit import theme
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import enlarge, sprite
from game.ui.kit.theme import DANGER, INK, Colour


def draw_paths(brush: Brush, outlook: Outlook, frame: int = 0) -> None:
    if brush.is_distant:
        return
    stamps, wet = list[Stamp](), set[int]()
    if outlook.is_crowded and (flow := _flow_in_view(brush, outlook.forecast.flow)):
        currents.draw_currents(brush, flow, outlook.targets[flow.entities])
    rivers = [] if outlook.is_crowded else sorted(rivers_of(outlook), key=lambda river: -river.count)
    stamps += next_attacks(brush, outlook)
    for river in rivers:
        stamps += bands.band(brush, river, bands.dye_of(river.slot), frame, wet)
        wet |= river.tiles
    stamps += shades(brush, outlook, rivers) + blast_zones(
        brush, blasted(outlook), bands.Dye(DANGER, theme.DANGER_DARK)
    )
    stamps += _arrivals(brush, outlook)
    stamps += [
        brush.centred(sprite(kind, brush.zoom), tile) for tile, kind in laid(outlook).items() if brush.sees(tile)
    ]
    stamps += [brush.centred(_flood_zone(brush.zoom), tile) for tile in _flooding(outlook, wet) if brush.sees(tile)]
    for walk in outlook.coming(Walked):
        stamps += dots(brush, walk.path, theme.BONE, INK)
    brush.surface.fblits(stamps)


def shades(brush: Brush, outlook: Outlook, rivers: Sequence[River], dye: bands.Dye | None = None) -> list[Stamp]:
    """Where each survivor will stand, unless a figure is there now. A head with a count covers its own."""
    state = outlook.state
    return [
        bands.shade(brush, tile, kind, dye or bands.dye_of(river.slot))
        for river in rivers
        for tile, kind in river.stops.items()
        if state.body_at[tile] == NOBODY and brush.sees(tile)
        if river.count == 1 or not (river.head and river.head.start == tile)
    ]


def _arrivals(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """The shapes of whatever will come out of a nest, or rise, as this round ends."""
    return [
        bands.shade(brush, tile, kind, bands.dye_of(NO_LIGHT))
        for tile, kind in waves.arrivals(outlook).items()
        if outlook.state.body_at[tile] == NOBODY and brush.sees(tile)
    ]


def far_arrivals(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """Over the figures, since a nest that is crowded sends its newcomers out past them."""
    label = tag("new", brush.zoom * 0.8, INK, theme.GREEN, theme.GREEN, size=12)
    far = filter(brush.sees, waves.far_arrivals(outlook))
    return [(label, label.get_rect(midtop=brush.square(tile).midtop)) for tile in far]


def laid(outlook: Outlook) -> dict[int, str]:
    """By tile, the traps that End Turn will lay, such as a relic's cinders."""
    after, fixtures = outlook.forecast.after, outlook.planned.fixture_at
    new = (one for one in outlook.coming(Appeared) if fixtures[one.tile] == NOBODY)  # not a pit that opens again
    return {one.tile: after.key(one.entity) for one in new if after.kind(one.entity).hazard}


def next_attacks(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """Darts along the way that each biter of the round after this will come, if no light moves."""
    if not outlook.menaced:
        return []
    later, steps, darts = outlook.later, brush.board.steps, dict[Step, int]()
    for bite in (bite for friend in outlook.menaced for bite in later.bites.get(friend, ())):
        for start, end in pairwise([*later.paths.get(bite.entity, ()), bite.target]):
            darts[Step(start, end)] = later.targets.item(bite.entity)
    return [
        bands.trickle(brush, start, steps.index(end - start), bands.dye_of(slot))
        for (start, end), slot in darts.items()
        if end - start in steps and brush.sees(start)
    ]


def _flooding(outlook: Outlook, tiles: Iterable[int]) -> list[int]:
    """Those of the tiles that the water is about to reach."""
    now, then = outlook.state.water, outlook.forecast.after.water
    return [] if then is None else [tile for tile in tiles if then[tile] and (now is None or not now[tile])]


def blasted(outlook: Outlook) -> set[int]:
    """Without the solid walls that stand through it."""
    ground = outlook.forecast.after.terrain.at
    return {tile for blast in outlook.all(Blasted) for tile in blast.tiles if ground[tile] != WALL}


def blast_zones(brush: Brush, tiles: Iterable[int], dye: bands.Dye) -> list[Stamp]:
    return [brush.centred(_blast_zone(dye, brush.zoom), tile) for tile in tiles if brush.sees(tile)]


def course(brush: Brush, outlook: Outlook, river: River, dye: bands.Dye) -> list[Stamp]:
    """Where it will go in later rounds, if no light moves."""
    survivors, stamps = [one for one in river.onward if one not in outlook.deaths], []
    if survivors and not river.harm and (tile := river.onward[survivors[0]].end) not in river.tiles:
        ways, steps = outlook.landscape_of(survivors[0]).ways, brush.board.steps
        while (way := ways.item(tile)) >= 0 and brush.sees(tile):
            stamps.append(bands.trickle(brush, tile, way, dye))
            tile += steps[way]
    return stamps


def draw_heads(brush: Brush, outlook: Outlook) -> None:
    if not brush.is_distant and not outlook.is_crowded:
        brush.surface.fblits(heads(brush, outlook, rivers_of(outlook)))


def heads(
    brush: Brush, outlook: Outlook, rivers: Sequence[River], dye: bands.Dye | None = None, beside: Sequence[River] = ()
) -> list[Stamp]:
    """A mere tip where anything stands, and on other branches. Those of the rivers `beside` them are not covered."""
    state, found, biting = outlook.state, list[Stamp](), {bite.start for bite in outlook.coming(Bit)}
    others = {river.head for river in beside if river.head}
    taken = {head.start for head in others}
    for river in rivers:
        head, paint = river.head, dye or bands.dye_of(river.slot)
        if head and head not in others and head.end - head.start in state.board.steps and brush.sees(head.start):
            things = state.body_at[head.start], state.fixture_at[head.start], outlook.planned.body_at[head.start]
            is_small = river.count == 1 or head.start in taken or any(thing != NOBODY for thing in things)
            taken.add(head.start)
            found.append(bands.head_stamp(brush, head, 0 if is_small else river.count, paint))
        for tip in set(river.onward.values()) - {head}:
            if tip.end not in river.tiles and tip.start not in biting and brush.sees(tip.start):
                found.append(bands.head_stamp(brush, tip, 0, paint))
    return found


def _flow_in_view(brush: Brush, flow: Flowed | None) -> Flowed | None:
    if flow is None:
        return None
    ends = (flow.trails[:, 0], last_tiles(flow))
    seen = np.flatnonzero(np.any([brush.sees_each(brush.board.points(end)) for end in ends], axis=0) & (flow.steps > 0))
    return Flowed(flow.entities[seen], flow.trails[seen], flow.steps[seen], flow.facings[seen])


def dots(brush: Brush, path: Sequence[int], colour: Colour, edge: Colour) -> list[Stamp]:
    image, stamps = _dot(colour, edge, brush.zoom), list[Stamp]()
    for start, end in pairwise(Vector2(brush.middle(tile)) for tile in path):
        count = max(1, round(start.distance_to(end) / brush.camera.size * 4))
        stamps += [(image, image.get_rect(center=start.lerp(end, dot / count))) for dot in range(1, count + 1)]
    return stamps


@screen_cache(8)
def _dot(colour: Colour, edge: Colour, zoom: float) -> pygame.Surface:
    image = pygame.Surface((5, 5), pygame.SRCALPHA)
    image.fill(edge)
    image.fill(colour, (1, 1, 3, 3))
    return enlarge(image, zoom)


@screen_cache(2)
def _flood_zone(zoom: float) -> pygame.Surface:
    """It leans the same way as the ground's own hatching, which a river hides."""
    blue = bands.Dye(theme.mix(theme.WATER, theme.FOAM, 0.4), theme.WATER)
    return pygame.transform.flip(_blast_zone(blue, zoom), True, False)


@screen_cache(4)
def _blast_zone(dye: bands.Dye, zoom: float) -> pygame.Surface:
    image = pygame.Surface((ART, ART), pygame.SRCALPHA)
    image.fill((*dye.dark, 80))
    for offset in range(-ART, ART, 7):
        pygame.draw.line(image, (*dye.main, 190), (offset, 0), (offset + ART - 1, ART - 1))
    return enlarge(image, zoom)
