"""Small battles drawn in characters."""

from typing import get_args

from msgspec.structs import replace

from game.content.level import Level, recruit, start_battle
from game.rules.commands import Act, EndTurn, Move, Refusal, apply, perform
from game.rules.components import NOBODY
from game.rules.events import Cause, Event
from game.rules.terrain import CRACKED, FLOOR, WALL

# Fixed here, so that tuning a class does not change every scene's arithmetic.
HEALTH = {"warden": 7, "sapper": 5, "piper": 4, "mason": 7, "harpooner": 5, "shade": 4}


def check_agreement(state):
    """What holds after every command: the grid and the entities agree, and the events are well formed."""
    entities = state.entities
    placed = {(entities.tile[entity], entity) for entity in range(entities.count) if entities.tile[entity]}
    layers = state.occupants.tolist()
    assert {(tile, entity) for layer in layers for tile, entity in enumerate(layer) if entity != NOBODY} == placed
    assert all(entity != NOBODY and entities.tile[entity] for entity, _ in entities.components())
    assert not state.dying
    for event in state.events:
        assert isinstance(event, Event)
        assert getattr(event, "cause", "spent") in get_args(Cause)


class Scenario:
    """Rows are split by white space. Unless a test says otherwise, nothing ends the battle but the party's fall."""

    def __init__(self, drawing, party="warden sapper piper", members=None, relics=(), **keys):
        keys.setdefault("objective", "escape")
        level = Level(map="\n".join(drawing.split()) + "\n", party=tuple(party.split()), **keys)
        members = [
            replace(one, hp=HEALTH[one.kind], max_hp=HEALTH[one.kind]) for one in members or map(recruit, level.party)
        ]
        self.state = start_battle(level, party=members, relics=relics)
        self.events = []

    def do(self, command):
        self.events = perform(self.state, command)
        check_agreement(self.state)
        return self

    def refusal(self, command):
        result = apply(self.state, command)
        assert isinstance(result, Refusal)
        return result.reason

    def move(self, x, y, explorer=0):
        return self.do(Move(explorer, (x, y)))

    def act(self, ability, x, y, explorer=0):
        return self.do(Act(explorer, ability, (x, y)))

    def end(self, rounds=1):
        for _ in range(rounds):
            self.do(EndTurn())
        return self

    def hp(self, x, y):
        body = self.state.body_at[self.state.board.tile((x, y))]
        assert body != NOBODY, f"nobody is at {x},{y} in {self.picture}"
        return self.state.entities.hp[body]

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def picture(self):
        """Explorers are @, water is ~, and what has no character of its own is its initial in upper case."""
        state, board = self.state, self.state.board

        def character(tile):
            for entity in state.body_at[tile], state.fixture_at[tile]:
                if entity != NOBODY:
                    kind = state.kind(entity)
                    return "@" if kind.abilities else kind.glyph or kind.name[0]
            wet = state.water is not None and state.water[tile]
            return {WALL: "#", CRACKED: "%", FLOOR: "~" if wet else "."}[state.terrain.at[tile]]

        rows = ([character(board.tile((x, y))) for x in range(board.width)] for y in range(board.height))
        return " ".join(map("".join, rows))
