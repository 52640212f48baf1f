"""Relics of chains: ways to reach five kills in a round, and what the fifth sets off."""

from game.rules.aiming import tiles_near
from game.rules.charms.common import announce, is_prey, smite
from game.rules.components import NOBODY, Dazed
from game.rules.embers import CHAIN
from game.rules.events import Died, Earned, Event, Hurt
from game.rules.harm import kill
from game.rules.hooks import RelicEffect
from game.rules.state import State


def _makes_chain(event: Event) -> bool:
    return isinstance(event, Earned) and event.chain == CHAIN


class Rearms(RelicEffect, frozen=True):
    """A chain gives some uses back to the pits and spikes that made it. Not all, or a good position would last."""

    uses: int

    def react(self, state: State, event: Event) -> None:
        if not _makes_chain(event):
            return
        blows = (blow for blow in state.events if isinstance(blow, Hurt) and blow.cause in ("pit", "spikes"))
        for tile, trap in {blow.tile: blow.source for blow in blows if blow.source != NOBODY}.items():
            body, fixture = state.body_at[tile], state.fixture_at[tile]
            if fixture == trap:
                announce(state, self, [tile])
                state.entities.hp[trap] = min(state.max_hp(trap), state.entities.hp[trap] + self.uses)
            elif not state.entities.tile[trap] and (state.is_free(tile) or is_prey(state, body)):
                announce(state, self, [tile])
                if fixture != NOBODY:  # the lid of a pit that has shut
                    kill(state, fixture, "spent")
                new = state.create(state.key(trap), tile)
                state.entities.hp[new] = min(state.entities.hp[new], self.uses)


class Powder(RelicEffect, frozen=True):
    """One of these traps bursts as it is used up."""

    kinds: tuple[str, ...]
    damage: int
    reach: int

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Died) and state.key(event.entity) in self.kinds:
            smite(state, self, tiles_near(state.board, event.tile, self.reach), self.damage, "fire")


class Arcs(RelicEffect, frozen=True):
    """From the kill that makes a chain, lightning leaps from creature to creature.

    Its own kills loose no more, or it would clear a floor for a party that stood still.
    """

    damage: int
    reach: int
    leaps: int

    def react(self, state: State, event: Event) -> None:
        if not (isinstance(event, Earned) and _makes_chain(event)):
            return
        struck = [event.tile]
        while len(struck) <= self.leaps:
            near = (tile for far in range(1, self.reach + 1) for tile in tiles_near(state.board, struck[-1], far))
            target = next((tile for tile in near if is_prey(state, state.body_at[tile]) and tile not in struck), None)
            if target is None:
                return
            struck.append(target)
            smite(state, self, [target], self.damage, "fire")


class Stuns(RelicEffect, frozen=True):
    """A chain dazes the creatures near its fifth kill, for the rest of the round."""

    reach: int

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Earned) and _makes_chain(event):
            announce(state, self, [event.tile])
            for tile in tiles_near(state.board, event.tile, self.reach):
                if is_prey(state, creature := state.body_at[tile]):
                    state.entities.set(creature, Dazed())


class Banks(RelicEffect, frozen=True):
    """Kills that fall short of a chain count toward the next round's."""

    def keeps_chain(self, state: State) -> bool:
        if not 0 < state.chain < CHAIN:
            return False
        announce(state, self, [state.entities.tile[explorer] for explorer in state.explorers()[:1]])
        return True
