"""What abilities do. `assets/abilities.toml` puts them together."""

from game.rules.aiming import handiwork
from game.rules.components import Guard, Voice
from game.rules.harm import hurt, kill, push
from game.rules.hooks import Effect
from game.rules.state import State
from game.rules.terrain import FLOOR


def heading(state: State, start: int, end: int) -> int:
    """The step from one tile toward another in its row or column."""
    difference, stride = end - start, state.board.stride
    length = 1 if start // stride == end // stride else stride
    return length if difference > 0 else -length


class Hands(Effect, frozen=True):
    def apply(self, state: State, actor: int, target: int) -> None:
        match handiwork(state, target):
            case "dig":
                state.reshape(target, FLOOR)
            case "shove":
                Push(1).apply(state, actor, target)
            case "use":
                fixture = state.fixture_at[target]
                for trait in state.kind(fixture).traits:
                    trait.on_use(state, fixture, actor)


class Strike(Effect, frozen=True):
    damage: int

    def apply(self, state: State, actor: int, target: int) -> None:
        hurt(state, state.body_at[target], self.damage, "weapon", actor)


class Push(Effect, frozen=True):
    tiles: int

    def apply(self, state: State, actor: int, target: int) -> None:
        push(state, state.body_at[target], heading(state, state.entities.tile[actor], target), self.tiles, actor)


class Sound(Effect, frozen=True):
    """Loud or Quiet for this round."""

    offset: int

    def apply(self, state: State, actor: int, target: int) -> None:
        state.entities.set(actor, Voice(self.offset))


class Block(Effect, frozen=True):
    amount: int

    def apply(self, state: State, actor: int, target: int) -> None:
        state.entities.set(actor, Guard(self.amount))


class Place(Effect, frozen=True):
    kind: str
    only_one: bool = False

    def apply(self, state: State, actor: int, target: int) -> None:
        for earlier in state.find(self.kind) if self.only_one else ():
            kill(state, earlier, "spent")
        state.create(self.kind, target)
