"""Marks on the floor: where an explorer can go or aim, the ridges between basins, labels and the cursor."""

from collections.abc import Sequence
from math import ceil, copysign

import numpy as np
import pygame
from pygame import Rect, Vector2

from game.kernels import Ints
from game.nav.fog import way_down
from game.rules.aiming import in_range, suits
from game.rules.commands import spent
from game.rules.components import KnownWalls
from game.rules.state import State
from game.rules.terrain import FLOOR
from game.rules.walking import routes
from game.ui.battle.board.brush import Brush, tag
from game.ui.board.ground import crop
from game.ui.kit import theme
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import enlarge
from game.ui.kit.theme import INK, SLOTS, WHITE, Colour

_FEW, _MOST_SIGNS = 3, 60


@screen_cache(32)
def plate(colour: Colour, zoom: float, wash: int, dotted: bool = False) -> pygame.Surface:
    """Inset, because an outline around the whole range would read as a wall."""
    image = pygame.Surface((20, 20), pygame.SRCALPHA)
    image.fill((*colour, wash))
    pygame.draw.rect(image, (*colour, min(255, 105 + 2 * wash)), image.get_rect(), 1)
    for corner in (0, 0), (0, 19), (19, 0), (19, 19):
        image.set_at(corner, (0, 0, 0, 0))
    if dotted:
        image.fill((*INK, 120), (9, 10, 3, 2))
        image.fill(WHITE, (9, 9, 2, 2))
    return enlarge(image, zoom)


def draw_range(brush: Brush, state: State, explorer: int, armed: str | None) -> None:
    if explorer not in state.explorers() or brush.is_distant:
        return
    if armed:
        ability = state.catalog.abilities[armed]
        reached = in_range(state, explorer, ability)
        brush.stamp(plate(theme.STONE6, brush.zoom, 0), [t for t in reached if state.terrain.at[t] == FLOOR])
        brush.stamp(plate(WHITE, brush.zoom, 75), [tile for tile in reached if suits(state, ability, tile)])
    elif not spent(state, explorer).move:
        brush.stamp(
            plate(theme.mix(SLOTS[explorer].main, WHITE, 0.55), brush.zoom, 14, dotted=True), routes(state, explorer)
        )


@screen_cache(64)
def _ridge(one: int, other: int, upright: bool, zoom: float) -> pygame.Surface:
    image = pygame.Surface((24, 4), pygame.SRCALPHA)
    image.fill((*INK, 210))
    for left in range(1, 24, 6):
        image.fill(SLOTS[one].main, (left, 1, 4, 1))
        image.fill(SLOTS[other].main, (left, 2, 4, 1))
    return enlarge(pygame.transform.rotate(image, 90) if upright else image, zoom)


def draw_ridges(brush: Brush, basins: Ints) -> None:
    skip = ceil(1 / brush.camera.size)
    seen, stamps = crop(basins, brush.view, -1, skip), []
    for upright, one, other in (True, seen[:, :-1], seen[:, 1:]), (False, seen[:-1], seen[1:]):
        rows, columns = np.divmod(np.flatnonzero((one != other) & (one >= 0) & (other >= 0)), one.shape[1])
        if brush.is_distant:  # a dotted line
            points = np.column_stack((columns, rows)) * skip + brush.view.topleft
            brush.specks(points, [slot.main for slot in SLOTS], one[rows, columns], 0.4)
            continue
        for y, x in zip(rows.tolist(), columns.tolist(), strict=True):
            image = _ridge(int(one[y, x]), int(other[y, x]), upright, brush.zoom)
            edge = brush.view.x + x + (1 if upright else 0.5), brush.view.y + y + (0.5 if upright else 1)
            stamps.append((image, image.get_rect(center=brush.camera.pixel(edge))))
    brush.surface.fblits(stamps)


