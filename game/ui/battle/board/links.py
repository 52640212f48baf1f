"""What the thing under the cursor acts on: the tiles that hear a drum, and the portcullises that a lever works."""

import pygame
from pygame import Vector2

from game.rules.aiming import tiles_near
from game.rules.components import NOBODY
from game.rules.state import State
from game.rules.terrain import FLOOR
from game.rules.traits.creatures import Drums
from game.rules.traits.objects import Switches
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.board.marks import plate
from game.ui.kit.theme import BONE, DANGER, DANGER_DARK, INK, WHITE

_MOST = 40  # gates or levers that get a chain


def draw_links(brush: Brush, state: State, tile: int) -> list[Stamp]:
    """Returns the labels, to go over the figures."""
    if brush.is_distant or not brush.sees(tile):
        return []
    return _drum(brush, state, state.body_at[tile]) + _levers(brush, state, state.fixture_at[tile])


def _drum(brush: Brush, state: State, drummer: int) -> list[Stamp]:
    labels, sides = list[Stamp](), state.entities.side
    for drums in state.kind(drummer).traits if drummer != NOBODY else ():
        if isinstance(drums, Drums):
            heard = [*filter(brush.sees, tiles_near(state.board, state.entities.tile[drummer], drums.reach))]
            brush.stamp(plate(DANGER, brush.zoom, 70), [tile for tile in heard if state.terrain.at[tile] == FLOOR])
            faster = tag(f"+{drums.bonus}", brush.zoom * 0.75, DANGER_DARK, WHITE, WHITE, "boot")
            for tile in heard:
                if (kin := state.body_at[tile]) not in (NOBODY, drummer) and sides[kin] == sides[drummer]:
                    labels.append(_above(brush, faster, tile))
    return labels


def _levers(brush: Brush, state: State, fixture: int) -> list[Stamp]:
    """Pointing at either end shows the chain."""
    labels, tiles = list[Stamp](), state.entities.tile
    for key, kind in state.catalog.kinds.items() if fixture != NOBODY else ():
        for switch in kind.traits:
            if not isinstance(switch, Switches) or state.key(fixture) not in (key, switch.down, switch.up):
                continue
            ends = {switch.down: "Opens", switch.up: "Shuts"} if state.key(fixture) == key else {key: kind.name}
            for end, words in ends.items():
                for other in state.find(end)[:_MOST]:
                    if not brush.fog or brush.fog.known[tiles[other]]:
                        _draw_chain(brush, tiles[fixture], tiles[other])
                        labels.append(
                            _above(brush, tag(words, max(brush.zoom, 1.6), BONE, BONE, INK, size=13), tiles[other])
                        )
    return labels


def _draw_chain(brush: Brush, start: int, end: int) -> None:
    first, last = Vector2(brush.middle(start)), Vector2(brush.middle(end))
    count = min(200, round(first.distance_to(last) / brush.zoom / 6))
    for link in range(2, count - 1):
        for colour, radius in (INK, 2.2), (BONE, 1.2):
            pygame.draw.circle(brush.surface, colour, first.lerp(last, link / count), brush.px(radius))


def _above(brush: Brush, label: pygame.Surface, tile: int) -> Stamp:
    return label, label.get_rect(center=brush.square(tile, -2).midtop)
