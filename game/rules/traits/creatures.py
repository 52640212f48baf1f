"""What makes one creature unlike another."""

from game.rules.events import Cause
from game.rules.harm import blast, kill
from game.rules.hooks import Trait
from game.rules.state import State


class Bursts(Trait, frozen=True):
    """Blows up when it bites or dies, unless a pit swallows it."""

    damage: int
    breaks_solid_walls: bool = False

    def on_bite(self, state: State, entity: int, victim: int) -> bool:
        kill(state, entity, "spent")
        return True

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        if cause != "pit":
            blast(state, tile, self.damage, entity, breaks_solid_walls=self.breaks_solid_walls)
