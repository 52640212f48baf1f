"""The edges of each trait of a creature or a boss."""

import pytest

from game.rules.components import LOUD, Dazed
from game.rules.effects import Daze, Push, Strike
from game.rules.events import Blasted, Died, Hurt, Progressed, Reshaped, Shifted, Walked
from game.rules.forecast import Forecast
from game.rules.harm import kill, settle
from game.rules.lights import flows_to, landscape
from game.rules.relics import Adjusts
from game.rules.state import FieldKey, Wave
from game.rules.traits.bosses.released import Armoured, Coiled, Rampages, Remembers
from game.rules.traits.creatures import Bursts, Charges, Petrifies, Shielded, Snuffs, Splits, Stalks
from game.rules.traits.objectives import Devours
from game.rules.traits.objects import Fuse, Shines
from tests.sandbox import Sandbox, ability, fixture, kind

STRIKE = ability(Strike(1))


@pytest.mark.parametrize(("trap", "bursts"), [("O", False), ("A", False), ("^", True)])
def test_what_a_pit_or_an_altar_takes_does_not_burst(trap, bursts):
    battle = Sandbox(f"@{trap}x", kind("x", Bursts(2), speed=1)).end()
    assert ("x" in battle.picture, bool(battle.of(Blasted))) == (False, bursts)


def test_a_burst_comes_before_the_next_bite():
    battle = Sandbox("@x rh", kind("x", Bursts(3), bite=1), kind("r", hp=9, side="obstacle")).end()
    assert (battle.picture, battle.hp(0, 1)) == ("@. r.", 9)


def test_one_fuse_is_done_before_the_next_is_looked_at():
    battle = Sandbox("@.KK", kind("K", Fuse(), Bursts(1), side="obstacle")).end()
    assert battle.told(Died) == ["K at 2,0 dies: spent", "K at 3,0 dies: blast"]


@pytest.mark.parametrize("trap", "OA^")
def test_nothing_turns_to_stone_on_a_trap(trap):
    assert Sandbox(f"@{trap}g", kind("g", Petrifies(), speed=1)).end().of(Reshaped) == []


def test_the_last_that_an_altar_takes_does_not_turn_to_stone():
    assert Sandbox("@Ag", kind("g", Petrifies(), speed=1), fixture("A", Devours())).end().picture == "@.."


def test_a_charge_is_over_after_its_slide():
    assert Sandbox("t.# #.# #@#", kind("t", Charges(), speed=4)).end().picture == ".t# #.# #@#"


def test_only_a_decoy_is_snuffed_and_anything_else_is_bitten():
    moth = kind("f", Snuffs(), bite=1)

    def bitten(*traits, **numbers):
        return Sandbox("@Cf", moth, kind("C", *traits, side="party", hp=5, **numbers)).end().told(Hurt)

    assert bitten(Shines(LOUD)) == ["C at 1,0 loses 5, blocks 0: bite by f"]
    assert bitten(Petrifies()) == bitten(Shines(), speed=1) == ["C at 1,0 loses 1, blocks 0: bite by f"]


def test_a_split_shares_out_the_health_and_happens_once():
    battle = Sandbox("@.j..@", kind("j", Splits(), hp=9)).end()
    assert (battle.picture, battle.hp(2, 0), battle.hp(3, 0)) == ("@.jj.@", 5, 4)
    assert battle.told(Hurt) == ["j at 2,0 loses 4, blocks 0: split by j"]
    assert Sandbox("@.j..@ ......", kind("j", Splits(), hp=9)).end().move(0, 1).end().picture.count("j") == 2


@pytest.mark.parametrize(("health", "parts"), [(1, 1), (2, 2)])
def test_it_takes_two_health_to_split(health, parts):
    assert Sandbox("@.j..@", kind("j", Splits(), hp=health)).end().picture.count("j") == parts


def test_a_shield_stops_only_weapons():
    assert Sandbox("@k#", kind("k", Shielded(), hp=4)).hands(1, 0).hp(1, 0) == 3


STALKER = kind("x", Stalks(), hp=9, speed=2)


def test_a_stalker_has_its_own_basins_and_turns_to_the_rest_once_its_quarry_is_gone():
    battle = Sandbox("@x....@>", STALKER, health=(9, 1))
    state = battle.state
    assert flows_to(state, 2) == 1
    assert state.board.unpad(landscape(state, state.courses[1]).basins).tolist() == [[1] * 8]
    assert battle.end().move(7, 0, explorer=1).end().picture == "@x.....>"


def test_a_stalker_keeps_its_gait_and_each_gait_its_field():
    ghost, mole = kind("x", Stalks(), speed=2, gait="phase"), kind("m", speed=1, gait="dig")
    assert Sandbox("####### #x#@%m# #######", ghost, mole).end().picture == "####### #.x@m.# #######"
    assert Sandbox("##### #@#x# #####", ghost).end().picture == "##### #@x.# #####"
    assert Sandbox("#@### ####x #####", ghost).end().picture == "#@### ##x#. #####"


def bull(**numbers):
    return kind("1", Armoured(), Rampages(2), boss=True, **{"hp": 8, "speed": 3, "bite": 3} | numbers)


def test_a_rampage_into_a_cracked_wall_dazes_it_out_of_its_bite():
    battle = Sandbox("1.% #@#", bull()).end()
    assert (battle.picture, battle.told(Hurt)) == (".1. #@#", ["1 at 1,0 loses 2, blocks 0: crash by nobody"])


