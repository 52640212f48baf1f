"""Marks on the floor: where an explorer can go or aim, signs to goals out of view, and the cursor."""

from collections.abc import Container, Mapping, Sequence
from math import copysign

import numpy as np
import pygame
from pygame import Rect, Vector2

from game.nav.fog import way_down
from game.rules.aiming import in_range, suits
from game.rules.commands import spent
from game.rules.components import KnownWalls
from game.rules.state import State
from game.rules.terrain import FLOOR
from game.rules.traits.bosses.engine import levers
from game.rules.walking import routes
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.steering import Catch
from game.ui.board import craft
from game.ui.kit import text, theme
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import enlarge, sprite
from game.ui.kit.theme import INK, SLOTS, WHITE, Colour

_FEW, _MOST_SIGNS = 3, 60


@screen_cache(32)
def plate(colour: Colour, zoom: float, wash: int) -> pygame.Surface:
    """Inset, because an outline around the whole range would read as a wall."""
    image = pygame.Surface((24, 24), pygame.SRCALPHA)
    image.fill((*colour, wash))
    pygame.draw.rect(image, (*colour, min(255, 105 + 2 * wash)), image.get_rect(), 1)
    for corner in (0, 0), (0, 23), (23, 0), (23, 23):
        image.set_at(corner, (0, 0, 0, 0))
    return enlarge(image, zoom)


@screen_cache(8)
def _corners(slot: int, zoom: float) -> pygame.Surface:
    """They leave the middle of the tile to its glyph or its river."""
    image = craft.blank(20, 20)
    for corner in "topleft", "topright", "bottomleft", "bottomright":
        for size in (4, 1), (1, 4):
            stroke = Rect((0, 0), size).move_to(**{corner: getattr(image.get_rect(), corner)})
            image.fill(theme.mix(SLOTS[slot].main, WHITE, 0.6), stroke)
    lit = craft.blank(22, 22)
    lit.fill((*WHITE, 26))
    lit.blit(craft.outlined(image, theme.mix(SLOTS[slot].dark, INK, 0.7)))
    return enlarge(lit, zoom)


def draw_range(brush: Brush, state: State, explorer: int, armed: str | None) -> None:
    if explorer not in state.explorers() or brush.is_distant:
        return
    if armed:
        ability = state.catalog.abilities[armed]
        reached = in_range(state, explorer, ability)
        brush.stamp(plate(theme.STONE6, brush.zoom, 0), [t for t in reached if state.terrain.at[t] == FLOOR])
        brush.stamp(plate(WHITE, brush.zoom, 75), [tile for tile in reached if suits(state, explorer, ability, tile)])
    elif not spent(state, explorer).move:
        brush.stamp(_corners(explorer, brush.zoom), routes(state, explorer))


def catch_tags(brush: Brush, catches: Mapping[int, Catch], explorer: int) -> list[Stamp]:
    images = {tile: _catch(explorer, catch, brush.zoom) for tile, catch in catches.items()}
    return [(image, image.get_rect(midtop=brush.square(tile, 1).midtop)) for tile, image in images.items()]


@screen_cache(64)
def _catch(slot: int, catch: Catch, zoom: float) -> pygame.Surface:
    """The kills, or a boss's loss; after an F if they take Flare, and before a heart if someone is still hurt."""
    style = theme.Style(12, 700)
    parts = [text.render("F ", style, theme.EMBER, zoom / 2)] if catch.needs_flare else []
    words = f"hit {catch.boss_loss}" if catch.boss_loss else f"{catch.kills} {'dies' if catch.kills == 1 else 'die'}"
    parts.append(text.render(words, style, WHITE, zoom / 2))
    parts += [sprite("heart", zoom * 0.6)] if catch.is_harmful else []
    image, x = craft.blank(sum(part.width for part in parts) + round(4 * zoom), round(9 * zoom)), round(2 * zoom)
    pygame.draw.rect(image, INK, image.get_rect(), border_radius=x)
    edge = theme.DANGER if catch.is_harmful else SLOTS[slot].main
    pygame.draw.rect(image, edge, image.get_rect(), max(1, round(zoom / 2)), border_radius=x)
    for part in parts:
        x = image.blit(part, part.get_rect(midleft=(x, image.height // 2))).right
    return image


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


def signposted(state: State) -> list[int]:
    """After the first round they are known, and many signs would hide the fight."""
    places = [place for place in destinations(state) if not state.kind(place).boss]
    places += levers(state) if state.round == 1 else []
    return places if len(places) <= _FEW or state.round == 1 else []


def draw_signposts(brush: Brush, state: State, covered: Rect | None = None) -> None:
    """A sign for each goal out of view stays at the view's edge, and points the way. `covered` pixels are avoided."""
    zoom, area, placed = max(brush.zoom, brush.camera.area.h / 390), brush.camera.area, list[Rect]()
    for entity in destinations(state):
        square = brush.square(state.entities.tile[entity])
        if area.collidepoint(square.center):
            continue
        sign = tag(state.kind(entity).name, zoom, theme.BONE, theme.BONE, INK, size=13)
        place = sign.get_rect(midbottom=square.midtop)
        place.clamp_ip(area.inflate(-14 * zoom, -14 * zoom).move(0, -9 * zoom).inflate(0, -18 * zoom))
        if covered and place.colliderect(covered):
            place.top = covered.bottom + round(6 * zoom)
        dx, dy = Vector2(square.center) - place.center
        way = Vector2(copysign(1, dx), 0) if abs(dx) > abs(dy) else Vector2(0, copysign(1, dy))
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


def draw_pilgrims_way(brush: Brush, state: State, after: State, skipped: Container[int] = ()) -> None:
    """With its shape where it will stand `after` this round."""
    walkers = [entity for key in (*state.objective.counts, *state.objective.guards) for entity in state.find(key)]
    for pilgrim, way_out in zip(
        (one for one in walkers if state.kind(one).is_friend and state.kind(one).speed),
        state.find("stairs"),
        strict=False,
    ):
        stairs = state.entities.tile[way_out]
        way = way_down(state.board, state.navigation.flat_field(state.board, stairs), state.entities.tile[pilgrim])
        for tile in [tile for tile in way[1:-1] if brush.sees(tile) and tile not in skipped]:
            pygame.draw.circle(brush.surface, theme.BONE, brush.middle(tile), brush.px(3), brush.px(1))
        if (stop := after.entities.tile[pilgrim]) and brush.sees(stop):
            brush.sprite(state.key(pilgrim), stop, look="dim")
            brush.outline(stop, theme.BONE, 2)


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
