"""A keep, and a horde that runs at it."""

from functools import partial

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.content.assets import mods
from game.content.generation.horde import horde
from game.content.level import Level
from game.rng import fresh_seed
from game.session.choice import Choice
from game.session.modes.mode import Mode


class HordePlan(Struct, frozen=True):
    """The arguments of `horde`."""

    creatures: int
    seed: int
    layout: str = "cave"
    rivals: bool = True

    def level(self) -> Level:
        return horde(**asdict(self))


class Horde(Mode):
    def __init__(self, plan: HordePlan) -> None:
        super().__init__(plan.level())
        self.plan = plan

    def subtitle(self) -> str:
        return f"{self.state.creature_count():,} {'(modded)' if mods().names else 'left'}"

    def ways_out(self) -> list[Choice]:
        return [
            self.leading_to("New horde", partial(Horde, replace(self.plan, seed=fresh_seed())), "N"),
            self.leading_to("Start this horde again", partial(Horde, self.plan), "A"),
            Choice("Leave", self.host.leave, "Q"),
        ]
