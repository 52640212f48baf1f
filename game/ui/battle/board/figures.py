"""The entities as they stand on screen, which an animation moves without touching the state."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import ceil, pi, sin

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Vector2

from game.rules.aiming import can_use
from game.rules.catalog import Kind
from game.rules.components import DECOY_SLOT, FACING, HP, KIND, TILE, Carrying, Dazed, Light
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.traits.objects import Swallows
from game.rules.traits.pivots import Turns
from game.ui.battle.board import giants
from game.ui.battle.board.brush import Brush, Stamp
from game.ui.battle.steering import is_trap
from game.ui.battle.workings import channel_kinds, kinds_with
from game.ui.kit import theme
from game.ui.kit.camera import ART
from game.ui.kit.canvas import glyph
from game.ui.kit.memory import picture_cache
from game.ui.kit.sprites import Look, disc, enlarge, idle_frame, sprite, wear

_SMALLEST_LIGHT = 0.75  # zoom; a light must be findable from any distance
MOST_PIPS = 16
_MOTES = 6  # around each light
_SIZES = 8  # steps in which a figure grows or shrinks

Entities = NDArray[np.intp]


class Figures:
    """Arrays are by entity. `everyone` knows the kind of any entity that `state` does not have yet."""

    def __init__(self, state: State, everyone: State) -> None:
        wear(everyone.catalog.sprites)
        self.everyone = everyone
        known, count = state.entities.count, everyone.entities.count
        table = everyone.entities.table[:, :count].copy()
        table[:, :known], table[TILE, known:] = state.entities.table[:, :known], 0
        self.places = state.board.points(table[TILE]).astype(np.float32)  # (x, y) in tiles
        self.shown = table[TILE] > 0
        self.health = table[HP].copy()
        self.flipped = table[FACING] == -1
        self.lift = np.zeros(count, np.float32)  # in pixels of art
        self.size = np.ones(count, np.float32)
        self.flashing = np.zeros(count, np.bool_)
        self.kinds = table[KIND].copy()
        self.is_fixture = np.array([kind.side == "fixture" for kind in state.catalog.by_number])[self.kinds]
        self.slots = {entity: light.slot for known in (state, everyone) for entity, light in known.entities.all(Light)}
        usual = np.array([kind.hp for kind in state.catalog.by_number])[self.kinds]
        self._most = np.maximum(usual, everyone.entities.table[HP, :count])
        self._most[: len(state.setup.party)] = [member.max_hp for member in state.setup.party]

    def put(self, entity: int, tile: int) -> None:
        self.places[entity], self.shown[entity] = self.everyone.board.point(tile), True

    def _in_view(self, brush: Brush, *, fixtures: bool) -> Entities:
        """What stays put is remembered in the dark; what moves is not."""
        wanted = self.shown & (self.is_fixture == fixtures)
        return np.flatnonzero(wanted & brush.sees_each(self.places, remembered=fixtures))

    def _draw_specks(self, brush: Brush, entities: Entities) -> None:
        colours = [speck_colour(kind) for kind in self.everyone.catalog.by_number]
        brush.specks(self.places.take(entities, 0), colours, self.kinds[entities])

    def draw_fixtures(self, brush: Brush, *, stairs_open: bool, frame: int = 0, after: State | None = None) -> None:
        """The uses that will be gone by `after` are marked."""
        state, fixtures = self.everyone, self._in_view(brush, fixtures=True)
        if brush.is_distant:
            self._draw_specks(brush, fixtures)
            traps = fixtures[np.array([bool(kind.hazard) for kind in state.catalog.by_number])[self.kinds[fixtures]]]
            if brush.camera.size >= 4:  # hollow, so that they differ from creatures in shape too
                brush.specks(self.places[traps], [theme.INK], np.zeros(len(traps), np.int32), 0.3)
            return
        channels = [state.catalog.keys.index(key) for key in channel_kinds(state)]  # drawn with the ground
        fixtures = fixtures[~np.isin(self.kinds[fixtures], channels)]
        catalog, kinds = state.catalog, self.kinds[fixtures]
        most, hollow = np.where(brush.is_close, self._most[fixtures], 1), np.zeros(len(fixtures), np.bool_)
        pivots = [catalog.keys.index(key) for key in kinds_with(state, Turns)]
        most[np.isin(kinds, pivots) & (self.health[fixtures] == most)] = 1  # with pips, it is taken for a creature
        if nests := np.flatnonzero(kinds == catalog.keys.index("nest")).tolist():
            lairs = {w.nest for w in state.setup.waves for key in w.creatures if catalog.kinds[key].side == "hollow"}
            hollow[nests] = [tuple(point) in lairs for point in self.places[fixtures[nests]].tolist()]
            most[nests] = most[nests] if shows_uses(state, int(fixtures[nests[0]])) else 1

        def image_of(number: int, is_hollow: bool, uses: int, going: int, most: int) -> pygame.Surface:
            key, kind = "hollow_nest" if is_hollow else catalog.keys[number], catalog.by_number[number]
            rimmed, barred = (
                is_trap(kind) and not any(isinstance(trait, Swallows) for trait in kind.traits),
                key == "stairs" and not stairs_open,
            )
            return _fixture(key, brush.zoom, uses, going, most, frame, rimmed=rimmed, barred=barred)

        centres, uses = brush.middles(self.places[fixtures]), self.health[fixtures]
        going = np.maximum(0, uses - (after.entities.table[HP, fixtures] if after else uses))
        brush.surface.fblits(brush.many(image_of, centres, kinds, hollow, uses, going, most))

    def draw_bodies(self, brush: Brush, now: float, threats: Mapping[int, int], selected: int | None) -> list[Stamp]:
        """Returns their health and marks, which nothing may cover."""
        bodies, zoom = self._in_view(brush, fixtures=False), brush.zoom
        is_light = np.zeros(len(self.shown), np.bool_)
        is_light[list(self.slots)] = True
        crowd, lights = bodies[~is_light[bodies]], bodies[is_light[bodies]]
        if brush.is_distant:
            self._draw_specks(brush, crowd)
        else:
            brush.surface.fblits(self._sprites(brush, self._draw_giants(brush, crowd, now), zoom, now))
        large, badges = max(zoom, _SMALLEST_LIGHT), list[Stamp]()
        for entity in lights.tolist():
            (x, y), slot = brush.camera.middle(self.places[entity].tolist()), self.slots[entity]
            if brush.is_close:
                _draw_motes(brush, (x, y), slot, now)
            if not self.everyone.kind(entity).guarded:  # a shrine is large enough to stand by itself
                base = disc(slot, large * round(self.size.item(entity) * _SIZES) / _SIZES, entity == selected)
                brush.surface.blit(base, base.get_rect(center=(x, y)))
                badge = glyph(slot, round(3 * large))
                badges.append((badge, badge.get_rect(center=(x - round(9 * large), y - round(9 * large)))))
            brush.surface.fblits(self._sprites(brush, np.array([entity]), large, now, slot))
        brush.surface.fblits(badges)
        return self._details(brush, bodies[self.size[bodies] > 1 - 0.5 / _SIZES], threats) if brush.is_close else []

    def boss_health(self) -> int:
        return int(self.health[self.shown & self.everyone.catalog.is_boss[self.kinds]].sum())

    def _draw_giants(self, brush: Brush, bodies: Entities, now: float) -> Entities:
        """They go under everyone else, heads last, and hide no trap. Returns the other bodies."""
        catalog, is_small = self.everyone.catalog, np.ones(len(bodies), np.bool_)
        rows = np.flatnonzero(catalog.is_boss[self.kinds[bodies]]).tolist()
        for row in sorted(rows, key=lambda row: self.everyone.kind(bodies.item(row)).is_creature):
            if name := giants.giant_of(catalog.keys[self.kinds[body := bodies.item(row)]]):
                is_small[row], (x, y) = False, self.places[body].tolist()
                place = x, y - (self.lift[body] + idle_frame(now, body * 0.37)) / ART
                size = max(1, round(self.size.item(body) * _SIZES)) / _SIZES
                look: Look = "flash" if self.flashing[body] else "plain"
                brush.surface.fblits(giants.stamps(brush, name, place, size, look, bool(self.flipped[body])))
                if self.everyone.kind(body).is_creature:
                    self._outline_traps(brush, body)
        return bodies[is_small]

    def _outline_traps(self, brush: Brush, giant: int) -> None:
        near = self.shown & self.is_fixture & (np.abs(self.places - self.places[giant]).max(axis=1) <= 1)
        for fixture in np.flatnonzero(near).tolist():
            if self.everyone.kind(fixture).hazard:
                x, y = map(int, self.places[fixture])
                brush.outline(brush.board.tile((x, y)), theme.DANGER, 2)

    def _sprites(self, brush: Brush, bodies: Entities, zoom: float, now: float, slot: int = 0) -> Iterator[Stamp]:
        catalog, kinds = self.everyone.catalog, self.kinds[bodies]
        frames = idle_frame(now, bodies * 0.37) * brush.is_close  # out of step, or a crowd would pulse
        rise = 1 + self.lift[bodies] + frames * np.array([kind.flies for kind in catalog.by_number])[kinds]
        centres = brush.middles(self.places.take(bodies, 0))
        centres[:, 1] -= np.rint(rise * zoom).astype(np.int32)

        def image_of(number: int, size: int, flashing: bool, flipped: bool, frame: int) -> pygame.Surface:
            look: Look = "flash" if flashing else "plain"
            return sprite(catalog.keys[number], zoom * size / _SIZES, slot, look, flipped, frame)

        sizes = np.maximum(1, np.rint(self.size[bodies] * _SIZES)).astype(np.int32)
        return brush.many(image_of, centres, kinds, sizes, self.flashing[bodies], self.flipped[bodies], frames)

    def _details(self, brush: Brush, bodies: Entities, threats: Mapping[int, int]) -> list[Stamp]:
        """Health under each body that has more than 1, and what it carries or suffers from."""
        entities, zoom = self.everyone.entities, brush.zoom
        hardy = bodies[(self._most[bodies] > 1) & ~self.everyone.catalog.is_boss[self.kinds[bodies]]]
        threatened = np.array([threats.get(body, 0) for body in hardy.tolist()], np.int32)
        centres = brush.middles(self.places[hardy]) + np.array([0, brush.px(11)], np.int32)
        stamps = [*brush.many(partial(_pips, zoom=zoom), centres, self.health[hardy], threatened, self._most[hardy])]
        icons = {body: "moon" for body, _ in entities.all(Dazed)} | {b: load.kind for b, load in entities.all(Carrying)}
        for body, name in icons.items():
            if body in bodies:
                x, y = brush.camera.middle(self.places[body].tolist())
                icon = sprite(name, zoom * (0.5 if name == "idol" else 0.8), DECOY_SLOT)
                stamps.append((icon, icon.get_rect(center=(x + brush.px(9), y - brush.px(8)))))
        return stamps


def _draw_motes(brush: Brush, centre: tuple[int, int], slot: int, now: float) -> None:
    """Specks of dust that rise through a light."""
    colour = theme.mix(theme.SLOTS[slot].main, theme.WHITE, 0.4)
    for mote in range(_MOTES):
        turn, risen = divmod(now / 6 + (mote + slot / 3) / _MOTES, 1)
        drift = 30 * sin(mote * 2.4 + turn * 1.3) + 2 * sin(now + mote), 24 - 16 * (mote % 3) - 24 * risen
        pixel, side = centre + Vector2(drift) * brush.zoom, round(brush.zoom * sin(risen * pi))
        x, y = map(int, (pixel - brush.camera.origin) // brush.camera.size)
        if (
            side
            and brush.board.contains((x, y))
            and brush.board.passable[y, x]
            and brush.sees(brush.board.tile((x, y)))
        ):
            pygame.draw.rect(brush.surface, colour, (pixel, (side, side)))


def in_proportion(health: int, threatened: int, most: int) -> tuple[int, int, int]:
    """For more health than there is room for pips. Any health, and any threat, still gets one."""
    return ceil(health * MOST_PIPS / most), ceil(threatened * MOST_PIPS / most), MOST_PIPS


def speck_colour(kind: Kind[Trait]) -> theme.Colour:
    """For a kind seen from too far for its sprite. The colours differ in lightness as well as in hue."""
    if kind.is_creature:
        return theme.GREEN if kind.side == "brood" else theme.WHITE
    return theme.mix(theme.DANGER, theme.DANGER_DARK, 0.4) if kind.hazard else theme.STONE4


def shows_uses(state: State, fixture: int) -> bool:
    """A nest's uses mean nothing unless it can be pulled down."""
    return state.max_hp(fixture) > 1 and (state.key(fixture) != "nest" or can_use(state, fixture))


