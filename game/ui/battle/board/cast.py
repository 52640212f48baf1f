"""The entities as they stand on screen, which an animation moves without touching the state."""

from functools import lru_cache
from math import sin

import numpy as np
import pygame

from game.rules.aiming import can_use
from game.rules.components import DECOY_SLOT, FACING, HP, KIND, TILE, Carrying, Dazed, Light
from game.rules.state import State
from game.ui.battle.board.brush import Brush, Stamp
from game.ui.kit import theme
from game.ui.kit.canvas import glyph
from game.ui.kit.sprites import disc, enlarge, sprite

_DETAILED = 0.7  # the zoom below which health and breathing are left out


class Cast:
    """Arrays are by entity. `everyone` knows the kind of any entity that `state` does not have yet."""

    def __init__(self, state: State, everyone: State) -> None:
        self.everyone = everyone
        known, count = state.entities.count, everyone.entities.count
        table = everyone.entities.table[:, :count].copy()
        table[:, :known], table[TILE, known:] = state.entities.table[:, :known], 0
        self.places = state.board.points(table[TILE]).astype(np.float32)  # (x, y) in tiles
        self.shown = table[TILE] > 0
        self.health = table[HP]
        self.flipped = table[FACING] == -1
        self.lift = np.zeros(count, np.float32)  # in pixels of art
        self.size = np.ones(count, np.float32)
        self.flashing = np.zeros(count, np.bool_)
        self.is_fixture = np.array([kind.side == "fixture" for kind in state.catalog.by_number])[table[KIND]]
        self.slots = {entity: light.slot for known in (state, everyone) for entity, light in known.entities.all(Light)}

    def put(self, entity: int, tile: int) -> None:
        self.places[entity], self.shown[entity] = self.everyone.board.point(tile), True

    def in_view(self, brush: Brush, *, fixtures: bool) -> list[int]:
        """From the back row to the front."""
        (x, y), view = self.places.T, brush.view
        inside = (x >= view.left) & (x < view.right) & (y >= view.top) & (y < view.bottom)
        chosen = np.flatnonzero(inside & self.shown & (self.is_fixture == fixtures))
        ordered: list[int] = chosen[np.argsort(y[chosen], kind="stable")].tolist()
        return ordered

    def draw_fixtures(self, brush: Brush, *, stairs_open: bool) -> None:
        for entity in self.in_view(brush, fixtures=True):
            key, kind = self.everyone.key(entity), self.everyone.kind(entity)
            tile = brush.board.tile(tuple(self.places[entity].astype(int).tolist()))
            if key == "stairs":
                brush.surface.fill(theme.INK, brush.square(tile, 1))
                brush.outline(tile, theme.WHITE if stairs_open else theme.STONE5, 1)
            elif kind.hazard and not kind.bars_explorers:
                brush.surface.fill(theme.STONE1, brush.square(tile, 1))
                brush.outline(tile, theme.DANGER, 1)
            brush.sprite("hollow_nest" if key == "nest" and _breeds_hollow(self.everyone, tile) else key, tile)
            if key == "stairs" and not stairs_open:
                for bar in 5, 11, 17:
                    area = brush.square(tile, 2)
                    area.left, area.width = brush.square(tile).left + brush.px(bar), brush.px(2)
                    brush.surface.fill(theme.STONE4, area)
            if brush.zoom >= _DETAILED and shows_uses(self.everyone, entity):
                uses = _pips(int(self.health[entity]), 0, self.everyone.max_hp(entity), brush.zoom)
                brush.surface.blit(uses, uses.get_rect(midbottom=brush.square(tile).midbottom))

    def draw_bodies(self, brush: Brush, now: float, threats: dict[int, int], selected: int | None) -> None:
        state, zoom = self.everyone, brush.zoom
        figures: list[Stamp] = []
        details: list[Stamp] = []
        for entity in self.in_view(brush, fixtures=False):
            x, y = brush.camera.middle(self.places[entity].tolist())
            slot, size = self.slots.get(entity), round(float(self.size[entity]) * 8) / 8
            if slot is not None:
                base, badge = disc(slot, zoom * size, entity == selected), glyph(slot, brush.px(3))
                figures.append((base, base.get_rect(center=(x, y))))
                details.append((badge, badge.get_rect(center=(x - brush.px(9), y - brush.px(9)))))
            look = "flash" if self.flashing[entity] else "plain"
            image = sprite(state.key(entity), zoom * max(size, 0.125), slot or 0, look, bool(self.flipped[entity]))
            breath = zoom >= _DETAILED and state.kind(entity).speed > 0 and sin(now * 3.5 + entity * 1.7) > 0.45
            figures.append(
                (
                    image,
                    image.get_rect(
                        center=(x, y - round((1 + breath * (1 + state.kind(entity).flies) + self.lift[entity]) * zoom))
                    ),
                )
            )
            if zoom >= _DETAILED and size == 1:
                if status := _status_icon(state, entity):
                    icon = sprite(status, zoom * (0.5 if status == "idol" else 0.8), DECOY_SLOT)
                    details.append((icon, icon.get_rect(center=(x + brush.px(9), y - brush.px(8)))))
                pips = _pips(int(self.health[entity]), threats.get(entity, 0), state.max_hp(entity), zoom)
                details.append((pips, pips.get_rect(midtop=(x, y + brush.px(8)))))
        brush.surface.fblits(figures + details)


def shows_uses(state: State, fixture: int) -> bool:
    """A nest's uses mean nothing unless it can be pulled down."""
    return state.max_hp(fixture) > 1 and (state.key(fixture) != "nest" or can_use(state, fixture))


def _breeds_hollow(state: State, nest: int) -> bool:
    point, kinds = state.board.point(nest), state.catalog.kinds
    return any(
        kinds[key].side == "hollow" for wave in state.setup.waves if wave.nest == point for key in wave.creatures
    )


def _status_icon(state: State, entity: int) -> str | None:
    burden = state.entities.get(entity, Carrying)
    return burden.kind if burden else "moon" if state.entities.get(entity, Dazed) else None


@lru_cache(maxsize=256)
def _pips(health: int, threatened: int, most: int, zoom: float) -> pygame.Surface:
    """One for each point of health, red where the forecast takes it."""
    pitch = 4 if most <= 5 else 3 if most <= 8 else 2
    image = pygame.Surface((pitch * most + 1, 4), pygame.SRCALPHA)
    image.fill(theme.INK)
    for point in range(most):
        colour = theme.STONE3 if point >= health else theme.DANGER if point >= health - threatened else theme.BONE
        image.fill(colour, (1 + pitch * point, 1, pitch - 1, 2))
    return enlarge(image, zoom)
