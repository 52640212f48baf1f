"""Each effect that an ability can be made of, and the damage that they all share."""

import pytest

from game.rules.components import LOUD, QUIET, Dazed
from game.rules.effects import Block, Daze, Hurry, Place, Pull, Push, Ram, Skewer, Sound, Strike, Swap
from game.rules.events import Appeared, Blasted, Died, Hurt, Reshaped, Slid
from game.rules.harm import hurts_party
from game.rules.lights import beacons
from game.rules.relics import Stillness
from game.rules.traits.creatures import Bursts, Shielded
from game.rules.traits.objectives import Burdens
from game.rules.traits.objects import Lasts, Props, Shines
from tests.sandbox import Sandbox, ability, fixture, kind


def test_a_blow_takes_no_more_than_there_is_and_the_dead_take_no_more_blows():
    battle = Sandbox("@h", ability(Strike(5), Strike(1), Push(1), Daze())).use(1, 0)
    assert battle.told(Hurt, Died, Slid) == ["h at 1,0 loses 3, blocks 0: weapon by @", "h at 1,0 dies: weapon"]


def test_a_blow_of_nothing_is_no_event():
    assert Sandbox("@h", ability(Strike(0))).use(1, 0).of(Hurt) == []


def test_unawares_needs_a_creature_that_flows_to_another_light():
    knife = ability(Strike(1, unawares=2))
    assert Sandbox("@d..@", knife).use(1, 0).hp(1, 0) == 8
    assert Sandbox("@..d@", knife).use(3, 0).hp(3, 0) == 6
    assert Sandbox("@#d#@", knife).use(2, 0).hp(2, 0) == 8
    assert Sandbox("@..x@", knife, kind("x", side="obstacle", hp=9)).use(3, 0).hp(3, 0) == 8


def test_a_skewer_is_a_weapon_and_stops_at_a_wall():
    battle = Sandbox("@dk#d", ability(Skewer(2, 5)), kind("k", Shielded(), hp=9)).use(1, 0)
    assert battle.told(Hurt) == ["d at 1,0 loses 2, blocks 0: weapon by @", "k at 2,0 loses 0, blocks 2: weapon by @"]


def test_a_push_slides_tile_by_tile_and_both_bodies_feel_the_collision():
    assert Sandbox("@ d . e", ability(Push(3))).use(0, 1).told(Slid, Hurt) == [
        "d slides 0,1 0,2",
        "d at 0,2 loses 1, blocks 0: collision by @",
        "e at 0,3 loses 1, blocks 0: collision by @",
    ]


@pytest.mark.parametrize(
    ("before", "target", "after"),
    [("@.d", (2, 0), "@d."), ("@d", (1, 0), "@d"), ("@.....d", (6, 0), "@..d..."), ("d . @", (0, 0), ". d @")],
)
def test_a_pull_goes_its_length_and_stops_beside_the_puller_unhurt(before, target, after):
    battle = Sandbox(before, ability(Pull(3))).use(*target)
    assert (battle.picture, battle.of(Hurt)) == (after, [])


def test_a_pull_into_a_body_is_the_pullers_doing():
    assert Sandbox("@ed", ability(Pull(3))).use(2, 0).told(Hurt)[0] == "d at 2,0 loses 1, blocks 0: collision by @"


def test_a_swap_slides_both_or_only_the_one():
    assert Sandbox("@.d", ability(Swap())).use(2, 0).told(Slid) == ["@ slides 0,0 2,0", "d slides 2,0 0,0"]
    assert Sandbox("@..", ability(Swap(), aim="floor")).use(2, 0).told(Slid) == ["@ slides 0,0 2,0"]


RAM = ability(Ram(3, 2), aim="masonry")


def test_a_rammed_wall_crushes_like_a_boulder_and_stays_if_it_cannot_move():
    battle = Sandbox("@%d", RAM).use(1, 0)
    assert (battle.picture, battle.told(Hurt, Reshaped)) == ("@%d", ["d at 2,0 loses 2, blocks 0: boulder by @"])
    assert Sandbox("@%..#.", RAM).use(1, 0).told(Reshaped) == ["reshaped 1,0", "reshaped 3,0"]