def destinations(state: State) -> list[int]:
    """The places that the party should head for next, one for each cluster of them."""
    shown = state.find("stairs") if state.round == 1 and state.objective.rule.needs else []
    found: list[int] = []
    covered: dict[str, list[Rect]] = {}
    for entity in dict.fromkeys(state.goals()[:_MOST_SIGNS] + shown):
        if not state.kind(entity).speed:
            square, alike = (
                Rect(state.board.point(state.entities.tile[entity]), (1, 1)),
                covered.setdefault(state.key(entity), []),
            )
            if square.collidelist(alike) < 0:
                found.append(entity)
            alike.append(square.inflate(2, 2))
    return found


def draw_signposts(brush: Brush, state: State, covered: Rect | None = None) -> None:
    """A sign that would be out of view stays at its edge, and points the way. `covered` pixels are avoided."""
    zoom, area, placed = max(brush.zoom, brush.camera.area.h / 390), brush.camera.area, list[Rect]()
    places = destinations(state)
    for entity in places:
        sign = tag(state.kind(entity).name, zoom, theme.BONE, theme.BONE, INK, size=13)
        square = brush.square(state.entities.tile[entity])
        place = sign.get_rect(midbottom=square.midtop).clamp(area)
        way = Vector2(0, 1)
        if not area.contains(square):
            place.clamp_ip(area.inflate(-14 * zoom, -14 * zoom).move(0, -9 * zoom).inflate(0, -18 * zoom))
            if covered and place.colliderect(covered):
                place.top = covered.bottom + round(6 * zoom)
            dx, dy = Vector2(square.center) - place.center
            way = Vector2(copysign(1, dx), 0) if abs(dx) > abs(dy) else Vector2(0, copysign(1, dy))
        elif len(places) > _FEW and state.round > 1:  # by now they are known, and so many signs would hide the fight
            continue
        if place.collidelist(placed) < 0:
            placed.append(place)
            brush.surface.blit(sign, place)
            foot = place.center + way.elementwise() * (Vector2(place.size) / 2 - Vector2(2 * zoom))
            corners = (way.rotate(90) * 3, way.rotate(-90) * 3, way * 5)
            pygame.draw.polygon(brush.surface, theme.BONE, [foot + corner * zoom for corner in corners])


def draw_route(brush: Brush, route: Sequence[int]) -> None:
    """The way that the party would travel."""
    points = brush.board.points(np.array(route[1:], np.int32))
    for centre in brush.middles(points).tolist():
        pygame.draw.circle(brush.surface, INK, centre, brush.px(3))
        pygame.draw.circle(brush.surface, WHITE, centre, brush.px(2))


def draw_pilgrims_way(brush: Brush, state: State) -> None:
    walkers = [entity for key in (*state.objective.counts, *state.objective.guards) for entity in state.find(key)]
    for pilgrim, way_out in zip(
        (one for one in walkers if state.kind(one).is_friend and state.kind(one).speed),
        state.find("stairs"),
        strict=False,
    ):
        stairs = state.entities.tile[way_out]
        way = way_down(state.board, state.navigation.flat_field(state.board, stairs), state.entities.tile[pilgrim])
        for tile in filter(brush.sees, way[1:-1]):
            pygame.draw.circle(brush.surface, theme.BONE, brush.middle(tile), brush.px(3), brush.px(1))


def draw_unknown_walls(brush: Brush, state: State) -> None:
    """A clockwork mouse's map is the board with these walls missing."""
    for _, known in state.entities.all(KnownWalls):
        closed = np.flatnonzero(state.board.pad(~state.board.passable)).tolist()
        brush.stamp(
            tag("?", brush.zoom, INK, theme.AMBER, theme.AMBER),
            filter(brush.sees, sorted(set(closed) - set(known.tiles))),
        )


def draw_cursor(brush: Brush, tile: int, paint: Colour = WHITE) -> None:
    square, arm, width = brush.square(tile, -1), brush.px(6), brush.px(1)
    for colour, grow in (INK, 2 * width), (paint, 0):
        for corner in "topleft", "topright", "bottomleft", "bottomright":
            for size in (arm, width), (width, arm):
                stroke = Rect((0, 0), size).move_to(**{corner: getattr(square, corner)})
                pygame.draw.rect(brush.surface, colour, stroke.inflate(grow, grow))
