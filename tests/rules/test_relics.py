"""Each relic changes the outcome of a scene, and each upgrade keeps its ability's place."""

import pytest

from game.content.assets import catalog
from game.rules.commands import Act, EndTurn, Move, apply
from tests.scenario import Scenario

END = EndTurn()


def health(x, y=0):
    return lambda battle: battle.hp(x, y)


def picture(battle):
    return battle.picture


# relic: (drawing, level keys, commands, what to look at, without it, with it)
SCENES = {
    "whiplash": ("@......h.......@", {}, [END, Move(1, (11, 0)), Act(1, "flare", (11, 0)), END], health(7), 3, 2),
    "dizzy_lamp": ("@..h....@", {}, [END, Move(1, (4, 0)), Act(0, "hush", (0, 0)), END], health(4), 2, 4),
    "ridge_thorn": ("@....h.....@", {}, [END], health(2), 3, 2),
    "still_wick": ("@...h.......@", {}, [Move(1, (11, 0)), END], picture, "@h.........@.", "@......h...@."),
    "grudge": ("@hr", {}, [END], health(1), 2, 1),
    "spite": ("@hd", {}, [END], health(2), 2, 1),
    "splinters": ("@rh", {}, [END], picture, "@.h", "@^h"),
    "vice": ("@hh", {}, [END], health(1), 3, 2),
    "buckler": ("@rrr", {}, [END], health(0), 1, 3),
    "knuckle": ("@h#", {}, [Act(0, "hands", (1, 0))], picture, "@h#", "@.#"),
    "shrapnel": ("@%h", {}, [Act(0, "hands", (1, 0))], health(2), 3, 1),
    "mattock": ("%@%", {}, [Act(0, "hands", (0, 0)), Act(0, "hands", (2, 0))], picture, ".@%", ".@."),
    "keystone": ("@0g.", {}, [Act(0, "hands", (1, 0))], picture, "@.g.", "@.%."),
    "apron": ("@b", {}, [END], health(0), 1, 4),
    "waders": ("@", {"flood": 1}, [END, END], health(0), 2, 3),
    "undertow": ("@.......h", {"flood": 1, "flood_speed": 9}, [END, END], picture, "@~h~~~~~~", "@~~~~~~~~"),
    "sluice": ("@.", {"flood": 1}, [END], picture, "@~", "@."),
    "plumb": ("@...Ohh", {}, [END], picture, "@..h...", "@......"),
    "barbs": ("@...^h", {}, [END], picture, "@.h.^.", "@...^."),
    "sinkhole": ("@r#", {}, [Act(0, "hands", (1, 0))], picture, "@.#", "@O#"),
    "clapper": ("@!h", {}, [Act(0, "hands", (1, 0)), END], health(2), 3, 1),
    "brass": ("@!", {}, [Act(0, "hands", (1, 0))], health(1), 3, 5),
    "parting": (".>@@", {}, [Move(0, (1, 0))], picture, ".>.@", ".>C@"),
    "pit_prop": ("@", {"rounds": 1}, [END], picture, ".", "@"),
}


@pytest.mark.parametrize("relic", catalog().relics)
def test_a_relic_bends_its_rule(relic):
    drawing, keys, commands, look, *expected = SCENES[relic]

    def outcome(relics):
        battle = Scenario(drawing, "shade piper", relics=relics, **keys)
        for command in commands:
            apply(battle.state, command)
        return look(battle)

    assert [outcome([]), outcome([relic])] == expected


def test_every_ability_but_hands_has_an_upgrade():
    abilities = catalog().abilities
    learned = {key for kind in catalog().kinds.values() for key in kind.abilities}
    assert {ability.upgrades for ability in abilities.values() if ability.upgrades} == learned


def test_remains_are_left_even_as_the_store_grows():
    for crowd in range(40, 50):
        battle = Scenario("@r#" + "h" * crowd, relics=["sinkhole"]).act("hands", 1, 0)
        assert battle.state.entities.hp[battle.state.find("pit")[0]] == 1
