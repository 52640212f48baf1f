"""Each upgrade does something that the ability which it replaces does not."""

import pytest
from msgspec.structs import replace

from game.content.assets import catalog
from game.content.level import recruit
from game.rules.commands import Act, EndTurn, Move, apply
from tests.scenario import Scenario, check_agreement

END = EndTurn()
UPGRADES = {key: ability.upgrades for key, ability in catalog().abilities.items() if ability.upgrades}

# upgrade: (drawing, the target's x, what follows, with the plain ability, with the upgrade)
SCENES = {
    "slam": ("@rrr8..", 1, [], "@.rr8..", "@..r8.."),
    "stun": ("@h...", 1, [END], "@h...", "@..h."),
    "roar": ("O.r@h...", 3, [], "O.r@h...", "...@...h"),
    "switch": ("@h.%", 1, [Move(0, (2, 0)), Act(0, "hands", (3, 0))], "h.@%", "h.@."),
    "gravedigger": ("@rh", 1, [END], "@h.", "@.."),
    "siren": ("@.....r....@", 2, [END], "@.........r@", "@..........@"),
    "sap": ("@.....h", 3, [END], "@..h...", "@..8..."),
    "whistler": ("@..r", 3, [], "@...", "@..W"),
    "knell": ("@#.rr", 2, [END], "@#.rr", "@#..r"),
    "peal": ("@#.", 2, [END, END], "@#.", "@#P"),
    "reel_dance": ("@.8rrr", 3, [], "@.8.rr", "@.+..."),
    "chisel": ("@r.", 1, [], "@..", "@S."),
    "quarry": ("@..", 2, [END], "@..", "@.0"),
    "wicket": ("%@.", 2, [Act(0, "hands", (0, 0))], "%@G", ".@G"),
    "pinion": ("@.rr", 2, [], "@...", "@.^."),
    "gaff": ("@...rrr", 4, [], "@r...rr", "@rrr..."),
    "scatter": ("@....", 3, [], "@..^.", "@.^^^"),
    "stiletto": (
        "@.r.",
        2,
        [Move(0, (1, 0)), Act(0, "knife", (2, 0)), Act(0, "stiletto", (2, 0)), Move(0, (3, 0))],
        ".@..",
        "...@",
    ),
    "eclipse": ("@....@..h.....@", 5, [END], "@....@.....h..@", "@....@h.......@"),
    "vanish": ("@#.", 2, [], ".#@", "C#@"),
}


def outcome(key, drawing, x, following):
    member = replace(recruit("warden"), abilities=("hands", key))
    battle = Scenario(drawing, members=[member, recruit("piper"), recruit("shade")])
    for command in Act(0, key, (x, 0)), *following:
        apply(battle.state, command)
        check_agreement(battle.state)
    return battle.picture


@pytest.mark.parametrize("key", UPGRADES)
def test_an_upgrade_changes_what_its_ability_does(key):
    *scene, plain, upgraded = SCENES[key]
    assert [outcome(UPGRADES[key], *scene), outcome(key, *scene)] == [plain, upgraded]


def test_every_ability_of_a_class_has_an_upgrade():
    assert set(UPGRADES.values()) == {key for kind in catalog().kinds.values() for key in kind.abilities}


def test_what_a_kill_leaves_needs_a_kill():
    assert outcome("gravedigger", "@h", 1, []) == "@h"
    assert outcome("stiletto", "@.h", 2, [Move(0, (1, 0)), Act(0, "stiletto", (2, 0)), Move(0, (0, 0))]) == ".@h"