def test_open_floor_is_no_pillar():
    assert Sandbox("....... 1.....@ .......", bull()).end().of(Hurt) == []


def test_a_boss_that_falls_opens_the_stairs():
    battle = Sandbox("1.% #@>", bull(hp=2), counts="1").end()
    assert (battle.told(Progressed), battle.state.stairs_open) == (["progress at 1,0"], True)


def centipede(length, hp=1):
    head = kind("2", Coiled("2", "C", length), boss=True, speed=1, hp=hp)
    return head, kind("C", Coiled("2", "C"), side="obstacle"), STRIKE


def test_the_tail_comes_up_to_the_neck():
    assert Sandbox("..2..@", *centipede(2)).end().told(Shifted) == ["C shifts 0,0 2,0 as 2 reaches 3,0"]


def test_a_head_with_no_way_to_any_light_bites_itself():
    assert Sandbox("..2#@", *centipede(2, hp=3)).end().told(Hurt) == ["2 at 2,0 loses 1, blocks 0: crash by nobody"]


def test_two_parts_behind_a_lost_head_make_a_centipede_that_still_follows():
    battle = Sandbox("...2..@", *centipede(2), counts="2").use(3, 0)
    assert battle.told(Died, Progressed) == ["2 at 3,0 dies: weapon", "C at 2,0 dies: spent"]
    assert battle.end().picture == "..C2..@"


def test_a_head_that_loses_its_whole_body_dies_and_only_the_last_counts():
    battle = Sandbox(".2.@", *centipede(1), ability(Strike(1), aim="foe"), counts="2").use(0, 0, 1)
    assert battle.told(Died, Reshaped, Progressed) == [
        "C at 0,0 dies: weapon",
        "reshaped 0,0",
        "2 at 1,0 dies: spent",
        "progress at 0,0",
    ]


def mouse(**numbers):
    return kind("3", Armoured(), Remembers(2), boss=True, **{"hp": 8, "speed": 3, "bite": 3} | numbers)


def test_the_mouse_walks_its_speed_and_stops_at_a_body_without_a_crash():
    battle = Sandbox("3.....@", mouse())
    assert [battle.state.board.point(path[0]) for _, path in Forecast(battle.state).flow.paths()] == [(3, 0)]
    assert battle.end().told(Walked) == ["3 walks 0,0 1,0 2,0 3,0"]
    assert Sandbox("3.d@", mouse()).end().told(Walked, Hurt) == ["3 walks 0,0 1,0"]
    assert Sandbox("3d@", mouse()).end().told(Walked, Hurt) == []


def test_a_dazed_mouse_stays_and_a_crash_dazes_it():
    assert Sandbox("3...@", mouse(), ability(Daze())).use(0, 0).end().picture == "3...@"
    battle = Sandbox("3%@ ...", mouse(reach=4)).end()
    assert (battle.told(Hurt), battle.state.entities.all(Dazed)) == (
        ["3 at 0,0 loses 2, blocks 0: crash by nobody"],
        [],
    )


def test_the_mouse_sets_off_traps_and_its_end_opens_the_stairs():
    battle = Sandbox("3^%@>", mouse(hp=1), counts="3").end()
    assert battle.told(Walked, Died, Progressed) == ["3 walks 0,0 1,0", "3 at 1,0 dies: spikes", "progress at 1,0"]


def test_armour_stops_a_push_and_a_plain_trait_does_not():
    push = ability(Push(1))
    assert Sandbox("@1.", bull(), push).use(1, 0).picture == "@1."
    assert Sandbox("@b.", push).use(1, 0).picture == "@.b"


def test_a_trait_knows_which_moments_it_overrides():
    assert (Fuse().overrides("after_flow"), Fuse().overrides("before_flow", "on_death")) == (True, False)


def test_a_stalker_sees_no_basin_round_another_light():
    state = Sandbox("@#x@", STALKER, health=(9, 1)).state
    assert state.board.unpad(landscape(state, state.courses[1]).basins).tolist() == [[-1, -1, 1, 1]]


def test_a_stalker_can_arrive_in_the_round_that_the_last_explorer_falls():
    battle = Sandbox("@hN", STALKER, fixture("N"), health=(1,), waves=(Wave(1, (2, 0), ("x",)),)).end()
    assert (battle.picture, battle.state.outcome) == (".hx", "lost")
    assert battle.state.courses == (FieldKey("walk"),)


def test_snuffing_takes_the_place_of_the_bite():
    rules = kind("f", Snuffs(), bite=3), kind("C", Shines(LOUD), side="party", hp=5), Adjusts("bite", "party", -1)
    assert Sandbox("@#Cf", *rules).end().hp(2, 0) == 1


def test_a_centipede_that_loses_both_ends_at_once_is_not_beaten():
    state = Sandbox("....2.@", *centipede(4), counts="2").state
    for x in 0, 4:
        kill(state, state.body_at[state.board.tile((x, 0))], "blast")
    settle(state)
    assert (len(state.find("2")), state.progress) == (1, 0)


def test_a_mouse_that_dies_on_its_way_goes_no_further():
    assert Sandbox("3^...@", mouse(hp=1)).end().told(Walked) == ["3 walks 0,0 1,0"]


def test_what_is_spent_has_no_health_left():
    assert Sandbox("@0.").hands(1, 0).state.entities.hp[1] == 0
