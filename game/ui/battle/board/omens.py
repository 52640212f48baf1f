"""The forecast on the board: ribbons for paths, ghosts where they end, and badges for damage and deaths."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import Vector2

from game.rules.components import NOBODY
from game.rules.events import Appeared, Bit, Blasted, Flowed, Slid, Walked
from game.rules.terrain import FLOOR
from game.ui.battle.board import rivers
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.board.reminders import reminders
from game.ui.battle.outlook import Outlook, last_tiles, slide_paths
from game.ui.kit import theme
from game.ui.kit.sprites import enlarge, sprite
from game.ui.kit.theme import DANGER, INK, SLOTS, WHITE, Colour

_MOST_RIBBONS = 40  # more than this are drawn as rivers


def _journeys(outlook: Outlook, flow: Flowed | None) -> Iterator[tuple[int, list[int]]]:
    """Each body in view that will move, with its whole path."""
    slides = slide_paths(outlook.coming(Slid))
    yield from ((event.entity, list(event.path)) for event in outlook.coming(Walked))
    for entity, path in flow.paths() if flow else ():
        path += slides.get(entity, [0])[1:]
        yield entity, path


def _flow_in_view(brush: Brush, flow: Flowed | None) -> Flowed | None:
    if flow is None or brush.is_distant:
        return None
    ends = (flow.trails[:, 0], last_tiles(flow))
    seen = np.flatnonzero(np.any([brush.sees_each(brush.board.points(end)) for end in ends], axis=0) & (flow.steps > 0))
    return Flowed(flow.entities[seen], flow.trails[seen], flow.steps[seen], flow.facings[seen])


def draw_paths(brush: Brush, outlook: Outlook, *, ghosts: bool = True) -> None:
    state, after, flow = outlook.planned, outlook.forecast.after, _flow_in_view(brush, outlook.forecast.flow)
    if flow and len(flow.entities) > _MOST_RIBBONS:
        rivers.draw_rivers(brush, flow, outlook.targets[flow.entities] % len(SLOTS))
        flow = None
    for event in (*outlook.events, *outlook.coming(Blasted)):
        if isinstance(event, Blasted):
            brush.stamp(_blast_zone(brush.zoom), filter(brush.sees, event.tiles))
    ribbons: dict[Colour, list[Sequence[int]]] = {}
    for entity, path in _journeys(outlook, flow):
        slot = int(outlook.targets[entity]) % len(SLOTS)  # one that follows no light is drawn in white
        ribbons.setdefault(SLOTS[slot].main, []).append(path)
        stays = after.body_at[path[-1]] == entity or state.fixture_at[path[-1]] == NOBODY
        if ghosts and stays and state.body_at[path[-1]] == NOBODY:
            brush.stamp(_ghost_tile(slot, brush.zoom), path[-1:])
            brush.sprite(state.key(entity), path[-1], slot, "ghost", path[-1] - path[-2] == -1)
    walks = [event.path for event in outlook.events if isinstance(event, Walked)]
    ribbons[theme.BONE] = [*walks, *outlook.slides.values()]
    for colour, paths in ribbons.items():
        _draw_ribbons(brush, paths, colour)


def _draw_ribbons(brush: Brush, paths: Sequence[Sequence[int]], colour: Colour) -> None:
    """All the outlines first, so that paths which join read as one stream."""
    shapes = [_ribbon([Vector2(brush.middle(tile)) for tile in path], brush.zoom) for path in paths]
    for ink, width in (INK, brush.px(4)), (colour, brush.px(2)):
        for line, head in shapes:
            pygame.draw.lines(brush.surface, ink, False, line, width)
            for bend in line[1:-1]:
                pygame.draw.circle(brush.surface, ink, bend + Vector2(1, 1) * (1 - width % 2), width / 2)
            pygame.draw.polygon(brush.surface, ink, head)
            if ink == INK:
                pygame.draw.polygon(brush.surface, ink, head, brush.px(2) + 1)


def _ribbon(points: list[Vector2], zoom: float) -> tuple[list[Vector2], list[Vector2]]:
    """A line with its corners cut, and the arrowhead that ends it at the edge of the last tile."""
    ways = [(end - start).normalize() if end != start else Vector2(1, 0) for start, end in pairwise(points)]
    line = [points[0] + ways[0] * 6 * zoom]
    for corner, (before, after) in zip(points[1:], pairwise(ways), strict=False):
        if before != after:
            line += [corner - before * 4 * zoom, corner + (after - before) * 1.1 * zoom, corner + after * 4 * zoom]
    tip, across = points[-1] - ways[-1] * 8 * zoom, ways[-1].rotate(90) * 4.5 * zoom
    neck = tip - ways[-1] * 5.5 * zoom
    return [*line, neck], [tip, neck + across, neck - across]


@lru_cache(maxsize=16)
def _ghost_tile(slot: int, zoom: float) -> pygame.Surface:
    image = pygame.Surface((22, 22), pygame.SRCALPHA)
    image.fill((*INK, 150))
    for along in range(0, 22, 4):
        for dash in (along, 0, 2, 1), (along, 21, 2, 1), (0, along, 1, 2), (21, along, 1, 2):
            image.fill(SLOTS[slot].main, dash)
    return enlarge(image, zoom)


@lru_cache(maxsize=4)
def _blast_zone(zoom: float) -> pygame.Surface:
    image = pygame.Surface((24, 24), pygame.SRCALPHA)
    image.fill((*theme.DANGER_DARK, 80))
    for offset in range(-24, 24, 6):
        pygame.draw.line(image, (*DANGER, 190), (offset, 0), (offset + 23, 23))
    return enlarge(image, zoom)


def badges(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """Fangs between biter and bitten, and tags beside each victim; these go over the figures."""
    if brush.zoom < 0.9:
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
        fill = theme.DANGER_DARK if entity < len(after.setup.party) else theme.STONE2
        if entity in fallen and after.kind(entity).speed and not after.kind(entity).is_creature:
            labels.append((fallen[entity].tile, tag("", brush.zoom, theme.DANGER_DARK, WHITE, icon="skull")))
        elif entity in fallen and not after.kind(entity).is_creature:
            labels.append((fallen[entity].tile, tag("Breaks", brush.zoom, fill, WHITE, WHITE, size=13)))
        elif (tile := after.entities.tile[entity]) and brush.sees(tile):
            amount, size = (f"−{lost}", 16) if lost else ("Blocks", 13)
            labels.append((tile, tag(amount, brush.zoom, fill, WHITE, WHITE, size=size)))
    taken = {tile for tile, _ in labels}
    stamps += [_beside(brush, outlook, tile, image, taken) for tile, image in labels]
    return reminders(brush, outlook) + stamps + _arrivals(brush, outlook)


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


def _beside(brush: Brush, outlook: Outlook, tile: int, image: pygame.Surface, taken: set[int]) -> Stamp:
    """On the emptiest side of the tile."""
    state, after, (north, east, south, west) = outlook.state, outlook.forecast.after, brush.board.steps
    sides = {
        east: ("midleft", "midright"),
        west: ("midright", "midleft"),
        north: ("midbottom", "midtop"),
        south: ("midtop", "midbottom"),
    }

    def clutter(step: int) -> int:
        other = tile + step
        bodies = [known for known in (state, outlook.planned, after) if known.body_at[other] != NOBODY]
        fixture, floor = state.fixture_at[other] != NOBODY, state.terrain.at[other] == FLOOR
        return int(9 * (other in taken) + 4 * min(len(bodies), 2) + 2 * fixture + floor)

    step = min(sides, key=clutter)
    taken.add(tile + step)
    own_edge, tile_edge = sides[step]
    return image, image.get_rect(**{own_edge: getattr(brush.square(tile), tile_edge)}).clamp(brush.camera.area)


def _arrivals(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """A plus on each tile where a creature will come out."""
    plus = tag("+", brush.zoom, INK, theme.GREEN, theme.GREEN, size=13)
    tiles = [event.tile for event in outlook.coming(Appeared) if brush.sees(event.tile)]
    return [(plus, plus.get_rect(topright=brush.square(tile, -1).topright)) for tile in tiles]
