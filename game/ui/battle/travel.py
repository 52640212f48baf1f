"""The party on a large board: what it has seen, where a click would take it, and the journey that it is on."""

from game.nav import Point
from game.nav.fog import FogOfWar
from game.rules.state import State
from game.session.travel import Journey, Stretch, route_to

KEYS = (
    ("E", "Explore; or click a far tile to travel"),
    ("M", "The whole board, and back"),
    ("Shift Arrows", "Pan, with the cursor"),
)
_ROOMY = 400  # tiles; on a smaller board every step is a decision
_SLIP = 2  # steps beyond a move within which a click is more likely a slip than a wish to travel


class Travel:
    def __init__(self, state: State, fog: FogOfWar, *, always: bool) -> None:
        self.is_allowed = always or state.terrain.grid.size > _ROOMY
        self.fog = fog
        self.journey: Journey | None = None
        self._halt = ""  # why the journey ends, once the rest of it has been walked
        self._looked_at: State | None = None
        self._asked: tuple[object, ...] = ()
        self._route: list[int] = []
        self.look(state)

    def look(self, state: State) -> None:
        if state is not self._looked_at and state.explorers():  # the last to leave takes the view along
            self._looked_at, self._asked = state, ()
            self.fog.look(state.board, (state.entities.tile[explorer] for explorer in state.explorers()))

    def hides(self, state: State, point: Point | None) -> bool:
        return point is not None and not self.fog.lit[state.board.tile(point)]

    def route(self, state: State, explorer: int, point: Point | None) -> list[int]:
        """The way to a tile that is far enough to travel to; otherwise empty."""
        if not self.is_allowed or point is None or explorer not in state.explorers():
            return []
        if (state, explorer, point) != self._asked:
            self._asked, tile = (state, explorer, point), state.board.tile(point)
            occupied = state.body_at[tile] >= 0 and not self.hides(state, point)
            self._route = [] if occupied else route_to(state, self.fog, explorer, tile)
        return self._route if len(self._route) - 1 > state.entities.speed[explorer] + _SLIP else []

    def set_out(self, state: State, goal: int | None = None) -> None:
        self.journey, self._halt = Journey(state, self.fog, goal), ""

    def stop(self) -> None:
        self.journey = None

    def next_round(self, state: State) -> Stretch:
        """Commands to carry out or, when there are no more, why the journey is over."""
        if self.journey and not self._halt:
            commands, self._halt = self.journey.next_stretch(state)
            if commands:
                return Stretch(commands)
        self.stop()
        return Stretch([], self._halt)
