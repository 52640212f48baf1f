"""The acts' own objects on the board: channels and their water, bones that count down, and walls about to turn."""

from collections.abc import Callable, Iterable
from math import pi, sin

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.rules.components import NOBODY, Opened
from game.rules.state import State, Wave
from game.rules.traits.objectives import Yields
from game.rules.traits.objects import Glows
from game.rules.traits.sluices import Floods
from game.rules.world import woken
from game.ui.battle import workings
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.outlook import Outlook
from game.ui.battle.workings import Turning
from game.ui.board import craft
from game.ui.kit import theme
from game.ui.kit.camera import ART
from game.ui.kit.memory import picture_cache
from game.ui.kit.sprites import art, enlarge
from game.ui.kit.theme import BONE, FOAM, INK, WATER, WATER_DEEP, WHITE, Colour

PIVOT = theme.rgb("#FFE14A")
SPENT, READY, FULL = range(3)  # a channel
_KERB = 4
_BEDS = (*theme.STONE1, 90), (*WATER_DEEP, 175), (*WATER, 225)

Flourish = Callable[[Brush, float], None]  # given how far along it is, from 0 to 1


def _is_known(brush: Brush, tile: int) -> bool:
    return brush.view.collidepoint(brush.board.point(tile)) and (not brush.fog or brush.fog.known.item(tile))


def draw_channels(brush: Brush, state: State, frame: int = 0) -> None:
    """Over the rivers, which show through."""
    if brush.is_distant:
        return
    tiles = state.entities.tile
    levels = {tiles[one]: SPENT for key in workings.channel_kinds(state) for one in state.find(key)}
    wheels = set[int]()
    for sluice, floods in workings.having(state, Floods):
        wheels.add(tiles[sluice])
        for tile in tiles[sluice], *floods.course(state, sluice):
            levels[tile] = max(levels.get(tile, SPENT), FULL if state.entities.get(sluice, Opened) else READY)
    for tile, level in levels.items():
        if _is_known(brush, tile):
            joins = tuple(tile + step in levels for step in brush.board.steps)
            brush.stamp(_channel(joins, level, tile not in wheels, frame, brush.zoom), [tile])


