"""Where each relic effect stops: what it must leave alone."""

from game.rules.charms.chains import Powder
from game.rules.charms.feuds import Impatience
from game.rules.charms.flare import Afterglow
from game.rules.charms.masonry import Petrify
from game.rules.charms.ridges import Thorns, Whiplash
from game.rules.commands import Act, Move
from game.rules.components import LOUD, QUIET
from game.rules.effects import Place, Ram, Sound, Strike
from game.rules.events import Appeared, Died, Hurt
from game.rules.lights import beacons
from game.rules.relics import (
    Adjusts,
    Crush,
    Deft,
    Delays,
    Parting,
    Remains,
    Shrapnel,
    Spite,
    Stillness,
    Sturdier,
    Unpressed,
)
from game.rules.traits.creatures import Bursts
from game.rules.traits.objectives import Yields
from game.rules.traits.objects import Props, Shines
from game.rules.verbs import Refresh
from tests.sandbox import Sandbox, ability, fixture, kind

STRIKE = ability(Strike(1))
DECOY = kind("C", Shines(), side="party", hp=9)


def test_unpressed_spares_explorers_the_press_and_nothing_else():
    assert Sandbox("@hh", Unpressed()).end().hp(0, 0) == 7
    assert Sandbox("@dhh", Unpressed()).end().hp(1, 0) == 6
    assert Sandbox("@^", Unpressed()).move(1, 0).hp(1, 0) == 7
    assert Sandbox("@h", Adjusts("bite", "party", -1), Unpressed()).end().hp(0, 0) == 8


def turned(*rules):
    """x takes one step to the left, and is then called back."""
    call = ability(Sound(LOUD), aim="self")
    return Sandbox("@.x..@", call, *rules).end().use(5, 0, explorer=1).end()


def test_whiplash_needs_only_one_step_back_and_dazes_only_if_it_says_so():
    biter = kind("x", hp=2, speed=1, bite=1, reach=9)
    assert turned(biter, Whiplash(1)).told(Hurt) == [
        "x at 2,0 loses 1, blocks 0: relic by nobody",
        "@ at 5,0 loses 1, blocks 0: bite by x",
    ]
    assert turned(biter, Whiplash(2, dazes=True)).picture == "@....@"


def test_thorns_prick_once_and_only_on_a_ridge():
    assert Sandbox("@ddd.@#d", Thorns(1)).end().told(Hurt) == [
        "d at 2,0 loses 1, blocks 0: relic by nobody",
        "d at 3,0 loses 1, blocks 0: relic by nobody",
    ]
    ghost = kind("w", gait="phase", speed=1, hp=9)
    assert Sandbox("###### #@.#w# ######", Thorns(1), ghost).end(2).of(Hurt) == []


def test_stillness_quiets_only_explorers_who_have_not_moved():
    state = Sandbox("@.@C", Stillness(), DECOY).move(1, 0).state
    assert [beacon.offset for beacon in beacons(state)] == [0, QUIET, 0]


def test_a_relic_that_says_nothing_of_lights_leaves_them_alone():
    assert beacons(Sandbox("@", Crush()).state)[0].offset == 0


def test_spite_for_decoys_is_not_for_explorers():
    assert Sandbox("@h", Spite("decoys", 1)).end().hp(1, 0) == 3
    assert Sandbox("@#Ch", Spite("decoys", 1), DECOY).end().hp(3, 0) == 2


def test_what_a_relic_kills_is_settled_at_once():
    assert Sandbox("@%bd", Shrapnel(1)).hands(1, 0).hp(3, 0) == 7


def test_a_relic_does_not_hurt_what_is_already_dead():
    battle = Sandbox("@#Cx", Spite("decoys", 1), DECOY, kind("x", Bursts(1), bite=1)).end()
    assert battle.told(Died, Hurt) == ["x at 3,0 dies: spent", "C at 2,0 loses 1, blocks 0: blast by x"]