def test_a_rammed_wall_smashes_what_it_goes_over():
    assert Sandbox("@%,..", RAM).use(1, 0).picture == "@...%"


def test_a_rammed_wall_takes_its_props_along():
    battle = Sandbox("@R...", RAM, fixture("R", Props(), Lasts(1))).use(1, 0)
    assert (battle.picture, battle.end().told(Died, Reshaped)) == ("@...R", ["R at 4,0 dies: spent", "reshaped 4,0"])
    assert battle.picture == "@...."


def test_a_dazed_creature_neither_moves_nor_bites_for_one_round_and_the_others_do():
    daze = ability(Daze())
    battle = Sandbox("@..h", daze).use(3, 0).end()
    assert (battle.picture, battle.end().picture) == ("@..h", "@h..")
    assert Sandbox("h@h", daze).use(0, 0).end().hp(1, 0) == 7
    assert Sandbox("@0", daze).use(1, 0).state.entities.all(Dazed) == []


def test_a_creature_hurried_into_a_pit_is_simply_gone():
    assert Sandbox("@O.h", ability(Hurry())).use(3, 0).picture == "@..."


def test_a_guard_wears_down_with_each_bite():
    battle = Sandbox("#h# h@h #h#", ability(Block(3), aim="self")).use(1, 1)
    assert [(hurt.amount, hurt.blocked) for hurt in battle.end().of(Hurt)] == [(0, 2), (1, 1), (2, 0), (2, 0)]


def test_only_lost_health_of_an_explorer_hurts_the_party():
    def hurts(battle):
        return hurts_party(battle.state, battle.events)

    assert hurts(Sandbox("@h").end())
    assert not hurts(Sandbox("@h", ability(Block(2), aim="self")).use(0, 0).end())
    assert not hurts(Sandbox("@d", ability(Strike(1))).use(1, 0))


def test_loud_and_quiet_do_not_stack_and_one_offsets_the_other():
    def offset(voice, *rules, idol=False):
        battle = Sandbox("@&", ability(Sound(voice), aim="self"), fixture("&", Burdens(1)), *rules)
        if idol:
            battle.hands(1, 0).end()
        return beacons(battle.use(0, 0).state)[0].offset

    assert offset(LOUD, idol=True) == LOUD
    assert offset(QUIET, Stillness()) == QUIET
    assert offset(QUIET, idol=True) == offset(LOUD, Stillness()) == LOUD + QUIET


def test_a_second_sound_on_one_light_takes_the_place_of_the_first():
    battle = Sandbox("@@", ability(Sound(LOUD), aim="light"), ability(Sound(QUIET), aim="light"))
    assert beacons(battle.use(0, 0).use(0, 0, 1, explorer=1).state)[0].offset == QUIET


@pytest.mark.parametrize(("only_one", "picture"), [(True, "@.C"), (False, "@CC")])
def test_placing_the_only_one_takes_away_the_last(only_one, picture):
    place = ability(Place("C", only_one), aim="floor")
    battle = Sandbox("@..", place, kind("C", Shines(LOUD), side="party")).use(1, 0).end().use(2, 0)
    assert (battle.picture, battle.told(Appeared)) == (picture, ["C appears at 2,0"])


def test_a_blast_is_a_plus_that_opens_cracked_walls_only():
    battle = Sandbox("@.... ..%.. .#bd. .....", ability(Strike(1))).use(2, 2)
    assert battle.picture == "@.... ..... .#.d. ....."
    assert battle.told(Blasted, Hurt)[1:] == ["blast 2,2 2,1 3,2 2,3 1,2", "d at 3,2 loses 2, blocks 0: blast by b"]


def test_a_great_blast_opens_solid_walls_but_never_the_border():
    keg = kind("K", Bursts(1, breaks_solid_walls=True))
    assert Sandbox("@#### ##### ##K## ##### #####", keg, ability(Strike(1))).use(2, 2).picture == (
        "@#### ##.## #...# ##.## #####"
    )
    assert Sandbox("@## #K# ###", keg, ability(Strike(1))).use(1, 1).picture == "@## #.# ###"
    assert Sandbox("@.... ..K.. .....", keg, ability(Strike(1))).use(2, 1).of(Reshaped) == []
