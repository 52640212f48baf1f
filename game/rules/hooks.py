"""The ways that data adds to the rules: a kind's traits, an ability's effects, a relic's, and an objective's rule."""

import operator
from functools import reduce
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from msgspec import Struct

from game.rules.events import Cause, Died, Event

if TYPE_CHECKING:
    from game.rules.flow import March
    from game.rules.state import BattleConfig, State


def any_subclass(base: type) -> Any:
    """A union for msgspec to choose from by tag."""
    return reduce(operator.or_, base.__subclasses__())


class Trait(Struct, frozen=True, forbid_unknown_fields=True, tag=str.lower):
    """A twist, named in `assets/` by its class in lower case. It overrides the moments that it cares about."""

    def on_created(self, state: "State", entity: int) -> None:
        pass

    def before_flow(self, state: "State", entity: int, march: "March") -> None:
        pass

    def after_step(self, state: "State", entity: int, march: "March") -> None:
        """The creature took one step downhill."""

    def after_flow(self, state: "State", entity: int) -> None:
        """Between the moves and the bites."""

    def after_bites(self, state: "State", entity: int) -> None:
        pass

    def on_bite(self, state: "State", entity: int, victim: int) -> bool:
        """True if this replaces the bite's damage."""
        return False

    def resist(self, state: "State", entity: int, amount: int, cause: Cause, source: int) -> int:
        """How much of this damage gets through."""
        return amount

    def on_push(self, state: "State", entity: int, step: int) -> bool:
        """True if this replaces being pushed."""
        return False

    def on_death(self, state: "State", entity: int, tile: int, cause: Cause) -> None:
        pass

    def on_any_death(self, state: "State", entity: int, death: Died) -> None:
        """Something else died, anywhere. Only an entity that is `Watchful` is told."""

    def on_entered(self, state: "State", entity: int, visitor: int) -> None:
        """A body arrived on this fixture."""

    def on_smashed(self, state: "State", entity: int) -> None:
        """A blast or something heavy went over this fixture."""

    def can_use(self, state: "State", entity: int) -> bool:
        """With Hands."""
        return False

    def on_use(self, state: "State", entity: int, user: int) -> None:
        pass

    def overrides(self, *hooks: str) -> bool:
        return any(getattr(type(self), hook) is not getattr(Trait, hook) for hook in hooks)


class Effect(Struct, frozen=True, forbid_unknown_fields=True, tag=str.lower):
    """One thing that an ability does, named in `assets/` by its class in lower case."""

    def apply(self, state: "State", actor: int, target: int) -> None:
        raise NotImplementedError

    def is_offered(self, state: "State") -> bool:
        """False where the ability has no meaning, so that it is neither shown nor allowed."""
        return True

    def accepts(self, state: "State", actor: int, tile: int) -> bool:
        """False for a target that suits the ability's aim, but not this."""
        return True


class RelicEffect(Struct, frozen=True, forbid_unknown_fields=True, tag=str.lower):
    """What a relic does, named in `assets/` by its class in lower case."""

    def prepare(self, setup: "BattleConfig", *, is_held: bool) -> "BattleConfig":
        return setup

    def offset(self, state: "State", light: int) -> int:
        return 0

    def adjust(self, state: "State", victim: int, amount: int, cause: Cause, source: int) -> int:
        return amount

    def before_flow(self, state: "State", march: "March") -> None:
        pass

    def after_flow(self, state: "State", march: "March") -> None:
        """Between the moves and the bites."""

    def after_bites(self, state: "State", march: "March") -> None:
        pass

    def steer(self, state: "State", roller: int, step: int) -> int:
        """The way that a boulder rolls next."""
        return step

    def keeps_chain(self, state: "State") -> bool:
        """Asked as the round ends: whether its kills count toward the next round's chain."""
        return False

    def react(self, state: "State", event: Event) -> None:
        """Called for each event, once the command or system that caused it has finished."""


class Tally(NamedTuple):
    """How an objective stands: so much `done` of a `total` or, with none, a number of some `unit`."""

    done: int
    total: int | None = None
    unit: Literal["", "left", "health"] = ""


class Rule(Struct, frozen=True, forbid_unknown_fields=True, tag=str.lower):
    """How an objective is done, named in `assets/` by its class in lower case."""

    needs: ClassVar[tuple[str, ...]] = ()  # kinds that the map must have, besides those guarded or counted
    is_held: ClassVar[bool] = False  # lasting until the last round ends is what wins it
    buries: ClassVar[bool] = False  # whoever is left after the last round; otherwise they are judged as they stand
    one_leaves: ClassVar[bool] = False  # only whoever carries the prize need reach the stairs
    forgives_falls: ClassVar[bool] = False  # it is won, though someone has fallen
    triumph: ClassVar[str] = ""  # what a win means, if not that everyone came through

    def goals(self, state: "State") -> list[int]:
        """The entities that the party should head for now."""
        return [entity for key in state.objective.counts for entity in state.find(key)]

    def tally(self, state: "State") -> Tally:
        return Tally(state.progress, state.setup.goal)

    def opens_stairs(self, state: "State") -> bool:
        return False

    def is_decided(self, state: "State") -> bool:
        """True ends the floor where everyone stands."""
        return state.failed or self.is_done(state)

    def is_done(self, state: "State") -> bool:
        """Whether the job is."""
        return state.progress >= state.setup.goal

    def on_time_up(self, state: "State") -> None:
        """The last round's bites are over."""

    def is_lost(self, state: "State") -> bool:
        """Asked after the bites: whether it can no longer be done."""
        return False
