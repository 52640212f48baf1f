"""What the bosses' prizes do. `assets/prizes.toml` names them, and each lends the party its boss's trick."""

from game.rules.charms.common import announce, is_prey, leave
from game.rules.commands import spent
from game.rules.components import Spent
from game.rules.effects import Flare
from game.rules.embers import CHAIN
from game.rules.events import Acted, Began, Earned, Event, Swallowed, Walked
from game.rules.flow import March
from game.rules.harm import heal, hurt, kill
from game.rules.hooks import RelicEffect
from game.rules.lights import landscape
from game.rules.state import State
from game.rules.traits.bosses.common import flarers


def _began(event: Event, system: str) -> bool:
    return isinstance(event, Began) and event.system == system


class Horned(RelicEffect, frozen=True):
    """A move that ends with two steps in a line hits the creatures that stand in a row beyond it."""

    damage: int
    most: int

    def react(self, state: State, event: Event) -> None:
        if not isinstance(event, Walked) or event.entity not in state.explorers() or len(event.path) < 3:
            return
        before, last, tile = event.path[-3:]
        if (step := tile - last) == last - before:
            for _ in range(self.most):
                tile += step
                if not is_prey(state, body := state.body_at[tile]):
                    return
                announce(state, self, [tile])
                hurt(state, body, self.damage, "crash", event.entity)


class Gullet(RelicEffect, frozen=True):
    """After the bites, whoever has the Flare eats one small creature next to them."""

    up_to: int  # health
    heals: int

    def after_bites(self, state: State, march: March) -> None:
        for explorer in flarers(state):
            tile = state.entities.tile[explorer]
            bodies = (state.body_at[tile + step] for step in state.board.steps)
            for meal in [body for body in bodies if is_prey(state, body) and state.entities.hp[body] <= self.up_to][:1]:
                announce(state, self, [state.entities.tile[meal]])
                state.events.append(Swallowed(explorer, meal, tile, state.entities.tile[meal]))
                kill(state, meal, "eaten")
                heal(state, explorer, self.heals)


class Moults(RelicEffect, frozen=True):
    """A long move leaves a trap with one use where it began."""

    kind: str
    steps: int

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Walked) and event.entity in state.party and len(event.path) > self.steps:
            leave(state, self, self.kind, event.path[:1], uses=1)


class Rends(RelicEffect, frozen=True):
    """For each creature on either side of a Flare's ridge, at End Turn."""

    damage: int

    def react(self, state: State, event: Event) -> None:
        if not _began(event, "stirring") or not (lit := flarers(state)):
            return
        basins = landscape(state).basins.data
        for creature in state.creatures().tolist():
            tile = state.entities.tile[creature]
            lights = {basins[tile + step] for step in (0, *state.board.steps)} - {-1}
            if len(lights) > 1 and not lights.isdisjoint(lit) and is_prey(state, creature):
                announce(state, self, [tile])
                hurt(state, creature, self.damage, "crash")


class Rewinds(RelicEffect, frozen=True):
    """Flaring gives the move back."""

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Acted) and event.entity in flarers(state):
            ability = state.catalog.abilities[event.ability]
            if any(isinstance(effect, Flare) for effect in ability.effects):
                announce(state, self, [event.target])
                state.entities.set(event.entity, Spent(move=False, action=spent(state, event.entity).action))


class Flywheel(RelicEffect, frozen=True):
    """A chain gives every trap that still stands its uses back."""

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Earned) and event.chain == CHAIN:
            for key, kind in state.catalog.kinds.items():
                for trap in state.find(key) if kind.hazard else ():
                    announce(state, self, [state.entities.tile[trap]] if state.entities.hp[trap] < kind.hp else [])
                    heal(state, trap, kind.hp)
