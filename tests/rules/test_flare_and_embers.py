"""Flare, and what the ruin pays."""

import pytest

from game.rules.commands import Act
from game.rules.embers import NERVE
from game.rules.events import Earned
from game.rules.lights import beacons
from game.rules.state import Wave
from tests.scenario import Scenario


def offsets(battle):
    return [light.offset for light in beacons(battle.state)]


def test_a_flare_takes_a_column_from_a_nearer_light_for_one_round():
    assert Scenario("@....rr.8....@").end().picture == "@rr.....8....@"
    battle = Scenario("@....rr.8....@").act("flare", 13, 0, explorer=1)
    assert offsets(battle) == [0, -4]
    assert battle.end().picture == "@.......8....@"
    assert offsets(battle) == [0, 0]


def test_the_party_has_one_flare_a_round_and_it_costs_no_action():
    battle = Scenario("@h@").act("flare", 0, 0)
    assert battle.refusal(Act(0, "flare", (0, 0))) == battle.refusal(Act(1, "flare", (2, 0))) == "cooling"
    battle.act("bash", 1, 0).end().act("flare", 2, 0, explorer=1)


@pytest.mark.parametrize(
    ("flarers", "health"),
    [("000", (4, 5)), ("0101", (7, 5)), ("00-00", (5, 5)), ("00100", (5, 5)), ("11111", (7, 1))],
    ids=["1 and then 2", "taking turns", "a rest cools", "so does a hand-over", "never the last health"],
)
def test_keeping_the_flare_burns_more_each_round(flarers, health):
    battle = Scenario("@@")
    for flarer in flarers:
        if flarer != "-":
            battle.act("flare", int(flarer), 0, explorer=int(flarer))
        battle.end()
    assert (battle.hp(0, 0), battle.hp(1, 0)) == health


def test_a_deep_pit_takes_three_and_opens_again_as_the_next_round_ends():
    battle = Scenario("@......8.rrrr").end()
    assert (battle.picture, battle.state.embers) == ("@......r.....", 3)
    assert battle.end().picture == "@.r....8....."


def test_five_in_a_round_pay_double_and_the_count_starts_again_each_round():
    battle = Scenario("@.......^ddddd").end()
    assert [(paid.chain, paid.amount) for paid in battle.of(Earned)] == [(1, 1), (2, 1), (3, 1), (4, 1), (5, 6)]
    assert (battle.state.embers, battle.state.chain) == (10, 0)
    assert Scenario("@......^.rrrrr").end(2).state.embers == 5  # the fifth is a round behind


def test_kills_in_the_partys_own_turn_count_toward_the_chain():
    battle = Scenario("8r@......^rrrr").act("hands", 1, 0).end()
    assert battle.state.embers == 10


@pytest.mark.parametrize(
    ("drawing", "party", "act", "embers"),
    [
        ("@r", "sapper", ("pick", 1, 0), 0),
        ("@dr#", "warden", ("bash", 1, 0), 0),
        ("@....r", "sapper", ("keg", 2, 0), 0),
        ("@0rr", "sapper", ("hands", 1, 0), 2),
        ("@.rbr", "piper", ("sling", 3, 0), 2),
        ("@rc", "piper", ("flare", 0, 0), 1 + NERVE),
    ],
    ids=["a blow", "a collision", "a keg", "a boulder", "a bloat's burst", "a rival"],
)
def test_the_ruin_pays_and_weapons_do_not(drawing, party, act, embers):
    battle = Scenario(drawing, party).act(*act).end()
    assert "r" not in battle.picture
    assert battle.state.embers == embers


@pytest.mark.parametrize(
    ("drawing", "embers"),
    [("@8rrr", 9), ("@.8rrr", 3), ("@#### .8rrr", 3), ("@8rrr #@###", 9), ("@Y8rrr", 3)],
    ids=["at the lip", "a step back", "across a corner", "once for two explorers", "not for a shrine"],
)
def test_nerve_pays_two_more_for_each_kill_beside_an_explorer(drawing, embers):
    assert Scenario(drawing).end().state.embers == embers


def test_at_the_lip_the_survivors_bite():
    battle = Scenario("@8rrrrr").end()
    assert (battle.picture, battle.hp(0, 0), battle.state.embers) == ("@rr....", 5, 9)


def test_neither_a_chain_nor_a_stoke_doubles_nerve():
    battle = Scenario("Y@^ddddd#h", objective="hold", rounds=4).act("stoke", 1, 0).end()
    assert [paid.nerve for paid in battle.of(Earned)] == [2] * 5
    assert battle.state.embers == 5 * 2 * 2 + 5 * 2


def test_a_hoard_pays_whoever_ends_a_round_on_it_until_it_wears_out_or_drowns():
    assert Scenario("@E.").move(2, 0).end().state.embers == 0
    assert Scenario("@E.r").end().state.embers == 0
    battle = Scenario("@E.").move(1, 0).end(4).move(2, 0)
    assert (battle.state.embers, battle.picture) == (36, "..@")
    battle = Scenario("@....E~", flood=1)
    assert (battle.end().picture, battle.end().picture) == ("@....E~", "@..~~~~")


def test_a_hoard_wakes_five_of_the_swarm_of_the_nest_that_is_the_shortest_walk_away():
    waves = Wave(9, (0, 0), ("rat",)), Wave(9, (10, 2), ("husk", "rattle", "rattle"))
    drawing = "N#@E....... .########.. ..........N"
    battle = Scenario(drawing, waves=waves).move(3, 0).end()
    assert (battle.state.embers, battle.picture.count("c"), battle.picture.count("r")) == (12, 5, 0)


def test_a_trapdoor_opens_under_a_creature_and_waits_for_a_friend():
    battle = Scenario("@#+ ##. ##h")
    assert battle.end(3).picture == "@#+ ##. ##h"
    assert battle.end().picture == "@#8 ##. ##h"
    battle = Scenario("@+...........h").end(4)
    assert (battle.picture, battle.state.embers) == ("@8............", 1 + NERVE)
    battle = Scenario("@+.").move(1, 0).end(5)
    assert battle.move(2, 0).picture == ".+@"
    assert battle.end().picture == ".8@"
