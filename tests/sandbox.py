"""Scenarios whose kinds, abilities and relics are the test's own, so that retuning `assets/` cannot touch them."""

import msgspec
import numpy as np

from game.nav import NavigationService
from game.rules import events
from game.rules.catalog import Ability, Catalog, Kind, Objective, Relic
from game.rules.components import NOBODY
from game.rules.effects import Hands
from game.rules.hooks import RelicEffect
from game.rules.objectives.clear import Clear
from game.rules.objectives.exit import Exit
from game.rules.opening import open_battle
from game.rules.state import BattleConfig, Member
from game.rules.terrain import CRACKED, FLOOR, WALL, Terrain
from game.rules.traits.creatures import Bursts
from game.rules.traits.objectives import Devours
from game.rules.traits.objects import Burns, Pierces, Rolls, Swallows
from tests.scenario import Scenario


def kind(glyph, *traits, side="brood", **numbers):
    """Its glyph is also its key. By default, a creature with 1 health that neither moves nor bites."""
    return Kind(name=glyph, side=side, text="", glyph=glyph, traits=traits, **numbers)


def fixture(glyph, *traits, **numbers):
    return kind(glyph, *traits, side="fixture", **numbers)


def ability(*effects, **keys):
    """By default, it reaches any body nearby."""
    return Ability(name="", icon="", text="", effects=effects, **{"aim": "body", "range": 9, "over_walls": True} | keys)


USUAL = (
    kind("@", side="party", hp=9, speed=4, abilities=("hands",)),
    kind("d", hp=9),  # a dummy
    kind("e", hp=9, side="hollow"),  # and its rival
    kind("r", speed=3, bite=1),
    kind("h", side="hollow", hp=3, speed=3, bite=2),
    kind("b", Bursts(2)),
    kind("0", Rolls(3), side="obstacle", hp=7),
    fixture("O", Swallows(), hazard=99, leapt=True),
    fixture("^", Pierces(), hp=3, hazard=2),
    fixture(",", Burns(3)),
    fixture("A", Devours(), hp=4),
)

_SENTENCES = {
    events.Walked: "{entity} walks {path}",
    events.Slid: "{entity} slides {start} {end}",
    events.Shifted: "{entity} shifts {start} {end} as {leader} reaches {leader_tile}",
    events.Bit: "{entity} at {start} bites {victim} at {target} with press {press}",
    events.Hurt: "{entity} at {tile} loses {amount}, blocks {blocked}: {cause} by {source}",
    events.Healed: "{entity} at {tile} gains {amount}",
    events.Died: "{entity} at {tile} dies: {cause}",
    events.Blasted: "blast {tiles}",
    events.Reshaped: "reshaped {tile}",
    events.Appeared: "{entity} appears at {tile}",
    events.Progressed: "progress at {tile}",
    events.Escaped: "{entity} escapes at {tile}",
}


class Sandbox(Scenario):
    """`rules` are kinds, abilities and relic effects. Every explorer has Hands, and the abilities as "0", "1"...

    `counts` are the glyphs that open the stairs, `health` is the explorers', and `config` goes to `BattleConfig`.
    """

    def __init__(self, drawing, *rules, counts="", each=1, most=99, health=(9, 9, 9), objective="goal", **config):
        kinds = {rule.glyph: rule for rule in (*USUAL, *rules) if isinstance(rule, Kind)}
        own = {str(n): rule for n, rule in enumerate(rule for rule in rules if isinstance(rule, Ability))}
        abilities = {"hands": ability(Hands(), aim="hands", range=1)} | own
        relics = {str(n): Relic("", "", "", "", rule) for n, rule in enumerate(rules) if isinstance(rule, RelicEffect)}
        goal = Objective("", "", "", Exit(), counts=tuple(counts), each=each, most=most)
        objectives = {"goal": goal, "clear": Objective("", "", "", Clear())}
        catalog = Catalog({"nobody": kind("?"), "stairs": fixture(">")} | kinds, abilities, objectives, relics)
        catalog.by_number[0] = None  # what asking for the kind of NOBODY reads, so that doing so fails

        rows = drawing.split()
        marks = [(mark, (x, y)) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark not in ".#%"]
        starts = [point for mark, point in marks if mark == "@"]
        pieces = [("stairs" if mark == ">" else mark, point) for mark, point in marks if mark != "@"]
        ground = [[{"#": WALL, "%": CRACKED}.get(mark, FLOOR) for mark in row] for row in rows]
        party = tuple(Member("@", "", hp, 9, tuple(abilities)) for hp in health[: len(starts)])
        setup = BattleConfig(
            party=party, goal=0, entrance=starts[0], relics=tuple(relics), objective=objective, **config
        )
        terrain = Terrain(np.array(ground, np.uint8))
        self.state, self.events = open_battle(setup, terrain, starts, pieces, catalog, NavigationService()), []

    def use(self, x, y, number=0, explorer=0):
        return self.act(str(number), x, y, explorer)

    def hands(self, x, y, explorer=0):
        return self.act("hands", x, y, explorer)

    def told(self, *kinds):
        """The last command's events of these types, as sentences."""
        return [
            _SENTENCES[type(event)].format_map(
                {field: self._word(field, value) for field, value in msgspec.structs.asdict(event).items()}
            )
            for event in self.of(kinds)
        ]

    def _word(self, field, value):
        if field in ("entity", "victim", "source", "leader"):
            return "nobody" if value == NOBODY else self.state.key(value)
        if field in ("tile", "start", "end", "target", "leader_tile"):
            return "{},{}".format(*self.state.board.point(value))
        if field in ("path", "tiles"):
            return " ".join(self._word("tile", tile) for tile in value)
        return value
