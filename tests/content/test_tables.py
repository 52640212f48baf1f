import msgspec
import numpy as np
from msgspec.structs import replace

from game.content.assets import tables
from game.content.files.problems import problems
from game.content.level import EXPLORER, Level, map_and_legend, pieces_of, start_battle
from game.content.tables import Tables, carried_over
from game.resources import ASSETS
from game.rules.terrain import CRACKED, FLOOR, WALL

RELEASED = msgspec.json.decode((ASSETS / "released" / "tables-1.json").read_bytes(), type=Tables)


def test_what_is_carried_over_brings_what_it_needs_and_no_more():
    bare = Tables({}, {}, {}, {})
    new = carried_over(bare, RELEASED, [("abilities", "knell"), ("abilities", "veil"), ("relics", "splinters")])
    assert (set(new.abilities), set(new.relics)) == ({"knell", "chime", "veil", "hush"}, {"splinters"})
    assert {key: kind.glyph for key, kind in new.kinds.items()} == {"bomb_chime": "", "chime": "", "spikes": ""}
    assert (RELEASED.abilities["veil"].cooldown, new.abilities["veil"].cooldown) == (0, 1)


def test_what_today_has_is_as_today_has_it():
    old = replace(tables(), kinds={"warden": replace(tables().kinds["warden"], hp=40)})
    assert carried_over(tables(), old, [("kinds", "warden")]) is tables()


def test_a_map_is_made_from_kinds_whether_or_not_they_have_glyphs():
    ground = np.array([[FLOOR] * 5 + [CRACKED, WALL]], np.uint8)
    pieces = [("husk", (1, 0)), ("gate", (2, 0)), ("keg", (3, 0)), ("gate", (4, 0))]
    drawn, legend = map_and_legend(ground, [(EXPLORER, (0, 0)), *pieces])
    level = Level(map=drawn, legend=legend)
    assert (drawn[:2], drawn[5:], pieces_of(level), list(problems(level))) == ("@h", "%#\n", pieces, [])
    assert len(start_battle(level).find("gate")) == 2
    assert len({level, replace(level), replace(level, legend={})}) == 2