@picture_cache(1)
def _channel(joins: tuple[bool, ...], level: int, has_grate: bool, frame: int, zoom: float) -> Surface:
    """`joins` are north, east, south and west. It ends in a grate."""
    image, last = craft.blank(ART, ART), ART - _KERB
    image.fill(_BEDS[level])
    for ripple in range((0, 4, 9)[level]):
        x, y = craft.roll(ripple, 1) % ART, (craft.roll(ripple, 2) + frame * ART // craft.FRAMES) % ART
        stroke = Rect(x, y, 1, 4) if joins[0] or joins[2] else Rect(y, x, 4, 1)
        image.fill(WHITE if level == FULL else theme.mix(WATER, FOAM, 0.4), stroke)
    kerbs = Rect(0, 0, ART, _KERB), Rect(last, 0, _KERB, ART), Rect(0, last, ART, _KERB), Rect(0, 0, _KERB, ART)
    for side, kerb in enumerate(kerbs):
        if not joins[side]:
            image.fill(INK, kerb)
            if has_grate and sum(joins) == 1 and joins[side - 2]:
                for bar in range(_KERB, last, 3):
                    image.fill(theme.STONE6, (kerb.x, bar, _KERB, 2) if side % 2 else (bar, kerb.y, 2, _KERB))
            else:
                image.fill(FOAM if level else theme.STONE4, kerb.inflate((-2, 0) if side % 2 else (0, -2)))
    return enlarge(image, zoom)


def draw_hoards(brush: Brush, state: State, frame: int) -> None:
    """A gold plate under each."""
    if brush.is_close:
        tiles = (state.entities.tile[hoard] for hoard, _ in workings.having(state, Glows))
        brush.stamp(_gilding(frame, brush.zoom), [tile for tile in tiles if _is_known(brush, tile)])


def prices(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """What each hoard pays for a round, and how many it or a ward wakes, unless a creature is on it."""
    state, stamps = outlook.state, list[Stamp]()
    for hoard, glows in workings.having(state, Glows):
        tile = state.entities.tile[hoard]
        is_free = state.body_at[tile] == NOBODY
        if brush.sees(tile) and (is_free or state.body_at[tile] in state.party):
            image = tag(f"+{glows.embers}", brush.zoom * 0.8, theme.EMBER, theme.EMBER, INK, size=14)
            stamps.append((image, image.get_rect(topright=brush.square(tile, -1).topright)))
            stamps += _warning(brush, state, tile, woken(state, tile, glows.wakes))
    for ward, yields in workings.having(state, Yields):
        stamps += _warning(brush, state, state.entities.tile[ward], yields.next_woken(state, ward))
    return stamps


def _warning(brush: Brush, state: State, tile: int, wave: Wave | None) -> list[Stamp]:
    if not (wave and brush.sees(tile) and state.body_at[tile] == NOBODY):
        return []
    image = tag(f"wakes {len(wave.creatures)}", brush.zoom * 0.75, INK, theme.DANGER, size=14)
    return [(image, image.get_rect(midbottom=brush.square(tile, -1).midbottom))]


@picture_cache(0.25)
def _gilding(frame: int, zoom: float) -> Surface:
    image = craft.blank(ART - 2, ART - 2)
    pygame.draw.rect(image, (*theme.mix(theme.EMBER, INK, 0.65), 230), image.get_rect(), border_radius=6)
    pygame.draw.rect(image, theme.mix(PIVOT, WHITE, 0.25 * abs(frame - 2)), image.get_rect(), 1, border_radius=6)
    return enlarge(image, zoom)


def surge(tile: int) -> Flourish:
    def draw(brush: Brush, along: float) -> None:
        square, swell = brush.square(tile), sin(min(1, along * 1.2) ** 0.5 * pi)
        pygame.draw.rect(brush.surface, WATER, square.scale_by(swell), border_radius=brush.px(4))
        for drop in range(7):
            throw = Vector2(0, 4 + 16 * along).rotate(craft.roll(tile, drop)) - (0, 10 * sin(along * pi))
            place = square.center + throw * brush.zoom
            pygame.draw.circle(brush.surface, FOAM if drop % 2 else WHITE, place, 4 * (1 - along) * brush.zoom)

    return draw


def draw_turnings(brush: Brush, state: State, turnings: Iterable[Turning]) -> None:
    """The wall that will move, its arm, an arrow round its pivot, and stripes where it will land."""
    for pivot, (opens, shuts), is_held in turnings if not brush.is_distant else ():
        hub, colour = state.entities.tile[pivot], theme.STONE6 if is_held else PIVOT
        if _is_known(brush, hub) or _is_known(brush, shuts):
            brush.stamp(_stripes(colour, brush.zoom), [shuts])
            pygame.draw.line(brush.surface, INK, brush.middle(hub), brush.middle(opens), brush.px(7))
            pygame.draw.line(brush.surface, colour, brush.middle(hub), brush.middle(opens), brush.px(4))
            brush.stamp(_slab(brush.zoom), [opens])
            brush.stamp(_arrow(*_sweep(brush, hub, opens, shuts), colour, brush.zoom), [hub])


def _sweep(brush: Brush, hub: int, start: int, end: int) -> tuple[int, int]:
    """Degrees clockwise from north: where it starts, and how far it goes."""
    first, last = (90 * brush.board.steps.index(tile - hub) for tile in (start, end))
    return first, (last - first + 90) % 360 - 90


def swing(hub: int, start: int, end: int) -> Flourish:
    def draw(brush: Brush, along: float) -> None:
        first, turn = _sweep(brush, hub, start, end)
        angle = first + turn * along**2
        centre = brush.middle(hub) + Vector2(0, -brush.camera.size).rotate(angle)
        pygame.draw.line(brush.surface, PIVOT, brush.middle(hub), centre, brush.px(3))
        slab = pygame.transform.rotate(_slab(brush.zoom), first - angle)
        brush.surface.blit(slab, slab.get_rect(center=centre))

    return draw


@picture_cache(0.25)
def _stripes(colour: Colour, zoom: float) -> Surface:
    y, x = np.indices((ART, ART))
    is_rim = np.maximum(abs(2 * x + 1 - ART), abs(2 * y + 1 - ART)) > ART - 8
    colours = np.where(((x + y) // 4 % 2 == 0)[..., None], colour, INK)
    return enlarge(craft.picture(colours, np.where(is_rim, 1, 0.14)), zoom)


@picture_cache(0.25)
def _slab(zoom: float) -> Surface:
    image = craft.blank(ART, ART)
    for inset, colour in enumerate((INK, PIVOT, theme.mix(PIVOT, INK, 0.55), theme.STONE1)):
        image.fill(colour, image.get_rect().inflate(-2 * inset, -2 * inset))
    craft.put(image, art("turn"), center=image.get_rect().center)
    return enlarge(image, zoom)


@picture_cache(1.5)
def _arrow(first: int, turn: int, colour: Colour, zoom: float) -> Surface:
    image, way = craft.blank(3 * ART, 3 * ART), 1 if turn > 0 else -1
    middle, start, tip = Vector2(image.get_rect().center), first + 28 * way, first + turn - 22 * way

    def at(angle: float, out: float = 0) -> Vector2:
        return middle + Vector2(0, -ART - out).rotate(angle)

    neck = tip - 16 * way
    pygame.draw.lines(image, colour, False, [at(angle) for angle in range(start, neck + 4 * way, 2 * way)], 3)
    pygame.draw.polygon(image, colour, (at(tip), at(neck, 5), at(neck, -5)))
    return enlarge(craft.outlined(image), zoom)


def moving_walls(brush: Brush, outlook: Outlook) -> list[Rect]:
    """No label may hide one, or its arrow."""
    found = []
    for pivot, (opens, shuts), _ in workings.turnings(outlook):
        hub = outlook.planned.entities.tile[pivot]
        first, turn = _sweep(brush, hub, opens, shuts)
        for angle in range(first, first + turn, 45 if turn > 0 else -45):
            centre = brush.middle(hub) + Vector2(0, -brush.camera.size).rotate(angle)
            found.append(brush.square(opens, 9 if angle != first else 1).move_to(center=centre))
    return found


def notes(brush: Brush, outlook: Outlook) -> list[Stamp]:
    """Over the figures: in how many rounds each pile rises, and which wall is held."""
    state, stamps = outlook.planned, list[Stamp]()

    def note(tile: int, words: str, fill: Colour = INK) -> None:
        if brush.sees(tile):
            image = tag(words, brush.zoom * 0.9, fill, fill, BONE, size=13)
            stamps.append((image, image.get_rect(topleft=brush.square(tile).topleft)))

    for pile, rounds in workings.countdowns(state).items():
        note(state.entities.tile[pile], str(rounds), theme.DANGER_DARK if rounds == 1 else INK)
    for turning in workings.turnings(outlook):
        if turning.is_held:
            note(turning.swing.opens, "held")
    return stamps
