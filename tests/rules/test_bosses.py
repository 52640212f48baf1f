import pytest

from game.rules.components import KnownWalls
from game.rules.events import Hurt
from tests.scenario import Scenario


@pytest.mark.parametrize("boss", "123")
def test_weapons_neither_hurt_nor_move_a_boss(boss):
    battle = Scenario(f"@{boss}... .....")
    health = battle.hp(1, 0)
    assert battle.act("bash", 1, 0).hp(1, 0) == health


def test_the_minotaur_brings_a_pillar_down_on_itself():
    battle = Scenario("....... 1...#.. ......@").end()
    assert battle.picture == "....... ...1... ......@"
    assert [(hurt.cause, hurt.amount) for hurt in battle.of(Hurt)] == [("crash", 2)]


def test_a_plain_wall_only_stops_the_minotaur():
    assert Scenario("....#.. 1...#.. ......@").end().of(Hurt) == []


def test_the_centipedes_body_follows_it_and_is_wall():
    battle = Scenario(".........2........@").end()
    assert battle.picture == "....CCCCCCCCC2....@"
    assert battle.state.board.passable[0].tolist() == [character != "C" for character in battle.picture]


def test_a_trap_costs_the_centipede_its_head_and_the_next_part_grows_one():
    assert Scenario(".......2.O......@").end().picture == ".CCCCCC2........@"


def test_a_cut_in_the_middle_makes_two_centipedes():
    battle = Scenario(".......2 ####0### ####@###").act("hands", 4, 1)
    assert battle.picture.split()[0] == "CCC2.CC2"


def test_the_centipede_is_beaten_when_no_head_has_a_body():
    battle = Scenario("#.2.O.@>", objective="centipede").end()
    assert (battle.picture, battle.state.stairs_open) == ("#.....@>", True)


def test_the_mouse_crashes_into_a_wall_that_it_does_not_know_and_only_once():
    battle = Scenario("3.%.@ .###. .....").end()
    assert (battle.picture, battle.of(Hurt)[0].cause) == (".3%.@ .###. .....", "crash")
    assert battle.state.board.tile((2, 0)) in battle.state.entities.all(KnownWalls)[0][1].tiles
    assert battle.end().of(Hurt) == []


def test_the_mouse_does_not_know_of_a_gap_made_since():
    battle = Scenario("3.%@. .###. .....").end().act("hands", 2, 0).end()
    assert battle.picture.split()[0] == "...@."
