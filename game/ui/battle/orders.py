"""What the player has picked up and is pointing at, and the command that this adds up to."""

from game.nav import Point
from game.rules.aiming import handiwork, in_range, targets
from game.rules.commands import Act, Command, Move, spent, why_not
from game.rules.components import NOBODY
from game.rules.state import State
from game.rules.traits.objects import Switches


class Orders:
    def __init__(self) -> None:
        self.explorer = 0
        self.armed: str | None = None
        self.cursor: Point | None = None

    def select(self, explorer: int) -> None:
        self.explorer, self.armed = explorer, None

    def explorer_point(self, state: State) -> Point:
        tile = state.entities.tile[self.explorer]
        return state.board.point(tile) if tile else (0, 0)

    def select_next(self, state: State, way: int = 1) -> None:
        if present := state.explorers():
            self.select(min(present, key=lambda other: (way * (other - self.explorer) - 1) % len(state.setup.party)))

    def move_on(self, state: State) -> None:
        """After a command. The choice stays while that explorer is here, or Flare would go to someone unexpected."""
        present = state.explorers()
        self.select(self.explorer if self.explorer in present else next(iter(present), self.explorer))

    def arm(self, state: State, key: str) -> None:
        """Pick up an ability, with the cursor on its nearest target; or put it down again."""
        self.armed = None if self.armed == key else key
        if self.armed:
            x, y = state.board.point(state.entities.tile[self.explorer])
            points = map(state.board.point, targets(state, self.explorer, state.catalog.abilities[key]))
            if self.cursor not in (options := list(points)):
                self.cursor = min(options, key=lambda to: abs(to[0] - x) + abs(to[1] - y), default=self.cursor)

    def ally_under_cursor(self, state: State) -> int | None:
        body = state.body_at[state.board.tile(self.cursor)] if self.cursor and not self.armed else NOBODY
        return body if body in state.explorers() and body != self.explorer else None

    def command(self, state: State) -> Command | None:
        """What a click would try. With no ability in hand it is the obvious thing: attack, dig, use, or else move."""
        if self.cursor is None or self.explorer not in state.explorers() or self.ally_under_cursor(state) is not None:
            return None
        if self.armed:
            return Act(self.explorer, self.armed, self.cursor)
        tile = state.board.tile(self.cursor)
        hands, basic = state.setup.party[self.explorer].abilities[:2]
        work = handiwork(state, tile)
        at_hand = tile in in_range(state, self.explorer, state.catalog.abilities[hands])
        if work == "shove":
            suited = tile in targets(state, self.explorer, state.catalog.abilities[basic])
            suited &= state.kind(state.body_at[tile]).is_creature  # a boulder wants a shove, not a blow
            return Act(self.explorer, hands if at_hand and not suited else basic, self.cursor)
        if work == "use" and _is_on_the_way(state, self.explorer, tile):
            return Move(self.explorer, self.cursor)
        if work == "dig" or (work == "use" and at_hand and not why_not(state, self.explorer, hands)):
            return Act(self.explorer, hands, self.cursor)
        return None if state.body_at[tile] == self.explorer else Move(self.explorer, self.cursor)


def _is_on_the_way(state: State, explorer: int, tile: int) -> bool:
    """A lever is also a place to stand, so a first click walks onto it, and a second pulls it."""
    is_lever = any(isinstance(trait, Switches) for trait in state.kind(state.fixture_at[tile]).traits)
    return is_lever and state.is_free(tile) and not spent(state, explorer).move