def test_remains_have_one_use_and_need_that_death_of_a_creature_on_bare_floor():
    battle = Sandbox("@r", Remains("weapon", "^"), STRIKE).use(1, 0)
    assert (battle.picture, battle.state.entities.hp[battle.state.find("^")[0]]) == ("@^", 1)
    assert Sandbox("@r", Remains("bite", "^"), STRIKE).use(1, 0).picture == "@."
    assert Sandbox("@x", Remains("weapon", "^"), STRIKE, kind("x", side="obstacle")).use(1, 0).picture == "@."
    assert Sandbox("@^r", Remains("spikes", "O")).end().picture == "@^."


def test_shrapnel_flies_only_from_a_wall_that_opens():
    raising = ability(Place("R"), aim="bare"), fixture("R", Props())
    assert Sandbox("@.d", Shrapnel(1), *raising).use(1, 0).hp(2, 0) == 9


def test_deft_gives_back_only_the_action_and_only_for_digging_by_hand():
    dug = Sandbox("@.%%", Deft()).move(1, 0).hands(2, 0)
    assert dug.refusal(Move(0, (2, 0))) == "moved"
    assert Sandbox("%@d.", Deft()).hands(2, 0).refusal(Act(0, "hands", (0, 0))) == "acted"
    rammed = Sandbox("%@%.", Deft(), ability(Ram(1, 1), aim="masonry")).use(2, 0)
    assert rammed.refusal(Act(0, "hands", (0, 0))) == "acted"


def test_sturdier_is_for_its_own_kinds_and_raises_their_greatest_health():
    battle = Sandbox("@de", Sturdier(("@", "d"), 2), STRIKE, health=(1,)).use(2, 0)
    assert [battle.hp(x, 0) for x in range(3)] == [3, 11, 8]
    assert [battle.state.max_hp(entity) for entity in range(3)] == [9, 11, 9]


def test_only_the_first_one_out_leaves_a_parting_gift():
    battle = Sandbox(".>@@@", Parting("C"), kind("C", side="party", admits_explorers=True))
    assert battle.move(1, 0).told(Appeared) == ["C appears at 2,0"]
    assert battle.end().move(1, 0, explorer=1).told(Appeared) == []


def test_delays_move_only_the_clocks_that_the_floor_has():
    def clocks(**config):
        setup = Sandbox("@", Delays(flood=1, collapse=2), **config).state.setup
        return setup.flood_round, setup.last_round

    assert [clocks(flood_round=3, last_round=7), clocks()] == [(4, 9), (None, None)]


def test_crush_hurts_a_biter_by_its_press():
    assert Sandbox("@hhh", Crush()).end().told(Hurt)[1:] == ["h at 1,0 loses 2, blocks 0: relic by nobody"]


def test_relics_react_once_to_each_event_when_two_leave_together():
    rules = Parting("C"), Sturdier(("C",), 2), DECOY, fixture("*", Yields())
    battle = Sandbox(".>@#@>*", *rules, counts="*").move(1, 0).move(5, 0, explorer=1).hands(6, 0, explorer=1)
    assert battle.hp(2, 0) == 11


def test_powder_bursts_only_the_traps_that_it_names():
    def left(*kinds):
        return Sandbox("@.Or ###d", Powder(kinds, damage=2, reach=2)).end().hp(3, 1)

    assert (left("O"), left("^")) == (7, 9)


def test_a_relic_that_acts_once_a_round_does_not_count_another_relics_act():
    battle = Sandbox("@.Or h###", Powder(("O",), damage=1, reach=9), Petrify("0")).end()
    assert battle.picture.split()[1] == "0###"


def test_an_afterglow_is_left_once_though_the_explorer_moves_twice():
    rules = Afterglow(","), ability(Sound(LOUD), aim="self"), ability(Strike(1), Refresh())
    battle = Sandbox("@...#r", *rules).use(0, 0).end()
    assert battle.move(1, 0).use(5, 0, 1).move(2, 0).picture == ",.@.#."


def test_impatience_adds_a_bite_at_kin_but_none_at_a_rival():
    assert [Sandbox(row, Impatience()).end().hp(1, 0) for row in ("@dr", "@er")] == [8, 8]