@picture_cache(1.5)
def _fixture(
    key: str, zoom: float, uses: int, going: int, most: int, frame: int, *, rimmed: bool, barred: bool
) -> pygame.Surface:
    figure, edge, side = sprite(key, zoom, frame=frame), max(1, round(zoom)), round(ART * zoom)
    image = pygame.Surface((max(side, figure.width), max(side, figure.height)), pygame.SRCALPHA)
    square = pygame.Rect(0, 0, side, side).move_to(center=image.get_rect().center)
    if rimmed or key == "stairs":
        plate = square.inflate(-2 * round(zoom), -2 * round(zoom))
        image.fill(theme.STONE1 if rimmed else theme.INK, plate)
        pygame.draw.rect(image, theme.DANGER if rimmed else theme.STONE5 if barred else theme.WHITE, plate, edge)
    image.blit(figure, figure.get_rect(center=square.center))
    for bar in (5, 11, 17) if barred else ():
        image.fill(theme.STONE4, (square.x + round(bar * zoom), square.y + 2 * edge, 2 * edge, side - 4 * edge))
    if most > 1:
        pips = _pips(uses, going, most, zoom, theme.EMBER, 5)
        image.blit(pips, pips.get_rect(midbottom=square.midbottom))
    return image


@picture_cache(1.5)
def _pips(
    health: int, threatened: int, most: int, zoom: float, warning: theme.Colour = theme.DANGER, height: int = 4
) -> pygame.Surface:
    """One for each point of health or each use, in the `warning` colour where the forecast takes it."""
    if most > MOST_PIPS:
        health, threatened, most = in_proportion(health, threatened, most)
    pitch = height if most <= 5 else 3 if most <= 8 else 2
    image = pygame.Surface((pitch * most + 1 + (pitch == 2), height), pygame.SRCALPHA)
    image.fill(theme.INK)
    for point in range(most):
        colour = theme.STONE3 if point >= health else warning if point >= health - threatened else theme.BONE
        image.fill(colour, (1 + pitch * point, 1, max(2, pitch - 1), height - 2))  # the thinnest join up as a bar
    return enlarge(image, zoom)
