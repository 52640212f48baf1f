"""The forecast on the floor: ribbons for paths, ghosts where they end, and what a blast will cover."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import pygame
from pygame import Vector2

from game.rules.components import NOBODY
from game.rules.events import Blasted, Flowed, Slid, Walked
from game.ui.battle.board import rivers
from game.ui.battle.board.brush import Brush
from game.ui.battle.outlook import Outlook, last_tiles, slide_paths
from game.ui.kit import theme
from game.ui.kit.canvas import glyph
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import enlarge
from game.ui.kit.theme import DANGER, INK, SLOTS, Colour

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


@screen_cache(16)
def _ghost_tile(slot: int, zoom: float) -> pygame.Surface:
    image = pygame.Surface((22, 22), pygame.SRCALPHA)
    image.fill((*INK, 150))
    for along in range(0, 22, 4):
        for dash in (along, 0, 2, 1), (along, 21, 2, 1), (0, along, 1, 2), (21, along, 1, 2):
            image.fill(SLOTS[slot].main, dash)
    image = enlarge(image, zoom)
    image.blit(glyph(slot, round(2 * zoom)), (zoom, zoom))
    return image


@screen_cache(4)
def _blast_zone(zoom: float) -> pygame.Surface:
    image = pygame.Surface((24, 24), pygame.SRCALPHA)
    image.fill((*theme.DANGER_DARK, 80))
    for offset in range(-24, 24, 6):
        pygame.draw.line(image, (*DANGER, 190), (offset, 0), (offset + 23, 23))
    return enlarge(image, zoom)
