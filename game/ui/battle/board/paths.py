"""The forecast on the floor: the rivers, what a blast will cover, and in blueprint what a command would change."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import pygame
from pygame import Vector2

from game.rules.components import NOBODY
from game.rules.events import Bit, Blasted, Flowed, Walked
from game.ui.battle.board import bands, currents
from game.ui.battle.board.brush import Brush, Stamp
from game.ui.battle.outlook import Outlook, last_tiles
from game.ui.battle.rivers import River
from game.ui.kit import theme
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import enlarge
from game.ui.kit.theme import BLUEPRINT, BLUEPRINT_LINE, DANGER, INK, Colour


def changed_rivers(preview: Outlook) -> list[River]:
    real = preview.real.rivers
    return [river for river in preview.rivers if not any(river.runs_like(other) for other in real)]


def _dyed(outlook: Outlook, preview: Outlook | None) -> list[tuple[Outlook, River, bands.Dye]]:
    """The real ones first."""
    real = [(outlook, river, bands.dye_of(river.slot)) for river in outlook.rivers]
    return real + [(preview, river, bands.BLUE) for river in changed_rivers(preview)] if preview else real


def draw_paths(brush: Brush, outlook: Outlook, preview: Outlook | None = None, frame: int = 0) -> None:
    if brush.is_distant:
        return
    for event in (preview or outlook).all(Blasted):
        brush.stamp(_blast_zone(brush.zoom), filter(brush.sees, event.tiles))
    if outlook.is_crowded:
        if flow := _flow_in_view(brush, outlook.forecast.flow):
            currents.draw_currents(brush, flow, outlook.targets[flow.entities])
        return
    dyed = _dyed(outlook, preview)[::-1]
    for owner, river, dye in dyed:
        _draw_course(brush, owner, river, dye)
    wetted = set[int]()
    for _, river, dye in dyed:
        bands.draw_band(brush, river, dye, frame, wetted)
        wetted |= set() if dye.is_blueprint else river.tiles


def _draw_course(brush: Brush, outlook: Outlook, river: River, dye: bands.Dye) -> None:
    """Where it will go in later rounds, if no light moves."""
    survivors = [one for one in river.onward if one not in outlook.deaths]
    if survivors and not river.harm and (tile := river.onward[survivors[0]].end) not in river.tiles:
        ways, steps = outlook.landscape_of(survivors[0]).ways, brush.board.steps
        while (way := ways.item(tile)) >= 0 and brush.sees(tile):
            bands.draw_trickle(brush, tile, way, dye)
            tile += steps[way]


def draw_heads(brush: Brush, outlook: Outlook, preview: Outlook | None = None) -> None:
    if not brush.is_distant:
        brush.surface.fblits([stamp for stamp, is_small in _heads(brush, outlook, preview) if not is_small])


def small_heads(brush: Brush, outlook: Outlook, preview: Outlook | None) -> list[Stamp]:
    """These go over the figures."""
    return [stamp for stamp, is_small in _heads(brush, outlook, preview) if is_small]


def _heads(brush: Brush, outlook: Outlook, preview: Outlook | None) -> Iterator[tuple[Stamp, bool]]:
    state, taken = outlook.state, set[int]()
    real_heads = {river.head for river in outlook.rivers}
    for owner, river, dye in _dyed(outlook, preview):
        head = river.head
        if not head or head.end - head.start not in state.board.steps or not brush.sees(head.start):
            continue
        if not (dye.is_blueprint and head in real_heads):  # a real count is never covered
            things = state.body_at[head.start], state.fixture_at[head.start], owner.planned.body_at[head.start]
            is_small = head.start in taken or any(thing != NOBODY for thing in things)
            taken.add(head.start)
            yield bands.head_stamp(brush, head, river.count, dye, small=is_small), is_small
        bites, tiles = {bite.start for bite in owner.coming(Bit)}, river.tiles
        for tip in set(river.onward.values()) - {head}:
            if tip.end not in tiles and tip.start not in bites and brush.sees(tip.start):
                yield bands.head_stamp(brush, tip, 0, dye, small=True), False


def _flow_in_view(brush: Brush, flow: Flowed | None) -> Flowed | None:
    if flow is None:
        return None
    ends = (flow.trails[:, 0], last_tiles(flow))
    seen = np.flatnonzero(np.any([brush.sees_each(brush.board.points(end)) for end in ends], axis=0) & (flow.steps > 0))
    return Flowed(flow.entities[seen], flow.trails[seen], flow.steps[seen], flow.facings[seen])


def draw_walks(brush: Brush, outlook: Outlook, preview: Outlook | None) -> None:
    """Where a friend walks by itself, and where a command would take or push anyone."""
    for walk in outlook.coming(Walked):
        draw_dots(brush, walk.path, theme.BONE, INK)
    if preview:
        for path in *(event.path for event in preview.events if isinstance(event, Walked)), *preview.slides.values():
            draw_dots(brush, path, BLUEPRINT_LINE, BLUEPRINT)


def draw_dots(brush: Brush, path: Sequence[int], colour: Colour, edge: Colour) -> None:
    for start, end in pairwise(Vector2(brush.middle(tile)) for tile in path):
        count = max(1, round(start.distance_to(end) / brush.camera.size * 4))
        for dot in range(1, count + 1):
            for paint, side in (edge, brush.px(5)), (colour, brush.px(3)):
                square = pygame.Rect(0, 0, side, side).move_to(center=start.lerp(end, dot / count))
                pygame.draw.rect(brush.surface, paint, square)


@screen_cache(4)
def _blast_zone(zoom: float) -> pygame.Surface:
    image = pygame.Surface((ART, ART), pygame.SRCALPHA)
    image.fill((*theme.DANGER_DARK, 80))
    for offset in range(-ART, ART, 7):
        pygame.draw.line(image, (*DANGER, 190), (offset, 0), (offset + ART - 1, ART - 1))
    return enlarge(image, zoom)
