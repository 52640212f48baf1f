"""Relics of feuds: more reasons for creatures to bite each other, and more that comes of it."""

from game.rules.charms.common import announce, has_acted, is_prey, leave
from game.rules.components import SPEED, Dazed
from game.rules.events import Bit, Died, Event
from game.rules.flow import March
from game.rules.harm import hurt, settle
from game.rules.hooks import RelicEffect
from game.rules.state import State


def _biters(state: State, creatures: list[int]) -> list[int]:
    return [
        one for one in creatures if is_prey(state, one) and state.kind(one).bite and not state.entities.get(one, Dazed)
    ]


def _brawl(state: State, charm: RelicEffect, victims: dict[int, int]) -> None:
    """Each biter bites its victim, and all at once: one that dies still has its bite."""
    tiles = state.entities.tile
    bites = [Bit(biter, victim, tiles[biter], tiles[victim], 0) for biter, victim in victims.items()]
    announce(state, charm, dict.fromkeys(bite.target for bite in bites))
    for bite in bites:
        state.events.append(bite)
        hurt(state, bite.victim, state.kind(bite.entity).bite, "bite", bite.entity)
    settle(state)


class Grudge(RelicEffect, frozen=True):
    """After the bites, rivals that stand side by side bite each other."""

    def after_bites(self, state: State, march: March) -> None:
        entities, victims = state.entities, dict[int, int]()
        for biter in _biters(state, state.creatures().tolist()):
            for other in (state.body_at[entities.tile[biter] + step] for step in state.board.steps):
                if is_prey(state, other) and entities.side[other] != entities.side[biter]:
                    victims.setdefault(biter, other)
        _brawl(state, self, victims)


class Impatience(RelicEffect, frozen=True):
    """After the bites, a creature that stopped short of its speed bites the kin in its way."""

    def after_bites(self, state: State, march: March) -> None:
        entities, victims = state.entities, dict[int, int]()
        for biter in _biters(state, march.order[march.steps < state.entities.table[SPEED, march.order]].tolist()):
            tile, heights = entities.tile[biter], march.heights[entities.course[biter]]
            for ahead in (tile + step for step in state.board.steps if heights[tile + step] < heights[tile]):
                if is_prey(state, other := state.body_at[ahead]) and entities.side[other] == entities.side[biter]:
                    victims.setdefault(biter, other)
        _brawl(state, self, victims)


class Carrion(RelicEffect, frozen=True):
    """The round's first creature to be bitten to death leaves something."""

    kind: str

    def react(self, state: State, event: Event) -> None:
        if not (isinstance(event, Died) and event.cause == "bite"):
            return
        if state.kind(event.entity).is_creature and not has_acted(state, self):
            leave(state, self, self.kind, [event.tile])
