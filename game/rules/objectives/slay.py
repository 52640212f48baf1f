"""Kill the boss, which ends the floor on the spot. There is no other way out."""

from game.rules.hooks import Rule, Tally
from game.rules.state import State
from game.rules.strength import boss_bodies, strength


class Slay(Rule, frozen=True):
    buries = True

    def goals(self, state: State) -> list[int]:
        return [body for body in boss_bodies(state) if state.kind(body).is_creature]

    def tally(self, state: State) -> Tally:
        return Tally(strength(state), unit="health")

    def is_done(self, state: State) -> bool:
        return not boss_bodies(state)
