"""Held floors, and crossings that end as soon as they are decided."""

import pytest

from game.rules.commands import Act, abilities_on_offer
from game.rules.events import Hurt
from game.rules.state import Wave
from tests.scenario import Scenario

ENCORE = (Wave(2, (12, 0), ("rat",)),)


def held(drawing, rounds=2, objective="hold", **keys):
    return Scenario(drawing, objective=objective, rounds=rounds, **keys)


def test_a_shrine_draws_creatures_and_each_wound_costs_embers():
    battle = held("@...Y...rr").end()
    assert (battle.picture, battle.hp(4, 0), battle.state.embers) == ("@...Yrr...", 6, -2)


def test_explorers_walk_through_a_shrine():
    assert held("@Y.#h").move(2, 0).picture == ".Y@#h"


def test_lasting_to_the_end_wins_with_everyone_where_they_stand():
    battle = held("@Y#h").end()
    assert battle.state.outcome is None
    assert (battle.end().state.outcome, battle.state.survivors(), battle.picture) == ("won", [0], "@Y#h")


def test_losing_either_shrine_ends_the_floor_at_once_and_half_its_embers_with_it():
    battle = held("Y@...Yggggg#h", rounds=6)
    battle.state.embers = 30
    assert (battle.end().state.outcome, battle.state.failed, battle.state.embers) == ("survived", True, (30 - 8) // 2)


@pytest.mark.parametrize(("left", "taken"), [(3, 0), (4, 1), (7, 1), (8, 2)])
def test_the_last_round_ends_with_a_rush_of_one_for_every_four_left_wherever_they_are(left, taken):
    battle = held("@Y#" + "h" * left)
    assert battle.end().hp(1, 0) == 8
    assert (battle.end().hp(1, 0), battle.state.outcome) == (8 - taken, "won")


def test_the_rush_counts_what_the_last_round_leaves_and_costs_embers():
    battle = held("@Y.8rrr#hhhhh", rounds=1).end()
    assert (battle.hp(1, 0), battle.state.embers) == (7, 3 - 1)


def test_each_of_two_shrines_takes_the_whole_rush():
    battle = held("Y@Y#hhhhhhhh", rounds=1).end()
    assert (battle.hp(0, 0), battle.hp(2, 0)) == (6, 6)


def test_overtime_puts_the_rush_off_and_it_comes_once():
    battle = held("@Y#hhhh", rounds=1, waves=(Wave(1, (6, 0), ("husk",)),)).act("stoke", 0, 0).end()
    assert (battle.hp(1, 0), battle.state.outcome) == (6, None)
    assert (battle.end().hp(1, 0), battle.state.outcome) == (5, "won")


def test_a_rush_that_fells_the_shrine_fails_the_floor():
    battle = held("@Y#hhhh", rounds=1)
    battle.state.entities.hp[battle.state.guarded()[0]], battle.state.embers = 1, 30
    assert (battle.end().picture, battle.state.failed, battle.state.embers) == ("@.#hhhh", True, (30 - 1) // 2)


def test_a_reliquary_is_rushed_unless_it_has_reached_the_stairs():
    assert held("@V....>#hhhh", rounds=1, objective="procession").end().hp(3, 0) == 7
    assert not held("@V.>#hhhh", rounds=1, objective="procession").end().of(Hurt)


def test_a_fall_spoils_the_win_but_keeps_the_embers():
    battle = held("@Y....@gg", rounds=1)
    battle.state.embers = 3
    assert (battle.end().state.outcome, battle.state.failed, battle.state.embers) == ("survived", False, 3)


@pytest.mark.parametrize(("drawing", "outcome"), [("@Y..Arrrr", "won"), ("@Y..Arrr", "survived")])
def test_an_altar_must_be_full_by_the_end(drawing, outcome):
    assert held(drawing, rounds=1, objective="offering").end().state.outcome == outcome


def test_a_reliquary_that_reaches_the_stairs_wins_at_once():
    assert held("@V.>#h", rounds=6, objective="procession").end().state.outcome == "won"


def test_a_reliquary_walks_on_and_takes_its_light_along():
    assert held("@V.....>#h", objective="procession").end().picture == "@..V...>#h"


def test_stoking_burns_the_shrine_and_doubles_one_rounds_pay():
    battle = held("@Y8.rr......rr", rounds=4).act("stoke", 0, 0)
    assert (battle.hp(1, 0), battle.state.embers, battle.state.setup.last_round) == (6, 0, 4)
    assert battle.refusal(Act(0, "stoke", (0, 0))) == "unknown"
    assert (battle.end().state.embers, battle.end().state.embers) == (4, 5)


def test_stoking_doubles_kills_already_made_this_turn():
    battle = held("Y@r8#h", rounds=4).act("bash", 2, 0)
    battle.state.chain = battle.state.embers = 3
    assert battle.act("stoke", 1, 0).state.embers == 6


def test_the_soundest_shrine_burns_and_never_for_its_last_health():
    battle = held("Y@Y#h", rounds=4)
    one, other = battle.state.guarded()
    battle.state.entities.hp[one], battle.state.entities.hp[other] = 2, 3
    assert (battle.act("stoke", 1, 0).hp(0, 0), battle.hp(2, 0)) == (2, 1)
    assert "stoke" not in abilities_on_offer(battle.end().state, 0)


def test_stoking_the_last_round_brings_one_more_and_its_wave_once():
    battle = held("@Y.......8..N", waves=ENCORE).end().act("stoke", 0, 0).end()
    assert (battle.state.outcome, battle.picture) == (None, "@Y.......8..r")
    assert (battle.act("stoke", 0, 0).end().state.outcome, battle.state.embers) == ("won", 2)


def test_without_stoking_the_encore_never_comes():
    battle = held("@Y.......8..N", waves=ENCORE).end(2)
    assert (battle.state.outcome, battle.picture) == ("won", "@Y.......8..N")


def test_a_crossing_pays_for_each_round_to_spare_and_nothing_if_time_runs_out():
    battle = Scenario("w@", objective="breach", rounds=5, legend={"w": "ward"}).act("hands", 0, 0).end()
    assert battle.act("hands", 0, 0).state.embers == 9 * (1 + 3)
    assert Scenario("w@", objective="breach", rounds=1, legend={"w": "ward"}).end().state.embers == 0


def test_only_the_first_go_at_a_ward_wakes_a_column():
    waves = (Wave(9, (15, 0), ("rat",)),)
    battle = Scenario("w@w............N", objective="breach", rounds=5, legend={"w": "ward"}, waves=waves)
    assert battle.act("hands", 0, 0).picture.count("r") == 4
    assert battle.end().act("hands", 0, 0).picture.count("r") == 4


def test_on_a_crossing_an_explorer_stokes_with_their_own_health_but_not_their_last():
    battle = Scenario("@.8rr#N#N", objective="purge", rounds=5).act("stoke", 0, 0).end()
    assert (battle.state.max_hp(0) - battle.hp(0, 0), battle.state.embers) == (2, 4)
    battle.state.entities.hp[0] = 2
    assert "stoke" not in abilities_on_offer(battle.state, 0)


def test_a_bellow_does_not_block_a_stokes_burn():
    battle = Scenario("@.8rr#N#N", objective="purge", rounds=5).act("bellow", 0, 0).act("stoke", 0, 0)
    assert battle.state.max_hp(0) - battle.hp(0, 0) == 2


def test_a_raid_ends_as_its_job_does():
    battle = Scenario("N@N.N", objective="purge", rounds=9).act("hands", 0, 0).end().act("hands", 0, 0).end()
    assert battle.act("hands", 2, 0).end().state.outcome is None
    assert battle.act("hands", 2, 0).state.outcome == "won"


def test_a_raid_that_runs_out_of_time_is_failed_and_buries_nobody():
    battle = Scenario("N@", objective="purge", rounds=1).end()
    assert (battle.state.outcome, battle.state.failed, battle.hp(1, 0)) == ("survived", True, 7)


def test_only_the_bearer_need_reach_the_stairs():
    battle = Scenario("&@.>@", objective="heist").move(3, 0, explorer=1).act("hands", 0, 0)
    assert battle.state.outcome is None
    assert battle.end().move(4, 0, explorer=1).move(3, 0).state.outcome == "won"


def test_the_idol_is_lost_with_its_bearer():
    battle = Scenario(">@#&@gg", objective="heist").act("hands", 3, 0, explorer=1).end()
    assert (battle.state.outcome, battle.state.failed) == ("survived", True)


def test_full_altars_end_the_floor_only_once_it_is_clear_or_the_rush_is_over():
    assert held("@Y..Arrrr", rounds=6, objective="offering").end().state.outcome == "won"
    battle = held("@Y..Arrrr#hhhh", objective="offering").end()
    assert battle.state.outcome is None
    assert (battle.end().state.outcome, battle.hp(1, 0)) == ("won", 7)
